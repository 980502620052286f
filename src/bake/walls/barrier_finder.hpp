// The last stage: of a tile's upright faces, the few large ones that snapping must not pass through.
#pragma once

#include "bake/facets/facets.hpp"
#include "mesh/tile/barriers.hpp"

namespace wend::detail {

class BarrierFinder {
public:
    BarrierFinder(const GroundData& ground, const Frame& frame, Memory* memory)
        : ground_(ground), frame_(frame), found_(memory), clumps_(memory), table_(memory) {}

    /// Replaces `out`, from the faces that are upright or nearly so, and the sources' solid footprints.
    void run(const Facets& facets, std::span<const Source> sources, Barriers& out);

private:
    /// Barriers that follow each other in `found_` and touch: often the sides of one thing.
    struct Clump {
        BarrierBounds bounds;
        std::uint32_t first = 0;
        std::uint32_t end = 0;
    };

    void add_panels(std::span<const Panel> panels, double base);
    void add_leaning(const Facet& facet, double base);
    void add(const Panel& panel, double base);
    void add_footprint(const Volume& volume, double base);
    template <class Takes, class Start, class End, class Join>
    void join_all(Takes takes_part, Start start_of, End end_of, Join join);
    void join_rows();
    void join_stacks();
    void list_clumps();
    [[nodiscard]] bool is_small(const Clump& clump) const;
    [[nodiscard]] bool is_post(const Clump& clump) const;
    void drop_lone_posts();

    const GroundData& ground_;
    const Frame& frame_;
    Rect kept_;               ///< In cells.
    std::int32_t girth_ = 0;  ///< The walker's radius, or a cell if that is more, in steps.
    Vector<Barrier> found_;   ///< One that has been dropped has no length.
    Vector<Clump> clumps_;
    Vector<std::uint32_t> table_;
};

}  // namespace wend::detail
