#pragma once

#include "bake/steps/open_edges.hpp"
#include "bake/voxel/raster.hpp"

namespace wend::detail {

/// A speck is a patch of walkable facets that is no wider than the walker's radius, and is no part of a
/// floor: a leaf, a bolt, the top of a post. Nobody steps from one, so its edges need no judging unless it
/// hides the edge of other ground.
class Specks {
public:
    Specks(const Frame& frame, const Raster& raster, const OpenEdges& edges, Memory* memory)
        : frame_(frame), raster_(raster), edges_(edges), verdicts_(memory), patch_(memory), covers_(memory) {}

    /// Once their edges are found.
    void start(std::span<const Facet> facets) {
        facets_ = facets;
        verdicts_.assign(facets.size(), Verdict::unknown);
        covers_.clear();
    }
    /// Whether a facet is part of one.
    bool hold(std::uint32_t facet);
    /// For a facet that lies over or beyond an edge, so that any ledge there is its own.
    void note_cover(std::uint32_t facet);
    /// The facets of the specks that have been noted.
    [[nodiscard]] std::span<const std::uint32_t> covers() const { return covers_; }

private:
    enum class Verdict : std::uint8_t { unknown, ground, speck, cover };

    bool flood(Extent& all);
    [[nodiscard]] bool is_in_a_floor(const Extent& patch) const;

    const Frame& frame_;
    const Raster& raster_;
    const OpenEdges& edges_;
    std::span<const Facet> facets_;
    Vector<Verdict> verdicts_;
    Vector<std::uint32_t> patch_;
    Vector<std::uint32_t> covers_;
};

}  // namespace wend::detail
