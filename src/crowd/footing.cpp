// Moves an agent over the mesh. Well inside its polygon, that needs only a height.
#include "crowd/stride.hpp"

namespace wend::detail {
namespace {

constexpr int most_walls = 3;

/// The farthest that a wide agent makes sure of at one look for walls.
constexpr double sure_metres = 4;

/// None is left unless the point, which is on the lattice, is inside.
Room room_in(Place place, VecXZ at, const Layout& layout) {
    double least = infinity;  // Squared distances.
    double next = infinity;
    const Edge* nearest = place.edges().data();
    for (const Edge& edge : place.edges()) {
        const VecXZ side = edge.end() - edge.start();
        const double inward = std::max(cross(side, at - edge.start()), 0.0);
        const double squared = inward * inward / length_squared(side);
        nearest = squared < least ? &edge : nearest;
        next = std::min(next, std::max(least, squared));
        least = std::min(least, squared);
    }
    const auto metres = [&](double squared) {
        return static_cast<float>(0.999 * std::sqrt(squared) * layout.quantum);
    };
    return {Bearing::of(left_of(unit(nearest->end() - nearest->start()))), metres(least), metres(next)};
}

/// Whether a wide agent whose step ends in its polygon is sure to keep its margin. It takes from the agent's
/// room whatever is not sure for any later step.
bool keeps_clear(const Stride& stride, VecXZ to, double metres) {
    Agent& agent = stride.agent;
    const MeshView view = stride.crowd.view_of(agent);
    if (!view.is_wide()) return true;
    const Layout& layout = view.layout();
    const double longest_step = std::max(agent.speed * longest_part, metres);
    const double looked =
        std::min<double>(agent.room.to_others, std::min(sure_metres, layout.settings.tile_size / 2));
    const double limit = view.size.margin + (looked + 2 * longest_step) * layout.quanta_per_metre;
    const double spare =
        (stride.worker.raycaster.walls.nearest(view, agent.place, to, limit).distance - view.size.margin) *
        layout.quantum;
    agent.room.to_others = static_cast<float>(std::min(looked, 0.999 * spare - longest_step));
    return spare > metres;
}

/// Each wall that it would cross becomes one more limit, so that sliding along it respects the others.
/// Stopping short respects them too.
VecXZ walk_with_walls(const Stride& stride, VecXZ wanted, VecXZ velocity, SpeedLimits& limits) {
    Agent& agent = stride.agent;
    const MeshView view = stride.crowd.view_of(agent);
    const VecXZ from = view.layout().to_lattice(agent.position);
    const double quanta = stride.dt * view.layout().quanta_per_metre;
    Raycaster::Hit end = stride.worker.raycaster.cast(view, agent.place, from, from + velocity * quanta);
    if (end.clear && dot(velocity, agent.wall.vec()) > 1e-3) agent.wall = {};
    for (int walls = 0; walls < most_walls && !end.clear && end.normal != VecXZ{}; ++walls) {
        limits.add(end.normal * -1, std::max(-dot(velocity, end.normal) * end.fraction, 0.0));
        agent.wall = Bearing::of(end.normal);
        velocity = limits.nearest(wanted);
        end = stride.worker.raycaster.cast(view, agent.place, from, from + velocity * quanta);
        agent.credit = std::min(agent.credit, agent.radius / 2);
    }
    for (const Raycaster::Step& step : stride.worker.raycaster.steps().subspan(1))
        enter_polygon(agent, stride.errand, step.place);
    if (end.at != from) agent.position = view.layout().to_world(end.at, agent.position.y);
    return velocity * end.fraction;
}

/// False if it is not on the incline that it knows.
bool land_on_incline(const Stride& stride) {
    Agent& agent = stride.agent;
    const VecXZ into = stride.crowd.mesh.layout.to_lattice(agent.position) - agent.incline.corner.vec();
    if (!agent.incline.holds(into)) return false;
    agent.position.y = agent.incline.height(into);
    return true;
}

void prefetch_heights(const Stride& stride) {
    const Tile& tile = *stride.agent.place.tile;
    const Surface& surface = tile.surface_of(stride.agent.place.polygon);
    if (surface.has_relief()) return;
    const VecXZ at = stride.crowd.mesh.layout.to_lattice(stride.agent.position) - tile.origin.vec();
    prefetch(tile.shape.heights.data() + patch_at(tile.shape, surface, block_near(surface, at)).first_height);
}

void land_afresh(const Stride& stride) {
    const Layout& layout = stride.crowd.mesh.layout;
    Agent& agent = stride.agent;
    const Tile& tile = *agent.place.tile;
    const VecXZ at = layout.to_lattice(agent.position);
    agent.incline =
        incline_at(tile.shape, tile.surface_of(agent.place.polygon), at - tile.origin.vec(), layout);
    agent.incline.corner = {agent.incline.corner.x + tile.origin.x, agent.incline.corner.z + tile.origin.z};
    if (!land_on_incline(stride)) agent.position.y = agent.place.height(at, layout);
}

}  // namespace

bool is_narrow(const Stride& stride, VecXZ axis, double width) {
    const MeshView view = stride.crowd.view_of(stride.agent);
    const VecXZ at = view.layout().to_lattice(stride.agent.position);
    const VecXZ across = left_of(axis) * (width * view.layout().quanta_per_metre);
    const double left = stride.worker.raycaster.cast(view, stride.agent.place, at, at + across).fraction;
    return left < 1 &&
           left + stride.worker.raycaster.cast(view, stride.agent.place, at, at - across).fraction < 1;
}

void prefetch_footing(std::span<const Stride> strides) {
    std::array<Place, agents_a_batch> places;
    std::size_t count = 0;
    for (const Stride& stride : strides) {
        places[count] = stride.agent.place;
        const Room room =
            stride.agent.room.after(stride.agent.velocity * stride.dt, stride.agent.speed * stride.dt);
        count += room.is_left() || stride.body.rooted ? 0 : 1;
    }
    for (const Place place : std::span(places).first(count)) prefetch(&place.face());
    for (const Place place : std::span(places).first(count)) {
        prefetch(place.edges().data());
        prefetch(&place.edges().back());
    }
}

void move(const Stride& stride, VecXZ velocity, SpeedLimits& limits) {
    Agent& agent = stride.agent;
    const Layout& layout = stride.crowd.mesh.layout;
    agent.velocity = limits.nearest(velocity);
    const double metres = length(agent.velocity) * stride.dt;
    if (metres == 0) return;
    agent.credit = std::max(agent.credit - static_cast<float>(metres), 0.0F);
    const VecXZ step = agent.velocity * stride.dt;
    const Vec3 to{agent.position.x + step.x, agent.position.y, agent.position.z + step.z};
    agent.room = agent.room.after(step, metres);
    bool is_free = agent.room.is_left();
    if (!is_free) {
        agent.room = room_in(agent.place, layout.to_lattice(to), layout);
        is_free =
            agent.room.is_left() && (!agent.is_wide || keeps_clear(stride, layout.to_lattice(to), metres));
    }
    if (is_free) {
        agent.wall = {};
        agent.position = to;
    } else {
        agent.room = {};
        agent.velocity = walk_with_walls(stride, velocity, agent.velocity, limits);
    }
}

void land(std::span<const Stride> strides) {
    std::array<const Stride*, agents_a_batch> listed;
    std::size_t count = 0;
    for (const Stride& stride : strides) {
        if (plan(stride.agent.position) != stride.body.at && !land_on_incline(stride))
            listed[count++] = &stride;
    }
    const std::span strayed = std::span(listed).first(count);
    for (const Stride* stride : strayed) prefetch(&stride->agent.place.face());
    for (const Stride* stride : strayed)
        prefetch(&stride->agent.place.tile->surface_of(stride->agent.place.polygon));
    for (const Stride* stride : strayed) prefetch_heights(*stride);
    for (const Stride* stride : strayed) land_afresh(*stride);
}

}  // namespace wend::detail
