#include "mesh/fingerprint.hpp"

#include <bit>

#include "mesh/tile_codec.hpp"

namespace wend::detail {
namespace {

std::uint64_t mixed_in(std::uint64_t hash, double value) {
    return mix(hash + 1 + std::bit_cast<std::uint64_t>(value));
}

}  // namespace

std::uint64_t Fingerprint::of(const MeshData& mesh) {
    const MeshSettings& settings = mesh.layout.settings;
    std::uint64_t sum = 0;
    for (const double value :
         {settings.walker.radius, settings.walker.height, settings.walker.climb, settings.walker.slope,
          settings.cell, settings.cell_height, settings.tile_size, settings.origin.x, settings.origin.z})
        sum = mixed_in(sum, value);
    grow_to(tiles_, mesh.slots.size());
    for (const Owned<Tile>& tile : mesh.slots) {
        if (!tile) continue;
        Known& known = tiles_[tile->slot];
        if (known.generation != tile->generation) {
            bytes_.clear();
            ByteWriter out(bytes_);
            out.signed_varint(tile->shape.coord.x);
            out.signed_varint(tile->shape.coord.z);
            encode_tile(tile->shape, out);
            known = {tile->generation, hash_bytes(bytes_)};
        }
        sum += known.hash;
    }
    return sum;
}

std::uint64_t hash_of(const Rules& rules) {
    std::uint64_t hash = 0;
    for (int area = 1; area <= max_area; ++area) hash = mixed_in(hash, rules.filter.cost(area));
    return hash;
}

}  // namespace wend::detail
