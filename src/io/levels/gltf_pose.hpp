#pragma once

#include "io/levels/gltf_nodes.hpp"
#include "io/levels/gltf_primitive.hpp"

namespace wend::io::detail {

/// How a node's morph weights and skin deform its mesh, in the pose that the file stores.
class GltfPose {
public:
    GltfPose(const GltfBuffers& asset, Accessors& accessors, const GltfScene& scene, const JsonValue& node);

    [[nodiscard]] bool deforms() const { return !weights_.empty() || skin_; }
    /// The most times that `apply` moves each vertex.
    [[nodiscard]] std::size_t passes() const { return 1 + weights_.size(); }

    /// Moves the vertices. Gives the map from them to the world: `placed`, unless a skin's joints replace it.
    Transform apply(Primitive& primitive, const JsonValue& description, const Transform& placed) const;

private:
    void morph(Primitive& primitive, const JsonValue& targets) const;
    void skin(Primitive& primitive, const JsonValue& attributes) const;
    [[nodiscard]] Transform joint_to_world(std::size_t joint) const;

    const GltfBuffers* asset_;
    Accessors* accessors_;
    const GltfScene* scene_;
    JsonValue skin_;
    std::vector<std::pair<std::size_t, double>> weights_;  ///< By target; those of 0 are left out.
};

}  // namespace wend::io::detail
