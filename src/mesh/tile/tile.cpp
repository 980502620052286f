#include "mesh/tile/tile.hpp"

#include <bit>
#include <numeric>

#include "base/hash.hpp"
#include "base/raw_vector.hpp"
#include "base/scratch.hpp"
#include "mesh/tile/vertex_numbers.hpp"

namespace wend::detail {
namespace {

/// Buckets a side that any tile may have. One with very many polygons may have more.
constexpr std::int32_t usual_bucket_side = 32;

/// Also gives twice the area of each, in square quanta.
void make_faces(Tile& tile, std::span<std::int64_t> sizes) {
    const TileShape& shape = tile.shape;
    const Point origin = tile.origin;
    tile.faces.reserve(shape.polygons.size());
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        const Polygon polygon = shape.polygons[index];
        const std::span<const Corner> ring = shape.corners_of(polygon);
        Point before = ring.back().at;
        Point min = before;
        Point max = before;
        std::int64_t size = 0;
        for (const Corner& corner : ring) {
            const Point at = corner.at;
            min = {std::min(min.x, at.x), std::min(min.z, at.z)};
            max = {std::max(max.x, at.x), std::max(max.z, at.z)};
            size += turn({}, std::exchange(before, at), at);
        }
        sizes[index] = size;
        Face& face = tile.faces.emplace_back();
        face.min = {origin.x + min.x, origin.z + min.z};
        face.max = {origin.x + max.x, origin.z + max.z};
        face.surface = polygon.surface;
        const Surface& surface = shape.surfaces[polygon.surface];
        face.level = level_of(shape, surface);
        face.area = surface.area;
        face.lowness = surface.lowness & 7U;
        face.flags = surface.flags;
    }
}

/// A union-find in the faces' `group`, which it leaves naming an earlier polygon of the group, or itself in
/// the first. Gives the number of groups.
std::size_t join_faces(Tile& tile, std::span<std::uint32_t> room) {
    const std::span<Face> faces = tile.faces;
    const Corner* const corners = tile.shape.corners.data();
    for (std::uint32_t polygon = 0; polygon < faces.size(); ++polygon) faces[polygon].group = polygon;
    const auto first_of = [&](std::uint32_t polygon) {
        std::uint32_t at = faces[faces[polygon].group].group;  // Nearly always far enough.
        while (faces[at].group != at) at = faces[at].group = faces[faces[at].group].group;
        return at;
    };
    const auto is_second_side = [](const Corner& corner, std::uint32_t index) { return corner.twin < index; };
    std::size_t count = faces.size();
    for (const std::uint32_t corner : corners_where(tile.shape, room, is_second_side)) {
        const std::uint32_t one = corners[corner].polygon;
        const std::uint32_t other = corners[corners[corner].twin].polygon;
        if (faces[one].area != faces[other].area || faces[one].flags != faces[other].flags) continue;
        const std::uint32_t a = first_of(one);
        const std::uint32_t b = first_of(other);
        count -= static_cast<std::size_t>(a != b);
        faces[a].group = faces[b].group = faces[one].group = faces[other].group = std::min(a, b);
    }
    return count;
}

/// `room` is scratch, with a number for each corner.
void make_groups(Tile& tile, std::span<const std::int64_t> sizes, std::span<std::uint32_t> room) {
    reset_to_room(tile.groups, join_faces(tile, room));
    for (std::uint32_t polygon = 0; polygon < sizes.size(); ++polygon) {
        Face& face = tile.faces[polygon];
        if (face.group == polygon) {
            face.group = count_of(tile.groups);
            tile.groups.push_back({.area = face.area, .flags = face.flags});
        } else {
            face.group = tile.faces[face.group].group;
        }
        Group& group = tile.groups[face.group];
        const VecXZ middle = (face.min.vec() + face.max.vec()) * 0.5 - tile.origin.vec();
        group.size += sizes[polygon];
        group.moment = group.moment + middle * static_cast<double>(sizes[polygon]);
        ++group.polygons;
    }
}

/// Sorts keys that all differ. A few are placed by counting the smaller ones, which has no branch to mistake.
void sort_distinct(std::span<std::uint64_t> keys) {
    constexpr std::size_t few = 12;
    if (keys.size() > few) {
        std::ranges::sort(keys);
        return;
    }
    std::array<std::uint64_t, few> all{};
    all.fill(UINT64_MAX);
    std::ranges::copy(keys, all.begin());
    for (const std::uint64_t key : std::span(all).first(keys.size())) {
        std::size_t smaller = 0;
        for (const std::uint64_t other : all) smaller += static_cast<std::size_t>(other < key);
        keys[smaller] = key;
    }
}

/// `room` is scratch, with a number for each corner.
void list_seams(Tile& tile, std::span<std::uint32_t> room, Memory* scratch) {
    const TileShape& shape = tile.shape;
    const auto is_seam = [](const Corner& corner, std::uint32_t) { return corner.twin == Corner::seam; };
    const std::span<const std::uint32_t> seams = corners_where(shape, room, is_seam);
    // A key is the side, then `low`, which is at most a tile's 2^15 quanta, and then the place in `seams`.
    RawVector<std::uint64_t> keys(seams.size(), scratch);
    RawVector<std::int32_t> highs(seams.size(), scratch);
    for (std::size_t index = 0; index < seams.size(); ++index) {
        const Point a = shape.corners[seams[index]].at;
        const Point b = shape.corners[shape.next(seams[index])].at;
        const std::array<std::int32_t, 2> from{a.z, a.x};
        const std::array<std::int32_t, 2> to{b.z, b.x};
        const auto axis = static_cast<std::size_t>(a.x != b.x);
        const std::uint64_t side = 2 * axis + static_cast<std::uint64_t>(from[1 - axis] != 0);
        keys[index] = side << 48U | static_cast<std::uint64_t>(std::min(from[axis], to[axis])) << 32U | index;
        highs[index] = std::max(from[axis], to[axis]);
        ++tile.seam_starts[static_cast<std::size_t>(side) + 1];
    }
    sort_distinct(keys);
    tile.seams.reserve(keys.size());
    for (const std::uint64_t key : keys) {
        const auto index = static_cast<std::uint32_t>(key);
        tile.seams.push_back({static_cast<std::uint16_t>(key >> 32U), highs[index], seams[index]});
    }
    std::partial_sum(tile.seam_starts.begin(), tile.seam_starts.end(), tile.seam_starts.begin());
}

/// The buckets that a polygon's bounds touch.
struct BucketRange {
    std::int32_t first;
    std::int32_t columns;
    std::int32_t rows;
};

inline BucketRange buckets_under(const Tile& tile, const Face& face) {
    const auto bucket_of = [&](std::int32_t quanta) {
        return std::min(quanta >> tile.bucket_shift, tile.bucket_side - 1);
    };
    const Point low{bucket_of(face.min.x - tile.origin.x), bucket_of(face.min.z - tile.origin.z)};
    const Point high{bucket_of(face.max.x - tile.origin.x), bucket_of(face.max.z - tile.origin.z)};
    return {low.z * tile.bucket_side + low.x, high.x - low.x + 1, high.z - low.z + 1};
}

std::size_t count_listings(const Tile& tile) {
    std::size_t count = 0;
    for (const Face& face : tile.faces) {
        const BucketRange range = buckets_under(tile, face);
        count += static_cast<std::size_t>(range.columns) * range.rows;
    }
    return count;
}

void size_buckets(Tile& tile, const Layout& layout) {
    const auto shift_to = [&](std::int32_t shift) {
        tile.bucket_shift = shift;
        tile.bucket_side = ((layout.tile_quanta - 1) >> shift) + 1;
    };
    const auto has_under = [&](std::size_t buckets_a_polygon) {
        return tile.bucket_shift > 0 &&
               std::cmp_less(tile.bucket_side * tile.bucket_side, buckets_a_polygon * tile.faces.size());
    };
    shift_to(static_cast<std::int32_t>(std::bit_width(static_cast<std::uint32_t>(layout.tile_quanta - 1))));
    while (tile.bucket_side < usual_bucket_side && has_under(1)) shift_to(tile.bucket_shift - 1);
    // Polygons that are long take many listings, and those that crowd into a part of the tile take few.
    while (!layout.is_baked() && has_under(16) &&
           count_listings(tile) < (has_under(1) ? 8 : 2) * tile.faces.size())
        shift_to(tile.bucket_shift - 1);
}

/// Puts a polygon at the front of each list in a range. It is one loop and not two, since each loop's end is
/// a branch that cannot be foreseen.
void list_in(BucketRange range, std::int32_t side, std::uint32_t polygon, std::span<std::uint32_t> buckets) {
    // The row is counted in fixed point, which is exact for up to 2^15 buckets a side.
    constexpr unsigned fraction_bits = 46;
    const std::uint64_t step = (std::uint64_t{1} << fraction_bits) / range.columns + 1;
    const std::size_t skipped = side - range.columns;
    const std::size_t end = range.first + range.columns * range.rows;
    std::uint64_t row = 0;
    for (std::size_t index = range.first; index < end; ++index, row += step)
        buckets[--buckets[index + static_cast<std::size_t>(row >> fraction_bits) * skipped]] = polygon;
}

void fill_buckets(Tile& tile, const Layout& layout, Memory* scratch) {
    size_buckets(tile, layout);
    const std::int32_t side = tile.bucket_side;
    const std::uint32_t count = side * side + 1;
    // Each range marks its four corners. Running sums down and across then give each bucket's length, and a
    // third gives where its list ends.
    RawVector<BucketRange> ranges(tile.faces.size(), scratch);
    Vector<std::uint32_t> ends(count + side, scratch);
    for (std::size_t polygon = 0; polygon < ranges.size(); ++polygon) {
        const auto [first, columns, rows] = ranges[polygon] = buckets_under(tile, tile.faces[polygon]);
        ++ends[first];
        --ends[first + columns];
        --ends[first + rows * side];
        ++ends[first + rows * side + columns];
    }
    std::uint32_t listed = 0;
    std::uint32_t end = count;
    for (std::size_t bucket = 0; bucket < count; ++bucket) {
        const std::uint32_t step = ends[bucket];
        ends[bucket + side] += step;
        ends[bucket] = end += listed += step;
    }
    tile.buckets.resize(end);
    std::copy_n(ends.data(), count, tile.buckets.data());
    for (std::uint32_t polygon = count_of(ranges); polygon-- > 0;)
        list_in(ranges[polygon], side, polygon, tile.buckets);
}

std::size_t bytes_of(const TileShape& shape) {
    return held_bytes(shape.surfaces) + held_bytes(shape.patches) + held_bytes(shape.heights) +
           held_bytes(shape.reliefs) + held_bytes(shape.facets) + held_bytes(shape.polygons) +
           held_bytes(shape.corners) + held_bytes(shape.links) + shape.barriers.bytes();
}

/// Room for a copy of the shape, for its faces and vertices, and for the group, seams and borders of open
/// ground.
std::size_t slab_size(const TileShape& shape) {
    const auto room = []<class T>(const Vector<T>& items) { return Slab::room_for<T>(items.size()); };
    const auto seams =
        static_cast<std::size_t>(std::ranges::count(shape.corners, Corner::seam, &Corner::twin));
    return Slab::room_for<Group>(1) + Slab::room_for<SeamSpan>(seams) +
           Slab::room_for<GroupBorder>(std::min<std::size_t>(seams, side_count)) + room(shape.surfaces) +
           room(shape.patches) + room(shape.heights) + room(shape.reliefs) + room(shape.facets) +
           room(shape.polygons) + room(shape.corners) + room(shape.links) + shape.barriers.room_for_copy() +
           Slab::room_for<Face>(shape.polygons.size()) + Slab::room_for<std::uint32_t>(shape.corners.size());
}

}  // namespace

