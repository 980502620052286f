#pragma once

#include <wend/base/vec.hpp>

#include <algorithm>

namespace wend::detail {

/// The point of a box that is nearest `position`.
inline Vec3 nearest_in(const Box& box, Vec3 position) {
    return {std::min(std::max(position.x, box.min.x), box.max.x),
            std::min(std::max(position.y, box.min.y), box.max.y),
            std::min(std::max(position.z, box.min.z), box.max.z)};
}

}  // namespace wend::detail
