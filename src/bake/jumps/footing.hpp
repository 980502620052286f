// Walks over a tile's ground, fringe included. Positions are in cells, and heights above the tile's base.
#pragma once

#include "bake/facets/facet_finder.hpp"
#include "bake/voxel/floors.hpp"

namespace wend::detail {

/// A place on the ground, or over a crack in it.
struct Stance {
    VecXZ at;
    float y = -open_sky;
    double bridged = 0;  ///< Cells since there was ground underfoot.

    explicit operator bool() const { return y != -open_sky; }
};

class Footing {
public:
    /// Cells between the places that a walk or a flight is judged at.
    static constexpr double pace = 0.25;

    Footing(const Frame& frame, FacetFinder& finder, const Raster& raster, const Floors& floors,
            Memory* memory)
        : frame_(frame), finder_(finder), raster_(raster), floors_(floors), seen_(memory), queue_(memory) {}

    /// On the highest walkable ground at those levels, if there is any.
    [[nodiscard]] Stance highest(VecXZ at, Levels levels) const;
    /// The height of whatever faces up and is highest at those levels, or else far below.
    [[nodiscard]] float top_of_anything(VecXZ at, Levels levels) const;
    /// One pace on; nothing if that is more than a step, or leaves the ground for more than a crack.
    [[nodiscard]] Stance step(const Stance& from, VecXZ heading) const;
    /// Whether the walker's centre may be there.
    [[nodiscard]] bool can_stand(const Stance& stance) const;
    /// As the mesh has it, which may be without a sill that is underfoot.
    [[nodiscard]] float mesh_height(const Stance& stance) const {
        const std::uint32_t floor = floor_of(stance);
        return floor == none ? stance.y : floors_.y[floor];
    }
    /// Where the ground ends, within a pace of the last stance on it.
    [[nodiscard]] VecXZ brink(const Stance& last, VecXZ heading) const;

    /// Whether floors lead straight from one to the other, through walls or not.
    [[nodiscard]] bool joins_straight(const Stance& from, const Stance& to) const;
    /// Whether the walker gets from one to the other in so many steps along the axes.
    bool joins_within(const Stance& from, const Stance& to, double cells);
    /// Whether it is on an island that is large enough to keep, or may be.
    bool has_room(const Stance& stance);

private:
    struct Visit {
        Point cell;
        std::uint32_t floor;
        std::int32_t steps;
    };

    /// Calls `done` with the walkable floors in order of their distance, until it is true. False if it never
    /// is.
    template <class Done>
    bool flood(const Stance& start, Done done);
    [[nodiscard]] Stance within_step(VecXZ at, float y) const {
        return highest(at, {y - frame_.climb, y + frame_.climb});
    }
    /// `none` if its cell has no floor there.
    [[nodiscard]] std::uint32_t floor_of(const Stance& stance) const;

    const Frame& frame_;
    FacetFinder& finder_;
    const Raster& raster_;
    const Floors& floors_;
    Vector<std::uint8_t> seen_;  ///< For each floor; clear between floods.
    Vector<Visit> queue_;
};

}  // namespace wend::detail
