// What the raster alone says of an edge, which spares most of them a section.
#pragma once

#include <optional>

#include "bake/steps/section.hpp"
#include "bake/voxel/level_map.hpp"
#include "bake/voxel/raster.hpp"

namespace wend::detail {

class Footroom {
public:
    Footroom(const Frame& frame, const Raster& raster, Memory* memory)
        : frame_(frame),
          raster_(raster),
          broad_(std::max(frame.lean, level_slack) / 3, memory),
          row_(memory) {}

    /// Before each tile. Notes where the ground is broad, if there are enough edges for that to pay.
    void survey(std::size_t edges);
    /// Takes in ground that has been put in a crack or on a bank.
    void add(Point cell, float y);

    /// False only if the ground round a facet, at its height, is nowhere broad enough for a walker.
    [[nodiscard]] bool may_be_near(const Facet& facet) const;
    /// If there is ground within a step all along an edge and well beyond it, the least drop to that, and
    /// otherwise nothing. The drop is `open_sky` where none of it is lower.
    [[nodiscard]] std::optional<float> drop_to_open_ground(const OpenEdge& edge, double length) const;

private:
    [[nodiscard]] LevelMap::Bands bands_in(std::uint32_t column) const;
    [[nodiscard]] float ground_under(VecXZ at, float y) const;

    const Frame& frame_;
    const Raster& raster_;
    bool surveyed_ = false;
    LevelMap broad_;
    Vector<LevelMap::Bands> row_;
};

}  // namespace wend::detail
