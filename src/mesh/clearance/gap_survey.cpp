#include "mesh/clearance/gap_survey.hpp"

namespace wend::detail {
namespace {

/// Bodies share a survey whose range is this many cells, or that times a power of `range_ratio`.
constexpr double least_range_cells = 16;
constexpr double range_ratio = 4;

/// Walls that the search for a peak may find nearer than those that it knew.
constexpr int most_peak_rounds = 32;

std::uint16_t steps_of(double part) {
    return static_cast<std::uint16_t>(floor_within(part * gap_steps, 0, UINT16_MAX));
}

std::uint16_t nearest_step(double part) { return steps_of(part + 0.5 / gap_steps); }

double squared_distance(const WallPoint& wall, VecXZ at) {
    return length_squared(at - wall.piece.nearest(at));
}

/// Whether a direction leads into a polygon from a point of its outline.
bool leads_inside(Place place, VecXZ at, VecXZ direction) {
    return std::ranges::all_of(place.edges(), [&](const Edge& edge) {
        return !touches(edge, at) || cross(edge.end() - edge.start(), direction) > 0;
    });
}

}  // namespace

Girth::Girth(const MeshView& view)
    : scope{least_range_cells * view.layout().cell_quanta, view.size.most_lowness, view.size.rounding != 0} {
    const double clearance = view.size.margin + view.graze();
    while (scope.range <= clearance) scope.range *= range_ratio;
    need = static_cast<std::uint16_t>(ceil_to_int(clearance / scope.range * gap_steps));
}

GapSurvey::Sounding GapSurvey::sound(const Subject& subject, const Edge& portal, double part, double limit) {
    return {part, raycaster_.walls.nearest(subject.view, subject.place,
                                           lerp(portal.start(), portal.end(), part), limit)};
}

/// Gives a bound on the clearance anywhere in the polygon's portals.
double GapSurvey::sound_ends(const Subject& subject) {
    const std::span<const Edge> ring = subject.place.edges();
    ends_.clear();
    for (const Edge& edge : ring) {
        const bool is_needed =
            !subject.view.is_wall(edge) || !subject.view.is_wall(*previous_in(ring, &edge));
        ends_.push_back(is_needed ? sound(subject, edge, 0, subject.range).wall : WallPoint{});
    }
    const WallPoint first = ends_.front();
    ends_.push_back(first);
    double most = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (subject.view.is_wall(ring[i])) continue;
        most = std::max(
            most, (ends_[i].distance + ends_[i + 1].distance + length(ring[i].end() - ring[i].start())) / 2);
    }
    return std::min(most, subject.range);
}

/// Some may be on other storeys, so they only suggest where to sound.
void GapSurvey::find_near_walls(const Subject& subject, double reach) {
    constexpr std::size_t most_sides = 28;  // An outcode has room for these and the bounds.
    const MeshView& view = subject.view;
    const Rect bounds = subject.place.face().bounds().grown(reach);

    const std::span<const Edge> ring =
        subject.place.edges().first(std::min(subject.place.edges().size(), most_sides));
    const auto outcode = [&](VecXZ vertex) {
        unsigned code = outcode_of(bounds, vertex);
        for (const Edge& own : ring) {
            const VecXZ side = own.end() - own.start();
            const double inward = cross(side, vertex - own.start());
            code =
                code << 1U | unsigned{inward < 0 && inward * inward > reach * reach * length_squared(side)};
        }
        return code;
    };
    near_walls_.clear();
    juts_.clear();
    raycaster_.walls.gather(view, subject.place, outcode, [&](PolygonEdge side) {
        if (!view.is_wall(*side.edge)) return true;
        for (const WallPiece& piece : pieces_of(view, side)) near_walls_.push_back(piece);
        for (const Jut& jut : juts_at(view, side)) juts_.push_back(jut);
        return false;
    });
}

