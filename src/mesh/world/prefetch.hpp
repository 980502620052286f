// A short query on a large mesh is a chain of cache misses: tile, bucket, face, edges, surface, heights.
// Asking for a small tile's arrays whole takes about as long as one of them. No result depends on this.
#pragma once

#include "base/simd.hpp"
#include "mesh/world/checks.hpp"
#include "mesh/world/mesh_data.hpp"

namespace wend::detail {

/// A smaller mesh takes under about 300 kB, so it stays near the processor and asking is only a cost.
inline bool gains_by_prefetch(const MeshData& mesh) { return mesh.tiles().polygon_count() > 1024; }

/// Asks for nothing of a long array, since little of it would be read.
template <class T>
void prefetch_if_short(const Vector<T>& items, std::size_t most_bytes) {
    constexpr std::size_t line = 64;
    const std::span<const std::byte> bytes = std::as_bytes(std::span(items));
    if (bytes.empty() || bytes.size() > most_bytes) return;
    for (std::size_t at = 0; at < bytes.size(); at += line) prefetch(&bytes[at]);
    prefetch(&bytes.back());
}

/// The parts of the tile itself that lead to its arrays. This alone does not wait for the tile.
inline void prefetch_header(const Tile& tile) {
    prefetch(&tile.shape.surfaces);
    prefetch(&tile.shape.heights);
    prefetch(&tile.origin);
    prefetch(&tile.faces);
    prefetch(&tile.edges);
    prefetch(&tile.groups);
    prefetch(&tile.buckets);
}

/// For walking across it.
inline void prefetch_polygons(const Tile& tile) {
    prefetch_if_short(tile.faces, 2048);
    prefetch_if_short(tile.edges, 8192);
}

/// For a height on it.
inline void prefetch_surfaces(const Tile& tile) {
    prefetch(tile.shape.surfaces.data());
    prefetch_if_short(tile.shape.patches, 1024);
}

/// For finding a position on it.
inline void prefetch_for_snap(const Tile& tile) {
    prefetch_header(tile);
    prefetch_if_short(tile.buckets, 2048);
    prefetch(tile.groups.data());
    prefetch_polygons(tile);
    prefetch_surfaces(tile);
}

/// The tile under a position that has not been checked, or null. Its header is asked for.
inline const Tile* prefetch_tile_at(const MeshData& mesh, const Vec3& position) {
    if (!is_position(position)) return nullptr;
    const Tile* const tile = mesh.tiles().find(mesh.layout.tile_at(mesh.layout.to_lattice(position)));
    if (tile != nullptr) prefetch_header(*tile);
    return tile;
}

}  // namespace wend::detail
