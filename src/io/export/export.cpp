#include <wend/io/export.hpp>

#include <unordered_map>

#include "base/geometry.hpp"
#include "base/hash.hpp"
#include "io/export/model.hpp"
#include "io/output.hpp"

namespace wend::io {
namespace {

/// Adding 0 turns -0 into 0, so that equal points have equal bytes.
Vec3 on_micrometres(Vec3 point) {
    const auto snap = [](double value) { return std::round(value * 1e6) / 1e6 + 0.0; };
    return {snap(point.x), snap(point.y), snap(point.z)};
}

struct PointHash {
    std::size_t operator()(const Vec3& point) const {
        return wend::detail::hash_bytes(std::as_bytes(std::span(&point, 1)));
    }
};

class Welder final : public DebugDraw {
public:
    explicit Welder(Model& model) : model_(&model) {}

    void triangle(Vec3 a, Vec3 b, Vec3 c, Ink ink) override {
        // The core is built without exceptions, so none may pass through `draw`.
        try {
            if (!starved_) add(on_micrometres(a), on_micrometres(b), on_micrometres(c), ink.area);
        } catch (const std::bad_alloc&) {
            starved_ = true;
        }
    }
    void line(Vec3 /*from*/, Vec3 /*to*/, Ink /*ink*/) override {}
    void point(Vec3 /*at*/, Ink /*ink*/) override {}

    [[nodiscard]] bool starved() const { return starved_; }

private:
    void add(Vec3 a, Vec3 b, Vec3 c, std::uint8_t area) {
        if (faces_up(a, b, c)) model_->faces_by_area[area].push_back({vertex(a), vertex(b), vertex(c)});
    }

    std::uint32_t vertex(Vec3 at) {
        const auto [entry, added] = indices_.try_emplace(at, static_cast<std::uint32_t>(indices_.size()));
        if (added) model_->vertices.push_back(at);
        return entry->second;
    }

    Model* model_;
    std::unordered_map<Vec3, std::uint32_t, PointHash> indices_;
    bool starved_ = false;
};

Result<std::string> encode(const NavMesh& mesh, std::string_view extension) {
    if (extension != ".obj" && extension != ".glb") {
        return Error(ErrorCode::unsupported, "an exported mesh's name must end in .obj or .glb");
    }
    Model model;
    Welder welder(model);
    draw(mesh, welder);
    if (welder.starved()) return out_of_memory();
    if (model.vertices.empty()) return Error(ErrorCode::no_ground, "the mesh has no polygons to export");
    if (extension == ".glb") return to_glb(model);
    return to_obj(model);
}

}  // namespace

std::string material_name(int area) { return std::string("area_").append(std::to_string(area)); }

bool faces_up(Vec3 a, Vec3 b, Vec3 c) { return wend::detail::cross(b - a, c - a).y > 1e-12; }

Result<> export_mesh(const NavMesh& mesh, const std::filesystem::path& file) {
    bool is_obj = false;
    Result<> written = write_encoded(file, [&](std::string_view extension) {
        is_obj = extension == ".obj";
        return encode(mesh, extension);
    });
    if (!written || !is_obj || is_stream(file)) return written;
    const std::filesystem::path materials = file.parent_path() / material_file;
    std::error_code ignored;
    if (exists(symlink_status(materials, ignored))) return {};  // Its colours may be the user's own by now.
    return write_file(materials, obj_materials());
}

}  // namespace wend::io
