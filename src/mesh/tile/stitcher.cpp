#include "mesh/tile/stitcher.hpp"

#include <tuple>
#include <utility>

#include "base/hash.hpp"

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

/// The number of a point on a corner's side, which is new unless it is the corner itself.
std::uint32_t vertex_at(Tile& tile, std::uint32_t corner, Point point) {
    return point == on_lattice(tile, corner) ? tile.vertices[corner] : tile.vertex_count++;
}

/// All ones if it holds.
std::uint32_t mask_if(bool holds) { return 0U - static_cast<std::uint32_t>(holds); }

/// Calls `visit` with each of a tile's spans and each facing one that it may overlap.
template <class Visit>
void pair_by_place(std::span<const SeamSpan> spans, std::span<const SeamSpan> facing, Visit visit) {
    for (const SeamSpan& own : spans) {
        while (!facing.empty() && facing.front().high <= own.low) facing = facing.subspan(1);
        for (const SeamSpan& theirs : facing) {
            if (theirs.low >= own.high) break;
            visit(own, theirs);
        }
    }
}

/// Whether some span overlaps so many others that pairing them by place would be quadratic.
bool is_stacked(std::span<const SeamSpan> spans) {
    constexpr std::size_t many = 16;
    for (std::size_t i = many; i < spans.size(); ++i) {
        if (spans[i].low < spans[i - many].high) return true;
    }
    return false;
}

/// Like `pair_by_place`, for those whose heights may be within `tolerance` metres.
template <class Visit>
void pair_by_height(const Tile& tile, const Tile& other, int side, const Layout& layout, double tolerance,
                    Memory* memory, Visit visit) {
    struct Storey {
        HeightRange range;
        const SeamSpan* span;
        double highest = 0;  ///< Of this one and those before it.
    };
    const auto range_of = [&](const Tile& holder, const SeamSpan& span) {
        const Rect line{on_side(tile.origin, side, span.low, layout).vec(),
                        on_side(tile.origin, side, span.high, layout).vec()};
        return owner(holder, span.corner).heights(line.grown(1), layout);
    };
    Vector<Storey> storeys(memory);
    for (const SeamSpan& span : other.seams_on(side ^ 1)) storeys.push_back({range_of(other, span), &span});
    std::ranges::sort(storeys, {}, [](const Storey& storey) { return storey.range.low; });
    double highest = -infinity;
    for (Storey& storey : storeys) storey.highest = highest = std::max(highest, storey.range.high);
    for (const SeamSpan& own : tile.seams_on(side)) {
        const HeightRange range = range_of(tile, own);
        auto storey = std::ranges::lower_bound(storeys, range.low - tolerance, {}, &Storey::highest);
        for (; storey != storeys.end() && storey->range.low <= range.high + tolerance; ++storey)
            visit(own, *storey->span);
    }
}

}  // namespace

void Stitcher::find_joins(const Tile& tile, const Tile& other, int side) {
    const MeshSettings& settings = layout_.settings;
    const double tolerance = layout_.cell_rise + 2 * settings.height_error + settings.cell_height;
    const std::size_t first = joins_.size();
    const auto try_pair = [&](const SeamSpan& own, const SeamSpan& theirs) {
        const std::int32_t low = std::max(own.low, theirs.low);
        const std::int32_t high = std::min(own.high, theirs.high);
        if (low >= high) return;
        const VecXZ middle = on_side(tile.origin, side, (low + high) / 2, layout_).vec();
        const Place beyond = owner(other, theirs.corner);
        const double mismatch =
            std::abs(owner(tile, own.corner).height(middle, layout_) - beyond.height(middle, layout_));
        if (mismatch <= tolerance)
            joins_.push_back({own.corner, beyond.polygon, low, high, side, theirs.corner, mismatch});
    };
    if (is_stacked(other.seams_on(side ^ 1))) {
        pair_by_height(tile, other, side, layout_, tolerance + settings.cell_height,
                       joins_.get_allocator().resource(), try_pair);
    } else {
        pair_by_place(tile.seams_on(side), other.seams_on(side ^ 1), try_pair);
    }
    const auto overlap = [](const Join& a, const Join& b) { return b.low < a.high; };
    const std::span<const Join> found = std::span(joins_).subspan(first);
    if (std::ranges::adjacent_find(found, overlap) != found.end()) keep_closest_joins(first, side);
}

/// The joins that `find_joins` found before, read from the edges that were made of them.
void Stitcher::recall_joins(const Tile& tile, const Tile& other, int side) {
    const auto along = [&](Point at) { return side < 2 ? at.z - tile.origin.z : at.x - tile.origin.x; };
    for (const SeamSpan& own : tile.seams_on(side)) {
        for (const Edge& edge : owner(tile, own.corner).edges()) {
            if (edge.tile != other.slot || edge.area == 0) continue;
            const std::int32_t from = along(edge.from);
            const std::int32_t to = along((&edge + 1)->from);
            const auto [low, high] = std::minmax(from, to);
            if (low >= own.low && high <= own.high)
                joins_.push_back({own.corner, edge.polygon, low, high, side});
        }
    }
}

