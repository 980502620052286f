#pragma once

#include "mesh/store/tile_store.hpp"

namespace wend::detail {

/// A mesh with its small holes filled in: trunks, posts and crates. Distances over it are barely shorter
/// than the true ones and never longer, and far cheaper to find, since each hole would cast a long shadow.
/// A polygon that fills a hole is a `Place` with no tile. Vertices, edges and link arcs are numbered through
/// the whole mesh, in the order of the tiles' coordinates.
class OpenGround {
public:
    enum class Kind : std::uint8_t {
        bare,    ///< No wall touches the vertex.
        nook,    ///< The walls turn towards the ground, so no path bends there.
        corner,  ///< They run straight on, or turn away.
    };

    OpenGround(const MeshTileStore& store, Memory* memory);

    [[nodiscard]] std::span<const Tile* const> tiles() const { return tiles_; }
    [[nodiscard]] std::size_t vertex_count() const { return vertices_.size(); }
    [[nodiscard]] std::size_t edge_count() const { return total_.edge + fill_edges_.size(); }
    [[nodiscard]] std::size_t link_count() const { return total_.link; }

    [[nodiscard]] std::uint32_t vertex_of(const Tile& tile, std::uint32_t vertex) const {
        return vertices_[firsts_[tile.slot].vertex + vertex];
    }
    /// Of the edge's start.
    [[nodiscard]] std::uint32_t vertex_of(Place place, const Edge& edge) const {
        return place.tile != nullptr ? vertex_of(*place.tile, edge.vertex) : edge.vertex;
    }
    [[nodiscard]] std::size_t index_of(Place place, const Edge& edge) const {
        return place.tile != nullptr ? firsts_[place.tile->slot].edge + (&edge - place.tile->edges.data())
                                     : total_.edge + (&edge - fill_edges_.data());
    }
    [[nodiscard]] std::size_t index_of(const Tile& tile, const LinkArc& link) const {
        return firsts_[tile.slot].link + (&link - tile.link_arcs.data());
    }
    [[nodiscard]] Kind kind(std::uint32_t vertex) const { return kinds_[vertex]; }
    /// A link ends on the vertex, so a path may turn there to get into the link's polygon.
    [[nodiscard]] bool holds_link(std::uint32_t vertex) const {
        return total_.link != 0 && holds_link_[vertex];
    }

    [[nodiscard]] std::span<const Edge> edges(Place place) const {
        if (place.tile != nullptr) return place.edges();
        const Edge& first = fill_edges_[place.polygon];
        return {&first, first.portal};
    }
    [[nodiscard]] bool is_open(Place place, const Edge& edge) const {
        return edge.area != 0 || fill_behind_[vertex_of(place, edge)] != none;
    }
    [[nodiscard]] Place beyond(Place place, const Edge& edge) const {
        if (edge.area == 0) return {nullptr, fill_behind_[vertex_of(place, edge)]};
        return edge.tile != none ? store_.beyond(edge) : Place{nullptr, edge.polygon};
    }

    template <class Visit>
    void for_each_polygon(Visit visit) const {
        for (const Tile* tile : tiles_) {
            for (Place place{tile, 0}; place.polygon < tile->faces.size(); ++place.polygon) visit(place);
        }
        for (std::uint32_t first = 0; first < fill_edges_.size(); first += fill_edges_[first].portal + 1)
            visit(Place{nullptr, first});
    }

private:
    struct Firsts {
        std::size_t vertex = 0;
        std::size_t edge = 0;
        std::size_t link = 0;
    };

    struct Wall {
        Place place;
        const Edge* edge;
    };

    /// A side of what is left of a hole.
    struct Side {
        Edge edge;
        std::uint32_t wall;  ///< The vertex at which the wall that it lies against starts, or `none`.
        std::uint32_t twin;  ///< Otherwise, the filling's edge that it lies against.
    };

    void join_seam_vertices();
    void note_links(Place place);
    [[nodiscard]] Wall wall_after(Wall wall, double& twice_area) const;
    void follow_outline(Wall first, Vector<bool>& followed);
    [[nodiscard]] bool is_small_hole(double twice_area_round) const;
    void fill_hole();
    void add_filling(std::span<const Side> sides);

    const MeshTileStore& store_;
    Vector<const Tile*> tiles_;
    Vector<Firsts> firsts_;  ///< For each slot.
    Firsts total_;
    Vector<std::uint32_t> vertices_;  ///< One number for those that tiles share.
    Vector<Kind> kinds_;
    Vector<bool> holds_link_;
    Vector<std::uint32_t> fill_behind_;  ///< For each vertex, what is behind the wall that starts there.
    /// Closed rings. A filling is named by its first edge, whose `portal` is their number.
    Vector<Edge> fill_edges_;
    Vector<Wall> outline_;
    Vector<Side> hole_;
};

}  // namespace wend::detail
