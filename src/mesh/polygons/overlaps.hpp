// Faces that overlap in one plane: finding them, and cutting away what is covered.
#pragma once

#include "mesh/polygons/draft.hpp"
#include "mesh/tile/relief.hpp"

namespace wend::detail {

/// The triangles of the faces that overlap, and of those that touch them in their plane.
struct Overlaps {
    struct Plate {
        ReliefFacet facet;
        std::uint32_t face = 0;
    };

    explicit Overlaps(Memory* memory) : plates(memory), pairs(memory) {}

    Vector<Plate> plates;  ///< A later one covers an earlier one.
    /// The plates that overlap or touch in one plane, each way round, sorted.
    Vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
};

/// Metres by which a corner may miss a plane that it shares. Files are often written to a millimetre, and a
/// plane that is followed past its own corners strays by more.
inline double plane_margin(const Draft& draft) { return draft.same_height() + 0.002; }

/// Needs joined faces. It finds none where the weld can mend the overlap.
Result<> find_overlaps(const Draft& draft, Overlaps& out);
/// Replaces the plates' faces with the pieces of them that are not covered. Rings and joins must then be made
/// again.
void trim_overlaps(Draft& draft, const Overlaps& overlaps);

}  // namespace wend::detail
