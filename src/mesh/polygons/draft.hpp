// A soup's faces on the lattice, while they are mended and joined. The stages are declared in their order.
#pragma once

#include "mesh/polygons/soup.hpp"
#include "mesh/tile/layout.hpp"
#include "mesh/tile/tile_shape.hpp"

namespace wend::detail {

/// What can be mended, but may not be what was meant.
enum class Doubt : std::uint8_t { flat, upright, turned, repeated, crowded, tangled, count };

/// A number that sorts as a point of the lattice does, and sooner.
inline constexpr auto order_of = [](Point point) {
    return static_cast<std::uint64_t>(point.x) << 32U | point.z;
};

struct Draft {
    /// A side of a face, in a ring that is counter-clockwise seen from above.
    struct Side {
        Point from;
        double y = 0;  ///< Metres, at `from`.
        std::uint32_t face = 0;
        std::uint32_t next = 0;
        std::uint32_t twin = none;
        bool wall = false;
    };
    /// The faces that one doubt is about.
    struct Doubted {
        std::uint32_t count = 0;
        std::uint32_t first = none;
    };

    Draft(PolygonSoup& given, const Layout& lattice, double weld_metres, Memory* scratch)
        : soup(given),
          layout(lattice),
          weld(weld_metres * lattice.quanta_per_metre),
          step(lattice.settings.walker.climb * (given.rough ? 2 : 1) + weld_metres +
               lattice.settings.cell_height),
          memory(scratch),
          points(scratch),
          sides(scratch),
          rings(scratch),
          ranks(scratch),
          origins(scratch) {}

    [[nodiscard]] Point end_of(std::uint32_t side) const { return sides[sides[side].next].from; }
    [[nodiscard]] bool is_open(std::uint32_t side) const {
        return sides[side].twin == none && !sides[side].wall;
    }
    /// Quanta within which a corner lies on a side. Rounding moves them both.
    [[nodiscard]] double reach() const { return weld + 1.5; }
    /// Metres by which a corner may miss a plane that it counts as lying in.
    [[nodiscard]] double flatness() const { return std::max(0x1p-12, 2 * layout.settings.cell_height); }

    /// Metres within which two corners at one point are the same corner.
    [[nodiscard]] double same_height() const { return reach() * layout.quantum + flatness(); }

    template <class Visit>
    void for_each_side(std::uint32_t face, Visit visit) const {
        std::uint32_t side = rings[face];
        do {
            visit(side);
            side = sides[side].next;
        } while (side != rings[face]);
    }
    void doubt(Doubt kind, std::uint32_t face) {
        Doubted& doubted = doubts[static_cast<std::size_t>(kind)];
        doubted = {doubted.count + 1, std::min(doubted.first, face)};
    }
    /// The face's number and where it is, since a caller's file may number its faces in another way.
    [[nodiscard]] Error name_of(std::uint32_t face) const;
    /// Whether a face is so narrow that welding may have turned it inside out.
    [[nodiscard]] bool is_sliver(std::uint32_t face) const;

    PolygonSoup& soup;  ///< The pieces of trimmed faces are added to it.
    const Layout& layout;
    double weld;  ///< Quanta.
    double step;  ///< Metres by which sides that join may differ in height.
    Memory* memory;
    Vector<Point> points;  ///< For each vertex.
    Vector<Side> sides;
    Vector<std::uint32_t> rings;    ///< A side of each face, or `none` if the face is left out.
    Vector<std::uint32_t> ranks;    ///< For each given face, the last that repeats it, or else itself.
    Vector<std::uint32_t> origins;  ///< For each piece, the face that it was cut from.
    std::array<Doubted, static_cast<std::size_t>(Doubt::count)> doubts{};
};

/// Moves each of `points` that is among `places` to a place within `radius` quanta, so that those which
/// remain are further apart. The `fixed` places all remain.
void weld_points(std::span<Point> points, Vector<Point> places, std::span<const Point> fixed, double radius);

/// Puts the vertices on the lattice, with those that are within the weld of each other on one point.
void weld_vertices(Draft& draft);
/// Gives a ring to each face that has ground and repeats no other.
void ring_faces(Draft& draft);
/// Gives twins to the sides that meet, splitting those that meet in part.
Result<> join_faces(Draft& draft);
/// Forgets every join, and gives a fresh ring to each face that is not left out.
void ring_faces_again(Draft& draft);
/// Appends convex polygons and their heights to an empty shape.
Result<> shape_faces(Draft& draft, bool merge, TileShape& shape);

}  // namespace wend::detail
