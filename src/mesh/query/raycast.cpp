#include "mesh/query/raycast.hpp"

#include "mesh/world/prefetch.hpp"

namespace wend::detail {
namespace {

VecXZ inward_normal(const Edge& edge) { return unit(left_of(edge.end() - edge.start())); }

/// The tile at the line's end has been asked for by whoever chose that.
void prefetch_on_the_way(const MeshData& mesh, const Tile& tile, VecXZ end) {
    if (!gains_by_prefetch(mesh)) return;
    const VecXZ offset = end - tile.origin.vec();
    if (std::min(offset.x, offset.z) < 0 || std::max(offset.x, offset.z) > mesh.layout.tile_quanta)
        prefetch_polygons(tile);
}

}  // namespace

Raycaster::Meeting Raycaster::Line::meet(const Edge& edge) const {
    const double a = side(edge.start());
    const double b = side(edge.end());
    if (std::min(a, b) > near || std::max(a, b) < -near) return {infinity, -infinity, false};
    if (std::max(std::abs(a), std::abs(b)) <= near) {
        const auto [first, final] = std::minmax({fraction(edge.start()), fraction(edge.end())});
        return {first, final, false};
    }
    const double crossing = fraction(lerp(edge.start(), edge.end(), std::clamp(a / (a - b), 0.0, 1.0)));
    return {crossing, crossing, a < b};
}

/// The first edge that goes from the line's right to its left, or null. Which it is cannot be foreseen, so
/// all are tried with no branch.
inline const Edge* Raycaster::Line::exit_of(std::span<const Edge> edges) const {
    std::size_t exit = edges.size();
    bool ends_left = side(edges.back().end()) > 0;
    for (std::size_t index = edges.size(); index-- > 0;) {
        const bool starts_left = side(edges[index].start()) > 0;
        exit = static_cast<int>(ends_left) > static_cast<int>(starts_left) ? index : exit;
        ends_left = starts_left;
    }
    return exit < edges.size() ? &edges[exit] : nullptr;
}

/// The usual case: the ray has one exit from each polygon. False if it touches a vertex.
inline bool Raycaster::cast_between_vertices(const MeshView& view, const Line& line, Hit& hit) {
    Place place = hit.place;
    // Each polygon is found through a chain of loads. Within a tile, these spare it half of them.
    const Face* faces = place.tile->faces.data();
    const Edge* tile_edges = place.tile->edges.data();
    while (true) {
        const Face& face = faces[place.polygon];
        const Edge* const exit = line.exit_of({tile_edges + face.first_edge, face.edge_count});
        if (exit == nullptr) return false;
        const double right = line.side(exit->start());
        const double left = line.side(exit->end());
        if (std::min(-right, left) <= line.near) return false;
        const VecXZ side = exit->end() - exit->start();
        const double ahead = cross(side, line.from - exit->start());
        const double beyond =
            (left - right) - ahead;  // How far past the edge the line ends, times its length.
        if (beyond <= 0 || beyond * beyond <= touch * touch * length_squared(side)) {
            hit = {place, 1, true, {}, beyond <= 0 ? line.to : pull_inside(place, line.to)};
            return true;
        }
        const double fraction = std::max(ahead / (left - right), 0.0);
        if (!view.allows(*exit)) {
            hit = {place, fraction, false, inward_normal(*exit), line.from + line.step * fraction};
            return true;
        }
        place.polygon = exit->polygon;
        if (exit->tile != place.tile->slot) {
            place = view.mesh.tiles().beyond(*exit);
            faces = place.tile->faces.data();
            tile_edges = place.tile->edges.data();
            prefetch_on_the_way(view.mesh, *place.tile, line.to);
        }
        steps_.push_back({place, fraction});
    }
}

/// Spreads over every portal that the line touches, so that it can graze corners and run along walls.
Raycaster::Hit Raycaster::cast_through_vertices(const MeshView& view, const Line& line) {
    const double slack = line.near / line.squared;
    marks_.clear(view.mesh.tiles().slot_count());
    steps_.resize(1);
    marks_.visit(steps_[0].place);
    Hit hit{steps_[0].place, 0, false};
    std::uint32_t last = 0;
    for (std::uint32_t index = 0; index < steps_.size(); ++index) {
        const Step step = steps_[index];
        for (const Edge& edge : step.place.edges()) {
            const auto [first, final, leaves] = line.meet(edge);
            if (final < step.enter - slack) continue;
            if (final >= 1 - slack) {
                keep_steps_to(index);
                return {step.place};
            }
            if (view.allows(edge)) {
                const Place next = view.mesh.tiles().beyond(edge);
                if (marks_.visit(next)) steps_.push_back({next, std::max(first, step.enter), index});
            } else if (leaves && final >= hit.fraction - slack) {
                hit = {step.place, std::max(final, 0.0), false, inward_normal(edge)};
                last = index;
            }
        }
    }
    keep_steps_to(last);
    return hit;
}

/// Drops the steps that do not lead to `last`. Those that do are already in order.
void Raycaster::keep_steps_to(std::uint32_t last) {
    std::uint32_t kept = count_of(steps_);
    for (std::uint32_t index = last; index != none; index = steps_[kept].before)
        steps_[--kept] = steps_[index];
    steps_.erase(steps_.begin(), steps_.begin() + kept);
}

Raycaster::Hit Raycaster::cast_body(const MeshView& view, Place start, VecXZ from, VecXZ to) {
    const WallFinder::Contact contact = walls.sweep(view, start, from, to);
    if (contact.normal == VecXZ{}) return cast_centre(view, start, from, to);
    Hit hit = cast_centre(view, start, from, lerp(from, to, contact.fraction));
    hit.fraction *= contact.fraction;
    for (Step& step : steps_) step.enter *= contact.fraction;
    if (std::exchange(hit.clear, false)) hit.normal = contact.normal;
    return hit;
}

Raycaster::Hit Raycaster::cast_centre(const MeshView& view, Place start, VecXZ from, VecXZ to) {
    steps_.clear();
    steps_.push_back({start});
    const double squared = length_squared(to - from);
    const Line line{from, to, to - from, squared, 2 * touch * std::sqrt(squared)};
    Hit hit{start};
    if (squared > touch * touch) {
        if (cast_between_vertices(view, line, hit)) return hit;
        hit = cast_through_vertices(view, line);
    }
    hit.at = pull_inside(hit.place, hit.clear ? to : lerp(from, to, hit.fraction));
    return hit;
}

}  // namespace wend::detail
