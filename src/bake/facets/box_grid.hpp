// Finds the things whose boxes meet a box. Things that come together are usually together, so they are
// binned and tested four at a time.
#pragma once

#include "bake/facets/facets.hpp"

namespace wend::detail {

class BoxGrid {
public:
    BoxGrid(const Frame& frame, Memory* memory)
        : frame_(frame),
          window_(Extent::of(frame.window(), {-open_sky, open_sky})),
          groups_(memory),
          extents_(memory),
          starts_(memory),
          met_(memory),
          found_(memory),
          entries_(memory) {}

    void clear() {
        groups_.clear();
        extents_.clear();
    }
    /// Only the part within the tile's margin counts.
    void add(std::uint32_t thing, Extent box);
    /// Between the last `add` and the first `find`.
    void finish();

    /// Each thing whose box meets this one, once. The list lasts until the next call.
    std::span<const std::uint32_t> find(const Extent& box);

private:
    struct Bins {
        Int4 first;
        Int4 last;
    };

    struct Group {
        std::array<std::array<float, lanes>, 3> min;  ///< For each axis.
        std::array<std::array<float, lanes>, 3> max;
        std::uint32_t first;  ///< The things that it holds are numbered from this.
    };

    [[nodiscard]] Extent within_window(const Extent& box) const {
        return {min(max(box.min, window_.min), window_.max), min(max(box.max, window_.min), window_.max)};
    }

    [[nodiscard]] Bins bins_under(const Extent& box) const {
        const auto bin_of = [&](Float4 point) {
            return to_int(min(max((point - origin_) * bins_per_unit_, splat(0.0F)), last_bin_));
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
    Vector<Extent> extents_;      ///< For each group.
    std::int32_t last_size_ = 0;  ///< Of the last group.
    Float4 origin_{};
    Float4 bins_per_unit_{};
    Float4 last_bin_{};
    std::int32_t width_ = 0;
    std::int32_t depth_ = 0;
    Vector<std::uint32_t> starts_;  ///< In `entries_`, for each bin.
    RawVector<std::uint32_t> met_;  ///< Groups.
    RawVector<std::uint32_t> found_;
    RawVector<std::uint32_t> entries_;  ///< A group, over the three bits that `for_each_bin` gave it.
};

}  // namespace wend::detail
