#include "cli/baking.hpp"

#include <fmt/core.h>

#include "cli/mesh_info.hpp"

namespace wend::cli {

Result<std::size_t> keep_reachable(NavMesh& mesh, const std::vector<Vec3>& points) {
    if (points.empty()) return std::size_t{0};
    const Result<std::size_t> discarded = discard_unreachable(mesh, points);
    return discarded ? discarded
                     : Error(discarded.error().code(), "--reachable-from: ", discarded.error().message());
}

Result<Report> save_and_report(const NavMesh& mesh, const Path& output, std::string_view made,
                               std::size_t discarded, const std::vector<std::string>& warnings) {
    const Result<std::pmr::vector<std::byte>> content = mesh.save();
    if (!content) return about(output, content.error());
    const std::size_t bytes = content->size();
    if (auto saved = io::write_file(output, {reinterpret_cast<const char*>(content->data()), bytes}); !saved)
        return saved.error();
    return Report{
        fmt::format("{}: {}, {}\n{}{}", output.string(), counted(bytes, "byte"), made, summary(mesh),
                    discarded == 0 ? "" : report_row("discarded", counted(discarded, "unreachable polygon"))),
        Json::object({{"tiles", mesh.tile_count()},
                      {"polygons", mesh.polygon_count()},
                      {"links", count_links(mesh).all},
                      {"discarded_polygons", discarded},
                      {"bytes", bytes},
                      {"warnings", Json::array_of(warnings)},
                      {"narrowest_door", narrowest_door(mesh)},
                      {"more_heights", Json::array_of(more_heights(mesh.settings()))}})};
}

}  // namespace wend::cli
