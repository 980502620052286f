// Stage 4: judges every edge at which walkable ground ends. Beyond it is a step, or it is a ledge.
#pragma once

#include "bake/steps/section.hpp"
#include "bake/steps/specks.hpp"

namespace wend::detail {

/// A stretch of an edge that cannot be crossed.
struct Brink {
    Panel edge;        ///< It has no height.
    float leeway = 0;  ///< Cells of a steep face beyond it that are low enough to reach over.
};

/// A stretch of an edge that is stepped onto from lower ground.
struct Nosing {
    Panel edge;      ///< It has no height.
    float drop = 0;  ///< Metres down to that ground.
    float gap = 0;   ///< Cells out to it.
    Tag facet{};     ///< Whose edge it is.
};

class Steps {
public:
    Steps(const Frame& frame, const Facets& facets, FacetFinder& finder, Raster& raster, Memory* memory)
        : frame_(frame),
          facets_(facets),
          raster_(raster),
          open_edges_(memory),
          specks_(frame, raster, open_edges_, memory),
          section_(frame, facets, finder, memory),
          runs_(memory),
          brinks_(memory),
          nosings_(memory),
          ramps_(memory) {}

    /// Replaces the brinks, nosings and ramps, and gives the raster ground in the cracks and banks that steps
    /// cross.
    void find();

    [[nodiscard]] std::span<const Brink> brinks() const { return brinks_; }
    [[nodiscard]] std::span<const Nosing> nosings() const { return nosings_; }
    /// The sloping facets that have an open edge.
    [[nodiscard]] std::span<const Tag> ramps() const { return ramps_; }

private:
    class Tracer;

    /// A stretch of an edge with one kind of thing beyond it.
    struct Run {
        Foothold first;
        Foothold last;
        double start;
        double end;
        double nosing_start = start;  ///< Since when its steps down are of about one height.
        float drop = open_sky;        ///< The least of those.
        float gap = 0;                ///< The widest of its steps.
    };

    void trace(const Facet& facet, unsigned sides);

    const Frame& frame_;
    const Facets& facets_;
    Raster& raster_;
    OpenEdges open_edges_;
    Specks specks_;
    Section section_;
    Vector<Run> runs_;  ///< Of the edge in hand.
    Vector<Brink> brinks_;
    Vector<Nosing> nosings_;
    Vector<Tag> ramps_;
};

}  // namespace wend::detail
