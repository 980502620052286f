// A tile as queries see it: its shape, joined to its neighbours and indexed.
#pragma once

#include <wend/base/memory.hpp>
#include <wend/mesh/filter.hpp>

#include <array>
#include <optional>

#include "base/slab.hpp"
#include "mesh/tile/heights.hpp"
#include "mesh/tile/parcel.hpp"

namespace wend::detail {

/// Quanta within which a point counts as touching a line. Far above rounding error, far below any feature.
inline constexpr double touch = 1e-4;

/// A wall or a portal: a polygon's side with one thing beyond it. A seam is split wherever that changes, so
/// queries never see a tile's edge as special. It ends where the next edge in the array starts.
struct Edge {
    Point from;                 ///< On the mesh's lattice.
    std::uint32_t tile = 0;     ///< The slot of the tile beyond.
    std::uint32_t polygon = 0;  ///< The polygon beyond.
    std::uint32_t portal = 0;   ///< Numbers the crossing within this tile; the same from both sides.
    std::uint32_t vertex = 0;   ///< Numbers `from` within this tile, as `number_vertices` does.
    std::uint8_t area = 0;      ///< The area beyond; 0 at a wall.
    /// Where the area changes, how many points a search may cross at. They are numbered after `portal`.
    std::uint8_t crossings : 4 = 0;
    std::uint8_t lowness : 3 = 0;  ///< Of the polygon beyond.
    /// All that lies beyond is a pocket of this tile: a few polygons with no other exit.
    bool into_pocket : 1 = false;
    PolygonFlags flags = 0;  ///< Of the polygon beyond.

    [[nodiscard]] VecXZ start() const { return from.vec(); }
    [[nodiscard]] VecXZ end() const { return (this + 1)->from.vec(); }
};

/// Polygons from a pocket's mouth to its furthest end, at most.
inline constexpr std::uint32_t pocket_depth = 16;

/// What queries need of a polygon.
struct Face {
    Point min;  ///< Bounds on the mesh's lattice.
    Point max;
    std::uint32_t first_edge = 0;
    std::uint32_t edge_count = 0;
    std::uint32_t group = 0;
    std::uint32_t surface = 0;
    std::int32_t level = uneven;  ///< As `level_of` its surface, which spares reading that.
    std::uint8_t area = 0;
    bool has_links : 1 = false;
    /// How many of the mesh's heights, from the tallest down, have no headroom here.
    std::uint8_t lowness : 3 = 0;
    PolygonFlags flags = 0;

    [[nodiscard]] Rect bounds() const { return {min.vec(), max.vec()}; }
};

/// Polygons of one area and one set of flags that are connected within the tile. Islands are unions of
/// groups.
struct Group {
    std::int64_t size = 0;  ///< Twice the area, in square quanta.
    VecXZ moment;           ///< The sum of its polygons' sizes times their middles, from the tile's corner.
    std::uint32_t polygons = 0;
    std::uint8_t area = 0;
    PolygonFlags flags = 0;
};

/// Where one of the tile's groups meets another, here or over a seam.
struct GroupBorder {
    std::uint32_t group;
    std::uint32_t other_tile;
    std::uint32_t other_group;

    friend auto operator<=>(const GroupBorder&, const GroupBorder&) = default;
};

struct Tile;

/// An open off-mesh link, as the polygon under one of its ends holds it.
struct LinkArc {
    std::uint32_t polygon;
    std::uint32_t other_polygon;
    const Tile* other_tile;
    VecXZ at;
    VecXZ other_at;
    double cost;  ///< Quanta, before the area's cost.
    std::uint64_t id;
    std::uint8_t area;
    bool leaves;   ///< It can be taken from this end.
    bool arrives;  ///< It can be taken to this end.
    std::optional<PolygonFlags> flags;
    double max_radius;  ///< Metres, as the link's.
    double max_height;
};

inline constexpr std::size_t landmark_count = 16;
/// How far a vertex is from each landmark, in the index's steps, rounded down.
using Distances = std::array<std::int16_t, landmark_count>;
inline constexpr std::int16_t unknown_distance = -1;

inline Distances same_distances(std::int16_t value) {
    Distances distances;
    distances.fill(value);
    return distances;
}

/// What a tile needs to be cut again.
struct Uncut {
    explicit Uncut(Memory* memory) : shape(memory), pieces(memory), distances(memory) {}

