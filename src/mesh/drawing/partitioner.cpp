// A point is too near the walls if it is in the strip along one of them, or in the sector round a corner that
// juts. Those zones are convex, so taking them from a polygon one by one leaves convex parts.
#include "mesh/drawing/partitioner.hpp"

#include "base/clip.hpp"

namespace wend::detail {
namespace {

/// Quanta. Rounding leaves a shorter side with no direction to trust.
constexpr double shortest_side = 1e-4;
/// Of one zone towards one polygon. Only a damaged mesh leads rays through more.
constexpr std::size_t most_beams = 1 << 16;

/// Whether it is more than a sliver that rounding has left.
bool has_area(std::span<const VecXZ> part) {
    double twice = 0;
    for (std::size_t i = 2; i < part.size(); ++i) twice += cross(part[i - 1] - part[0], part[i] - part[0]);
    return twice >= 1e-3;
}

/// How far a point is to the left of one side of a convex polygon, times that side's length.
auto depth_past(std::span<const VecXZ> convex, std::size_t side) {
    const VecXZ from = convex[side];
    return [from, along = convex[(side + 1) % convex.size()] - from](VecXZ point) {
        return cross(along, point - from);
    };
}

/// The widest gap that a side of a convex polygon, or the edge's own line, leaves between the two. It is
/// negative if they overlap, and never more than their distance.
double separation(std::span<const VecXZ> convex, const Edge& edge) {
    double widest = -infinity;
    double leftmost = -infinity;
    double rightmost = infinity;
    const VecXZ heading = unit(edge.end() - edge.start());
    for (std::size_t side = 0; side < convex.size(); ++side) {
        const double aside = cross(heading, convex[side] - edge.start());
        leftmost = std::max(leftmost, aside);
        rightmost = std::min(rightmost, aside);
        const double size = length(convex[(side + 1) % convex.size()] - convex[side]);
        const auto depth = depth_past(convex, side);
        if (size > 0) widest = std::max(widest, -std::max(depth(edge.start()), depth(edge.end())) / size);
    }
    return std::max({widest, -leftmost, rightmost});
}

}  // namespace

Partitioner::Partitioner(const MeshView& view, Memory* memory)
    : view_(view),
      sag_(std::max(0.005 * view.layout().quanta_per_metre, 0.002 * view.size.margin)),
      walls_(memory),
      fans_(memory),
      outline_(memory),
      zone_(memory),
      beams_(memory),
      beam_places_(memory),
      roomy_(memory),
      cramped_(memory),
      kept_(memory),
      inside_(memory),
      outside_(memory),
      spare_(memory) {}

void Partitioner::divide(Place place) {
    place_ = place;
    place.outline(outline_);
    bounds_ = bounds_of(outline_);
    roomy_.clear();
    cramped_.clear();
    if (place.face().lowness <= view_.size.most_lowness) roomy_.add(outline_);
    if (view_.is_wide() && roomy_.size() > 0) {
        // A wall's first corner, once cut, lies some way along the wall before it.
        double reach = view_.size.margin + 2 * view_.size.rounding;
        walls_.spread(view_, place, reach, [&](PolygonEdge side) {
            const double apart = least_distance(*side.edge);
            if (!view_.is_wall(*side.edge)) return apart;
            if (apart <= reach) take_wall(side);
            if (roomy_.size() == 0) reach = -1;
            return infinity;
        });
    }
    if (roomy_.size() > 0) return;
    cramped_.clear();
    cramped_.add(outline_);
}

/// No more than the edge's distance from the polygon.
double Partitioner::least_distance(const Edge& edge) const {
    const Rect span = bounds_of(std::array{edge.start(), edge.end()});
    return std::max({0.0, separation(outline_, edge), span.min.x - bounds_.max.x, bounds_.min.x - span.max.x,
                     span.min.z - bounds_.max.z, bounds_.min.z - span.max.z});
}

void Partitioner::take_wall(PolygonEdge wall) {
    const double margin = view_.size.margin;
    for (const auto& [from, to] : pieces_of(view_, wall)) {
        const VecXZ inward = left_of(unit(to - from)) * margin;
        zone_.assign({from + inward, from, to, to + inward});
        cast_zone(wall, {.heading = inward});
    }
    for (const Jut& jut : juts_at(view_, wall)) {
        make_sector(jut);
        cast_zone(wall, {.centre = jut.at});
    }
}

void Partitioner::make_sector(const Jut& jut) {
    const double margin = view_.size.margin;
    const VecXZ first = left_of(jut.out);
    VecXZ second = left_of(jut.in);
    int chords = 1;
    // The first bisector is found so as to hold for a half turn too.
    for (VecXZ middle = unit(first + second + jut.in - jut.out); margin * (1 - dot(middle, first)) > sag_;
         middle = unit(first + second)) {
        second = middle;
        chords *= 2;
    }
    zone_.assign({jut.at + left_of(jut.in) * margin, jut.at});
    VecXZ spoke = first * margin;
    for (int chord = 0; chord < chords; ++chord) {
        zone_.push_back(jut.at + spoke);
        spoke = spoke * dot(first, second) + left_of(spoke) * cross(first, second);
    }
}

/// Follows the zone through the portals that its rays cross, so that it never falls on another storey.
void Partitioner::cast_zone(PolygonEdge wall, const Rays& rays) {
    if (!has_area(zone_) || !zone_overlaps(outline_)) return;
    const auto is_at_wall = [&](const Edge& edge) {
        const std::array ends{wall.edge->start(), wall.edge->end()};
        return std::ranges::count(ends, edge.start()) + std::ranges::count(ends, edge.end()) != 0;
    };
    // Rays start at a corner or behind it, so they may come out in any polygon round the wall's ends.
    beam_places_.assign(1, wall.place);
    fans_.gather(
        view_, wall.place, [](VecXZ) { return 0U; },
        [&](PolygonEdge side) {
            if (!is_at_wall(*side.edge) || view_.is_wall(*side.edge)) return false;
            const Place next = view_.mesh.tiles().beyond(*side.edge);
            if (std::ranges::count(beam_places_, next) == 0) beam_places_.push_back(next);
            return true;
        });
    if (std::ranges::count(beam_places_, place_) != 0) {
        take_zone();
        return;
    }
    const std::size_t starts = beam_places_.size();
    beams_.clear();
    while (beams_.size() < starts) beams_.add(zone_);
    for (std::size_t i = 0; i < beams_.size() && i < most_beams; ++i) {
        for (const Edge& edge : beam_places_[i].edges()) {
            if (view_.is_wall(edge) || (i < starts && is_at_wall(edge)) || !narrow(beams_[i], edge, rays))
                continue;
            if (const Place next = view_.mesh.tiles().beyond(edge); next == place_) {
                take_zone();
            } else if (zone_overlaps(outline_)) {
                beams_.add(zone_);
                beam_places_.push_back(next);
            }
        }
    }
}

/// Makes the zone what passes of a beam out through a portal. False if nothing does.
bool Partitioner::narrow(std::span<const VecXZ> beam, const Edge& portal, const Rays& rays) {
    const VecXZ from = portal.start();
    const VecXZ to = portal.end();
    if (cross(to - from, rays.through(from)) >= 0 || separation(beam, portal) > shortest_side) return false;
    zone_.assign(beam.begin(), beam.end());
    clip_polygon(zone_, [&](VecXZ point) { return cross(point - from, to - from); }, spare_);
    clip_polygon(zone_, [&](VecXZ point) { return cross(rays.through(from), point - from); }, spare_);
    clip_polygon(zone_, [&](VecXZ point) { return cross(point - to, rays.through(to)); }, spare_);
    const auto is_same = [](VecXZ a, VecXZ b) { return length(a - b) < shortest_side; };
    zone_.erase(std::ranges::unique(zone_, is_same).begin(), zone_.end());
    if (zone_.size() > 1 && is_same(zone_.front(), zone_.back())) zone_.pop_back();
    return has_area(zone_);
}

void Partitioner::take_zone() {
    const Rect near = bounds_of(zone_);
    kept_.clear();
    for (std::size_t i = 0; i < roomy_.size(); ++i) {
        if (!bounds_of(roomy_[i]).within(near).empty() && zone_overlaps(roomy_[i])) {
            split(roomy_[i]);
        } else {
            kept_.add(roomy_[i]);
        }
    }
    std::swap(roomy_, kept_);
}

bool Partitioner::zone_overlaps(std::span<const VecXZ> part) {
    inside_.assign(part.begin(), part.end());
    for (std::size_t side = 0; side < zone_.size() && !inside_.empty(); ++side)
        clip_polygon(inside_, depth_past(zone_, side), spare_);
    return has_area(inside_);
}

void Partitioner::split(std::span<const VecXZ> part) {
    inside_.assign(part.begin(), part.end());
    for (std::size_t side = 0; side < zone_.size(); ++side) {
        const auto depth = depth_past(zone_, side);
        outside_ = inside_;
        clip_polygon(outside_, [&](VecXZ point) { return -depth(point); }, spare_);
        if (has_area(outside_)) kept_.add(outside_);
        clip_polygon(inside_, depth, spare_);
    }
    cramped_.add(inside_);
}

}  // namespace wend::detail
