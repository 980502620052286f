#pragma once

#include <wend/bake/ground.hpp>

#include <array>

#include "base/containers.hpp"
#include "base/geometry.hpp"
#include "base/raw_vector.hpp"

namespace wend::detail {

using IndexTriple = std::array<std::uint32_t, 3>;

/// The triangles of one `add_triangles`, in world space.
struct TriangleSet {
    explicit TriangleSet(Memory* memory)
        : vertices(memory), faces(memory), areas(memory), shells(memory), shell_bottoms(memory) {}

    [[nodiscard]] std::uint32_t shell_of(std::uint32_t face) const {
        return face - first_in_shell < shells.size() ? shells[face - first_in_shell] : none;
    }

    Vector<Vec3> vertices;
    RawVector<IndexTriple> faces;
    Vector<std::uint8_t> areas;  ///< For each face.
    std::uint32_t first_in_shell = 0;
    Vector<std::uint32_t> shells;  ///< For the faces from that one on, their closed shell or `none`.
    Vector<double> shell_bottoms;  ///< For each shell, its lowest y.
};

struct HeightGrid {
    explicit HeightGrid(Memory* memory) : heights(memory), areas(memory) {}

    Vector<float> heights;
    Vector<std::uint8_t> areas;  ///< For each square; empty when all have `area`.
    std::uint8_t area = 1;
    std::int32_t columns = 0;
    std::int32_t rows = 0;
    VecXZ spacing;
    Vec3 origin;
    Point first{};  ///< The first sample's column and row, counted from `origin`. Only a piece starts later.
};

/// An upright solid or paint: everything within `radius` of a point or of a convex polygon.
struct Volume {
    std::uint32_t first_point = 0;  ///< In `GroundData::volume_points`, counter-clockwise.
    std::uint32_t point_count = 0;
    double radius = 0;
    double y_min = 0;
    double y_max = 0;
    Rect bounds;
    std::uint8_t area = 0;
};

struct GroundData {
    explicit GroundData(Memory* resource)
        : memory(resource),
          sets(resource),
          grids(resource),
          volumes(resource),
          volume_points(resource),
          links(resource) {}

    Memory* memory;
    Vector<TriangleSet> sets;
    Vector<HeightGrid> grids;
    Vector<Volume> volumes;
    Vector<VecXZ> volume_points;
    Vector<Link> links;
    std::size_t triangle_count = 0;
    Box bounds;
    bool is_piece = false;  ///< It was cut from a larger ground, whose `bounds` it keeps.
};

}  // namespace wend::detail
