// Putting a link's end on the ground by another tool's rule, which is not that of `Link::reach`.
#pragma once

#include <wend/mesh/link.hpp>

#include <array>

#include "base/geometry.hpp"

namespace wend::detail {

struct MeshData;

/// Where an end may find its ground, in metres.
struct Landing {
    double across = 0;    ///< From a polygon, in plan.
    double vertical = 0;  ///< Above or below a polygon's whole range of heights.
    Rect within;          ///< The end goes to no point outside this.
};

/// The link with each end at the nearest such point. If one has none, the link is made loose; or where it
/// would stand on other ground all the same, there is no link.
std::optional<Link> landed(const MeshData& mesh, Link link, const std::array<Landing, 2>& ends);

}  // namespace wend::detail
