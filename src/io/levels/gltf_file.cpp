// glTF 2.0 and GLB. Read from the JSON, because tinygltf refuses the buffers of meshopt-compressed files.
#include <algorithm>

#include "io/levels/gltf_pose.hpp"
#include "io/source_text.hpp"

namespace wend::io::detail {
namespace {

constexpr std::uint64_t max_posed_vertices = 3 * max_level_triangles;

void check_version(const GltfBuffers& asset) {
    const std::string_view version = asset["asset"]["version"].text_or("2.0");
    if (version.starts_with('2')) return;
    refuse(ErrorCode::unsupported, "it is glTF ", in_quotes(version), "; only version 2 is read");
}

/// An extension that is implemented here, or that by its name concerns only appearance.
bool is_accounted_for(std::string_view extension) {
    constexpr auto marks = std::to_array<std::string_view>(
        {"KHR_mesh_quantization", "KHR_draco_mesh_compression", "_meshopt_compression",
         "EXT_mesh_gpu_instancing", "_texture", "_material", "_lights", "_techniques", "_animation", "_audio",
         "_xmp", "KHR_node_"});
    return std::ranges::any_of(marks,
                               [&](auto mark) { return extension.find(mark) != std::string_view::npos; });
}

void check_extensions(const GltfBuffers& asset, const LevelSource& source) {
    for (const JsonValue& extension : asset["extensionsRequired"].items()) {
        if (is_accounted_for(extension.text())) continue;
        source.doubt("the required extension ", in_quotes(extension.text()), " is not understood");
    }
}

/// A primitive that has triangles and whose material is not excluded.
struct Part {
    JsonValue primitive;
    Treatment treatment;
    bool double_sided = false;
    std::optional<Primitive> decoded;  ///< On first use.
};

struct Mesh {
    Treatment treatment;
    std::vector<Part> parts;
    std::uint64_t triangles = 0;
};

class Assembler {
public:
    Assembler(GltfBuffers& asset, const LevelSource& source)
        : asset_(&asset),
          source_(&source),
          scene_(default_scene_of(asset, source)),
          accessors_(asset),
          primitives_(asset, accessors_) {}

    TriangleSoup assemble() {
        // Counted first, so that a small file that instances its way past the limit costs nothing.
        std::uint64_t triangles = 0;
        for (const Placement& placement : scene_.placements) {
            triangles += triangle_count(placement);
            check_triangle_count(triangles);
        }
        if (!has_triangles_) refuse(ErrorCode::no_ground, "its scene has no triangles");
        for (const Placement& placement : scene_.placements) place(placement);
        if (skipped_ > 0) source_->warn("skipped ", skipped_, " primitives that are points, lines or empty");
        return std::move(soup_);
    }

private:
    /// A material that is not there is no reason to lose the geometry.
    [[nodiscard]] Treatment material_treatment(const JsonValue& primitive) const {
        if (!primitive["material"]) return {};
        const JsonValue material = (*asset_)["materials"].item(primitive["material"].whole());
        return source_->names->treatment_of(material["name"].text_or(""));
    }

    [[nodiscard]] bool is_double_sided(const JsonValue& primitive) const {
        if (!primitive["material"]) return false;
        return (*asset_)["materials"].item(primitive["material"].whole())["doubleSided"].flag();
    }

    Mesh describe(const JsonValue& description) {
        Mesh mesh{.treatment = source_->names->treatment_of(description["name"].text_or(""))};
        for (const JsonValue& primitive : description["primitives"].items()) {
            const Treatment treatment = material_treatment(primitive);
            const std::uint64_t triangles = primitives_.triangle_count(primitive);
            has_triangles_ = has_triangles_ || triangles > 0;
            if (treatment.excluded || mesh.treatment.excluded) continue;
            if (triangles == 0) ++skipped_;
            if (triangles > 0)
                mesh.parts.push_back({primitive, treatment, is_double_sided(primitive), std::nullopt});
            mesh.triangles += triangles;
        }
        return mesh;
    }

    Mesh& mesh_of(const Placement& placement) {
        const JsonValue meshes = (*asset_)["meshes"];
        const std::size_t index = placement.node["mesh"].index_in(meshes);
        if (const auto known = meshes_.find(index); known != meshes_.end()) return known->second;
        return meshes_[index] = describe(meshes.item(index));
    }

    std::uint64_t triangle_count(const Placement& placement) {
        const std::uint64_t each = mesh_of(placement).triangles;
        if (placement.treatment.excluded || each == 0) return 0;
        check_triangle_count(each);
        return each * Instances(placement.node, accessors_).size();
    }

    void place(const Placement& placement) {
        if (triangle_count(placement) == 0) return;
        Mesh& mesh = mesh_of(placement);
        const JsonValue& node = placement.node;
        const GltfPose pose(*asset_, accessors_, scene_, node);
        const Instances instances(node, accessors_);
        for (Part& part : mesh.parts) {
            const Treatment treatment = placement.treatment.then(mesh.treatment).then(part.treatment);
            if (source_->names->leaves_out(treatment)) continue;
            if (!part.decoded) part.decoded = primitives_.read(part.primitive);
            const Shape* shape = &part.decoded->shape;
            // Draco data may hold more than its accessors declared.
            check_triangle_count(soup_.areas.size() + shape->indices.size() / 3 * instances.size());
            Transform to_world = placement.to_world;
            Primitive posed;
            if (!source_->undeformed && pose.deforms() && can_pose(*part.decoded, pose, node)) {
                posed = *part.decoded;
                to_world = pose.apply(posed, part.primitive, to_world);
                shape = &posed.shape;
            }
            for (std::size_t i = 0; i < instances.size(); ++i) {
                const Result<> added = append_shape(*shape, instances[i].then(to_world),
                                                    treatment.area.value_or(source_->area), soup_);
                if (!added) node.reject(in_quotes(node["name"].text_or("")), ": ", added.error().message());
            }
            soup_.double_sided.resize(soup_.areas.size(), part.double_sided ? 1 : 0);
        }
    }

    bool can_pose(const Primitive& primitive, const GltfPose& pose, const JsonValue& node) {
        if (primitive.sources.empty()) {
            source_->doubt(node.place(), " ", in_quotes(node["name"].text_or("")),
                           ": Draco data cannot be skinned or morphed; export it without Draco, exclude it, "
                           "or give --undeformed");
            return false;
        }
        posed_vertices_ += primitive.sources.size() * pose.passes();
        if (posed_vertices_ > max_posed_vertices)
            refuse(ErrorCode::over_limit, "its skins and morph targets move more than ", max_posed_vertices,
                   " vertices");
        return true;
    }

    GltfBuffers* asset_;
    const LevelSource* source_;
    GltfScene scene_;
    Accessors accessors_;
    PrimitiveReader primitives_;
    std::map<std::size_t, Mesh> meshes_;
    TriangleSoup soup_;
    bool has_triangles_ = false;  ///< Before any are excluded.
    std::size_t skipped_ = 0;
    std::uint64_t posed_vertices_ = 0;
};

}  // namespace

TriangleSoup read_gltf(const LevelSource& source) {
    GltfBuffers asset(source.file);
    check_version(asset);
    check_extensions(asset, source);
    return Assembler(asset, source).assemble();
}

}  // namespace wend::io::detail
