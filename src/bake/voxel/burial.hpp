#pragma once

#include "bake/voxel/raster.hpp"

namespace wend::detail {

/// Tells, going down a column, whether a height is inside a closed shape that faces outward.
class Burial {
public:
    Burial(const Frame& frame, const Facets& facets) : frame_(frame), facets_(facets) {}

    /// Takes the column's samples from the top.
    void pass(const Sample& sample) {
        if (sample.tag.is(Tag::in_shell)) {
            cross(sample);
        } else if (sample.tag.is(Tag::downward)) {
            loose_ceiling_ = sample.y;
        }
    }
    /// For a height more than a step under the samples that have been passed, and over none that have not.
    [[nodiscard]] bool holds(float y) const { return count_ != 0 && nearest_is_solid(y); }

private:
    /// A shell whose faces overhead do not cancel out.
    struct OpenShell {
        std::uint32_t name;
        int exits;  ///< Upward faces less downward ones.
        float lowest;
        float bottom;
    };

    void cross(const Sample& sample);
    [[nodiscard]] bool nearest_is_solid(float y) const;

    const Frame& frame_;
    const Facets& facets_;
    /// Only the first `count_` are set. Few are open at once; past the capacity, the rest are taken to be
    /// hollow.
    std::array<OpenShell, 32> open_;
    std::size_t count_ = 0;
    float loose_ceiling_ = open_sky;  ///< Taken for a room's.
};

}  // namespace wend::detail
