#include "bake/shells.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/hash.hpp"
#include "base/simd.hpp"
#include "base/union_find.hpp"

namespace wend::detail {
namespace {

// Faces that all look up are taken for terrain, and not examined, when this many come in a row or
// share their vertices with no others.
constexpr std::uint32_t terrain_run = 1U << 16U;
constexpr std::int32_t terrain_piece = 2048;

/// Metres above a shell's lowest point within which an open edge still counts as its bottom.
constexpr double bottom_slack = 1e-3;

/// Items by which a table's slots are asked for ahead of need.
constexpr std::size_t lead = 12;

/// Gives each distinct key a number: that of the first item which had it.
class FirstWithKey {
public:
    FirstWithKey(std::size_t capacity, Memory* memory)
        : slots_(std::bit_ceil(capacity + capacity / 2 + 2), none, memory) {}

    void expect(std::uint64_t hash) const { prefetch(&slots_[hash & (slots_.size() - 1)]); }

    /// `same(other)` says whether an earlier item has this item's key.
    template <class Same>
    std::uint32_t find(std::uint32_t item, std::uint64_t hash, Same same) {
        for (auto slot = static_cast<std::size_t>(hash);; ++slot) {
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
    if (count < terrain_run) {
        kept.resize(count);
        std::iota(kept.begin(), kept.end(), 0U);
        return kept;
    }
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
    if (kept.size() < terrain_run || std::cmp_less(std::ranges::count_if(kept, faces_up), terrain_run))
        return kept;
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

std::uint64_t hash_of_position(Vec3 at) {
    const auto word = [](double value) { return std::bit_cast<std::uint64_t>(value + 0.0); };  // -0 is 0.
    return mix(word(at.x) + std::rotr(word(at.y), 21) + std::rotr(word(at.z), 42));
}

/// For each vertex of the faces, the first of them that is at its position.
Vector<std::uint32_t> weld(const TriangleSet& set, std::span<const std::uint32_t> faces, Memory* memory) {
    Vector<std::uint32_t> welded(set.vertices.size(), none, memory);
    for (const std::uint32_t face : faces) {
        for (const std::uint32_t vertex : set.faces[face]) welded[vertex] = vertex;
    }
    FirstWithKey first(std::min(faces.size() * 3, set.vertices.size()), memory);
    for (std::uint32_t vertex = 0; vertex < welded.size(); ++vertex) {
        if (welded[vertex] == none) continue;
        first.expect(hash_of_position(set.vertices[std::min(vertex + lead, welded.size() - 1)]));
        const Vec3 at = set.vertices[vertex];
        welded[vertex] = first.find(vertex, hash_of_position(at),
                                    [&](std::uint32_t other) { return set.vertices[other] == at; });
    }
    return welded;
}

/// A face's side, as it is listed under the lower of its two welded vertices.
struct FaceSide {
    std::uint32_t upper;
    std::uint32_t
        code;  ///< Twice its face's place among those examined, and 1 if it runs to the upper vertex.

    [[nodiscard]] std::uint32_t face() const { return code / 2; }
    [[nodiscard]] int direction() const { return code % 2 == 1 ? 1 : -1; }
};

/// Calls `visit(lower, side)` for each side that has a length.
template <class Visit>
void for_each_face_side(const TriangleSet& set, std::span<const std::uint32_t> faces,
                        std::span<const std::uint32_t> welded, const Visit& visit) {
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
        const IndexTriple& corners = set.faces[faces[face]];
        std::uint32_t from = welded[corners[2]];
        for (const std::uint32_t corner : corners) {
            const std::uint32_t to = welded[corner];
            if (from != to)
                visit(std::min(from, to), FaceSide{std::max(from, to), 2 * face + (from < to ? 1 : 0)});
            from = to;
        }
    }
}

/// An edge along which more faces run one way than the other.
struct OpenEdge {
    std::uint32_t face;
    double top;
};

/// Joins the faces that share an edge. A mesh's neighbouring faces mostly have near indices, so sorting sides
/// by vertex stays in the cache where a hash table would not.
Vector<OpenEdge> join_along_edges(const TriangleSet& set, std::span<const std::uint32_t> faces,
                                  UnionFind& joined, Memory* memory) {
    const Vector<std::uint32_t> welded = weld(set, faces, memory);
    Vector<std::uint32_t> ends(welded.size() + 1, 0, memory);
    for_each_face_side(set, faces, welded,
                       [&](std::uint32_t lower, FaceSide /*side*/) { ++ends[lower + 1]; });
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    Vector<FaceSide> sides(ends.back(), memory);
    for_each_face_side(set, faces, welded,
                       [&](std::uint32_t lower, FaceSide side) { sides[ends[lower]++] = side; });
    Vector<OpenEdge> open(memory);
    auto next = sides.begin();
    for (std::uint32_t lower = 0; lower < welded.size(); ++lower) {
        const auto end = sides.begin() + ends[lower];
        std::ranges::sort(next, end, {}, &FaceSide::upper);
        while (next != end) {
            const FaceSide first = *next;
            int balance = first.direction();
            for (++next; next != end && next->upper == first.upper; ++next) {
                balance += next->direction();
                joined.join(first.face(), next->face());
            }
            if (balance != 0)
                open.push_back({first.face(), std::max(set.vertices[lower].y, set.vertices[first.upper].y)});
        }
    }
    return open;
}

/// Faces that are joined edge to edge.
struct Sheet {
    double bottom = infinity;
    double top = -infinity;
    double highest_opening = -infinity;
    std::uint32_t shell = none;

    [[nodiscard]] bool closed() const {
        return highest_opening <= bottom + bottom_slack && top > bottom + bottom_slack;
    }
};

/// Fills `sheet_of` for each face.
Vector<Sheet> find_sheets(const TriangleSet& set, std::span<const std::uint32_t> faces,
                          Vector<std::uint32_t>& sheet_of, Memory* memory) {
    UnionFind joined(memory);
    joined.reset(faces.size());
    const Vector<OpenEdge> open = join_along_edges(set, faces, joined, memory);
    sheet_of.resize(faces.size());
    std::uint32_t count = 0;
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
        const std::uint32_t first = joined.find(face);
        sheet_of[face] = first == face ? count++ : sheet_of[first];
    }
    Vector<Sheet> sheets(count, memory);
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
        Sheet& sheet = sheets[sheet_of[face]];
        for (const std::uint32_t corner : set.faces[faces[face]]) {
            sheet.bottom = std::min(sheet.bottom, set.vertices[corner].y);
            sheet.top = std::max(sheet.top, set.vertices[corner].y);
        }
    }
    for (const OpenEdge& edge : open) {
        double& highest = sheets[sheet_of[edge.face]].highest_opening;
        highest = std::max(highest, edge.top);
    }
    return sheets;
}

}  // namespace

void find_shells(TriangleSet& set, Memory* memory) {
    const Vector<std::uint32_t> faces = faces_but_terrain(set, memory);
    Vector<std::uint32_t> sheet_of(memory);
    Vector<Sheet> sheets = find_sheets(set, faces, sheet_of, memory);
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
        Sheet& sheet = sheets[sheet_of[face]];
        if (!sheet.closed()) continue;
        if (sheet.shell == none) {
            sheet.shell = count_of(set.shell_bottoms);
            set.shell_bottoms.push_back(sheet.bottom);
        }
        if (set.shells.empty()) {
            set.first_in_shell = faces[face];
            set.shells.assign(faces.back() - faces[face] + 1, none);
        }
        set.shells[faces[face] - set.first_in_shell] = sheet.shell;
    }
}

}  // namespace wend::detail
