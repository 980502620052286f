#pragma once

#include "bake/erode/brush.hpp"
#include "bake/steps/steps.hpp"

namespace wend::detail {

/// For each floor, the height up to which things are no obstacle. That is a step above it, or the highest
/// tread of a flight or ramp that starts within a step and reaches under the walker.
class Knees {
public:
    Knees(const Frame& frame, const Floors& floors)
        : frame_(frame), floors_(floors), raised_(floors.memory), treads_(floors.memory) {}

    void find(const Facets& facets, std::span<const Tread> treads, Brush& brush);

    [[nodiscard]] float of(std::uint32_t floor) const {
        return raised_.empty() ? floors_.y[floor] + frame_.climb : raised_[floor];
    }

private:
    void add(const Facet& facet, const Tread& tread, Brush& brush);

    const Frame& frame_;
    const Floors& floors_;
    Vector<float> raised_;  ///< Empty while no knee is.
    Vector<Tread> treads_;
};

}  // namespace wend::detail
