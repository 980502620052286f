#include "mesh/tile/vertex_numbers.hpp"

#include <numeric>

namespace wend::detail {
namespace {

// Until a corner has its number, it holds the corner that follows it, and these bits.
constexpr unsigned closed_shift = 30;
constexpr std::uint32_t closed = 1U << closed_shift;  // Its side is a wall or a seam.
constexpr std::uint32_t unnumbered = 1U << 31U;

/// A corner is followed by the next one round its vertex to the right or, where an outline leaves the vertex,
/// by the first of the next vertex. So each outline is one cycle, and so is each vertex that is on none.
void link_corners(const TileShape& shape, std::span<std::uint32_t> vertices) {
    std::iota(vertices.begin(), vertices.end(), unnumbered + 1);
    for (const Polygon polygon : shape.polygons)
        vertices[polygon.first_corner + polygon.corner_count - 1] = unnumbered + polygon.first_corner;
    // Twins exchange their ends, at the second of the two. Any other side does so with itself.
    std::uint32_t index = 0;
    for (const Corner& corner : shape.corners) {
        const std::uint32_t twin = corner.twin;
        const std::uint32_t end = vertices[index] | static_cast<std::uint32_t>(twin >= Corner::seam)
                                                        << closed_shift;
        std::uint32_t& other = vertices[std::min(twin, index)];
        vertices[index++] = other;
        other = end;
    }
}

}  // namespace

std::uint32_t number_vertices(const TileShape& shape, Vector<std::uint32_t>& vertices) {
    vertices.resize(shape.corners.size());
    const std::span<std::uint32_t> numbers = vertices;
    link_corners(shape, numbers);
    std::uint32_t count = 0;
    std::size_t left = numbers.size();
    // Gives how many corners there are in it.
    const auto number_cycle = [&](std::uint32_t corner) {
        std::size_t size = 0;
        for (std::uint32_t link = numbers[corner]; link >= unnumbered; link = numbers[corner], ++size) {
            numbers[corner] = count;
            count += link >> closed_shift & 1U;
            corner = link % closed;
        }
        return size;
    };
    for (std::uint32_t corner = 0; left > 0 && corner < numbers.size(); ++corner) {
        if (numbers[corner] >= (unnumbered | closed)) left -= number_cycle(numbers[corner] % closed);
    }
    for (std::uint32_t corner = 0; left > 0; ++corner) {
        if (numbers[corner] < unnumbered) continue;
        left -= number_cycle(corner);
        ++count;
    }
    return count;
}

}  // namespace wend::detail
