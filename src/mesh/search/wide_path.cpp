#include "mesh/search/wide_path.hpp"

namespace wend::detail {

/// From the last corner, with one more wherever the cost changes. False if a wall is in the way.
bool WidePath::add_stretch(const MeshView& view, VecXZ to) {
    Raycaster& raycaster = widener.fitter.raycaster;
    const VecXZ from = corners_.back().at;
    const Raycaster::Hit end = raycaster.cast_centre(view, corners_.back().place, from, to);
    const std::span<const Raycaster::Step> steps = raycaster.steps();
    const double quanta = length(to - from);
    bool is_first = true;
    for (std::size_t i = 0; i < steps.size() && !view.filter.even; ++i) {
        const double leave = i + 1 < steps.size() ? steps[i + 1].enter : 1;
        if ((leave - steps[i].enter) * quanta <= view.graze()) continue;
        if (std::exchange(is_first, false)) {
            corners_.back().place = steps[i].place;
        } else if (view.rate(steps[i].place) != view.rate(corners_.back().place)) {
            corners_.push_back({view.spot(steps[i].place, lerp(from, to, steps[i].enter))});
        }
    }
    corners_.push_back({view.spot(end.place, end.at)});
    return end.clear;
}

/// Of the widener's guide.
bool WidePath::add_walk(const MeshView& view, double room) {
    const Spot& last = widener.guide.back();
    corners_.push_back({widener.guide.front()});
    if (widener.guide.size() == 1) return true;
    const std::span<const VecXZ> points = widener.widen(view, room);
    if (points.empty()) return false;
    for (const VecXZ point : points.first(points.size() - 1)) {
        const double apart =
            std::min(length_squared(point - corners_.back().at), length_squared(point - last.at));
        if (apart > touch * touch && !add_stretch(view, point)) return false;
    }
    if (!add_stretch(view, last.at)) return false;
    corners_.back() = {last};
    return true;
}

std::span<const Waypoint> WidePath::of(const MeshView& view, std::span<const Waypoint> path, double room) {
    corners_.clear();
    widener.guide.clear();
    for (const Waypoint& corner : path) {
        widener.guide.push_back(corner);
        if (corner.link == nullptr && &corner != &path.back()) continue;
        const std::size_t before = corners_.size();
        double wish = room;
        while (!add_walk(view, wish)) {
            if (wish <= view.size.margin) return {};
            wish = lesser_wish(view, wish);
            corners_.resize(before);
        }
        corners_.back().link = corner.link;
        widener.guide.clear();
    }
    return corners_;
}

}  // namespace wend::detail
