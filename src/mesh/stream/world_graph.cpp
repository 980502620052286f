#include "mesh/stream/world_graph.hpp"

#include "base/scratch.hpp"
#include "mesh/stream/frontier.hpp"

namespace wend::detail {
namespace {

/// A tile that would not load costs this many times more to cross, so that paths go round it if they can.
constexpr double failed_tile_rate = 1000;

Point corner_of(MeshTilePos tile, const Layout& layout) {
    return {tile.x * layout.tile_quanta, tile.z * layout.tile_quanta};
}

}  // namespace

std::optional<Site> WorldGraph::site_of_node(std::uint32_t index) const {
    const Atlas::Node node = atlas_.node(index);
    if (!view_.filter.allows_area(node.area) || stream_.amendments().is_summarised(node.entry))
        return std::nullopt;
    const Layout& layout = view_.layout();
    if (layout.is_baked() && !view_.filter.mask.passes(0)) return std::nullopt;
    const MeshTilePos tile = stream_.file().coord(node.entry);
    return Site{
        {tile, index},
        corner_of(tile, layout).vec() + node.centre.vec() * (1.0 * layout.tile_quanta / Atlas::centre_steps),
        view_.filter.rate(node.area) * (stream_.has_failed(node.entry) ? failed_tile_rate : 1),
        node.area};
}

std::optional<Site> WorldGraph::site_of(Cluster cluster) const {
    if (!cluster.is_summarised())
        return cluster.index < atlas_.node_count() ? site_of_node(cluster.index) : std::nullopt;
    const TileSummary* const summary = stream_.amendments().summary(cluster.tile);
    if (summary == nullptr || cluster.group() >= summary->groups.size()) return std::nullopt;
    const TileSummary::Group& group = summary->groups[cluster.group()];
    if (!view_.filter.mask.admits(group)) return std::nullopt;
    const std::uint32_t entry = stream_.file().find(cluster.tile);
    const bool has_failed = entry != none && stream_.is_absent(entry) && stream_.has_failed(entry);
    return Site{cluster, group.centre, view_.filter.rate(group.area) * (has_failed ? failed_tile_rate : 1),
                group.area};
}

bool WorldGraph::is_open(std::uint64_t link, unsigned area, std::optional<PolygonFlags> flags) const {
    const LinkSet& links = view_.mesh.links();
    if (const auto set = links.flags().find(link); set != links.flags().end()) flags = set->second;
    return view_.filter.mask.admits_link(area, flags) && !links.closed().contains(link);
}

/// One that is not a link's.
void WorldGraph::add_arc(MeshTilePos tile, const Atlas::Arc& arc, Vector<Passage>& out) const {
    const std::optional<Site> other = site_of_node(arc.target);
    if (!other) return;
    const Layout& layout = view_.layout();
    const Point corner = corner_of(tile, layout);
    if (arc.kind == Atlas::inner_arc) {
        const VecXZ at = corner.vec() + Point{arc.first, arc.second}.vec();
        out.push_back({*other, at, at});
    } else {
        out.push_back({*other, on_side(corner, arc.kind, arc.first, layout).vec(),
                       on_side(corner, arc.kind, arc.second, layout).vec(), arc.kind});
    }
}

/// For a node of the atlas.
void WorldGraph::add_summaries_beside(Cluster cluster, Vector<Passage>& out) const {
    for (int side = 0; side < side_count; ++side) {
        const MeshTilePos beyond = beside(cluster.tile, side);
        const TileSummary* const summary = stream_.amendments().summary(beyond);
        if (summary == nullptr) continue;
        for (const TileSummary::Border& border : summary->borders) {
            if (border.side != (side ^ 1) || border.other_baked_node != cluster.index) continue;
            if (const std::optional<Site> other = site_of(Cluster::of_group(beyond, border.group)))
                out.push_back({*other, border.from.vec(), border.to.vec(), side});
        }
    }
}

/// For a group of a summary.
void WorldGraph::add_borders(Cluster cluster, Vector<Passage>& out) const {
    const Amendments& amendments = stream_.amendments();
    for (const TileSummary::Border& border : std::ranges::equal_range(
             amendments.summary(cluster.tile)->borders, cluster.group(), {}, &TileSummary::Border::group)) {
        const MeshTilePos tile =
            border.side == Atlas::inner_arc ? cluster.tile : beside(cluster.tile, border.side);
        const std::optional<Site> other =
            site_of(amendments.summary(tile) != nullptr ? Cluster::of_group(tile, border.other)
                                                        : Cluster{tile, border.other_baked_node});
        if (other) out.push_back({*other, border.from.vec(), border.to.vec(), border.side});
    }
}

void WorldGraph::add_baked_link(std::uint32_t node, const Atlas::BakedLink& link, Heading heading,
                                Vector<Passage>& out) const {
    const std::size_t end = link.ends[0].node == node ? 0 : 1;
    if ((!link.two_way && (end == 0) != (heading == Heading::out)) ||
        stream_.amendments().is_summarised(link.owner) || !is_open(link.id, link.area, std::nullopt))
        return;
    if (!view_.mesh.links().flags().contains(link.id) &&
        stream_.baked_link_flags().bans(view_.filter.mask, link))
        return;
    const std::optional<Site> other = site_of_node(link.ends[1 - end].node);
    if (!other) return;
    const Layout& layout = view_.layout();
    const VecXZ at = link.ends[end].at.vec();
    out.push_back({*other,
                   at,
                   at,
                   Atlas::link_arc,
                   {link.id, position_of(link.ends[1 - end], layout), link.cost * layout.quanta_per_metre,
                    link.area, other->area},
                   position_of(link.ends[end], layout).y});
}

void WorldGraph::add_loose_link(Cluster cluster, const LooseLink& loose, Heading heading,
                                Vector<Passage>& out) const {
    const Link& link = loose.link;
    const std::size_t end = loose.ends[0].cluster == cluster ? 0 : 1;
    const LooseLink::End& there = loose.ends[1 - end];
    if (loose.ends[end].cluster != cluster || there.cluster == cluster ||
        (!link.two_way && (end == 0) != (heading == Heading::out)) || view_.size.radius > link.max_radius ||
        view_.size.height > link.max_height || !is_open(link.id, link.area, link.flags) ||
        stream_.amendments().is_superseded(loose))
        return;
    const std::optional<Site> other = site_of(there.cluster);
    if (!other) return;
    const Layout& layout = view_.layout();
    const Vec3 here = loose.ends[end].position;
    const double metres = link.cost.value_or(distance(here, there.position));
    out.push_back({*other,
                   layout.to_lattice(here),
                   layout.to_lattice(here),
                   Atlas::link_arc,
                   {link.id, there.position, metres * layout.quanta_per_metre,
                    static_cast<std::uint8_t>(link.area), other->area},
                   here.y});
}

void WorldGraph::list_passages(Cluster cluster, Heading heading, Vector<Passage>& out) const {
    out.clear();
    const std::optional<Site> site = site_of(cluster);
    if (!site) return;
    if (cluster.is_summarised()) {
        add_borders(cluster, out);
    } else if (stream_.amendments().has_summaries()) {
        add_summaries_beside(site->cluster, out);
    }
    for (const std::uint32_t index : cluster.is_summarised() ? Indices() : atlas_.arcs_of(cluster.index)) {
        if (const Atlas::Arc arc = atlas_.arc(index); arc.kind == Atlas::link_arc) {
            add_baked_link(cluster.index, atlas_.link(arc.target), heading, out);
        } else {
            add_arc(site->cluster.tile, arc, out);
        }
    }
    stream_.amendments().for_each_link_near(
        cluster.tile, [&](const LooseLink& loose) { add_loose_link(cluster, loose, heading, out); });
}

std::optional<FarLink> find_far_link(const MeshView& view, Place place, std::uint64_t id, Vec3 landing) {
    const Stream* const stream = stream_of(view.mesh);
    if (stream == nullptr || stream->absent_count() == 0) return std::nullopt;
    const double near = view.layout().step_height() + view.size.radius;
    const auto is_it = [&](const LinkArc& link) {
        return link.id == id && distance(view.mesh.position(beyond(link), link.other_at), landing) <= near;
    };
    // With its own ground absent, the mesh may have anchored the far end on other ground in reach.
    if (std::ranges::any_of(place.tile->link_arcs, is_it) &&
        !is_near_absent_tile(view.mesh, view.layout().to_lattice(landing), view.layout().cell_quanta))
        return std::nullopt;
    Scratch<4096> scratch(&view.mesh.memory);
    Vector<Passage> passages(scratch.memory());
    passages.reserve(24);
    WorldGraph(view).list_passages(cluster_of(view.mesh, place), WorldGraph::Heading::out, passages);
    for (const Passage& passage : passages) {
        if (passage.link.id == id && distance(passage.link.landing, landing) <= near) return passage.link;
    }
    return std::nullopt;
}

}  // namespace wend::detail