/// Between its ends, a portal's clearance can be least only abreast of a jut.
void GapSurvey::find_valleys(const Subject& subject, const Edge& portal) {
    const auto index = static_cast<std::size_t>(&portal - subject.place.edges().data());
    const double graze = subject.view.graze();
    const double size = length(portal.end() - portal.start());
    const VecXZ heading = (portal.end() - portal.start()) * (1 / size);
    valleys_.assign({{0, ends_[index]}, {1, ends_[index + 1]}});
    for (const Jut& jut : juts_) {
        const double along = dot(heading, jut.at - portal.start());
        const double aside = cross(heading, jut.at - portal.start());
        const double apart = std::abs(aside);
        if (along <= 0 || along >= size || apart >= subject.range || !jut.faces(left_of(heading) * -aside) ||
            apart > std::min(ends_[index].distance + along, ends_[index + 1].distance + size - along) + graze)
            continue;
        const Sounding valley = sound(subject, portal, along / size, std::min(apart + graze, subject.range));
        if (valley.wall.edge != nullptr && valley.wall.distance >= apart - graze) valleys_.push_back(valley);
    }
    std::ranges::sort(valleys_, {},
                      [](const Sounding& one) { return std::pair(one.part, one.wall.distance); });
    valleys_.erase(std::ranges::unique(valleys_, {}, &Sounding::part).begin(), valleys_.end());
}

/// It is as far from the wall behind as from the wall ahead, unless a third is nearer.
GapSurvey::Sounding GapSurvey::find_peak(const Subject& subject, const Edge& portal, Sounding low,
                                         Sounding high) {
    const VecXZ side = portal.end() - portal.start();
    const double fine = subject.view.graze() / 8;
    const double fine_part = fine / length(side);
    const auto point = [&](double part) { return portal.start() + side * part; };
    const auto is_rising = [&](const Sounding& one) { return dot(one.wall.at - point(one.part), side) <= 0; };
    for (int round = 0; round < most_peak_rounds && low.wall.edge != nullptr && high.wall.edge != nullptr;
         ++round) {
        double before = low.part;
        double after = high.part;
        while (after - before > fine_part) {
            const double middle = (before + after) / 2;
            const VecXZ at = point(middle);
            const bool is_behind = squared_distance(low.wall, at) < squared_distance(high.wall, at);
            (dot((is_behind ? low : high).wall.piece.nearest(at) - at, side) <= 0 ? before : after) = middle;
        }
        const Sounding probe = sound(subject, portal, (before + after) / 2, subject.range);
        const VecXZ at = point(probe.part);
        const double expected =
            std::sqrt(std::min(squared_distance(low.wall, at), squared_distance(high.wall, at)));
        const bool is_peak = probe.wall.edge == nullptr || std::abs(probe.wall.distance - expected) <= fine;
        (is_peak || is_rising(probe) ? low : high) = probe;
        if (is_peak) break;
    }
    return high.wall.distance > low.wall.distance ? high : low;
}

/// Where the clearance would come to the peak's if it rose evenly from a valley. Past the survey's range
/// that may be well short of the peak.
double GapSurvey::crest_between(const Subject& subject, const Edge& portal, const Sounding& valley,
                                const Sounding& peak) {
    const double step = subject.range / 2 / length(portal.end() - portal.start());
    if (peak.wall.edge != nullptr || std::abs(peak.part - valley.part) <= step) return peak.part;
    const Sounding slope =
        sound(subject, portal, valley.part + (peak.part > valley.part ? step : -step), subject.range);
    const double rise = slope.wall.distance - valley.wall.distance;
    const double run = step * (subject.range - valley.wall.distance);
    if (run >= rise * std::abs(peak.part - valley.part)) return peak.part;
    return valley.part + (peak.part > valley.part ? run : -run) / rise;
}

void GapSurvey::add_gaps(const Subject& subject, const Edge& portal) {
    find_valleys(subject, portal);
    const auto clearance = [&](const Sounding& one) { return steps_of(one.wall.distance / subject.range); };
    for (std::size_t i = 0; i + 1 < valleys_.size(); ++i) {
        const Sounding& low = valleys_[i];
        const Sounding& high = valleys_[i + 1];
        const Sounding peak = find_peak(subject, portal, low, high);
        gaps_.push_back({static_cast<float>(peak.part),
                         static_cast<std::uint32_t>(&portal - subject.place.edges().data()),
                         {nearest_step(low.part), nearest_step(crest_between(subject, portal, low, peak)),
                          nearest_step(crest_between(subject, portal, high, peak)), nearest_step(high.part)},
                         {clearance(low), std::max({clearance(low), clearance(peak), clearance(high)}),
                          clearance(high)}});
    }
    for (const Sounding& valley : valleys_) {
        const VecXZ at = lerp(portal.start(), portal.end(), valley.part);
        if (valley.wall.edge != nullptr && valley.wall.distance > touch &&
            leads_inside(subject.place, at, valley.wall.at - at))
            add_pinch(subject, at, valley.wall.at - at, valley.wall.distance);
    }
}

