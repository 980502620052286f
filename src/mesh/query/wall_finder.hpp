#pragma once

#include "base/heap.hpp"
#include "mesh/query/wall_shape.hpp"
#include "mesh/tile/marks.hpp"

namespace wend::detail {

/// A point of a wall. It has no edge if none was found.
struct WallPoint : PolygonEdge {
    VecXZ at;
    double distance = 0;  ///< Quanta.
    WallPiece piece;      ///< The straight part of the wall that it is on.
};

/// Cohen and Sutherland's: a bit for each side of a rectangle that a point is outside.
inline unsigned outcode_of(const Rect& rect, VecXZ point) {
    return unsigned{point.x < rect.min.x} | unsigned{point.x > rect.max.x} << 1U |
           unsigned{point.z < rect.min.z} << 2U | unsigned{point.z > rect.max.z} << 3U;
}

/// Finds the walls round a place by spreading through portals. `nearest` and `sweep` take those in the order
/// in which a disc meets them, so they never stray onto a storey that passes above or below.
class WallFinder {
public:
    struct Contact {
        double fraction = 1;
        VecXZ normal;  ///< Away from the wall; zero if none was met.
    };

    explicit WallFinder(Memory* memory) : marks_(memory), open_(memory), places_(memory) {}

    void reserve(std::size_t slots, std::size_t polygons) {
        marks_.reserve(slots, polygons);
        open_.reserve(polygons);
        places_.reserve(polygons);
    }

    /// The nearest to a point of a polygon, if it is within `limit` quanta.
    WallPoint nearest(const MeshView& view, Place place, VecXZ at, double limit);
    /// The same for the edge of the ground that the view allows, as the mesh has it.
    WallPoint nearest_edge(const MeshView& view, Place place, VecXZ at, double limit);

    /// Whether the body has room at a point of a polygon.
    bool fits(const MeshView& view, Place place, VecXZ at) {
        return place.face().lowness <= view.size.most_lowness &&
               (!view.is_wide() || nearest(view, place, at, view.size.margin - view.graze()).edge == nullptr);
    }

    /// How far along a line a wide body gets. One that is too near a wall may go on as long as it gets no
    /// nearer.
    Contact sweep(const MeshView& view, Place place, VecXZ from, VecXZ to);

    /// Calls `visit` with each side that may meet a convex region, and goes through those for which it gives
    /// true. `outcode(vertex)` has a bit for each of the region's borders that a vertex is outside. It may
    /// stray onto another storey.
    template <class Outcode, class Visit>
    void gather(const MeshView& view, Place start, Outcode outcode, Visit visit) {
        marks_.clear(view.mesh.tiles().slot_count());
        marks_.visit(start);
        places_.assign(1, start);
        for (std::size_t i = 0; i < places_.size(); ++i) {
            const Place place = places_[i];
            unsigned code = outcode(place.edges().front().start());
            for (const Edge& edge : place.edges()) {
                const unsigned before = std::exchange(code, outcode(edge.end()));
                if ((before & code) != 0 || !visit(PolygonEdge{place, &edge})) continue;
                if (const Place next = view.mesh.tiles().beyond(edge); marks_.visit(next))
                    places_.push_back(next);
            }
        }
    }

    /// Asks `key_of` about each side, and goes through those whose key is least, while that is no more than
    /// `bound`, which may fall meanwhile. A key of infinity bars the way.
    template <class KeyOf>
    void spread(const MeshView& view, Place place, const double& bound, KeyOf key_of) {
        places_.clear();
        open_.clear();
        for (bool is_first = true;; is_first = false) {
            for (const Edge& edge : place.edges()) {
                const double key = key_of(PolygonEdge{place, &edge});
                if (key > bound || key == infinity) continue;
                open_.push({key, count_of(places_)});
                places_.push_back(view.mesh.tiles().beyond(edge));
            }
            if (open_.empty() || open_.top().key > bound) return;
            if (is_first) {
                marks_.clear(view.mesh.tiles().slot_count());
                marks_.visit(place);
            }
            while (!marks_.visit(place = places_[open_.pop().item])) {
                if (open_.empty() || open_.top().key > bound) return;
            }
        }
    }

private:
    template <class IsWall>
    WallPoint nearest(const MeshView& view, Place place, VecXZ at, double limit, IsWall is_wall);

    Marks marks_;
    Heap open_;
    Vector<Place> places_;
};

}  // namespace wend::detail
