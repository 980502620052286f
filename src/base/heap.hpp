#pragma once

#include <algorithm>

#include "base/containers.hpp"

namespace wend::detail {

/// A binary min-heap in which equal keys leave in the order of their items, on every platform.
template <class Key>
class HeapBy {
public:
    struct Entry {
        Key key;
        std::uint32_t item;

        [[nodiscard]] bool before(const Entry& other) const {
            return key < other.key || (key == other.key && item < other.item);
        }
    };

    explicit HeapBy(Memory* memory) : entries_(memory) {}

    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] const Entry& top() const { return entries_.front(); }
    void clear() { entries_.clear(); }
    void reserve(std::size_t count) { entries_.reserve(count); }

    void push(Entry entry) {
        entries_.push_back(entry);
        raise(entries_.size() - 1, entry);
    }

    Entry pop() {
        const Entry top = entries_.front();
        const Entry last = entries_.back();
        entries_.pop_back();
        if (!entries_.empty()) raise(sink_hole(), last);
        return top;
    }

private:
    void raise(std::size_t hole, Entry entry) {
        while (hole > 0 && entry.before(entries_[(hole - 1) / 2])) {
            entries_[hole] = entries_[(hole - 1) / 2];
            hole = (hole - 1) / 2;
        }
        entries_[hole] = entry;
    }

    /// Moves the hole at the root down to a leaf, which is nearly always where the last entry belongs.
    std::size_t sink_hole() {
        const std::size_t size = entries_.size();
        std::size_t hole = 0;
        for (std::size_t child = 1; child < size; child = 2 * hole + 1) {
            if (child + 1 < size)
                child += static_cast<std::size_t>(entries_[child + 1].before(entries_[child]));
            entries_[hole] = entries_[child];
            hole = child;
        }
        return hole;
    }

    Vector<Entry> entries_;
};

using Heap = HeapBy<double>;

}  // namespace wend::detail
