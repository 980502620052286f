// Which pixels are too low for which of the mesh's further heights.
#pragma once

#include "bake/voxel/floors.hpp"

namespace wend::detail {

/// A pixel's lowness is how many of those heights, from the tallest down, have no room on it.
class Headroom {
public:
    explicit Headroom(Memory* memory) : bits_(memory) {}

    void clear() { bits_.clear(); }
    [[nodiscard]] bool is_ample() const { return bits_.empty(); }

    /// Gives some pixels of one of the floors a lowness, in place of the one that they had.
    void set(const Floors& floors, std::uint32_t floor, Pixels pixels, unsigned lowness) {
        if (bits_.empty()) bits_.resize(floors.count());
        for (Pixels& plane : bits_[floor]) {
            plane = (lowness & 1U) != 0 ? plane | pixels : plane & ~pixels;
            lowness >>= 1U;
        }
    }

    // These two are only for when it is not ample.
    [[nodiscard]] unsigned lowness_at(std::uint32_t floor, int bit) const {
        const auto& [ones, twos, fours] = bits_[floor];
        return static_cast<unsigned>((ones >> bit & 1U) | (twos >> bit & 1U) << 1U |
                                     (fours >> bit & 1U) << 2U);
    }
    /// Whether or not the walker can stand on them.
    [[nodiscard]] Pixels pixels_of(std::uint32_t floor, unsigned lowness) const {
        Pixels pixels = all_pixels;
        for (const Pixels plane : bits_[floor]) {
            pixels &= (lowness & 1U) != 0 ? plane : ~plane;
            lowness >>= 1U;
        }
        return pixels;
    }

private:
    Vector<std::array<Pixels, 3>> bits_;  ///< For each floor, each binary digit of its pixels' lowness.
};

}  // namespace wend::detail
