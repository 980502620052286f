#pragma once

#include "mesh/tile/funnel.hpp"
#include "mesh/world/locate.hpp"

namespace wend::detail {

/// One polygon of a path, and how it is entered.
struct Leg {
    Place place;
    const Edge* portal = nullptr;   ///< In the polygon before; null for the first, and after a link.
    Funnel funnel{};                ///< Of that portal.
    const LinkArc* link = nullptr;  ///< In place of a portal.
    VecXZ pin{};                    ///< Where a pinned funnel crosses the portal.

    /// Not pinned, and yet to be given its funnel.
    static Leg through(const MeshView& view, const Edge& portal) {
        return {view.mesh.tiles().beyond(portal), &portal, {0, 0, 1}};
    }
};

/// Whether a leg only undoes the last of some others.
inline bool returns(std::span<const Leg> legs, const Leg& leg) {
    return legs.size() >= 2 && leg.place == legs[legs.size() - 2].place && !leg.funnel.is_pinned() &&
           !legs.back().funnel.is_pinned();
}

inline void add_leg(Vector<Leg>& legs, const Leg& leg) {
    if (returns(legs, leg)) {
        legs.pop_back();
    } else {
        legs.push_back(leg);
    }
}

inline void drop_returns(Vector<Leg>& legs) {
    std::size_t kept = 0;
    for (const Leg& leg : legs) {
        if (returns(std::span(legs).first(kept), leg)) {
            --kept;
        } else {
            legs[kept++] = leg;
        }
    }
    legs.resize(kept);
}

}  // namespace wend::detail
