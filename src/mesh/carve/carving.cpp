#include "mesh/carve/carving.hpp"

#include "base/access.hpp"
#include "base/scratch.hpp"
#include "mesh/carve/cutter.hpp"
#include "mesh/carve/parcel_joiner.hpp"
#include "mesh/carve/parcel_tree.hpp"

namespace wend::detail {
namespace {

/// All but its polygons and barriers.
void copy_ground(const TileShape& baked, TileShape& shape) {
    shape.coord = baked.coord;
    shape.surfaces.insert(shape.surfaces.begin(), baked.surfaces.begin(), baked.surfaces.end());
    shape.patches = baked.patches;
    shape.heights = baked.heights;
    shape.reliefs = baked.reliefs;
    shape.facets = baked.facets;
    shape.links = baked.links;
}

Owned<Tile> make_cut_tile(const Tile& old, const TileShape& shape, std::span<const Piece> pieces,
                          const Layout& layout) {
    Memory* const memory = old.memory();
    Owned<Tile> tile = make_owned<Tile>(memory, shape, layout, memory);
    tile->uncut = make_owned<Uncut>(memory, memory);
    tile->uncut->shape = old.baked();
    tile->uncut->pieces.assign(pieces.begin(), pieces.end());
    tile->inherit_from(old);
    return tile;
}

Owned<Tile> carve_whole(const Tile& old, std::span<const PlacedStamp> stamps, const Layout& layout) {
    // Enough for a few obstacles on an ordinary tile, so that only the result is allocated.
    Scratch<49'152> scratch(old.memory());
    const Rect all{{}, Point{layout.tile_quanta, layout.tile_quanta}.vec()};
    Cutter cutter(old.baked(), old.baked(), all, layout, scratch.memory());
    for (const PlacedStamp placed : stamps) cutter.add(placed);
    if (!cutter.cut()) return nullptr;
    renumber(cutter.shape(), cutter.pieces());
    copy_ground(old.baked(), cutter.shape());
    return make_cut_tile(old, cutter.shape(), cutter.pieces(), layout);
}

Owned<Tile> carve_in_parcels(Tile& old, std::span<const PlacedStamp> stamps, const Layout& layout) {
    Memory* const memory = old.memory();
    Owned<Parcel> root = old.uncut ? std::move(old.uncut->parcels) : nullptr;
    if (!root) root = make_owned<Parcel>(memory, memory);
    Scratch<16'384> scratch(memory);
    Vector<const Parcel*> leaves(scratch.memory());
    cut_parcels(*root, old.baked(), stamps, layout, leaves);
    TileShape shape(scratch.memory());
    Vector<Piece> pieces(scratch.memory());
    copy_ground(old.baked(), shape);
    join_parcels(leaves, layout, shape, pieces);
    Owned<Tile> tile = make_cut_tile(old, shape, pieces, layout);
    tile->uncut->parcels = std::move(root);
    tile->uncut->parcel_bytes = (4 * leaves.size() - 1) / 3 * sizeof(Parcel);
    for (const Parcel* leaf : leaves) {
        tile->uncut->parcel_bytes += held_bytes(leaf->polygons) + held_bytes(leaf->corners) +
                                     held_bytes(leaf->pieces) + held_bytes(leaf->surfaces) +
                                     held_bytes(leaf->rims);
    }
    return tile;
}

}  // namespace

bool is_carved_by(const Tile& tile, std::span<const PlacedStamp> stamps) {
    return tile.uncut ? tile.uncut->hash == hash_of(stamps) : stamps.empty();
}

Owned<Tile> carve(Tile& tile, std::span<const PlacedStamp> stamps, const Layout& layout) {
    if (stamps.empty()) return nullptr;
    Owned<Tile> cut = needs_parcels(stamps.size(), layout) ? carve_in_parcels(tile, stamps, layout)
                                                           : carve_whole(tile, stamps, layout);
    if (cut) cut->uncut->hash = hash_of(stamps);
    return cut;
}

}  // namespace wend::detail
