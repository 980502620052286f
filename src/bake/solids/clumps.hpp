// A first, quick look at faces that share corners. It settles plain solids, details and scenery, which are
// most of a level.
#pragma once

#include "bake/solids/measure.hpp"

namespace wend::detail::solids {

/// Terrain and the small faces of scenery, a level's own large and cracked fabric, are in neither list of
/// faces.
struct Clumps {
    /// A plain solid, or a small detail. It is single-sided.
    struct Settled {
        Extent extent;
        std::uint32_t first;  ///< In `settled_faces`.
        std::uint32_t count;
        bool solid;
    };

    explicit Clumps(Memory* memory)
        : place_of(memory), vertex_at(memory), settled(memory), settled_faces(memory), other_faces(memory) {}

    [[nodiscard]] IndexTriple places_of(const IndexTriple& face) const {
        return {place_of[face[0]], place_of[face[1]], place_of[face[2]]};
    }

    RawVector<std::uint32_t> place_of;   ///< For each vertex of those faces, a number for its position.
    RawVector<std::uint32_t> vertex_at;  ///< For each place, its first vertex.
    Vector<Settled> settled;
    RawVector<std::uint32_t> settled_faces;
    RawVector<std::uint32_t> other_faces;
};

Clumps find_clumps(const TriangleSet& set, std::span<const std::uint8_t> double_sided, Memory* memory);

}  // namespace wend::detail::solids
