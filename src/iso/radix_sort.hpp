#pragma once

#include <span>

#include "base/containers.hpp"

namespace wend::detail {

/// Orders finite numbers in linear time, unless they cluster at many scales; then in n log n.
class RadixSort {
public:
    explicit RadixSort(Memory* memory) : entries_(memory), spare_(memory) {}

    void reserve(std::size_t count);
    /// Fills `order` with the indices of `values`, least value first, and of equal values the least index.
    void sort(std::span<const double> values, std::span<std::uint32_t> order);

private:
    struct Entry {
        std::uint32_t key;
        std::uint32_t index;
    };

    bool sort_coarsely(std::span<const double> values, std::span<Entry> part);
    template <int Rounds>
    void sort_part(std::span<const double> values, std::span<Entry> part);

    Vector<Entry> entries_;
    Vector<Entry> spare_;
};

}  // namespace wend::detail
