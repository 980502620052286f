// Where a body fits is bounded by lines and arcs a margin from the walls. The nearest such point is abreast
// of the target on one of them, or where two cross.
#include "mesh/clearance/fitter.hpp"

#include "mesh/stream/frontier.hpp"

namespace wend::detail {
namespace {

// A rectangle that may have room is halved until it is this many cells from its middle to a corner, or this
// many times smaller.
constexpr double finest_cells = 4;
constexpr double most_parts = 32;

template <class Offer>
void cross_lines(VecXZ a, VecXZ b, VecXZ c, VecXZ d, Offer offer) {
    const double whole = cross(b - a, d - c);
    if (whole == 0) return;
    const double part = cross(c - a, d - c) / whole;
    const double other = cross(c - a, b - a) / whole;
    if (part >= 0 && part <= 1 && other >= 0 && other <= 1) offer(lerp(a, b, part));
}

template <class Offer>
void cross_line_and_arc(VecXZ a, VecXZ b, const Jut& jut, double radius, Offer offer) {
    const double squared = length_squared(b - a);
    const double aside = cross(b - a, jut.at - a);
    const double half = radius * radius * squared - aside * aside;
    if (half < 0) return;
    for (const double root : {-std::sqrt(half), std::sqrt(half)}) {
        const double part = (dot(b - a, jut.at - a) + root) / squared;
        if (part >= 0 && part <= 1 && jut.faces(lerp(a, b, part) - jut.at)) offer(lerp(a, b, part));
    }
}

template <class Offer>
void cross_arcs(const Jut& one, const Jut& other, double radius, Offer offer) {
    const double squared = length_squared(other.at - one.at);
    if (squared == 0 || squared > 4 * radius * radius) return;
    const VecXZ aside =
        left_of(other.at - one.at) * std::sqrt(std::max(radius * radius / squared - 0.25, 0.0));
    for (const VecXZ at : {lerp(one.at, other.at, 0.5) + aside, lerp(one.at, other.at, 0.5) - aside}) {
        if (one.faces(at - one.at) && other.faces(at - other.at)) offer(at);
    }
}

bool meets(const Rect& rect, VecXZ from, VecXZ to) { return clip_segment(from, to, rect); }

}  // namespace

/// Bounds the part of a rectangle where the body may fit in a polygon. No point is farther from a wall than
/// another is, plus the way between them.
Rect Fitter::hopeful_part(const MeshView& view, Place place, const Rect& whole) {
    if (!view.is_wide() || whole.empty()) return whole;
    const double margin = view.size.margin;
    const double finest = std::max(
        {margin / 8, finest_cells * view.layout().cell_quanta, length(whole.max - whole.min) / most_parts});
    Rect hopeful;
    for (parts_.assign(1, whole); !parts_.empty();) {
        const Rect part = parts_.back();
        parts_.pop_back();
        const VecXZ middle = lerp(part.min, part.max, 0.5);
        const VecXZ probe = pull_inside(place, middle);
        const double half = length(part.max - middle);
        const double outside = length(probe - middle);
        if (outside > half + touch) continue;
        const WallPoint wall = raycaster.walls.nearest(view, place, probe, margin);
        if (wall.distance + half + outside < margin - view.graze()) continue;
        if (wall.edge == nullptr || half <= finest) {
            hopeful.include(part.min);
            hopeful.include(part.max);
        } else if (part.max.x - part.min.x > part.max.z - part.min.z) {
            parts_.insert(parts_.end(),
                          {{part.min, {middle.x, part.max.z}}, {{middle.x, part.min.z}, part.max}});
        } else {
            parts_.insert(parts_.end(),
                          {{part.min, {part.max.x, middle.z}}, {{part.min.x, middle.z}, part.max}});
        }
    }
    return hopeful;
}

void Fitter::list_borders(const MeshView& view, Place place, const Rect& near) {
    lines_.clear();
    circles_.clear();
    for (const Edge& edge : place.edges()) {
        if (!(view.is_wide() && view.is_wall(edge)) && meets(near, edge.start(), edge.end()))
            lines_.push_back({edge.start(), edge.end()});
    }
    if (!view.is_wide()) return;
    const Rect wide = near.grown(view.size.margin + view.size.rounding);
    raycaster.walls.gather(
        view, place, [&](VecXZ vertex) { return outcode_of(wide, vertex); },
        [&](PolygonEdge side) {
            if (!view.is_wall(*side.edge)) return true;
            for (const auto& [from, to] : pieces_of(view, side)) {
                const VecXZ inward = left_of(unit(to - from)) * view.size.margin;
                if (meets(near, from + inward, to + inward)) lines_.push_back({from + inward, to + inward});
            }
            for (const Jut& jut : juts_at(view, side)) {
                if (length(near.nearest(jut.at) - jut.at) <= view.size.margin) circles_.push_back(jut);
            }
            return false;
        });
}

template <class Offer>
void Fitter::for_each_corner(double radius, Offer offer) const {
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        const auto [from, to] = lines_[i];
        for (const WallPiece& other : std::span(lines_).first(i))
            cross_lines(from, to, other.from, other.to, offer);
        for (const Jut& jut : circles_) cross_line_and_arc(from, to, jut, radius, offer);
    }
    for (std::size_t i = 0; i < circles_.size(); ++i) {
        for (const Jut& other : std::span(circles_).first(i)) cross_arcs(circles_[i], other, radius, offer);
    }
}

