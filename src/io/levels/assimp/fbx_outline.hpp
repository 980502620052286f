// The objects of an FBX and how they are connected, checked so that assimp can be trusted with them.
#pragma once

#include "io/levels/assimp/fbx_properties.hpp"

namespace wend::io::detail {

struct FbxBone {
    std::size_t node = 0;
    Transform from_mesh;  ///< To the bone's space, as they were bound.
};

struct FbxGeometry {
    std::string name;
    std::uint64_t corners = 0;  ///< With none, assimp makes no mesh of it.
    /// For each face, a place in its node's materials. One alone is for all faces.
    std::vector<double> slots;
    std::vector<FbxBone> bones;
    bool morphed = false;  ///< A blend shape has weight.
    std::string doubt;     ///< Why it cannot be read as it is drawn, if so.
};

struct FbxNode {
    std::string name;
    std::string kind;  ///< Such as `Mesh`, `Null` or `LodGroup`.
    FbxNodeFrame frame;
    std::optional<std::size_t> parent;
    /// These are indices into the outline, in the order that assimp keeps too.
    std::vector<std::size_t> children;
    std::vector<std::size_t> geometries;
    std::vector<std::size_t> materials;
};

struct FbxOutline {
    std::vector<FbxNode> nodes{1};  ///< A tree, with the scene's root first.
    std::vector<FbxGeometry> geometries;
    std::vector<std::string> materials;  ///< Their names.
};

/// Hides all of the document but its nodes, and the vertices and faces of their meshes.
FbxOutline outline_of(FbxDocument& document);

}  // namespace wend::io::detail
