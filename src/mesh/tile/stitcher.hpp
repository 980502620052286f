#pragma once

#include "base/raw_vector.hpp"
#include "mesh/tile/tile.hpp"

namespace wend::detail {

/// The tile beyond each side, or null.
using Neighbors = std::array<const Tile*, side_count>;

/// Makes a tile's edges from its shape and its neighbours' shapes, whatever order they came in.
class Stitcher {
public:
    Stitcher(const Layout& layout, Memory* memory)
        : layout_(layout),
          joins_(memory),
          spliced_(memory),
          splices_(memory),
          edge_numbers_(memory),
          shared_(memory),
          borders_(memory),
          exits_(memory),
          ends_(memory) {}

    /// `settled` has a bit for each side where neither tile has changed since the two were last stitched.
    /// With any such side only the other sides' edges are made again, and with none the whole tile's are.
    void stitch(Tile& tile, const Neighbors& neighbors, unsigned settled);

private:
    /// A stretch that one of the tile's seam sides shares with a neighbour's.
    struct Join {
        const SeamSpan* span;
        std::uint32_t other_polygon;
        std::int32_t low;
        std::int32_t high;
        // These two only choose between joins that overlap.
        std::uint32_t other_corner;
        double mismatch;  ///< Metres between the two floors.
    };

    /// New edges for a seam that was split, or is to be.
    struct Splice {
        std::uint32_t first;  ///< Of the old ones, in the tile.
        std::uint32_t old_count;
        std::uint32_t source;  ///< The first of the new ones, in `spliced_`.
        std::uint32_t count;
        std::uint32_t polygon;
        std::ptrdiff_t shift = 0;  ///< How far the edges after it move.
    };

    void find_joins(const Tile& tile, const Tile& other, int side);
    void keep_closest_joins(int side);
    void add_border(const GroupBorder& border);
    void join_within(Tile& tile, std::uint32_t corner);
    void make_rings(Tile& tile);
    void add_seam_edges(Tile& tile, const Tile& other, int side, std::span<const Join> joins);
    void stitch_side(Tile& tile, const Tile* other, int side);
    void splice(Tile& tile);
    void clear_pockets(Tile& tile);
    void mark_pockets(Tile& tile);
    [[nodiscard]] bool is_thoroughfare(Place place) const;
    [[nodiscard]] bool is_settled(std::uint32_t slot) const {
        return std::ranges::count(settled_slots_, slot) != 0;
    }

    const Layout& layout_;
    std::array<std::uint32_t, side_count>
        settled_slots_{};        ///< Of the neighbours on settled sides, or `none`.
    bool pockets_hold_ = false;  ///< No seam that has been stitched so far can change the tile's pockets.
    Vector<Join> joins_;         ///< Of one side, by span and then by `low`.
    Vector<Edge> spliced_;
    Vector<Splice> splices_;
    RawVector<std::uint32_t> edge_numbers_;  ///< For each corner, before any seam is split.
    RawVector<std::uint32_t> shared_;        ///< Room for a list of corners.
    Vector<GroupBorder> borders_;
    Vector<std::uint32_t> exits_;    ///< For each polygon, its portals that lead into no pocket.
    RawVector<std::uint32_t> ends_;  ///< Polygons that have come down to one.
};

}  // namespace wend::detail
