#include "mesh/tile/barriers.hpp"

namespace wend::detail {

void Barriers::add(std::span<const Barrier> barriers) {
    std::size_t index = list_.size();
    list_.insert(list_.end(), barriers.begin(), barriers.end());
    keys_.resize(list_.size());
    runs_.resize((list_.size() + run_length - 1) / run_length);
    const std::span<const Barrier> list = list_;
    const std::span<std::uint64_t> keys = keys_;
    for (std::size_t run = index / run_length; run < runs_.size(); ++run) {
        BarrierBounds all = runs_[run];
        for (const std::size_t end = std::min((run + 1) * run_length, list.size()); index < end; ++index) {
            const BarrierBounds bounds(list[index]);
            all.include(bounds);
            keys[index] = key_of(bounds.min, bounds.max);
        }
        runs_[run] = all;
    }
}

}  // namespace wend::detail
