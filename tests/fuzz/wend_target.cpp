// A `.wend` file, whole and streamed, with its checksums made right after each mutation.
//
// The first byte chooses a `Use`. If the rest is one part, it is the file itself. Otherwise the parts are the
// settings, the atlas, the head of the search index, and then each tile's record and distances; the container
// is made to fit them.
#include <wend/bake/world.hpp>

#include <tuple>

#include "base/access.hpp"
#include "fuzz/mesh_use.hpp"
#include "fuzz/seed_meshes.hpp"
#include "fuzz/target.hpp"
#include "mesh/file/span_reader.hpp"
#include "mesh/world/mesh_edit.hpp"
#include "support/wend_bytes.hpp"

namespace wend::fuzz {
namespace {

namespace format = testing::wend_bytes;
using format::File;

enum class Use : std::uint8_t { play, stream, rework, count };

constexpr std::size_t parts_before_tiles = 3;

std::string taken_apart(const File& file) {
    const std::size_t tiles = format::section_size(file, format::index_section) / format::index_entry_size;
    const bool indexed = format::section_count(file) > format::landmarks_section;
    const auto landmarks = format::section_bytes(file, format::landmarks_section);
    std::vector<std::string> parts{as_text(format::section_bytes(file, 0)),
                                   as_text(format::section_bytes(file, format::atlas_section)),
                                   indexed ? as_text(landmarks.first(landmarks.size() - 8 * tiles)) : ""};
    std::size_t record = format::section_start(file, format::tiles_section);
    const std::size_t index = format::section_start(file, format::index_section);
    const std::size_t distances = format::section_start(file, format::distances_section);
    for (std::size_t tile = 0, start = 0; tile < tiles; ++tile) {
        const std::size_t size = format::read(file, index + tile * format::index_entry_size + 8, 4);
        parts.push_back(as_text(format::range(file, std::exchange(record, record + size), size)));
        const std::size_t end = indexed ? format::read(file, distances - 8 * (tiles - tile), 8) : 0;
        parts.push_back(indexed ? as_text(format::range(file, distances + start, end - start - 8)) : "");
        start = end;
    }
    return joined(parts);
}

File in_container(std::span<const File> sections) {
    constexpr std::string_view tags = "SETTINDXATLSTILELMKSDIST";
    File file;
    detail::ByteWriter out(file);
    out.bytes(as_bytes("WEND\r\n\x1a\n"));
    out.u32(1);
    out.u32(static_cast<std::uint32_t>(sections.size()));
    for (std::size_t i = 0; i < sections.size(); ++i) {
        out.bytes(as_bytes(tags.substr(4 * i, 4)));
        out.u32(0);
        out.u64(sections[i].size());
        out.u64(0);
    }
    out.u64(0);
    for (const File& section : sections) out.bytes(section);
    return file;
}

File put_together(std::span<const std::string_view> parts) {
    std::array<File, format::distances_section + 1> sections;
    const auto to = [&](std::size_t section) { return detail::ByteWriter(sections[section]); };
    to(0).bytes(as_bytes(parts[0]));
    if (parts.size() < parts_before_tiles) return sections[0];
    to(format::atlas_section).bytes(as_bytes(parts[1]));
    to(format::landmarks_section).bytes(as_bytes(parts[2]));
    for (std::size_t i = parts_before_tiles; i + 1 < parts.size(); i += 2) {
        detail::ByteReader record(as_bytes(parts[i]));
        for (int axis = 0; axis < 2; ++axis)
            to(format::index_section).u32(static_cast<std::uint32_t>(record.signed_varint()));
        to(format::index_section).u32(static_cast<std::uint32_t>(parts[i].size()));
        to(format::index_section).u64(0);
        to(format::tiles_section).bytes(as_bytes(parts[i]));
        to(format::distances_section).bytes(as_bytes(parts[i + 1]));
        to(format::distances_section).u64(detail::hash_bytes(as_bytes(parts[i + 1])));
        to(format::landmarks_section).u64(sections[format::distances_section].size());
    }
    return in_container(std::span(sections).first(parts[2].empty() ? format::landmarks_section : 6));
}

/// Paths lead out of the resident tiles, so they go by the atlas.
void use_streamed(const File& file, std::span<const Vec3> places) {
    Result<NavMesh> mesh = NavMesh::open(std::make_unique<detail::SpanReader>(file));
    if (!mesh) return;
    for (const Vec3 place : places.first(std::min<std::size_t>(places.size(), 2))) {
        std::ignore = mesh->keep_tiles({&place, 1}, 0.5, 1);
        query_mesh(*mesh, places);
    }
    if (!places.empty()) return;
    const Vec3 origin;
    std::ignore = mesh->keep_tiles({&origin, 1}, 1e6, 1e6);
    use_mesh(*mesh);
}

/// What a build machine does with a file that it is given.
void rework(const File& file, NavMesh& mesh, std::span<const Vec3> places) {
    const std::array<MeshPart, 2> twice{{{"one", file}, {"other", file}}};
    if (const Result<NavMesh> merged = merge(twice, {.threads = 1})) query_mesh(*merged, places);
    if (!places.empty()) std::ignore = discard_unreachable(mesh, places.last(1));
    std::ignore = mesh.prepare();
}

Result<> run_wend(std::string_view input) {
    if (input.empty()) return Error(ErrorCode::bad_data, "there is no input");
    const auto use = static_cast<Use>(static_cast<std::uint8_t>(input[0]) % static_cast<int>(Use::count));
    File file = put_together(parts_of(input.substr(1)));
    format::reseal(file);
    Result<NavMesh> mesh = NavMesh::load(file);
    const std::vector<Vec3> places = mesh ? places_on(*mesh) : std::vector<Vec3>{};
    if (!mesh || use == Use::stream) use_streamed(file, places);
    if (!mesh) return mesh.error();
    if (use == Use::rework) rework(file, *mesh, places);
    if (use != Use::stream) use_mesh(*mesh);
    return {};
}

/// A mesh this small gets no index of its own, so it is given one that is untrue.
NavMesh with_made_up_index(NavMesh mesh) {
    detail::MeshData& data = detail::Access::data(mesh);
    detail::MeshEdit edit(data);
    Random random(1);
    for (const detail::Tile* held : data.tiles().in_order()) {
        detail::Owned<detail::Tile> tile = data.make_tile(held->shape);
        tile->distances.resize(tile->corner_vertex_count);
        for (detail::Distances& vertex : tile->distances)
            vertex[random.below(detail::landmark_count)] = static_cast<std::int16_t>(random.below(8));
        edit.replace_tile(std::move(tile)).value();
    }
    detail::LandmarkIndex index(&data.memory);
    index.count = detail::landmark_count;
    index.unit = 16;
    edit.set_landmarks(index);
    edit.commit();
    return mesh;
}

NavMesh edited_yard() {
    NavMesh mesh = yard_mesh();
    mesh.add_obstacle(Block{.base = {4, -1, 6}, .size = {1, 3, 1}}).value();
    mesh.update();
    mesh.set_flags(mesh.bounds(), 2, 3).value();
    mesh.add_link({.from = {1, 0, 7}, .to = {11, 0, 7}, .id = 9}).value();
    return mesh;
}

Seeds wend_seeds() {
    const NavMesh hall = pillared_hall();
    insist(hall.prepared(), "the hall is large enough for a search index");
    const auto apart = [](const NavMesh& mesh) { return taken_apart(mesh.save().value()); };
    Seeds seeds;
    for (const std::string& file :
         {as_text(with_made_up_index(yard_mesh()).save().value()), apart(with_made_up_index(yard_mesh())),
          apart(yard_mesh()), apart(modelled_mesh()), apart(with_made_up_index(modelled_mesh())), apart(hall),
          as_text(edited_yard().save().value())}) {
        for (const Use use : {Use::play, Use::stream, Use::rework})
            seeds.push_back(static_cast<char>(use) + file);
    }
    return seeds;
}

}  // namespace

Target wend_target() { return {"wend", wend_seeds, run_wend}; }

}  // namespace wend::fuzz
