// Saving, loading and opening a mesh, its snapshots, and indexing it again.
#include <wend/mesh/nav_mesh.hpp>

#include "base/access.hpp"
#include "mesh/file/fingerprint.hpp"
#include "mesh/file/span_reader.hpp"
#include "mesh/snapshot/baked_copy.hpp"
#include "mesh/snapshot/mesh_restore.hpp"

namespace wend {

using namespace detail;

namespace {

bool is_whole_and_as_baked(const MeshData& mesh) {
    bool as_baked = true;
    mesh.tiles().for_each(
        [&](const Tile& tile) { as_baked = as_baked && !tile.uncut && tile.flags_hash == 0; });
    return as_baked && (!mesh.source || stream_of(mesh)->absent_count() == 0);
}

/// With all that a file holds but its tiles.
Owned<MeshData> empty_mesh_for(const MeshFile& file, Memory* memory) {
    Owned<MeshData> mesh = make_owned<MeshData>(memory, file.settings(), memory, file.needs_flags());
    mesh->coverage = file.coverage();
    if (!file.landmarks().empty()) {
        MeshEdit edit(*mesh);
        edit.set_landmarks(file.landmarks().index());
        edit.commit();
    }
    return mesh;
}

Result<> load_tiles(const MeshFile& index, MeshReader& reader, MeshData& mesh) {
    MeshEdit edit(mesh);
    Vector<std::byte> record(&mesh.memory);
    TileShape shape(&mesh.memory);
    for (std::uint32_t entry = 0; entry < index.tile_count(); ++entry) {
        if (auto read = index.read_record(reader, entry, record); !read) return read;
        Result<Owned<Tile>> tile = index.decode(entry, record, mesh, shape);
        if (!tile) return tile.error();
        if (auto loaded = edit.load_tile(std::move(*tile)); !loaded) return loaded;
    }
    edit.commit();
    return {};
}

Result<NavMesh> with_edits(Owned<MeshData> data, std::span<const std::byte> edits) {
    NavMesh mesh = MeshData::publish(std::move(data));
    if (edits.empty()) return mesh;
    const Result<> restored = mesh.restore(edits);
    if (restored) return mesh;
    const ErrorCode code = restored.error().code();
    return Error(code == ErrorCode::stale ? ErrorCode::bad_data : code,
                 "the section of edits: ", restored.error().message());
}

/// They need the whole mesh. A mesh of polygons keeps those that it has, since its ordinary paths go by them.
bool wants_landmarks(const MeshData& mesh) {
    if (mesh.source || !mesh.layout.is_baked()) return false;
    const auto is_indexed = [](const auto& entry) { return entry.second.is_indexed; };
    return mesh.landmarks().count == 0 || mesh.coverage.is_part() ||
           mesh.indexed_links != mesh.links().added() || !std::ranges::all_of(mesh.originals(), is_indexed);
}

Result<> build_landmarks_again(MeshData& mesh, Jobs* jobs) {
    const Owned<MeshData> copy = empty_like(mesh);
    MeshEdit as_baked(*copy);
    if (auto copied = copy_baked(mesh, as_baked); !copied) return copied;
    mesh.indexed_links = mesh.links().added();
    for (const Link& link : mesh.indexed_links) as_baked.add_link(link);
    as_baked.make_landmarks();
    as_baked.commit(jobs);
    MeshEdit edit(mesh);
    edit.set_landmarks(copy->landmarks(), &copy->tiles());
    edit.commit();
    if (!mesh.coverage.first_gap()) mesh.coverage = Coverage(&mesh.memory);  // It is now what one bake gives.
    return {};
}

}  // namespace

Result<> NavMesh::snapshot(std::pmr::vector<std::byte>& out) const {
    write_snapshot(*data_, SnapshotScope::whole, out);
    return {};
}

Result<> NavMesh::restore(std::span<const std::byte> snapshot) {
    MeshRestore restore(*data_);
    if (auto planned = restore.plan(snapshot); !planned) return planned;
    restore.commit();
    return {};
}

std::uint64_t NavMesh::hash() const { return Fingerprint(&data_->memory).of(*data_); }

Result<std::pmr::vector<std::byte>> NavMesh::save() const {
    Vector<std::byte> file(data_->memory.upstream());  // It may outlive the mesh.
    Vector<std::byte> edits(&data_->memory);
    if (has_edits(*data_)) write_snapshot(*data_, SnapshotScope::for_file, edits);
    if (is_whole_and_as_baked(*data_)) {
        write_mesh_file(*data_, edits, file);
        return file;
    }
    const Owned<MeshData> copy = empty_like(*data_);
    copy->coverage = data_->coverage;
    MeshEdit edit(*copy);
    if (auto copied = copy_baked(*data_, edit); !copied) return copied.error();
    edit.set_landmarks(data_->landmarks());
    edit.commit();
    write_mesh_file(*copy, edits, file);
    return file;
}

Result<> NavMesh::prepare(Jobs* jobs) {
    MeshData& mesh = *data_;
    if (jobs != nullptr && jobs->worker_count() == 0)
        return Error(ErrorCode::bad_argument, "the job system has no workers");
    if (wants_landmarks(mesh)) {
        if (auto built = build_landmarks_again(mesh, jobs); !built) return built;
    }
    mesh.index().prepare(mesh.filters().all(), jobs);
    return {};
}

bool NavMesh::prepared() const { return data_->index().serves() || data_->landmarks().count != 0; }

Result<NavMesh> NavMesh::load(std::span<const std::byte> file, std::pmr::memory_resource* memory) {
    SpanReader reader(file);
    MeshFile index(memory);
    if (auto opened = index.open(reader, true); !opened) return opened.error();
    Owned<MeshData> mesh = empty_mesh_for(index, memory);
    if (auto loaded = load_tiles(index, reader, *mesh); !loaded) return loaded.error();
    const MeshData& data = *mesh;
    Result<NavMesh> loaded = with_edits(std::move(mesh), index.take_edits());
    if (loaded && !data.coverage.is_part()) data.index().prepare(data.filters().all().first(1), nullptr);
    return loaded;
}

Result<NavMesh> NavMesh::open(std::unique_ptr<MeshReader> reader, std::pmr::memory_resource* memory) {
    if (!reader) return Error(ErrorCode::bad_argument, "the reader is null");
    MeshFile index(memory);
    if (auto opened = index.open(*reader, false); !opened) return opened.error();
    Owned<MeshData> mesh = empty_mesh_for(index, memory);
    const Vector<std::byte> edits = index.take_edits();
    mesh->source = std::allocate_shared<Stream>(std::pmr::polymorphic_allocator<>(memory), *mesh,
                                                std::move(reader), std::move(index));
    return with_edits(std::move(mesh), edits);
}

Result<TileChanges> NavMesh::keep_tiles(std::span<const Vec3> points, double load_radius, double evict_radius,
                                        Budget tiles) {
    if (data_->source) return stream_of(*data_)->keep(points, load_radius, evict_radius, tiles);
    if (auto checked = check_ring(points, load_radius, evict_radius); !checked) return checked.error();
    return TileChanges{};
}

Residency NavMesh::residency() const {
    Residency residency{.resident_tiles = tile_count(), .total_tiles = tile_count()};
    data_->tiles().for_each([&](const Tile& tile) { residency.resident_bytes += tile.bytes(); });
    if (data_->source) {
        residency.total_tiles += stream_of(*data_)->absent_count();
        residency.index_bytes = stream_of(*data_)->index_bytes();
    }
    return residency;
}

bool NavMesh::is_resident(MeshTilePos tile) const { return data_->tiles().find(tile) != nullptr; }

}  // namespace wend
