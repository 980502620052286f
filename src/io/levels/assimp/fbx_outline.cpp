#include "io/levels/assimp/fbx_outline.hpp"

#include <absl/strings/str_replace.h>

#include <set>

#include "io/levels/shape.hpp"

namespace wend::io::detail {
namespace {

constexpr std::int64_t oldest_fbx_version = 7100;
constexpr std::size_t max_fbx_node_depth = 1000;
constexpr std::size_t max_fbx_name = 4096;
/// The vertices and faces may have this many numbers, and so many more for each byte of the file. A flat
/// grid, which packs best, has about 1.
constexpr std::uint64_t free_fbx_numbers = 1U << 20U;
constexpr std::uint64_t fbx_numbers_a_byte = 4;

const FbxRecord& fbx_section(const FbxDocument& document, std::string_view name) {
    const FbxRecord* const section = document.root().find(name);
    if (section == nullptr)
        refuse(ErrorCode::bad_data, "it is not FBX, or is damaged or cut short: it has no ", name);
    return *section;
}

void check_fbx_version(const FbxRecord& header) {
    const FbxRecord* const version = header.find("FBXVersion");
    if (version == nullptr) header.reject("has no version");
    if (version->whole(0) >= oldest_fbx_version) return;
    refuse(ErrorCode::unsupported, "it is FBX of version ", version->whole(0),
           "; export it as FBX 2011 or later");
}

/// An object's class comes before its name in a text file, and after it in a binary one.
std::string fbx_name(const FbxRecord& object) {
    const std::string_view name = object.text(1);
    if (name.size() > max_fbx_name) object.reject("has a name of more than ", max_fbx_name, " bytes");
    if (!object.is_text) return std::string(name.substr(0, name.find('\0')));
    const std::size_t mark = name.find("::");
    return absl::StrReplaceAll(std::string(mark == std::string_view::npos ? name : name.substr(mark + 2)),
                               {{"&quot;", "\""}});
}

class FbxOutliner {
public:
    explicit FbxOutliner(FbxDocument& document)
        : document_(&document),
          defaults_(read_node_defaults(document)),
          numbers_left_(free_fbx_numbers + fbx_numbers_a_byte * document.size()) {}

    FbxOutline read(const FbxRecord& objects, const FbxRecord& connections) {
        objects_[0] = {.kind = Kind::node, .record = &objects};
        for (const FbxRecord& record : objects.children) add_object(record);
        for (const FbxRecord& record : connections.children) {
            if (record.name != "C") record.reject("is not a connection");
            if (record.text(0) != "OO" || !connect(record)) document_->hide(record);
        }
        for (const auto& [id, object] : objects_) {
            if (object.kind == Kind::deformer) note_deformation(object);
        }
        check_tree();
        return std::move(outline_);
    }

private:
    enum class Kind : std::uint8_t { other, node, geometry, material, deformer };

    struct Object {
        Kind kind = Kind::other;
        std::size_t index = 0;  ///< Among those of its kind.
        const FbxRecord* record = nullptr;
        const Object* owner = nullptr;    ///< Of a deformer: the geometry or deformer that it is part of.
        std::optional<std::size_t> bone;  ///< Of a deformer: the node that moves it.
    };

    void add_object(const FbxRecord& record) {
        Object object{.record = &record};
        bool shown = false;
        // assimp drops a rig's effectors, with their children.
        if (record.name == "Model" && record.text(2) != "IKEffector" && record.text(2) != "FKEffector") {
            object = {Kind::node, outline_.nodes.size(), &record};
            outline_.nodes.push_back({.name = fbx_name(record),
                                      .kind = std::string(record.text(2)),
                                      .frame = read_node_frame(*document_, record, defaults_)});
            shown = true;
        } else if (record.name == "Geometry") {
            object = {Kind::geometry, outline_.geometries.size(), &record};
            shown = outline_.geometries.emplace_back(read_geometry(record)).corners > 0;
        } else if (record.name == "Material") {
            object = {Kind::material, outline_.materials.size(), &record};
            outline_.materials.push_back(fbx_name(record));
        } else if (record.name == "Deformer") {
            object.kind = Kind::deformer;
        }
        if (!shown) document_->hide(record);
        const auto [first, is_new] = objects_.emplace(record.whole(0), object);
        if (!is_new && (object.kind != Kind::other || first->second.kind != Kind::other))
            record.reject("has the id of an earlier object");
    }

    std::uint64_t claim_numbers(const FbxRecord* array) {
        const std::uint64_t count = array != nullptr ? array->array_size() : 0;
        if (count > std::min(numbers_left_, 3 * max_level_triangles)) {
            refuse(ErrorCode::over_limit, array->is_text ? "line " : "byte ", array->position, ": ",
                   array->name, " claims ", count, " numbers, over the limit for a file of ",
                   document_->size(), " bytes");
        }
        numbers_left_ -= count;
        return count;
    }

