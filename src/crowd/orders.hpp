// Changes to what an agent is doing, which calls, steps and the planner share.
#pragma once

#include "crowd/crowd_data.hpp"

namespace wend::detail {

/// Seconds for which an agent that was pushed off its goal walks back without claiming the right of way.
inline constexpr float homing_seconds = 12;

/// Ends its last order and gives it another, with no path yet.
void give_order(CrowdData& crowd, std::uint32_t index, Order order);
/// `target` is on the mesh, unless it is walled off, is under an obstacle, or its tile is not loaded.
void send_to(CrowdData& crowd, std::uint32_t index, Vec3 target);
/// Where it should end up for its target. That has no polygon if there is no such ground.
Spot goal_of(CrowdData& crowd, std::uint32_t index);
/// For one that is not parked.
bool can_reach_goal(CrowdData& crowd, std::uint32_t index);
/// Makes its path, which was for `old`, lead to its present target, or else asks for another.
void follow_target(CrowdData& crowd, std::uint32_t index, Vec3 old);

/// Puts it in line for a search, if it has anywhere to go. It keeps any path that it has until then.
void ask_for_path(CrowdData& crowd, std::uint32_t index);
/// The same, even if a path is being searched for, which it takes first.
void ask_again(CrowdData& crowd, std::uint32_t index);
/// Forgets its path, and any that is being searched for.
void drop_path(CrowdData& crowd, std::uint32_t index);
/// Sets it off along a corridor that is new.
void take_path(CrowdData& crowd, std::uint32_t index, PathStatus status);

/// Puts it on a spot, leaving its path to the caller.
void stand_on(CrowdData& crowd, std::uint32_t index, const Spot& spot);
/// Takes it off the mesh, where it is.
void park(Agent& agent);
/// It has stepped into a neighbouring polygon.
void enter_polygon(Agent& agent, Errand& errand, Place place);

void report_blocked(Agent& agent, std::uint16_t& mail);
/// Only its first arrival at a target is an event.
void arrive(Agent& agent, Errand& errand, std::uint16_t& mail);
/// If it had arrived, it is moving again.
void displace(Agent& agent, Errand& errand);

}  // namespace wend::detail