/// One that only runs along the polygon's outline parts nothing.
void GapSurvey::add_pinch(const Subject& subject, VecXZ through, VecXZ direction, double clearance) {
    const VecXZ normal = left_of(unit(direction));
    const auto aside = [&](const Edge& edge) { return dot(normal, edge.start() - through); };
    const auto [right, left] = std::ranges::minmax_element(subject.place.edges(), {}, aside);
    if (aside(*right) > -touch || aside(*left) < touch) return;
    pinches_.push_back({static_cast<float>(normal.x), static_cast<float>(normal.z),
                        static_cast<float>(dot(normal, through - subject.place.face().min.vec())),
                        steps_of(clearance / subject.range)});
}

/// Whether a line from a point of the polygon ends at a wall, and not over or under one.
bool GapSurvey::meets_wall(const Subject& subject, VecXZ from, VecXZ to) {
    const MeshView view = subject.view.unbanned();
    const Raycaster::Hit end = raycaster_.cast_centre(view, subject.place, from, to);
    return !end.clear || raycaster_.walls.nearest(view, end.place, end.at, view.graze()).edge != nullptr;
}

/// Two walls are nearest each other at a jut of one.
void GapSurvey::add_pinches_between_walls(const Subject& subject, double widest) {
    const double graze = subject.view.graze();
    const double least = 4 * graze;  // Nearer walls are one, or on two storeys.
    for (const Jut& jut : juts_) {
        for (const WallPiece& wall : near_walls_) {
            const VecXZ across = wall.nearest(jut.at) - jut.at;
            const double squared = length_squared(across) / 4;
            // Where the nearest point is a vertex, the wall that starts there speaks for it.
            if (squared > widest * widest || squared < least * least || !jut.faces(across) ||
                wall.nearest(jut.at) == wall.to)
                continue;
            const VecXZ middle = jut.at + across * 0.5;
            if (!contains(subject.place, middle)) continue;
            const double half = std::sqrt(squared);
            const WallPoint nearest =
                raycaster_.walls.nearest(subject.view, subject.place, middle, half + graze);
            if (nearest.edge != nullptr && nearest.distance >= half - graze &&
                meets_wall(subject, middle, jut.at) && meets_wall(subject, middle, jut.at + across))
                add_pinch(subject, middle, across, half);
        }
    }
}

PolygonGaps GapSurvey::survey(const MeshView& view, Place place, SurveyScope scope) {
    const Subject subject{view, place, scope.range};
    gaps_.clear();
    pinches_.clear();
    // A pinch may be wider than any portal, between two roomy parts of the polygon.
    const Face& face = place.face();
    const double half_width = std::min(face.max.x - face.min.x, face.max.z - face.min.z) / 2.0;
    const double widest = std::min(sound_ends(subject) + half_width, scope.range);
    find_near_walls(subject, widest + view.size.rounding);
    for (const Edge& edge : place.edges()) {
        if (!view.is_wall(edge)) add_gaps(subject, edge);
    }
    add_pinches_between_walls(subject, widest);
    std::ranges::sort(pinches_, {},
                      [](const Pinch& one) { return std::tuple(one.clearance, one.x, one.z, one.level); });
    const auto is_same = [](const Pinch& a, const Pinch& b) {
        return a.clearance == b.clearance && std::abs(a.x) == std::abs(b.x) && a.x * b.z == a.z * b.x &&
               a.level * b.x == b.level * a.x && a.level * b.z == b.level * a.z;
    };
    pinches_.erase(std::ranges::unique(pinches_, is_same).begin(), pinches_.end());
    return view.mesh.gaps().add(place, scope, {gaps_, pinches_});
}

}  // namespace wend::detail
