// The lines and points that go over a map.
#pragma once

#include <functional>

#include "io/picture/margins.hpp"

namespace wend::io::drawing {

struct LineLayer {
    Symbol symbol;
    std::vector<Polyline> lines;
    bool halo = false;
};

struct PointLayer {
    Symbol symbol;
    std::vector<Pixel> points;
};

/// With many routes, they are drawn thin and without their corners.
bool has_few_routes(const Sketch& sketch);

/// Points are never hidden.
std::vector<PointLayer> point_layers(const Sketch& sketch, const std::function<Pixel(Vec3)>& project,
                                     bool bold);

std::vector<Symbol> symbols_of(const std::vector<LineLayer>& lines, const std::vector<PointLayer>& points);
void draw_layers(Canvas& canvas, const std::vector<LineLayer>& lines, const std::vector<PointLayer>& points);

}  // namespace wend::io::drawing
