#include "io/levels/shape.hpp"

#include "base/containers.hpp"

namespace wend::io::detail {

Result<> append_shape(const Shape& shape, const Transform& to_world, std::uint8_t area, TriangleSoup& soup) {
    const std::uint32_t first = wend::detail::count_of(soup.vertices);
    soup.vertices.resize(first + shape.vertices.size());
    for (std::size_t i = 0; i < shape.vertices.size(); ++i) {
        const Vec3 vertex = shape.vertices[i];
        const Vec3 at = soup.vertices[first + i] = to_world.apply(vertex);
        if (!within_world(at)) return outside_world(is_finite(vertex) ? at : vertex);
    }
    const std::size_t second = to_world.mirrors() ? 2 : 1;
    const std::size_t start = soup.indices.size();
    soup.indices.resize(start + shape.indices.size());
    for (std::size_t i = 0; i < shape.indices.size(); i += 3) {
        soup.indices[start + i] = first + shape.indices[i];
        soup.indices[start + i + 1] = first + shape.indices[i + second];
        soup.indices[start + i + 2] = first + shape.indices[i + 3 - second];
    }
    soup.areas.resize(soup.indices.size() / 3, area);
    return {};
}

Transform scaling_by(Vec3 factors) {
    return {{{{factors.x, 0, 0, 0}, {0, factors.y, 0, 0}, {0, 0, factors.z, 0}}}};
}

Transform from_columns(std::span<const double> matrix) {
    Transform transform;
    for (std::size_t row = 0; row < 3; ++row) {
        for (std::size_t column = 0; column < 4; ++column)
            transform.rows[row][column] = matrix[4 * column + row];
    }
    return transform;
}

}  // namespace wend::io::detail
