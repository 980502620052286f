#include "bake/solids/patches.hpp"

#include <numeric>
#include <utility>

#include "bake/solids/clumps.hpp"

namespace wend::detail::solids {
namespace {

/// Side k of face i is 4 i + k, so these name none.
constexpr std::uint32_t unmatched = none;
constexpr std::uint32_t disputed = none - 4;  ///< Its edge has a third face, or two that run one way.
bool is_side(std::uint32_t side) { return side % 4 != 3; }

/// Of the clumps' other faces.
struct Sides {
    Vector<std::uint32_t> corners;  ///< The place where each starts, and after it where it ends.
    Vector<std::uint32_t> mates;    ///< The one that lies against it.
    Vector<std::uint8_t> taken;     ///< For each face, whether it is in a patch, or to be in none.
};

/// Neighbouring faces mostly have near places, so sorting sides by their lower end stays in the cache.
Vector<std::uint32_t> sort_sides(const Sides& sides, std::size_t places, Memory* memory) {
    const auto for_each_side = [&](const auto& visit) {
        for (std::uint32_t face = 0; face < sides.taken.size(); ++face) {
            if (sides.taken[face] != 0) continue;
            for (const std::uint32_t side : {4 * face, 4 * face + 1, 4 * face + 2})
                visit(side, std::min(sides.corners[side], sides.corners[side + 1]));
        }
    };
    Vector<std::uint32_t> ends(places + 1, 0, memory);
    for_each_side([&](std::uint32_t /*side*/, std::uint32_t lower) { ++ends[lower + 1]; });
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    Vector<std::uint32_t> sorted(ends.back(), memory);
    for_each_side([&](std::uint32_t side, std::uint32_t lower) { sorted[ends[lower]++] = side; });
    return sorted;
}

Sides match_sides(const TriangleSet& set, const Clumps& clumps, Memory* memory) {
    const std::size_t count = clumps.other_faces.size();
    Sides sides{Vector<std::uint32_t>(4 * count, memory), Vector<std::uint32_t>(4 * count, unmatched, memory),
                Vector<std::uint8_t>(count, memory)};
    for (std::size_t i = 0; i < count; ++i) {
        const auto [a, b, c] = clumps.places_of(set.faces[clumps.other_faces[i]]);
        std::ranges::copy(std::array{a, b, c, a}, &sides.corners[4 * i]);
        sides.taken[i] = a == b || b == c || c == a ? 1 : 0;
    }
    struct Edge {
        std::uint32_t lower = none;
        std::uint32_t first = 0;  ///< Its first side.
    };
    Vector<Edge> edge_to(clumps.vertex_at.size(), memory);  // The latest, by its upper end.
    for (const std::uint32_t side : sort_sides(sides, edge_to.size(), memory)) {
        const std::uint32_t from = sides.corners[side];
        const std::uint32_t lower = std::min(from, sides.corners[side + 1]);
        Edge& edge = edge_to[from ^ sides.corners[side + 1] ^ lower];
        if (edge.lower != lower) {
            edge = {lower, side};
        } else if (std::uint32_t& mate = sides.mates[edge.first];
                   mate == unmatched && sides.corners[edge.first] != from) {
            mate = side;
            sides.mates[side] = edge.first;
        } else {
            if (is_side(mate)) sides.mates[mate] = disputed;
            mate = disputed;
        }
    }
    return sides;
}

/// Adds the patch of a face. Faces are numbered as in `sides` until the patch is whole.
void flood(std::uint32_t seed, const Clumps& clumps, Sides& sides, Patches& patches) {
    const std::uint32_t first = count_of(patches.faces);

    sides.taken[seed] = 1;
    patches.faces.push_back(seed);
    for (std::size_t next = first; next < patches.faces.size(); ++next) {
        const std::uint32_t start = 4 * patches.faces[next];
        const auto vertex = [&](std::uint32_t k) { return clumps.vertex_at[sides.corners[start + k]]; };
        for (std::uint32_t k = 0; k < 3; ++k) {
            const std::uint32_t mate = sides.mates[start + k];
            if (!is_side(mate)) {
                patches.rims.push_back(
                    {vertex(k), vertex(k + 1), vertex((k + 2) % 3), count_of(patches.list)});
            } else if (std::exchange(sides.taken[mate / 4], 1) == 0) {
                patches.faces.push_back(mate / 4);
            }
        }
    }
    for (std::uint32_t& face : std::span(patches.faces).subspan(first)) face = clumps.other_faces[face];
    patches.list.push_back({.first = first, .count = count_of(patches.faces) - first});
}

void measure(const TriangleSet& set, std::span<const std::uint32_t> faces,
             std::span<const std::uint8_t> double_sided, Patch& patch) {
    Measure sum;
    for (const std::uint32_t face : faces) sum.add(corners_of(set, face));
    patch.measure = sum;
    if (double_sided.empty()) return;
    const auto flagged =
        std::ranges::count_if(faces, [&](std::uint32_t face) { return double_sided[face] != 0; });
    patch.double_sided = flagged > static_cast<std::ptrdiff_t>(faces.size() / 2);
}

}  // namespace

Patches find_patches(const TriangleSet& set, std::span<const std::uint8_t> double_sided, Memory* memory) {
    Clumps clumps = find_clumps(set, double_sided, memory);
    Patches patches(memory);
    patches.faces = std::move(clumps.settled_faces);
    patches.list.reserve(clumps.settled.size());
    for (const Clumps::Settled& clump : clumps.settled)
        patches.list.push_back(
            {.measure = {clump.extent}, .first = clump.first, .count = clump.count, .loose = !clump.solid});
    if (clumps.other_faces.empty()) return patches;
    Sides sides = match_sides(set, clumps, memory);
    patches.faces.reserve(patches.faces.size() + sides.taken.size());
    for (std::uint32_t seed = 0; seed < sides.taken.size(); ++seed) {
        if (sides.taken[seed] != 0) continue;
        flood(seed, clumps, sides, patches);
        measure(set, patches.faces_of(count_of(patches.list) - 1), double_sided, patches.list.back());
    }
    return patches;
}

}  // namespace wend::detail::solids
