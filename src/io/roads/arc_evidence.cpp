// A .co does not say what its numbers are, but weights that are lengths do.
#include <algorithm>
#include <cmath>

#include "io/roads/network.hpp"

namespace wend::io::detail {
namespace {

constexpr std::size_t most_sampled_arcs = 20'000;

struct SampledArc {
    double weight = 0;
    double on_plane = 0;  ///< Its length if the coordinates are metres.
    double on_globe = 0;  ///< Its length if they are millionths of a degree.
    bool eastward = false;
};

using ArcLength = double SampledArc::*;

/// The longest, in which rounding counts least: a tenth of many, or half of a few.
std::vector<SampledArc> sample_arcs(const Network& network) {
    std::vector<SampledArc> arcs;
    const auto direction = [](FilePoint point) {
        return on_unit_sphere({point[0] / microdegrees, point[1] / microdegrees});
    };
    const std::size_t stride = 1 + network.edges.size() / most_sampled_arcs;
    for (std::size_t i = 0; i < network.edges.size(); i += stride) {
        const GraphEdge& edge = network.edges[i];
        const FilePoint from = network.points[edge.from];
        const FilePoint to = network.points[edge.to];
        const Vec3 step{to[0] - from[0], 0, to[1] - from[1]};
        const SampledArc arc{edge.cost.value_or(0), distance(step, {}),
                             great_circle_metres(direction(from), direction(to)),
                             std::abs(step.x) > std::abs(step.z)};
        if (arc.weight > 1e-9 && arc.on_plane > 1e-9 && arc.on_globe > 1e-9) arcs.push_back(arc);
    }
    if (arcs.empty()) return arcs;
    std::ranges::sort(arcs, {}, &SampledArc::on_plane);
    const std::size_t kept = std::max(arcs.size() / 10, std::min<std::size_t>(arcs.size() / 2 + 1, 256));
    const double shortest = arcs[arcs.size() - kept].on_plane;
    std::erase_if(arcs, [&](const SampledArc& arc) { return arc.on_plane < shortest; });
    return arcs;
}

/// Rising.
std::vector<double> weights_a_metre(std::span<const SampledArc> arcs, ArcLength length,
                                    std::optional<bool> eastward = {}) {
    std::vector<double> rates;
    for (const SampledArc& arc : arcs) {
        if (arc.eastward == eastward.value_or(arc.eastward)) rates.push_back(arc.weight / arc.*length);
    }
    std::ranges::sort(rates);
    return rates;
}

/// How far the middle half of some rising values are from being equal, as a share.
double middle_spread(const std::vector<double>& values) {
    return values[values.size() * 3 / 4] / values[values.size() / 4] - 1;
}

/// Bounds on weight over length, for the arc that is `share` of the way from the straightest to the most
/// winding.
struct LengthFit {
    double share = 0;
    double least = 0;
    double most = 0;
    double spread = 0;  ///< The largest `middle_spread` of all the arcs.
};

/// Whether arcs, in both directions, weigh their length in metres times one power of ten.
bool weighs_its_length(std::span<const SampledArc> arcs, ArcLength length, LengthFit fit) {
    const std::array directions{weights_a_metre(arcs, length, true), weights_a_metre(arcs, length, false)};
    return std::ranges::any_of(std::array{1e-3, 1e-2, 1e-1, 1.0, 1e1, 1e2, 1e3}, [&](double unit) {
        return std::ranges::all_of(directions, [&](const std::vector<double>& rates) {
            if (rates.empty()) return true;
            const double rate =
                rates[static_cast<std::size_t>(fit.share * static_cast<double>(rates.size()))] / unit;
            return rate >= fit.least && rate <= fit.most && middle_spread(rates) <= fit.spread;
        });
    });
}

/// Whether weights in any unit, such as feet or seconds at one speed, follow the plane's lengths far better.
bool follows_the_plane(std::span<const SampledArc> arcs) {
    const auto [lightest, heaviest] = std::ranges::minmax(arcs, {}, &SampledArc::weight);
    if (arcs.size() < 16 || heaviest.weight < 1.1 * lightest.weight) return false;
    const double on_globe = middle_spread(weights_a_metre(arcs, &SampledArc::on_globe));
    return on_globe > 1e-4 && 3 * middle_spread(weights_a_metre(arcs, &SampledArc::on_plane)) < on_globe;
}

}  // namespace

bool planar_by_evidence(const Network& network) {
    const auto all_within = [&](FilePoint least, FilePoint most) {
        return std::ranges::all_of(network.points, [&](FilePoint point) {
            return point[0] >= least[0] && point[0] <= most[0] && point[1] >= least[1] && point[1] <= most[1];
        });
    };
    // As degrees, UTM's numbers lie in the Gulf of Guinea, or on a strip of its shore.
    const bool like_utm = all_within({0, -5.5e6}, {1e6, 1e7});
    const std::vector<SampledArc> arcs = sample_arcs(network);
    if (arcs.empty()) return like_utm;
    if (follows_the_plane(arcs)) return true;
    // Straight arcs err both ways by rounding, so their median is true. Of winding ones only the straightest
    // are. A millionth of a degree is 0.111 m, so a detour of 11% would pass for the other reading.
    constexpr LengthFit straight{0.5, 0.99, 1.01, 0.05};
    constexpr LengthFit winding{0.03, 0.98, 1.08, 1};
    if (weighs_its_length(arcs, &SampledArc::on_globe, straight)) return false;
    if (like_utm) return true;
    // Round weights and travel times can fit the plane by chance, so numbers too large for any map's grid
    // need more.
    const bool like_grid = all_within({-2.1e7, -2.1e7}, {2.1e7, 2.1e7});
    if (like_grid && weighs_its_length(arcs, &SampledArc::on_plane, straight)) return true;
    return like_grid && !weighs_its_length(arcs, &SampledArc::on_globe, winding) &&
           weighs_its_length(arcs, &SampledArc::on_plane, winding);
}

}  // namespace wend::io::detail
