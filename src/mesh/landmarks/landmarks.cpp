#include "mesh/landmarks/landmarks.hpp"

#include <bit>

#include "base/hash.hpp"

namespace wend::detail {
namespace {

template <class Whole>
std::int16_t as_steps(Whole steps) {
    return static_cast<std::int16_t>(std::clamp<Whole>(steps, 0, INT16_MAX));
}

}  // namespace

std::uint64_t link_key(const AnchoredLink& entry) {
    std::uint64_t key = mix(std::bit_cast<std::uint64_t>(entry.link.cost.value_or(-1)));
    for (const LinkAnchor& end : entry.ends) {
        key = mix(mix(key + static_cast<std::uint32_t>(end.tile.x)) + static_cast<std::uint32_t>(end.tile.z));
        key = mix(key + end.place.tile->piece(end.place.polygon).source);
        key = mix(mix(key + std::bit_cast<std::uint64_t>(end.at.x)) + std::bit_cast<std::uint64_t>(end.at.z));
    }
    return key;
}

void LandmarkIndex::count_link(const AnchoredLink& entry, int change, const Layout& layout) {
    if (count == 0 || !entry.usable()) return;
    const Link& link = entry.link;
    const AreaMask area = AreaMask{1} << link.area;
    link_areas = (links_by_area[link.area] += change) != 0 ? link_areas | area : link_areas & ~area;
    if (std::ranges::binary_search(links, link_key(entry))) return;
    const auto& [from, to] = entry.ends;
    const double least_cost = link.cost ? *link.cost * layout.quanta_per_metre : length(to.at - from.at);
    const std::int32_t link_cost = floor_within(least_cost / unit, 0, INT16_MAX);
    const DistanceRange a = DistanceRange::at(from.place, from.at, unit);
    const DistanceRange b = DistanceRange::at(to.place, to.at, unit);
    for (std::size_t i = 0; i < landmark_count; ++i) {
        const std::int64_t saving = std::max(a.most[i] - b.least[i], b.most[i] - a.least[i]) - link_cost;
        if (saving > 0) savings[i] += change * saving;
    }
}

void LandmarkIndex::recount_links(std::span<const AnchoredLink> all, const Layout& layout) {
    savings.fill(0);
    links_by_area.fill(0);
    link_areas = 0;
    for (const AnchoredLink& link : all) count_link(link, 1, layout);
}

void LandmarkIndex::follow(const LinkChanges& changes, const Layout& layout) {
    changes.for_each([&](const AnchoredLink& link, int change) { count_link(link, change, layout); });
}

DistanceRange DistanceRange::empty() { return {same_distances(INT16_MAX), same_distances(0)}; }

DistanceRange DistanceRange::at(Place place, VecXZ point, double unit) {
    DistanceRange range{same_distances(0), same_distances(INT16_MAX)};
    for (const Edge& edge : place.edges()) {
        if (edge.vertex >= place.tile->distances.size()) continue;
        const Distances& stored = place.tile->distances[edge.vertex];
        if (stored[0] == unknown_distance) continue;
        const std::int32_t away = floor_within(length(edge.start() - point) / unit, 0, INT16_MAX) + 1;
        for (std::size_t i = 0; i < landmark_count; ++i) {
            range.least[i] = std::max(range.least[i], as_steps(stored[i] - away));
            range.most[i] = std::min(range.most[i], as_steps(stored[i] + 1 + away));
        }
    }
    return range;
}

void DistanceRange::include(const DistanceRange& other) {
    for (std::size_t i = 0; i < landmark_count; ++i) {
        least[i] = std::min(least[i], other.least[i]);
        most[i] = std::max(most[i], other.most[i]);
    }
}

void LandmarkHeuristic::aim(const LandmarkIndex& landmarks, const DistanceRange& goals, double scale) {
    unit_ = landmarks.unit * scale;
    for (std::size_t i = 0; i < landmark_count; ++i) {
        goals_.least[i] = as_steps(goals.least[i] - 1 - landmarks.savings[i]);
        goals_.most[i] = as_steps(goals.most[i] + landmarks.savings[i]);
    }
}

double LandmarkHeuristic::from(Place place, VecXZ point, const LandmarkIndex& landmarks) const {
    if (!enabled()) return 0;
    const DistanceRange range = DistanceRange::at(place, point, landmarks.unit);
    return unit_ * steps(range.least, range.most);
}

}  // namespace wend::detail
