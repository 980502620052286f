#include "base/geometry.hpp"
#include "io/decimal.hpp"
#include "io/picture/compose.hpp"
#include "io/picture/field_arrows.hpp"
#include "io/picture/font.hpp"
#include "io/picture/tile_shades.hpp"

namespace wend::io::drawing {
namespace {

using wend::detail::plan;

/// The tiles whose column and row lie in the crop.
TileRange shown_range(const TileRange& all, const std::optional<Box>& crop) {
    if (!crop) return all;
    if (!(crop->min.x <= crop->max.x) || !(crop->min.z <= crop->max.z)) return {};
    using wend::detail::floor_within;
    return {floor_within(std::ceil(crop->min.x), all.x0, all.x1),
            floor_within(std::ceil(crop->min.z), all.y0, all.y1),
            floor_within(crop->max.x + 1, all.x0, all.x1), floor_within(crop->max.z + 1, all.y0, all.y1)};
}

Result<> check_grid(const Sketch& sketch, const PictureSettings& options) {
    if (options.view != View::plan)
        return Error(ErrorCode::bad_argument, "a grid is drawn in its own projection, not obliquely");
    if (sketch.weight_scale < 1)
        return Error(ErrorCode::bad_argument, "weight_scale is ", sketch.weight_scale,
                     "; it must be 1 or more");
    if (sketch.look.tile_width < 1 || sketch.look.tile_height < 1) {
        return Error(ErrorCode::bad_argument, "a tile cannot be ", sketch.look.tile_width, " by ",
                     sketch.look.tile_height, " pixels");
    }
    if (shown_range(sketch.grid->range(), options.crop).empty())
        return Error(ErrorCode::bad_argument, "no tile lies inside the crop");
    return {};
}

/// Nothing where they would be too close to read.
std::vector<Polyline> tile_edges(const TileCamera& camera) {
    constexpr double least_pixels = 7;
    constexpr std::int64_t most_outlines = 25'000;
    const TileRange& range = camera.range();
    std::vector<Polyline> edges;
    if (camera.tile_pixels() < least_pixels) return edges;
    if (camera.geometry().layout().shape == GridLayout::Shape::square) {
        const auto corner = [&](std::int32_t x, std::int32_t y) {
            return camera.project({x - 0.5, y - 0.5});
        };
        for (std::int32_t x = range.x0; x <= range.x1; ++x)
            edges.push_back({corner(x, range.y0), corner(x, range.y1)});
        for (std::int32_t y = range.y0; y <= range.y1; ++y)
            edges.push_back({corner(range.x0, y), corner(range.x1, y)});
    } else if (range.width() * range.height() <= most_outlines) {
        for_each_in(range, [&](TilePos tile) { edges.push_back(camera.outline(tile)); });
    }
    return edges;
}

/// Numbers the columns or the rows along one side of the map.
struct TileAxis {
    std::string_view name;
    std::int32_t first;
    std::int32_t last;
    VecXZ zero;   ///< The position on that side that stands for column or row 0.
    VecXZ along;  ///< From one to the next.
    Pixel outward;
    Align align;
};

void draw_tile_axis(Canvas& canvas, const TileCamera& camera, const TileAxis& axis) {
    const auto place = [&](double value) { return camera.project(axis.zero + axis.along * value); };
    const std::size_t digits = std::max(std::to_string(axis.first).size(), std::to_string(axis.last).size());
    const double spacing = axis.align == Align::centre ? letter_width * static_cast<double>(digits + 4) : 50;
    const double least_step = spacing / distance(place(axis.first), place(axis.first + 1.0));
    std::vector<double> values = ticks(axis.first, axis.last, std::max(least_step, 1.0));
    if (values.empty()) values = {1.0 * axis.first};
    std::vector<Polyline> marks;
    for (const double value : values) {
        marks.push_back({place(value), place(value) + axis.outward * 6});
        const std::string name = value == values.back() ? std::string(axis.name).append(" ") : "";
        canvas.text(place(value) + Pixel{axis.outward.x * 11, axis.outward.y * 17}, name + decimal(value, 0),
                    {axis.align, faint_text});
    }
    canvas.stroke(marks, axis_pen, "axis");
}

void draw_tile_axes(Canvas& canvas, const TileCamera& camera) {
    const auto [x0, y0, x1, y1] = camera.range();
    const TileGeometry& geometry = camera.geometry();
    if (geometry.isometric()) {
        draw_tile_axis(canvas, camera, {"x", x0, x1 - 1, {0, y1 - 0.5}, {1, 0}, {-0.9, 0.6}, Align::right});
        draw_tile_axis(canvas, camera, {"y", y0, y1 - 1, {x1 - 0.5, 0}, {0, 1}, {0.9, 0.6}, Align::left});
        return;
    }
    if (geometry.skewed()) {
        draw_tile_axis(canvas, camera, {"x", x0, x1 - 1, {0, y1 - 0.5}, {1, 0}, {0, 1}, Align::centre});
        draw_tile_axis(canvas, camera, {"y", y0, y1 - 1, {x0 - 0.5, 0}, {0, 1}, {-1, 0}, Align::right});
        return;
    }
    // The marks point at the tiles of the last row and of the first column, which may be shifted.
    const Pixel bottom_left = camera.corner() + Pixel{0, camera.size().y};
    const Pixel first = camera.project({1.0 * x0, 1.0 * y0});
    const Pixel pitch = camera.project({x0 + 1.0, y0 + 1.0}) - first;
    const VecXZ edge{x0 + (bottom_left.x - first.x) / pitch.x, y0 + (bottom_left.y - first.y) / pitch.y};
    const VecXZ shift{geometry.centre({0, y1 - 1}).x, geometry.centre({x0, 0}).z};
    draw_tile_axis(canvas, camera, {"x", x0, x1 - 1, {shift.x, edge.z}, {1, 0}, {0, 1}, Align::centre});
    draw_tile_axis(canvas, camera, {"y", y0, y1 - 1, {edge.x, shift.z}, {0, 1}, {-1, 0}, Align::right});
}

/// What is off the page is cut away, so that a stray line costs nothing.
void add_tile_line(std::vector<Polyline>& lines, const TileCamera& camera, VecXZ from, VecXZ to) {
    const auto [x0, y0, x1, y1] = camera.range();
    if (wend::detail::clip_segment(from, to, {{x0 - 1.0, y0 - 1.0}, {1.0 * x1, 1.0 * y1}}))
        add_segment(lines, camera.project(from), camera.project(to));
}

std::vector<LineLayer> tile_line_layers(const Sketch& sketch, const TileCamera& camera, bool bold) {
    std::vector<LineLayer> layers;
    if (sketch.field != nullptr) layers.push_back(field_arrows(*sketch.grid, *sketch.field, camera));
    LineLayer other{{"line", {default_color({Feature::wall}), 1.2}}};
    LineLayer route{{"route", {default_color({Feature::route}), bold ? 3.2 : 1.2, bold ? 1 : 0.7}}, {}, bold};
    for (const Shape<3>& triangle : sketch.triangles) {
        for (std::size_t i = 0; i < 3; ++i)
            add_tile_line(other.lines, camera, plan(sketch.corner(triangle, i)),
                          plan(sketch.corner(triangle, (i + 1) % 3)));
    }
    for (const Shape<2>& line : sketch.lines) {
        add_tile_line(line.ink.feature == Feature::route ? route.lines : other.lines, camera,
                      plan(sketch.corner(line, 0)), plan(sketch.corner(line, 1)));
    }
    layers.push_back(std::move(other));
    layers.push_back(std::move(route));
    std::erase_if(layers, [](const LineLayer& layer) { return layer.lines.empty(); });
    return layers;
}

std::vector<PointLayer> tile_point_layers(const Sketch& sketch, const TileCamera& camera, bool bold) {
    constexpr std::size_t most_goals = 5000;  // More would hide the map, and their shade shows them.
    std::vector<PointLayer> layers =
        point_layers(sketch, [&](Vec3 point) { return camera.project(plan(point)); }, bold);
    if (camera.tile_pixels() < 14)
        std::erase_if(layers, [](const PointLayer& layer) { return layer.symbol.name == "corner"; });
    if (sketch.field == nullptr) return layers;
    std::vector<Pixel> goals;
    for_each_in(camera.range(), [&](TilePos tile) {
        if (goals.size() <= most_goals && sketch.field->cost_at(tile) == 0)
            goals.push_back(camera.centre(tile));
    });
    const Symbol goal{"goal", {default_color({Feature::end}), goals.size() <= 24 ? 13.0 : 5.0}, true};
    if (!goals.empty() && goals.size() <= most_goals) layers.push_back({goal, std::move(goals)});
    return layers;
}

}  // namespace

Result<std::string> compose_grid(const Sketch& sketch, const PictureSettings& options, Canvas& canvas) {
    if (auto checked = check_grid(sketch, options); !checked) return checked.error();
    const TileGrid& grid = *sketch.grid;
    const std::vector<std::string> caption = wrap_caption(sketch.caption);
    const TileCamera camera({grid.layout(), sketch.look}, shown_range(grid.range(), options.crop),
                            options.size, frame_corner(caption.size()));
    const bool bold = has_few_routes(sketch);
    const std::vector<LineLayer> lines = tile_line_layers(sketch, camera, bold);
    const std::vector<PointLayer> points = tile_point_layers(sketch, camera, bold);

    // An isometric map has labels on its right too.
    Legend legend{camera.corner() + Pixel{camera.size().x + (camera.geometry().isometric() ? 30 : 0), 0}};
    TileSheet sheet(camera);
    const auto scale = static_cast<double>(sketch.weight_scale);
    if (sketch.field == nullptr) {
        shade_by_weight(grid, scale, sheet, legend);
    } else {
        shade_by_cost(grid, *sketch.field, sketch.straight_cost * scale, sheet, legend);
    }
    legend.symbols = symbols_of(lines, points);

    constexpr double unused_by_scale_bar = 40;
    canvas.open(page_size(camera.size().y - unused_by_scale_bar, legend, caption));
    canvas.tiles(sheet);
    canvas.stroke(tile_edges(camera), {{110, 120, 124}, 0.8, 0.3}, "grid");
    draw_tile_axes(canvas, camera);
    draw_layers(canvas, lines, points);
    draw_caption(canvas, caption);
    draw_legend(canvas, legend);
    return canvas.close();
}

}  // namespace wend::io::drawing
