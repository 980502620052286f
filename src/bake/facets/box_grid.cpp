#include "bake/facets/box_grid.hpp"

#include <numeric>

namespace wend::detail {
namespace {

constexpr float bin_cells = 4;

}  // namespace

void BoxGrid::add(std::uint32_t thing, Extent box) {
    box = within_window(box);
    bool joins = !groups_.empty() && last_size_ < lanes && thing == groups_.back().first + last_size_;
    if (joins) {
        Extent& all = extents_.back();
        const Extent both{min(all.min, box.min), max(all.max, box.max)};
        const Float4 growth = both.max - both.min - min(all.max - all.min, box.max - box.min);
        joins = !any(growth > Float4{bin_cells + 1, frame_.height / 2, bin_cells + 1, 0});
        if (joins) all = both;
    }
    if (!joins) {
        constexpr std::array<float, lanes> nowhere{open_sky, open_sky, open_sky, open_sky};
        groups_.push_back({.min = {nowhere, nowhere, nowhere}, .first = thing});
        extents_.push_back(box);
        last_size_ = 0;
    }
    Group& group = groups_.back();
    for (int axis = 0; axis < 3; ++axis) {
        group.min[axis][last_size_] = box.min[axis];
        group.max[axis][last_size_] = box.max[axis];
    }
    ++last_size_;
}

/// Gives their number. It and the entries stay in proportion to the things: bins are larger where things are,
/// and in layers where they are stacked.
std::uint32_t BoxGrid::choose_bins() {
    constexpr double most_entries_each = 64;
    Extent all = extents_.front();
    double cells = 0;
    for (const Extent& group : extents_) {
        all = {min(all.min, group.min), max(all.max, group.max)};
        const Float4 size = group.max - group.min + splat(bin_cells);
        cells += size[0] * size[2];
    }
    const auto groups = static_cast<double>(groups_.size());
    const double side = std::max<double>(bin_cells, std::sqrt(cells / groups / most_entries_each));
    const Float4 size = all.max - all.min;
    width_ = floor_to_int(size[0] / side) + 1;
    depth_ = floor_to_int(size[2] / side) + 1;
    const double deep = 4 * cells / (side * side * width_ * depth_);
    double thickness = std::max<double>(2 * frame_.height, size[1] / std::max(deep, 1.0));
    double tall = 0;
    for (const Extent& group : extents_) tall += group.max[1] - group.min[1];
    thickness = std::max(thickness, tall / groups);
    const std::int32_t layers = floor_to_int(size[1] / thickness) + 1;
    origin_ = all.min;
    bins_per_unit_ = Float4{static_cast<float>(1 / side), static_cast<float>(1 / thickness),
                            static_cast<float>(1 / side), 0};
    last_bin_ = to_float(Int4{width_ - 1, layers - 1, depth_ - 1, 0});
    return width_ * depth_ * layers;
}

void BoxGrid::finish() {
    if (groups_.empty()) return;
    starts_.assign(choose_bins() + 2, 0);
    for (const Extent& group : extents_)
        for_each_bin(bins_under(group), [&](std::uint32_t bin, std::uint32_t) { ++starts_[bin + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    grow_to(entries_, starts_.back());
    grow_to(met_, groups_.size() + 1);
    grow_to(found_, (groups_.size() + 1) * lanes);
    for (std::uint32_t index = 0; index < groups_.size(); ++index) {
        for_each_bin(bins_under(extents_[index]), [&](std::uint32_t bin, std::uint32_t later) {
            entries_[starts_[bin + 1]++] = index << 3U | later;
        });
    }
}

std::span<const std::uint32_t> BoxGrid::find(const Extent& box) {
    if (groups_.empty()) return {};
    const Extent near = within_window(box);
    const std::array low{splat(near.min[0]), splat(near.min[1]), splat(near.min[2])};
    const std::array high{splat(near.max[0]), splat(near.max[1]), splat(near.max[2])};
    const Bins bins = bins_under(near);
    const std::uint32_t* const entries = entries_.data();
    std::uint32_t* last = met_.data();
    for (std::int32_t y = bins.first[1]; y <= bins.last[1]; ++y) {
        for (std::int32_t z = bins.first[2]; z <= bins.last[2]; ++z) {
            const std::uint32_t* const row = starts_.data() + std::ptrdiff_t{y * depth_ + z} * width_;
            const std::uint32_t later = unsigned{y > bins.first[1]} << 1U | unsigned{z > bins.first[2]} << 2U;
            const std::uint32_t second_bin = row[bins.first[0] + 1];
            for (std::uint32_t at = row[bins.first[0]], end = row[bins.last[0] + 1]; at < end; ++at) {
                *last = entries[at] >> 3U;
                last += (entries[at] & (later | unsigned{at >= second_bin})) == 0
                            ? 1
                            : 0;  // Or it was met before.
            }
        }
    }
    std::uint32_t* end = found_.data();
    for (const std::uint32_t index : std::span(met_.data(), last)) {
        const Group& group = groups_[index];
        const auto along = [&](int axis) {
            return (load(group.min[axis].data()) <= high[axis]) & (low[axis] <= load(group.max[axis].data()));
        };
        end = list_lanes(along(0) & along(1) & along(2), group.first, end);
    }
    return {found_.data(), end};
}

}  // namespace wend::detail
