#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include "base/heap.hpp"

namespace wend::detail {

/// A `Heap` for keys of 0 or more, which order as their bits do. It has four children a parent and picks
/// among them without branching.
class CostHeap {
public:
    explicit CostHeap(Memory* memory) : slots_(fan, memory) {}

    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] Heap::Entry top() const { return {std::bit_cast<double>(slots_[0].bits), slots_[0].item}; }

    void reserve(std::size_t count) { grow_to(slots_, count + fan); }

    void clear() {
        std::fill_n(slots_.begin(), size_, Slot{});
        size_ = 0;
    }

    void push(Heap::Entry entry) {
        if (size_ + fan >= slots_.size()) slots_.resize(2 * slots_.size());
        raise(size_++,
              {std::bit_cast<std::uint64_t>(entry.key + 0.0), entry.item});  // The sum turns -0 to 0.
    }

    Heap::Entry pop() {
        const Heap::Entry first = top();
        const Slot last = std::exchange(slots_[--size_], {});
        std::size_t hole = 0;
        for (std::size_t child = 1; child < size_; child = fan * hole + 1) {
            const std::size_t least = lesser(lesser(child, child + 1), lesser(child + 2, child + 3));
            slots_[hole] = slots_[least];
            hole = least;
        }
        if (size_ > 0) raise(hole, last);
        return first;
    }

private:
    static constexpr std::size_t fan = 4;

    /// Those past the end are left as they start, so that every parent has four children to compare.
    struct Slot {
        std::uint64_t bits = std::uint64_t{1} << 63U;
        std::uint32_t item = 0;

        [[nodiscard]] bool before(const Slot& other) const {
            return bits < other.bits + static_cast<std::uint64_t>(item < other.item);
        }
    };

    [[nodiscard]] std::size_t lesser(std::size_t a, std::size_t b) const {
        return a + ((b - a) & (0 - static_cast<std::size_t>(slots_[b].before(slots_[a]))));
    }

    void raise(std::size_t hole, Slot slot) {
        for (; hole > 0 && slot.before(slots_[(hole - 1) / fan]); hole = (hole - 1) / fan)
            slots_[hole] = slots_[(hole - 1) / fan];
        slots_[hole] = slot;
    }

    Vector<Slot> slots_;
    std::size_t size_ = 0;
};

}  // namespace wend::detail
