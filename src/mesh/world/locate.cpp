#include "mesh/world/locate.hpp"

#include "mesh/world/prefetch.hpp"

namespace wend::detail {
namespace {

/// Keeps the nearest of the points that it is offered. Distances are in metres, squared.
class Nearest {
public:
    Nearest(const MeshView& view, Vec3 position)
        : view_(view), position_(position), at_(view.layout().to_lattice(position)) {}

    [[nodiscard]] const Spot& best() const { return best_; }
    /// Another polygon was as near, so the order of the offers decided.
    [[nodiscard]] bool is_tied() const { return is_tied_; }
    /// In quanta.
    [[nodiscard]] double distance() const {
        return std::sqrt(best_squared_) * view_.layout().quanta_per_metre;
    }

    [[nodiscard]] double plan_squared(VecXZ point) const {
        return length_squared((point - at_) * view_.layout().quantum);
    }
    [[nodiscard]] bool could_improve(VecXZ point) const { return plan_squared(point) <= best_squared_; }

    void offer(const Spot& spot) {
        const double rise = spot.position.y - position_.y;
        const double squared = plan_squared(spot.at) + rise * rise;
        if (squared == best_squared_ && spot.place != best_.place) is_tied_ = true;
        if (squared >= best_squared_) return;
        is_tied_ = false;
        best_squared_ = squared;
        best_ = spot;
    }

    /// Forgets the best, but not that nothing further can be.
    void start_again() { best_squared_ = best_squared_ * (1 + 1e-9) + 1e-30; }

    /// The polygon's point straight above or below, which keeps the caller's x and z to the bit.
    [[nodiscard]] Spot projected(Place place) const {
        return {place, at_, {position_.x, place.height(at_, view_.layout()), position_.z}};
    }

