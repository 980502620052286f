#include "mesh/landmarks/flood_graph.hpp"

#include "mesh/tile/cone.hpp"

namespace wend::detail {

FloodGraph::FloodGraph(const OpenGround& ground, Memory* memory)
    : ground_(ground),
      edges_(ground.edge_count(), memory),
      sizes_(ground.edge_count(), memory),
      linked_(ground.link_count() == 0 ? 0 : ground.edge_count(), memory) {
    ground.for_each_polygon([&](Place place) { copy(place); });
}

void FloodGraph::copy(Place place) {
    const std::span<const Edge> ring = ground_.edges(place);
    const std::uint32_t first = copy_of(place).polygon;
    sizes_[first] = count_of(ring);
    if (!linked_.empty() && place.tile != nullptr && place.face().has_links) linked_[first] = place;
    Edge* out = &edges_[first];
    for (const Edge& edge : ring) {
        const std::uint32_t vertex = ground_.vertex_of(place, edge);
        const OpenGround::Kind kind = ground_.kind(vertex);
        out->from = edge.from;
        out->vertex = vertex;
        if (kind == OpenGround::Kind::bare) out->flags |= bare;
        if (kind == OpenGround::Kind::corner || ground_.holds_link(vertex)) out->flags |= bend;
        if (ground_.is_open(place, edge)) {
            const Place other = ground_.beyond(place, edge);
            const std::span<const Edge> others = ground_.edges(other);
            out->area = 1;
            out->polygon = copy_of(other).polygon;
            out->tile = count_of(others);
            out->portal = out->polygon +
                          static_cast<std::uint32_t>(edge_from(others, (&edge + 1)->from) - others.data());
        }
        ++out;
    }
    *out = edges_[first];
}

}  // namespace wend::detail