    TileShape shape;
    Vector<Piece> pieces;  ///< For each polygon of the cut shape.
    Vector<Distances> distances;
    std::uint64_t hash = 0;  ///< Of the obstacles that it was cut by.
    Owned<Parcel> parcels;   ///< Null unless it has many.
    std::size_t parcel_bytes = 0;
};

/// A seam side, as an interval along the tile's edge.
struct SeamSpan {
    std::int32_t low;
    std::int32_t high;
    std::uint32_t corner;
};

/// The tile's edges, in the order -x, +x, -z, +z; `side ^ 1` is the opposite one.
inline constexpr int side_count = 4;
inline constexpr std::array<Point, side_count> side_steps{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

inline MeshTilePos beside(MeshTilePos coord, int side) {
    return {coord.x + side_steps[side].x, coord.z + side_steps[side].z};
}

/// The point some way along one of the edges of a tile whose low corner is `origin`.
inline Point on_side(Point origin, int side, std::int32_t along, const Layout& layout) {
    const std::int32_t across = side % 2 == 0 ? 0 : layout.tile_quanta;
    return side < 2 ? Point{origin.x + across, origin.z + along} : Point{origin.x + along, origin.z + across};
}

template <class T>
std::size_t held_bytes(const Vector<T>& items) {
    return items.capacity() * sizeof(T);
}

struct Tile {
    /// Indexes a copy of the shape. It has no edges until it has been stitched.
    Tile(const TileShape& source, const Layout& layout, Memory* memory);

    /// After its faces' flags have changed. It must then be stitched again.
    void regroup();
    /// From those of the tile as it was baked, or none. Vertices that obstacles have added stay unknown.
    void set_distances(std::span<const Distances> baked);
    /// Takes what is known of the baked tile from another cutting of it.
    void inherit_from(const Tile& other) {
        set_distances(other.baked_distances());
        checksum = other.checksum;
    }

    [[nodiscard]] Memory* memory() const { return edges.get_allocator().resource(); }
    /// All the memory that it holds.
    [[nodiscard]] std::size_t bytes() const;
    /// On the lattice, and roughly: it need not lie in the group.
    [[nodiscard]] VecXZ centre_of(std::uint32_t group) const {
        return origin.vec() +
               groups[group].moment * (1 / std::max(static_cast<double>(groups[group].size), 1.0));
    }
    /// Before any obstacle.
    [[nodiscard]] const TileShape& baked() const { return uncut ? uncut->shape : shape; }
    [[nodiscard]] const Vector<Distances>& baked_distances() const {
        return uncut ? uncut->distances : distances;
    }
    [[nodiscard]] Piece piece(std::uint32_t polygon) const {
        return uncut ? uncut->pieces[polygon] : Piece{polygon, 0};
    }
    [[nodiscard]] std::span<const LinkArc> links_of(std::uint32_t polygon) const {
        const auto found = std::ranges::equal_range(link_arcs, polygon, {}, &LinkArc::polygon);
        return {found.begin(), found.end()};
    }
    [[nodiscard]] std::span<const Edge> edges_of(const Face& face) const {
        return {edges.data() + face.first_edge, face.edge_count};
    }
    [[nodiscard]] std::span<const SeamSpan> seams_on(int side) const {
        return std::span(seams).subspan(seam_starts[side], seam_starts[side + 1] - seam_starts[side]);
    }
    [[nodiscard]] const Surface& surface_of(std::uint32_t polygon) const {
        return shape.surfaces[faces[polygon].surface];
    }
    /// The bucket nearest a point of the lattice.
    [[nodiscard]] Point bucket_at(Point at) const {
        const std::int32_t last = (bucket_side << bucket_shift) - 1;
        return {std::min(std::max(at.x - origin.x, 0), last) >> bucket_shift,
                std::min(std::max(at.z - origin.z, 0), last) >> bucket_shift};
    }
    /// The polygons whose bounds touch a bucket.
    [[nodiscard]] std::span<const std::uint32_t> polygons_near(Point bucket) const {
        const std::size_t index = bucket.z * bucket_side + bucket.x;
        return {buckets.data() + buckets[index], buckets.data() + buckets[index + 1]};
    }

    Slab slab;  ///< The memory of `shape`, `faces` and `vertices`.
    TileShape shape;
    Owned<Uncut> uncut;  ///< Null unless an obstacle has cut it.
    Point origin;        ///< On the mesh's lattice.
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;
    std::uint32_t first_group = 0;  ///< Its groups' place among all the mesh's.
    std::uint32_t inner_portal_count = 0;
    std::uint32_t portal_count = 0;  ///< With those on seams, which are numbered last.
    std::uint32_t corner_vertex_count = 0;
    std::uint32_t vertex_count = 0;  ///< With those at which a seam is split.
    std::uint64_t flags_hash = 0;    ///< Of how its faces' flags differ from its surfaces'.
    Vector<Face> faces;
    Vector<Edge> edges;              ///< Each face's, followed by one that only closes the ring.
    Vector<Distances> distances;     ///< For each vertex at a corner; empty without an index.
    Vector<std::uint32_t> vertices;  ///< For each corner.
    Vector<Group> groups;
    Vector<GroupBorder> borders;  ///< Sorted, and once from each side.
    Vector<LinkArc> link_arcs;    ///< By polygon.
    Vector<SeamSpan> seams;       ///< By side, then by `low`.
    std::array<std::uint32_t, side_count + 1> seam_starts{};
    Vector<std::uint32_t> buckets;  ///< Where each bucket's list starts in this array, then the lists.
    std::int32_t bucket_side = 1;
    std::int32_t bucket_shift = 0;
    /// Of its baked record. Known once it has been read from a file or given flags.
    std::optional<std::uint64_t> checksum;
};

/// A polygon of a tile that is in the mesh.
struct Place {
    const Tile* tile = nullptr;
    std::uint32_t polygon = 0;

    [[nodiscard]] const Face& face() const { return tile->faces[polygon]; }
    [[nodiscard]] std::span<const Edge> edges() const { return tile->edges_of(face()); }
    [[nodiscard]] double height(VecXZ at, const Layout& layout) const {
        if (face().level != uneven) return face().level * layout.settings.cell_height;
        // A hair inward, since a cell that only touches the polygon may be on another level.
        const VecXZ inward = (face().min.vec() + face().max.vec()) * 0.5 - at;
        return surface_height(tile->shape, tile->surface_of(polygon),
                              at - tile->origin.vec() + inward * 0x1p-24, layout);
    }
    [[nodiscard]] Vec3 position(VecXZ at, const Layout& layout) const {
        return layout.to_world(at, height(at, layout));
    }
    /// Bounds its heights within a rectangle on the mesh's lattice.
    [[nodiscard]] HeightRange heights(const Rect& rect, const Layout& layout) const {
        const VecXZ origin = tile->origin.vec();
        return surface_range(tile->shape, tile->surface_of(polygon), {rect.min - origin, rect.max - origin},
                             layout);
    }
    /// Replaces `out` with its corners on the mesh's lattice.
    void outline(Vector<VecXZ>& out) const {
        out.clear();
        for (const Corner& corner : tile->shape.corners_of(tile->shape.polygons[polygon])) {
            out.push_back(tile->origin.vec() + corner.at.vec());
        }
    }
    friend bool operator==(const Place&, const Place&) = default;
};

/// The polygon's one portal that leads into no pocket, if there is just one and it stays in the tile.
inline const Edge* only_exit(Place place) {
    const Edge* out = nullptr;
    for (const Edge& edge : place.edges()) {
        if (edge.area == 0 || edge.into_pocket) continue;
        if (out != nullptr || edge.tile != place.tile->slot) return nullptr;
        out = &edge;
    }
    return out;
}

inline Place beyond(const LinkArc& link) { return {link.other_tile, link.other_polygon}; }

}  // namespace wend::detail
