// Each corner of a face adds a hash of the next corner to its place, and takes away one of the last. The sum
// is 0 where every edge has as many sides running each way, so open edges show without being looked for.
#include "bake/solids/clumps.hpp"

#include <bit>
#include <numeric>
#include <utility>

#include "bake/solids/terrain.hpp"
#include "base/simd.hpp"

namespace wend::detail::solids {
namespace {

/// A clump of more faces than this is scenery if it all looks up, or is as cracked as follows.
constexpr std::uint32_t scenery_faces = 4096;
constexpr std::uint32_t scenery_faces_a_crack = 24;
/// Only its faces of this many square metres are looked at further, as they may be a building's that touches
/// it.
constexpr double large_face = 3;

/// A detail is too small to be worth mending, and has too many faces to be one that came off a solid.
constexpr double detail_width = 1.4;  ///< Metres.
constexpr std::uint32_t detail_faces = 4;
constexpr std::uint32_t long_detail_faces = 256;  ///< For one that is narrow but long, such as a railing.

/// Stands for a position, in which -0 is 0. Two that differ share one far too seldom to matter.
std::uint64_t fingerprint(Vec3 at) {
    std::uint64_t word = 0;
    for (const double value : {at.x, at.y, at.z}) {
        word ^= std::bit_cast<std::uint64_t>(value + 0.0);
        word = (word ^ (word >> 32U)) * 0xbf58476d1ce4e5b9U;
    }
    return word;
}

/// A bit for each vertex that the faces use. Where that is likely to be all of them, it is not checked.
Vector<std::uint32_t> vertices_of(const TriangleSet& set, std::span<const std::uint32_t> faces,
                                  Memory* memory) {
    const std::size_t count = set.vertices.size();
    const bool all = faces.size() == set.faces.size() && 3 * faces.size() >= count;
    Vector<std::uint32_t> words(count / 32 + 1, all ? UINT32_MAX : 0, memory);
    words.back() &= (1U << count % 32) - 1;
    for (const std::uint32_t face : all ? faces.first(0) : faces) {
        for (const std::uint32_t vertex : set.faces[face]) words[vertex / 32] |= 1U << vertex % 32;
    }
    return words;
}

/// Numbers the distinct positions among the vertices of some faces.
void weld(const TriangleSet& set, std::span<const std::uint32_t> faces, Clumps& clumps, Memory* memory) {
    const std::size_t most = std::min(3 * faces.size(), set.vertices.size());
    clumps.place_of.resize(set.vertices.size());
    clumps.vertex_at.resize(most);
    Vector<std::uint32_t> slots(std::min<std::size_t>(2 * most + 1, none), 0, memory);  // In `prints`.
    RawVector<std::uint64_t> prints(most + 1, memory);  // That in hand, and then each place's.
    const auto slot_of = [&](std::uint64_t print) {
        return static_cast<std::size_t>((print >> 32U) * slots.size() >> 32U);
    };
    std::uint32_t count = 0;
    std::uint32_t first = 0;
    for (const std::uint32_t word : vertices_of(set, faces, memory)) {
        std::array<std::uint64_t, 32> batch;
        for_each_bit(word, [&](int bit) {
            batch[bit] = fingerprint(set.vertices[first + bit]);
            prefetch(&slots[slot_of(batch[bit])]);
        });
        for_each_bit(word, [&](int bit) {
            // Whether a place is new is a coin toss, so nothing branches on it: an empty slot is a match.
            const std::uint64_t print = prints[0] = prints[count + 1] = batch[bit];
            std::size_t slot = slot_of(print);
            while (prints[slots[slot]] != print) slot = slot + 1 == slots.size() ? 0 : slot + 1;
            const std::uint32_t fresh = slots[slot] == 0 ? 1 : 0;
            clumps.vertex_at[count] = first + bit;
            count += fresh;
            slots[slot] += fresh * count;
            clumps.place_of[first + bit] = slots[slot] - 1;
        });
        first += 32;
    }
    clumps.vertex_at.resize(count);
}

struct Tally {
    Extent extent;
    double prisms = 0;           ///< Six times its volume, if it has no cracks.
    double least_up = infinity;  ///< Positive if all its faces look up.
    std::uint32_t faces = 0;
    std::uint32_t open_places = 0;
    std::uint32_t cracks = 0;   ///< The open places that are above its bottom.
    std::uint32_t next = none;  ///< Where its next face goes, if it is settled.
    bool double_sided = false;