/// Where storeys are close enough to be confused, the nearest in height wins. Both tiles sort alike, so
/// both keep the same joins.
void Stitcher::keep_closest_joins(std::size_t first, int side) {
    const std::span<Join> found = std::span(joins_).subspan(first);
    std::ranges::sort(found, {}, [&](const Join& join) {
        return side % 2 == 0 ? std::tuple(join.mismatch, join.corner, join.other_corner)
                             : std::tuple(join.mismatch, join.other_corner, join.corner);
    });
    // The kept joins are chained by their corner in each tile, hashed into as many chains as there are joins.
    const std::size_t count = found.size();
    Vector<std::array<std::uint32_t, 2>> chains(2 * count, {none, none}, joins_.get_allocator());
    const std::span heads = std::span(chains).first(count);
    const std::span next = std::span(chains).last(count);
    const auto corner_in = [](const Join& join, int tile) {
        return tile == 0 ? join.corner : join.other_corner;
    };
    const auto head_of = [&](const Join& join, int tile) -> std::uint32_t& {
        return heads[mix(corner_in(join, tile)) % count][tile];
    };
    const auto is_taken = [&](const Join& join, int tile) {
        for (std::uint32_t i = head_of(join, tile); i != none; i = next[i][tile]) {
            const Join& better = found[i];
            if (corner_in(better, tile) == corner_in(join, tile) && better.low < join.high &&
                join.low < better.high)
                return true;
        }
        return false;
    };
    std::uint32_t kept = 0;
    for (const Join& join : found) {
        if (is_taken(join, 0) || is_taken(join, 1)) continue;
        next[kept] = {std::exchange(head_of(join, 0), kept), std::exchange(head_of(join, 1), kept)};
        found[kept++] = join;
    }
    joins_.resize(first + kept);
}

void Stitcher::add_portal(Tile& tile, std::uint32_t corner, Point from, Point to, Place beyond) {
    const Face& here = owner(tile, corner).face();
    const Face& there = beyond.face();
    const std::uint32_t twin = tile.shape.corners[corner].twin;
    Edge edge{from,
              beyond.tile->slot,
              beyond.polygon,
              tile.portal_count,
              vertex_at(tile, corner, from),
              there.area,
              0,
              false,
              there.flags};
    if (there.area != here.area) {
        const double cells = length(to.vec() - from.vec()) / layout_.cell_quanta;
        edge.crossings = floor_within(cells / crossing_cells + 3, 3, max_crossings) & 0x7f;
    }
    if (edge.crossings == 0 && twin < corner) {
        edge.portal = portals_[twin];
    } else {
        tile.portal_count += 1 + edge.crossings;
    }
    portals_[corner] = edge.portal;
    *next_edge_++ = edge;
    if (beyond.tile == &tile && there.group == here.group) return;
    const GroupBorder border{here.group, edge.tile, there.group};
    if (borders_.empty() || borders_.back() != border) borders_.push_back(border);
}

/// `joins` are those of one side, in its direction. What they leave uncovered is wall.
void Stitcher::add_seam_edges(Tile& tile, const Neighbors& neighbors, std::span<const Join> joins) {
    const std::uint32_t corner = joins.front().corner;
    const Point end = on_lattice(tile, tile.shape.next(corner));
    Point reached = on_lattice(tile, corner);
    const bool rising = reached < end;
    const auto add_wall = [&](Point from) {
        *next_edge_++ = {.from = from, .vertex = vertex_at(tile, corner, from)};
    };
    for (std::size_t i = 0; i < joins.size(); ++i) {
        const Join& join = joins[rising ? i : joins.size() - 1 - i];
        const Point from = on_side(tile.origin, join.side, rising ? join.low : join.high, layout_);
        const Point to = on_side(tile.origin, join.side, rising ? join.high : join.low, layout_);
        if (from != reached) add_wall(reached);
        add_portal(tile, corner, from, to, {neighbors[join.side], join.other_polygon});
        reached = to;
    }
    if (reached != end) add_wall(reached);
}

/// Peels off polygons that have one exit, a layer at a time.
void Stitcher::mark_pockets(Tile& tile) {
    std::size_t first = 0;
    for (std::uint32_t depth = 0; depth < pocket_depth && first < ends_.size(); ++depth) {
        for (const std::size_t end = ends_.size(); first < end; ++first) {
            const std::uint32_t polygon = ends_[first];
            const Edge* const out = only_exit({&tile, polygon});
            if (out == nullptr) continue;
            Edge* in = &tile.edges[tile.faces[out->polygon].first_edge];
            while (in->area == 0 || in->tile != tile.slot || in->polygon != polygon) ++in;
            in->into_pocket = true;
            if (--exits_[out->polygon] == 1) ends_.push_back(out->polygon);
        }
    }
}