    FbxGeometry read_geometry(const FbxRecord& record) {
        FbxGeometry geometry{.name = fbx_name(record)};
        const std::string_view kind = record.text(2);
        if (kind == "Line" || kind == "NurbsCurve" || kind == "Shape") return geometry;
        if (kind != "Mesh") {
            geometry.doubt = "its geometry is " + in_quotes(kind) + "; convert it to polygons, or exclude it";
            return geometry;
        }
        const FbxRecord* const vertices = record.find("Vertices");
        const FbxRecord* const faces = record.find("PolygonVertexIndex");
        document_->hide_all_but(record, {vertices, faces});
        const std::uint64_t numbers = claim_numbers(vertices);
        geometry.corners = claim_numbers(faces);
        if (numbers > 0 && faces == nullptr) geometry.doubt = "its mesh has vertices but no list of faces";
        const FbxRecord* const layer = record.find("LayerElementMaterial");
        if (layer == nullptr || geometry.corners == 0) return geometry;
        const FbxRecord* const slots = layer->find("Materials");
        const FbxRecord* const mapping = layer->find("MappingInformationType");
        if (slots == nullptr || mapping == nullptr) return geometry;
        geometry.slots = slots->array(geometry.corners);
        if (mapping->text(0) != "ByPolygon" && geometry.slots.size() > 1)
            geometry.slots = {geometry.slots[0]};
        return geometry;
    }

    /// True when assimp is to see the connection.
    bool connect(const FbxRecord& record) {
        const auto from = objects_.find(record.whole(1));
        const auto to = objects_.find(record.whole(2));
        if (from == objects_.end() || to == objects_.end() || from->first == 0) return false;
        Object& part = from->second;
        Object& whole = to->second;
        if (part.kind == Kind::deformer) part.owner = &whole;
        if (part.kind == Kind::node && whole.kind == Kind::deformer) whole.bone = part.index;
        if (whole.kind != Kind::node) return false;
        FbxNode& node = outline_.nodes[whole.index];
        if (part.kind == Kind::material) node.materials.push_back(part.index);
        if (part.kind != Kind::node && part.kind != Kind::geometry) return false;
        if (!connected_.emplace(from->first, to->first).second) return false;
        if (part.kind == Kind::geometry) {
            if (whole.index == 0) return false;
            node.geometries.push_back(part.index);
            return outline_.geometries[part.index].corners > 0;
        }
        FbxNode& child = outline_.nodes[part.index];
        if (child.parent)
            record.reject("gives ", in_quotes(child.name), " a second parent; nodes must form a tree");
        child.parent = whole.index;
        node.children.push_back(part.index);
        return true;
    }

    /// A cluster is part of a skin, and a channel of a blend shape; those are parts of a geometry.
    void note_deformation(const Object& deformer) {
        const Object* const mesh = deformer.owner != nullptr ? deformer.owner->owner : nullptr;
        if (mesh == nullptr || mesh->kind != Kind::geometry) return;
        FbxGeometry& geometry = outline_.geometries[mesh->index];
        const FbxRecord* const percent = deformer.record->find("DeformPercent");
        if (percent != nullptr && percent->number(0) != 0) geometry.morphed = true;
        const FbxRecord* const bound = deformer.record->find("Transform");
        if (!deformer.bone || bound == nullptr || deformer.record->find("Weights") == nullptr) return;
        const std::vector<double> matrix = bound->array(16);
        if (matrix.size() != 16) bound->reject("is not a matrix");
        geometry.bones.push_back({*deformer.bone, from_columns(matrix)});
    }

    void check_tree() const {
        std::vector<std::size_t> depths(outline_.nodes.size());
        std::vector<std::size_t> pending{0};
        while (!pending.empty()) {
            const std::size_t node = pending.back();
            pending.pop_back();
            if (depths[node] > max_fbx_node_depth)
                refuse(ErrorCode::over_limit, "its nodes are nested more than ", max_fbx_node_depth, " deep");
            for (const std::size_t child : outline_.nodes[node].children) {
                depths[child] = depths[node] + 1;
                pending.push_back(child);
            }
        }
        for (std::size_t node = 1; node < depths.size(); ++node) {
            const FbxNode& stray = outline_.nodes[node];
            if (depths[node] > 0 || (stray.geometries.empty() && stray.kind != "Mesh")) continue;
            refuse(ErrorCode::bad_data, "node ", in_quotes(stray.name),
                   " is its own ancestor, or is not connected to the scene");
        }
    }

    FbxDocument* document_;
    FbxProperties defaults_;
    std::uint64_t numbers_left_;
    std::map<std::int64_t, Object> objects_;  ///< By id.
    std::set<std::pair<std::int64_t, std::int64_t>> connected_;
    FbxOutline outline_;
};

}  // namespace

FbxOutline outline_of(FbxDocument& document) {
    const FbxRecord& header = fbx_section(document, "FBXHeaderExtension");
    check_fbx_version(header);
    const FbxRecord& objects = fbx_section(document, "Objects");
    const FbxRecord& connections = fbx_section(document, "Connections");
    document.hide_all_but(header, {header.find("FBXVersion")});
    document.hide_all_but(document.root(),
                          {&header, document.root().find("Definitions"), &objects, &connections});
    return FbxOutliner(document).read(objects, connections);
}

}  // namespace wend::io::detail
