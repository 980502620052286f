#include "mesh/index/gates.hpp"

#include <tuple>

namespace wend::detail {
namespace {

// In spacings.
constexpr double narrow_opening = 0.7;  ///< It has one gate, in its middle.
constexpr double wall_inset = 0.25;     ///< From an opening's end to its outermost gate.
constexpr double corner_inset = 0.4;    ///< The same at a tile's corner, round which other gates lie.
constexpr double street_inset = 0.05;   ///< The same where a street runs along the seam, and may turn there.
constexpr double busy_spacing = 0.55;
constexpr double most_detour = 0.06;   ///< To a gate, from a turn beside a busy seam.
constexpr double least_spacing = 0.3;  ///< On dear ground.

/// The same from both ends of a link.
auto order_of(const LinkArc& link, const Tile& tile) {
    const bool is_lesser = tile.shape.coord < link.other_tile->shape.coord;
    const auto here = std::tuple(link.polygon, link.at.x, link.at.z, link.leaves);
    const auto there = std::tuple(link.other_polygon, link.other_at.x, link.other_at.z, link.arrives);
    return std::tuple(link.id, is_lesser ? here : there, is_lesser ? there : here, link.cost, link.area);
}

/// Whether several links that are far cheaper than walking have an end in a tile. Paths that take those are
/// short, so the way round by a gate counts for more.
bool is_hub(const PricedGround& ground, const Tile& tile) {
    const auto is_shortcut = [&](const LinkArc& link) {
        const double on_foot =
            ground.filter.rate(tile.faces[link.polygon].area) * length(link.other_at - link.at);
        return ground.filter.cost_of(link) < on_foot / 2 &&
               may_move_gates(link.at, link.other_at, ground.layout);
    };
    return std::ranges::count_if(tile.link_arcs, is_shortcut) >= 2;
}

/// Whether a tile has so many things to go round that it matters just where a path crosses its seams.
bool is_cluttered(const TileShape& shape, const Layout& layout) {
    constexpr double most_polygons = 32;  // That touch a wall, in 128 cells square.
    const auto touches_wall = [&](const Polygon& polygon) {
        return std::ranges::count(shape.corners_of(polygon), Corner::wall, &Corner::twin) != 0;
    };
    const double side = std::max(layout.tile_cells / 128.0, 1.0);
    return static_cast<double>(std::ranges::count_if(shape.polygons, touches_wall)) >
           most_polygons * side * side;
}

bool is_busy(const PricedGround& ground, const Tile& tile) {
    return is_cluttered(tile.shape, ground.layout) || is_hub(ground, tile);
}

/// For two polygons of a tile that meet in plan at a point of its seam: whether they are one floor of one
/// cost.
bool goes_on(const PricedGround& ground, Place a, Place b, VecXZ at) {
    const Face& first = a.face();
    const Face& second = b.face();
    // Ground of one kind that is in two groups has something between its parts.
    const bool is_parted =
        first.group != second.group && first.area == second.area && first.flags == second.flags;
    if (is_parted || ground.filter.rate(first.area) != ground.filter.rate(second.area)) return false;
    return first.surface == second.surface ||
           std::abs(a.height(at, ground.layout) - b.height(at, ground.layout)) <= ground.layout.step_height();
}

}  // namespace

void GatePlanner::list_portals(const PricedGround& ground, const Tile& tile, int side) {
    portals_.clear();
    const auto along = [&](Point at) { return side < 2 ? at.z - tile.origin.z : at.x - tile.origin.x; };
    const Point corner = on_side(tile.origin, side, 0, ground.layout);
    const auto is_on_side = [&](Point at) { return side < 2 ? at.x == corner.x : at.z == corner.z; };
    for (const SeamSpan& span : tile.seams_on(side)) {
        const Place place{&tile, tile.shape.corners[span.corner].polygon};
        if (!ground.filter.allows(place.face())) continue;
        for (const Edge& edge : place.edges()) {
            const Edge& end = *(&edge + 1);
            const auto [low, high] = std::minmax({along(edge.from), along(end.from)});
            if (!ground.filter.allows(edge) || edge.tile == tile.slot || !is_on_side(edge.from) ||
                !is_on_side(end.from) || low < span.low || high > span.high)
                continue;
            const Place lesser = side % 2 == 0 ? ground.tiles.beyond(edge) : place;
            const Place greater = side % 2 == 0 ? place : ground.tiles.beyond(edge);
            portals_.push_back(
                {low,
                 high,
                 {lesser, greater},
                 std::min(ground.filter.rate(edge.area), ground.filter.rate(place.face().area)),
                 place.polygon,
                 static_cast<TileExit>(&edge - tile.edges.data())});
        }
    }
    std::ranges::sort(portals_, {}, [](const Portal& portal) {
        return std::tuple(portal.low, portal.places[0].polygon, portal.places[1].polygon);
    });
}

/// Two are one opening if the ground goes on from one to the other, on both sides of the seam.
void GatePlanner::join_portals(const PricedGround& ground, const Tile& tile, int side) {
    for (Portal& portal : portals_) {
        for (Portal& next : std::ranges::equal_range(portals_, portal.high, {}, &Portal::low)) {
            const VecXZ at = on_side(tile.origin, side, portal.high, ground.layout).vec();
            const auto is_joined = [&](Place a, Place b) { return goes_on(ground, a, b, at); };
            if (!next.is_first || !std::ranges::equal(portal.places, next.places, is_joined)) continue;
            next.is_first = false;
            portal.next = static_cast<std::uint32_t>(&next - portals_.data());
            break;
        }
    }
}

/// From one end of an opening to its outermost gate, in spacings. Paths keep close to the edge of dearer
/// ground.
double GatePlanner::inset_at(const Portal& portal, std::int32_t end, int side, const Layout& layout) const {
    const auto is_shallow = [&](Place place) {
        const Face& face = place.face();
        return (side < 2 ? face.max.x - face.min.x : face.max.z - face.min.z) <
               corner_inset * gate_spacing(layout);
    };
    if (end == 0 || end == layout.tile_quanta)
        return std::ranges::all_of(portal.places, is_shallow) ? street_inset : corner_inset;
    const auto is_dearer_neighbor = [&](const Portal& other) {
        return other.rate > portal.rate && (other.low == end || other.high == end);
    };
    return std::ranges::any_of(portals_, is_dearer_neighbor) ? 0 : wall_inset;
}

void GatePlanner::space_evenly(const Seam& seam, const Portal& first, const Portal& last) {
    // A detour to a gate costs more on dear ground.
    const double spacing = gate_spacing(seam.layout) * (seam.is_busy ? busy_spacing : 1) *
                           std::max(std::sqrt(seam.least_rate / first.rate), least_spacing);
    const double width = last.high - first.low;
    const double before = inset_at(first, first.low, seam.side, seam.layout);
    const double after = inset_at(last, last.high, seam.side, seam.layout);
    const double narrow =
        narrow_opening + std::min(before, wall_inset) + std::min(after, wall_inset) - 2 * wall_inset;
    if (width < spacing * narrow) {
        alongs_.assign(1, first.low + width / 2);
        return;
    }
    const std::int32_t gaps = std::max(round_to_int(width / spacing - before - after), 1);
    const double pitch = width / (gaps + before + after);
    alongs_.clear();
    for (std::int32_t i = 0; i <= gaps; ++i)
        alongs_.push_back(first.low + std::min(pitch * (before + i), width));
}

/// A path that turns just beside the seam, at a corner or a link, would go far out of its way to a gate.
void GatePlanner::add_beside_turns(const Seam& seam, const Portal& portal) {
    const double tolerance = most_detour * gate_spacing(seam.layout);
    const auto offer = [&](VecXZ turn) {
        const VecXZ offset = turn - seam.corner;
        const double along = std::clamp<double>(seam.side < 2 ? offset.z : offset.x, portal.low, portal.high);
        const auto distance_by = [&](double gate) { return length(turn - seam.at(gate)); };
        const auto next = std::ranges::lower_bound(alongs_, along);
        const double enough = distance_by(along) + tolerance;
        if ((next == alongs_.end() || distance_by(*next) > enough) &&
            (next == alongs_.begin() || distance_by(next[-1]) > enough))
            alongs_.insert(next, along);
    };
    for (const Place place : portal.places) {
        const TileShape& shape = place.tile->shape;
        const std::span<const Corner> ring = shape.corners_of(shape.polygons[place.polygon]);
        bool follows_wall = ring.back().twin == Corner::wall;
        for (const Corner& corner : ring) {
            if (std::exchange(follows_wall, corner.twin == Corner::wall) != (corner.twin == Corner::wall))
                offer(place.tile->origin.vec() + corner.at.vec());
        }
        for (const LinkArc& link : place.tile->links_of(place.polygon)) {
            if (may_move_gates(link.at, link.other_at, seam.layout)) offer(link.at);
        }
    }
}

void GatePlanner::add_opening(const Seam& seam, std::uint32_t first) {
    std::uint32_t last = first;
    while (portals_[last].next != none) last = portals_[last].next;
    space_evenly(seam, portals_[first], portals_[last]);
    for (std::uint32_t at = first; at != none && seam.is_busy; at = portals_[at].next)
        add_beside_turns(seam, portals_[at]);
    std::uint32_t at = first;
    for (const double along : alongs_) {
        while (portals_[at].high < along) at = portals_[at].next;
        gates_.push_back({{seam.beyond, seam.at(along)}, portals_[at].own_polygon, portals_[at].exit});
    }
}

void GatePlanner::add_links(const PricedGround& ground, const Tile& tile) {
    links_.clear();
    for (const LinkArc& link : tile.link_arcs) {
        if (link.other_tile != &tile && ground.allows(link) && ground.filter.allows(tile.faces[link.polygon]))
            links_.push_back(&link);
    }
    std::ranges::sort(links_, {},
                      [&](const LinkArc* link) { return std::pair(order_of(*link, tile), link); });
    for (const LinkArc* const link : links_) {
        gates_.push_back({{cell_name(link->other_tile->shape.coord), (link->at + link->other_at) * 0.5},
                          link->polygon,
                          static_cast<TileExit>(tile.edges.size() + (link - tile.link_arcs.data()))});
    }
}

std::span<const GatePlanner::Planned> GatePlanner::plan(const PricedGround& ground, const Tile& tile) {
    gates_.clear();
    const bool is_tile_busy = is_busy(ground, tile);
    for (int side = 0; side < side_count; ++side) {
        list_portals(ground, tile, side);
        if (portals_.empty()) continue;
        join_portals(ground, tile, side);
        const Tile& beyond = *ground.tiles.find(beside(tile.shape.coord, side));
        const Seam seam{.layout = ground.layout,
                        .side = side,
                        .corner = on_side(tile.origin, side, 0, ground.layout).vec(),
                        .beyond = cell_name(beyond.shape.coord),
                        .least_rate = std::ranges::min(portals_, {}, &Portal::rate).rate,
                        .is_busy = is_tile_busy || is_busy(ground, beyond)};
        for (std::uint32_t first = 0; first < portals_.size(); ++first) {
            if (portals_[first].is_first) add_opening(seam, first);
        }
    }
    add_links(ground, tile);
    for (std::uint32_t i = 0; i < gates_.size(); ++i) gates_[i].order = i;
    std::ranges::sort(gates_, {}, [](const Planned& one) { return std::pair(one.gate.beyond, one.order); });
    return gates_;
}

}  // namespace wend::detail
