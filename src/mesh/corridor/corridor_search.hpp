#pragma once

#include "mesh/corridor/path_corridor.hpp"
#include "mesh/search/leg_search.hpp"
#include "mesh/search/premises.hpp"
#include "mesh/search/shortfall.hpp"
#include "mesh/search/string_puller.hpp"

namespace wend::detail {

/// Finds corridors to one goal from any number of starts that are joined to it, a slice of work at a time.
/// Several starts share one search, which runs from the goal.
class CorridorSearch {
public:
    explicit CorridorSearch(Memory* memory)
        : search_(memory), puller_(memory), ends_(memory), end_slots_(memory) {}

    void reserve(std::size_t slots, std::size_t nodes, std::size_t starts);

    /// Replaces `out` with the straight line if no path can be cheaper.
    static bool go_straight(const MeshView& view, const Spot& start, const Spot& goal, Raycaster& raycaster,
                            PathCorridor& out);

    void begin(const MeshView& view, std::span<const Spot> starts, const Spot& goal);
    /// For a walk with no link that costs less than `limit`.
    void begin_within(const MeshView& view, const Spot& start, const Spot& goal, double limit);
    /// Call it after each edit. False unless the search so far would have gone just the same on the mesh as
    /// it is now.
    bool survives_edit(const MeshView& view) {
        const Premises before = std::exchange(premises_, Premises(view));
        return before.are_unchanged(view) && before.hold_for(view, end_slots_) &&
               before.hold_for(view, search_.slots()) && search_.survives_edit(view);
    }
    /// Expands at most `budget` nodes. True once the search has ended.
    bool advance(const MeshView& view, std::uint64_t budget) {
        return search_.advance(view, puller_.tree, budget);
    }
    [[nodiscard]] std::uint64_t expanded() const { return search_.expanded(); }
    /// After the end, replaces `out` with the path from one start. False, and `out` stays, if there is none.
    bool corridor_from(const MeshView& view, std::size_t start, PathCorridor& out);
    /// When that fails for a hindered body with a search of its own, makes it succeed with a path that ends
    /// as near as it can to `wanted`. `status` is what the path would have been.
    PathStatus fall_short(const MeshView& view, Shortfall& shortfall, PathStatus status, Vec3 wanted);
    /// Whether a search for one start got to its goal.
    [[nodiscard]] bool has_path() const { return search_.has_path(); }
    /// Or, if it did not, whether it got to another spot where the body fits.
    bool has_been_to(const MeshView& view, const Spot& spot) {
        return search_.portals().end_at(view, spot, puller_.tree);
    }
    /// Holds the tiles that it has gone through.
    [[nodiscard]] TileSpan span(const MeshView& view) const;

private:
    void begin(const MeshView& view, std::span<const Spot> starts, const Spot& goal, const SearchPlan& plan);
    VecXZ stop_at_first_link(const MeshView& view, PathCorridor& out);
    void drop_empty_visits();
    [[nodiscard]] std::uint8_t crossing_of(const Leg& leg, bool backwards) const;

    LegSearch search_;
    StringPuller puller_;
    Vector<Spot> ends_;  ///< What the search looks for.
    Spot start_;
    Vec3 goal_;
    Premises premises_;
    Vector<std::uint32_t> end_slots_;
};

}  // namespace wend::detail
