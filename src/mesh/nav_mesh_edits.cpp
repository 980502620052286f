// A mesh's obstacles, flags and links as the game edits them.
#include "mesh/codec/link_record.hpp"
#include "mesh/query/surroundings.hpp"
#include "mesh/stream/stream.hpp"
#include "mesh/world/flag_heritage.hpp"
#include "mesh/world/mesh_edit.hpp"

namespace wend {

using namespace detail;

namespace {

/// Refuses an obstacle that will not be there once the queue is empty.
Result<> check_obstacle(const MeshData& mesh, ObstacleId id) {
    const ObstacleQueue::Change* const queued = mesh.obstacle_queue.find(id.serial);
    if (queued != nullptr ? queued->stamp.has_value() : mesh.overlay().find(id.serial) != nullptr) return {};
    return Error(ErrorCode::stale, "the obstacle has been removed, or is another mesh's");
}

void flag_places(std::span<const Place> places, PolygonFlags flags, MeshEdit& edit) {
    for (const auto& [tile, polygon] : places)
        edit.set_flags(tile->shape.coord, tile->piece(polygon), flags ^ tile->surface_of(polygon).flags);
    edit.commit();
}

/// So that a door can be locked in the frame in which it is added.
void flag_queued_paint(MeshData& mesh, const FlagRule& rule) {
    mesh.obstacle_queue.for_each_stamp([&](Stamp& stamp) {
        if (reaches(rule, stamp, mesh.layout, &mesh.memory)) stamp.flags = rule.flags;
    });
}

void flag_baked_ground(const MeshData& mesh, const FlagRule& rule, const TileShape& baked, MeshEdit& edit) {
    for (const std::uint32_t polygon : polygons_reached(rule, baked, mesh.layout, &mesh.memory))
        edit.set_flags(baked.coord, {polygon, 0},
                       rule.flags ^ baked.surfaces[baked.polygons[polygon].surface].flags);
}

void flag_paint(const MeshData& mesh, const FlagRule& rule, MeshTilePos tile, MeshEdit& edit) {
    Vector<PlacedStamp> stamps(&mesh.memory);
    mesh.overlay().list_over(tile, mesh.layout, stamps);
    for (const auto& [serial, stamp] : stamps) {
        if (reaches(rule, *stamp, mesh.layout, &mesh.memory)) edit.set_flags(tile, {0, serial}, rule.flags);
    }
}

TileSpan tiles_in(const Box& box, const Layout& layout) {
    return TileSpan::under({layout.to_lattice(box.min), layout.to_lattice(box.max)}, layout);
}

/// So that a door can be locked while a crate stands on it.
void flag_hidden_ground(const MeshData& mesh, const FlagRule& rule, MeshEdit& edit) {
    mesh.tiles().for_each_in(tiles_in(rule.box, mesh.layout), [&](const Tile& tile) {
        if (!tile.uncut) return;
        flag_baked_ground(mesh, rule, tile.baked(), edit);
        flag_paint(mesh, rule, tile.shape.coord, edit);
    });
}

/// And while its tile is absent. It reads those that were baked with the rule's area.
Result<> flag_absent_ground(const MeshData& mesh, const FlagRule& rule, MeshEdit& edit) {
    Stream* const stream = stream_of(mesh);
    Result<> result;
    if (stream == nullptr) return result;
    const Atlas& atlas = stream->file().atlas();
    const auto has_area = [&](std::uint32_t node) { return atlas.node(node).area == rule.area; };
    stream->for_each_entry_in(tiles_in(rule.box, mesh.layout), [&](std::uint32_t entry) {
        if (!result || !stream->is_absent(entry)) return;
        const MeshTilePos coord = stream->file().coord(entry);
        flag_paint(mesh, rule, coord, edit);
        if (std::ranges::none_of(atlas.nodes_of(entry), has_area)) return;
        if (const Result<Owned<Tile>> tile = stream->stored_tile(coord)) {
            flag_baked_ground(mesh, rule, (*tile)->shape, edit);
        } else {
            result = tile.error();
        }
    });
    return result;
}

/// Appends the absent tiles that a change to an obstacle would have read, perhaps more than once.
void add_tiles_to_read(const MeshData& mesh, const ObstacleQueue::Change& change, Vector<MeshTilePos>& out) {
    const Stamp* const old = mesh.overlay().find(change.serial);
    if (!mesh.source || (old != nullptr && change.stamp == *old)) return;
    for (const Stamp* stamp : {old, change.stamp ? &*change.stamp : nullptr}) {
        if (stamp != nullptr) stream_of(mesh)->list_places(tiles_under(*stamp, mesh.layout), out);
    }
}

}  // namespace

Result<ObstacleId> NavMesh::add_obstacle(const Obstacle& obstacle) {
    Result<Stamp> stamp = stamp_of(obstacle, data_->layout, &data_->memory);
    if (!stamp) return stamp.error();
    const ObstacleId id{++data_->obstacle_queue.last_serial};
    data_->obstacle_queue.push({id.serial, std::move(*stamp)});
    return id;
}

Result<> NavMesh::move_obstacle(ObstacleId id, const Obstacle& obstacle) {
    if (auto checked = check_obstacle(*data_, id); !checked) return checked;
    Result<Stamp> stamp = stamp_of(obstacle, data_->layout, &data_->memory);
    if (!stamp) return stamp.error();
    data_->obstacle_queue.push({id.serial, std::move(*stamp)});
    return {};
}

Result<> NavMesh::remove_obstacle(ObstacleId id) {
    if (auto checked = check_obstacle(*data_, id); !checked) return checked;
    data_->obstacle_queue.push({id.serial, std::nullopt});
    return {};
}

std::size_t NavMesh::update(Budget tiles) {
    ObstacleQueue& queue = data_->obstacle_queue;
    const std::uint64_t budget = tiles.value_or(unlimited);
    if (budget != 0 && queue.changes().empty()) data_->index().mend_ahead(data_->filters());
    if (budget == 0 || queue.changes().empty()) return queue.changes().size();
    MeshEdit edit(*data_);
    std::pmr::set<MeshTilePos> chosen(&data_->memory);
    Vector<MeshTilePos> more(&data_->memory);
    while (!queue.changes().empty()) {
        const ObstacleQueue::Change& next = queue.changes().begin()->second;
        more.clear();
        add_tiles_to_cut(*data_, next, more);
        add_tiles_to_read(*data_, next, more);
        sort_and_drop_repeats(more);
        std::erase_if(more, [&](MeshTilePos tile) { return chosen.contains(tile); });
        if (!chosen.empty() && chosen.size() + more.size() > budget) break;
        chosen.insert(more.begin(), more.end());
        auto [serial, stamp] = queue.pop();
        if (const Stamp* const old = data_->overlay().find(serial); old != nullptr && stamp)
            stamp->flags = old->flags;
        edit.set_obstacle(serial, std::move(stamp));
    }
    edit.commit();
    return queue.changes().size();
}

Result<> NavMesh::set_flags(PolygonRef polygon, PolygonFlags flags) {
    const Place place = data_->tiles().place_of(polygon);
    if (place.tile == nullptr) return stale_reference();
    MeshEdit edit(*data_);
    flag_places({&place, 1}, flags, edit);
    return {};
}

Result<std::size_t> NavMesh::set_flags(const Box& box, int area, PolygonFlags flags) {
    if (auto checked = check_box(box); !checked) return checked.error();
    if (auto checked = check_area(area); !checked) return checked.error();
    QueryFilter only = data_->filters().anywhere();
    only.mask.areas = AreaMask{1} << area;
    Surroundings surroundings(&data_->memory);
    const std::span<const Place> places = surroundings.find_polygons({*data_, only}, box);
    const FlagRule rule{box, static_cast<std::uint8_t>(area), flags};
    MeshEdit edit(*data_);
    if (data_->layout.is_baked()) edit.add_flag_rule(rule);
    if (auto flagged = flag_absent_ground(*data_, rule, edit); !flagged) return flagged.error();
    flag_hidden_ground(*data_, rule, edit);
    flag_places(places, flags, edit);
    flag_queued_paint(*data_, rule);
    return places.size();
}

Result<PolygonFlags> NavMesh::polygon_flags(PolygonRef polygon) const {
    const Place place = data_->tiles().place_of(polygon);
    if (place.tile == nullptr) return stale_reference();
    return place.face().flags;
}

bool NavMesh::needs_flags() const { return data_->filters().needs_flags(); }

Result<> NavMesh::add_links(std::span<const Link> links) {
    Vector<std::uint64_t> ids(&data_->memory);
    for (const Link& link : links) {
        if (auto checked = check_link(link); !checked) return checked;
        ids.push_back(link.id);
    }
    std::ranges::sort(ids);
    const auto taken = [](std::uint64_t id) {
        return Error(ErrorCode::bad_argument, "another added link has the id ", id);
    };
    if (const auto twice = std::ranges::adjacent_find(ids); twice != ids.end()) return taken(*twice);
    for (const std::uint64_t id : ids) {
        if (data_->links().has_added(id)) return taken(id);
    }
    MeshEdit edit(*data_);
    for (const Link& link : links) edit.add_link(link);
    edit.commit();
    return {};
}

Result<> NavMesh::remove_link(std::uint64_t id) {
    if (!data_->links().has_added(id))
        return Error(ErrorCode::stale, "no added link has the id ", id, "; a baked one can only be closed");
    MeshEdit edit(*data_);
    edit.remove_link(id);
    edit.commit();
    return {};
}

void NavMesh::set_link_open(std::uint64_t id, bool open) {
    if (data_->links().closed().contains(id) != open) return;
    MeshEdit edit(*data_);
    edit.set_link_open(id, open);
    edit.commit();
}

void NavMesh::set_link_flags(std::uint64_t id, std::optional<PolygonFlags> flags) {
    const LinkSet::Flags& set = data_->links().flags();
    if (const auto old = set.find(id); old == set.end() ? !flags : old->second == flags) return;
    MeshEdit edit(*data_);
    edit.set_link_flags(id, flags);
    edit.commit();
}

void NavMesh::links(std::pmr::vector<LinkStatus>& out) const {
    out.clear();
    for (const AnchoredLink* entry : data_->links().in_order())
        out.push_back({entry->link, entry->owner.has_value(), entry->open, entry->attached(), entry->flags});
}

}  // namespace wend
