// glTF 2.0 and GLB. Read from the JSON, because tinygltf refuses the buffers of meshopt-compressed files.
#include <algorithm>

#include "base/containers.hpp"
#include "base/counted.hpp"
#include "io/levels/gltf_nodes.hpp"
#include "io/levels/gltf_primitive.hpp"
#include "io/source_text.hpp"

namespace wend::io::detail {
namespace {

void check_version(const GltfBuffers& asset) {
    const std::string_view version = asset["asset"]["version"].text_or("2.0");
    if (version.starts_with('2')) return;
    refuse(ErrorCode::unsupported, "it is glTF ", in_quotes(version), "; only version 2 is read");
}

/// An extension that is implemented here, or that by its name concerns only appearance.
bool is_accounted_for(std::string_view extension) {
    constexpr auto marks = std::to_array<std::string_view>(
        {"KHR_mesh_quantization", "KHR_draco_mesh_compression", "_meshopt_compression",
         "EXT_mesh_gpu_instancing", "_texture", "_material", "_lights", "_techniques"});
    return std::ranges::any_of(marks,
                               [&](auto mark) { return extension.find(mark) != std::string_view::npos; });
}

void warn_of_extensions(const GltfBuffers& asset, const Source& source) {
    for (const JsonValue& extension : asset["extensionsRequired"].items()) {
        if (is_accounted_for(extension.text())) continue;
        source.warn("the required extension ", in_quotes(extension.text()), " is ignored");
    }
}

bool has_weight(const JsonValue& owner) {
    return std::ranges::any_of(owner["weights"].items(), [](const auto& each) { return each.number() != 0; });
}

/// A primitive that has triangles and whose material is not excluded.
struct Part {
    JsonValue primitive;
    Treatment treatment;
    std::optional<Shape> shape;  ///< Decoded on first use.
};

struct Mesh {
    Treatment treatment;
    std::vector<Part> parts;
    std::uint64_t triangles = 0;
    bool morphed = false;
};

class Assembler {
public:
    Assembler(GltfBuffers& asset, const Source& source)
        : asset_(&asset), source_(&source), accessors_(asset), primitives_(asset, accessors_) {}

    TriangleSoup assemble(std::span<const Placement> placements) {
        // Counted first, so that a small file that instances its way past the limit costs nothing.
        std::uint64_t triangles = 0;
        for (const Placement& placement : placements) {
            triangles += triangle_count(placement);
            check_triangle_count(triangles);
        }
        if (!has_triangles_) refuse(ErrorCode::no_ground, "its scene has no triangles");
        for (const Placement& placement : placements) place(placement);
        if (skipped_ > 0) source_->warn("skipped ", skipped_, " primitives that are points, lines or empty");
        if (deformed_ > 0)
            source_->warn("skinning and morphing are ignored on ", wend::detail::Counted(deformed_, "node"));
        return std::move(soup_);
    }

private:
    /// A material that is not there is no reason to lose the geometry.
    [[nodiscard]] Treatment material_treatment(const JsonValue& primitive) const {
        if (!primitive["material"]) return {};
        const JsonValue material = (*asset_)["materials"].item(primitive["material"].whole());
        return source_->names->treatment_of(material["name"].text_or(""));
    }

    Mesh describe(const JsonValue& description) {
        Mesh mesh{.treatment = source_->names->treatment_of(description["name"].text_or("")),
                  .morphed = has_weight(description)};
        for (const JsonValue& primitive : description["primitives"].items()) {
            const Treatment treatment = material_treatment(primitive);
            const std::uint64_t triangles = primitives_.triangle_count(primitive);
            has_triangles_ = has_triangles_ || triangles > 0;
            if (treatment.excluded || mesh.treatment.excluded) continue;
            if (triangles == 0) ++skipped_;
            if (triangles > 0) mesh.parts.push_back({primitive, treatment, std::nullopt});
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
        if (node["skin"] || (node["weights"] ? has_weight(node) : mesh.morphed)) ++deformed_;
        const Instances instances(node, accessors_);
        for (Part& part : mesh.parts) {
            const Treatment treatment = placement.treatment.then(mesh.treatment).then(part.treatment);
            if (source_->names->leaves_out(treatment)) continue;
            if (!part.shape) part.shape = primitives_.read(part.primitive);
            const Shape& shape = *part.shape;
            // Draco data may hold more than its accessors declared.
            check_triangle_count(soup_.areas.size() + shape.indices.size() / 3 * instances.size());
            for (std::size_t i = 0; i < instances.size(); ++i)
                append(shape, instances[i].then(placement.to_world), node);
            soup_.areas.resize(soup_.indices.size() / 3, treatment.area.value_or(source_->area));
        }
    }

    void append(const Shape& shape, const Transform& to_world, const JsonValue& node) {
        const std::uint32_t first = wend::detail::count_of(soup_.vertices);
        for (const Vec3 vertex : shape.vertices) {
            const Vec3 at = to_world.apply(vertex);
            if (!within_world(at)) {
                node.reject(in_quotes(node["name"].text_or("")), ": ",
                            outside_world(is_finite(vertex) ? at : vertex).message());
            }
            soup_.vertices.push_back(at);
        }
        const std::size_t second = to_world.mirrors() ? 2 : 1;
        for (std::size_t i = 0; i < shape.indices.size(); i += 3) {
            soup_.indices.insert(soup_.indices.end(),
                                 {first + shape.indices[i], first + shape.indices[i + second],
                                  first + shape.indices[i + 3 - second]});
        }
    }

    GltfBuffers* asset_;
    const Source* source_;
    Accessors accessors_;
    PrimitiveReader primitives_;
    std::map<std::size_t, Mesh> meshes_;
    TriangleSoup soup_;
    bool has_triangles_ = false;  ///< Before any are excluded.
    std::size_t skipped_ = 0;
    std::size_t deformed_ = 0;
};

}  // namespace

TriangleSoup read_gltf(const Source& source) {
    GltfBuffers asset(source.file);
    check_version(asset);
    warn_of_extensions(asset, source);
    return Assembler(asset, source).assemble(find_placements(asset, source));
}

}  // namespace wend::io::detail
