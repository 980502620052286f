#include "bake/shells.hpp"

#include <bit>

#include "base/hash.hpp"
#include "base/union_find.hpp"

namespace wend::detail {
namespace {

// Faces that all look up are taken for terrain, and not examined, when this many come in a row or
// share their vertices with no others.
constexpr std::uint32_t terrain_run = 1U << 16U;
constexpr std::int32_t terrain_piece = 2048;

/// Metres above a shell's lowest point within which an open edge still counts as its bottom.
constexpr double bottom_slack = 1e-3;

/// Gives each distinct key a number: that of the first item which had it.
class FirstWithKey {
public:
    FirstWithKey(std::size_t capacity, Memory* memory)
        : slots_(std::bit_ceil(capacity + capacity / 2 + 2), none, memory) {}

    /// `same(other)` says whether an earlier item has this item's key.
    template <class Same>
    std::uint32_t find(std::uint32_t item, std::uint64_t hash, Same same) {
        for (std::size_t slot = hash;; ++slot) {
            std::uint32_t& held = slots_[slot & (slots_.size() - 1)];
            if (held == none) held = item;
            if (held == item || same(held)) return held;
        }
    }

private:
    Vector<std::uint32_t> slots_;
};

bool looks_up(const TriangleSet& set, const IndexTriple& face) {
    const VecXZ a = plan(set.vertices[face[0]]);
    return cross(plan(set.vertices[face[1]]) - a, plan(set.vertices[face[2]]) - a) > 0;
}

/// Leaves out very long runs of upward faces, which spares a large terrain any further look.
Vector<std::uint32_t> faces_outside_long_runs(const TriangleSet& set, Memory* memory) {
    Vector<std::uint32_t> kept(memory);
    const std::uint32_t count = count_of(set.faces);
    for (std::uint32_t first = 0, end = 0; first < count; first = ++end) {
        while (end < count && looks_up(set, set.faces[end])) ++end;
        if (end - first >= terrain_run) first = end;
        for (; first <= end && first < count; ++first) kept.push_back(first);
    }
    return kept;
}

Vector<std::uint32_t> faces_but_terrain(const TriangleSet& set, Memory* memory) {
    Vector<std::uint32_t> kept = faces_outside_long_runs(set, memory);
    const auto faces_up = [&](std::uint32_t face) { return looks_up(set, set.faces[face]); };
    if (kept.size() < terrain_run || std::ranges::count_if(kept, faces_up) < terrain_run) return kept;
    UnionFind pieces(memory);
    pieces.reset(set.vertices.size());
    for (const std::uint32_t face : kept) {
        pieces.join(set.faces[face][0], set.faces[face][1]);
        pieces.join(set.faces[face][0], set.faces[face][2]);
    }
    Vector<std::int32_t> upward(set.vertices.size(), 0, memory);  // Negative once a face looks elsewhere.
    const auto upward_round = [&](std::uint32_t face) -> std::int32_t& {
        return upward[pieces.find(set.faces[face][0])];
    };
    for (const std::uint32_t face : kept) {
        std::int32_t& count = upward_round(face);
        count = faces_up(face) ? count + 1 : INT32_MIN;
    }
    std::erase_if(kept, [&](std::uint32_t face) { return upward_round(face) >= terrain_piece; });
    return kept;
}

/// The corners of the faces, three each, with vertices at one position given one index.
Vector<std::uint32_t> welded_corners(const TriangleSet& set, std::span<const std::uint32_t> faces,
                                     Memory* memory) {
    Vector<std::uint32_t> corners(memory);
    corners.reserve(faces.size() * 3);
    Vector<std::uint32_t> welded(set.vertices.size(), none, memory);
    FirstWithKey first(std::min(faces.size() * 3, set.vertices.size()), memory);
    const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value + 0.0); };  // -0 is 0.
    for (const std::uint32_t face : faces) {
        for (const std::uint32_t vertex : set.faces[face]) {
            if (welded[vertex] == none) {
                const Vec3 at = set.vertices[vertex];
                welded[vertex] =
                    first.find(vertex, mix(mix(bits(at.x) ^ std::rotl(bits(at.y), 32)) ^ bits(at.z)),
                               [&](std::uint32_t other) { return set.vertices[other] == at; });
            }
            corners.push_back(welded[vertex]);
        }
    }
    return corners;
}

/// The ends of the edge that starts at a corner, lower index first.
std::pair<std::uint32_t, std::uint32_t> edge_ends(std::span<const std::uint32_t> corners,
                                                  std::uint32_t corner) {
    return std::minmax(corners[corner], corners[corner % 3 == 2 ? corner - 2 : corner + 1]);
}

/// Joins faces that share an edge. For the first corner on each edge, gives how many more faces run along
/// it one way than the other.
Vector<std::int32_t> join_along_edges(std::span<const std::uint32_t> corners, UnionFind& joined,
                                      Memory* memory) {
    Vector<std::int32_t> imbalance(corners.size(), 0, memory);
    FirstWithKey first(corners.size(), memory);
    for (std::uint32_t corner = 0; corner < corners.size(); ++corner) {
        const auto ends = edge_ends(corners, corner);
        if (ends.first == ends.second) continue;
        const std::uint32_t owner =
            first.find(corner, mix(std::uint64_t{ends.first} << 32U | ends.second),
                       [&](std::uint32_t other) { return edge_ends(corners, other) == ends; });
        imbalance[owner] += corners[corner] == ends.first ? 1 : -1;
        if (owner != corner) joined.join(owner / 3, corner / 3);
    }
    return imbalance;
}

struct Extent {
    double bottom = infinity;
    double top = -infinity;
    double highest_opening = -infinity;
    std::uint32_t shell = none;

    [[nodiscard]] bool closed() const {
        return highest_opening <= bottom + bottom_slack && top > bottom + bottom_slack;
    }
};

}  // namespace

void find_shells(TriangleSet& set, Memory* memory) {
    const Vector<std::uint32_t> faces = faces_but_terrain(set, memory);
    const Vector<std::uint32_t> corners = welded_corners(set, faces, memory);
    UnionFind joined(memory);
    joined.reset(faces.size());
    const Vector<std::int32_t> imbalance = join_along_edges(corners, joined, memory);

    Vector<Extent> extents(faces.size(), memory);
    for (std::uint32_t corner = 0; corner < corners.size(); ++corner) {
        Extent& extent = extents[joined.find(corner / 3)];
        const double y = set.vertices[corners[corner]].y;
        extent.bottom = std::min(extent.bottom, y);
        extent.top = std::max(extent.top, y);
        if (imbalance[corner] == 0) continue;
        const auto [a, b] = edge_ends(corners, corner);
        extent.highest_opening = std::max({extent.highest_opening, set.vertices[a].y, set.vertices[b].y});
    }
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
        Extent& extent = extents[joined.find(face)];
        if (!extent.closed()) continue;
        if (extent.shell == none) {
            extent.shell = count_of(set.shell_bottoms);
            set.shell_bottoms.push_back(extent.bottom);
        }
        if (set.shells.empty()) {
            set.first_in_shell = faces[face];
            set.shells.assign(faces.back() - faces[face] + 1, none);
        }
        set.shells[faces[face] - set.first_in_shell] = extent.shell;
    }
}

}  // namespace wend::detail