    [[nodiscard]] bool is_detail() const {
        const VecXZ size = plan(extent.max - extent.min);
        return (faces >= detail_faces && std::max(size.x, size.z) < detail_width) ||
               (faces >= long_detail_faces && size.x * size.z < detail_width * detail_width);
    }
    [[nodiscard]] bool is_solid() const { return cracks == 0 && prisms > 0; }
    [[nodiscard]] bool is_settled() const {
        return !double_sided && (is_detail() || (open_places == 0 && is_solid()));
    }
    [[nodiscard]] bool is_scenery() const {
        return faces > scenery_faces && !double_sided &&
               cracks > (least_up > 0 ? 0 : faces / scenery_faces_a_crack);
    }
};

/// What is known of each place.
struct Places {
    RawVector<std::uint32_t> clump;  ///< Until they are numbered, a parent that is never after its child.
    Vector<std::uint32_t> sum;       ///< As the head of this file says.
};

/// A union-find of three at a time, whose first two steps do not branch.
Places join_places(const TriangleSet& set, std::span<const std::uint32_t> faces, const Clumps& clumps,
                   Memory* memory) {
    const std::size_t count = clumps.vertex_at.size();
    Places places{RawVector<std::uint32_t>(count, memory), Vector<std::uint32_t>(count, 0, memory)};
    const std::span<std::uint32_t> parent = places.clump;
    RawVector<std::uint32_t> hashes(count, memory);
    for (std::uint32_t place = 0; place < count; ++place) {
        parent[place] = place;
        const std::uint32_t product = (place + 1) * 0x9e3779b9U;
        hashes[place] = (product ^ (product >> 15U)) * 0x85ebca6bU;
    }
    const auto step = [&](const IndexTriple& at) {
        return IndexTriple{parent[at[0]], parent[at[1]], parent[at[2]]};
    };
    for (const std::uint32_t face : faces) {
        const auto [a, b, c] = clumps.places_of(set.faces[face]);
        const IndexTriple hash{hashes[a], hashes[b], hashes[c]};
        places.sum[a] += hash[1] - hash[2];
        places.sum[b] += hash[2] - hash[0];
        places.sum[c] += hash[0] - hash[1];
        IndexTriple roots = step(step({a, b, c}));
        for (IndexTriple up = step(roots);
             ((up[0] ^ roots[0]) | (up[1] ^ roots[1]) | (up[2] ^ roots[2])) != 0; up = step(roots)) {
            up = step(up);
            for (std::size_t k = 0; k < 3; ++k) parent[std::exchange(roots[k], up[k])] = up[k];
        }
        const std::uint32_t root = std::min(std::min(roots[0], roots[1]), roots[2]);
        for (const std::uint32_t place : {roots[0], roots[1], roots[2], a, b, c}) parent[place] = root;
    }
    return places;
}

/// Numbers the clumps, and gives a tally for each with what its places tell.
Vector<Tally> tally_places(const TriangleSet& set, const Clumps& clumps, Places& places, Memory* memory) {
    const std::span<std::uint32_t> clump = places.clump;
    RawVector<std::uint32_t> open(clump.size(), memory);
    std::size_t open_count = 0;
    std::uint32_t count = 0;
    for (std::uint32_t place = 0; place < clump.size(); ++place) {
        const std::uint32_t parent = std::exchange(clump[place], count);
        clump[place] = clump[parent];
        count += parent == place ? 1 : 0;
        open[open_count] = place;
        open_count += places.sum[place] != 0 ? 1 : 0;
    }
    Vector<Tally> tallies(count, memory);
    for (std::size_t place = 0; place < clump.size(); ++place)
        tallies[clump[place]].extent.include(set.vertices[clumps.vertex_at[place]]);
    for (const std::uint32_t place : std::span(open).first(open_count)) {
        Tally& tally = tallies[clump[place]];
        ++tally.open_places;
        tally.cracks += set.vertices[clumps.vertex_at[place]].y > tally.extent.min.y + bottom_slack ? 1 : 0;
    }
    return tallies;
}

/// Faces in a row that are of one clump.
struct Run {
    std::uint32_t clump;
    std::uint32_t end;  ///< In the list of faces.
};

RawVector<Run> find_runs(const TriangleSet& set, std::span<const std::uint32_t> faces, const Clumps& clumps,
                         const Places& places, Memory* memory) {
    RawVector<Run> runs(faces.size(), memory);
    std::size_t count = 0;
    std::uint32_t last = none;
    for (std::uint32_t i = 0; i < faces.size(); ++i) {
        const std::uint32_t clump = places.clump[clumps.place_of[set.faces[faces[i]][0]]];
        count += clump != std::exchange(last, clump) ? 1 : 0;
        runs[count - 1] = {clump, i + 1};
    }
    runs.resize(count);
    return runs;
}

void tally_faces(const TriangleSet& set, std::span<const std::uint32_t> faces,
                 std::span<const std::uint8_t> double_sided, Tally& tally) {
    tally.faces += count_of(faces);
    if (!double_sided.empty() && !tally.double_sided)
        tally.double_sided =
            std::ranges::any_of(faces, [&](std::uint32_t face) { return double_sided[face] != 0; });
    // The volume of a cracked clump is not asked for.
    const double limit = tally.cracks > 0 ? 0 : -infinity;
    const double bottoms = 3 * tally.extent.min.y;
    double prisms = tally.prisms;
    double least_up = tally.least_up;
    for (std::size_t i = 0; i < faces.size() && least_up > limit; ++i) {
        const auto [a, b, c] = corners_of(set, faces[i]);
        const double up = cross(plan(b - a), plan(c - a));
        prisms += up * (a.y + b.y + c.y - bottoms);
        least_up = std::min(up, least_up);
    }
    tally.prisms = prisms;
    tally.least_up = least_up;
}

/// Copies the large faces to `out`, which may be where they are, and gives its new end.
std::uint32_t* keep_large(const TriangleSet& set, std::span<const std::uint32_t> faces, std::uint32_t* out) {
    for (const std::uint32_t face : faces) {
        const IndexTriple& at = set.faces[face];
        const Vec3 twice =
            cross(set.vertices[at[1]] - set.vertices[at[0]], set.vertices[at[2]] - set.vertices[at[0]]);
        *out = face;
        out += dot(twice, twice) >= 4 * large_face * large_face ? 1 : 0;
    }
    return out;
}

}  // namespace

Clumps find_clumps(const TriangleSet& set, std::span<const std::uint8_t> double_sided, Memory* memory) {
    Clumps clumps(memory);
    RawVector<std::uint32_t> faces = faces_but_terrain(set, memory);
    weld(set, faces, clumps, memory);
    Places places = join_places(set, faces, clumps, memory);
    Vector<Tally> tallies = tally_places(set, clumps, places, memory);
    const RawVector<Run> runs = find_runs(set, faces, clumps, places, memory);
    const auto for_each_run = [&](const auto& visit) {
        std::uint32_t first = 0;
        for (const Run& run : runs) {
            visit(std::span(faces).subspan(first, run.end - first), tallies[run.clump]);
            first = run.end;
        }
    };
    for_each_run([&](std::span<const std::uint32_t> run, Tally& tally) {
        tally_faces(set, run, double_sided, tally);
    });
    std::uint32_t end = 0;
    for (Tally& tally : tallies) {
        if (!tally.is_settled()) continue;
        clumps.settled.push_back({tally.extent, end, tally.faces, tally.is_solid()});
        tally.next = std::exchange(end, end + tally.faces);
    }
    clumps.settled_faces.reserve(faces.size() + 1);  // The patches add theirs.
    clumps.settled_faces.resize(end);
    std::uint32_t* others_end = faces.data();
    for_each_run([&](std::span<const std::uint32_t> run, Tally& tally) {
        if (tally.next != none) {
            std::ranges::copy(run, &clumps.settled_faces[tally.next]);
            tally.next += count_of(run);
        } else if (!tally.is_scenery()) {
            std::memmove(others_end, run.data(), run.size_bytes());
            others_end += run.size();
        } else if (tally.least_up <= 0) {
            others_end = keep_large(set, run, others_end);
        }
    });
    faces.resize(others_end - faces.data());
    clumps.other_faces = std::move(faces);
    return clumps;
}

}  // namespace wend::detail::solids
