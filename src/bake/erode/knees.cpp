#include "bake/erode/knees.hpp"

namespace wend::detail {

/// Only if the walker can get to the foot of it, by what is nearer.
void Knees::raise(std::uint32_t floor, double foot, double top, double distance) {
    constexpr double overhang = 0.25;
    if (foot - height_slack > of(floor) || top + height_slack <= of(floor)) return;
    if (raised_.empty()) {
        raised_.assign(floors_.y.begin(), floors_.y.begin() + floors_.count());
        for (float& y : raised_) y += frame_.climb;
        distances_.assign(raised_.size(), 0);
    }
    if (foot - height_slack > floors_.y[floor] + frame_.climb && distance < distances_[floor] - overhang)
        return;
    raised_[floor] = static_cast<float>(top) + height_slack;
    distances_[floor] = static_cast<float>(distance);
}

void Knees::add_nosing(const Nosing& nosing, Brush& brush) {
    const Panel& edge = nosing.edge;
    const auto [from, to] = edge.outline();
    const float lowest = edge.low() - nosing.drop - height_slack;
    brush.for_each_near(edge, frame_.clearance + nosing.gap, levels_under(edge.low(), edge.high()),
                        [&, from = from, to = to](std::uint32_t floor) {
                            if (lowest > of(floor)) return;
                            const VecXZ centre = centre_of(brush.cell_of(floor));
                            const double size = std::max(length(to - from), 1e-9);
                            if (cross(to - from, centre - from) > pixel_reach * size)
                                return;  // It is behind the step, or under it.
                            const VecXZ nearest = nearest_on_segment(centre, from, to);
                            if (length(nearest - centre) > reach_ + nosing.gap) return;
                            const double grade = (edge.to.y - edge.from.y) / size;
                            const double y = edge.from.y + grade * length(nearest - from);
                            raise(floor, y - nosing.drop,
                                  std::min<double>(edge.high(), y + std::abs(grade) * reach_),
                                  length(nearest - centre));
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
            if (here + climbs <= of(floor) || here - climbs - height_slack > of(floor)) return;
            const VecXZ nearest = facet.nearest(centre);
            const double y = facet.plane_at(nearest);
            if (length(nearest - centre) <= reach_)
                raise(floor, y, std::min<double>(facet.high(), here + climbs), length(nearest - centre));
        });
}

void Knees::find(const Facets& facets, const Steps& found, Brush& brush) {
    raised_.clear();
    order_.clear();
    for (std::uint32_t index = 0; index < found.nosings().size(); ++index) {
        const Nosing& nosing = found.nosings()[index];
        if (brush.may_reach(nosing.edge.extent(), frame_.clearance + nosing.gap,
                            levels_under(nosing.edge.low(), nosing.edge.high())))
            order_.push_back({nosing.edge.low() - nosing.drop, false, index});
    }
    const auto consider = [&](const Facet& facet) {
        if (brush.may_reach(facet.extent(), frame_.clearance, levels_under(facet.low(), facet.high())))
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
