#include "drawing.hpp"

#include <fmt/format.h>

using wend::iso::Point;

namespace {

std::string paint(Colour colour, double light) {
    const auto lit = [&](int channel) { return static_cast<int>(channel * light); };
    return fmt::format("#{:02x}{:02x}{:02x}", lit(colour.red), lit(colour.green), lit(colour.blue));
}

std::string spell(Point point) { return fmt::format("{:.1f},{:.1f} ", point.x, point.y); }

}  // namespace

Drawing::Drawing(const wend::iso::Camera& camera)
    : camera_(camera),
      text_(fmt::format(
          "<svg xmlns='http://www.w3.org/2000/svg' width='{}' height='{}' stroke-linejoin='round' "
          "stroke-width='{:.2f}' font-family='sans-serif' font-size='15'>\n"
          "<rect width='100%' height='100%' fill='#20242c'/>\n",
          camera.viewport_width(), camera.viewport_height(), camera.zoom())) {}

void Drawing::face(std::initializer_list<Point> corners, Colour colour, double light) {
    text_ += "<polygon points='";
    for (const Point corner : corners) text_ += spell(corner);
    text_ += fmt::format("' fill='{}' stroke='{}'/>\n", paint(colour, light), paint(colour, light * 0.8));
}

void Drawing::tile(wend::TilePos tile, Colour colour) {
    std::array<Point, 4> corners = wend::iso::tile_diamond(tile.x, tile.y);
    for (Point& corner : corners) corner = camera_.to_screen(corner.x, corner.y);
    face({corners[0], corners[1], corners[2], corners[3]}, colour, 1);
}

void Drawing::route(const wend::Route& route, Colour colour) {
    text_ += "<polyline points='";
    for (const wend::RoutePoint& point : route.points())
        text_ += spell(camera_.grid_to_screen(point.position.x + 0.5, point.position.z + 0.5));
    text_ += fmt::format("' fill='none' stroke='{}' stroke-width='2'/>\n", paint(colour, 1));
}

void Drawing::box(const Thing& thing) {
    const auto [north, east, east_foot, south_foot, west_foot, west] = thing.silhouette(camera_);
    const Point south{south_foot.x, south_foot.y - thing.height_px * camera_.zoom()};
    face({west, south, south_foot, west_foot}, thing.colour, 0.78);
    face({south, east, east_foot, south_foot}, thing.colour, 0.6);
    face({north, east, south, west}, thing.colour, 1);
}

void Drawing::label(Point at, std::string_view words) {
    text_ += fmt::format(
        "<circle cx='{:.1f}' cy='{:.1f}' r='5' fill='white' stroke='black' stroke-width='2'/>\n", at.x, at.y);
    for (const std::string_view style : {"stroke='black' stroke-width='4'", "fill='white'"})
        text_ += fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", at.x + 14, at.y + 5, style, words);
}
