#pragma once

namespace wend::iso {

/// In world or screen pixels, y downward.
struct Point {
    double x = 0;
    double y = 0;

    friend bool operator==(const Point&, const Point&) = default;
};

/// A rectangle of pixels that holds its left and top edges, but not its right and bottom ones.
struct Rect {
    double min_x = 0;
    double min_y = 0;
    double max_x = 0;
    double max_y = 0;

    static Rect from_edges(double min_x, double min_y, double max_x, double max_y);
    static Rect from_size(double x, double y, double width, double height);
    /// Holds nothing, however far it is expanded. Start from it to accumulate with `united`.
    static Rect empty();

    /// It has no area: it is flat, inverted or NaN.
    [[nodiscard]] bool is_empty() const;
    /// 0 when inverted.
    [[nodiscard]] double width() const;
    [[nodiscard]] double height() const;
    [[nodiscard]] Point center() const;
    [[nodiscard]] bool contains(double x, double y) const;
    /// They share some area. Touching is not enough.
    [[nodiscard]] bool intersects(const Rect& other) const;
    /// With every edge moved outward by `margin`, or inward if that is negative.
    [[nodiscard]] Rect expanded(double margin) const;
    /// The least rectangle round both. An inverted one adds nothing; a point or a line counts.
    [[nodiscard]] Rect united(const Rect& other) const;

    friend bool operator==(const Rect&, const Rect&) = default;
};

}  // namespace wend::iso
