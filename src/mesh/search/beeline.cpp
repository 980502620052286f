#include "mesh/search/beeline.hpp"

#include "mesh/tile/cone.hpp"

namespace wend::detail {
namespace {

/// Walls and portals that one detour may pass.
constexpr int most_detour_edges = 96;

}  // namespace

Beeline::Beeline(Memory* memory) : detours_{Vector<Leg>(memory), Vector<Leg>(memory)} {
    for (Vector<Leg>& detour : detours_) detour.reserve(most_detour_edges);
}

double Beeline::fraction(const Edge& edge) const {
    const VecXZ along = edge.end() - edge.start();
    return cross(edge.start() - start_, along) / cross(line_, along);
}

const Edge* Beeline::exit_from(Place place) const {
    const std::span<const Edge> ring = place.edges();
    bool on_right = side(ring[0].start()) <= 0;
    for (const Edge& edge : ring) {
        const bool was_on_right = std::exchange(on_right, side(edge.end()) <= 0);
        if (was_on_right && !on_right) return &edge;
    }
    return nullptr;
}

/// Follows the outline from a wall across the line to the next, no further out than `widest`, which becomes
/// how far out it went. It gives no edge if it fails.
Beeline::Wall Beeline::skirt(const MeshView& view, Wall wall, bool leftwards, double& widest) {
    Vector<Leg>& legs = detours_[leftwards ? 1 : 0];
    legs.clear();
    double furthest = 0;
    for (int steps = 0; steps < most_detour_edges; ++steps) {
        const std::span<const Edge> ring = wall.place.edges();
        wall.edge = leftwards ? next_in(ring, wall.edge) : previous_in(ring, wall.edge);
        const Point near_end = (wall.edge + (leftwards ? 0 : 1))->from;
        furthest = std::max(furthest, std::abs(side(near_end.vec())));
        if (furthest > widest) break;
        if (view.allows(*wall.edge)) {
            legs.push_back(Leg::through(view, *wall.edge));
            wall = {legs.back().place, edge_from(legs.back().place.edges(), (wall.edge + 1)->from)};
        } else if (side(wall.edge->start()) > 0 && side(wall.edge->end()) <= 0) {
            widest = furthest;
            return wall;
        }
    }
    return {};
}

bool Beeline::follow(const MeshView& view, const Spot& start, const Spot& goal, double slack,
                     Vector<Leg>& legs) {
    start_ = start.at;
    line_ = goal.at - start.at;
    legs.assign(1, {start.place});
    for (double reached = 0; legs.back().place != goal.place;) {
        const Wall exit{legs.back().place, exit_from(legs.back().place)};
        if (exit.edge == nullptr) return false;
        if (view.allows(*exit.edge)) {
            if (cross(exit.edge->end() - exit.edge->start(), goal.at - exit.edge->start()) > 0) return false;
            add_leg(legs, Leg::through(view, *exit.edge));
            continue;
        }
        const double blocked = std::max(fraction(*exit.edge), reached);
        if (blocked >= 1) return false;
        double widest = length_squared(line_) * std::sqrt(2 * slack * blocked * (1 - blocked));
        const Wall right = skirt(view, exit, false, widest);
        const Wall left = skirt(view, exit, true, widest);
        const Edge* const beyond = left.edge != nullptr ? left.edge : right.edge;
        reached = beyond != nullptr ? fraction(*beyond) : 0;
        if (reached <= blocked) return false;
        for (const Leg& leg : detours_[left.edge != nullptr ? 1 : 0]) add_leg(legs, leg);
    }
    return true;
}

}  // namespace wend::detail
