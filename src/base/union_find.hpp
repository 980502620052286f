#pragma once

#include <numeric>

#include "base/containers.hpp"

namespace wend::detail {

/// Disjoint sets of indices, each named by its lowest member.
class UnionFind {
public:
    explicit UnionFind(Memory* memory) : parent_(memory) {}

    void reset(std::size_t count) {
        parent_.resize(count);
        std::iota(parent_.begin(), parent_.end(), 0U);
    }

    std::uint32_t find(std::uint32_t item) {
        while (parent_[item] != item) item = parent_[item] = parent_[parent_[item]];
        return item;
    }

    void join(std::uint32_t a, std::uint32_t b) {
        a = find(a);
        b = find(b);
        parent_[std::max(a, b)] = std::min(a, b);
    }

private:
    Vector<std::uint32_t> parent_;
};

}  // namespace wend::detail
