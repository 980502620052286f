#include "mesh/corridor/wide_corridor.hpp"

namespace wend::detail {
namespace {

/// What lies more than this many margins past a corner does not move the way to it.
constexpr double margins_past_corner = 4;

constexpr int most_swings = 8;

bool is_last(const Bend& bend) { return bend.kind == Bend::Kind::end || bend.kind == Bend::Kind::broken; }

void add_to_guide(const Bend& bend, Vector<Spot>& guide) {
    if (length_squared(bend.at - guide.back().at) > touch * touch) guide.push_back({bend.place, bend.at});
}

/// Makes the widener's guide as far as bears on the way to `first`, and gives its last bend. It gives none if
/// it has changed the corridor instead, which `may_swing` allows.
std::optional<Bend> look_along(const MeshView& view, Widener& widener, PathCorridor& corridor,
                               const Spot& walker, const Bend& first, double sight, bool may_swing) {
    Vector<Spot>& guide = widener.guide;
    guide.assign(1, walker);
    double left = std::min(sight, length(first.at - walker.at)) + margins_past_corner * view.size.margin;
    for (Bend bend = first;; bend = corridor.bend_after(view, bend)) {
        const Spot from = guide.back();
        const double quanta = length(bend.at - from.at);
        if (quanta > left) {
            const Raycaster::Hit end = widener.fitter.raycaster.cast_centre(
                view, from.place, from.at, lerp(from.at, bend.at, left / quanta));
            bend = {Bend::Kind::horizon, end.at, {}, end.place};
        }
        if (may_swing && bend.kind == Bend::Kind::corner && corridor.swing_round(view, widener.fan, bend))
            return std::nullopt;
        add_to_guide(bend, guide);
        left -= quanta;
        if (left <= 0 || is_last(bend)) return bend;
    }
}

}  // namespace

void drop_needless_loops(const MeshView& view, Widener& widener, PathCorridor& corridor) {
    corridor.drop_loops_near_start(view.mesh, [&](Place place) {
        const Girth girth(view);
        const std::span<const Pinch> pinches = widener.fitter.survey.of(view, place, girth.scope).pinches;
        return pinches.empty() || pinches.front().clearance >= girth.need;
    });
}

Sighting wide_heading(const MeshView& view, Widener& widener, PathCorridor& corridor, const Spot& walker,
                      Bend first, double reached, double sight) {
    std::optional<Bend> last;
    for (int swings = 0;
         !(last = look_along(view, widener, corridor, walker, first, sight, swings < most_swings)); ++swings)
        first = corridor.bend_after(view, corridor.start(walker.place, walker.at));
    std::span<const VecXZ> points = widener.guide.size() > 1 ? widener.widen(view) : std::span<const VecXZ>();
    if (points.empty() && !is_last(*last)) {
        last = trace(view, widener, corridor, walker);
        points = widener.widen(view);
    }
    if (points.empty()) return {first.at, {}, first.kind == Bend::Kind::end};
    while (points.size() > 1 && length(points[0] - walker.at) <= reached) points = points.subspan(1);
    if (points.size() == 1) return {points[0], {}, last->kind == Bend::Kind::end};
    return {points[0], unit(points[1] - points[0])};
}

Bend trace(const MeshView& view, Widener& widener, const PathCorridor& corridor, const Spot& walker,
           std::uint32_t first, std::uint32_t last) {
    Vector<Spot>& guide = widener.guide;
    guide.assign(1, walker);
    Bend bend = corridor.start(walker.place, walker.at);
    while (!is_last(bend) && bend.index >= last) {
        bend = corridor.bend_after(view, bend);
        add_to_guide(bend, guide);
        if (bend.index > first) guide.erase(guide.begin(), guide.end() - 1);
    }
    return bend;
}

bool has_room_along(const MeshView& view, Widener& widener, const PathCorridor& corridor, const Spot& walker,
                    std::uint32_t first, std::uint32_t last) {
    const Bend end = trace(view, widener, corridor, walker, first, last);
    if (end.kind == Bend::Kind::broken) return false;
    if (end.kind == Bend::Kind::end && !widener.fitter.fits(view, {end.place, end.at})) return false;
    return widener.guide.size() == 1 || !widener.is_pinched(view);
}

}  // namespace wend::detail
