#pragma once

#include <bit>
#include <span>

#include "base/containers.hpp"
#include "iso/block.hpp"

namespace wend::detail {

/// The far corners (x0, y0) of blocks that are sorted by x0. It finds one that is beyond a point on both
/// axes, and forgets one, in logarithmic time: each node holds the least y0 of its eight children.
class MinTree {
public:
    explicit MinTree(Memory* memory) : nodes_(memory) {}

    void reserve(std::size_t count) { grow_to(nodes_, count + count / (fan - 1) + 2 * fan * max_levels); }

    void build(std::span<const Block> blocks) {
        blocks_ = blocks;
        double* level = nodes_.data();
        std::size_t size = blocks.size();
        for (std::size_t i = 0; i < size; ++i) level[i] = blocks[i].y0;
        for (depth_ = 0;;) {
            levels_[depth_++] = level;
            const std::size_t groups = size / fan + 1;  // A search may step one past the end.
            double* above = level + groups * fan;
            std::fill(level + size, above, endless);
            if (groups == 1) break;
            for (std::size_t i = 0; i < groups; ++i) above[i] = least(level + i * fan);
            level = above;
            size = groups;
        }
    }

    [[nodiscard]] bool has(std::uint32_t index) const { return levels_[0][index] != endless; }

    void remove(std::uint32_t index) {
        levels_[0][index] = endless;
        for (std::size_t level = 1; level < depth_; ++level) {
            index /= fan;
            const double value = least(levels_[level - 1] + std::size_t{index} * fan);
            if (levels_[level][index] == value) return;
            levels_[level][index] = value;
        }
    }

    /// The first block, from the index `from` on, with x0 < x and y0 < y; or `none`.
    [[nodiscard]] std::uint32_t find(std::uint32_t from, double x, double y) const {
        std::size_t level = 0;
        std::size_t at = from;
        for (;; ++level) {
            const std::size_t first = at << (level * fan_bits);
            if (level == depth_ || first >= blocks_.size() || blocks_[first].x0 >= x) return none;
            const unsigned found = below(levels_[level] + at / fan * fan, y) >> (at % fan);
            if (found != 0) {
                at += std::countr_zero(found);
                break;
            }
            at = at / fan + 1;
        }
        while (level-- > 0) at = at * fan + std::countr_zero(below(levels_[level] + at * fan, y));
        return blocks_[at].x0 < x ? static_cast<std::uint32_t>(at) : none;
    }

private:
    static constexpr std::size_t fan_bits = 3;
    static constexpr std::size_t fan = 1 << fan_bits;
    static constexpr std::size_t max_levels = 10;

    static double least(const double* group) {
        return std::min(std::min(std::min(group[0], group[1]), std::min(group[2], group[3])),
                        std::min(std::min(group[4], group[5]), std::min(group[6], group[7])));
    }

    /// A bit for each of the group that is under `limit`.
    static unsigned below(const double* group, double limit) {
        unsigned bits = 0;
        for (std::size_t i = fan; i-- > 0;) bits = bits * 2 + (group[i] < limit ? 1 : 0);
        return bits;
    }

    Vector<double> nodes_;
    std::span<const Block> blocks_;
    std::array<double*, max_levels> levels_{};
    std::size_t depth_ = 0;
};

}  // namespace wend::detail
