#include "mesh/tile/stitcher.hpp"

#include <cstring>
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

/// Calls `visit` with each polygon in the order of their corners and edges, which a cut tile's are not in.
template <class Visit>
void for_each_ring(const TileShape& shape, Visit visit) {
    const std::span<const Corner> corners = shape.corners;
    const Polygon* const polygons = shape.polygons.data();
    for (std::uint32_t first = 0; first < corners.size();) {
        const std::uint32_t polygon = corners[first].polygon;
        first += polygons[polygon].corner_count;
        visit(polygon);
    }
}

/// The edges that a corner's side is split into.
std::span<Edge> edges_along(Tile& tile, std::uint32_t corner) {
    const std::uint32_t polygon = tile.shape.corners[corner].polygon;
    Edge* first =
        &tile.edges[tile.faces[polygon].first_edge + corner - tile.shape.polygons[polygon].first_corner];
    while (first->vertex != tile.vertices[corner]) ++first;
    Edge* end = first + 1;
    while (end->vertex >= tile.corner_vertex_count) ++end;
    return {first, end};
}

bool has_portal(std::span<const Edge> edges) { return edges.size() > 1 || edges.front().area != 0; }

void lead_to(Edge& edge, std::uint32_t polygon, const Face& face) {
    edge.polygon = polygon;
    edge.area = face.area;
    edge.flags = face.flags;
    edge.lowness = face.lowness;
}

std::uint8_t crossings_between(Point from, Point to, const Layout& layout) {
    const double cells = length(to.vec() - from.vec()) / layout.cell_quanta;
    return static_cast<std::uint8_t>(floor_within(cells / crossing_cells + 3, 3, max_crossings));
}

/// Room for `size` edges or more, which seldom changes as neighbours come and go.
std::size_t edge_room(const Tile& tile, std::size_t size) {
    return std::max(size, tile.shape.corners.size() + tile.shape.polygons.size() + 4 * tile.seams.size());
}

/// Keeps the edges, and gives them exactly that much room.
void set_room(Vector<Edge>& edges, std::size_t room) {
    if (edges.capacity() == room) return;
    Vector<Edge> moved(edges.get_allocator());
    moved.reserve(room);
    moved.assign(edges.begin(), edges.end());
    edges.swap(moved);
}

/// After seams have been split: finds each face's edges, and numbers the points at which they are split.
void place_rings(Tile& tile) {
    std::uint32_t first = 0;
    tile.vertex_count = tile.corner_vertex_count;
    for_each_ring(tile.shape, [&](std::uint32_t polygon) {
        Face& face = tile.faces[polygon];
        face.first_edge = first;
        first += face.edge_count + 1;
        if (face.edge_count == tile.shape.polygons[polygon].corner_count) return;
        for (Edge& edge : std::span(tile.edges).subspan(face.first_edge, face.edge_count)) {
            const bool is_split = edge.vertex >= tile.corner_vertex_count;
            edge.vertex = is_split ? tile.vertex_count : edge.vertex;
            tile.vertex_count += static_cast<std::uint32_t>(is_split);
        }
    });
}

/// Gives the portals that a side already has the tile's next numbers.
void renumber_portals(Tile& tile, int side) {
    for (const SeamSpan& span : tile.seams_on(side)) {
        for (Edge& edge : edges_along(tile, span.corner)) {
            if (edge.area == 0) continue;
            edge.portal = tile.portal_count;
            tile.portal_count += 1 + edge.crossings;
        }
    }
}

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
    const auto try_pair = [&](const SeamSpan& own, const SeamSpan& theirs) {
        const std::int32_t low = std::max(own.low, theirs.low);
        const std::int32_t high = std::min(own.high, theirs.high);
        if (low >= high) return;
        const VecXZ middle = on_side(tile.origin, side, (low + high) / 2, layout_).vec();
        const Place beyond = owner(other, theirs.corner);
        const double mismatch =
            std::abs(owner(tile, own.corner).height(middle, layout_) - beyond.height(middle, layout_));
        if (mismatch <= tolerance)
            joins_.push_back({&own, beyond.polygon, low, high, theirs.corner, mismatch});
    };
    if (is_stacked(other.seams_on(side ^ 1))) {
        pair_by_height(tile, other, side, layout_, tolerance + settings.cell_height,
                       joins_.get_allocator().resource(), try_pair);
    } else {
        pair_by_place(tile.seams_on(side), other.seams_on(side ^ 1), try_pair);
    }
    const auto overlap = [](const Join& a, const Join& b) { return b.low < a.high; };
    if (std::ranges::adjacent_find(joins_, overlap) != joins_.end()) keep_closest_joins(side);
}

