#include "io/picture/compose.hpp"

#include <algorithm>
#include <map>

#include "io/decimal.hpp"
#include "io/picture/film.hpp"
#include "io/picture/layers.hpp"

namespace wend::io::drawing {
namespace {

/// Pixels of portal for each square pixel of ground, past which they would only grey it.
constexpr double densest_portals = 0.11;

struct Lines {
    std::vector<Polyline> seen;
    std::vector<Polyline> hidden;
};

/// Cuts a line where it passes behind the ground, judging it about once a pixel.
void split_line(Vec3 from, Vec3 to, const SketchCamera& camera, const DepthBuffer& buffer, Lines& out) {
    const int steps = 1 + static_cast<int>(distance(camera.project(from), camera.project(to)));
    const auto place = [&](double step) { return from + (to - from) * (step / steps); };
    int start = 0;
    bool hidden = buffer.hides(place(0.5));
    for (int step = 1; step <= steps; ++step) {
        if (step < steps && buffer.hides(place(step + 0.5)) == hidden) continue;
        add_segment(hidden ? out.hidden : out.seen, camera.project(place(start)),
                    camera.project(place(step)));
        start = step;
        hidden = !hidden;
    }
}

std::vector<LineLayer> line_layers(const Sketch& sketch, const SketchCamera& camera,
                                   const DepthBuffer& buffer, bool bold) {
    std::map<Feature, Lines> lines;
    for (const Shape<2>& line : sketch.lines) {
        const Feature feature = std::clamp(line.ink.feature, Feature::portal, Feature::route);
        split_line(sketch.corner(line, 0), sketch.corner(line, 1), camera, buffer, lines[feature]);
    }
    const double ground = buffer.covered();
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
    const Color purple = default_color({Feature::link});
    add({"link", {purple, fine_walls ? 1 : 1.6}}, lines[Feature::link].seen, false);
    add({"hidden link", {purple, 1, 0.35}}, lines[Feature::link].hidden, false);
    add({"route", {red, bold ? 3.2 : 1.2}}, lines[Feature::route].seen, bold);
    add({"hidden route", {red, bold ? 2.2 : 1, 1, 6}}, lines[Feature::route].hidden, bold);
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

Legend mesh_legend(const Sketch& sketch, const SketchCamera& camera, const HeightBands& bands) {
    // An oblique view has labels on its right too.
    Legend legend{camera.corner() + Pixel{camera.size().x + (camera.oblique() ? 70 : 0), 0}};
    const auto add_swatch = [&](std::string name, Ink ink) {
        Swatch swatch{std::move(name)};
        for (int band = 0; band < bands.count(); ++band) swatch.colors.push_back(bands.color(ink, band));
        legend.swatches.push_back(std::move(swatch));
    };
    for (const std::uint8_t area : areas_of(sketch))
        add_swatch(std::string("area ").append(std::to_string(area)), {Feature::ground, area});
    const auto is_cramped = [](const Shape<3>& triangle) { return triangle.ink.feature == Feature::cramped; };
    if (std::ranges::any_of(sketch.triangles, is_cramped)) add_swatch("too tight", {Feature::cramped});
    if (legend.swatches.empty()) return legend;
    if (bands.count() == 1) {
        legend.scale.title = std::string("height ").append(decimal(bands.highest(), 3)).append(" m");
        return legend;
    }
    legend.scale = {"height, m", legend.swatches.front().colors};
    for (int band = 0; band <= bands.count(); ++band)
        legend.scale.marks.push_back(decimal(bands.start(band), 3));
    return legend;
}

}  // namespace

Result<std::string> compose(const Sketch& sketch, const PictureSettings& options, Canvas& canvas) {
    const std::vector<std::string> caption = wrap_caption(sketch.caption);
    const SketchCamera camera(sketch, options, frame_corner(caption.size()));
    const DepthBuffer buffer(sketch, camera);
    const bool bold = has_few_routes(sketch);
    const std::vector<LineLayer> lines = line_layers(sketch, camera, buffer, bold);
    const std::vector<PointLayer> points =
        point_layers(sketch, [&](Vec3 point) { return camera.project(point); }, bold);
    Legend legend = mesh_legend(sketch, camera, buffer.bands());
    legend.symbols = symbols_of(lines, points);

    canvas.open(page_size(camera.size().y, legend, caption));
    draw_axes(canvas, camera);
    canvas.ground(buffer);
    draw_layers(canvas, lines, points);
    draw_caption(canvas, caption);
    draw_scale_bar(canvas, camera);
    draw_legend(canvas, legend);
    if (sketch.film) draw_film(canvas, *sketch.film, camera, options.crop);
    return canvas.close();
}

}  // namespace wend::io::drawing
