#pragma once

#include <array>
#include <span>

#include "base/box.hpp"
#include "base/containers.hpp"
#include "base/geometry.hpp"

namespace wend::detail {

struct NearestItem {
    std::uint32_t item = none;
    double gap_squared = infinity;

    [[nodiscard]] bool beats(NearestItem other) const {
        return gap_squared < other.gap_squared || (gap_squared == other.gap_squared && item < other.item);
    }
};

inline double gap_squared(Vec3 a, Vec3 b) { return dot(a - b, a - b); }

/// A balanced tree of boxes over numbered items, for finding the nearest.
class BoxTree {
public:
    explicit BoxTree(Memory* memory) : branches_(memory), items_(memory) {}

    /// Takes each item's box.
    void build(std::span<const Box> boxes);
    [[nodiscard]] Box bounds() const { return branches_.empty() ? Box{} : branches_[1].box; }

    /// Improves on `best`, with ties going to the lower item. `measure` gives the squared distance to a
    /// point of an item that lies in its box.
    template <class Measure>
    [[nodiscard]] NearestItem nearest(Vec3 position, NearestItem best, Measure measure) const {
        if (items_.empty()) return best;
        std::array<NearestItem, 32> waiting{};  // Branches, each with its box's distance.
        std::size_t count = 0;
        const auto measured = [&](std::uint32_t branch) {
            return NearestItem{branch, gap_squared(position, nearest_in(branches_[branch].box, position))};
        };
        waiting[count++] = measured(1);
        while (count > 0) {
            const auto [index, gap] = waiting[--count];
            const Branch& branch = branches_[index];
            if (!NearestItem{branch.lowest_item, gap}.beats(best)) continue;
            if (index < first_leaf()) {
                const std::array children{measured(2 * index), measured(2 * index + 1)};
                const std::size_t nearer = children[1].gap_squared < children[0].gap_squared ? 1 : 0;
                waiting[count++] = children[1 - nearer];
                waiting[count++] = children[nearer];
                continue;
            }
            for (std::size_t i = leaf_start(index); i < leaf_start(index + 1); ++i) {
                const NearestItem here{items_[i], measure(items_[i])};
                if (here.beats(best)) best = here;
            }
        }
        return best;
    }

private:
    /// Branch 1 is the root, and the children of branch i are 2i and 2i + 1.
    struct Branch {
        Box box;
        std::uint32_t lowest_item = none;
    };

    [[nodiscard]] std::uint32_t first_leaf() const { return count_of(branches_) / 2; }
    /// The leaves share the items out evenly.
    [[nodiscard]] std::size_t leaf_start(std::uint32_t leaf) const {
        return static_cast<std::size_t>(std::uint64_t{leaf - first_leaf()} * items_.size() / first_leaf());
    }
    void sort_items(std::span<const Box> boxes);

    Vector<Branch> branches_;
    Vector<std::uint32_t> items_;
};

}  // namespace wend::detail
