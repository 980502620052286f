#include "bake/erode/knees.hpp"

namespace wend::detail {

void Knees::add(const Facet& facet, const Tread& tread, Brush& brush) {
    const double reach = frame_.clearance + pixel_reach;
    const float lowest = facet.low() - tread.drop - height_slack;
    const Levels levels{facet.low() - frame_.height, facet.high() - frame_.climb + level_slack};
    brush.for_each_floor(facet, reach + tread.gap, levels, [&](std::uint32_t floor, Point cell, Pixels) {
        const float knee = of(floor);
        if (lowest > knee) return;
        const VecXZ centre = centre_of(cell);
        const VecXZ nearest = facet.nearest(centre);
        if (length(nearest - centre) > reach + tread.gap ||
            facet.plane_at(nearest) - tread.drop - height_slack > knee)
            return;
        const double top =
            std::min<double>(facet.high(), facet.plane_at(nearest) + length(facet.rise()) * reach);
        if (top + height_slack <= knee) return;
        if (raised_.empty()) {
            raised_.assign(floors_.y.begin(), floors_.y.begin() + floors_.count());
            for (float& y : raised_) y += frame_.climb;
        }
        raised_[floor] = static_cast<float>(top) + height_slack;
    });
}

void Knees::find(const Facets& facets, std::span<const Tread> treads, Brush& brush) {
    raised_.clear();
    treads_.assign(treads.begin(), treads.end());
    // A ramp may come out of a floor with no edge there.
    for (const Facet& facet : facets.standable()) {
        if (facet.tag.is(Tag::overhead) && facet.high() > facet.low() + level_slack)
            treads_.push_back({facet.tag});
    }
    // From the bottom, as each leads to the next.
    std::ranges::sort(treads_, {}, [&](const Tread& tread) {
        return std::tuple(facets[tread.tag].low(), tread.tag.word, tread.drop, tread.gap);
    });
    for (const Tread& tread : treads_) add(facets[tread.tag], tread, brush);
}

}  // namespace wend::detail
