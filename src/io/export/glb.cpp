// Binary glTF 2.0. Its positions are floats, so each block of the world is a node placed in doubles.
#include <nlohmann/json.hpp>
#include <wend/base/debug_draw.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/bytes.hpp"
#include "base/containers.hpp"
#include "io/export/model.hpp"

namespace wend::io {
namespace {

using wend::detail::ByteWriter;
using wend::detail::none;

/// Metres a side. From the middle of a block, floats are a quarter of a millimetre apart at worst.
constexpr double block_size = 4096;

// Numbers that the format assigns.
constexpr int float_components = 5126;
constexpr int u32_components = 5125;
constexpr int vertex_buffer = 34962;
constexpr int index_buffer = 34963;
constexpr std::uint32_t file_magic = 0x46546c67;
constexpr std::uint32_t json_chunk = 0x4e4f534a;
constexpr std::uint32_t binary_chunk = 0x004e4942;

using FacesByArea = std::map<std::uint8_t, std::vector<Model::Face>>;

using GlbJson = nlohmann::ordered_json;

GlbJson triple(Vec3 v) { return {v.x, v.y, v.z}; }

GlbJson material(std::uint8_t area) {
    // Factors are linear, and the colours are sRGB; a square is near enough for these middle tones.
    const auto linear = [](std::uint8_t channel) {
        return std::round(channel * channel * 1e3 / (255 * 255)) / 1e3;
    };
    const Color color = default_color({Feature::ground, area});
    const GlbJson factors{linear(color.red), linear(color.green), linear(color.blue), 1};
    return {{"name", material_name(area)},
            {"pbrMetallicRoughness", {{"baseColorFactor", factors}, {"metallicFactor", 0}}}};
}

std::map<std::array<double, 3>, FacesByArea> split_into_blocks(const Model& model) {
    Box bounds;
    for (const Vec3 vertex : model.vertices) bounds.include(vertex);
    std::map<std::array<double, 3>, FacesByArea> blocks;
    for (const auto& [area, faces] : model.faces_by_area) {
        for (const Model::Face& face : faces) {
            const Vec3 at = (model.vertices[face[0]] - bounds.min) * (1 / block_size);
            blocks[{std::floor(at.x), std::floor(at.y), std::floor(at.z)}][area].push_back(face);
        }
    }
    return blocks;
}

/// On whole metres.
Vec3 middle_of(const Model& model, const FacesByArea& block) {
    Box bounds;
    for (const auto& [area, faces] : block) {
        for (const Model::Face& face : faces) bounds.include(model.vertices[face[0]]);
    }
    const Vec3 middle = (bounds.min + bounds.max) * 0.5;
    return {std::round(middle.x), std::round(middle.y), std::round(middle.z)};
}

class GlbWriter {
public:
    explicit GlbWriter(const Model& model) : model_(&model), renumbered_(model.vertices.size(), none) {
        for (const auto& [area, faces] : model.faces_by_area)
            material_of_[area] = add("materials", material(area));
    }

    void add_block(FacesByArea block) {
        const Vec3 middle = middle_of(*model_, block);
        const std::vector<Vec3> positions = localise(block, middle);
        if (positions.empty()) return;
        const std::size_t position_accessor = add_positions(positions);
        GlbJson primitives;
        for (const auto& [area, faces] : block) {
            if (faces.empty()) continue;
            primitives.push_back({{"attributes", {{"POSITION", position_accessor}}},
                                  {"indices", add_indices(faces)},
                                  {"material", material_of_[area]}});
        }
        const std::size_t mesh = add("meshes", {{"primitives", primitives}});
        const std::size_t node =
            add("nodes", {{"name", "navmesh"}, {"mesh", mesh}, {"translation", triple(middle)}});
        document_["scenes"][0]["nodes"].push_back(node);
    }

