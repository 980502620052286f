// Divides the regions by headroom, pixel by pixel.
#pragma once

#include "bake/contour/regions.hpp"
#include "bake/voxel/headroom.hpp"

namespace wend::detail {

/// The pixels of one region that have one lowness. They need not be connected.
struct Zone {
    std::uint32_t region;
    std::uint8_t lowness;
};

/// They are numbered by region, and then by lowness.
class Zones {
public:
    Zones(const Floors& floors, const Regions& regions, const Headroom& headroom, Memory* memory)
        : floors_(floors), regions_(regions), headroom_(headroom), zones_(memory), numbers_(memory) {}

    /// For a headroom that is not ample.
    void find(std::size_t heights);

    [[nodiscard]] std::span<const Zone> all() const { return zones_; }
    /// For a pixel in the tile that the walker can stand on.
    [[nodiscard]] std::uint32_t zone_at(std::uint32_t floor, int bit) const {
        return numbers_[regions_.region_of(floor)][headroom_.lowness_at(floor, bit)];
    }
    /// For a floor of its region.
    [[nodiscard]] Pixels pixels_of(Zone zone, std::uint32_t floor) const {
        return floors_.pixels[floor] & headroom_.pixels_of(floor, zone.lowness);
    }

private:
    const Floors& floors_;
    const Regions& regions_;
    const Headroom& headroom_;
    Vector<Zone> zones_;
    Vector<std::array<std::uint32_t, 8>> numbers_;  ///< For each region and lowness.
};

/// Clears the pixels that can be walked to from the one on the left of a traced side of a region.
void clear_island(const Frame& frame, const Regions& regions, std::uint32_t region, Point from, Point to,
                  Floors& floors);

}  // namespace wend::detail
