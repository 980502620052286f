// Saving, loading and opening a mesh.
#include <wend/mesh/nav_mesh.hpp>

#include "mesh/span_reader.hpp"
#include "mesh/stream.hpp"

namespace wend {

using namespace detail;

namespace {

Result<> insert_shape(MeshData& mesh, const TileShape& shape) {
    if (auto room = mesh.check_room(shape, mesh.table.size() + 1); !room) return room;
    mesh.insert(mesh.make_tile(shape));
    return {};
}

void link_inserted(MeshData& mesh) {
    Linker linker(mesh.layout, &mesh.memory);
    for (const Owned<Tile>& tile : mesh.slots) mesh.link(*tile, linker);
    mesh.refresh();
}

bool is_whole_and_as_baked(const MeshData& mesh) {
    return (!mesh.stream || mesh.stream->absent_count() == 0) &&
           std::ranges::none_of(mesh.slots, [](const Owned<Tile>& tile) {
               return tile && (tile->uncut || std::ranges::any_of(tile->groups, &Group::flags));
           });
}

/// Fills an empty mesh with another's tiles as they were baked, the absent ones included.
Result<> copy_baked(const MeshData& mesh, MeshData& copy) {
    for (const Tile* tile : mesh.tiles_in_order()) copy.insert(copy.make_tile(tile->baked()));
    Vector<std::byte> record(&copy.memory);
    TileShape shape(&copy.memory);
    for (std::uint32_t entry = 0; mesh.stream && entry < mesh.stream->file().tile_count(); ++entry) {
        if (!mesh.stream->is_absent(entry)) continue;
        if (auto read = mesh.stream->read_shape(entry, record, shape); !read) return read;
        if (auto inserted = insert_shape(copy, shape); !inserted) return inserted;
    }
    link_inserted(copy);
    return {};
}

}  // namespace

Result<> NavMesh::save(std::pmr::vector<std::byte>& out) const {
    if (is_whole_and_as_baked(*data_)) {
        write_mesh_file(*data_, out);
        return {};
    }
    const Owned<MeshData> copy = make_owned<MeshData>(&data_->memory, settings(), &data_->memory);
    if (auto copied = copy_baked(*data_, *copy); !copied) return copied;
    write_mesh_file(*copy, out);
    return {};
}

std::pmr::vector<std::byte> NavMesh::save() const {
    Vector<std::byte> file(data_->memory.upstream());  // It may outlive the mesh.
    if (!save(file)) file.clear();
    return file;
}

Result<NavMesh> NavMesh::load(std::span<const std::byte> file, std::pmr::memory_resource* memory) {
    SpanReader reader(file);
    MeshFile index(memory);
    if (auto opened = index.open(reader, true); !opened) return opened.error();
    Owned<MeshData> mesh = make_owned<MeshData>(memory, index.settings(), memory);
    Vector<std::byte> record(memory);
    TileShape shape(memory);
    for (std::uint32_t entry = 0; entry < index.tile_count(); ++entry) {
        if (auto read = index.read_record(reader, entry, record); !read) return read.error();
        if (auto decoded = index.decode(entry, record, mesh->layout, shape); !decoded) return decoded.error();
        if (auto inserted = insert_shape(*mesh, shape); !inserted) return inserted.error();
    }
    link_inserted(*mesh);
    return NavMesh(std::move(mesh));
}

Result<NavMesh> NavMesh::open(std::unique_ptr<MeshReader> reader, std::pmr::memory_resource* memory) {
    if (!reader) return Error(ErrorCode::bad_argument, "the reader is null");
    MeshFile index(memory);
    if (auto opened = index.open(*reader, false); !opened) return opened.error();
    Owned<MeshData> mesh = make_owned<MeshData>(memory, index.settings(), memory);
    mesh->stream = make_owned<Stream>(memory, *mesh, std::move(reader), std::move(index));
    return NavMesh(std::move(mesh));
}

Result<TileChanges> NavMesh::keep_tiles(std::span<const Vec3> points, double r_in, double r_out,
                                        Budget tiles) {
    if (data_->stream) return data_->stream->keep(points, r_in, r_out, tiles);
    if (auto checked = check_ring(points, r_in, r_out); !checked) return checked.error();
    return TileChanges{};
}

Residency NavMesh::residency() const {
    Residency residency{.resident_tiles = tile_count(), .total_tiles = tile_count()};
    for (const Owned<Tile>& tile : data_->slots) residency.resident_bytes += tile ? tile->bytes() : 0;
    if (data_->stream) {
        residency.total_tiles += data_->stream->absent_count();
        residency.index_bytes = data_->stream->index_bytes();
    }
    return residency;
}

bool NavMesh::is_resident(TileCoord tile) const { return data_->table.find(tile) != nullptr; }

}  // namespace wend
