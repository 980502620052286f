// Shortest paths through a run of portals: Lee and Preparata's funnel, kept as a tree so that every
// branch of a search can share it.
#pragma once

#include "mesh/tile/tile.hpp"

namespace wend::detail {

/// A point at which a path may turn, and the cheapest known path to it.
struct Turn {
    VecXZ at;
    double cost;  ///< Quanta times area cost.
    std::uint32_t before;
};

/// The paths to the two ends of a portal, which part at `apex`. All three are indices of turns.
struct Funnel {
    std::uint32_t apex;
    std::uint32_t left;
    std::uint32_t right;

    /// For paths that start at a turn inside the polygon.
    static Funnel from(std::uint32_t turn) { return {turn, turn, turn}; }

    /// The path is held to one point: its start, or where it crosses a change of cost.
    [[nodiscard]] bool is_pinned() const { return left == right; }
};

class TurnTree {
public:
    enum class Side : std::uint8_t { middle, left, right };

    /// Where the path to a point leaves a funnel.
    struct Tangent {
        std::uint32_t turn;
        Side side;
    };

    /// The turn at a portal's end, and where its path leaves the funnel before it.
    struct Reached {
        std::uint32_t turn;
        Tangent from;
    };

    explicit TurnTree(Memory* memory) : turns_(memory) {}

    void reserve(std::size_t count) { turns_.reserve(count); }
    const Turn& operator[](std::uint32_t index) const { return turns_[index]; }

    Funnel restart(VecXZ start) {
        turns_.assign(1, {start, 0, none});
        return Funnel::from(0);
    }

    /// For paths that go on from the end of a link, as if from a new start.
    Funnel land(VecXZ at, double cost) {
        turns_.push_back({at, cost, none});
        return Funnel::from(count_of(turns_) - 1);
    }

    /// `point` must lie beyond the funnel's portal.
    [[nodiscard]] Tangent tangent(const Funnel& funnel, VecXZ point) const {
        for (std::uint32_t turn = funnel.left; turn > funnel.apex; turn = turns_[turn].before) {
            if (bend(turn, point) > 0) return {turn, Side::left};
        }
        for (std::uint32_t turn = funnel.right; turn > funnel.apex; turn = turns_[turn].before) {
            if (bend(turn, point) < 0) return {turn, Side::right};
        }
        return {funnel.apex, Side::middle};
    }

    [[nodiscard]] double cost_via(std::uint32_t turn, VecXZ point, double rate) const {
        return turns_[turn].cost + rate * length(point - turns_[turn].at);
    }

    /// Adds a turn at a point of the polygon beyond the funnel, which costs `rate` a quantum.
    Reached add(const Funnel& funnel, VecXZ point, double rate) {
        const Tangent from = tangent(funnel, point);
        turns_.push_back({point, cost_via(from.turn, point, rate), from.turn});
        return {count_of(turns_) - 1, from};
    }

    /// The same for a vertex, which may be an end of the funnel's portal already.
    Reached reach(const Funnel& funnel, VecXZ vertex, double rate) {
        if (turns_[funnel.left].at == vertex) return {funnel.left, {funnel.left, Side::left}};
        if (turns_[funnel.right].at == vertex) return {funnel.right, {funnel.right, Side::right}};
        return add(funnel, vertex, rate);
    }

    /// The funnel of the next portal, whose ends have been reached from `funnel`.
    static Funnel narrow(const Funnel& funnel, const Reached& right, const Reached& left) {
        std::uint32_t apex = funnel.apex;
        if (right.from.side == Side::left) apex = std::max(apex, right.from.turn);
        if (left.from.side == Side::right) apex = std::max(apex, left.from.turn);
        return {apex, left.turn, right.turn};
    }

private:
    /// Positive if a path through `turn` bends left to reach `point`.
    [[nodiscard]] double bend(std::uint32_t turn, VecXZ point) const {
        const VecXZ at = turns_[turn].at;
        return cross(at - turns_[turns_[turn].before].at, point - at);
    }

    Vector<Turn> turns_;
};

}  // namespace wend::detail
