#include "bake/shells.hpp"

#include <bit>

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

struct SharedEdge {
    std::uint64_t ends;    ///< Two welded vertices, the lower index in the upper half.
    std::uint32_t face;    ///< The first that has it, among those examined.
    std::int32_t balance;  ///< How many more faces run along it one way than the other.
};

/// Lists each edge once, and joins the faces that share it.
Vector<SharedEdge> join_along_edges(const TriangleSet& set, std::span<const std::uint32_t> faces,
                                    UnionFind& joined, Memory* memory) {
    const Vector<std::uint32_t> welded = weld(set, faces, memory);
    Vector<SharedEdge> edges(memory);
    edges.reserve(3 * faces.size());
    FirstWithKey first(3 * faces.size(), memory);
    const auto add = [&](const SharedEdge& side) {
        const std::uint32_t edge = first.find(count_of(edges), mix(side.ends), [&](std::uint32_t other) {
            return edges[other].ends == side.ends;
        });
        if (edge == edges.size()) {
            edges.push_back(side);
        } else {
            edges[edge].balance += side.balance;
            joined.join(edges[edge].face, side.face);
        }
    };
    std::array<SharedEdge, 3 * lead> sides;
    for (std::uint32_t face = 0; face < faces.size();) {
        std::size_t count = 0;
        for (const std::size_t end = std::min(face + lead, faces.size()); face < end; ++face) {
            const IndexTriple& corners = set.faces[faces[face]];
            for (std::size_t i = 0; i < 3; ++i) {
                const std::uint64_t from = welded[corners[i]];
                const std::uint64_t to = welded[corners[(i + 1) % 3]];
                sides[count] = {std::min(from << 32U | to, to << 32U | from), face, from < to ? 1 : -1};
                first.expect(mix(sides[count].ends));
                count += from != to ? 1 : 0;
            }
        }
        std::ranges::for_each(std::span(sides).first(count), add);
    }
    return edges;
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
    const Vector<SharedEdge> edges = join_along_edges(set, faces, joined, memory);
    sheet_of.resize(faces.size());
    std::uint32_t count = 0;
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
        const std::uint32_t first = joined.find(face);
        sheet_of[face] = first == face ? count++ : sheet_of[first];
    }
    Vector<Sheet> sheets(count, memory);
    for (const SharedEdge& edge : edges) {
        Sheet& sheet = sheets[sheet_of[edge.face]];
        const double one = set.vertices[edge.ends >> 32U].y;
        const double other = set.vertices[edge.ends & UINT32_MAX].y;
        const double high = std::max(one, other);
        sheet.bottom = std::min(sheet.bottom, std::min(one, other));
        sheet.top = std::max(sheet.top, high);
        if (edge.balance != 0) sheet.highest_opening = std::max(sheet.highest_opening, high);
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
