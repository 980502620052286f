#include "io/levels/gltf_pose.hpp"

namespace wend::io::detail {

GltfPose::GltfPose(const GltfBuffers& asset, Accessors& accessors, const GltfScene& scene,
                   const JsonValue& node)
    : asset_(&asset),
      accessors_(&accessors),
      scene_(&scene),
      skin_(node["skin"] ? node["skin"].item_of(asset["skins"]) : node["skin"]) {
    const JsonValue weights =
        node["weights"] ? node["weights"] : node["mesh"].item_of(asset["meshes"])["weights"];
    for (std::size_t i = 0; i < weights.size(); ++i) {
        if (weights.item(i).number() != 0) weights_.emplace_back(i, weights.item(i).number());
    }
}

void GltfPose::morph(Primitive& primitive, const JsonValue& targets) const {
    for (const auto& [target, weight] : weights_) {
        const JsonValue index = targets.item(target)["POSITION"];
        if (!index) continue;
        const Accessor& moves = accessors_->get(index, 3);
        if (moves.size() != primitive.stored_vertices) index.reject("differs in length from its primitive");
        for (std::size_t i = 0; i < primitive.sources.size(); ++i)
            primitive.shape.vertices[i] += moves.point(primitive.sources[i]) * weight;
    }
}

Transform GltfPose::joint_to_world(std::size_t joint) const {
    const JsonValue joints = skin_["joints"];
    if (joint >= joints.size()) joints.reject("has no joint ", joint);
    const std::optional<Transform>& to_world =
        scene_->to_world[joints.item(joint).index_in((*asset_)["nodes"])];
    if (!to_world) joints.item(joint).reject("names a node that is not in the scene");
    const JsonValue index = skin_["inverseBindMatrices"];
    if (!index) return *to_world;
    const Accessor& matrices = accessors_->get(index, 16);
    if (joint >= matrices.size()) index.reject("has no matrix for joint ", joint);
    return from_columns(matrices.matrix(joint)).then(*to_world);
}

void GltfPose::skin(Primitive& primitive, const JsonValue& attributes) const {
    constexpr int max_sets = 8;
    std::map<std::size_t, Transform> joints_to_world;
    std::vector<Vec3>& vertices = primitive.shape.vertices;
    std::vector<Vec3> sums(vertices.size());
    std::vector<double> totals(vertices.size());
    for (int set = 0; set < max_sets && attributes["JOINTS_" + std::to_string(set)]; ++set) {
        const Accessor& joints = accessors_->get(attributes["JOINTS_" + std::to_string(set)], 4);
        const Accessor& weights = accessors_->get(attributes["WEIGHTS_" + std::to_string(set)], 4);
        if (!joints.component().is_index()) attributes.reject("must have joints that are unsigned integers");
        if (joints.size() != primitive.stored_vertices || weights.size() != joints.size())
            attributes.reject("differ in length");
        for (std::size_t i = 0; i < 4 * vertices.size(); ++i) {
            const std::uint32_t stored = primitive.sources[i / 4];
            const double weight = weights[stored][i % 4];
            if (weight == 0) continue;
            const auto [joint, is_new] =
                joints_to_world.try_emplace(static_cast<std::size_t>(joints[stored][i % 4]));
            if (is_new) joint->second = joint_to_world(joint->first);
            sums[i / 4] += joint->second.apply(vertices[i / 4]) * weight;
            totals[i / 4] += weight;
        }
    }
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        if (totals[i] == 0) attributes.reject("give vertex ", primitive.sources[i], " no joint");
        vertices[i] = sums[i] * (1 / totals[i]);
    }
    if (!joints_to_world.begin()->second.mirrors()) return;
    std::vector<std::uint32_t>& indices = primitive.shape.indices;
    for (std::size_t i = 0; i < indices.size(); i += 3) std::swap(indices[i + 1], indices[i + 2]);
}

Transform GltfPose::apply(Primitive& primitive, const JsonValue& description, const Transform& placed) const {
    morph(primitive, description["targets"]);
    if (!skin_ || !description["attributes"]["JOINTS_0"]) return placed;
    skin(primitive, description["attributes"]);
    return {};
}

}  // namespace wend::io::detail