    /// Calls `visit` with the nearest point of each of the polygon's walls that faces the position.
    template <class Visit>
    void for_each_wall_point(Place place, Visit visit) const {
        const Face& face = place.face();
        const double rise =
            face.level == uneven ? 0 : face.level * view_.layout().settings.cell_height - position_.y;
        if (plan_squared(face.bounds().nearest(at_)) + rise * rise > best_squared_) return;
        VecXZ last{infinity, infinity};  // Two walls often have their common corner nearest.
        for (const Edge& edge : place.edges()) {
            if (view_.allows(edge) || cross(edge.end() - edge.start(), at_ - edge.start()) > 0) continue;
            const VecXZ point = nearest_on_segment(at_, edge.start(), edge.end());
            if (std::exchange(last, point) != point && could_improve(point)) visit(point);
        }
    }

private:
    const MeshView& view_;
    Vec3 position_;
    VecXZ at_;
    Spot best_;
    double best_squared_ = infinity;
    bool is_tied_ = false;
};

/// As `for_each_polygon` for a point, but for those that cannot be stood on too. It is quicker in the usual
/// case, where the point touches just one bucket. False if it does not, and then nothing is visited.
template <class Visit>
bool for_each_polygon_in_bucket(const MeshView& view, VecXZ at, Visit visit) {
    if (std::max(std::abs(at.x), std::abs(at.z)) >= max_lattice) return false;
    const std::int32_t side = view.layout().tile_quanta;
    const Point low{floor_to_int(at.x - touch), floor_to_int(at.z - touch)};
    const Point high{floor_to_int(at.x + touch), floor_to_int(at.z + touch)};
    const auto tile_of = [&](std::int32_t quanta) {
        return (quanta < 0 ? quanta - side + 1 : quanta) / side;
    };
    const Tile* const tile = view.mesh.tiles().find({tile_of(low.x), tile_of(low.z)});
    if (tile == nullptr) return false;
    if (gains_by_prefetch(view.mesh)) prefetch_for_snap(*tile);
    const Point first{low.x - tile->origin.x, low.z - tile->origin.z};
    const Point last{high.x - tile->origin.x, high.z - tile->origin.z};
    if (std::max(last.x, last.z) >= side ||
        ((first.x ^ last.x) | (first.z ^ last.z)) >> tile->bucket_shift != 0)
        return false;
    const Int4 least{INT32_MIN, INT32_MIN, ceil_to_int(at.x - touch), ceil_to_int(at.z - touch)};
    const Int4 most{high.x, high.z, INT32_MAX, INT32_MAX};
    for_each_bounded(*tile,
                     tile->polygons_near({first.x >> tile->bucket_shift, first.z >> tile->bucket_shift}),
                     least, most, visit);
    return true;
}

/// A wall beats the ground underfoot only if it is on another level: a point held over a hillside must not
/// slide to a tree that stands higher up.
Spot nearest_with_walls(const MeshView& view, Vec3 position, Reach reach, const Column& column) {
    const Layout& layout = view.layout();
    const bool over_ground = column.nearest.tile != nullptr;
    Nearest nearest(view, position);
    if (over_ground) nearest.offer(column.spot(position));
    const auto offer_walls = [&](Place place) {
        nearest.for_each_wall_point(place, [&](VecXZ point) {
            const double across = std::sqrt(nearest.plan_squared(point));
            if (across > reach.across) return;
            const Spot spot = view.spot(place, point);
            const bool same_level =
                over_ground && std::abs(spot.position.y - column.height) <=
                                   layout.settings.walker.climb + across * layout.steepest;
            if (std::abs(spot.position.y - position.y) <= reach.vertical && !same_level) nearest.offer(spot);
        });
    };
    const double radius = std::min(reach.across * layout.quanta_per_metre, nearest.distance());
    // Most such positions are in the strip that the mesh leaves along a wall, so a small search comes first.
    const double close =
        2 * std::max(layout.settings.walker.radius * layout.quanta_per_metre, layout.cell_quanta);
    if (close < radius) {
        for_each_polygon(view, Rect::around(column.at, close), offer_walls);
        if (nearest.distance() < close && !nearest.is_tied()) return nearest.best();
        nearest.start_again();
        if (over_ground) nearest.offer(column.spot(position));
    }
    for_each_polygon(view, Rect::around(column.at, radius), offer_walls);
    return nearest.best();
}

/// Whether the column alone decides what is nearest.
bool is_settled(const MeshView& view, Vec3 position, Reach reach, const Column& column) {
    return reach.across == 0 || column.holds(position, view.layout().settings.walker);
}

Spot spot_or_none(const Column& column, Vec3 position) {
    return column.nearest.tile != nullptr ? column.spot(position) : Spot{};
}

}  // namespace

Column column_at(const MeshView& view, const Vec3& position, double vertical_reach) {
    const Layout& layout = view.layout();
    const VecXZ at = layout.to_lattice(position);
    Column column;
    column.at.x = at.x;  // Copied whole, it would go through the stack and stall.
    column.at.z = at.z;
    double least = infinity;
    const auto consider = [&](Place place) {
        if (!contains(place, at) || !view.can_stand_on(place)) return;
        const double height = place.height(at, layout);
        const double drop = position.y - height;
        if (std::abs(drop) > vertical_reach) return;
        if (drop > 0 && drop <= layout.settings.walker.height) column.beneath = place;
        if (drop * drop >= least) return;
        least = drop * drop;
        column.nearest = place;
        column.height = height;
    };
    if (!for_each_polygon_in_bucket(view, at, consider)) for_each_polygon(view, {at, at}, consider);
    return column;
}

VecXZ pull_inside(Place place, VecXZ at) {
    const auto is_outside = [&](const Edge& edge) {
        return cross(edge.end() - edge.start(), at - edge.start()) < 0;
    };
    if (std::ranges::none_of(place.edges(), is_outside)) return at;
    // All sides are tried: of several in one line, rounding may put the point outside only a distant one.
    VecXZ best = at;
    double least = infinity;
    for (const Edge& edge : place.edges()) {
        const VecXZ point = nearest_on_segment(at, edge.start(), edge.end());
        if (length_squared(point - at) < least) best = point;
        least = std::min(least, length_squared(point - at));
    }
    return best;
}

Spot nearest_spot(const MeshView& view, Vec3 position, Reach reach) {
    const Column column = column_at(view, position, reach.vertical);
    return is_settled(view, position, reach, column) ? spot_or_none(column, position)
                                                     : nearest_with_walls(view, position, reach, column);
}

Spot spot_stood_over(const MeshView& view, Vec3 position, Reach reach, const Column& column) {
    if (is_settled(view, position, reach, column)) return spot_or_none(column, position);
    const Place beneath = column.beneath;
    if (beneath.tile == nullptr || !beneath.tile->baked().barriers.are_known())
        return nearest_with_walls(view, position, reach, column);
    if (beneath == column.nearest) return column.spot(position);
    return {beneath, column.at, {position.x, beneath.height(column.at, view.layout()), position.z}};
}

Spot spot_underfoot(const MeshView& view, Vec3 position) {
    return nearest_spot(view, position, {0, view.layout().step_height()});
}

void ReachableIslands::explore(const MeshView& view, Place start) {
    const Islands& islands = view.islands();
    for (const std::uint32_t island : members_) is_member_[island] = false;
    grow_to(is_member_, islands.limit());
    members_.assign(1, view.island_of(start));
    is_member_[members_[0]] = true;
    for (std::size_t i = 0; i < members_.size(); ++i) {
        islands.for_each_connection(members_[i], [&](std::uint32_t to) {
            if (!is_member_[to]) members_.push_back(to);
            is_member_[to] = true;
        });
    }
}

Spot nearest_reachable(const MeshView& view, const Spot& start, const Spot& goal,
                       const ReachableIslands* by_links) {
    const Layout& layout = view.layout();
    const Islands& islands = view.islands();
    const std::uint32_t island = view.island_of(start.place);
    Nearest nearest(view, goal.position);
    nearest.offer(start);
    const auto search = [&](const Tile& tile) {
        const Rect extent = layout.extent_of(tile.shape.coord);
        if (!nearest.could_improve(extent.nearest(goal.at))) return;
        std::uint32_t group = none;
        bool on_island = false;
        for (std::uint32_t polygon = 0; polygon < tile.faces.size(); ++polygon) {
            const Place place{&tile, polygon};
            if (std::exchange(group, place.face().group) != place.face().group)
                on_island = by_links != nullptr ? by_links->holds(islands.island_of(tile, group))
                                                : islands.island_of(tile, group) == island;
            if (!on_island) continue;
            if (place.face().bounds().nearest(goal.at) == goal.at && contains(place, goal.at)) {
                nearest.offer(nearest.projected(place));
            } else {
                nearest.for_each_wall_point(place,
                                            [&](VecXZ point) { nearest.offer(view.spot(place, point)); });
            }
        }
    };
    // Squares of doubling size round the goal, each searching only the tiles that the last did not.
    const MeshTilePos centre =
        goal.place.tile != nullptr ? goal.place.tile->shape.coord : layout.tile_at(goal.at);
    for (std::int32_t done = -1, next = 0;
         static_cast<double>(done) * layout.tile_quanta < nearest.distance() && done <= 2 * layout.max_tile;
         done = next, next = 2 * next + 1) {
        view.mesh.tiles().for_each_in(TileSpan::around(centre, next), [&](const Tile& tile) {
            const MeshTilePos at = tile.shape.coord;
            if (std::max(std::abs(at.x - centre.x), std::abs(at.z - centre.z)) > done) search(tile);
        });
    }
    return nearest.best();
}

}  // namespace wend::detail
