// Finds places where an agent can be put without touching another.
#pragma once

#include "crowd/crowd_data.hpp"

namespace wend::detail {

using Crowds = std::span<CrowdData* const>;

/// Whether `test(crowd, index)` holds for another agent that was near a point when the grid was sorted.
template <class Test>
bool any_other_near(Crowds crowds, const Agent& agent, VecXZ at, Test test) {
    double reach = 0;
    for (CrowdData* crowd : crowds) reach = std::max<double>(reach, crowd->girth().largest);
    bool found = false;
    crowds[0]->grid.for_each_in(Rect::around(at, 2 * agent.radius + reach), [&](const Body& body) {
        const CrowdData& crowd = *crowds[body.crowd];
        found = found || (&crowd.agents[body.index] != &agent && test(crowd, body.index));
    });
    return found;
}

/// Whether an agent would touch another that it meets, if it stood at a place.
inline bool would_touch(const Agent& agent, const Errand& errand, Vec3 place, const Agent& other) {
    const bool meet = (agent.avoids & other.layers) != 0 || (other.avoids & errand.settings.layers) != 0;
    return meet && !is_aloft(other.crossing) &&
           std::abs(other.position.y - place.y) < std::max(agent.span, other.span) &&
           plan_distance(other.position, place) < 1.001 * (agent.radius + other.radius);
}

inline bool has_room(Crowds crowds, const Agent& agent, const Errand& errand, Vec3 place) {
    return !any_other_near(crowds, agent, plan(place), [&](const CrowdData& crowd, std::uint32_t index) {
        return would_touch(agent, errand, place, crowd.agents[index]);
    });
}

}  // namespace wend::detail
