#include "bake/erode/knees.hpp"

namespace wend::detail {

/// Only if the walker can get to the foot of it, by what is nearer.
void Knees::raise(std::uint32_t floor, double foot, double top, double distance, Pixels near) {
    constexpr double overhang = 0.25;
    const float usual = floors_.y[floor] + frame_.climb;
    if (near == 0 || foot - height_slack > of(floor) || top + height_slack <= usual) return;
    if (index_.empty()) index_.assign(floors_.count(), none);
    if (index_[floor] == none) {
        index_[floor] = count_of(raised_);
        raised_.push_back({usual, 0, 0});
    }
    Raised& raised = raised_[index_[floor]];
    if (foot - height_slack > usual && distance < raised.distance - overhang) return;
    raised.lifted |= near;
    if (top + height_slack <= raised.knee) return;
    raised.knee = static_cast<float>(top) + height_slack;
    raised.distance = static_cast<float>(distance);
    any_overhead_ = any_overhead_ || raised.knee > floors_.y[floor] + frame_.height;
}

/// Whether it is part of a slope that is too narrow to walk up, such as a stringer or a handrail.
bool Knees::is_stringer(const Facet& facet) {
    if (facet.high() <= facet.low() + level_slack) return false;
    const auto [a, b, c] = facet.outline();
    const VecXZ middle = (a + b + c) * (1.0 / 3);
    const VecXZ aside = left_of(unit(facet.rise())) * frame_.tread;
    if (facet.covers(middle + aside) || facet.covers(middle - aside)) return false;
    const auto y = static_cast<float>(facet.plane_at(middle));
    const float slack = frame_.climb / 16;
    const Levels near{y - slack, y + slack};
    bool goes_on = false;
    finder_.for_each_standable(Rect::around(middle, frame_.tread), near, [&](const Facet& other) {
        for (const VecXZ at : {middle + aside, middle - aside})
            goes_on = goes_on || (other.covers(at) && near.holds(static_cast<float>(other.plane_at(at))));
    });
    return !goes_on;
}

void Knees::add_nosing(const Nosing& nosing, Brush& brush) {
    const Panel& edge = nosing.edge;
    const auto [from, to] = edge.outline();
    const float lowest = edge.low() - nosing.drop - height_slack;
    // A little more, for trim and for risers that are not quite under it.
    const double radius = frame_.clearance + nosing.gap + frame_.tread / 4;
    Shadow shadow(edge.outline(), radius);
    brush.for_each_near(
        edge, radius, levels_under(edge.low(), edge.high()), [&, from = from, to = to](std::uint32_t floor) {
            // The tread before it may be a little higher than its own nosing, if that is rounded.
            const float slack = lifted(floor) == 0 ? 0 : level_slack;
            if (lowest - slack > of(floor)) return;
            const VecXZ centre = centre_of(brush.cell_of(floor));
            const double size = std::max(length(to - from), 1e-9);
            if (cross(to - from, centre - from) > pixel_reach * size)
                return;  // It is behind the step, or under it.
            const VecXZ nearest = nearest_on_segment(centre, from, to);
            const double grade = (edge.to.y - edge.from.y) / size;
            const double y = edge.from.y + grade * length(nearest - from);
            raise(floor, y - nosing.drop - slack, std::min<double>(edge.high(), y + std::abs(grade) * reach_),
                  length(nearest - centre), shadow.among(all_pixels, brush.cell_of(floor)));
        });
}

void Knees::add_ramp(const Facet& facet, Brush& brush) {
    const double climbs = length(facet.rise()) * reach_;
    const float lowest = facet.low() - height_slack;
    brush.for_each_near(
        facet, frame_.clearance, levels_under(facet.low(), facet.high()), [&](std::uint32_t floor) {
            if (lowest > of(floor)) return;
            const VecXZ centre = centre_of(brush.cell_of(floor));
            const double here = facet.plane_at(centre);
            if (here + climbs <= floors_.y[floor] + frame_.climb || here - climbs - height_slack > of(floor))
                return;
            const VecXZ nearest = facet.nearest(centre);
            const double y = facet.plane_at(nearest);
            if (length(nearest - centre) <= reach_)
                raise(floor, y, std::min<double>(facet.high(), here + climbs), length(nearest - centre),
                      all_pixels);
        });
}

void Knees::find(const Facets& facets, const Steps& found, Brush& brush) {
    index_.clear();
    raised_.clear();
    order_.clear();
    any_overhead_ = false;
    for (std::uint32_t index = 0; index < found.nosings().size(); ++index) {
        const Nosing& nosing = found.nosings()[index];
        if (brush.may_reach(nosing.edge.extent(), frame_.clearance + nosing.gap,
                            levels_under(nosing.edge.low(), nosing.edge.high())) &&
            !is_stringer(facets[nosing.facet]))
            order_.push_back({nosing.edge.low() - nosing.drop, false, index});
    }
    const auto consider = [&](const Facet& facet) {
        if (brush.may_reach(facet.extent(), frame_.clearance, levels_under(facet.low(), facet.high())) &&
            !is_stringer(facet))
            order_.push_back({facet.low(), true, facet.tag.facet()});
    };
    for (const Tag tag : found.ramps()) {
        if (!facets[tag].tag.is(Tag::overhead)) consider(facets[tag]);
    }
    // A ramp may come out of a floor with no edge there.
    for (const Facet& facet : facets.standable()) {
        if (facet.tag.is(Tag::overhead) && facet.high() > facet.low() + level_slack) consider(facet);
    }
    std::ranges::sort(order_);  // From the bottom, as each leads to the next.
    for (const Rise& rise : order_) {
        if (rise.is_ramp) {
            add_ramp(facets.standable()[rise.index], brush);
        } else {
            add_nosing(found.nosings()[rise.index], brush);
        }
    }
}

}  // namespace wend::detail
