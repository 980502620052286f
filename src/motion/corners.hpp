// How far ahead an agent may aim without leaving the ground that its route's search allowed.
#pragma once

#include <wend/motion/follower.hpp>

#include "base/containers.hpp"
#include "motion/line.hpp"

namespace wend::detail {

/// The arc length, up to `limit`, to which a straight line from `position` stays within `lane` of the route.
/// The agent's place is at `progress`, on `segment`.
double limit_in_lane(const RouteLine& line, std::size_t segment, Vec3 position, double lane, double progress,
                     double limit);

/// Replaces `turns` with the ends of a route of two points or more, the ends of its links, and the points
/// where it bends in plan.
void list_turns(const Route& route, double corner_clearance, Vector<RouteTurn>& turns);

/// For a route with no lane: the arc length, up to a lookahead past `progress`, that the turns let an agent
/// head for. `turns[behind]` is the last one at or before its segment.
double limit_by_turns(const RouteLine& line, std::span<const RouteTurn> turns, std::size_t behind,
                      const AgentMove& move, double progress, double lookahead);

/// An agent may begin anywhere in its route's first tile. This is the arc length at which it must join the
/// line or its lane; infinite once it has, or if it is not near that tile.
double limit_to_join(const RouteLine& line, const Clearance& clearance, const AgentMove& move,
                     double progress);

}  // namespace wend::detail