Tile::Tile(const TileShape& source, const Layout& layout, Memory* memory)
    : slab(slab_size(source), memory),
      shape(&slab),
      origin{source.coord.x * layout.tile_quanta, source.coord.z * layout.tile_quanta},
      faces(&slab),
      edges(memory),
      distances(memory),
      vertices(&slab),
      groups(&slab),
      borders(&slab),
      link_arcs(memory),
      seams(&slab),
      buckets(memory) {
    shape = source;  // Assignment keeps this tile's memory resource.
    Scratch<4096> scratch(memory);
    RawVector<std::int64_t> sizes(shape.polygons.size(), scratch.memory());
    RawVector<std::uint32_t> room(shape.corners.size(), scratch.memory());
    make_faces(*this, sizes);
    corner_vertex_count = number_vertices(shape, vertices);
    make_groups(*this, sizes, room);
    list_seams(*this, room, scratch.memory());
    borders.reserve(std::min<std::size_t>(seams.size(), side_count));
    slab.seal();
    fill_buckets(*this, layout, scratch.memory());
}

void Tile::set_distances(std::span<const Distances> baked) {
    Vector<Distances>& whole = uncut ? uncut->distances : distances;
    reset_to_room(whole, baked.size());
    whole.assign(baked.begin(), baked.end());
    if (!uncut) return;
    reset_to_room(distances, baked.empty() ? 0 : corner_vertex_count);
    if (baked.empty()) return;
    Vector<std::uint32_t> baked_vertices(distances.get_allocator());
    number_vertices(uncut->shape, baked_vertices);
    distances.assign(corner_vertex_count, same_distances(unknown_distance));
    for (std::uint32_t corner = 0; corner < shape.corners.size(); ++corner) {
        const Corner& now = shape.corners[corner];
        const Polygon& source = uncut->shape.polygons[uncut->pieces[now.polygon].source];
        const std::span<const Corner> ring = uncut->shape.corners_of(source);
        const auto same = std::ranges::find(ring, now.at, &Corner::at);
        if (same != ring.end())
            distances[vertices[corner]] = baked[baked_vertices[source.first_corner + (same - ring.begin())]];
    }
}

