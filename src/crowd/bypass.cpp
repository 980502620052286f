#include "crowd/bypass.hpp"

#include "crowd/orders.hpp"

namespace wend::detail {
namespace {

constexpr double search_metres = 32;
/// How far along its path an agent rejoins it, at most.
constexpr double rejoin_metres = 16;
constexpr std::size_t most_discs = 96;
constexpr std::size_t most_places = 256;
constexpr std::size_t most_nodes = 768;

/// A dodecagon whose sides clear the unit circle by 4%.
constexpr std::array<VecXZ, 3> ring_quarter{{{1.08, 0}, {0.9353, 0.54}, {0.54, 0.9353}}};

}  // namespace

Bypass::Bypass(const MeshData& mesh, Memory* memory)
    : discs_(memory),
      nodes_(memory),
      places_(memory),
      open_(memory),
      marks_(memory),
      raycaster_(memory),
      fitter_(memory) {
    discs_.reserve(2 * most_discs);
    nodes_.reserve(most_nodes);
    places_.reserve(most_places);
    open_.reserve(4 * most_nodes);
    marks_.reserve(mesh.tiles().slot_count(), 8 * most_places);
    raycaster_.reserve(mesh.tiles().slot_count(), 4 * most_places);
}

void Bypass::find_discs(const MeshView& view, const Agent& agent, const AgentGrid& grid) {
    const auto keep_nearest = [&] {
        std::ranges::sort(discs_, {}, [](const Disc& disc) {
            return std::array{disc.distance, disc.at.x, disc.at.z, disc.y, disc.radius};
        });
        discs_.resize(std::min(discs_.size(), most_discs));
    };
    discs_.clear();
    std::int64_t bodies = 0;
    grid.for_each_in(Rect::around(plan(agent.position), search_metres), [&](const Body& body) {
        ++bodies;
        if (!body.rooted || (body.layers & agent.avoids) == 0 || !is_standing(body)) return;
        const double distance = length(body.at - plan(agent.position));
        if (distance > search_metres) return;
        // An agent that is touching one must be able to leave.
        const double radius = std::min<double>(body.radius + agent.radius, distance) * 0.999;
        discs_.push_back({view.layout().to_lattice({body.at.x, 0, body.at.z}),
                          radius * view.layout().quanta_per_metre, body.y, distance});
        if (discs_.size() == 2 * most_discs) keep_nearest();
    });
    keep_nearest();
    work_ += bodies / 32;
}

bool Bypass::is_crossed(const Spot& from, const Spot& to) const {
    const double low = std::min(from.position.y, to.position.y) - span_;
    const double high = std::max(from.position.y, to.position.y) + span_;
    return std::ranges::any_of(discs_, [&](const Disc& disc) {
        return disc.y > low && disc.y < high &&
               length_squared(nearest_on_segment(disc.at, from.at, to.at) - disc.at) <
                   disc.radius * disc.radius;
    });
}

/// Two free points of the path after the last disc on it: the farthest that is worth making for, and the
/// first. Their tiles are null if there is none.
std::array<Spot, 2> Bypass::find_far_side(const MeshView& view, const PathCorridor& corridor,
                                          const Spot& start) {
    const double stride = view.layout().quanta_per_metre / 2;
    std::array<Spot, 2> far_side;
    Spot here = start;
    bool crossed = true;  // Even one just beside the path may have stopped it.
    Bend bend = corridor.start(start.place, start.at);
    for (double left = rejoin_metres * view.layout().quanta_per_metre;
         left > 0 || (crossed && left > -256 * stride);) {
        if (length(bend.at - here.at) <= touch) {
            if (bend.kind == Bend::Kind::end || bend.kind == Bend::Kind::broken) break;
            bend = corridor.bend_after(view, bend);
        }
        const double gap = length(bend.at - here.at);
        const Raycaster::Hit end = raycaster_.cast_centre(
            view, here.place, here.at, gap > stride ? lerp(here.at, bend.at, stride / gap) : bend.at);
        const Spot next = view.spot(end.place, end.at);
        const Spot stand = with_room(view, next);
        const bool is_taken = stand.place.tile == nullptr || is_crossed(stand, stand);
        crossed = crossed || is_crossed(here, next) || is_taken;
        if (crossed && !is_taken) far_side[1] = stand;
        crossed = crossed && is_taken;
        if (!crossed && far_side[1].place.tile != nullptr) far_side[0] = stand;
        here = next;
        left -= std::clamp(gap, stride / 8, stride);
        ++work_;
    }
    return far_side;
}

/// A wide agent stands a little more than its margin off a wall. The tile is null if it has no room near.
Spot Bypass::with_room(const MeshView& view, const Spot& spot) {
    if (!view.is_wide() || spot.place.tile == nullptr) return spot;
    MeshView wider = view;
    wider.size.margin *= ring_quarter[0].x;
    ++work_;
    const Spot roomy = fitter_.nearest(wider, spot, shift_to_fit(wider));
    return roomy.place.tile != nullptr ? roomy : fitter_.nearest(view, spot, shift_to_fit(view));
}

void Bypass::add_node(const Spot& spot) {
    if (spot.place.tile != nullptr && nodes_.size() < most_nodes && !is_crossed(spot, spot))
        nodes_.push_back({spot});
}

void Bypass::add_rings(const MeshView& view) {
    for (const Disc& disc : discs_) {
        const Reach reach{disc.radius * view.layout().quantum / 4, span_};
        for (VecXZ spoke : ring_quarter) {
            for (int quarter = 0; quarter < 4; ++quarter, spoke = left_of(spoke)) {
                add_node(with_room(
                    view, nearest_spot(view, view.layout().to_world(disc.at + spoke * disc.radius, disc.y),
                                       reach)));
                ++work_;
            }
        }
    }
}

void Bypass::add_wall_corners(const MeshView& view, const Spot& start) {
    const double range = search_metres * view.layout().quanta_per_metre;
    marks_.clear(view.mesh.tiles().slot_count());
    marks_.visit(start.place);
    places_.assign(1, start.place);
    for (std::size_t i = 0; i < places_.size(); ++i) {
        const Edge* before = &places_[i].edges().back();
        for (const Edge& edge : places_[i].edges()) {
            const bool open = view.allows(edge);
            // A path can turn only where a wall meets a portal.
            if (!open && view.allows(*before)) add_node(with_room(view, view.spot(places_[i], edge.start())));
            before = &edge;
            if (open && places_.size() < most_places &&
                length(nearest_on_segment(start.at, edge.start(), edge.end()) - start.at) < range &&
                marks_.visit(view.mesh.tiles().beyond(edge)))
                places_.push_back(view.mesh.tiles().beyond(edge));
        }
    }
}

/// Infinite unless the line is clear.
double Bypass::cost_between(const MeshView& view, const Spot& from, const Spot& to) {
    ++work_;
    if (is_crossed(from, to)) return infinity;
    const Raycaster::Hit end = raycaster_.cast(view, from.place, from.at, to.at);
    if (!end.clear || std::abs(end.place.height(to.at, view.layout()) - to.position.y) > span_)
        return infinity;
    double rate = 0;
    double leave = 1;
    for (std::size_t i = raycaster_.steps().size(); i-- > 0;) {
        const Raycaster::Step& step = raycaster_.steps()[i];
        const double part = std::exchange(leave, step.enter) - step.enter;
        if (part > 0) rate += part * view.rate(step.place);
    }
    return rate * length(to.at - from.at);
}

/// The node on the far side that was reached, or `none`.
std::uint32_t Bypass::search(const MeshView& view) {
    const auto least = [&](const Node& from, const Node& to) {
        return from.cost + view.filter.cheapest * length(to.spot.at - from.spot.at);
    };
    nodes_[0].cost = 0;
    open_.clear();
    open_.push({0, 0});
    while (!open_.empty() && open_.top().item != 1) {
        const std::uint32_t index = open_.pop().item;
        Node& from = nodes_[index];
        if (std::exchange(from.settled, true)) continue;
        for (std::uint32_t next = 1; next < nodes_.size(); ++next) {
            Node& to = nodes_[next];
            if (to.settled || least(from, to) >= to.cost) continue;
            const double cost = from.cost + cost_between(view, from.spot, to.spot);
            if (cost >= to.cost) continue;
            to.cost = cost;
            to.before = index;
            open_.push({least(to, nodes_[1]), next});
        }
    }
    if (nodes_[1].before != none) return 1;
    return nodes_[2].before != none ? 2 : none;
}

std::int64_t Bypass::find(CrowdData& crowd, std::uint32_t index, const AgentGrid& grid) {
    Agent& agent = crowd.agents[index];
    Errand& errand = crowd.errands[index];
    const MeshView view = crowd.view_of(agent);
    const Spot start = crowd.spot_of(agent);
    work_ = 16;
    span_ = agent.span;
    errand.waypoint_count = 0;
    agent.credit = 0;
    agent.halted = false;
    find_discs(view, agent, grid);
    const auto far_side =
        discs_.empty() ? std::array<Spot, 2>{} : find_far_side(view, errand.corridor, start);
    if (far_side[0].place.tile == nullptr) return work_;
    nodes_.assign({{start}, {far_side[0]}, {far_side[1]}});
    add_wall_corners(view, start);
    add_rings(view);
    const std::uint32_t reached = search(view);
    if (reached == none) {
        agent.halted = true;
        report_blocked(agent, crowd.mail[index]);
        return work_;
    }
    // Of a long path round, the first part is kept.
    for (std::uint32_t node = reached; node != 0; node = nodes_[node].before) {
        if (errand.waypoint_count == Errand::max_waypoints) {
            std::ranges::rotate(errand.waypoints, errand.waypoints.begin() + 1);
            --errand.waypoint_count;
        }
        errand.waypoints[errand.waypoint_count++] = plan(nodes_[node].spot.position);
    }
    return work_;
}

}  // namespace wend::detail