/// Where storeys are close enough to be confused, the nearest in height wins. Both tiles sort alike, so
/// both keep the same joins.
void Stitcher::keep_closest_joins(int side) {
    const std::span<Join> found = joins_;
    std::ranges::sort(found, {}, [&](const Join& join) {
        return side % 2 == 0 ? std::tuple(join.mismatch, join.span->corner, join.other_corner)
                             : std::tuple(join.mismatch, join.other_corner, join.span->corner);
    });
    // The kept joins are chained by their corner in each tile, hashed into as many chains as there are joins.
    const std::size_t count = found.size();
    Vector<std::array<std::uint32_t, 2>> chains(2 * count, {none, none}, joins_.get_allocator());
    const std::span heads = std::span(chains).first(count);
    const std::span next = std::span(chains).last(count);
    const auto corner_in = [](const Join& join, int tile) {
        return tile == 0 ? join.span->corner : join.other_corner;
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
    joins_.resize(kept);
    std::ranges::sort(joins_, {}, [](const Join& join) { return std::pair(join.span, join.low); });
}

void Stitcher::add_border(const GroupBorder& border) {
    // Repeats come close together, and a border within the tile is followed by its reverse.
    const auto latest = std::span(borders_).last(std::min<std::size_t>(borders_.size(), 2));
    if (std::ranges::find(latest, border) == latest.end()) borders_.push_back(border);
}

/// Makes portals of the two edges of a side that two of the tile's polygons share.
inline void Stitcher::join_within(Tile& tile, std::uint32_t corner) {
    const Corner own = tile.shape.corners[corner];
    const std::uint32_t beyond = tile.shape.corners[own.twin].polygon;
    const Face& here = tile.faces[own.polygon];
    const Face& there = tile.faces[beyond];
    Edge& out = tile.edges[edge_numbers_[corner]];
    Edge& back = tile.edges[edge_numbers_[own.twin]];
    out.tile = back.tile = tile.slot;
    out.portal = back.portal = tile.portal_count++;
    lead_to(out, beyond, there);
    lead_to(back, own.polygon, here);
    ++exits_[own.polygon];
    ++exits_[beyond];
    if (here.group == there.group) return;
    add_border({here.group, tile.slot, there.group});
    add_border({there.group, tile.slot, here.group});
    if (here.area == there.area) return;
    // A search crosses it otherwise in each direction, so each has its own numbers.
    out.crossings = back.crossings = crossings_between(out.from, back.from, layout_) & 0xfU;
    back.portal = tile.portal_count + out.crossings;
    tile.portal_count = back.portal + 1 + back.crossings;
}

/// Makes an edge of each side, as if the tile had no neighbours, and counts each polygon's exits.
void Stitcher::make_rings(Tile& tile) {
    const TileShape& shape = tile.shape;
    const std::size_t size = shape.corners.size() + shape.polygons.size();
    reset_to_room(tile.edges, edge_room(tile, size));
    tile.edges.resize(size);
    grow_to(edge_numbers_, shape.corners.size());
    grow_to(shared_, shape.corners.size());
    exits_.resize(shape.polygons.size());
    // Until the edges are placed, `exits_` holds how many closing edges come before each ring.
    std::uint32_t rings = 0;
    for_each_ring(shape, [&](std::uint32_t polygon) {
        const Polygon ring = shape.polygons[polygon];
        tile.faces[polygon].first_edge = ring.first_corner + rings;
        tile.faces[polygon].edge_count = ring.corner_count;
        Edge& closing = tile.edges[ring.first_corner + rings + ring.corner_count];
        closing.from = on_lattice(tile, ring.first_corner);
        closing.vertex = tile.vertices[ring.first_corner];
        exits_[polygon] = rings++;
    });
    const Point origin = tile.origin;
    const auto place_edge = [&](const Corner& corner, std::uint32_t index) {
        Edge& edge = tile.edges[edge_numbers_[index] = index + exits_[corner.polygon]];
        edge.from = {origin.x + corner.at.x, origin.z + corner.at.z};
        edge.vertex = tile.vertices[index];
        return corner.twin < index;
    };
    const auto shared = corners_where(shape, std::span(shared_).first(shape.corners.size()), place_edge);
    std::ranges::fill(exits_, 0);
    tile.portal_count = 0;
    for (const std::uint32_t corner : shared) join_within(tile, corner);
    tile.inner_portal_count = tile.portal_count;
    tile.vertex_count = tile.corner_vertex_count;
}

/// `joins` are those of one span, by `low`. What they leave uncovered is wall.
void Stitcher::add_seam_edges(Tile& tile, const Tile& other, int side, std::span<const Join> joins) {
    const std::uint32_t corner = joins.front().span->corner;
    const Face& here = owner(tile, corner).face();
    const Point end = on_lattice(tile, tile.shape.next(corner));
    Point reached = on_lattice(tile, corner);
    const bool rising = reached < end;
    std::uint32_t vertex = tile.vertices[corner];
    const auto add_edge = [&](Point from) -> Edge& {
        Edge& edge = spliced_.emplace_back();
        edge.from = from;
        edge.vertex = std::exchange(vertex, none);  // `place_rings` numbers those after the first.
        return edge;
    };
    for (std::size_t i = 0; i < joins.size(); ++i) {
        const Join& join = joins[rising ? i : joins.size() - 1 - i];
        const Point from = on_side(tile.origin, side, rising ? join.low : join.high, layout_);
        if (from != reached) add_edge(reached);
        reached = on_side(tile.origin, side, rising ? join.high : join.low, layout_);
        const Face& there = other.faces[join.other_polygon];
        Edge& edge = add_edge(from);
        edge.tile = other.slot;
        edge.portal = tile.portal_count;
        lead_to(edge, join.other_polygon, there);
        if (there.area != here.area) edge.crossings = crossings_between(from, reached, layout_) & 0xfU;
        tile.portal_count += 1 + edge.crossings;
        add_border({here.group, other.slot, there.group});
    }
    if (reached != end) add_edge(reached);
}

/// Whether it has too many exits to be a pocket, whatever lies beyond the sides that are being stitched.
bool Stitcher::is_thoroughfare(Place place) const {
    int exits = 0;
    for (const Edge& edge : place.edges()) {
        const int weight = edge.tile == place.tile->slot ? 1 : 2 * static_cast<int>(is_settled(edge.tile));
        exits += weight & -static_cast<int>(edge.area != 0) & -static_cast<int>(!edge.into_pocket);
    }
    return exits > 1;
}

/// Replaces the edges of a side's seams, or lists them for `splice`. `other` may be null.
void Stitcher::stitch_side(Tile& tile, const Tile* other, int side) {
    joins_.clear();
    if (other != nullptr) find_joins(tile, *other, side);
    std::span<const Join> rest = joins_;
    for (const SeamSpan& span : tile.seams_on(side)) {
        const auto end = std::ranges::find_if(rest, [&](const Join& join) { return join.span != &span; });
        const std::span<const Join> joins(rest.begin(), end);
        rest = {end, rest.end()};
        const std::span<Edge> old = edges_along(tile, span.corner);
        if (joins.empty() == has_portal(old) && pockets_hold_)
            pockets_hold_ = is_thoroughfare(owner(tile, span.corner));
        const std::uint32_t source = count_of(spliced_);
        if (joins.empty()) {
            spliced_.push_back({.from = old.front().from, .vertex = old.front().vertex});
        } else {
            add_seam_edges(tile, *other, side, joins);
        }
        const std::uint32_t count = count_of(spliced_) - source;
        if (count == 1 && old.size() == 1) {
            old.front() = spliced_.back();
            spliced_.pop_back();
        } else {
            splices_.push_back({.first = static_cast<std::uint32_t>(old.data() - tile.edges.data()),
                                .old_count = count_of(old),
                                .source = source,
                                .count = count,
                                .polygon = tile.shape.corners[span.corner].polygon});
        }
    }
}

/// Moves the edges that stay, in place, and puts the new ones between them.
void Stitcher::splice(Tile& tile) {
    std::ranges::sort(splices_, {}, &Splice::first);
    std::ptrdiff_t shift = 0;
    for (Splice& one : splices_) {
        one.shift = shift += std::ptrdiff_t{0} + one.count - one.old_count;
        tile.faces[one.polygon].edge_count += one.count - one.old_count;
    }
    const std::size_t old_size = tile.edges.size();
    const std::size_t size = old_size + shift;
    if (size > tile.edges.capacity()) set_room(tile.edges, size);
    grow_to(tile.edges, size);
    Edge* const edges = tile.edges.data();
    const auto move_run_after = [&](std::size_t index) {
        const Splice& one = splices_[index];
        const std::size_t first = one.first + one.old_count;
        const std::size_t end = index + 1 < splices_.size() ? splices_[index + 1].first : old_size;
        std::memmove(edges + first + one.shift, edges + first, (end - first) * sizeof(Edge));
    };
    for (std::size_t index = 0; index < splices_.size(); ++index) {
        if (splices_[index].shift < 0) move_run_after(index);
    }
    for (std::size_t index = splices_.size(); index-- > 0;) {
        const Splice& one = splices_[index];
        if (one.shift > 0) move_run_after(index);
        std::copy_n(&spliced_[one.source], one.count,
                    edges + one.first + one.old_count + one.shift - one.count);
    }
    tile.edges.resize(size);
    set_room(tile.edges, edge_room(tile, size));
    place_rings(tile);
}

/// Also counts each polygon's exits within the tile.
void Stitcher::clear_pockets(Tile& tile) {
    for (Edge& edge : tile.edges) edge.into_pocket = false;
    exits_.assign(tile.faces.size(), 0);
    for (const Corner& corner : tile.shape.corners)
        exits_[corner.polygon] += static_cast<std::uint32_t>(corner.twin < Corner::seam);
}

/// Peels off polygons that have one exit, a layer at a time.
void Stitcher::mark_pockets(Tile& tile) {
    for (const SeamSpan& span : tile.seams) {  // One that leads out of the tile is never a pocket.
        exits_[tile.shape.corners[span.corner].polygon] +=
            2 * static_cast<std::uint32_t>(has_portal(edges_along(tile, span.corner)));
    }
    grow_to(ends_, tile.faces.size() + 1);
    std::size_t count = 0;
    const auto list_if_end = [&](std::uint32_t polygon) {
        ends_[count] = polygon;
        count += static_cast<std::size_t>(exits_[polygon] == 1);
    };
    for_each_ring(tile.shape, list_if_end);
    std::size_t first = 0;
    for (std::uint32_t depth = 0; depth < pocket_depth && first < count; ++depth) {
        for (const std::size_t end = count; first < end; ++first) {
            const std::uint32_t polygon = ends_[first];
            const Edge* const out = only_exit({&tile, polygon});
            if (out == nullptr) continue;
            Edge* in = &tile.edges[tile.faces[out->polygon].first_edge];
            while (in->area == 0 || in->tile != tile.slot || in->polygon != polygon) ++in;
            in->into_pocket = true;
            --exits_[out->polygon];
            list_if_end(out->polygon);
        }
    }
}

void Stitcher::stitch(Tile& tile, const Neighbors& neighbors, unsigned settled) {
    const bool is_new = settled % (1U << side_count) == 0;
    for (int side = 0; side < side_count; ++side) {
        const bool stays = (settled >> side & 1U) != 0 && neighbors[side] != nullptr;
        settled_slots_[side] = stays ? neighbors[side]->slot : none;
    }
    constexpr std::size_t usual = 8;
    joins_.reserve(usual);
    borders_.reserve(usual);
    spliced_.reserve(usual);
    splices_.reserve(usual);
    borders_.clear();
    spliced_.clear();
    splices_.clear();
    pockets_hold_ = !is_new;
    if (is_new) {
        make_rings(tile);
    } else {
        for (const GroupBorder& border : tile.borders) {
            if (border.other_tile == tile.slot || is_settled(border.other_tile)) borders_.push_back(border);
        }
    }

    tile.portal_count = tile.inner_portal_count;
    for (int side = 0; side < side_count; ++side) {
        if (settled_slots_[side] != none) {
            renumber_portals(tile, side);
        } else if (neighbors[side] != nullptr || (!is_new && (settled >> side & 1U) == 0)) {
            stitch_side(tile, neighbors[side], side);
        }
    }
    if (!splices_.empty()) splice(tile);
    if (!pockets_hold_) {
        if (!is_new) clear_pockets(tile);
        mark_pockets(tile);
    }
    sort_and_drop_repeats(borders_);
    reset_to_room(tile.borders,
                  std::max(borders_.size(), std::min<std::size_t>(tile.seams.size(), side_count)));
    tile.borders = borders_;
}

}  // namespace wend::detail
