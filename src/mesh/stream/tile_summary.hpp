// What the coarse graph knows of a tile that obstacles, flags or a rebake have joined up otherwise than the
// atlas says. It is small, and stays when the tile leaves.
#pragma once

#include "mesh/file/atlas.hpp"
#include "mesh/stream/preview.hpp"

namespace wend::detail {

struct TileSummary {
    struct Group {
        VecXZ centre;  ///< On the lattice.
        std::uint32_t baked_node = none;
        std::uint8_t area = 0;
        PolygonFlags flags = 0;
    };
    /// A stretch of one of the tile's sides that a group stands on.
    struct Seam {
        std::uint32_t group;
        std::uint32_t baked_node;  ///< As `Preview::baked_node`.
        int side;
        std::int32_t low;  ///< Quanta from the tile's corner.
        std::int32_t high;
        HeightRange heights;
    };
    /// The widest portal from one group to another, on the lattice.
    struct Border {
        std::uint32_t group;
        std::uint32_t other;
        Point from;
        Point to;
    };

    /// Of a place with no ground.
    explicit TileSummary(Memory* memory) : groups(memory), seams(memory), borders(memory) {}
    TileSummary(const Preview& preview, const Tile& tile, Memory* memory);

    /// Whether it has just the nodes of a tile of the file, joined as they are there.
    [[nodiscard]] bool matches(const Atlas& atlas, std::uint32_t entry) const;
    /// A hash of what is joined to what. Moving a wall within the tile does not change it.
    [[nodiscard]] std::uint64_t wiring() const;

    Vector<Group> groups;
    Vector<Seam> seams;  ///< By side, and then by `low`.
    Vector<Border> borders;

private:
    void add_seams(const Preview& preview, const Tile& tile);
    void add_borders(const Tile& tile);
    [[nodiscard]] bool has_arc(std::uint32_t node, const Atlas::Arc& arc) const;
};

}  // namespace wend::detail
