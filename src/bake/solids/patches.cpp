#include "bake/solids/patches.hpp"

#include <numeric>
#include <utility>

#include "bake/solids/clumps.hpp"
#include "base/simd.hpp"

namespace wend::detail::solids {
namespace {

/// Of the clumps' other faces. Side k of face i is 4 i + k.
struct Sides {
    RawVector<std::uint32_t> corners;  ///< The place where each starts, and after it where it ends.
    /// The one that lies against it. It is its own if there is none, or if its edge is disputed: it has a
    /// third face, or two that run one way.
    RawVector<std::uint32_t> mates;
    RawVector<std::uint8_t> taken;  ///< For each face, whether it is in a patch, or to be in none.
};

/// Fills `corners` and `taken`, and sorts the sides by their lower end. Neighbouring faces mostly have near
/// places, so that stays in the cache.
RawVector<std::uint32_t> list_sides(const TriangleSet& set, const Clumps& clumps, Sides& sides,
                                    Memory* memory) {
    const std::span<const std::uint32_t> faces = clumps.other_faces;
    const std::span<std::uint32_t> corners = sides.corners;
    const std::span<std::uint8_t> taken = sides.taken;
    Vector<std::uint32_t> ends(clumps.vertex_at.size() + 1, 0, memory);
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const auto [a, b, c] = clumps.places_of(set.faces[faces[i]]);
        store(&corners[4 * i], std::bit_cast<Int4>(std::array{a, b, c, a}));
        taken[i] = a == b || b == c || c == a ? 1 : 0;
        if (taken[i] != 0) continue;
        for (const std::uint32_t lower : {std::min(a, b), std::min(b, c), std::min(c, a)}) ++ends[lower + 1];
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    RawVector<std::uint32_t> sorted(ends.back(), memory);
    for (std::size_t i = 0; i < faces.size(); ++i) {
        if (taken[i] != 0) continue;
        for (const std::size_t side : {4 * i, 4 * i + 1, 4 * i + 2})
            sorted[ends[std::min(corners[side], corners[side + 1])]++] = static_cast<std::uint32_t>(side);
    }
    return sorted;
}

Sides match_sides(const TriangleSet& set, const Clumps& clumps, Memory* memory) {
    const std::size_t count = clumps.other_faces.size();
    Sides sides{RawVector<std::uint32_t>(4 * count, memory), RawVector<std::uint32_t>(4 * count, memory),
                RawVector<std::uint8_t>(count, memory)};
    const RawVector<std::uint32_t> sorted = list_sides(set, clumps, sides, memory);
    struct Edge {
        std::uint32_t lower = none;
        std::uint32_t first = 0;   ///< Its first side.
        std::uint32_t wanted = 0;  ///< Where its second must start, or `none` if it can take no more.
    };
    Vector<Edge> edge_to(clumps.vertex_at.size(), memory);  // The latest, by its upper end.
    for (const std::uint32_t side : sorted) {
        const std::uint32_t from = sides.corners[side];
        const std::uint32_t to = sides.corners[std::size_t{side} + 1];
        const std::uint32_t lower = std::min(from, to);
        Edge& edge = edge_to[from ^ to ^ lower];
        // Whether an edge is new is a coin toss, so it is a mask and not a branch.
        const std::uint32_t known = edge.lower == lower ? UINT32_MAX : 0;
        const std::uint32_t first = side ^ ((side ^ edge.first) & known);
        const bool disputed = ((edge.wanted ^ from) & known) != 0;
        edge = {lower, first, to | known};
        if (disputed) {
            for (const std::uint32_t alone : {sides.mates[first], first, side}) sides.mates[alone] = alone;
        } else {
            sides.mates[first] = side;
            sides.mates[side] = first;
        }
    }
    return sides;
}

/// Adds the patch of a face at `first` in the patches' faces, which have room for one more than all. Faces
/// are numbered as in `sides` until the patch is whole.
void flood(std::uint32_t seed, std::uint32_t first, const Clumps& clumps, Sides& sides, Patches& patches) {
    const std::span<std::uint32_t> queue = std::span(patches.faces).subspan(first);
    const std::span<const std::uint32_t> mates = sides.mates;
    const std::span<std::uint8_t> taken = sides.taken;
    taken[seed] = 1;
    queue[0] = seed;
    std::size_t count = 1;
    for (std::size_t next = 0; next < count; ++next) {
        const std::size_t start = std::size_t{4} * queue[next];
        const auto vertex = [&](std::size_t k) { return clumps.vertex_at[sides.corners[start + k]]; };
        for (std::size_t k = 0; k < 3; ++k) {
            const std::uint32_t mate = mates[start + k];
            queue[count] = mate / 4;
            count += 1 - std::exchange(taken[mate / 4], 1);
            if (mate == start + k)
                patches.rims.push_back(
                    {vertex(k), vertex(k + 1), vertex((k + 2) % 3), count_of(patches.list)});
        }
    }
    for (std::uint32_t& face : queue.first(count)) face = clumps.other_faces[face];
    patches.list.push_back({.first = first, .count = static_cast<std::uint32_t>(count)});
}

Measure measure_of(const TriangleSet& set, std::span<const std::uint32_t> faces) {
    // These are sums of normals twice as long as the area, and a + |a| is twice what is positive of a.
    double level = 0;
    double rise = 0;
    double walls = 0;
    double prisms = 0;
    Extent extent;
    for (const std::uint32_t face : faces) {
        const Vec3& a = set.vertices[set.faces[face][0]];
        const Vec3& b = set.vertices[set.faces[face][1]];
        const Vec3& c = set.vertices[set.faces[face][2]];
        extent.include(a);
        extent.include(b);
        extent.include(c);
        const Vec3 normal = cross(b - a, c - a);
        const double upright = length(plan(normal)) - std::abs(normal.y);
        level += std::abs(normal.y);
        rise += normal.y;
        walls += upright + std::abs(upright);
        prisms += normal.y * (a.y + b.y + c.y);
    }
    return {extent, (level + rise) / 4, (level - rise) / 4, walls / 4, prisms / 6};
}

void measure(const TriangleSet& set, std::span<const std::uint32_t> faces,
             std::span<const std::uint8_t> double_sided, Patch& patch) {
    patch.measure = measure_of(set, faces);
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
    std::uint32_t end = count_of(patches.faces);
    patches.faces.resize(end + sides.taken.size() + 1);
    for (std::uint32_t seed = 0; seed < sides.taken.size(); ++seed) {
        if (sides.taken[seed] != 0) continue;
        flood(seed, end, clumps, sides, patches);
        end += patches.list.back().count;
        measure(set, patches.faces_of(count_of(patches.list) - 1), double_sided, patches.list.back());
    }
    patches.faces.resize(end);
    return patches;
}

}  // namespace wend::detail::solids
