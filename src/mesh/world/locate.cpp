#include "mesh/world/locate.hpp"

namespace wend::detail {
namespace {

/// Keeps the nearest of the points that it is offered. Distances are in metres, squared.
class Nearest {
public:
    Nearest(const MeshView& view, Vec3 position)
        : view_(view), position_(position), at_(view.layout().to_lattice(position)) {}

    [[nodiscard]] const Spot& best() const { return best_; }
    [[nodiscard]] VecXZ at() const { return at_; }
    /// In quanta.
    [[nodiscard]] double distance() const {
        return std::sqrt(best_squared_) * view_.layout().quanta_per_metre;
    }

    [[nodiscard]] double plan_squared(VecXZ point) const {
        return length_squared((point - at_) * view_.layout().quantum);
    }
    [[nodiscard]] bool could_improve(VecXZ point) const { return plan_squared(point) < best_squared_; }

    void offer(const Spot& spot) {
        const double rise = spot.position.y - position_.y;
        const double squared = plan_squared(spot.at) + rise * rise;
        if (squared >= best_squared_) return;
        best_squared_ = squared;
        best_ = spot;
    }

    /// The polygon's point straight above or below, which keeps the caller's x and z to the bit.
    [[nodiscard]] Spot projected(Place place) const {
        return {place, at_, {position_.x, place.height(at_, view_.layout()), position_.z}};
    }

    /// Calls `visit` with the nearest point of each of the polygon's walls that faces the position.
    template <class Visit>
    void for_each_wall_point(Place place, Visit visit) const {
        if (!could_improve(place.face().bounds().nearest(at_))) return;
        for (const Edge& edge : place.edges()) {
            if (view_.allows(edge) || cross(edge.end() - edge.start(), at_ - edge.start()) > 0) continue;
            const VecXZ point = nearest_on_segment(at_, edge.start(), edge.end());
            if (could_improve(point)) visit(point);
        }
    }

private:
    const MeshView& view_;
    Vec3 position_;
    VecXZ at_;
    Spot best_;
    double best_squared_ = infinity;
};

/// Ground that knows its barriers, and is no more than `headroom` straight below, beats the walls round it.
Spot find_spot(const MeshView& view, Vec3 position, Reach reach, double headroom) {
    const Layout& layout = view.layout();
    Nearest nearest(view, position);
    const auto in_reach = [&](const Spot& spot) {
        return std::abs(spot.position.y - position.y) <= reach.vertical;
    };
    Place beneath;
    for_each_polygon(view, {nearest.at(), nearest.at()}, [&](Place place) {
        if (!contains(place, nearest.at())) return;
        const Spot spot = nearest.projected(place);
        if (!in_reach(spot)) return;
        nearest.offer(spot);
        if (spot.position.y < position.y && position.y - spot.position.y <= headroom) beneath = place;
    });

    // A wall beats the ground underfoot only if it is on another level: a point held over a hillside
    // must not slide to a tree that stands higher up.
    const Spot underfoot = nearest.best();
    const double climb = layout.settings.walker.climb;
    const bool over_ground = underfoot.place.tile != nullptr;
    if (reach.across == 0 || (over_ground && std::abs(underfoot.position.y - position.y) <= climb / 2))
        return underfoot;
    if (beneath.tile != nullptr && beneath.tile->baked().barriers.are_known())
        return beneath == underfoot.place ? underfoot : nearest.projected(beneath);
    const double radius = std::min(reach.across * layout.quanta_per_metre, nearest.distance());
    for_each_polygon(view, Rect::around(nearest.at(), radius), [&](Place place) {
        nearest.for_each_wall_point(place, [&](VecXZ point) {
            const double across = std::sqrt(nearest.plan_squared(point));
            if (across > reach.across) return;
            const Spot spot = view.spot(place, point);
            const bool same_level = over_ground && std::abs(spot.position.y - underfoot.position.y) <=
                                                       climb + across * layout.steepest;
            if (in_reach(spot) && !same_level) nearest.offer(spot);
        });
    });
    return nearest.best();
}

}  // namespace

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
    return find_spot(view, position, reach, -infinity);
}

Spot spot_stood_over(const MeshView& view, Vec3 position, Reach reach) {
    return find_spot(view, position, reach, view.layout().settings.walker.height);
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
