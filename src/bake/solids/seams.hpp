// Finds the rims that lie along each other, across T-junctions and slightly mismatched vertices.
#pragma once

#include "bake/solids/patches.hpp"

namespace wend::detail::solids {

/// Metres by which vertices and edges may miss each other and still meet.
inline constexpr double seam_slack = 0.01;

/// Rims, cut so that those of one seam have the same two vertices. A rim that meets none is a seam by itself.
struct Seams {
    explicit Seams(Memory* memory) : rims(memory), starts(1, 0, memory) {}

    [[nodiscard]] std::uint32_t count() const { return count_of(starts) - 1; }
    [[nodiscard]] std::span<const Rim> operator[](std::uint32_t seam) const {
        return std::span(rims).subspan(starts[seam], starts[seam + 1] - starts[seam]);
    }

    Vector<Rim> rims;
    Vector<std::uint32_t> starts;
};

Seams find_seams(std::span<const Vec3> vertices, std::span<const Rim> rims, Memory* memory);

}  // namespace wend::detail::solids
