#pragma once

#include <vector>

namespace wend::io::drawing {

/// A place on the page, from its top left corner.
struct Pixel {
    double x = 0;
    double y = 0;

    friend bool operator==(const Pixel&, const Pixel&) = default;
};

constexpr Pixel operator+(Pixel a, Pixel b) { return {a.x + b.x, a.y + b.y}; }
constexpr Pixel operator-(Pixel a, Pixel b) { return {a.x - b.x, a.y - b.y}; }
constexpr Pixel operator*(Pixel a, double k) { return {a.x * k, a.y * k}; }

using Polyline = std::vector<Pixel>;

double distance(Pixel a, Pixel b);
double distance_to_segment(Pixel point, Pixel a, Pixel b);
double length(const std::vector<Polyline>& lines);

/// Adds a segment, continuing the last line if it ends at `from`.
void add_segment(std::vector<Polyline>& lines, Pixel from, Pixel to);

/// The line without the points that it can spare while moving no more than `tolerance`.
Polyline simplified(const Polyline& line, double tolerance);

/// The lines cut into dashes and gaps that are each `dash` long.
std::vector<Polyline> dashed(const std::vector<Polyline>& lines, double dash);

}  // namespace wend::io::drawing
