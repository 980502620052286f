#include "mesh/corridor/steady_search.hpp"

#include <bit>

namespace wend::detail {
namespace {

/// Weighted A*: the heuristic is overrated by this.
constexpr double weight = 1.01;
/// Cells within which a node whose ground was cut away finds more.
constexpr double regain_cells = 4;

std::uint64_t shape_of(Place place) {
    std::uint64_t hash = place.tile->piece(place.polygon).source;
    for (const Point corner : {place.face().min, place.face().max, place.edges().front().from})
        hash =
            mix(hash + (static_cast<std::uint64_t>(corner.x) << 32U) + static_cast<std::uint32_t>(corner.z));
    return hash + place.face().edge_count;
}

Spot spot_of(const MeshView& view, const SteadySearch::Node& node) {
    const Layout& layout = view.layout();
    return nearest_spot(view, node.position,
                        {regain_cells * layout.cell_quanta * layout.quantum, layout.step_height()});
}

Spot just_inside(const MeshView& view, Place place, VecXZ at) {
    return view.spot(place, lerp(at, middle_of(place), 1e-3));
}

/// The point of a portal that makes the shortest way from one point to another.
VecXZ crossing_of(const Edge& edge, VecXZ from, VecXZ to) {
    const VecXZ side = edge.end() - edge.start();
    const double near = std::abs(cross(side, from - edge.start()));
    const double far = std::abs(cross(side, to - edge.start()));
    return nearest_on_segment(near == 0 ? from : lerp(from, to, near / (near + far)), edge.start(),
                              edge.end());
}

}  // namespace

std::uint32_t& SteadySearch::best_for(std::uint64_t shape) {
    auto at = static_cast<std::size_t>(mix(shape));
    while (best_[at %= best_.size()] != none && nodes[best_[at]].shape != shape) ++at;
    return best_[at];
}

void SteadySearch::index_nodes() {
    best_.assign(std::bit_ceil(4 * nodes.size() + 64), none);
    for (std::uint32_t index = 0; index < nodes.size(); ++index) best_for(nodes[index].shape) = index;
}

void SteadySearch::resume() {
    index_nodes();
    open_.clear();
    for (std::uint32_t index = 0; index < nodes.size(); ++index) {
        if (!nodes[index].settled) open_.push({nodes[index].estimate, index});
    }
}

void SteadySearch::begin(const Spot& start) {
    nodes.assign(1, {start.position, shape_of(start.place)});
    resume();
}

void SteadySearch::offer(const MeshView& view, const Spot& spot, Node node) {
    node.position = spot.position;
    node.shape += shape_of(spot.place);
    node.estimate = node.cost + weight * goal_set_.least_cost(view, spot);
    std::uint32_t& best = best_for(node.shape);
    if (best != none && (nodes[best].settled || nodes[best].estimate <= node.estimate)) return;
    if (best != none) nodes[best].settled = true;
    best = count_of(nodes);
    open_.push({node.estimate, best});
    nodes.push_back(node);
    if (2 * nodes.size() > best_.size()) index_nodes();
}

/// A node is known by the opening that it comes through, since pinches may part its polygon. It takes no
/// link.
void SteadySearch::expand_wide(const MeshView& view, const Spot& from, std::uint32_t index) {
    const Girth girth(view);
    const PolygonGaps found = survey_.of(view, from.place, girth.scope);
    for_each_opening(from.place, found.gaps, girth.need, [&](const Opening& opening) {
        const VecXZ at = opening.point(opening.inside());
        if (!view.allows(*opening.edge) || !girth.passes(from.place, found.pinches, from.at, at)) return;
        const Place beyond = view.mesh.tiles().beyond(*opening.edge);
        offer(view, view.spot(beyond, at + unit(middle_of(beyond) - at) * (view.graze() / 2)),
              {.shape = mix(std::bit_cast<std::uint64_t>(at.x) + mix(std::bit_cast<std::uint64_t>(at.z))),
               .cost = nodes[index].cost + view.rate(from.place) * length(at - from.at),
               .before = index});
    });
}

void SteadySearch::expand(const MeshView& view, const Spot& from, std::uint32_t index, VecXZ goal) {
    const double cost = nodes[index].cost;
    const auto cost_to = [&](VecXZ at) { return cost + view.rate(from.place) * length(at - from.at); };
    if (view.is_wide()) {
        expand_wide(view, from, index);
        return;
    }
    for (const Edge& edge : from.place.edges()) {
        if (!view.allows(edge)) continue;
        const VecXZ at = crossing_of(edge, from.at, goal);
        offer(view, just_inside(view, view.mesh.tiles().beyond(edge), at),
              {.cost = cost_to(at), .before = index});
    }
    for (const LinkArc& link : from.place.tile->links_of(from.place.polygon)) {
        if (!link.leaves || !view.allows(link)) continue;
        offer(view, just_inside(view, beyond(link), link.other_at),
              {.link = link.id, .cost = cost_to(link.at) + view.filter.cost_of(link), .before = index});
    }
}

bool SteadySearch::gets_across(const MeshView& view, const Spot& from, const Spot& to) {
    if (!view.is_wide()) return true;
    const Girth girth(view);
    return girth.passes(from.place, survey_.of(view, from.place, girth.scope).pinches, from.at, to.at);
}

/// False if its first link is no longer there.
bool SteadySearch::write(const MeshView& view, std::uint32_t last, const Spot& goal,
                         PathCorridor& out) const {
    std::uint32_t landing = none;
    for (std::uint32_t index = last; index != none; index = nodes[index].before)
        landing = nodes[index].link != RoutePoint::no_link && index != 0 ? index : landing;
    Spot end = goal;
    const LinkArc* taken = nullptr;
    if (landing != none) {
        const Place place = spot_of(view, nodes[last = nodes[landing].before]).place;
        if (place.tile == nullptr) return false;
        const VecXZ far = view.layout().to_lattice(nodes[landing].position);
        for (const LinkArc& link : place.tile->links_of(place.polygon)) {
            if (link.id != nodes[landing].link || !link.leaves) continue;
            if (taken == nullptr || length(link.other_at - far) < length(taken->other_at - far))
                taken = &link;
        }
        if (taken == nullptr) return false;
        end = view.spot(place, taken->at);
    }
    out.end = end.position;
    out.link_id = taken != nullptr ? taken->id : RoutePoint::no_link;
    out.landing = taken != nullptr ? view.mesh.position(beyond(*taken), taken->other_at) : Vec3{};
    out.polygons.assign(1, {PolygonKey::of(end.place)});
    for (std::uint32_t index = last; index != none; index = nodes[index].before) {
        if (const Place place = spot_of(view, nodes[index]).place; place.tile != nullptr) out.enter(place);
    }
    return true;
}

SteadySearch::Outcome SteadySearch::advance(const MeshView& view, const Spot& goal, std::uint64_t& budget,
                                            PathCorridor& out) {
    goal_set_.set(view, {&goal, 1}, LinkUse::forwards);
    goal_set_.use_fixed_landmarks(view, {&goal, 1});
    while (!open_.empty()) {
        const std::uint32_t index = open_.top().item;
        if (!nodes[index].settled && budget == 0) return Outcome::unfinished;
        open_.pop();
        if (std::exchange(nodes[index].settled, true)) continue;
        --budget;
        const Spot from = spot_of(view, nodes[index]);
        if (from.place == goal.place && gets_across(view, from, goal))
            return write(view, index, goal, out) ? Outcome::found : Outcome::failed;
        if (from.place.tile != nullptr) expand(view, from, index, goal.at);
    }
    return Outcome::failed;
}

}  // namespace wend::detail
