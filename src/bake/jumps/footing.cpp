#include "bake/jumps/footing.hpp"

#include <bit>

namespace wend::detail {
namespace {

/// Whether two cells, the second one step from the first, have pixels that meet.
bool pixels_meet(Pixels here, Pixels there, int direction) {
    if (direction >= minus_z) std::swap(here, there);
    return (direction % 2 == plus_z ? here >> (cell_pixels * (cell_pixels - 1)) & there
                                    : here >> (cell_pixels - 1) & there & first_pixels) != 0;
}

/// Far below everything, unless the facet is there at those levels.
float height_on(const Facet& facet, VecXZ at, Levels levels) {
    const auto y = static_cast<float>(facet.plane_at(at));
    return levels.holds(y) && facet.covers(at) ? y : -open_sky;
}

}  // namespace

Stance Footing::highest(VecXZ at, Levels levels) const {
    Stance found{at};
    finder_.for_each_standable({at, at}, levels, [&](const Facet& facet) {
        if (facet.tag.is_walkable()) found.y = std::max(found.y, height_on(facet, at, levels));
    });
    return found;
}

float Footing::top_of_anything(VecXZ at, Levels levels) const {
    float top = -open_sky;
    const auto include = [&](const Facet& facet) { top = std::max(top, height_on(facet, at, levels)); };
    finder_.for_each_standable({at, at}, levels, include);
    finder_.for_each_steep({at, at}, levels, include);
    return top;
}

Stance Footing::step(const Stance& from, VecXZ heading) const {
    const VecXZ to = from.at + heading * pace;
    const auto slope = static_cast<float>(pace * frame_.layout.settings.cell * frame_.layout.steepest);
    const float reach = std::max(frame_.climb, slope + height_slack);
    const Stance next = highest(to, {from.y - reach, from.y + reach});
    // Going down needs a tread.
    if (next && (next.y >= from.y - slope - level_slack || within_step(to + heading * frame_.tread, from.y)))
        return next;
    return from.bridged + pace < frame_.crack ? Stance{to, from.y, from.bridged + pace} : Stance{to};
}

std::uint32_t Footing::floor_of(const Stance& stance) const {
    if (!stance || !raster_.used().holds(cell_under(stance.at))) return none;
    const std::uint32_t floor = floors_.nearest(frame_.column(cell_under(stance.at)), stance.y);
    return floor != none && std::abs(floors_.y[floor] - stance.y) <= frame_.lean ? floor : none;
}

bool Footing::can_stand(const Stance& stance) const {
    const std::uint32_t floor = floor_of(stance);
    return floor != none && (floors_.pixels[floor] & bit_of(cell_under(stance.at * cell_pixels))) != 0;
}

VecXZ Footing::brink(const Stance& last, VecXZ heading) const {
    VecXZ inside = last.at;
    VecXZ outside = last.at + heading * pace;
    for (int i = 0; i < 5; ++i) {
        const VecXZ middle = lerp(inside, outside, 0.5);
        (within_step(middle, last.y) ? inside : outside) = middle;
    }
    return inside;
}

bool Footing::joins_straight(const Stance& from, const Stance& to) const {
    const Point last = cell_under(to.at);
    const VecXZ span = to.at - from.at;
    std::uint32_t floor = floor_of(from);
    for (Point cell = cell_under(from.at); cell != last && floor != none;) {
        const int along_x = last.x > cell.x ? plus_x : minus_x;
        const int along_z = last.z > cell.z ? plus_z : minus_z;
        const auto stray = [&](int direction) {
            return std::abs(cross(span, centre_of(cell + steps[direction]) - from.at));
        };
        const int direction =
            cell.z == last.z || (cell.x != last.x && stray(along_x) < stray(along_z)) ? along_x : along_z;
        const std::uint32_t next = floors_.neighbors[direction][floor];
        floor = next != none && std::abs(floors_.y[next] - floors_.y[floor]) <= frame_.lean ? next : none;
        cell = cell + steps[direction];
    }
    return floor != none && floor == floor_of(to);
}

template <class Done>
bool Footing::flood(const Stance& start, Done done) {
    const std::uint32_t first = floor_of(start);
    if (first == none) return false;
    grow_to(seen_, floors_.y.size());
    queue_.assign(1, {cell_under(start.at), first, 0});
    seen_[first] = 1;
    std::size_t next = 0;
    for (; next < queue_.size() && !done(queue_[next]); ++next) {
        const Visit here = queue_[next];
        for (int direction = 0; direction < 4; ++direction) {
            const std::uint32_t floor = floors_.neighbors[direction][here.floor];
            const Point cell = here.cell + steps[direction];
            if (floor == none || seen_[floor] != 0 ||
                !pixels_meet(floors_.pixels[here.floor], floors_.pixels[floor], direction))
                continue;
            seen_[floor] = 1;
            queue_.push_back({cell, floor, here.steps + 1});
        }
    }
    for (const Visit& visit : queue_) seen_[visit.floor] = 0;
    return next < queue_.size();
}

bool Footing::joins_within(const Stance& from, const Stance& to, double cells) {
    const std::uint32_t goal = floor_of(to);
    bool joined = false;
    flood(from, [&](const Visit& visit) {
        joined = visit.floor == goal;
        return joined || visit.steps > cells;
    });
    return joined;
}

bool Footing::has_room(const Stance& stance) {
    constexpr double straightening = 1.25;  // Polygons cover less than the pixels that they are traced from.
    const double pixels_per_metre = frame_.cells_per_metre * cell_pixels;
    double wanted = straightening * frame_.layout.settings.min_island * pixels_per_metre * pixels_per_metre;
    const CellRange inner = frame_.tile.grown(frame_.fringe - 1);
    return flood(stance, [&](const Visit& visit) {
        wanted -= std::popcount(floors_.pixels[visit.floor]);
        return wanted <= 0 || !inner.holds(visit.cell);
    });
}

}  // namespace wend::detail
