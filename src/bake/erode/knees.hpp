#pragma once

#include "bake/erode/brush.hpp"
#include "bake/steps/steps.hpp"

namespace wend::detail {

/// For each floor, the height up to which things are no obstacle. That is a step above it, or the highest
/// tread of a flight or ramp that starts within a step and reaches under the walker.
class Knees {
public:
    Knees(const Frame& frame, FacetFinder& finder, const Floors& floors)
        : frame_(frame),
          finder_(finder),
          floors_(floors),
          index_(floors.memory),
          raised_(floors.memory),
          order_(floors.memory) {}

    void find(const Facets& facets, const Steps& found, Brush& brush);

    /// For the pixels that are `lifted`. For the rest it is a step above the floor.
    [[nodiscard]] float of(std::uint32_t floor) const {
        return index_.empty() || index_[floor] == none ? floors_.y[floor] + frame_.climb
                                                       : raised_[index_[floor]].knee;
    }
    /// Those from which the walker reaches over something that raises its knee.
    [[nodiscard]] Pixels lifted(std::uint32_t floor) const {
        return index_.empty() || index_[floor] == none ? 0 : raised_[index_[floor]].lifted;
    }

    /// Whether any is over the head of a walker on its floor.
    [[nodiscard]] bool any_overhead() const { return any_overhead_; }

private:
    struct Raised {
        float knee;
        float distance;  ///< Cells to what raised it last.
        Pixels lifted;
    };

    /// A nosing or a ramp that is near enough to a floor to matter.
    struct Rise {
        float foot;
        bool is_ramp;
        std::uint32_t index;

        friend auto operator<=>(const Rise&, const Rise&) = default;
    };

    [[nodiscard]] Levels levels_under(float low, float high) const {
        return {low - std::max(frame_.height, 3 * frame_.climb), high - frame_.climb + height_slack};
    }
    [[nodiscard]] bool is_stringer(const Facet& facet);
    void add_nosing(const Nosing& nosing, Brush& brush);
    void add_ramp(const Facet& facet, Brush& brush);
    void raise(std::uint32_t floor, double foot, double top, double distance, Pixels near);

    const Frame& frame_;
    FacetFinder& finder_;
    const Floors& floors_;
    Vector<std::uint32_t> index_;  ///< For each floor, in `raised_`. Empty while that is.
    Vector<Raised> raised_;
    Vector<Rise> order_;
    bool any_overhead_ = false;
    double reach_ = frame_.clearance + pixel_reach;  ///< Cells from a floor's centre.
};

}  // namespace wend::detail
