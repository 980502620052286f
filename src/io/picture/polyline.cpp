#include "io/picture/polyline.hpp"

#include "base/geometry.hpp"

namespace wend::io::drawing {

double distance(Pixel a, Pixel b) { return wend::detail::length(VecXZ{b.x - a.x, b.y - a.y}); }

double distance_to_segment(Pixel point, Pixel a, Pixel b) {
    const VecXZ nearest = wend::detail::nearest_on_segment({point.x, point.y}, {a.x, a.y}, {b.x, b.y});
    return distance(point, {nearest.x, nearest.z});
}

double length(const std::vector<Polyline>& lines) {
    double total = 0;
    for (const Polyline& line : lines) {
        for (std::size_t i = 1; i < line.size(); ++i) total += distance(line[i - 1], line[i]);
    }
    return total;
}

void add_segment(std::vector<Polyline>& lines, Pixel from, Pixel to) {
    if (lines.empty() || distance(lines.back().back(), from) > 1e-3) lines.push_back({from});
    lines.back().push_back(to);
}

// Douglas and Peucker's method, on stretches short enough to keep its worst case linear.
Polyline simplified(const Polyline& line, double tolerance) {
    constexpr std::size_t longest_stretch = 1024;
    if (line.size() < 3) return line;
    Polyline kept{line.front()};
    std::vector<std::size_t> ends;
    for (std::size_t first = 0; first + 1 < line.size();) {
        if (ends.empty()) ends.push_back(std::min(first + longest_stretch, line.size() - 1));
        std::size_t farthest = first;
        double worst = tolerance;
        for (std::size_t i = first + 1; i < ends.back(); ++i) {
            const double stray = distance_to_segment(line[i], line[first], line[ends.back()]);
            if (stray > worst) farthest = i;
            worst = std::max(worst, stray);
        }
        if (farthest != first) {
            ends.push_back(farthest);
            continue;
        }
        first = ends.back();
        ends.pop_back();
        kept.push_back(line[first]);
    }
    return kept;
}

std::vector<Polyline> dashed(const std::vector<Polyline>& lines, double dash) {
    std::vector<Polyline> dashes;
    for (const Polyline& line : lines) {
        bool inked = true;
        double left = dash;
        for (std::size_t i = 1; i < line.size(); ++i) {
            Pixel from = line[i - 1];
            while (distance(from, line[i]) > left) {
                const Pixel to = from + (line[i] - from) * (left / distance(from, line[i]));
                if (inked) add_segment(dashes, from, to);
                inked = !inked;
                from = to;
                left = dash;
            }
            if (inked) add_segment(dashes, from, line[i]);
            left -= distance(from, line[i]);
        }
    }
    return dashes;
}

}  // namespace wend::io::drawing
