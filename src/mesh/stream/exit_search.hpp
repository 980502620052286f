// Where to leave the resident tiles for a goal that they do not join to the start.
#pragma once

#include "mesh/stream/coarse_path.hpp"

namespace wend::detail {

/// Finds the way over the whole world to a goal, or else to the nearest point that can be got to, a slice of
/// work at a time. It holds no pointer into the mesh, so it can go on after any edit, though its answer may
/// then be out of date. It serves one mesh, on one thread at a time.
class ExitSearch {
public:
    enum class Stage : std::uint8_t {
        idle,
        placing,        ///< Finding the goal's cluster.
        searching,      ///< From that to the start.
        giving_up,      ///< There is no way,
        flooding,       ///< so it lists all that the start leads to,
        measuring,      ///< finds the nearest point of that,
        falling_short,  ///< and searches from there.
        done,
    };

    /// With the labels, this is all that a snapshot needs.
    struct State {
        Stage stage = Stage::idle;
        Vec3 asked;                 ///< The goal, as it was given.
        bool was_resident = false;  ///< It had a polygon.
        std::uint64_t terms = 0;    ///< A hash of the filter and the size.
        std::uint64_t wiring = 0;   ///< The stream's, when it began.
        Cluster start;
        Mark goal;
        bool is_rough = false;  ///< The goal's position has not been snapped.
        bool is_unreachable = false;
        Mark end;  ///< The goal, or the nearest point so far.
        std::uint32_t steps = 0;
        std::uint32_t flooded = 0;  ///< The clusters of `flood` whose passages have been followed.
    };

    explicit ExitSearch(Memory* memory) : path(memory), flood(memory), surveyor_(memory), passages_(memory) {}

    void reset() {
        state = {};
        path.labels.clear();
        path.estimate = {};
        flood.clear();
    }
    /// A goal with no polygon is looked for on absent tiles.
    void begin(const MeshView& view, const Spot& start, const Spot& goal);
    /// Takes what it spends from `budget`, in nodes. True once it has ended.
    bool advance(const MeshView& view, Reach reach, std::uint64_t& budget);
    /// With no budget, finds only whether the whole world has a path.
    bool connects(const MeshView& view, const Spot& start, const Spot& goal, Reach reach);

    /// Whether it was begun for that filter and size.
    [[nodiscard]] bool is_for(const MeshView& view) const;
    /// Whether it was, and no edit since then has joined or parted anything.
    [[nodiscard]] bool is_current(const MeshView& view) const;
    [[nodiscard]] bool has_goal(const Spot& goal) const {
        return state.asked == goal.position && state.was_resident == (goal.place.tile != nullptr);
    }
    /// Whether it has ended, and its answer holds for a start, which need not be the one that it began with.
    [[nodiscard]] bool covers(const MeshView& view, const Spot& start) const;
    /// For such a start, from which `reachable` has explored. Nothing if edits have spoilt it.
    std::optional<WorldExit> exit(const MeshView& view, const Spot& start,
                                  const ReachableIslands& reachable) {
        return path.exit(view, start, reachable, state.end.position);
    }

    /// Once it has found its goal unreachable: false if another surely is too.
    [[nodiscard]] bool may_lead_to(const MeshView& view, const Spot& goal, Reach reach) const;

    State state;
    CoarsePath path;
    LabelSet flood;  ///< What the start leads to, keyed by the least that its distance from the goal can be.

private:
    // Each does one piece of its stage's work, and gives the price of that.
    std::uint64_t step(const MeshView& view, Reach reach);
    std::uint64_t place_goal(const MeshView& view, Reach reach);
    std::uint64_t search(const MeshView& view);
    std::uint64_t spread(const MeshView& view);
    std::uint64_t give_up(const MeshView& view, Reach reach);
    std::uint64_t measure(const MeshView& view);

    [[nodiscard]] bool has_flooded() const { return state.flooded >= flood.all().size(); }
    [[nodiscard]] bool has_settled_start() const;
    void rank_flood(const MeshView& view);
    void offer_end(const MeshView& view, const Mark& mark);

    Surveyor surveyor_;
    Vector<Passage> passages_;
};

}  // namespace wend::detail
