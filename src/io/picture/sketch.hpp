// What a picture has been given to draw.
#pragma once

#include <wend/io/picture.hpp>

#include <array>
#include <deque>
#include <string>
#include <vector>

namespace wend::io::drawing {

template <std::size_t Corners>
struct Shape {
    /// From the sketch's anchor. Floats halve the memory, and are still far finer than a pixel.
    std::array<std::array<float, 3>, Corners> offsets;
    Ink ink;
};

struct Sketch {
    Vec3 anchor;  ///< The first point that was drawn.
    Box bounds;
    std::deque<Shape<3>> triangles;
    std::deque<Shape<2>> lines;
    std::deque<Shape<1>> points;
    std::vector<std::string> caption;
    std::optional<Error> failure;
    std::optional<Film> film;
    const TileGrid* grid = nullptr;
    GridLook look;
    TileValue weight_scale = 1;
    const FlowField* field = nullptr;
    int straight_cost = 1;  ///< What the field charges for a step.

    template <std::size_t Corners>
    [[nodiscard]] Vec3 corner(const Shape<Corners>& shape, std::size_t index) const {
        const auto& offset = shape.offsets[index];
        return anchor + Vec3{offset[0], offset[1], offset[2]};
    }
};

}  // namespace wend::io::drawing