    [[nodiscard]] Result<std::string> finish() {
        document_["buffers"][0]["byteLength"] = buffer_.size();
        std::string json = document_.dump();
        json.resize((json.size() + 3) / 4 * 4, ' ');
        const std::uint64_t size = std::uint64_t{28} + json.size() + buffer_.size();
        if (size > UINT32_MAX)
            return Error(ErrorCode::over_limit, "a GLB holds 4 GiB at most; export an OBJ");
        return words({file_magic, 2, size, json.size(), json_chunk})
            .append(json)
            .append(words({buffer_.size(), binary_chunk}))
            .append(as_text(buffer_));
    }

private:
    static std::string_view as_text(const std::pmr::vector<std::byte>& bytes) {
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }

    static std::string words(std::initializer_list<std::uint64_t> values) {
        std::pmr::vector<std::byte> bytes;
        for (const std::uint64_t value : values) ByteWriter(bytes).u32(static_cast<std::uint32_t>(value));
        return std::string(as_text(bytes));
    }

    /// Renumbers the block's faces to index the result, and drops slivers that rounding has turned over.
    std::vector<Vec3> localise(FacesByArea& block, Vec3 middle) {
        const auto local = [&](std::uint32_t index) {
            const Vec3 offset = model_->vertices[index] - middle;
            return Vec3{as_float(offset.x), as_float(offset.y), as_float(offset.z)};
        };
        std::vector<std::uint32_t> used;
        const auto renumber = [&](std::uint32_t& index) {
            if (renumbered_[index] == none) {
                renumbered_[index] = static_cast<std::uint32_t>(used.size());
                used.push_back(index);
            }
            index = renumbered_[index];
        };
        for (auto& [area, faces] : block) {
            std::erase_if(faces, [&](const Model::Face& face) {
                return !faces_up(local(face[0]), local(face[1]), local(face[2]));
            });
            for (Model::Face& face : faces) std::ranges::for_each(face, renumber);
        }
        std::vector<Vec3> positions;
        for (const std::uint32_t index : used) {
            positions.push_back(local(index));
            renumbered_[index] = none;
        }
        return positions;
    }

    static double as_float(double value) { return static_cast<float>(value); }

    std::size_t add_positions(const std::vector<Vec3>& positions) {
        const std::size_t start = buffer_.size();
        Box bounds;
        for (const Vec3 position : positions) {
            bounds.include(position);
            for (const double value : {position.x, position.y, position.z}) {
                ByteWriter(buffer_).u32(std::bit_cast<std::uint32_t>(static_cast<float>(value)));
            }
        }
        return add_accessor(start, vertex_buffer, positions.size(),
                            {{"componentType", float_components},
                             {"type", "VEC3"},
                             {"min", triple(bounds.min)},
                             {"max", triple(bounds.max)}});
    }

    std::size_t add_indices(const std::vector<Model::Face>& faces) {
        const std::size_t start = buffer_.size();
        for (const Model::Face& face : faces) {
            for (const std::uint32_t index : face) ByteWriter(buffer_).u32(index);
        }
        return add_accessor(start, index_buffer, 3 * faces.size(),
                            {{"componentType", u32_components}, {"type", "SCALAR"}});
    }

    /// For what was written to the buffer from `start` on.
    std::size_t add_accessor(std::size_t start, int target, std::size_t count, GlbJson accessor) {
        accessor["count"] = count;
        accessor["bufferView"] = add("bufferViews", {{"buffer", 0},
                                                     {"byteOffset", start},
                                                     {"byteLength", buffer_.size() - start},
                                                     {"target", target}});
        return add("accessors", std::move(accessor));
    }

    /// To one of the document's arrays. Gives the item's index.
    std::size_t add(const char* array, GlbJson item) {
        GlbJson& items = document_[array];
        items.push_back(std::move(item));
        return items.size() - 1;
    }

    const Model* model_;
    std::vector<std::uint32_t> renumbered_;
    std::map<std::uint8_t, std::size_t> material_of_;
    std::pmr::vector<std::byte> buffer_;
    GlbJson document_{{"asset", {{"version", "2.0"}, {"generator", "Wend"}}}, {"scene", 0}};
};

}  // namespace

Result<std::string> to_glb(const Model& model) {
    GlbWriter writer(model);
    for (auto& [place, block] : split_into_blocks(model)) writer.add_block(std::move(block));
    return writer.finish();
}

}  // namespace wend::io
