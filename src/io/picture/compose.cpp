#include "io/picture/compose.hpp"

#include <algorithm>
#include <map>

#include "io/picture/margins.hpp"

namespace wend::io::drawing {
namespace {

/// Pixels of portal for each square pixel of ground, past which they would only grey it.
constexpr double densest_portals = 0.11;
/// With more routes than this, they are drawn thin and without their corners.
constexpr std::size_t most_bold_routes = 12;

struct Lines {
    std::vector<Polyline> seen;
    std::vector<Polyline> hidden;
};

struct LineLayer {
    Symbol symbol;
    std::vector<Polyline> lines;
    bool halo = false;
};

struct PointLayer {
    Symbol symbol;
    std::vector<Pixel> points;
};

/// Cuts a line where it passes behind the ground, judging it about once a pixel.
void split_line(Vec3 from, Vec3 to, const Camera& camera, const Surface& surface, Lines& out) {
    const int steps = 1 + static_cast<int>(distance(camera.project(from), camera.project(to)));
    const auto place = [&](double step) { return from + (to - from) * (step / steps); };
    int start = 0;
    bool hidden = surface.hides(place(0.5));
    for (int step = 1; step <= steps; ++step) {
        if (step < steps && surface.hides(place(step + 0.5)) == hidden) continue;
        add_segment(hidden ? out.hidden : out.seen, camera.project(place(start)),
                    camera.project(place(step)));
        start = step;
        hidden = !hidden;
    }
}

std::vector<LineLayer> line_layers(const Sketch& sketch, const Camera& camera, const Surface& surface,
                                   bool bold) {
    std::map<Feature, Lines> lines;
    for (const Shape<2>& line : sketch.lines) {
        const Feature feature = std::clamp(line.ink.feature, Feature::portal, Feature::route);
        split_line(sketch.corner(line, 0), sketch.corner(line, 1), camera, surface, lines[feature]);
    }
    const double ground = surface.covered();
    const auto denser = [&](Feature feature, double limit) {
        return ground > 0 && length(lines[feature].seen) > limit * ground;
    };
    if (denser(Feature::portal, densest_portals)) lines.erase(Feature::portal);
    const bool fine_walls = camera.pixels_per_metre() < 3 || denser(Feature::wall, 0.2);
    const Color red = default_color({Feature::route});
    std::vector<LineLayer> layers;
    const auto add = [&](const Symbol& symbol, std::vector<Polyline>& drawn, bool halo) {
        if (!drawn.empty()) layers.push_back({symbol, std::move(drawn), halo});
    };
    add({"portal", {default_color({Feature::portal}), 0.8, 0.35}}, lines[Feature::portal].seen, false);
    add({"road", {default_color({Feature::road}), 0.9}}, lines[Feature::road].seen, false);
    add({"wall", {default_color({Feature::wall}), fine_walls ? 0.8 : 1.6}}, lines[Feature::wall].seen, false);
    add({"route", {red, bold ? 3.2 : 1.2}}, lines[Feature::route].seen, bold);
    add({"hidden route", {red, bold ? 2.2 : 1, 1, 6}}, lines[Feature::route].hidden, bold);
    return layers;
}

/// Points are never hidden.
std::vector<PointLayer> point_layers(const Sketch& sketch, const Camera& camera, bool bold) {
    std::vector<PointLayer> layers;
    const auto add = [&](std::string_view name, Feature feature, double diameter) {
        PointLayer layer{{name, {default_color({feature}), diameter}, true}, {}};
        for (const Shape<1>& point : sketch.points) {
            if (point.ink.feature == feature) layer.points.push_back(camera.project(sketch.corner(point, 0)));
        }
        if (!layer.points.empty()) layers.push_back(std::move(layer));
    };
    for (const Feature feature : {Feature::ground, Feature::portal, Feature::wall}) add("point", feature, 5);
    if (bold) add("corner", Feature::route, 5.5);
    add("start", Feature::start, bold ? 13 : 5);
    add("end", Feature::end, bold ? 13 : 5);
    return layers;
}

std::vector<std::uint8_t> areas_of(const Sketch& sketch) {
    std::array<bool, 256> present{};
    for (const Shape<3>& triangle : sketch.triangles) {
        if (triangle.ink.feature == Feature::ground) present[triangle.ink.area] = true;
    }
    std::vector<std::uint8_t> areas;
    for (std::size_t area = 0; area < present.size(); ++area) {
        if (present[area]) areas.push_back(static_cast<std::uint8_t>(area));
    }
    return areas;
}

bool has_few_routes(const Sketch& sketch) {
    const auto is_start = [](const Shape<1>& point) { return point.ink.feature == Feature::start; };
    return static_cast<std::size_t>(std::ranges::count_if(sketch.points, is_start)) <= most_bold_routes;
}

void draw_layers(Canvas& canvas, const std::vector<LineLayer>& lines, const std::vector<PointLayer>& points) {
    for (const LineLayer& layer : lines) {
        const Pen& pen = layer.symbol.pen;
        if (layer.halo) canvas.stroke(layer.lines, {white, pen.width + 2.4, 0.85, pen.dash}, "halo");
        canvas.stroke(layer.lines, pen, layer.symbol.name);
    }
    for (const PointLayer& layer : points) {
        for (const Pixel point : layer.points) draw_marker(canvas, point, layer.symbol);
    }
}

}  // namespace

Result<std::string> compose(const Sketch& sketch, const PictureOptions& options, Canvas& canvas) {
    const std::vector<std::string> caption = wrap_caption(sketch.caption);
    const Camera camera(sketch, options, frame_corner(caption.size()));
    const Surface surface(sketch, camera);
    const bool bold = has_few_routes(sketch);
    const std::vector<LineLayer> lines = line_layers(sketch, camera, surface, bold);
    const std::vector<PointLayer> points = point_layers(sketch, camera, bold);

    Legend legend{areas_of(sketch), {}, surface.bands()};
    for (const LineLayer& layer : lines) legend.symbols.push_back(layer.symbol);
    for (const PointLayer& layer : points) legend.symbols.push_back(layer.symbol);

    canvas.open(page_size(camera, legend, caption));
    draw_axes(canvas, camera);
    canvas.ground(surface);
    draw_layers(canvas, lines, points);
    draw_caption(canvas, caption);
    draw_scale_bar(canvas, camera);
    draw_legend(canvas, camera, legend);
    return canvas.close();
}

}  // namespace wend::io::drawing
