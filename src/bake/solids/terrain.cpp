#include "bake/solids/terrain.hpp"

#include <numeric>

#include "base/union_find.hpp"

namespace wend::detail::solids {
namespace {

// Faces that all look up are taken for terrain, and not examined, when this many come in a row or
// share their vertices with no others.
constexpr std::uint32_t terrain_run = 1U << 16U;
constexpr std::int32_t terrain_piece = 2048;

bool looks_up(const TriangleSet& set, const IndexTriple& face) {
    const VecXZ a = plan(set.vertices[face[0]]);
    return cross(plan(set.vertices[face[1]]) - a, plan(set.vertices[face[2]]) - a) > 0;
}

/// Leaves out very long runs of upward faces, which spares a large terrain any further look. Such a run holds
/// one of the faces that are probed, so other levels are hardly read.
RawVector<std::uint32_t> faces_outside_long_runs(const TriangleSet& set, Memory* memory) {
    RawVector<std::uint32_t> kept(memory);
    const std::uint32_t count = count_of(set.faces);
    std::uint32_t done = 0;
    const auto keep_until = [&](std::uint32_t end) {
        kept.resize(kept.size() + (end - done));
        std::iota(kept.end() - (end - done), kept.end(), done);
    };
    for (std::size_t probe = terrain_run - 1; probe < count; probe += terrain_run) {
        if (probe < done) continue;
        auto first = static_cast<std::uint32_t>(probe);
        std::uint32_t end = first;
        while (end < count && looks_up(set, set.faces[end])) ++end;
        if (end == first) continue;
        while (first > done && looks_up(set, set.faces[first - 1])) --first;
        if (end - first < terrain_run) continue;
        keep_until(first);
        done = end;
    }
    keep_until(count);
    return kept;
}

/// False is quick to tell for a level of buildings, whose upward faces all touch others.
bool may_hold_terrain(const TriangleSet& set, std::span<const std::uint32_t> faces,
                      std::span<const std::uint8_t> upward, Memory* memory) {
    Vector<std::uint8_t> on_other(set.vertices.size(), 0, memory);
    std::uint32_t upward_count = 0;
    for (const std::uint32_t face : faces) {
        upward_count += upward[face];
        if (upward[face] != 0) continue;
        for (const std::uint32_t vertex : set.faces[face]) on_other[vertex] = 1;
    }
    const auto apart = [&](std::uint32_t face) { return on_other[set.faces[face][0]] == 0; };
    return upward_count >= terrain_run && std::ranges::count_if(faces, apart) >= terrain_piece;
}

}  // namespace

RawVector<std::uint32_t> faces_but_terrain(const TriangleSet& set, Memory* memory) {
    RawVector<std::uint32_t> kept = faces_outside_long_runs(set, memory);
    if (kept.size() < terrain_run) return kept;
    RawVector<std::uint8_t> upward(set.faces.size(), memory);
    for (const std::uint32_t face : kept) upward[face] = looks_up(set, set.faces[face]) ? 1 : 0;
    if (!may_hold_terrain(set, kept, upward, memory)) return kept;
    UnionFind pieces(memory);
    pieces.reset(set.vertices.size());
    for (const std::uint32_t face : kept) {
        pieces.join(set.faces[face][0], set.faces[face][1]);
        pieces.join(set.faces[face][0], set.faces[face][2]);
    }
    Vector<std::int32_t> counts(set.vertices.size(), 0, memory);  // Negative once a face looks elsewhere.
    const auto upward_round = [&](std::uint32_t face) -> std::int32_t& {
        return counts[pieces.find(set.faces[face][0])];
    };
    for (const std::uint32_t face : kept) {
        std::int32_t& count = upward_round(face);
        count = upward[face] != 0 ? count + 1 : INT32_MIN;
    }
    std::erase_if(kept, [&](std::uint32_t face) { return upward_round(face) >= terrain_piece; });
    return kept;
}

}  // namespace wend::detail::solids
