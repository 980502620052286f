#include "mesh/mesh_data.hpp"

#include <bit>

namespace wend::detail {
namespace {

constexpr std::uint32_t max_generation = (1U << (64 - 2 * index_bits)) - 1;

AreaMask allowed_by(const Filter& filter) {
    AreaMask mask = 0;
    for (int area = 1; area <= max_area; ++area) mask |= AreaMask{filter.allows(area)} << area;
    return mask;
}

std::uint32_t capacity(std::uint32_t setting) { return setting == 0 ? max_index_count : setting; }

TileCoord beside(TileCoord coord, int side) {
    return {coord.x + side_steps[side].x, coord.z + side_steps[side].z};
}

}  // namespace

Error no_such_filter(int index) {
    return Error(ErrorCode::bad_argument, "filter ", index, " is not from 0 to ", filter_count - 1);
}

Error not_finite(Vec3 point) { return Error(ErrorCode::bad_argument, "position ", point, " is not finite"); }

Error stale_reference() {
    return Error(ErrorCode::stale,
                 "the polygon reference names nothing; its tile may have been replaced or removed");
}

MeshData::MeshData(const MeshSettings& resolved, Memory* upstream)
    : memory(upstream),
      layout(resolved),
      min_island_size(layout.min_island_size()),
      slots(&memory),
      generations(&memory),
      free_slots(&memory),
      table(&memory),
      islands(&memory) {
    islands.emplace_back(allowed_by(Filter{}), &memory);
    unfiltered.allowed = islands[0].allowed();
    rules.fill(unfiltered);
}

Result<> MeshData::check_room(const TileShape& shape, std::size_t tiles_after) const {
    const MeshSettings& settings = layout.settings;
    if (tiles_after > capacity(settings.max_tiles)) {
        return Error(ErrorCode::over_limit, "the mesh would have ", tiles_after, " tiles, and max_tiles is ",
                     capacity(settings.max_tiles));
    }
    if (shape.polygons.size() > capacity(settings.max_tile_polygons)) {
        return Error(ErrorCode::over_limit, "tile (", shape.coord.x, ", ", shape.coord.z, ") has ",
                     shape.polygons.size(), " polygons, and max_tile_polygons is ",
                     capacity(settings.max_tile_polygons));
    }
    return {};
}

Owned<Tile> MeshData::make_tile(const TileShape& shape) {
    return make_owned<Tile>(&memory, shape, layout, &memory);
}

Tile& MeshData::insert(Owned<Tile> tile) {
    if (free_slots.empty()) {
        free_slots.push_back(count_of(slots));
        slots.emplace_back();
        generations.push_back(0);
    }
    const std::uint32_t slot = free_slots.back();
    free_slots.pop_back();
    generations[slot] = generations[slot] % max_generation + 1;
    tile->slot = slot;
    tile->generation = generations[slot];
    table.insert(*tile);
    slots[slot] = std::move(tile);
    return *slots[slot];
}

void MeshData::erase(Tile& tile) {
    table.erase(tile.shape.coord);
    free_slots.push_back(tile.slot);
    slots[tile.slot].reset();
}

void MeshData::link(Tile& tile, Linker& linker) const {
    Neighbors neighbors{};
    for (int side = 0; side < side_count; ++side)
        neighbors[side] = table.find(beside(tile.shape.coord, side));
    linker.link(tile, neighbors);
}

void MeshData::register_groups(Tile& tile) {
    const TileCoord coord = tile.shape.coord;
    low_tile = {std::min(low_tile.x, coord.x), std::min(low_tile.z, coord.z)};
    high_tile = {std::max(high_tile.x, coord.x), std::max(high_tile.z, coord.z)};
    tile.first_group = group_count;
    group_count += count_of(tile.groups);
    face_count += tile.faces.size();
    for (const Group& group : tile.groups) areas |= AreaMask{1} << group.area;
    for (Islands& sets : islands) sets.add_groups(tile);
}

void MeshData::join_groups(const Tile& tile, Islands& sets) const {
    for (const GroupBorder& border : tile.borders) {
        sets.join(tile, border.group, *slots[border.other_tile], border.other_group);
    }
}

void MeshData::price_rules() {
    for (Rules& one : rules) {
        double dearest = 0;
        one.cheapest = infinity;
        for (AreaMask rest = areas & one.allowed; rest != 0; rest &= rest - 1) {
            const double cost = one.filter.cost(std::countr_zero(rest));
            one.cheapest = std::min(one.cheapest, cost);
            dearest = std::max(dearest, cost);
        }
        one.even = dearest <= one.cheapest;
    }
    ++version;
}

void MeshData::refresh() {
    areas = 0;
    group_count = 0;
    face_count = 0;
    low_tile = {INT32_MAX, INT32_MAX};
    high_tile = {INT32_MIN, INT32_MIN};
    for (Islands& sets : islands) sets.clear();
    for (const Owned<Tile>& tile : slots) {
        if (tile) register_groups(*tile);
    }
    for (Islands& sets : islands) {
        for (const Owned<Tile>& tile : slots) {
            if (tile) join_groups(*tile, sets);
        }
    }
    price_rules();
}

void MeshData::replace(TileCoord coord, Owned<Tile> tile) {
    Tile* old = table.find(coord);
    const bool had_tile = old != nullptr;
    if (!had_tile && !tile) return;
    watchers.tile_changed(coord);
    if (had_tile) erase(*old);
    Linker linker(layout, &memory);
    Tile* added = tile ? &insert(std::move(tile)) : nullptr;
    if (added != nullptr) link(*added, linker);
    for (int side = 0; side < side_count; ++side) {
        if (Tile* neighbor = table.find(beside(coord, side))) link(*neighbor, linker);
    }
    // New ground can only join islands; taking any away may split them.
    if (had_tile) {
        refresh();
        return;
    }
    register_groups(*added);
    for (Islands& sets : islands) join_groups(*added, sets);
    price_rules();
}

void MeshData::set_filter(int index, const Filter& filter) {
    Rules& changed = rules[index];
    changed.filter = filter;
    if (changed.allowed == allowed_by(filter)) {
        price_rules();
        return;
    }
    changed.allowed = allowed_by(filter);
    islands.erase(islands.begin() + 1, islands.end());
    for (Rules& one : rules) {
        one.islands = static_cast<std::uint32_t>(std::ranges::find(islands, one.allowed, &Islands::allowed) -
                                                 islands.begin());
        if (one.islands == islands.size()) islands.emplace_back(one.allowed, &memory);
    }
    refresh();
}

Place MeshData::place_of(PolygonRef ref) const {
    const auto polygon = static_cast<std::uint32_t>(ref.bits % max_index_count);
    const auto slot = static_cast<std::size_t>((ref.bits >> index_bits) % max_index_count);
    const Tile* tile = slot < slots.size() ? slots[slot].get() : nullptr;
    if (tile == nullptr || tile->generation != ref.bits >> (2 * index_bits) || polygon >= tile->faces.size())
        return {};
    return {tile, polygon};
}

Vector<const Tile*> MeshData::tiles_in_order() const {
    Vector<const Tile*> tiles(&memory);
    tiles.reserve(table.size());
    for (const Owned<Tile>& tile : slots) {
        if (tile) tiles.push_back(tile.get());
    }
    std::ranges::sort(tiles, {}, [](const Tile* tile) { return tile->shape.coord; });
    return tiles;
}

}  // namespace wend::detail
