#include "io/picture/layers.hpp"

#include <algorithm>

namespace wend::io::drawing {

std::vector<PointLayer> point_layers(const Sketch& sketch, const std::function<Pixel(Vec3)>& project,
                                     bool bold) {
    std::vector<PointLayer> layers;
    const auto add = [&](std::string_view name, Feature feature, double diameter) {
        PointLayer layer{{name, {default_color({feature}), diameter}, true}, {}};
        for (const Shape<1>& point : sketch.points) {
            if (point.ink.feature == feature) layer.points.push_back(project(sketch.corner(point, 0)));
        }
        if (!layer.points.empty()) layers.push_back(std::move(layer));
    };
    for (const Feature feature :
         {Feature::ground, Feature::portal, Feature::road, Feature::wall, Feature::link})
        add("point", feature, 5);
    if (bold) add("corner", Feature::route, 5.5);
    add("start", Feature::start, bold ? 13 : 5);
    add("end", Feature::end, bold ? 13 : 5);
    return layers;
}

std::vector<Symbol> symbols_of(const std::vector<LineLayer>& lines, const std::vector<PointLayer>& points) {
    std::vector<Symbol> symbols;
    symbols.reserve(lines.size() + points.size());
    for (const LineLayer& layer : lines) symbols.push_back(layer.symbol);
    for (const PointLayer& layer : points) symbols.push_back(layer.symbol);
    return symbols;
}

bool has_few_routes(const Sketch& sketch) {
    constexpr std::size_t most_bold_routes = 12;
    const auto is_start = [](const Shape<1>& point) { return point.ink.feature == Feature::start; };
    return static_cast<std::size_t>(std::ranges::count_if(sketch.points, is_start)) <= most_bold_routes;
}

void draw_layers(Canvas& canvas, const std::vector<LineLayer>& lines, const std::vector<PointLayer>& points) {
    for (const LineLayer& layer : lines) {
        const Pen& pen = layer.symbol.pen;
        if (layer.halo)
            canvas.stroke(layer.lines, {white, pen.width + std::min(2.4, 1.2 * pen.width), 0.85, pen.dash},
                          "halo");
        canvas.stroke(layer.lines, pen, layer.symbol.name);
    }
    for (const PointLayer& layer : points) {
        for (const Pixel point : layer.points) draw_marker(canvas, point, layer.symbol);
    }
}

}  // namespace wend::io::drawing
