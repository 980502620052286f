#include "mesh/tile/barriers.hpp"

namespace wend::detail {

void Barriers::RunBlock::include(std::size_t lane, const BarrierBounds& bounds) {
    const auto lower = [&](Lanes& side, std::int32_t to) {
        side[lane] = std::min(static_cast<std::int32_t>(side[lane]), to);
    };
    const auto raise = [&](Lanes& side, std::int32_t to) {
        side[lane] = std::max(static_cast<std::int32_t>(side[lane]), to);
    };
    lower(min_x, bounds.min.x);
    lower(min_z, bounds.min.z);
    lower(low, bounds.low);
    raise(max_x, bounds.max.x);
    raise(max_z, bounds.max.z);
    raise(high, bounds.high);
}

void Barriers::add(std::span<const Barrier> barriers) {
    std::size_t index = list_.size();
    list_.insert(list_.end(), barriers.begin(), barriers.end());
    keys_.resize(list_.size());
    runs_.resize((list_.size() + lanes * run_length - 1) / (lanes * run_length));
    const std::span<const Barrier> list = list_;
    const std::span<std::uint64_t> keys = keys_;
    for (std::size_t run = index / run_length; index < list.size(); ++run) {
        BarrierBounds all;
        for (const std::size_t end = std::min((run + 1) * run_length, list.size()); index < end; ++index) {
            const BarrierBounds bounds(list[index]);
            all.include(bounds);
            keys[index] = key_of(bounds.min, bounds.max);
        }
        runs_[run / lanes].include(run % lanes, all);
    }
}

unsigned Barriers::runs_meeting(const BarrierBounds& near, std::size_t first) const {
    unsigned found = 0;
    for (std::size_t index = std::min(first + blocks_at_once, runs_.size()); index-- > first;) {
        const RunBlock& block = runs_[index];
        const Int4 past = (load(block.min_x.data()) > splat(near.max.x)) |
                          (load(block.min_z.data()) > splat(near.max.z)) |
                          (load(block.low.data()) > splat(near.high));
        const Int4 before = (load(block.max_x.data()) < splat(near.min.x)) |
                            (load(block.max_z.data()) < splat(near.min.z)) |
                            (load(block.high.data()) < splat(near.low));
        found = found << 4U | bits(~(past | before));
    }
    return found;
}

unsigned Barriers::keys_within(std::uint64_t limits, std::size_t start) const {
    unsigned found = 0;
    if (start + run_length > keys_.size()) {
        for (std::size_t index = keys_.size(); index-- > start;)
            found = 2 * found + static_cast<unsigned>(((limits - keys_[index]) & guards) == guards);
        return found;
    }
    // No borrow passes a guard, so the halves of a key are subtracted apart. Their signs stand in for the
    // upper guards.
    constexpr std::int32_t lower_guard = 0x8000;
    const std::array both{limits, limits};
    const Int4 halves = std::bit_cast<Int4>(both) & splat(INT32_MAX);
    for (std::size_t index = 0; index < run_length; index += lanes) {
        std::array<Int4, 2> keys{};
        std::memcpy(keys.data(), &keys_[start + index], sizeof keys);
        const Int4 first = (halves - keys[0]) ^ splat(lower_guard);
        const Int4 second = (halves - keys[1]) ^ splat(lower_guard);
        const Int4 borrowed = shuffle<0, 2, 4, 6>(first, second) | shuffle<1, 3, 5, 7>(first, second);
        found |= bits((borrowed & splat(INT32_MIN | lower_guard)) == splat(0)) << index;
    }
    return found;
}

}  // namespace wend::detail
