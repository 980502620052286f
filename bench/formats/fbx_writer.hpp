// FBX files of one mesh. assimp 5.2's own exporter writes binary ones that it cannot read.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace wend::bench {

/// Positions alone. Wend would skip normals and texture coordinates, which assimp alone would read.
struct BareMesh {
    std::vector<double> positions;      ///< In centimetres, three a vertex.
    std::vector<std::int32_t> corners;  ///< As in FBX, each face's last is complemented.
};

/// With its arrays deflated, as exporters write them.
std::string binary_fbx(const BareMesh& mesh);
std::string text_fbx(const BareMesh& mesh);

}  // namespace wend::bench
