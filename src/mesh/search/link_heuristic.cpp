#include "mesh/search/link_heuristic.hpp"

#include <tuple>

namespace wend::detail {

void LinkHeuristic::aim(const MeshView& view, VecXZ goal, double spread, LinkUse use) {
    shortcuts_.clear();
    anywhere_ = infinity;
    if (use == LinkUse::never) return;
    if (view.mesh.shortcuts().arcs().size() > 8 * most_shortcuts) {  // Even to read them would take too long.
        anywhere_ = 0;
        return;
    }
    const double rate = view.filter.cheapest;
    const auto on_foot = [&](VecXZ from) { return rate * std::max(length(goal - from) - spread, 0.0); };
    std::size_t count = 0;
    double least_onward = infinity;
    for (const LinkArc& link : view.mesh.shortcuts().arcs()) {
        const double link_cost = view.filter.cost_of(link);
        if (link_cost >= rate * length(link.other_at - link.at)) continue;
        Shortcut shortcut{link.at, link.other_at, link_cost, 0};
        if (use == LinkUse::backwards) std::swap(shortcut.entrance, shortcut.exit);
        shortcut.onward = link_cost + on_foot(shortcut.exit);
        least_onward = std::min(least_onward, shortcut.onward);
        if (++count <= most_shortcuts) shortcuts_.push_back(shortcut);
    }
    if (count > most_shortcuts) {
        anywhere_ = least_onward;
        shortcuts_.clear();
    }
    std::ranges::sort(shortcuts_, {}, [](const Shortcut& one) {
        return std::tuple(one.entrance.x, one.entrance.z, one.exit.x, one.exit.z, one.link_cost);
    });
    // Dijkstra's search back from the goal, since one shortcut may lead to another.
    for (auto first = shortcuts_.begin(); first != shortcuts_.end(); ++first) {
        std::iter_swap(first, std::ranges::min_element(first, shortcuts_.end(), {}, &Shortcut::onward));
        for (Shortcut& shortcut : std::span(first + 1, shortcuts_.end()))
            shortcut.onward =
                std::min(shortcut.onward,
                         shortcut.link_cost + rate * length(first->entrance - shortcut.exit) + first->onward);
    }
    std::erase_if(shortcuts_,
                  [&](const Shortcut& shortcut) { return shortcut.onward >= on_foot(shortcut.entrance); });
}

}  // namespace wend::detail
