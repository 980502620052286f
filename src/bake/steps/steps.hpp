// Stage 4: judges every edge at which walkable ground ends. Beyond it is a step, or it is a ledge.
#pragma once

#include "bake/steps/open_edges.hpp"
#include "bake/steps/section.hpp"
#include "bake/voxel/raster.hpp"

namespace wend::detail {

/// A stretch of an edge that cannot be crossed.
struct Brink {
    Vec3 from;
    Vec3 to;
};

/// A facet that can be stepped or walked onto from lower ground.
struct Tread {
    Tag tag;
    float drop = 0;  ///< Metres down to that ground.
    float gap = 0;   ///< Cells out to it.
};

class Steps {
public:
    Steps(const Frame& frame, const Facets& facets, FacetFinder& finder, Raster& raster, Memory* memory)
        : frame_(frame),
          facets_(facets),
          raster_(raster),
          open_edges_(memory),
          section_(frame, finder, memory),
          brinks_(memory),
          treads_(memory) {}

    /// Replaces the brinks and treads, and gives the raster ground in the cracks and banks that steps cross.
    void find();

    [[nodiscard]] std::span<const Brink> brinks() const { return brinks_; }
    [[nodiscard]] std::span<const Tread> treads() const { return treads_; }

private:
    class Tracer;

    [[nodiscard]] bool is_speck(const Facet& facet) const;

    const Frame& frame_;
    const Facets& facets_;
    Raster& raster_;
    OpenEdges open_edges_;
    Section section_;
    Vector<Brink> brinks_;
    Vector<Tread> treads_;
};

}  // namespace wend::detail
