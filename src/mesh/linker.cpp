#include "mesh/linker.hpp"

#include <tuple>

namespace wend::detail {
namespace {

/// Where the cost changes, a search may cross about this many cells apart, and at both ends.
constexpr double crossing_cells = 8;
constexpr std::int32_t max_crossings = 9;

Point on_lattice(const Tile& tile, std::uint32_t corner) {
    const Point at = tile.shape.corners[corner].at;
    return {tile.origin.x + at.x, tile.origin.z + at.z};
}

Place owner(const Tile& tile, std::uint32_t corner) { return {&tile, tile.shape.corners[corner].polygon}; }

/// The common case of `Linker::add_portal`: a side within one group.
void add_plain_portal(Tile& tile, std::uint32_t corner, std::span<std::uint32_t> portals) {
    const std::uint32_t twin = tile.shape.corners[corner].twin;
    const Place beyond = owner(tile, twin);
    portals[corner] = tile.portal_count;
    tile.portal_count += twin < corner ? 0 : 1;
    Edge& edge = tile.edges.emplace_back();
    edge.from = on_lattice(tile, corner);
    edge.tile = tile.slot;
    edge.polygon = beyond.polygon;
    edge.portal = portals[std::min(twin, corner)];
    edge.area = beyond.face().area;
    edge.flags = beyond.face().flags;
}

}  // namespace

void Linker::find_joins(const Tile& tile, const Tile& other, int side) {
    const MeshSettings& settings = layout_.settings;
    const double tolerance = layout_.cell_rise + 2 * settings.height_error + settings.cell_height;
    const std::size_t first = joins_.size();
    std::span<const SeamSpan> facing = other.seams_on(side ^ 1);
    for (const SeamSpan& own : tile.seams_on(side)) {
        while (!facing.empty() && facing.front().high <= own.low) facing = facing.subspan(1);
        for (const SeamSpan& theirs : facing) {
            if (theirs.low >= own.high) break;
            const std::int32_t low = std::max(own.low, theirs.low);
            const std::int32_t high = std::min(own.high, theirs.high);
            if (low >= high) continue;
            const VecXZ middle = on_side(tile.origin, side, (low + high) / 2, layout_).vec();
            const double mismatch = std::abs(owner(tile, own.corner).height(middle, layout_) -
                                             owner(other, theirs.corner).height(middle, layout_));
            if (mismatch <= tolerance)
                joins_.push_back({own.corner, theirs.corner, low, high, side, mismatch});
        }
    }
    const auto overlap = [](const Join& a, const Join& b) { return b.low < a.high; };
    const std::span<const Join> found = std::span(joins_).subspan(first);
    if (std::ranges::adjacent_find(found, overlap) != found.end()) keep_closest_joins(first, side);
}

/// Where storeys are close enough to be confused, the nearest in height wins. Both tiles sort alike, so
/// both keep the same joins.
void Linker::keep_closest_joins(std::size_t first, int side) {
    const std::span<Join> found = std::span(joins_).subspan(first);
    std::ranges::sort(found, {}, [&](const Join& join) {
        return side % 2 == 0 ? std::tuple(join.mismatch, join.corner, join.other_corner)
                             : std::tuple(join.mismatch, join.other_corner, join.corner);
    });
    std::size_t kept = 0;
    for (const Join& join : found) {
        const bool taken = std::ranges::any_of(found.first(kept), [&](const Join& better) {
            return (better.corner == join.corner || better.other_corner == join.other_corner) &&
                   better.low < join.high && join.low < better.high;
        });
        if (!taken) found[kept++] = join;
    }
    joins_.resize(first + kept);
}

void Linker::add_portal(Tile& tile, std::uint32_t corner, Point from, Point to, Place beyond) {
    const Face& here = owner(tile, corner).face();
    const Face& there = beyond.face();
    const std::uint32_t twin = tile.shape.corners[corner].twin;
    Edge edge{from, beyond.tile->slot, beyond.polygon, tile.portal_count, there.area, 0, there.flags};
    if (there.area != here.area) {
        const double cells = length(to.vec() - from.vec()) / quanta_per_cell;
        edge.crossings =
            static_cast<std::uint8_t>(floor_within(cells / crossing_cells + 3, 3, max_crossings));
    }
    if (edge.crossings == 0 && twin < corner) {
        edge.portal = portals_[twin];
    } else {
        tile.portal_count += 1 + edge.crossings;
    }
    portals_[corner] = edge.portal;
    tile.edges.push_back(edge);
    if (beyond.tile == &tile && there.group >= here.group) return;
    const GroupBorder border{here.group, edge.tile, there.group};
    if (borders_.empty() || borders_.back() != border) borders_.push_back(border);
}

/// `joins` are those of one side, in its direction. What they leave uncovered is wall.
void Linker::add_seam_edges(Tile& tile, const Neighbors& neighbors, std::span<const Join> joins) {
    const std::uint32_t corner = joins.front().corner;
    const Point end = on_lattice(tile, tile.shape.next(corner));
    Point reached = on_lattice(tile, corner);
    const bool rising = reached < end;
    for (std::size_t i = 0; i < joins.size(); ++i) {
        const Join& join = joins[rising ? i : joins.size() - 1 - i];
        const Point from = on_side(tile.origin, join.side, rising ? join.low : join.high, layout_);
        const Point to = on_side(tile.origin, join.side, rising ? join.high : join.low, layout_);
        if (from != reached) tile.edges.push_back({reached});
        add_portal(tile, corner, from, to, owner(*neighbors[join.side], join.other_corner));
        reached = to;
    }
    if (reached != end) tile.edges.push_back({reached});
}

void Linker::link(Tile& tile, const Neighbors& neighbors) {
    joins_.clear();
    for (int side = 0; side < side_count; ++side) {
        if (neighbors[side] != nullptr) find_joins(tile, *neighbors[side], side);
    }
    std::ranges::sort(joins_, {}, [](const Join& join) { return std::pair(join.corner, join.low); });

    const TileShape& shape = tile.shape;
    grow_to(portals_, shape.corners.size());
    reset_to_room(tile.edges, shape.corners.size() + shape.polygons.size() + 2 * joins_.size());
    borders_.clear();
    tile.portal_count = 0;
    auto join = joins_.begin();
    // In the order of the corners, like the joins. A cut tile's polygons are in another.
    for (std::uint32_t first = 0, end = 0; first < shape.corners.size(); first = end) {
        const std::uint32_t polygon = shape.corners[first].polygon;
        Face& face = tile.faces[polygon];
        face.first_edge = count_of(tile.edges);
        end = first + shape.polygons[polygon].corner_count;
        for (std::uint32_t corner = first; corner < end; ++corner) {
            const std::uint32_t twin = shape.corners[corner].twin;
            const auto first_join = join;
            while (join != joins_.end() && join->corner == corner) ++join;
            if (join != first_join) {
                add_seam_edges(tile, neighbors, {first_join, join});
            } else if (twin >= Corner::seam) {
                tile.edges.emplace_back().from = on_lattice(tile, corner);
            } else if (owner(tile, twin).face().group == face.group) {
                add_plain_portal(tile, corner, portals_);
            } else {
                add_portal(tile, corner, on_lattice(tile, corner), on_lattice(tile, shape.next(corner)),
                           owner(tile, twin));
            }
        }
        face.edge_count = count_of(tile.edges) - face.first_edge;
        tile.edges.emplace_back().from = on_lattice(tile, first);
    }
    std::ranges::sort(borders_);
    borders_.erase(std::ranges::unique(borders_).begin(), borders_.end());
    reset_to_room(tile.borders, borders_.size());
    tile.borders = borders_;
}

}  // namespace wend::detail
