#include <wend/iso/rect.hpp>

#include <algorithm>
#include <limits>

namespace wend::iso {
namespace {

bool is_upright(const Rect& rect) { return rect.min_x <= rect.max_x && rect.min_y <= rect.max_y; }

}  // namespace

Rect Rect::from_edges(double min_x, double min_y, double max_x, double max_y) {
    return {min_x, min_y, max_x, max_y};
}

Rect Rect::from_size(double x, double y, double width, double height) {
    return {x, y, x + width, y + height};
}

Rect Rect::empty() {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    return {infinity, infinity, -infinity, -infinity};
}

bool Rect::is_empty() const { return width() == 0 || height() == 0; }

double Rect::width() const { return max_x > min_x ? max_x - min_x : 0; }

double Rect::height() const { return max_y > min_y ? max_y - min_y : 0; }

Point Rect::center() const { return {min_x / 2 + max_x / 2, min_y / 2 + max_y / 2}; }

bool Rect::contains(double x, double y) const { return x >= min_x && x < max_x && y >= min_y && y < max_y; }

bool Rect::intersects(const Rect& other) const {
    return !is_empty() && !other.is_empty() && min_x < other.max_x && other.min_x < max_x &&
           min_y < other.max_y && other.min_y < max_y;
}

Rect Rect::expanded(double margin) const {
    return {min_x - margin, min_y - margin, max_x + margin, max_y + margin};
}

Rect Rect::united(const Rect& other) const {
    if (!is_upright(other)) return *this;
    if (!is_upright(*this)) return other;
    return {std::min(min_x, other.min_x), std::min(min_y, other.min_y), std::max(max_x, other.max_x),
            std::max(max_y, other.max_y)};
}

}  // namespace wend::iso
