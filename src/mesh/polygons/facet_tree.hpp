#pragma once

#include <span>

#include "base/containers.hpp"
#include "mesh/tile/relief.hpp"

namespace wend::detail {

/// Finds the facets that are near a box. They are sorted along a Z-order curve, and bounded in groups.
class FacetTree {
public:
    /// On the lattice: x, z and height.
    struct Bounds {
        std::array<std::int32_t, 3> low{INT32_MAX, INT32_MAX, INT32_MAX};
        std::array<std::int32_t, 3> high{INT32_MIN, INT32_MIN, INT32_MIN};

        static Bounds of(const ReliefFacet& facet);
        void include(const std::array<std::int32_t, 3>& point) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                low[axis] = std::min(low[axis], point[axis]);
                high[axis] = std::max(high[axis], point[axis]);
            }
        }
        [[nodiscard]] bool meets(const Bounds& other) const {
            // The sign of one number, since branches here cannot be predicted.
            std::int64_t gaps = 0;
            for (std::size_t axis = 0; axis < 3; ++axis)
                gaps |= (std::int64_t{other.high[axis]} - low[axis]) |
                        (std::int64_t{high[axis]} - other.low[axis]);
            return gaps >= 0;
        }
    };

    /// `height_unit` is in quanta.
    FacetTree(std::span<const ReliefFacet> facets, double height_unit, Memory* memory);

    /// Replaces `out` with the facets whose bounds meet `box`.
    void find(const Bounds& box, Vector<std::uint32_t>& out);

private:
    static constexpr std::uint32_t group = 4;

    /// Bounds `count` nodes from `first` on, or is facet `first` if that is 0.
    struct Node {
        Bounds bounds;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    Vector<Node> nodes_;  ///< The root is last.
    Vector<std::uint32_t> pending_;
};

}  // namespace wend::detail
