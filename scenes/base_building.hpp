// A base-building game as a script of orders and edits, which any navigation library can play.
#pragma once

#include <wend/crowd/agent.hpp>
#include <wend/mesh/settings.hpp>

#include <array>

#include "scenes/countryside.hpp"

namespace wend::scenes {

/// A ramp or a bridge: a closed box whose top is `rise` metres higher at its +x end.
struct Slab {
    Vec3 min;
    Vec3 max;
    double rise = 0;

    void add_to(Level& level) const;
};

/// New heights for a square of samples.
struct Pit {
    static constexpr std::size_t side = 5;

    std::size_t first_column = 0;
    std::size_t first_row = 0;
    std::array<float, side * side> heights{};

    [[nodiscard]] HeightmapPart part() const { return {heights, side, side, first_column, first_row}; }
};

struct RemoveOldestWall {};
struct RemoveOldestSlab {};

/// A `Block` is a wall, which is an obstacle. Slabs and pits change the ground.
using BaseEdit = std::variant<Block, RemoveOldestWall, Slab, RemoveOldestSlab, Pit>;

struct BaseBuilding {
    static constexpr int frames_a_second = 30;
    static constexpr std::array<Walker, 3> walkers{
        {{.radius = 0.3, .height = 2}, {.radius = 0.6, .height = 2}, {.radius = 1.5, .height = 2}}};

    /// Everyone is sent off in the first frame of `orders`. All later phases have three orders a second.
    enum class Phase : std::uint8_t { orders, quiet, walls, ground, quiet_again };

    struct Unit {
        std::size_t walker = 0;  ///< Its place in `walkers`.
        Vec3 start;
        AgentSettings settings;
    };

    struct Order {
        std::size_t unit = 0;
        Vec3 target;
    };

    struct Frame {
        Phase phase{};
        std::vector<Order> orders;
        std::vector<BaseEdit> edits;
    };

    Countryside land;  ///< Before any edit.
    std::vector<Unit> units;
    std::vector<Frame> frames;
};

/// 300 units for 130 s, each divided by `shrink`, on `size` metres of countryside.
BaseBuilding base_building(int size = 1024, int shrink = 1);

}  // namespace wend::scenes
