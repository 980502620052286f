// Moves an agent over the mesh. Well inside its polygon, that needs only a height.
#include "crowd/stride.hpp"

namespace wend::detail {
namespace {

constexpr int most_walls = 3;

/// Quanta from a point to the nearest side of a polygon; 0 unless it is inside.
double room_in(Place place, VecXZ at) {
    double least = infinity;
    VecXZ from = place.edges().front().start();
    for (const Edge& edge : place.edges()) {
        const VecXZ side = edge.end() - from;
        const double inward = std::max(cross(side, at - from), 0.0);
        least = std::min(least, inward * inward / length_squared(side));
        from = edge.end();
    }
    return std::sqrt(least);
}

/// Each wall that it would cross becomes one more limit, so that sliding along it respects the others.
/// Stopping short respects them too.
VecXZ walk_with_walls(const Stride& stride, VecXZ wanted, VecXZ velocity, SpeedLimits& limits) {
    Agent& agent = stride.agent;
    const View view = stride.crowd.view_of(agent);
    const VecXZ from = view.layout().to_lattice(agent.position);
    const double quanta = stride.dt * view.layout().quanta_per_metre;
    LineWalk::End end = stride.worker.walk.walk(view, agent.place, from, from + velocity * quanta);
    if (end.clear && dot(velocity, agent.wall.vec()) > 1e-3) agent.wall = {};
    for (int walls = 0; walls < most_walls && !end.clear && end.normal != VecXZ{}; ++walls) {
        limits.add(end.normal * -1, std::max(-dot(velocity, end.normal) * end.fraction, 0.0));
        agent.wall = Bearing::of(end.normal);
        velocity = limits.nearest(wanted);
        end = stride.worker.walk.walk(view, agent.place, from, from + velocity * quanta);
        agent.credit = std::min(agent.credit, agent.radius / 2);
    }
    for (const LineWalk::Step& step : stride.worker.walk.steps().subspan(1))
        enter_polygon(agent, stride.errand, step.place);
    if (end.at != from) agent.position = view.layout().to_world(end.at, agent.position.y);
    return velocity * end.fraction;
}

}  // namespace

bool is_narrow(const Stride& stride, VecXZ axis, double width) {
    const View view = stride.crowd.view_of(stride.agent);
    const VecXZ at = view.layout().to_lattice(stride.agent.position);
    const VecXZ across = left_of(axis) * (width * view.layout().quanta_per_metre);
    const double left = stride.worker.walk.walk(view, stride.agent.place, at, at + across).fraction;
    return left < 1 && left + stride.worker.walk.walk(view, stride.agent.place, at, at - across).fraction < 1;
}

void prefetch_footing(const Stride& stride) {
    const Agent& agent = stride.agent;
    if (stride.body.rooted || agent.clearance > agent.speed * stride.dt) return;
    const std::span<const Edge> edges = agent.place.edges();
    prefetch(edges.data());
    prefetch(&edges.back());
}

void move(const Stride& stride, VecXZ velocity, SpeedLimits& limits) {
    Agent& agent = stride.agent;
    const Layout& layout = stride.crowd.mesh.layout;
    agent.velocity = limits.nearest(velocity);
    const double metres = length(agent.velocity) * stride.dt;
    if (metres == 0) return;
    agent.credit = std::max(agent.credit - static_cast<float>(metres), 0.0F);
    const Vec3 to{agent.position.x + agent.velocity.x * stride.dt, agent.position.y,
                  agent.position.z + agent.velocity.z * stride.dt};
    const VecXZ at = layout.to_lattice(to);
    agent.clearance -= static_cast<float>(metres) + 1e-5F;
    if (agent.clearance <= 0)
        agent.clearance = static_cast<float>(0.999 * room_in(agent.place, at) * layout.quantum);
    if (agent.clearance > 0) {
        agent.wall = {};
        agent.position = to;
    } else {
        agent.velocity = walk_with_walls(stride, velocity, agent.velocity, limits);
    }
}

void land(std::span<const Stride> strides) {
    const auto has_moved = [](const Stride& stride) { return plan(stride.agent.position) != stride.body.at; };
    for (const Stride& stride : strides) {
        if (!has_moved(stride)) continue;
        const Tile& tile = *stride.agent.place.tile;
        const Surface& surface = tile.surface_of(stride.agent.place.polygon);
        const VecXZ at = stride.crowd.mesh.layout.to_lattice(stride.agent.position) - tile.origin.vec();
        prefetch(tile.shape.heights.data() +
                 patch_at(tile.shape, surface, block_near(surface, at)).first_height);
    }
    for (const Stride& stride : strides) {
        const Layout& layout = stride.crowd.mesh.layout;
        Agent& agent = stride.agent;
        if (has_moved(stride))
            agent.position.y = agent.place.height(layout.to_lattice(agent.position), layout);
    }
}

}  // namespace wend::detail
