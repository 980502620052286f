#include "mesh/snapshot/baked_copy.hpp"

namespace wend::detail {

Owned<MeshData> empty_like(const MeshData& mesh) {
    return make_owned<MeshData>(&mesh.memory, mesh.layout.settings, &mesh.memory,
                                mesh.filters().needs_flags());
}

Result<> copy_baked(const MeshData& mesh, MeshEdit& edit, std::span<const MeshTilePos> left_out) {
    for (const Tile* tile : mesh.tiles().in_order()) {
        if (std::ranges::binary_search(left_out, tile->shape.coord)) continue;
        if (auto loaded = edit.load_tile(mesh.make_uncut(*tile)); !loaded) return loaded;
    }
    Stream* const stream = stream_of(mesh);
    Vector<std::byte> record(&mesh.memory);
    TileShape shape(&mesh.memory);
    for (std::uint32_t entry = 0; stream != nullptr && entry < stream->file().tile_count(); ++entry) {
        if (!stream->is_absent(entry)) continue;
        Result<Owned<Tile>> tile = stream->read_tile(entry, record, shape);
        if (!tile) return tile.error();
        if (auto loaded = edit.load_tile(std::move(*tile)); !loaded) return loaded;
    }
    return {};
}

}  // namespace wend::detail
