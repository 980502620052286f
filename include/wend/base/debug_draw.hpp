#pragma once

#include <wend/base/vec.hpp>

#include <cstdint>

namespace wend {

/// What a drawn shape stands for.
enum class Feature : std::uint8_t {
    ground,   ///< Triangles of walkable surface.
    portal,   ///< Lines where two polygons join.
    road,     ///< Lines of a graph.
    wall,     ///< Lines where the walkable surface ends.
    link,     ///< Lines of an off-mesh link, with an arrowhead at each end that it leads to.
    route,    ///< Lines of a route, and points at its corners.
    start,    ///< The point where a route starts.
    end,      ///< The point where it ends.
    cramped,  ///< Triangles of walkable surface where a larger body does not fit.
};

struct Ink {
    Feature feature = Feature::ground;
    std::uint8_t area = 0;  ///< The area under the shape.
};

struct Color {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    friend bool operator==(const Color&, const Color&) = default;
};

/// The colour that Wend's own pictures use.
Color default_color(Ink ink);

/// Receives shapes in world space. Implement it over a game's debug renderer.
class DebugDraw {
public:
    virtual ~DebugDraw() = default;

    /// Counter-clockwise seen from above.
    virtual void triangle(Vec3 a, Vec3 b, Vec3 c, Ink ink) = 0;
    virtual void line(Vec3 from, Vec3 to, Ink ink) = 0;
    virtual void point(Vec3 at, Ink ink) = 0;
};

}  // namespace wend
