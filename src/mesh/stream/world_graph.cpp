#include "mesh/stream/world_graph.hpp"

#include <tuple>

#include "mesh/stream/frontier.hpp"

namespace wend::detail {
namespace {

/// A tile that would not load costs this many times more to cross, so that paths go round it if they can.
constexpr double failed_tile_rate = 1000;

/// How far from where a baked link's end stood to look for it on ground that may have been cut since.
constexpr Reach link_end_reach{1, 1};

Cluster cluster_of(Place place) { return {place.tile, place.face().group}; }

const Atlas& atlas_of(const MeshData& mesh) { return stream_of(mesh)->file().atlas(); }

/// On the lattice.
Point corner_of(const MeshData& mesh, std::uint32_t entry) {
    const MeshTilePos tile = stream_of(mesh)->file().coord(entry);
    return {tile.x * mesh.layout.tile_quanta, tile.z * mesh.layout.tile_quanta};
}

/// Where a link's end stands.
struct LinkSite {
    Cluster cluster;
    Place place;
    VecXZ at;
};

Passage by_link(const LinkSite& here, const LinkSite& there, double cost) {
    return {there.cluster, here.place, here.at, here.at, true, there.at, cost};
}

/// Nothing when its ground is gone or banned.
std::optional<LinkSite> site_of(const MeshView& view, const Atlas::LinkEnd& end) {
    const Atlas::Node node = atlas_of(view.mesh).node(end.node);
    if (stream_of(view.mesh)->is_absent(node.entry)) {
        if (!view.filter.allows_area(node.area)) return std::nullopt;
        return LinkSite{{nullptr, end.node}, {}, end.at.vec()};
    }
    const Layout& layout = view.layout();
    const Spot spot =
        nearest_spot({view.mesh, view.mesh.filters().anywhere()},
                     layout.to_world(end.at.vec(), end.height * layout.settings.cell_height), link_end_reach);
    if (spot.place.tile == nullptr || !view.allows(spot.place.face())) return std::nullopt;
    return LinkSite{cluster_of(spot.place), spot.place, spot.at};
}

}  // namespace

std::size_t WorldGraph::limit(const MeshData& mesh) {
    return std::size_t{atlas_of(mesh).node_count()} + mesh.connectivity().group_limit();
}

std::uint32_t WorldGraph::number(const MeshData& mesh, Cluster cluster) {
    return cluster.index +
           (cluster.tile == nullptr ? 0 : atlas_of(mesh).node_count() + cluster.tile->first_group);
}

WorldGraph::Rank WorldGraph::rank(const MeshData& mesh, Cluster cluster) {
    if (cluster.tile != nullptr) return {cluster.tile->shape.coord, cluster.index};
    return {stream_of(mesh)->file().coord(atlas_of(mesh).node(cluster.index).entry), cluster.index};
}

VecXZ WorldGraph::centre(const MeshData& mesh, Cluster cluster) {
    if (cluster.tile != nullptr) return cluster.tile->centre_of(cluster.index);
    const Atlas::Node node = atlas_of(mesh).node(cluster.index);
    return corner_of(mesh, node.entry).vec() +
           node.centre.vec() * (1.0 * mesh.layout.tile_quanta / Atlas::centre_steps);
}

double WorldGraph::rate(const MeshView& view, Cluster cluster) {
    if (cluster.tile != nullptr) return view.filter.rate(cluster.tile->groups[cluster.index].area);
    const Atlas::Node node = atlas_of(view.mesh).node(cluster.index);
    return view.filter.rate(node.area) *
           (stream_of(view.mesh)->has_failed(node.entry) ? failed_tile_rate : 1);
}

/// The atlas is too coarse to tell apart grounds that are about as near, so all of those count.
std::span<const Cluster> WorldGraph::absent_clusters_at(const MeshView& view, Vec3 position, Reach reach) {
    double least = infinity;
    for_each_node_near(view, position, reach,
                       [&](std::uint32_t, double metres) { least = std::min(least, metres); });
    near_.clear();
    for_each_node_near(view, position, reach, [&](std::uint32_t node, double metres) {
        if (metres <= least + view.layout().settings.walker.height / 2) near_.push_back({nullptr, node});
    });
    return near_;
}

void WorldGraph::add_loose_link(const MeshView& view, const AnchoredLink& entry) {
    const Link& link = entry.link;
    const auto for_each_site = [&](std::size_t end, std::span<const Cluster> absent, auto visit) {
        const LinkAnchor& anchor = entry.ends[end];
        if (anchor.place.tile != nullptr) {
            if (view.allows(anchor.place.face()))
                visit(LinkSite{cluster_of(anchor.place), anchor.place, anchor.at});
            return;
        }
        for (const Cluster cluster : absent)
            visit(LinkSite{cluster, {}, view.layout().to_lattice(end == 0 ? link.from : link.to)});
    };
    // Doubtful ground is rare, and a few guesses at each end are plenty.
    std::array<Cluster, 4> starts;
    std::span<const Cluster> found = absent_clusters_at(view, link.from, {link.reach, link.reach});
    found = found.first(std::min(found.size(), starts.size()));
    std::ranges::copy(found, starts.begin());
    const std::span<const Cluster> finishes = absent_clusters_at(view, link.to, {link.reach, link.reach});
    const double cost = link.cost.value_or(length(link.to - link.from)) * view.layout().quanta_per_metre *
                        view.filter.rate(link.area);
    const auto add_direction = [&](const LinkSite& from, const LinkSite& to) {
        loose_ends_.push_back({number(view.mesh, from.cluster), Heading::out, by_link(from, to, cost)});
        loose_ends_.push_back({number(view.mesh, to.cluster), Heading::in, by_link(to, from, cost)});
    };
    for_each_site(0, std::span(starts).first(found.size()), [&](const LinkSite& from) {
        for_each_site(1, finishes, [&](const LinkSite& to) {
            add_direction(from, to);
            if (link.two_way) add_direction(to, from);
        });
    });
}

void WorldGraph::prepare(const MeshView& view) {
    const Stream& stream = *stream_of(view.mesh);
    loose_ends_.clear();
    for (const AnchoredLink& entry : view.mesh.links().all()) {
        if (!entry.open || entry.attached() || !view.filter.mask.admits_link(entry.link.area, entry.flags))
            continue;
        const std::uint32_t owner = entry.owner ? stream.file().find(*entry.owner) : none;
        if (owner == none || stream.is_pinned(owner)) add_loose_link(view, entry);
    }
    std::ranges::sort(loose_ends_, {}, [&](const LooseEnd& end) {
        const Passage& passage = end.passage;
        return std::tuple(end.number, end.heading, rank(view.mesh, passage.other), passage.from.x,
                          passage.from.z, passage.other_end.x, passage.other_end.z, passage.cost,
                          passage.place.polygon);
    });
}

/// `node` is the atlas's node for the end that may be in `cluster`.
void WorldGraph::add_baked_link(const MeshView& view, Cluster cluster, std::uint32_t node, std::uint32_t link,
                                Heading heading) {
    const Stream& stream = *stream_of(view.mesh);
    const Atlas& atlas = atlas_of(view.mesh);
    const Atlas::BakedLink baked = atlas.link(link);
    const std::size_t end = baked.ends[0].node == node ? 0 : 1;
    if (!baked.two_way && (end == 0) != (heading == Heading::out)) return;
    const bool takes_link = cluster.tile != nullptr &&
                            !stream.is_absent(atlas.node(baked.ends[1 - end].node).entry) &&
                            !stream.is_absent(baked.owner);
    if (takes_link || stream.is_pinned(baked.owner) || !view.filter.allows_area(baked.area) ||
        view.mesh.links().closed().contains(baked.id) ||
        view.mesh.links().flags_ban(view.filter.mask, baked.id))
        return;
    const std::optional<LinkSite> here = site_of(view, baked.ends[end]);
    const std::optional<LinkSite> there = site_of(view, baked.ends[1 - end]);
    if (!here || !there || here->cluster != cluster) return;
    if (here->cluster.tile != nullptr && there->cluster.tile != nullptr)
        return;  // No search could take it yet.
    passages_.push_back(
        by_link(*here, *there, baked.cost * view.layout().quanta_per_metre * view.filter.rate(baked.area)));
}

void WorldGraph::add_resident(const MeshView& view, Cluster cluster, Heading heading) {
    const Tile& tile = *cluster.tile;
    for (std::uint32_t polygon = 0; polygon < tile.faces.size(); ++polygon) {
        const Place place{&tile, polygon};
        if (place.face().group != cluster.index) continue;
        for (const Edge& edge : place.edges()) {
            if (!view.allows(edge)) continue;
            const Cluster other = cluster_of(view.mesh.tiles().beyond(edge));
            if (other != cluster) passages_.push_back({other, place, edge.start(), edge.end()});
        }
    }
    for (const LinkArc& link : tile.link_arcs) {
        const Place place{&tile, link.polygon};
        if (cluster_of(place) == cluster && (heading == Heading::out ? link.leaves : link.arrives) &&
            view.allows(link)) {
            passages_.push_back(by_link({cluster, place, link.at},
                                        {cluster_of(beyond(link)), {}, link.other_at},
                                        view.filter.cost_of(link)));
        }
    }
    for_each_crossing(view.mesh, tile, [&](const SeamCrossing& crossing) {
        if (cluster_of(crossing.place) == cluster &&
            view.filter.allows_area(atlas_of(view.mesh).node(crossing.node).area))
            passages_.push_back({{nullptr, crossing.node}, crossing.place, crossing.from, crossing.to});
    });
}

void WorldGraph::add_absent(const MeshView& view, std::uint32_t node, Heading heading) {
    const MeshData& mesh = view.mesh;
    const Atlas& atlas = atlas_of(mesh);
    const Point corner = corner_of(mesh, atlas.node(node).entry);
    for (const std::uint32_t index : atlas.arcs_of(node)) {
        const Atlas::Arc arc = atlas.arc(index);
        if (arc.kind == Atlas::link_arc) {
            add_baked_link(view, {nullptr, node}, node, arc.target, heading);
            continue;
        }
        const Atlas::Node target = atlas.node(arc.target);
        if (stream_of(mesh)->is_absent(target.entry)) {
            if (!view.filter.allows_area(target.area)) continue;
            const auto point = [&](std::int32_t along) {
                return corner.vec() + (arc.kind == Atlas::inner_arc
                                           ? Point{arc.first, arc.second}
                                           : on_side({}, arc.kind, along, mesh.layout))
                                          .vec();
            };
            passages_.push_back({{nullptr, arc.target}, {}, point(arc.first), point(arc.second)});
            continue;
        }
        const Tile* const tile = mesh.tiles().find(stream_of(mesh)->file().coord(target.entry));
        if (tile == nullptr || arc.kind == Atlas::inner_arc) continue;
        for_each_crossing(mesh, node, arc, *tile, [&](const SeamCrossing& crossing) {
            if (view.allows(crossing.place.face()))
                passages_.push_back({cluster_of(crossing.place), {}, crossing.from, crossing.to});
        });
    }
}

std::span<const Passage> WorldGraph::passages(const MeshView& view, Cluster cluster, Heading heading) {
    passages_.clear();
    const Atlas& atlas = atlas_of(view.mesh);
    if (cluster.tile == nullptr) {
        add_absent(view, cluster.index, heading);
    } else {
        add_resident(view, cluster, heading);
        const std::uint32_t entry =
            atlas.has_links() ? stream_of(view.mesh)->file().find(cluster.tile->shape.coord) : none;
        for (const std::uint32_t node : entry == none ? Indices() : atlas.nodes_of(entry)) {
            for (const std::uint32_t index : atlas.arcs_of(node)) {
                if (const Atlas::Arc arc = atlas.arc(index); arc.kind == Atlas::link_arc)
                    add_baked_link(view, cluster, node, arc.target, heading);
            }
        }
    }
    for (const LooseEnd& end :
         std::ranges::equal_range(loose_ends_, number(view.mesh, cluster), {}, &LooseEnd::number)) {
        if (end.heading == heading) passages_.push_back(end.passage);
    }
    return passages_;
}

}  // namespace wend::detail
