#include "bake/walls/barrier_order.hpp"

#include <numeric>

namespace wend::detail {
namespace {

/// No more than these are as quick to search in any order.
constexpr std::size_t few = 48;
/// The bounds are cut in so many parts along each axis.
constexpr std::uint32_t parts = 8;
/// A part's bits, three apart, so that those of the axes interleave into a Morton code.
constexpr std::array<std::uint32_t, parts> spread{00, 01, 010, 011, 0100, 0101, 0110, 0111};
constexpr std::uint32_t places = parts * parts * parts;

class Axis {
public:
    Axis(std::int32_t least, std::int32_t most)
        : least_(least), per_unit_(parts / (static_cast<double>(most) - least + 1)) {}

    [[nodiscard]] std::uint32_t bits_of(std::int32_t position) const {
        return spread[static_cast<std::uint32_t>((position - least_) * per_unit_)];
    }

private:
    double least_;
    double per_unit_;
};

}  // namespace

void add_by_place(std::span<const Barrier> barriers, Vector<std::uint32_t>& scratch, Barriers& out) {
    if (barriers.size() <= few) {
        for (const Barrier& one : barriers) out.add(one);
        return;
    }
    BarrierBounds all;
    for (const Barrier& one : barriers) all.include({one.from, one.from, one.low[0], one.low[0]});
    const Axis x(all.min.x, all.max.x);
    const Axis y(all.low, all.high);
    const Axis z(all.min.z, all.max.z);
    const std::int32_t longest = std::max(all.max.x - all.min.x, all.max.z - all.min.z) / std::int32_t{parts};

    // A counting sort. Long ones go last, where they do not widen the runs of the rest.
    const std::size_t count = barriers.size();
    scratch.assign(2 * count + std::size_t{2} * places, 0);
    const std::span keys = std::span(scratch).first(count);
    const std::span order = std::span(scratch).subspan(count, count);
    const std::span starts = std::span(scratch).subspan(2 * count);
    for (std::size_t index = 0; index < count; ++index) {
        const Barrier& one = barriers[index];
        const bool is_long = std::abs(one.to.x - one.from.x) + std::abs(one.to.z - one.from.z) > longest;
        keys[index] = (is_long ? places : 0) | y.bits_of(one.low[0]) << 2U | x.bits_of(one.from.x) << 1U |
                      z.bits_of(one.from.z);
        ++starts[keys[index]];
    }
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (std::uint32_t index = 0; index < count; ++index) order[starts[keys[index]]++] = index;
    for (const std::uint32_t index : order) out.add(barriers[index]);
}

}  // namespace wend::detail
