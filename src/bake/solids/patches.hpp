// Groups the faces that meet exactly, two to an edge, and agree on their side.
#pragma once

#include "bake/solids/measure.hpp"

namespace wend::detail::solids {

/// A side of a face, or part of one, at which its patch ends. It runs as the face is wound.
struct Rim {
    std::uint32_t from;  ///< A vertex.
    std::uint32_t to;
    std::uint32_t apex;  ///< The face's third corner.
    std::uint32_t patch;
};

struct Patch {
    Measure measure;          ///< Only its extent, if it was settled as a clump.
    std::uint32_t first = 0;  ///< In `Patches::faces`.
    std::uint32_t count = 0;

    bool loose = false;         ///< It is known to be no solid, and its rims are not listed.
    bool double_sided = false;  ///< Most of its faces are.
};

struct Patches {
    explicit Patches(Memory* memory) : list(memory), faces(memory), rims(memory) {}

    [[nodiscard]] std::span<const std::uint32_t> faces_of(std::uint32_t patch) const {
        return std::span(faces).subspan(list[patch].first, list[patch].count);
    }

    Vector<Patch> list;
    RawVector<std::uint32_t> faces;
    Vector<Rim> rims;
};

/// Terrain, scenery, and a face with two corners in one place, are in no patch.
Patches find_patches(const TriangleSet& set, std::span<const std::uint8_t> double_sided, Memory* memory);

}  // namespace wend::detail::solids
