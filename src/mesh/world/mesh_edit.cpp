#include "mesh/world/mesh_edit.hpp"

#include "mesh/carve/carving.hpp"
#include "mesh/codec/tile_codec.hpp"
#include "mesh/landmarks/landmark_builder.hpp"
#include "mesh/world/flag_heritage.hpp"
#include "mesh/world/meant_spot.hpp"

namespace wend::detail {
namespace {

/// It reads the tiles alone, so it serves while the islands are out of date.
class ResidentGround final : public LinkGround {
public:
    explicit ResidentGround(const MeshData& mesh) : view_{mesh, mesh.filters().anywhere()} {}

    [[nodiscard]] LinkAnchor anchor_near(Vec3 position, double reach) const override {
        const MeantSpot spot = meant_spot(view_, position, {reach, reach});
        if (spot.place.tile == nullptr || spot.walled_off) return {};
        return {spot.place, on_lattice(spot).at, spot.place.tile->shape.coord, spot.place.face().group};
    }

private:
    MeshView view_;
};

void add_tiles_under(const MeshData& mesh, const Stamp& stamp, Vector<MeshTilePos>& out) {
    mesh.tiles().for_each_in(tiles_under(stamp, mesh.layout),
                             [&](const Tile& tile) { out.push_back(tile.shape.coord); });
}

}  // namespace

void add_tiles_to_cut(const MeshData& mesh, const ObstacleQueue::Change& change, Vector<MeshTilePos>& out) {
    const Stamp* const old = mesh.overlay().find(change.serial);
    if (old != nullptr && change.stamp == *old) return;
    if (old != nullptr) add_tiles_under(mesh, *old, out);
    if (change.stamp) add_tiles_under(mesh, *change.stamp, out);
}

Result<> MeshEdit::note_tile(MeshTilePos coord, TileChange::Kind kind, Owned<Tile> tile) {
    const std::size_t count = tile_count_ + (tile ? 1 : 0) - (mesh_.tiles_.find(coord) != nullptr ? 1 : 0);
    if (tile) {
        const MeshSettings& settings = mesh_.layout.settings;
        if (auto room = check_tile_count(settings, count); !room) return room;
        if (auto room = check_polygon_count(settings, coord, tile->faces.size()); !room) return room;
    }
    tile_count_ = count;
    tiles_.push_back({coord, kind, std::move(tile)});
    return {};
}

Result<> MeshEdit::load_tile(Owned<Tile> tile) {
    const MeshTilePos coord = tile->shape.coord;
    return note_tile(coord, TileChange::Kind::residency, std::move(tile));
}

void MeshEdit::evict_tile(MeshTilePos coord) {
    note_tile(coord, TileChange::Kind::residency, nullptr).value();
}

void MeshEdit::clear_flags(MeshTilePos coord) {
    const Overlay::Flags& flags = mesh_.overlay_.flags();
    for (auto at = flags.lower_bound({coord, 0}); at != flags.end() && at->first.first == coord; ++at)
        set_flags(coord, {at->first.second, 0}, 0);
}

Result<> MeshEdit::replace_tile(Owned<Tile> tile, const TileGeometry* geometry) {
    const MeshTilePos coord = tile->shape.coord;
    const Tile* old = mesh_.tiles_.find(coord);
    Owned<Tile> stored;
    if (old == nullptr && mesh_.source && mesh_.overlay_.has_flags_in(coord)) {
        Result<Owned<Tile>> read = mesh_.source->stored_tile(coord);
        if (!read) return read.error();
        stored = std::move(*read);
        old = stored.get();
    }
    const Inheritance inherited = inherit_flags(mesh_.overlay_, old != nullptr ? &old->baked() : nullptr,
                                                tile->baked(), mesh_.layout, memory());
    if (auto noted = restore_tile(coord, std::move(tile)); !noted) return noted;
    clear_flags(coord);
    for (std::uint32_t polygon = 0; polygon < inherited.flags.size(); ++polygon)
        set_flags(coord, {polygon, 0}, inherited.flags[polygon]);
    for (const FlagRule& rule : inherited.rules) add_flag_rule(rule);
    if (geometry != nullptr) changes_.geometry.push_back(geometry);
    use_landmarks(false);
    return {};
}

void MeshEdit::remove_tile(MeshTilePos coord) {
    restore_tile(coord, nullptr).value();
    clear_flags(coord);
}

Result<> MeshEdit::restore_tile(MeshTilePos coord, Owned<Tile> tile) {
    if (tile && !tile->checksum) {
        Vector<std::byte> record(memory());
        tile->checksum = checksum_of(*tile, record);
    }
    return note_tile(coord, TileChange::Kind::new_ground, std::move(tile));
}

Result<> MeshEdit::revert_tile(MeshTilePos coord) {
    const Original& original = mesh_.originals_.find(coord)->second;
    Owned<Tile> tile = original.shape.polygons.empty() ? nullptr : mesh_.make_tile(original.shape);
    if (tile) {
        tile->set_distances(original.distances);
        tile->checksum = original.checksum;
    }
    if (auto noted = restore_tile(coord, std::move(tile)); !noted) return noted;
    tiles_.back().reverts = true;
    return {};
}

void MeshEdit::set_obstacle(std::uint64_t serial, std::optional<Stamp> stamp) {
    obstacles_.push_back({serial, std::move(stamp)});
}

void MeshEdit::set_flags(MeshTilePos tile, Piece piece, PolygonFlags flags) {
    flags_.push_back({tile, piece, flags});
}

void MeshEdit::add_link(const Link& link, std::optional<MeshTilePos> owner) {
    added_links_.emplace_back(link, owner);
}

void MeshEdit::remove_link(std::uint64_t id) { removed_links_.push_back(id); }

void MeshEdit::set_link_open(std::uint64_t id, bool open) { switched_links_.emplace_back(id, open); }

void MeshEdit::set_link_flags(std::uint64_t id, std::optional<PolygonFlags> flags) {
    flagged_links_.emplace_back(id, flags);
}

void MeshEdit::set_filter(int index, const Filter& filter) { filters_.emplace_back(index, filter); }

void MeshEdit::set_landmarks(const LandmarkIndex& index, const MeshTileStore* distances) {
    landmarks_.emplace(memory()) = index;
    distances_ = distances;
}

void MeshEdit::apply_filters() {
    for (const auto& [index, filter] : filters_) {
        changes_.filters |= 1U << index;
        changes_.bans = mesh_.filters_.set(index, filter) || changes_.bans;
    }
}

void MeshEdit::tell_source_of_overlay() const {
    const auto note = [&](const Stamp* stamp) {
        if (stamp != nullptr) mesh_.source->note_ground(tiles_under(*stamp, mesh_.layout));
    };
    for (const ObstacleQueue::Change& change : obstacles_) {
        const Stamp* const old = mesh_.overlay_.find(change.serial);
        if (old != nullptr && change.stamp == *old && change.stamp->flags == old->flags) continue;
        note(old);
        note(change.stamp ? &*change.stamp : nullptr);
    }
    for (const auto& [coord, piece, flags] : flags_) {
        if (piece.painter == 0) mesh_.source->note_ground({coord, coord});
        if (piece.painter != 0) note(mesh_.overlay_.find(piece.painter));
    }
}

/// Lists the resident tiles that must then be cut or flagged again.
void MeshEdit::apply_overlay() {
    Overlay& overlay = mesh_.overlay_;
    if (mesh_.source) tell_source_of_overlay();
    for (ObstacleQueue::Change& change : obstacles_) {
        add_tiles_to_cut(mesh_, change, to_cut_);
        const Stamp* const old = overlay.find(change.serial);
        if (old != nullptr && change.stamp && change.stamp->flags != old->flags)
            add_tiles_under(mesh_, *old, to_flag_);
        const bool is_solid = change.stamp && change.stamp->area == 0;
        overlay.put(change.serial, std::move(change.stamp), mesh_.layout);
        if (is_solid) changes_.solids.push_back(overlay.find(change.serial));
    }
    if (rules_) overlay.set_rules(*rules_);
    for (const FlagRule& rule : added_rules_) overlay.add_rule(rule);
    Vector<std::byte> record(memory());
    for (const auto& [coord, piece, flags] : flags_) {
        overlay.set_flags(coord, piece, flags);
        if (piece.painter != 0) {
            add_tiles_under(mesh_, *overlay.find(piece.painter), to_flag_);
        } else if (Tile* const tile = mesh_.tiles_.find(coord)) {
            tile->checksum = checksum_of(*tile, record);  // Each snapshot of its flags will need it.
            to_flag_.push_back(coord);
        }
    }
    sort_and_drop_repeats(to_cut_);
    sort_and_drop_repeats(to_flag_);
}

void MeshEdit::put_tile(MeshTilePos coord, TileChange::Kind kind, Owned<Tile> tile) {
    Tile* const after = tile.get();
    if (tile) mesh_.overlay_.apply_flags(*tile, mesh_.filters_.needs_flags());
    Owned<Tile> before = mesh_.tiles_.exchange(coord, std::move(tile));
    if (before || after != nullptr) changes_.tiles.push_back({coord, kind, after, std::move(before)});
}

/// Null if the tile is already as its obstacles cut it.
Owned<Tile> MeshEdit::cut_again(Tile& tile) {
    mesh_.overlay_.list_over(tile.shape.coord, mesh_.layout, stamps_);
    if (is_carved_by(tile, stamps_)) return nullptr;
    Owned<Tile> cut = carve(tile, stamps_, mesh_.layout);
    return cut || !tile.uncut ? std::move(cut) : mesh_.make_uncut(tile);
}

/// Before new ground takes a place. If the file's tile is to stay out, it drops that.
void MeshEdit::keep_original(NewTile& next) {
    const MeshTilePos coord = next.coord;
    MeshTileSource* const source = mesh_.source.get();
    if (next.reverts) {
        if (source != nullptr && !source->unpin(coord, next.tile.get())) next.tile.reset();
        mesh_.originals_.erase(coord);
        return;
    }
    if (source != nullptr) source->pin(coord);
    const auto [entry, is_first] = mesh_.originals_.try_emplace(coord, memory());
    Original& original = entry->second;
    original.is_indexed = false;
    if (const Tile* const old = mesh_.tiles_.find(coord); is_first && old != nullptr) {
        Vector<std::byte> record(memory());
        original.checksum = checksum_of(*old, record);
        original.shape = old->baked();
        original.distances = old->baked_distances();
    } else if (is_first && source != nullptr) {
        original.checksum = source->stored_checksum(coord);
    }
    if (!original.checksum && !next.tile) mesh_.originals_.erase(entry);
}

void MeshEdit::apply_tiles() {
    Vector<MeshTilePos>& places = changes_.places;
    const auto list_places = [&] {
        places.resize(changes_.tiles.size());
        std::ranges::transform(changes_.tiles, places.begin(), &TileChange::coord);
        std::ranges::sort(places);
    };
    changes_.tiles.reserve(tiles_.size() + to_cut_.size());
    for (NewTile& next : tiles_) {
        if (next.kind == TileChange::Kind::new_ground) keep_original(next);
        Owned<Tile> cut = next.tile ? cut_again(*next.tile) : nullptr;
        put_tile(next.coord, next.kind, cut ? std::move(cut) : std::move(next.tile));
    }
    if (forgets_originals_) {
        mesh_.originals_.clear();
        mesh_.original_sum.reset();
    }
    list_places();
    for (const MeshTilePos coord : to_cut_) {
        if (std::ranges::binary_search(places, coord)) continue;
        if (Owned<Tile> cut = cut_again(*mesh_.tiles_.find(coord)))
            put_tile(coord, TileChange::Kind::cut, std::move(cut));
    }
    for (const MeshTilePos coord : to_flag_) {
        // A tile that has just been put in has its flags already.
        Tile* const tile = mesh_.tiles_.find(coord);
        if (tile != nullptr && mesh_.overlay_.apply_flags(*tile, mesh_.filters_.needs_flags()))
            changes_.tiles.push_back(
                {coord, TileChange::Kind::flags, tile, nullptr, std::move(tile->borders)});
    }
    if (places.size() != changes_.tiles.size()) list_places();
}

/// After the tiles have been stitched. False if the edit names no link.
bool MeshEdit::apply_links() {
    LinkSet& links = mesh_.links_;
    LinkChanges& log = changes_.links;
    const ResidentGround ground(mesh_);
    log.before.reserve(removed_links_.size());
    links.leave_tiles(changes_.places, ground, log);
    for (const std::uint64_t id : removed_links_) links.remove(id, log);
    for (const auto& [id, open] : switched_links_) links.set_open(id, open, log);
    for (const auto& [id, flags] : flagged_links_) links.set_flags(id, flags, log);
    for (const MeshTilePos coord : changes_.places) {
        const Tile* const tile = mesh_.tiles_.find(coord);
        if (tile == nullptr) continue;
        for (const Link& link : tile->shape.links) links.add(link, coord, ground);
    }
    for (const auto& [link, owner] : added_links_) {
        if (owner) mesh_.tiles_.find(*owner)->shape.links.push_back(link);
        links.add(link, owner, ground);
    }
    links.finish(log);
    log.for_each([&, &walker = mesh_.layout.settings.walker](const AnchoredLink& entry, int change) {
        if (entry.link.max_radius < walker.radius || entry.link.max_height < walker.height)
            mesh_.small_links_ += change;
    });

    Vector<MeshTilePos>& ends = log.ends;
    std::erase_if(ends, [&](MeshTilePos coord) { return mesh_.tiles_.find(coord) == nullptr; });
    if (!ends.empty()) {
        write_link_arcs(log, mesh_.layout, mesh_.tiles_);
        changes_.places.insert(changes_.places.end(), ends.begin(), ends.end());
        sort_and_drop_repeats(changes_.places);
    }
    return !(added_links_.empty() && removed_links_.empty() && switched_links_.empty() &&
             flagged_links_.empty());
}

void MeshEdit::apply_landmarks(Jobs* jobs) {
    LandmarkIndex& landmarks = mesh_.landmarks_;
    MeshTileStore& tiles = mesh_.tiles_;
    if (makes_landmarks_) landmarks_.emplace(build_landmarks(tiles, mesh_.links_.all(), jobs, memory()));
    if (landmarks_) {
        if (distances_ != nullptr)
            tiles.for_each(
                [&](Tile& tile) { tile.set_distances(distances_->find(tile.shape.coord)->distances); });
        landmarks = *std::move(landmarks_);
        mesh_.shelved_landmarks_ = LandmarkIndex(memory());
        for (auto& [coord, original] : mesh_.originals_) {
            reset_to_room(original.distances, 0);
            original.was_indexed = false;
            original.is_indexed = true;
        }
    } else if (switches_landmarks()) {
        std::swap(landmarks, mesh_.shelved_landmarks_);
        if (forgets_originals_) mesh_.shelved_landmarks_ = LandmarkIndex(memory());
    } else {
        landmarks.follow(changes_.links, mesh_.layout);
        return;
    }
    if (landmarks.count != 0) landmarks.recount_links(mesh_.links_.all(), mesh_.layout);
    changes_.landmarks = true;
}

const MeshChanges& MeshEdit::commit(Jobs* jobs) {
    apply_filters();
    apply_overlay();
    apply_tiles();
    mesh_.tiles_.follow(changes_.tiles, mesh_.layout, jobs);
    mesh_.gaps_.follow(changes_.tiles, mesh_.tiles_, mesh_.layout);
    const bool names_links = apply_links();
    const bool switches_links = !switched_links_.empty() || !flagged_links_.empty();
    changes_.rewired = mesh_.source && mesh_.source->follow({added_links_, removed_links_, switches_links});
    if (changes_.places.empty() && !changes_.rewired && filters_.empty() && !names_links && !landmarks_ &&
        !makes_landmarks_ && !switches_landmarks())
        return changes_;

    const AreaMask areas = mesh_.connectivity_.areas();
    mesh_.connectivity_.follow(changes_, mesh_.tiles_, mesh_.filters_.masks(), mesh_.links_);
    const bool repriced = changes_.filters != 0 || areas != mesh_.connectivity_.areas();
    if (repriced) mesh_.filters_.price(mesh_.connectivity_.areas());
    mesh_.shortcuts_.follow(changes_.links, mesh_.links_.all(), mesh_.filters_.all(), repriced, mesh_.layout);
    mesh_.index_.follow(changes_, mesh_.filters_);
    apply_landmarks(jobs);
    ++mesh_.version_;
    mesh_.watchers.tell(changes_);
    return changes_;
}

void build_index(MeshData& mesh, Jobs* jobs) {
    MeshEdit edit(mesh);
    edit.make_landmarks();
    edit.commit(jobs);
    mesh.index().prepare(mesh.filters().all(), jobs);
}

}  // namespace wend::detail