std::optional<VecXZ> Fitter::nearest_in(const MeshView& view, Place place, VecXZ target, double reach,
                                        std::optional<VecXZ> joined_to) {
    if (!view.allows(place.face())) return std::nullopt;
    const Rect near =
        hopeful_part(view, place, place.face().bounds().within(Rect::around(target, reach))).grown(touch);
    if (near.empty()) return std::nullopt;
    list_borders(view, place, near);
    trials_.clear();
    const auto offer = [&](VecXZ at) {
        const double squared = length_squared(at - target);
        if (squared < reach * reach && contains(place, at)) trials_.push_back({squared, at});
    };
    offer(target);
    for (const auto& [from, to] : lines_) offer(nearest_on_segment(target, from, to));
    for (const Jut& jut : circles_) {
        if (jut.faces(target - jut.at)) offer(jut.at + unit(target - jut.at) * view.size.margin);
    }
    for_each_corner(view.size.margin, offer);
    std::ranges::sort(trials_, {},
                      [](const Trial& one) { return std::tuple(one.squared, one.at.x, one.at.z); });

    const Girth girth(view);
    const std::span<const Pinch> pinches =
        joined_to && view.is_wide() ? survey.of(view, place, girth.scope).pinches : std::span<const Pinch>();
    for (const Trial& trial : trials_) {
        const VecXZ at = pull_inside(place, trial.at);
        if (girth.passes(place, pinches, joined_to.value_or(at), at) && raycaster.walls.fits(view, place, at))
            return at;
    }
    return std::nullopt;
}

/// Straight away from the nearest wall. No place is nearer, if the body fits there.
Spot Fitter::step_back(const MeshView& view, const Spot& from) {
    if (!view.allows(from.place.face())) return {};
    const WallPoint wall =
        raycaster.walls.nearest(view, from.place, from.at, view.size.margin - view.graze());
    if (!view.is_wide() || wall.edge == nullptr) return from;
    const VecXZ away = wall.distance > touch ? from.at - wall.at : left_of(wall.piece.to - wall.piece.from);
    const Raycaster::Hit end =
        raycaster.cast_centre(view, from.place, from.at, wall.at + unit(away) * view.size.margin);
    return end.clear && raycaster.walls.fits(view, end.place, end.at) ? view.spot(end.place, end.at) : Spot{};
}

Spot Fitter::nearest(const MeshView& view, const Spot& from, double reach) {
    Spot best = step_back(view, from);
    if (best.place.tile != nullptr) return length(best.at - from.at) <= reach ? best : Spot{};
    const Layout& layout = view.layout();
    const double height = from.place.height(from.at, layout);
    const auto search = [&](Place place) {
        const std::optional<VecXZ> at = nearest_in(view, place, from.at, reach);
        if (!at) return;
        const Spot spot = view.spot(place, *at);
        const double quanta = length(*at - from.at);
        // Ground that passes above or below is farther than it looks.
        if (std::abs(spot.position.y - height) >
            layout.step_height() + quanta * layout.quantum * layout.steepest)
            return;
        best = spot;
        reach = quanta;
    };
    Place last;
    spreader_.spread(view, from.place, reach, [&](PolygonEdge side) {
        if (std::exchange(last, side.place) != side.place) search(side.place);
        if (!view.filter.allows(*side.edge)) return infinity;
        return length(nearest_on_segment(from.at, side.edge->start(), side.edge->end()) - from.at);
    });
    return best;
}

Result<MeantSpot> Fitter::snap_body(const MeshData& mesh, const MeshPoint& point, const QueryOptions& options,
                                    const char* name) {
    Result<MeantSpot> spot = detail::snap(mesh, point, options, name);
    if (!spot) return spot;
    const MeshView view = view_for(mesh, options);
    if (!view.size.is_larger) return spot;
    const double reach = reach_to_fit(view, options.reach);
    const Spot fitted = nearest(view, *spot, reach);
    const double moved = fitted.place.tile != nullptr ? length(fitted.at - spot->at) : reach;
    if (moved > 0 && is_near_absent_tile(mesh, spot->at, moved + view.size.margin))
        return Error(ErrorCode::not_resident, name, " ", point.position,
                     " is beside a tile that is not loaded");
    if (fitted.place.tile != nullptr &&
        std::abs(fitted.position.y - point.position.y) <=
            std::max(options.reach.vertical, std::abs(spot->position.y - point.position.y)))
        return MeantSpot{fitted, spot->walled_off};
    return Error(ErrorCode::off_map, name, " ", point.position, " has no room for a body of radius ",
                 view.size.radius, " m and height ", view.size.height, " m within ", options.reach.across,
                 " m");
}

}  // namespace wend::detail
