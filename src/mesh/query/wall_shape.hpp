// Walls as a wide body sees them.
//
// A bake keeps its walker's radius from the level, so the true outline of its ground is round at every
// corner. To save polygons it draws most of those corners sharp, which would cost a wider body up to half
// that radius in a gap. So each sharp corner is seen with its tip cut off, outside the circle that it stands
// for.
#pragma once

#include "mesh/tile/cone.hpp"
#include "mesh/world/locate.hpp"

namespace wend::detail {

/// A side of a polygon.
struct PolygonEdge {
    Place place;
    const Edge* edge = nullptr;
};

struct WallPiece {
    [[nodiscard]] VecXZ nearest(VecXZ point) const { return nearest_on_segment(point, from, to); }

    VecXZ from;
    VecXZ to;
};

/// A vertex at which the outline juts into the walkable ground: a reflex vertex.
struct Jut {
    /// Whether it is the nearest point of its two walls to what lies in a direction from it.
    [[nodiscard]] bool faces(VecXZ direction) const {
        const double slack = touch * (std::abs(direction.x) + std::abs(direction.z));
        return dot(direction, in) >= -slack && dot(direction, out) <= slack;
    }

    VecXZ at;
    VecXZ in;  ///< The directions of the walls that end and start there, of length 1.
    VecXZ out;
};

/// A few items, with no allocation.
template <class T, std::size_t Most>
class Few {
public:
    void add(const T& item) { items_[count_++] = item; }
    [[nodiscard]] const T* begin() const { return items_.data(); }
    [[nodiscard]] const T* end() const { return items_.data() + count_; }

private:
    std::array<T, Most> items_;
    std::size_t count_ = 0;
};

/// What the vertex at which a wall starts is seen as: nothing unless it juts, and two if its tip is cut off.
Few<Jut, 2> juts_at(const MeshView& view, PolygonEdge wall);

/// The vertex at which an edge of banned ground starts, if it juts.
std::optional<Jut> banned_jut_at(const MeshView& view, PolygonEdge border);

/// What is left of a wall, and the cuts at its ends. No point of them is nearer to the mesh than the wall or
/// one that it meets.
Few<WallPiece, 3> pieces_of(const MeshView& view, PolygonEdge wall);

}  // namespace wend::detail
