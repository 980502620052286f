#pragma once

#include "mesh/landmarks/open_ground.hpp"

namespace wend::detail {

/// Open ground copied into one array of edges, each of which holds all that a flood asks about it. The
/// edges keep their numbers. A polygon is a `Place` with no tile, named by its first edge.
class FloodGraph {
public:
    FloodGraph(const OpenGround& ground, Memory* memory);

    [[nodiscard]] const OpenGround& ground() const { return ground_; }
    [[nodiscard]] std::size_t index_of(const Edge& edge) const { return &edge - edges_.data(); }

    /// The copies of the ground's.
    [[nodiscard]] Place copy_of(Place place) const {
        return {nullptr, static_cast<std::uint32_t>(ground_.index_of(place, ground_.edges(place).front()))};
    }
    [[nodiscard]] const Edge& copy_of(Place place, const Edge& edge) const {
        return edges_[ground_.index_of(place, edge)];
    }
    /// The mesh's own polygon if links end in it, and otherwise one with no tile.
    [[nodiscard]] Place linked(Place place) const {
        return linked_.empty() ? Place{} : linked_[place.polygon];
    }

    [[nodiscard]] std::span<const Edge> edges(Place place) const {
        return {&edges_[place.polygon], sizes_[place.polygon]};
    }
    static bool is_open(Place /*place*/, const Edge& edge) { return edge.area != 0; }
    static Place beyond(Place /*place*/, const Edge& edge) { return {nullptr, edge.polygon}; }
    [[nodiscard]] std::span<const Edge> edges_beyond(const Edge& portal) const {
        return {&edges_[portal.polygon], portal.tile};
    }
    /// The same portal from its other side.
    [[nodiscard]] const Edge* twin(const Edge& portal) const { return &edges_[portal.portal]; }

    /// These two are of the edge's start.
    static bool is_bare(const Edge& edge) { return (edge.flags & bare) != 0; }
    static bool may_bend_at(const Edge& edge) { return (edge.flags & bend) != 0; }

private:
    static constexpr PolygonFlags bare = 1;
    static constexpr PolygonFlags bend = 2;

    void copy(Place place);

    const OpenGround& ground_;
    /// `vertex` is numbered through the whole mesh, `tile` counts the edges beyond, and `portal` is the twin.
    Vector<Edge> edges_;
    Vector<std::uint32_t> sizes_;  ///< For each polygon's first edge.
    Vector<Place> linked_;         ///< Likewise; empty if there are no links.
};

}  // namespace wend::detail
