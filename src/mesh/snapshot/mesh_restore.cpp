#include "mesh/snapshot/mesh_restore.hpp"

#include "mesh/codec/extensions.hpp"
#include "mesh/codec/tile_codec.hpp"
#include "mesh/snapshot/baked_copy.hpp"

namespace wend::detail {

/// Of the tile that a place will have.
std::optional<std::uint64_t> MeshRestore::checksum_after(MeshTilePos coord) const {
    if (!saved_.ground) return checksum_at(mesh_, coord);
    const SavedMesh::Rebaked* const rebaked = saved_.rebaked_at(coord);
    return rebaked != nullptr ? rebaked->checksum : original_checksum_at(mesh_, coord);
}

/// Another release may have baked the same level otherwise, so its snapshot is held only to its flags.
Result<> MeshRestore::check_ground() const {
    for (const auto& [tile, stored] : saved_.flagged_tiles) {
        const std::optional<std::uint64_t> checksum = checksum_after(tile);
        if (checksum == stored || (checksum && mesh_.stated_checksum == stored)) continue;
        return Error(ErrorCode::stale, "the snapshot has flags for tile (", tile.x, ", ", tile.z, "), which ",
                     checksum ? "is different in this mesh" : "this mesh does not have",
                     "; it is of another level, or the tile has changed since");
    }
    if (!saved_.ground || saved_.ground->release != release_mark()) return {};
    std::uint64_t sum = original_sum(mesh_);
    for (const SavedMesh::Rebaked& tile : saved_.rebaked)
        sum += tile.checksum.value_or(0) - original_checksum_at(mesh_, tile.coord).value_or(0);
    if (sum == saved_.ground->sum) return {};
    return Error(
        ErrorCode::stale,
        "the snapshot is of a mesh that began with other tiles; load the level that it was taken on");
}

bool MeshRestore::keeps_tile(const SavedMesh::Rebaked& tile) const {
    return tile.checksum == checksum_at(mesh_, tile.coord) &&
           (!mesh_.source || !tile.checksum || mesh_.originals().contains(tile.coord));
}

/// Null where the tile was removed.
Result<Owned<Tile>> MeshRestore::decode(const SavedMesh::Rebaked& tile) const {
    const auto damaged = [&](ErrorCode code, std::string_view why) {
        return Error(code, "the snapshot's tile (", tile.coord.x, ", ", tile.coord.z,
                     ") cannot be read: ", why);
    };
    if (!mesh_.layout.holds(tile.coord))
        return damaged(ErrorCode::bad_data, "it lies too far from the origin");
    if (tile.record.empty()) return Owned<Tile>();
    TileShape shape(&mesh_.memory);
    if (auto decoded = decode_tile(tile.record, mesh_.layout, shape); !decoded)
        return damaged(decoded.error().code(), decoded.error().message());
    if (shape.coord != tile.coord) return damaged(ErrorCode::bad_data, "its record is another tile's");
    Owned<Tile> made = mesh_.make_tile(shape);
    made->checksum = tile.checksum;
    return made;
}

/// Those that go come first, so that a mesh which is full can be restored.
Result<> MeshRestore::plan_tiles() {
    for (const bool going : {true, false}) {
        for (const auto& [coord, original] : mesh_.originals()) {
            if (original.shape.polygons.empty() != going || saved_.rebaked_at(coord) != nullptr) continue;
            if (keeps_twin(coord, original)) continue;
            if (auto noted = edit_.revert_tile(coord); !noted) return noted;
        }
        for (const SavedMesh::Rebaked& tile : saved_.rebaked) {
            if (tile.record.empty() != going || keeps_tile(tile)) continue;
            Result<Owned<Tile>> made = decode(tile);
            if (!made) return made.error();
            if (auto noted = edit_.restore_tile(tile.coord, std::move(*made)); !noted) return noted;
        }
    }
    return {};
}

/// Whether a tile that was baked back to what it first was should stay, since the index was made with it.
bool MeshRestore::keeps_twin(MeshTilePos coord, const Original& original) const {
    return original.is_indexed && !mesh_.source && original.checksum == checksum_at(mesh_, coord);
}

/// Whether the mesh's latest index is the snapshot's, and every tile will have its distances.
bool MeshRestore::has_landmarks(std::uint64_t hash) const {
    if (mesh_.latest_landmarks().hash != hash) return false;
    const auto is_indexed = [&](const SavedMesh::Rebaked& tile) {
        const auto original = mesh_.originals().find(tile.coord);
        return !tile.checksum ||
               (keeps_tile(tile) && (original == mesh_.originals().end() || original->second.is_indexed));
    };
    return std::ranges::all_of(saved_.rebaked, is_indexed) &&
           std::ranges::all_of(mesh_.originals(), [&](const auto& entry) {
               const auto& [coord, original] = entry;
               return !original.checksum || original.was_indexed || saved_.rebaked_at(coord) != nullptr ||
                      keeps_twin(coord, original);
           });
}

/// As `NavMesh::prepare` did, on a copy of the tiles as they will be.
Result<> MeshRestore::make_landmarks() {
    Vector<MeshTilePos> changed(&mesh_.memory);
    for (const auto& [coord, original] : mesh_.originals()) changed.push_back(coord);
    for (const SavedMesh::Rebaked& tile : saved_.rebaked) changed.push_back(tile.coord);
    sort_and_drop_repeats(changed);
    indexed_ = empty_like(mesh_);
    MeshEdit edit(*indexed_);
    if (auto copied = copy_baked(mesh_, edit, changed); !copied) return copied;
    for (const MeshTilePos coord : changed) {
        const SavedMesh::Rebaked* const rebaked = saved_.rebaked_at(coord);
        if (!checksum_after(coord)) continue;
        Result<Owned<Tile>> tile = rebaked != nullptr
                                       ? decode(*rebaked)
                                       : mesh_.make_tile(mesh_.originals().find(coord)->second.shape);
        if (!tile) return tile.error();
        if (auto loaded = edit.load_tile(std::move(*tile)); !loaded) return loaded;
    }
    for (const Link& link : saved_.indexed_links) edit.add_link(link);
    edit.make_landmarks();
    edit.commit();
    return {};
}

Result<> MeshRestore::plan_landmarks(const SavedMesh::Ground& ground) {
    const bool at_hand = ground.index != 0 && has_landmarks(ground.index);
    edit_.use_landmarks(at_hand);
    if (at_hand || ground.index == 0 || ground.release != release_mark()) return {};
    if (auto built = mesh_.source ? Result<>() : make_landmarks(); !built) return built;
    if (!indexed_ || indexed_->landmarks().hash != ground.index) {
        return Error(
            ErrorCode::stale,
            "the snapshot was taken with a search index that this mesh lacks and cannot build again; "
            "restore it on the mesh as it was saved then");
    }
    edit_.set_landmarks(indexed_->landmarks(), &indexed_->tiles());
    return {};
}

void MeshRestore::plan_overlay() {
    const Overlay& overlay = mesh_.overlay();
    for (const auto& [serial, stamp] : overlay.stamps()) {
        if (!saved_.stamps.contains(serial)) edit_.set_obstacle(serial, std::nullopt);
    }
    for (auto& [serial, stamp] : saved_.stamps) {
        const Stamp* const old = overlay.find(serial);
        if (old == nullptr || *old != stamp || old->flags != stamp.flags)
            edit_.set_obstacle(serial, std::move(stamp));
    }
    for (const auto& [key, flags] : overlay.flags()) {
        if (!saved_.flags.contains(key)) edit_.set_flags(key.first, {key.second, 0}, 0);
    }
    for (const auto& [key, flags] : saved_.flags) {
        const auto old = overlay.flags().find(key);
        if (old == overlay.flags().end() || old->second != flags)
            edit_.set_flags(key.first, {key.second, 0}, flags);
    }
    edit_.set_flag_rules(saved_.rules);
}

void MeshRestore::plan_links() {
    const LinkSet& links = mesh_.links();
    Vector<bool> held(saved_.links.size(), false, saved_.links.get_allocator());
    for (const AnchoredLink& entry : links.all()) {
        if (entry.owner) continue;
        const auto found = std::ranges::lower_bound(saved_.links, entry.link.id, {}, &Link::id);
        if (found != saved_.links.end() && *found == entry.link) {
            held[found - saved_.links.begin()] = true;
        } else {
            edit_.remove_link(entry.link.id);
        }
    }
    for (std::size_t i = 0; i < held.size(); ++i) {
        if (!held[i]) edit_.add_link(saved_.links[i]);
    }
    Vector<std::uint64_t> switched(held.get_allocator());
    std::ranges::set_symmetric_difference(links.closed(), saved_.closed, std::back_inserter(switched));
    for (const std::uint64_t id : switched) edit_.set_link_open(id, !saved_.closed.contains(id));
    Vector<std::pair<std::uint64_t, PolygonFlags>> flagged(held.get_allocator());
    std::ranges::set_symmetric_difference(links.flags(), saved_.link_flags, std::back_inserter(flagged));
    for (const auto& [id, flags] : flagged) {
        const auto kept = saved_.link_flags.find(id);
        edit_.set_link_flags(id,
                             kept == saved_.link_flags.end() ? std::nullopt : std::optional(kept->second));
    }
}

Result<> MeshRestore::plan(std::span<const std::byte> snapshot) {
    if (auto read = read_snapshot(snapshot, mesh_.layout.settings, saved_); !read) return read;
    if (auto checked = check_ground(); !checked) return checked;
    if (saved_.ground) {
        if (auto planned = plan_tiles(); !planned) return planned;
        if (auto planned = plan_landmarks(*saved_.ground); !planned) return planned;
    }
    for (int index = 0; index < std::ssize(saved_.filters); ++index) {
        if (saved_.filters[index] != mesh_.filters().given(index))
            edit_.set_filter(index, saved_.filters[index]);
    }
    plan_overlay();
    plan_links();
    return {};
}

void MeshRestore::commit() {
    edit_.commit();
    if (mesh_.landmarks().count != 0 && !saved_.filters.empty()) mesh_.indexed_links = saved_.indexed_links;
    ObstacleQueue& queue = mesh_.obstacle_queue;
    queue.clear();
    for (ObstacleQueue::Change& change : saved_.queue) queue.push(std::move(change));
    queue.last_serial = saved_.last_serial;
}

}  // namespace wend::detail
