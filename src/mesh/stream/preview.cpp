#include "mesh/stream/preview.hpp"

#include "mesh/stream/stream.hpp"

namespace wend::detail {
namespace {

/// Gives an edit of another mesh the obstacles and flags that lie on some places.
void copy_overlay(const MeshData& mesh, std::span<const MeshTilePos> places, MeshEdit& edit, Memory* memory) {
    Vector<PlacedStamp> stamps(memory);
    Vector<std::uint64_t> serials(memory);
    const Overlay::Flags& flags = mesh.overlay().flags();
    for (const MeshTilePos coord : places) {
        mesh.overlay().list_over(coord, mesh.layout, stamps);
        for (const PlacedStamp& placed : stamps) serials.push_back(placed.serial);
        for (auto at = flags.lower_bound({coord, 0}); at != flags.end() && at->first.first == coord; ++at)
            edit.set_flags(coord, {at->first.second, 0}, at->second);
    }
    sort_and_drop_repeats(serials);
    for (const std::uint64_t serial : serials) {
        Stamp copy{Vector<VecXZ>(memory)};
        copy = *mesh.overlay().find(serial);
        edit.set_obstacle(serial, std::move(copy));
    }
}

}  // namespace

void Preview::copy_tiles(TileSpan tiles) {
    Stream& stream = *stream_of(mesh_);
    Owned<MeshData> copy =
        make_owned<MeshData>(memory_, mesh_.layout.settings, memory_, mesh_.filters().needs_flags());
    MeshEdit edit(*copy);
    Vector<MeshTilePos> places(memory_);
    stream.list_places(tiles, places);
    std::ranges::sort(places);
    Vector<std::byte> record(memory_);
    TileShape shape(memory_);
    for (const MeshTilePos coord : places) {
        const Tile* const resident = mesh_.tiles().find(coord);
        Result<Owned<Tile>> tile = resident != nullptr
                                       ? copy->make_tile(resident->baked())
                                       : stream.read_tile(stream.file().find(coord), *copy, record, shape);
        if (tile) {
            starts_.emplace_back(coord, baked_groups_.size());
            for (const Face& face : (*tile)->faces) baked_groups_.push_back(face.group);
        }
        if (!tile || !edit.load_tile(std::move(*tile))) unread_.push_back(coord);
    }
    copy_overlay(mesh_, places, edit, memory_);
    edit.commit();
    copy_ = std::move(copy);
    copied_ = tiles;
}

bool Preview::show(TileSpan tiles) {
    if (!copy_ || !copied_.holds(tiles.low) || !copied_.holds(tiles.high)) {
        copy_.reset();
        unread_.clear();
        baked_groups_.clear();
        starts_.clear();
        if (stream_of(mesh_)->has_absent(tiles)) copy_tiles(tiles);
    }
    return std::ranges::none_of(unread_, [&](MeshTilePos tile) { return tiles.holds(tile); });
}

std::uint32_t Preview::copied_group(Place place) const {
    const auto start = std::ranges::lower_bound(starts_, std::pair(place.tile->shape.coord, std::size_t{0}));
    return baked_groups_[start->second + place.tile->piece(place.polygon).source];
}

std::uint32_t Preview::baked_node(Place place) const {
    const Stream& stream = *stream_of(mesh_);
    const MeshTilePos coord = place.tile->shape.coord;
    const std::uint32_t entry = stream.file().find(coord);
    if (entry == none || stream.is_pinned(entry)) return none;
    const Indices nodes = stream.file().atlas().nodes_of(entry);
    const std::uint32_t group = copy_ ? copied_group(place) : stream.baked_group(entry, place);
    return group < nodes.size() ? *nodes.begin() + group : none;
}

Cluster Preview::cluster_of(Place place) const {
    const MeshTilePos coord = place.tile->shape.coord;
    return stream_of(mesh_)->amendments().summary(coord) != nullptr
               ? Cluster::of_group(coord, place.face().group)
               : Cluster{coord, baked_node(place)};
}

}  // namespace wend::detail
