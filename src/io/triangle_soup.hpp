#pragma once

#include <wend/io/ground_file.hpp>

#include <cstdint>
#include <vector>

namespace wend::io::detail {

/// A level's triangles in metres, y up. Every vertex is used.
struct TriangleSoup {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;        ///< Three a triangle.
    std::vector<std::uint8_t> areas;           ///< One a triangle.
    std::vector<std::uint8_t> double_sided{};  ///< One a triangle, or empty if the format has no such thing.
};

/// The triangles that `load_ground` takes from a file that holds them.
Result<TriangleSoup> read_triangles(const std::filesystem::path& file, const GroundOptions& options = {});

}  // namespace wend::io::detail
