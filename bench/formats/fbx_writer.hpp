// FBX files of one mesh. assimp 5.2's own exporter writes binary ones that it cannot read.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace wend::bench {

struct FbxMesh {
    std::vector<double> positions;      ///< In centimetres, three a vertex.
    std::vector<std::int32_t> corners;  ///< As in FBX, each face's last is complemented.
    /// Three and two numbers a corner, or none. Only a binary file gets them.
    std::vector<double> normals;
    std::vector<double> texture_points;
};

/// With its arrays deflated, as exporters write them.
std::string binary_fbx(const FbxMesh& mesh);
std::string text_fbx(const FbxMesh& mesh);

}  // namespace wend::bench
