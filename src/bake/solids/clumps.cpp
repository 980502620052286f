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

/// The bits of a position, in which -0 is 0.
struct Key {
    explicit Key(Vec3 at)
        : x(std::bit_cast<std::uint64_t>(at.x + 0.0)),
          y(std::bit_cast<std::uint64_t>(at.y + 0.0)),
          z(std::bit_cast<std::uint64_t>(at.z + 0.0)) {}

    [[nodiscard]] bool differs(const Key& other) const {
        return ((x ^ other.x) | (y ^ other.y) | (z ^ other.z)) != 0;
    }
    [[nodiscard]] std::size_t slot(std::uint64_t slots) const {
        const std::uint64_t sum = x + std::rotr(y, 21) + std::rotr(z, 42);
        return static_cast<std::size_t>((((sum ^ (sum >> 32U)) * 0xbf58476d1ce4e5b9U) >> 32U) * slots >> 32U);
    }

    std::uint64_t x;
    std::uint64_t y;
    std::uint64_t z;
};

/// Numbers the distinct positions among the vertices of some faces.
void weld(const TriangleSet& set, std::span<const std::uint32_t> faces, Clumps& clumps) {
    const std::span<const Vec3> vertices = set.vertices;
    const std::size_t most = std::min(faces.size() * 3, vertices.size());
    const bool all = faces.size() == set.faces.size() && most == vertices.size();
    clumps.place_of.assign(vertices.size(), all ? 0 : none);
    clumps.vertex_at.resize(most + 1);
    const std::span<std::uint32_t> place_of = clumps.place_of;
    for (const std::uint32_t face : all ? faces.first(0) : faces) {
        for (const std::uint32_t vertex : set.faces[face]) place_of[vertex] = 0;
    }
    Vector<std::uint32_t> slots(std::min<std::size_t>(2 * most + 1, none), none,
                                clumps.place_of.get_allocator());
    constexpr std::size_t lead = 8;
    std::uint32_t count = 0;
    for (std::uint32_t vertex = 0; vertex < vertices.size(); ++vertex) {
        if (place_of[vertex] == none) continue;
        prefetch(&slots[Key(vertices[std::min(vertex + lead, vertices.size() - 1)]).slot(slots.size())]);
        // Whether a place is new is a coin toss, so nothing branches on it: an empty slot reads as this
        // vertex.
        const Key key(vertices[vertex]);
        std::size_t slot = key.slot(slots.size());
        while (key.differs(Key(vertices[std::min(slots[slot], vertex)])))
            slot = slot + 1 == slots.size() ? 0 : slot + 1;
        const std::uint32_t first = slots[slot] = std::min(slots[slot], vertex);
        place_of[vertex] = count;
        place_of[vertex] = place_of[first];
        clumps.vertex_at[count] = vertex;
        count += first == vertex ? 1 : 0;
    }
    clumps.vertex_at.resize(count);
}

struct Tally {
    Extent extent;
    double prisms = 0;  ///< Six times its volume, if it has no cracks.
    std::uint32_t faces = 0;
    std::uint32_t open_places = 0;
    std::uint32_t cracks = 0;   ///< The open places that are above its bottom.
    std::uint32_t next = none;  ///< Where its next face goes, if it is settled.
    bool looks_up = true;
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
               cracks > (looks_up ? 0 : faces / scenery_faces_a_crack);
    }
};

