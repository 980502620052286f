#include "mesh/store/tile_store.hpp"

#include <tuple>

#include "base/parallel.hpp"
#include "base/scratch.hpp"
#include "mesh/tile/stitcher.hpp"

namespace wend::detail {
namespace {

constexpr std::uint32_t max_generation = (1U << (64 - 2 * index_bits)) - 1;

/// Whether the neighbour on one side would be stitched to both tiles alike.
bool same_seams(const Tile& a, const Tile& b, int side) {
    const auto facts = [](const Tile& tile) {
        return [&](const SeamSpan& span) {
            const std::uint32_t polygon = tile.shape.corners[span.corner].polygon;
            const Face& face = tile.faces[polygon];
            return std::tuple(span.low, span.high, polygon, face.area, face.flags, face.group,
                              int{face.lowness});
        };
    };
    return std::ranges::equal(a.seams_on(side), b.seams_on(side), {}, facts(a), facts(b));
}

}  // namespace

Place MeshTileStore::place_of(PolygonRef ref) const {
    const auto polygon = static_cast<std::uint32_t>(ref.bits % max_index_count);
    const auto slot = static_cast<std::size_t>((ref.bits >> index_bits) % max_index_count);
    const Tile* tile = slot < slots_.size() ? slots_[slot].get() : nullptr;
    if (tile == nullptr || tile->generation != ref.bits >> (2 * index_bits) || polygon >= tile->faces.size())
        return {};
    return {tile, polygon};
}

Vector<const Tile*> MeshTileStore::in_order() const {
    Vector<const Tile*> tiles(memory());
    tiles.reserve(size());
    for_each([&](const Tile& tile) { tiles.push_back(&tile); });
    std::ranges::sort(tiles, {}, [](const Tile* tile) { return tile->shape.coord; });
    return tiles;
}

Owned<Tile> MeshTileStore::exchange(MeshTilePos coord, Owned<Tile> tile) {
    Owned<Tile> old;
    if (const Tile* const found = table_.find(coord)) {
        table_.erase(coord);
        polygon_count_ -= found->faces.size();
        free_slots_.push_back(found->slot);  // The new tile takes it, so that neighbours' edges can stay.
        note_revision(found->slot);
        removals_ += tile ? 0 : 1;
        old = std::move(slots_[found->slot]);
    }
    if (!tile) return old;
    if (free_slots_.empty()) {
        free_slots_.push_back(count_of(slots_));
        slots_.emplace_back();
        generations_.push_back(0);
        revisions_.push_back(0);
    }
    const std::uint32_t slot = free_slots_.back();
    free_slots_.pop_back();
    generations_[slot] = generations_[slot] % max_generation + 1;
    tile->slot = slot;
    tile->generation = generations_[slot];
    table_.insert(*tile);
    extent_.include(coord);
    polygon_count_ += tile->faces.size();
    slots_[slot] = std::move(tile);
    return old;
}

/// Each once, by slot.
void MeshTileStore::list_unstitched(std::span<const TileChange> changes, Vector<Unstitched>& out) {
    const auto stays = [](const TileChange& change) { return change.after != nullptr; };
    const bool every_tile = std::cmp_equal(std::ranges::count_if(changes, stays), size());
    out.reserve(changes.size() * (every_tile ? 1 : 1 + side_count));
    for (const TileChange& change : changes) {
        if (stays(change)) out.emplace_back(change.after, ~0U);
        for (int side = 0; side < side_count && !every_tile; ++side) {
            if (change.kind == TileChange::Kind::cut && same_seams(*change.before, *change.after, side))
                continue;
            if (Tile* neighbor = find(beside(change.coord, side)))
                out.emplace_back(neighbor, 1U << (side ^ 1));
        }
    }
    std::ranges::sort(out, {}, [](const Unstitched& entry) { return entry.first->slot; });
    std::size_t kept = 0;
    for (const Unstitched& entry : out) {
        if (kept > 0 && out[kept - 1].first == entry.first) {
            out[kept - 1].second |= entry.second;
        } else {
            out[kept++] = entry;
        }
    }
    out.resize(kept);
}

/// Safe for different tiles on different threads.
void MeshTileStore::stitch(std::span<const Unstitched> tiles, const Layout& layout) const {
    Scratch<8192> scratch(memory());
    Stitcher stitcher(layout, scratch.memory());
    for (const auto& [tile, changed_sides] : tiles) {
        Neighbors neighbors{};
        for (int side = 0; side < side_count; ++side) neighbors[side] = find(beside(tile->shape.coord, side));
        stitcher.stitch(*tile, neighbors, ~changed_sides);
    }
}

void MeshTileStore::follow(std::span<const TileChange> changes, const Layout& layout, Jobs* jobs) {
    if (removals_ > size() / 2) {
        removals_ = 0;
        extent_ = no_extent;
        for_each([&](const Tile& tile) { extent_.include(tile.shape.coord); });
    }
    Scratch<1024> scratch(memory());
    Vector<Unstitched> unstitched(scratch.memory());
    list_unstitched(changes, unstitched);
    for (const Unstitched& entry : unstitched) note_revision(entry.first->slot);
    if (jobs == nullptr) {
        stitch(unstitched, layout);
        return;
    }
    constexpr std::size_t tiles_per_job = 64;
    parallel_for(*jobs, (unstitched.size() + tiles_per_job - 1) / tiles_per_job,
                 [&](std::size_t job, std::size_t /*worker*/) {
                     const std::span<const Unstitched> rest =
                         std::span(unstitched).subspan(job * tiles_per_job);
                     stitch(rest.first(std::min(rest.size(), tiles_per_job)), layout);
                 });
}

}  // namespace wend::detail
