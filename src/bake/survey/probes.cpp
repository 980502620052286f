#include "bake/survey/probes.hpp"

#include <bit>

namespace wend::detail {
namespace {

/// Which probes come into a range of one axis, a bit for each.
class AxisMasks {
public:
    AxisMasks(const Probes& probes, double Vec3::* axis) : axis_(axis) {
        double high = -infinity;
        for (const Probe& probe : probes) {
            const auto [least, most] = ends_of(probe);
            low_ = std::min(low_, least);
            high = std::max(high, most);
        }
        per_metre_ = (bins - 2) / std::max(high - low_, 1.0);
        for (std::size_t i = 0; i < probes.size(); ++i) {
            const auto [least, most] = ends_of(probes[i]);
            for (int bin = bin_of(least); bin < bins; ++bin) begun_[bin] |= std::uint64_t{1} << i;
            for (int bin = bin_of(most); bin >= 0; --bin) unended_[bin] |= std::uint64_t{1} << i;
        }
    }

    [[nodiscard]] std::uint64_t within(const Box& box) const {
        return begun_[bin_of(box.max.*axis_)] & unended_[bin_of(box.min.*axis_)];
    }

private:
    static constexpr int bins = 256;

    [[nodiscard]] std::pair<double, double> ends_of(const Probe& probe) const {
        return std::minmax({probe.from.*axis_, probe.from.*axis_ + probe.span.*axis_});
    }
    [[nodiscard]] int bin_of(double value) const {
        return floor_within((value - low_) * per_metre_ + 1, 0, bins - 1);
    }

    double Vec3::* axis_;
    double low_ = infinity;
    double per_metre_ = 0;
    std::array<std::uint64_t, bins> begun_{};
    std::array<std::uint64_t, bins> unended_{};
};

void meet(const LevelTriangle& facet, Probe& probe) {
    const Vec3 normal = facet.normal();
    const double approach = dot(normal, probe.span);
    if (approach == 0) return;
    const double share = dot(normal, facet.at[0] - probe.from) / approach;
    if (share < 0 || share > 1 || share >= probe.reached) return;
    const Vec3 at = probe.from + probe.span * share;
    for (std::size_t i = 0; i < 3; ++i) {
        if (dot(normal, cross(facet.at[(i + 1) % 3] - facet.at[i], at - facet.at[i])) < 0) return;
    }
    probe.reached = share;
    probe.met_front = approach < 0;
}

}  // namespace

void cast_probes(std::span<const LevelPart> level, bool z_up, Probes& probes) {
    const AxisMasks along_x(probes, &Vec3::x);
    const AxisMasks along_z(probes, &Vec3::z);
    for_each_facet(level, z_up, [&](const LevelTriangle& facet) {
        const Box box = facet.bounds();
        for (std::uint64_t near = along_x.within(box) & along_z.within(box); near != 0; near &= near - 1)
            meet(facet, probes[std::countr_zero(near)]);
    });
}

}  // namespace wend::detail
