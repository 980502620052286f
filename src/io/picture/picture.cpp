#include <wend/io/picture.hpp>

#include <algorithm>
#include <cmath>

#include "io/output.hpp"
#include "io/picture/compose.hpp"

namespace wend::io {
namespace {

using drawing::Shape;
using drawing::Sketch;

bool holds(const Box& box, Vec3 point) {
    return point.x >= box.min.x && point.x <= box.max.x && point.y >= box.min.y && point.y <= box.max.y &&
           point.z >= box.min.z && point.z <= box.max.z;
}

/// The part of a convex outline where `side` times the coordinate is at most `side` times `limit`.
std::vector<Vec3> cut(const std::vector<Vec3>& outline, double Vec3::* coordinate, double limit,
                      double side) {
    std::vector<Vec3> kept;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec3 from = outline[i];
        const Vec3 to = outline[(i + 1) % outline.size()];
        const double before = (from.*coordinate - limit) * side;
        const double after = (to.*coordinate - limit) * side;
        if (before <= 0) kept.push_back(from);
        const bool retraced = outline.size() == 2 && i == 1;
        if ((before <= 0) == (after <= 0) || retraced) continue;
        kept.push_back(from + (to - from) * (before / (before - after)));
    }
    return kept;
}

/// A point or a segment stays one, or vanishes; a triangle may gain corners.
std::vector<Vec3> cropped(std::vector<Vec3> outline, const Box& box) {
    for (const auto coordinate : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        outline = cut(cut(outline, coordinate, box.max.*coordinate, 1), coordinate, box.min.*coordinate, -1);
    }
    return outline;
}

template <std::size_t Corners>
void store(Sketch& sketch, std::deque<Shape<Corners>>& shapes, const std::array<Vec3, Corners>& corners,
           Ink ink) {
    if (sketch.bounds.empty()) sketch.anchor = corners[0];
    Shape<Corners> shape{{}, ink};
    for (std::size_t i = 0; i < Corners; ++i) {
        const Vec3 offset = corners[i] - sketch.anchor;
        shape.offsets[i] = {static_cast<float>(offset.x), static_cast<float>(offset.y),
                            static_cast<float>(offset.z)};
        sketch.bounds.include(corners[i]);
    }
    shapes.push_back(shape);
}

Result<> check_shape(const Sketch& sketch, std::span<const Vec3> corners) {
    constexpr Vec3 farthest{Picture::max_coordinate, Picture::max_coordinate, Picture::max_coordinate};
    for (const Vec3 corner : corners) {
        if (holds({farthest * -1, farthest}, corner)) continue;
        return Error(ErrorCode::bad_argument, "cannot draw at ", corner, ": coordinates must be within ",
                     Picture::max_coordinate, " m of 0");
    }
    if (sketch.triangles.size() + sketch.lines.size() + sketch.points.size() < Picture::max_shapes) return {};
    return Error(ErrorCode::over_limit, "more than ", Picture::max_shapes, " shapes; crop the picture");
}

template <std::size_t Corners>
void add(Sketch& sketch, std::deque<Shape<Corners>>& shapes, const std::array<Vec3, Corners>& corners,
         Ink ink, const std::optional<Box>& crop) try {
    if (sketch.failure) return;
    if (auto checked = check_shape(sketch, corners); !checked) {
        sketch.failure = checked.error();
        return;
    }
    if (!crop || std::ranges::all_of(corners, [&](Vec3 corner) { return holds(*crop, corner); })) {
        store(sketch, shapes, corners, ink);
        return;
    }
    const std::vector<Vec3> outline = cropped({corners.begin(), corners.end()}, *crop);
    for (std::size_t skipped = 0; skipped + Corners <= outline.size(); ++skipped) {
        std::array<Vec3, Corners> piece{outline[0]};
        for (std::size_t i = 1; i < Corners; ++i) piece[i] = outline[skipped + i];
        store(sketch, shapes, piece, ink);
    }
} catch (const std::bad_alloc&) {
    sketch.failure = out_of_memory();
}

Result<> check_film(const Sketch& sketch) {
    if (!sketch.film) return {};
    const Film& film = *sketch.film;
    if (sketch.grid != nullptr) return Error(ErrorCode::unsupported, "a film cannot be shown over a grid");
    if (film.figures.empty() || film.positions.empty() || film.positions.size() % film.figures.size() != 0) {
        return Error(ErrorCode::bad_argument, "a film's ", film.positions.size(),
                     " positions are not one or more frames of its ", film.figures.size(), " figures");
    }
    const auto is_sane = [](double value) { return value >= 1e-6 && value <= 1e6; };
    if (!is_sane(film.frame_seconds) || !is_sane(film.speed) ||
        !std::ranges::all_of(film.figures, is_sane, &Film::Figure::radius))
        return Error(ErrorCode::bad_argument, "a film's times and radii must be from 0.000001 to 1000000");
    return check_shape(sketch, film.positions);
}

Result<std::string> encode(const Sketch& sketch, const PictureSettings& settings,
                           std::string_view extension) {
    if (extension != ".png" && extension != ".svg") {
        return Error(ErrorCode::unsupported, "a picture's name must end in .png or .svg");
    }
    if (settings.size < PictureSettings::min_size || settings.size > PictureSettings::max_size) {
        return Error(ErrorCode::bad_argument, "size ", settings.size, " is not from ",
                     PictureSettings::min_size, " to ", PictureSettings::max_size, " pixels");
    }
    if (sketch.failure) return *sketch.failure;
    if (auto checked = check_film(sketch); !checked) return checked.error();
    const auto canvas = extension == ".png" ? drawing::make_png_canvas() : drawing::make_svg_canvas();
    if (sketch.grid != nullptr) return drawing::compose_grid(sketch, settings, *canvas);
    if (sketch.field != nullptr)
        return Error(ErrorCode::bad_argument, "a field is drawn over a grid; call show_grid too");
    if (settings.crop && sketch.bounds.empty()) {
        return Error(ErrorCode::bad_argument, "nothing that was drawn lies inside the crop");
    }
    return drawing::compose(sketch, settings, *canvas);
}

}  // namespace

Picture::Picture(const PictureSettings& settings)
    : settings_(settings), sketch_(std::make_unique<Sketch>()) {}

Picture::~Picture() = default;

void Picture::add_caption(std::string_view text) { sketch_->caption.emplace_back(text); }

void Picture::triangle(Vec3 a, Vec3 b, Vec3 c, Ink ink) {
    add(*sketch_, sketch_->triangles, {a, b, c}, ink, settings_.crop);
}

void Picture::line(Vec3 from, Vec3 to, Ink ink) {
    add(*sketch_, sketch_->lines, {from, to}, ink, settings_.crop);
}

void Picture::point(Vec3 at, Ink ink) { add(*sketch_, sketch_->points, {at}, ink, settings_.crop); }

void Picture::show_grid(const TileGrid& weights, const GridLook& look, TileValue weight_scale) {
    sketch_->weight_scale = weight_scale;
    sketch_->grid = &weights;
    sketch_->look = look;
}

void Picture::show_field(const FlowField& field, const GridOptions& built_with) {
    sketch_->field = &field;
    sketch_->straight_cost = built_with.straight_cost();
}

void Picture::show_film(Film film) { sketch_->film = std::move(film); }

Result<> Picture::save(const std::filesystem::path& file) const {
    return write_encoded(file,
                         [&](std::string_view extension) { return encode(*sketch_, settings_, extension); });
}

}  // namespace wend::io
