#include "mesh/fingerprint.hpp"

#include <bit>

#include "mesh/tile_codec.hpp"

namespace wend::detail {
namespace {

std::uint64_t mixed_in(std::uint64_t hash, double value) {
    return mix(hash + 1 + std::bit_cast<std::uint64_t>(value));
}

std::uint64_t hash_of_ground(const Tile& tile, Vector<std::byte>& bytes) {
    bytes.clear();
    ByteWriter out(bytes);
    encode_tile(tile.baked(), out);
    for (std::uint32_t polygon = 0; tile.uncut && polygon < tile.faces.size(); ++polygon) {
        out.u8(tile.faces[polygon].area);
        for (const Corner& corner : tile.shape.corners_of(tile.shape.polygons[polygon])) {
            for (const std::int32_t value : {corner.at.x, corner.at.z}) out.varint(value);
        }
    }
    out.u8(tile.uncut ? 1 : 0);
    return hash_bytes(bytes);
}

}  // namespace

std::uint64_t hash_of(const MeshSettings& settings) {
    std::uint64_t hash = 0;
    for (const double value :
         {settings.walker.radius, settings.walker.height, settings.walker.climb, settings.walker.slope,
          settings.cell, settings.cell_height, settings.tile_size, settings.origin.x, settings.origin.z})
        hash = mixed_in(hash, value);
    return hash;
}

std::uint64_t Fingerprint::of(const MeshData& mesh) {
    std::uint64_t sum = hash_of(mesh.layout.settings);
    grow_to(tiles_, mesh.slots.size());
    for (const Owned<Tile>& tile : mesh.slots) {
        if (!tile) continue;
        Known& known = tiles_[tile->slot];
        if (known.generation != tile->generation) known = {tile->generation, hash_of_ground(*tile, bytes_)};
        std::uint64_t hash = mix(known.hash + tile->flags_hash);
        for (const Hop& hop : tile->hops) {
            hash = mix(hash + hop.id) + (hop.leaves ? 1 : 0) + (hop.arrives ? 2 : 0) +
                   4 * std::uint64_t{hop.area};
            for (const double value : {hop.at.x, hop.at.z, hop.other_at.x, hop.other_at.z, hop.cost})
                hash = mixed_in(hash, value);
        }
        sum += hash;
    }
    return sum;
}

std::uint64_t hash_of(const Rules& rules) {
    std::uint64_t hash = std::uint64_t{rules.permit.include} << 16U | rules.permit.exclude;
    for (int area = 1; area <= max_area; ++area) hash = mixed_in(hash, rules.filter.cost(area));
    return hash;
}

}  // namespace wend::detail
