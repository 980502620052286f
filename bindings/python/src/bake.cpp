#include "bake/excerpts.hpp"
#include "ground_bytes.hpp"
#include "scope.hpp"

namespace wend::python {

void define_bake(const Scope& module) {
    module.add_class<Ground>("Ground")
        .def("add_triangles", &Ground::add_triangles)
        .def("add_heightmap", &Ground::add_heightmap)
        .def("add_cylinder", &Ground::add_cylinder)
        .def("add_footprint", &Ground::add_footprint)
        .def("add_link", &Ground::add_link)
        .def("triangle_count", &Ground::triangle_count)
        .def("bounds", &Ground::bounds)
        .def("to_bytes", ground_to_bytes)
        .def("tiles_to_bake", detail::tiles_to_bake)
        .def("cut", detail::cut_ground)
        .def("finish_merged", [](const Ground& ground, NavMesh& mesh, BakeObserver* observer) {
            return detail::finish_merged(ground, mesh, *observer);
        });
    module.def("ground", [] { return Ground(); })
        .def("ground_from_bytes", ground_from_bytes)
        .def("bake", bake)
        .def("bake_tile", bake_tile)
        .def("bake_margin", bake_margin)
        .def("narrowest_door", narrowest_door)
        .def("explain", explain)
        .def("discard_unreachable", discard_unreachable)
        .def("merge", [](std::span<const MeshPart> parts, const BakeOptions& options) {
            checked_threads(options.threads);
            return merge(parts, options);
        });
}

}  // namespace wend::python
