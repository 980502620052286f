#include "bench/peer/levels.hpp"

#include "bench/peer/or_throw.hpp"
#include "bench/peer/recast_mesh.hpp"
#include "io/triangle_soup.hpp"

namespace wend::peer {

scenes::Level read_level(const std::filesystem::path& file, double scale) {
    io::detail::TriangleSoup soup = or_throw(io::detail::read_triangles(file, {.scale = scale}));
    scenes::Level level{.indices = std::move(soup.indices), .areas = std::move(soup.areas)};
    level.positions.reserve(soup.vertices.size() * 3);
    for (const Vec3 vertex : soup.vertices) {
        for (const float value : to_floats(vertex)) level.positions.push_back(value);
    }
    return level;
}

}  // namespace wend::peer
