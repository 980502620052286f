#include "mesh/stream/surveyor.hpp"

#include "base/scratch.hpp"
#include "mesh/stream/frontier.hpp"

namespace wend::detail {
namespace {

/// Metres by which a node's ground may be farther than its cover says.
double cover_error(const Layout& layout) { return 1.5 * layout.settings.tile_size / Atlas::cover_side; }

TileSpan tiles_round(Vec3 position, double metres, const Layout& layout) {
    return TileSpan::under(Rect::around(layout.to_lattice(position), metres * layout.quanta_per_metre),
                           layout);
}

bool are_joined(const Atlas& atlas, std::uint32_t node, std::uint32_t other) {
    return std::ranges::any_of(atlas.arcs_of(node), [&](std::uint32_t index) {
        const Atlas::Arc arc = atlas.arc(index);
        return arc.kind != Atlas::link_arc && arc.target == other;
    });
}

/// Whether the file's tile is there as it was baked.
bool is_untouched(const MeshData& mesh, MeshTilePos tile) {
    Scratch<512> scratch(&mesh.memory);
    Vector<PlacedStamp> stamps(scratch.memory());
    mesh.overlay().list_over(tile, mesh.layout, stamps);
    return stamps.empty() && stream_of(mesh)->amendments().summary(tile) == nullptr;
}

/// For an absent tile that cannot be read.
Cluster guess_cluster(const MeshData& mesh, std::uint32_t node) {
    const Stream& stream = *stream_of(mesh);
    const MeshTilePos tile = stream.file().coord(stream.file().atlas().node(node).entry);
    const TileSummary* const summary = stream.amendments().summary(tile);
    if (summary == nullptr) return {tile, node};
    const auto group = std::ranges::find(summary->groups, node, &TileSummary::Group::baked_node);
    return Cluster::of_group(tile, group == summary->groups.end()
                                       ? 0
                                       : static_cast<std::uint32_t>(group - summary->groups.begin()));
}

/// Calls `visit` with each point of a polygon that may be the nearest of its cluster to `at`.
template <class Visit>
void for_each_approach(Place place, VecXZ at, Visit visit) {
    if (contains(place, at)) {
        visit(at);
        return;
    }
    const Tile& tile = *place.tile;
    for (const Edge& edge : place.edges()) {
        const bool is_inner =
            edge.area != 0 && edge.tile == tile.slot && tile.faces[edge.polygon].group == place.face().group;
        if (!is_inner && cross(edge.end() - edge.start(), at - edge.start()) <= 0)
            visit(nearest_on_segment(at, edge.start(), edge.end()));
    }
}

}  // namespace

Approach approach_in(const Preview& preview, const Tile& tile, Cluster cluster, Vec3 position) {
    const Layout& layout = preview.ground().layout;
    const VecXZ at = layout.to_lattice(position);
    Approach best;
    std::uint32_t group = none;
    bool is_in_cluster = false;
    for (std::uint32_t polygon = 0; polygon < tile.faces.size(); ++polygon) {
        const Place place{&tile, polygon};
        if (std::exchange(group, place.face().group) != place.face().group)
            is_in_cluster = preview.cluster_of(place) == cluster;
        if (!is_in_cluster) continue;
        for_each_approach(place, at, [&](VecXZ point) {
            const Vec3 near = place.position(point, layout);
            const double rise = near.y - position.y;
            const double squared = length_squared((point - at) * layout.quantum) + rise * rise;
            if (squared < best.squared) best = {{cluster, near}, squared, polygon};
        });
    }
    return best;
}

Memory* Surveyor::pool() {
    if (!pool_) pool_.emplace(std::pmr::pool_options{4, std::size_t{1} << 22U}, memory_);
    return &*pool_;
}

/// That is so if the ground near it is one piece in each tile, and those pieces join.
std::optional<Cluster> Surveyor::plain_cluster(const MeshView& view, Vec3 position, Reach reach) {
    const Stream& stream = *stream_of(view.mesh);
    const Atlas& atlas = stream.file().atlas();
    const Layout& layout = view.layout();
    const MeshTilePos home = layout.tile_at(layout.to_lattice(position));
    const Reach wider{cover_error(layout) + std::min(reach.across, cover_error(layout)), reach.vertical};
    std::array<std::uint32_t, 4> near{};
    std::size_t count = 0;
    Cluster found;
    bool is_plain = true;
    stream.for_each_entry_in(tiles_round(position, wider.across, layout), [&](std::uint32_t entry) {
        const MeshTilePos tile = stream.file().coord(entry);
        const std::size_t before = count;
        is_plain = is_plain && is_untouched(view.mesh, tile);
        for (const std::uint32_t index : atlas.nodes_of(entry)) {
            const Atlas::Node node = atlas.node(index);
            if (distance_to_node(view.mesh, node, position, wider) == infinity) continue;
            is_plain = is_plain && count == before && count < near.size() && node.kept &&
                       view.filter.allows_area(node.area);
            if (!is_plain) return;
            near[count++] = index;
            if (tile == home && distance_to_node(view.mesh, node, position, {0, reach.vertical}) < infinity)
                found = {tile, index};
        }
    });
    if (!is_plain || !found.exists()) return std::nullopt;
    const std::span<const std::uint32_t> nodes = std::span(near).first(count);
    const auto is_beside = [&](std::uint32_t node) {
        return node == found.index || are_joined(atlas, found.index, node);
    };
    const auto is_joined = [&](std::uint32_t node) {
        return std::ranges::any_of(nodes, [&](std::uint32_t via) {
            return is_beside(via) && (via == node || are_joined(atlas, via, node));
        });
    };
    return std::ranges::all_of(nodes, is_joined) ? std::optional(found) : std::nullopt;
}

Mark Surveyor::place_goal(const MeshView& view, Vec3 position, Reach reach) {
    const Question question{position, reach.across, reach.vertical, view.filter.mask,
                            stream_of(view.mesh)->amendments().revision()};
    const std::span<const Answer> placed(placed_);
    const auto known = std::ranges::find(placed, question, &Answer::question);
    if (known != placed.end()) return known->mark;

    std::pair<double, std::uint32_t> nearest{infinity, none};
    for_each_node_near(view, position, reach, [&](std::uint32_t node, double metres) {
        nearest = std::min(nearest, {metres, node});
    });
    // Snapping also asks how large the islands there are.
    const MeshSettings& settings = view.layout().settings;
    const double margin =
        std::max(8 * std::max(settings.walker.radius, settings.cell), 2 * std::sqrt(settings.min_island));
    reach.across = std::min(reach.across, nearest.first + cover_error(view.layout()) + margin);
    Preview preview(view.mesh, pool());
    if (!preview.show(tiles_round(position, reach.across + margin, view.layout())))
        return {nearest.second == none ? Cluster{} : guess_cluster(view.mesh, nearest.second), position};
    const MeantSpot spot = meant_spot({preview.ground(), view.filter}, position, reach);
    const Mark mark = spot.place.tile == nullptr || spot.walled_off
                          ? Mark{{}, position}
                          : Mark{preview.cluster_of(spot.place), spot.position};
    placed_[next_++ % placed_.size()] = {question, mark};
    return mark;
}

std::optional<Approach> Surveyor::approach(const MeshData& mesh, Cluster cluster, Vec3 position) {
    Preview preview(mesh, pool());
    if (!preview.show({cluster.tile, cluster.tile})) return std::nullopt;
    const Tile* const tile = preview.ground().tiles().find(cluster.tile);
    return tile == nullptr ? Approach{} : approach_in(preview, *tile, cluster, position);
}

}  // namespace wend::detail
