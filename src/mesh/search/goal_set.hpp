#pragma once

#include "mesh/search/link_heuristic.hpp"

namespace wend::detail {

/// The goals of one search, and its heuristic: what bounds the cost of getting to the nearest.
class GoalSet {
public:
    explicit GoalSet(Memory* memory) : shortcuts(memory), homes_(memory), pockets_(memory) {}

    void reserve(std::size_t goals) {
        homes_.reserve(goals + 16);
        pockets_.reserve(goals * pocket_depth + 64);
        shortcuts.reserve();
    }

    /// There is at least one goal. No polygon holds any until `place` says so.
    void set(const MeshView& view, std::span<const Spot> goals, LinkUse links);
    /// Enables `landmarks`, if the mesh has them.
    void use_landmarks(const MeshView& view, std::span<const Spot> goals);
    /// The same, but only on a mesh of polygons. A baked one may lose them, which must change no path.
    void use_fixed_landmarks(const MeshView& view, std::span<const Spot> goals) {
        if (!view.layout().is_baked()) use_landmarks(view, goals);
    }

    void place(std::uint32_t goal, Place place);
    /// After the last `place`.
    void sort() {
        std::ranges::sort(homes_);
        sort_and_drop_repeats(pockets_);
    }
    /// Whether a portal of a tile leads only into a pocket that holds no goal and no link. A path that goes
    /// in must come back the same way, so it can gain nothing unless the ground there is cheaper.
    [[nodiscard]] bool is_dead_end(const Tile& tile, const Edge& edge) const {
        if (!edge.into_pocket || !tile.link_arcs.empty()) return false;
        return (pocket_bits_ >> edge.polygon % 64 & 1U) == 0 ||
               !std::ranges::binary_search(pockets_, key_of({&tile, edge.polygon}));
    }
    /// Calls `visit` with the index of each goal that a polygon holds, in order.
    template <class Visit>
    void for_each_goal_in(Place place, Visit visit) const {
        const std::uint64_t key = key_of(place);
        if (key - homes_.front().first > homes_.back().first - homes_.front().first) return;
        for (auto home = std::ranges::lower_bound(homes_, Home{key, 0});
             home != homes_.end() && home->first == key; ++home)
            visit(home->second);
    }

    /// Quanta in a straight line to the circle that holds the goals.
    [[nodiscard]] double distance_from(VecXZ point) const {
        return std::max(length(centre - point) - spread, 0.0);
    }
    /// No path from a spot costs less.
    [[nodiscard]] double least_cost(const MeshView& view, const Spot& from) const;

    VecXZ centre;
    double spread = 0;  ///< That circle's radius.
    LinkHeuristic shortcuts;
    LandmarkHeuristic landmarks;

private:
    using Home = std::pair<std::uint64_t, std::uint32_t>;

    static std::uint64_t key_of(Place place) {
        return std::uint64_t{place.tile->slot} << 32U | place.polygon;
    }

    Vector<Home> homes_;
    Vector<std::uint64_t> pockets_;  ///< The polygons from each goal to the mouth of its pocket.
    std::uint64_t pocket_bits_ = 0;  ///< Their indices modulo 64.
};

}  // namespace wend::detail
