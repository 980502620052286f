#include "mesh/world/barrier_flood.hpp"

#include <bit>

namespace wend::detail {

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): each round is written before it is read.
BarrierFlood::BarrierFlood(const BarriersNear& near, const Cut& cut, double limit)
    : near_(near),
      cut_(cut),
      pixel_(2 * near.range() / side),
      most_rounds_(floor_within((limit / pixel_ - seed_pixels) / 2 + 1, 1, max_rounds)) {
    near.for_each(Rect::around({}, near.range()), cut, [&](const Hurdle& hurdle) { draw(hurdle); });
    reached_[0] = seeds();
    spread();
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
    if (a.x == b.x) {  // As walls often are, which spares a division for each row.
        for (std::int32_t row = pixel_at(a.z); row <= last; ++row) barred_[row] |= std::uint64_t{1} << enters;
        return;
    }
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

/// One step that may be diagonal and one that may not, so that the front is an octagon. False at its end.
bool BarrierFlood::spread() {
    if (rounds_ == most_rounds_) return false;
    const auto widened = [](std::uint64_t pixels) { return pixels | pixels << 1U | pixels >> 1U; };
    const Rows& before = reached_[rounds_ - 1];
    Rows& after = reached_[rounds_];
    const std::size_t first = std::max<std::size_t>(first_row_, 3) - 2;
    const std::size_t last = std::min<std::size_t>(last_row_ + 2, side - 1);
    Rows half;  // NOLINT(cppcoreguidelines-pro-type-member-init): only the rows that are written are read.
    half[first - 1] = half[last + 1] = 0;
    for (std::size_t row = first; row <= last; ++row)
        half[row] = widened(before[row - 1] | before[row] | before[row + 1]) & ~barred_[row];
    after = {};
    std::uint64_t gained = 0;
    for (std::size_t row = first; row <= last; ++row) {
        after[row] = (half[row - 1] | widened(half[row]) | half[row + 1]) & ~barred_[row];
        gained |= after[row] ^ before[row];
    }
    if (after[first_row_ - 1] != 0) first_row_ = first;
    if (after[last_row_ + 1] != 0) last_row_ = last;
    if (gained == 0) most_rounds_ = rounds_;
    rounds_ += static_cast<std::size_t>(gained != 0);
    return gained != 0;
}

double BarrierFlood::area_so_far() const {
    int pixels = 0;
    for (std::size_t row = first_row_; row <= last_row_; ++row)
        pixels += std::popcount(reached_[rounds_ - 1][row]);
    return pixels * pixel_ * pixel_;
}

bool BarrierFlood::is_smaller_than(double area) {
    constexpr std::size_t rounds_a_count = 7;  // Counting costs more than a round.
    while (spread()) {
        if (rounds_ % rounds_a_count == 0 && area_so_far() >= area) return false;
    }
    return area_so_far() < area;
}

BarrierFlood::Target BarrierFlood::target_at(VecXZ offset) const {
    const double part =
        std::min((near_.range() - pixel_) / std::max({std::abs(offset.x), std::abs(offset.z), pixel_}), 1.0);
    const VecXZ at = to_pixels(offset * part);
    return {{floor_to_int(at.x), floor_to_int(at.z)}, part};
}

/// A walker of no radius may stand in a barred pixel, and the point's gap may be too thin to hold a free one.
bool BarrierFlood::is_in_doubt(const Target& target) const { return target.is_in(barred_) || rounds_ == 1; }

bool BarrierFlood::may_reach(VecXZ offset) const {
    if (rounds_ < most_rounds_) return true;
    const Target target = target_at(offset);
    return target.is_in(reached_[rounds_ - 1]) || is_in_doubt(target);
}

double BarrierFlood::distance_to(VecXZ offset, double most) {
    const double straight = length(offset);
    const Target target = target_at(offset);
    const auto lacks = [&](const Rows& rows) { return !target.is_in(rows); };
    bool goes_on = lacks(barred_);
    while (goes_on && lacks(reached_[rounds_ - 1]) && 2 * pixel_ * static_cast<double>(rounds_) <= most)
        goes_on = spread();
    if (lacks(reached_[rounds_ - 1]))
        return is_in_doubt(target) && near_.is_clear(offset, cut_) ? straight : infinity;
    const auto rounds = std::span(reached_).first(rounds_);
    const auto round = static_cast<double>(std::ranges::partition_point(rounds, lacks) - rounds.begin());
    return std::max(straight, 2 * pixel_ * round + (1 - target.part) * straight);
}

}  // namespace wend::detail