/// Joins the places of each face, and gives the number of clumps. `sums` are as the head of this file says.
std::uint32_t join_places(const TriangleSet& set, std::span<const std::uint32_t> faces, const Clumps& clumps,
                          std::span<std::uint32_t> clump_of, std::span<std::uint64_t> sums) {
    // A union-find of three at a time, whose first two steps do not branch. A parent is never after its
    // child.
    const std::span<std::uint32_t> parent = clump_of;
    std::iota(parent.begin(), parent.end(), 0U);
    const auto root = [&](std::uint32_t place) {
        place = parent[parent[place]];
        while (parent[place] != place) place = parent[place] = parent[parent[place]];
        return place;
    };
    const auto hash = [](std::uint64_t place) {
        const std::uint64_t product = (place + 1) * 0x9e3779b97f4a7c15U;
        return product * (product >> 32U);
    };
    for (const std::uint32_t face : faces) {
        const auto [a, b, c] = clumps.places_of(set.faces[face]);
        sums[a] += hash(b) - hash(c);
        sums[b] += hash(c) - hash(a);
        sums[c] += hash(a) - hash(b);
        const IndexTriple roots{root(a), root(b), root(c)};
        parent[roots[0]] = parent[roots[1]] = parent[roots[2]] =
            std::min(std::min(roots[0], roots[1]), roots[2]);
    }
    std::uint32_t count = 0;
    for (std::uint32_t place = 0; place < parent.size(); ++place)
        clump_of[place] = parent[place] == place ? count++ : clump_of[parent[place]];
    return count;
}

/// Gives a tally for each clump, with what its places tell, and fills `clump_of` for each place.
Vector<Tally> tally_places(const TriangleSet& set, std::span<const std::uint32_t> faces, const Clumps& clumps,
                           std::span<std::uint32_t> clump_of, Memory* memory) {
    Vector<std::uint64_t> sums(clump_of.size(), 0, memory);
    Vector<Tally> tallies(join_places(set, faces, clumps, clump_of, sums), memory);
    for (std::size_t place = 0; place < clump_of.size(); ++place)
        tallies[clump_of[place]].extent.include(set.vertices[clumps.vertex_at[place]]);
    for (std::size_t place = 0; place < clump_of.size(); ++place) {
        Tally& tally = tallies[clump_of[place]];
        const auto open = static_cast<std::uint32_t>(sums[place] != 0);
        const auto raised = static_cast<std::uint32_t>(set.vertices[clumps.vertex_at[place]].y >
                                                       tally.extent.min.y + bottom_slack);
        tally.open_places += open;
        tally.cracks += open & raised;
    }
    return tallies;
}

bool is_large(const Corners& corners) {
    const Vec3 normal = normal_of(corners);
    return dot(normal, normal) >= large_face * large_face;
}

}  // namespace

Clumps find_clumps(const TriangleSet& set, std::span<const std::uint8_t> double_sided, Memory* memory) {
    Clumps clumps(memory);
    Vector<std::uint32_t> faces = faces_but_terrain(set, memory);
    weld(set, faces, clumps);
    Vector<std::uint32_t> clump_of(clumps.vertex_at.size(), memory);
    Vector<Tally> tallies = tally_places(set, faces, clumps, clump_of, memory);
    const auto tally_of = [&](std::uint32_t face) -> Tally& {
        return tallies[clump_of[clumps.place_of[set.faces[face][0]]]];
    };
    for (const std::uint32_t face : faces) {
        Tally& tally = tally_of(face);
        ++tally.faces;
        if (!double_sided.empty() && double_sided[face] != 0) tally.double_sided = true;
        if (tally.cracks > 0 && !tally.looks_up) continue;
        const auto [a, b, c] = corners_of(set, face);
        const double up = cross(plan(b - a), plan(c - a));
        tally.prisms += up * (a.y + b.y + c.y - 3 * tally.extent.min.y);
        tally.looks_up = tally.looks_up && up > 0;
    }
    std::uint32_t end = 0;
    for (Tally& tally : tallies) {
        if (!tally.is_settled()) continue;
        clumps.settled.push_back({tally.extent, end, tally.faces, tally.is_solid()});
        tally.next = std::exchange(end, end + tally.faces);
    }
    clumps.settled_faces.resize(end);
    std::erase_if(faces, [&](std::uint32_t face) {
        Tally& tally = tally_of(face);
        if (tally.next != none) clumps.settled_faces[tally.next++] = face;
        return tally.next != none ||
               (tally.is_scenery() && (tally.looks_up || !is_large(corners_of(set, face))));
    });
    clumps.other_faces = std::move(faces);
    return clumps;
}

}  // namespace wend::detail::solids
