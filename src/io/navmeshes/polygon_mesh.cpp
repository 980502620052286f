#include <wend/io/mesh_import.hpp>

#include "io/levels/axis_and_unit.hpp"
#include "io/refusal.hpp"
#include "io/triangle_soup.hpp"

namespace wend::io {

Result<NavMesh> load_polygon_mesh(const std::filesystem::path& file, const GroundOptions& reading,
                                  const PolygonOptions& options) {
    const Result<detail::TriangleSoup> soup = detail::read_triangles(file, reading);
    if (!soup) return soup.error();
    return detail::guarded(file, [&] {
        detail::check_axis_and_unit(*soup, file, reading);
        return detail::require(
            NavMesh::from_polygons({.positions = std::span<const Vec3>(soup->vertices),
                                    .indices = std::span<const std::uint32_t>(soup->indices),
                                    .areas = soup->areas},
                                   options));
    });
}

}  // namespace wend::io