std::size_t Tile::bytes() const {
    return sizeof(Tile) + slab.idle_bytes() + bytes_of(shape) + held_bytes(faces) + held_bytes(edges) +
           held_bytes(groups) + held_bytes(borders) + held_bytes(link_arcs) + held_bytes(seams) +
           held_bytes(buckets) + held_bytes(distances) + held_bytes(vertices) +
           (uncut ? sizeof(Uncut) + bytes_of(uncut->shape) + held_bytes(uncut->pieces) +
                        held_bytes(uncut->distances) + uncut->parcel_bytes
                  : 0);
}

void Tile::regroup() {
    Scratch<4096> scratch(groups.get_allocator().resource());
    RawVector<std::int64_t> sizes(shape.polygons.size(), scratch.memory());
    RawVector<std::uint32_t> room(shape.corners.size(), scratch.memory());
    std::ranges::transform(shape.polygons, sizes.begin(),
                           [&](const Polygon& one) { return shape.twice_area(one); });
    make_groups(*this, sizes, room);
    flags_hash = 0;
    for (std::size_t polygon = 0; polygon < faces.size(); ++polygon) {
        const PolygonFlags changed = faces[polygon].flags ^ shape.surfaces[faces[polygon].surface].flags;
        if (changed != 0) flags_hash += mix(std::uint64_t{polygon} << 16U | changed);
    }
}

}  // namespace wend::detail
