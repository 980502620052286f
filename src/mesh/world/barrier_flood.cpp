#include "mesh/world/barrier_flood.hpp"

#include <bit>

namespace wend::detail {
namespace {

/// The point's own pixel may be barred, so the flood starts from all that it can see within so many.
constexpr std::int32_t seed_pixels = 3;

}  // namespace

BarrierFlood::BarrierFlood(const BarriersNear& near, const Cut& cut, double limit)
    : near_(near), cut_(cut), pixel_(2 * near.range() / side) {
    steps_.fill(unreached);
    near.for_each(Rect::around({}, near.range()), cut, [&](const Hurdle& hurdle) { draw(hurdle); });
    spread(seeds(), floor_within(limit / pixel_ - seed_pixels, 0, unreached - 1));
}

/// The point is in the middle of a pixel.
VecXZ BarrierFlood::to_pixels(VecXZ offset) const {
    constexpr double middle = (side + 1) / 2.0;
    return offset * (1 / pixel_) + VecXZ{middle, middle};
}

/// Every pixel that it touches, so that no diagonal step slips through.
void BarrierFlood::draw(const Hurdle& hurdle) {
    VecXZ a = to_pixels(hurdle.from);
    VecXZ b = to_pixels(hurdle.to);
    if (!clip_segment(a, b, {{0, 0}, {side, side}})) return;
    if (a.z > b.z) std::swap(a, b);
    const auto pixel_at = [](double position) { return floor_within(position, 0, side - 1); };
    const std::int32_t last = pixel_at(b.z);
    std::int32_t enters = pixel_at(a.x);
    for (std::int32_t row = pixel_at(a.z); row <= last; ++row) {
        const std::int32_t leaves =
            pixel_at(row == last ? b.x : a.x + (b.x - a.x) * (row + 1 - a.z) / (b.z - a.z));
        barred_[row] |=
            (std::uint64_t{2} << std::max(enters, leaves)) - (std::uint64_t{1} << std::min(enters, leaves));
        enters = leaves;
    }
}

BarrierFlood::Rows BarrierFlood::seeds() const {
    constexpr std::int32_t middle = side / 2;
    constexpr std::uint64_t span = ((std::uint64_t{2} << 2 * seed_pixels) - 1) << (middle - seed_pixels);
    Rows seen{};
    for (std::int32_t row = middle - seed_pixels; row <= middle + seed_pixels; ++row)
        seen[row] = span & ~barred_[row];
    near_.for_each(Rect::around({}, (seed_pixels + 1) * pixel_), cut_, [&](const Hurdle& hurdle) {
        for (std::int32_t row = middle - seed_pixels; row <= middle + seed_pixels; ++row) {
            for (std::uint64_t rest = seen[row]; rest != 0; rest &= rest - 1) {
                const std::int32_t column = std::countr_zero(rest);
                if (hurdle.met_at(Point{column - middle, row - middle}.vec() * pixel_, pixel_ / 2) <= 1)
                    seen[row] &= ~(std::uint64_t{1} << column);
            }
        }
    });
    return seen;
}

void BarrierFlood::note(std::int32_t row, std::uint64_t pixels, std::uint8_t step) {
    for (; pixels != 0; pixels &= pixels - 1, ++count_) steps_[row * side + std::countr_zero(pixels)] = step;
}

/// Every other step may be diagonal, so that the front is an octagon and steps are near to distances.
void BarrierFlood::spread(Rows reached, std::int32_t steps) {
    for (std::int32_t row = 0; row < side; ++row) note(row, reached[row], 0);
    const auto widened = [](std::uint64_t pixels) { return pixels | pixels << 1U | pixels >> 1U; };
    for (std::int32_t step = 1, before = 0; step <= steps && std::exchange(before, count_) != count_;
         ++step) {
        std::uint64_t above = 0;
        for (std::int32_t row = 0; row < side; ++row) {
            const std::uint64_t beside = above | (row + 1 < side ? reached[row + 1] : 0);
            above = reached[row];
            const std::uint64_t front = step % 2 == 0 ? widened(above) | beside : widened(above | beside);
            const std::uint64_t fresh = front & ~(above | barred_[row]);
            reached[row] |= fresh;
            note(row, fresh, static_cast<std::uint8_t>(step));
        }
    }
}

double BarrierFlood::distance_to(VecXZ offset) const {
    const double straight = length(offset);
    const double part =
        std::min((near_.range() - pixel_) / std::max({std::abs(offset.x), std::abs(offset.z), pixel_}), 1.0);
    const VecXZ at = to_pixels(offset * part);
    const std::uint8_t step = steps_[floor_to_int(at.z) * side + floor_to_int(at.x)];
    // A walker of no radius may stand in a barred pixel, and a gap may be too thin to hold a free one.
    if (step == unreached) return near_.is_clear(offset, cut_) ? straight : infinity;
    return std::max(straight, step * pixel_ + (1 - part) * straight);
}

}  // namespace wend::detail