/// Takes the polygon's joins from the front of `joins`, and says how many exits it has.
inline std::uint32_t Stitcher::add_ring(Tile& tile, const Polygon& polygon, const Face& face,
                                        const Neighbors& neighbors, const Join*& joins) {
    const Corner* const corners = tile.shape.corners.data();
    const std::uint32_t first = polygon.first_corner;
    const std::uint32_t end = first + polygon.corner_count;
    const Edge portal{.tile = tile.slot, .area = face.area, .flags = face.flags};
    const bool one_group = tile.groups.size() == 1;
    std::uint32_t* const portals = portals_.data();
    std::uint32_t exits = 0;
    for (std::uint32_t corner = first; corner < end; ++corner) {
        // Whether a side is a wall cannot be foreseen, so nothing branches on it. A wall is its own twin.
        const std::uint32_t open = mask_if(corners[corner].twin < Corner::seam);
        const std::uint32_t twin = corner + ((corners[corner].twin - corner) & open);
        const Place beyond{&tile, corners[twin].polygon};
        exits += open & 1U;
        if (joins->corner == corner) {
            const Join* const first_join = joins;
            while (joins->corner == corner) ++joins;
            add_seam_edges(tile, neighbors, {first_join, joins});
            exits += 2;  // So that it is never a pocket.
        } else if (one_group || beyond.face().group == face.group) {
            portals[corner] = tile.portal_count;
            tile.portal_count += static_cast<std::uint32_t>(twin > corner);
            Edge& edge = *next_edge_++;
            edge.from = on_lattice(tile, corner);
            edge.tile = portal.tile & open;
            edge.polygon = beyond.polygon & open;
            edge.portal = portals[std::min(twin, corner)] & open;
            edge.vertex = tile.vertices[corner];
            edge.area = static_cast<std::uint8_t>(portal.area & open);
            edge.crossings = 0;
            edge.into_pocket = false;
            edge.flags = static_cast<PolygonFlags>(portal.flags & open);
        } else {
            add_portal(tile, corner, on_lattice(tile, corner), on_lattice(tile, tile.shape.next(corner)),
                       beyond);
        }
    }
    *next_edge_++ = {.from = on_lattice(tile, first), .vertex = tile.vertices[first]};
    return exits;
}

void Stitcher::stitch(Tile& tile, const Neighbors& neighbors, unsigned settled) {
    joins_.clear();
    joins_.reserve(2 * tile.seams.size() + 1);
    for (int side = 0; side < side_count; ++side) {
        if (neighbors[side] == nullptr) continue;
        if ((settled >> side & 1U) != 0) {
            recall_joins(tile, *neighbors[side], side);
        } else {
            find_joins(tile, *neighbors[side], side);
        }
    }
    std::ranges::sort(joins_, {}, [](const Join& join) { return std::pair(join.corner, join.low); });

    const TileShape& shape = tile.shape;
    grow_to(portals_, shape.corners.size());
    const std::size_t most_edges = shape.corners.size() + shape.polygons.size() + 2 * joins_.size();
    // The room seldom changes as neighbours come and go.
    const std::size_t room =
        std::max(most_edges, shape.corners.size() + shape.polygons.size() + 4 * tile.seams.size());
    if (tile.edges.capacity() != room) reset_to_room(tile.edges, room);
    tile.edges.resize(most_edges);
    next_edge_ = tile.edges.data();
    joins_.push_back({.corner = none});
    grow_to(exits_, shape.polygons.size());
    ends_.clear();
    ends_.reserve(shape.polygons.size());
    borders_.clear();
    borders_.reserve(joins_.size());
    tile.portal_count = 0;
    tile.vertex_count = tile.corner_vertex_count;
    const Join* joins = joins_.data();
    const auto edge_count = [&] { return static_cast<std::uint32_t>(next_edge_ - tile.edges.data()); };
    // In the order of the corners, like the joins. A cut tile's polygons are in another.
    for (std::uint32_t first = 0; first < shape.corners.size();) {
        const std::uint32_t polygon = shape.corners[first].polygon;
        Face& face = tile.faces[polygon];
        face.first_edge = edge_count();
        exits_[polygon] = add_ring(tile, shape.polygons[polygon], face, neighbors, joins);
        face.edge_count = edge_count() - 1 - face.first_edge;
        if (exits_[polygon] == 1) ends_.push_back(polygon);
        first += shape.polygons[polygon].corner_count;
    }
    tile.edges.resize(edge_count());
    mark_pockets(tile);
    sort_and_drop_repeats(borders_);
    reset_to_room(tile.borders, borders_.size());
    tile.borders = borders_;
}

}  // namespace wend::detail
