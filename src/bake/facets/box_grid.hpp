// Finds the things whose boxes meet a box. Things that come together are usually together, so they are
// binned and tested four at a time.
#pragma once

#include "bake/facets/facets.hpp"

namespace wend::detail {

class BoxGrid {
public:
    BoxGrid(const Frame& frame, Memory* memory)
        : frame_(frame),
          window_(Extent::of(frame.tile.grown(frame.margin).extent(), {-open_sky, open_sky})),
 groups_(memory), extents_(memory),
          starts_(memory),
          entries_(memory) {}

    void clear() { groups_.clear(); extents_.clear(); }
    /// Only the part within the tile's margin counts.
    void add(std::uint32_t thing, Extent box);
    /// Between the last `add` and the first `for_each`.
    void finish();

    /// Calls `visit` once with each thing whose box meets this one.
    template <class Visit>
    void for_each(const Rect& rect, Levels levels, Visit visit) const {
        if (groups_.empty()) return;
        const Extent box = within_window(Extent::of(rect, levels));
        const Bins bins = bins_under(box);
        for_each_bin(bins, [&](std::uint32_t bin, std::uint32_t later) {
            for (std::uint32_t i = starts_[bin]; i < starts_[bin + 1]; ++i) {
                if ((entries_[i] & later) != 0) continue;  // It was met in an earlier bin.
                const Group& group = groups_[entries_[i] >> 3U];
                for_each_bit(group.meeting(box), [&](int lane) { visit(group.things[lane]); });
            }
        });
    }

private:
    struct Bins {
        std::array<std::int32_t, 3> first;
        std::array<std::int32_t, 3> last;
    };

    struct Group {
        std::array<std::array<float, lanes>, 3> min;  ///< For each axis.
        std::array<std::array<float, lanes>, 3> max;
        std::array<std::uint32_t, lanes> things;

        [[nodiscard]] unsigned meeting(const Extent& box) const {
            const auto along = [&](int axis) {
                return (load(min[axis].data()) <= splat(box.max[axis])) &
                       (splat(box.min[axis]) <= load(max[axis].data()));
            };
            return bits(along(0) & along(1) & along(2));
        }
    };

    [[nodiscard]] Extent within_window(const Extent& box) const {
        return {min(max(box.min, window_.min), window_.max), min(max(box.max, window_.min), window_.max)};
    }

    [[nodiscard]] Bins bins_under(const Extent& box) const {
        const auto bin_of = [&](Float4 point) {
            const Float4 at = min(max((point - origin_) * bins_per_unit_, splat(0.0F)), last_bin_);
            return std::array{static_cast<std::int32_t>(at[0]), static_cast<std::int32_t>(at[1]),
                              static_cast<std::int32_t>(at[2])};
        };
        return {bin_of(box.min), bin_of(box.max)};
    }

    /// `visit` takes a bin, and a bit for each axis along which it is not the first.
    template <class Visit>
    void for_each_bin(const Bins& bins, Visit visit) const {
        for (std::int32_t y = bins.first[1]; y <= bins.last[1]; ++y) {
            for (std::int32_t z = bins.first[2]; z <= bins.last[2]; ++z) {
                const std::uint32_t later = unsigned{y > bins.first[1]} << 1U | unsigned{z > bins.first[2]}
                                                                                    << 2U;
                for (std::int32_t x = bins.first[0]; x <= bins.last[0]; ++x)
                    visit((y * depth_ + z) * width_ + x, later | unsigned{x > bins.first[0]});
            }
        }
    }

    std::uint32_t choose_bins();

    const Frame& frame_;
    Extent window_;
    Vector<Group> groups_;
    Vector<Extent> extents_;  ///< For each group.
    std::int32_t last_size_ = 0;  ///< Of the last group.
    Float4 origin_{};
    Float4 bins_per_unit_{};
    Float4 last_bin_{};
    std::int32_t width_ = 0;
    std::int32_t depth_ = 0;
    Vector<std::uint32_t> starts_;   ///< In `entries_`, for each bin.
    Vector<std::uint32_t> entries_;  ///< A group, over the three bits that `for_each_bin` gave it.
};

}  // namespace wend::detail
