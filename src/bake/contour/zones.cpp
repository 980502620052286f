#include "bake/contour/zones.hpp"

#include <bit>
#include <utility>

namespace wend::detail {
namespace {

/// Those of a cell's pixels that are connected within it to some seeds.
Pixels spread(Pixels seeds, Pixels within) {
    Pixels reached = seeds & within;
    for (Pixels before = 0; std::exchange(before, reached) != reached;)
        reached |= within & pixels_beside(reached);
    return reached;
}

}  // namespace

void Zones::find(std::size_t heights) {
    zones_.clear();
    numbers_.resize(regions_.count());
    for (std::uint32_t region = 0; region < regions_.count(); ++region) {
        for (std::size_t lowness = 0; lowness <= heights; ++lowness) {
            const Zone zone{region, static_cast<std::uint8_t>(lowness)};
            const auto has_some = [&](std::uint32_t floor) { return pixels_of(zone, floor) != 0; };
            bool found = false;
            regions_.for_each_run(region, [&](Point, std::span<const std::uint32_t> floors) {
                found = found || std::ranges::any_of(floors, has_some);
            });
            numbers_[region][zone.lowness] = count_of(zones_);
            if (found) zones_.push_back(zone);
        }
    }
}

void clear_island(const Frame& frame, const Regions& regions, std::uint32_t region, Point from, Point to,
                  Floors& floors) {
    const Point pixel{from.x / pixel_quanta - (to.x < from.x || to.z < from.z ? 1 : 0),
                      from.z / pixel_quanta - (to.x > from.x || to.z < from.z ? 1 : 0)};
    Vector<std::pair<std::uint32_t, Pixels>> open(floors.memory);
    floors.for_each(frame.column(cell_holding(pixel)), [&](std::uint32_t floor) {
        if (floors.pixels[floor] != 0 && regions.region_of(floor) == region)
            open.emplace_back(floor, bit_of(pixel));
    });
    while (!open.empty()) {
        const auto [floor, seeds] = open.back();
        open.pop_back();
        const Pixels reached = spread(seeds, floors.pixels[floor]);
        floors.pixels[floor] &= ~reached;
        for (const int direction : {plus_z, plus_x, minus_z, minus_x}) {
            const std::uint32_t next = floors.neighbors[direction][floor];
            const Pixels rim = reached & rims[direction];
            if (rim != 0 && next != none) open.emplace_back(next, std::rotl(rim, moves_over_rim[direction]));
        }
    }
}

}  // namespace wend::detail
