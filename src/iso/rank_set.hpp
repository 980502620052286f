#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "base/containers.hpp"

namespace wend::detail {

/// A set of small integers, as bits. Each level has a bit for each word of the one below that is not 0.
class RankSet {
public:
    explicit RankSet(Memory* memory) : words_(memory) {}

    void reserve(std::size_t last) { grow_to(words_, last / 63 + 2 * max_levels); }

    /// Afterwards it holds `last` alone, which must stay, and is the greatest that it can hold.
    void reset(std::uint32_t last) {
        std::size_t used = 0;
        depth_ = 0;
        for (std::size_t top = last; depth_ == 0 || top > 0; top /= 64) {
            levels_[depth_++] = words_.data() + used;
            used += top / 64 + 1;
        }
        std::fill_n(words_.begin(), used, 0);
        insert(last);
    }

    void insert(std::uint32_t rank) {
        for (std::size_t level = 0; level < depth_; ++level, rank /= 64)
            levels_[level][rank / 64] |= std::uint64_t{1} << (rank % 64);
    }

    void erase(std::uint32_t rank) {
        std::uint64_t emptied = 1;
        for (std::size_t level = 0; level < depth_; ++level, rank /= 64) {
            std::uint64_t& word = levels_[level][rank / 64];
            word &= ~(emptied << (rank % 64));
            emptied = word == 0 ? 1 : 0;
        }
    }

    /// The least member above `rank`.
    [[nodiscard]] std::uint32_t after(std::uint32_t rank) const {
        std::size_t level = 0;
        std::uint64_t later = levels_[0][rank / 64] >> (rank % 64) >> 1;
        while (later == 0) {
            rank /= 64;
            later = levels_[++level][rank / 64] >> (rank % 64) >> 1;
        }
        rank += 1 + std::countr_zero(later);
        while (level-- > 0) rank = rank * 64 + std::countr_zero(levels_[level][rank]);
        return rank;
    }

private:
    static constexpr std::size_t max_levels = 6;

    Vector<std::uint64_t> words_;
    std::array<std::uint64_t*, max_levels> levels_{};
    std::size_t depth_ = 0;
};

}  // namespace wend::detail
