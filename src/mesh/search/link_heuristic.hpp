#pragma once

#include "mesh/world/locate.hpp"

namespace wend::detail {

/// A search from the goal takes links backwards.
enum class LinkUse : std::uint8_t { never, forwards, backwards };

inline bool may_take(const LinkArc& link, LinkUse use) {
    return use == LinkUse::forwards ? link.leaves : use == LinkUse::backwards && link.arrives;
}

/// An off-mesh link that is cheaper than a straight walk makes that walk's cost an inadmissible heuristic.
/// This gives a bound for the paths that take such links.
class LinkHeuristic {
public:
    /// More are too many to bound a path by.
    static constexpr std::size_t most_shortcuts = 64;

    explicit LinkHeuristic(Memory* memory) : shortcuts_(memory) {}

    void reserve() { shortcuts_.reserve(most_shortcuts); }

    /// For goals within `spread` of `goal`.
    void aim(const MeshView& view, VecXZ goal, double spread, LinkUse use);
    /// No link beats a straight walk to the goal from anywhere.
    [[nodiscard]] bool empty() const { return shortcuts_.empty() && anywhere_ == infinity; }

    /// `to(entrance)` bounds the cost of getting to a point on foot, and `so_far` that of getting anywhere.
    template <class To>
    [[nodiscard]] double least(To to, double so_far = 0) const {
        double bound = so_far + anywhere_;
        for (const Shortcut& shortcut : shortcuts_)
            bound = std::min(bound, to(shortcut.entrance) + shortcut.onward);
        return bound;
    }

private:
    struct Shortcut {
        VecXZ entrance;
        VecXZ exit;
        double link_cost;
        double onward;  ///< From the entrance, through it, to the goal.
    };

    Vector<Shortcut> shortcuts_;
    double anywhere_ = infinity;  ///< Stands for all the shortcuts when they are too many to ask.
};

}  // namespace wend::detail
