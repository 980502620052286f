#include "mesh/tile/tile.hpp"

#include <bit>
#include <numeric>

#include "base/hash.hpp"
#include "base/scratch.hpp"
#include "base/union_find.hpp"
#include "mesh/tile/vertex_numbers.hpp"

namespace wend::detail {
namespace {

/// Buckets a side that any tile may have. One with very many polygons may have more.
constexpr std::int32_t usual_bucket_side = 32;

void make_faces(Tile& tile) {
    tile.faces.reserve(tile.shape.polygons.size());
    for (const Polygon& polygon : tile.shape.polygons) {
        Point min{INT32_MAX, INT32_MAX};
        Point max;
        for (const Corner& corner : tile.shape.corners_of(polygon)) {
            min = {std::min(min.x, corner.at.x), std::min(min.z, corner.at.z)};
            max = {std::max(max.x, corner.at.x), std::max(max.z, corner.at.z)};
        }
        tile.faces.push_back({.min = {tile.origin.x + min.x, tile.origin.z + min.z},
                              .max = {tile.origin.x + max.x, tile.origin.z + max.z},
                              .surface = polygon.surface,
                              .area = tile.shape.surfaces[polygon.surface].area,
                              .flags = tile.shape.surfaces[polygon.surface].flags});
    }
}

void make_groups(Tile& tile, Memory* memory) {
    UnionFind joined(memory);
    joined.reset(tile.faces.size());
    const std::span<const Corner> corners = tile.shape.corners;
    for (std::uint32_t index = 0; index < corners.size(); ++index) {
        const Corner& corner = corners[index];
        if (corner.twin >= index) continue;  // A wall, a seam, or a side that its twin will see to.
        const std::uint32_t other = corners[corner.twin].polygon;
        const Face& face = tile.faces[corner.polygon];
        if (tile.faces[other].area == face.area && tile.faces[other].flags == face.flags)
            joined.join(corner.polygon, other);
    }
    for (std::uint32_t polygon = 0; polygon < tile.faces.size(); ++polygon) {
        Face& face = tile.faces[polygon];
        const std::uint32_t first = joined.find(polygon);
        face.group = first == polygon ? count_of(tile.groups) : tile.faces[first].group;
        if (first == polygon) tile.groups.push_back({.area = face.area, .flags = face.flags});
        Group& group = tile.groups[face.group];
        const std::int64_t size = tile.shape.twice_area(tile.shape.polygons[polygon]);
        const VecXZ middle = (face.min.vec() + face.max.vec()) * 0.5 - tile.origin.vec();
        group.size += size;
        group.moment = group.moment + middle * static_cast<double>(size);
        ++group.polygons;
    }
}

void list_seams(Tile& tile) {
    const std::span<const Corner> corners = tile.shape.corners;
    // While they are sorted, each span's side rides above its `low`, which is at most a tile's 2^15 quanta.
    constexpr int side_shift = 16;
    tile.seams.reserve(std::ranges::count(corners, Corner::seam, &Corner::twin));
    for (std::uint32_t corner = 0; corner < corners.size(); ++corner) {
        if (corners[corner].twin != Corner::seam) continue;
        const Point a = corners[corner].at;
        const Point b = corners[tile.shape.next(corner)].at;
        const auto [low, high] = a.x == b.x ? std::minmax(a.z, b.z) : std::minmax(a.x, b.x);
        const int side = a.x == b.x ? int{a.x != 0} : 2 + int{a.z != 0};
        tile.seams.push_back({low + (side << side_shift), high, corner});
        ++tile.seam_starts[side + 1];
    }
    std::ranges::sort(tile.seams, {},
                      [](const SeamSpan& span) { return (std::int64_t{span.low} << 32U) + span.corner; });
    for (SeamSpan& span : tile.seams) span.low %= 1 << side_shift;
    std::partial_sum(tile.seam_starts.begin(), tile.seam_starts.end(), tile.seam_starts.begin());
}

/// Calls `visit(first, last, polygon)` with each row of the buckets that each polygon touches.
template <class Visit>
void for_each_listing(const Tile& tile, Visit visit) {
    const std::int32_t side = tile.bucket_side;
    const auto bucket_of = [side, origin = tile.origin, shift = tile.bucket_shift](Point at) {
        return Point{std::min((at.x - origin.x) >> shift, side - 1),
                     std::min((at.z - origin.z) >> shift, side - 1)};
    };
    for (std::uint32_t polygon = count_of(tile.faces); polygon-- > 0;) {
        const Point low = bucket_of(tile.faces[polygon].min);
        const Point high = bucket_of(tile.faces[polygon].max);
        for (std::int32_t z = low.z; z <= high.z; ++z) visit(z * side + low.x, z * side + high.x, polygon);
    }
}

std::size_t count_listings(const Tile& tile) {
    std::size_t count = 0;
    for_each_listing(
        tile, [&](std::int32_t first, std::int32_t last, std::uint32_t) { count += last - first + 1; });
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

void fill_buckets(Tile& tile, const Layout& layout, Memory* scratch) {
    size_buckets(tile, layout);
    // Each row adds to where it starts and takes from where it ends; two running sums give the lists' ends.
    const std::uint32_t count = tile.bucket_side * tile.bucket_side + 1;
    Vector<std::uint32_t> ends(count, scratch);
    for_each_listing(tile, [&](std::int32_t first, std::int32_t last, std::uint32_t) {
        ++ends[first];
        --ends[last + 1];
    });
    std::uint32_t listed = 0;
    std::uint32_t end = count;
    for (std::uint32_t& entry : ends) entry = end += listed += entry;
    tile.buckets.resize(end);
    std::uint32_t* const buckets = tile.buckets.data();
    std::copy_n(ends.data(), count, buckets);
    for_each_listing(tile, [&](std::int32_t first, std::int32_t last, std::uint32_t polygon) {
        for (std::int32_t bucket = first; bucket <= last; ++bucket) buckets[--buckets[bucket]] = polygon;
    });
}

std::size_t bytes_of(const TileShape& shape) {
    return held_bytes(shape.surfaces) + held_bytes(shape.patches) + held_bytes(shape.heights) +
           held_bytes(shape.reliefs) + held_bytes(shape.facets) + held_bytes(shape.polygons) +
           held_bytes(shape.corners) + held_bytes(shape.links) + shape.barriers.bytes();
}

}  // namespace

Tile::Tile(const TileShape& source, const Layout& layout, Memory* memory)
    : shape(memory),
      origin{source.coord.x * layout.tile_quanta, source.coord.z * layout.tile_quanta},
      faces(memory),
      edges(memory),
      distances(memory),
      vertices(memory),
      groups(memory),
      borders(memory),
      link_arcs(memory),
      seams(memory),
      buckets(memory) {
    shape = source;  // Assignment keeps this tile's memory resource.
    make_faces(*this);
    corner_vertex_count = number_vertices(shape, vertices);
    Scratch<2048> scratch(memory);
    make_groups(*this, scratch.memory());
    list_seams(*this);
    fill_buckets(*this, layout, scratch.memory());
}

void Tile::set_distances(std::span<const Distances> baked) {
    Vector<Distances>& whole = uncut ? uncut->distances : distances;
    reset_to_room(whole, baked.size());
    whole.assign(baked.begin(), baked.end());
    if (!uncut) return;
    reset_to_room(distances, baked.empty() ? 0 : corner_vertex_count);
    if (baked.empty()) return;
    Vector<std::uint32_t> baked_vertices(vertices.get_allocator());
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
    return sizeof(Tile) + bytes_of(shape) + held_bytes(faces) + held_bytes(edges) + held_bytes(groups) +
           held_bytes(borders) + held_bytes(link_arcs) + held_bytes(seams) + held_bytes(buckets) +
           held_bytes(distances) + held_bytes(vertices) +
           (uncut ? sizeof(Uncut) + bytes_of(uncut->shape) + held_bytes(uncut->pieces) +
                        held_bytes(uncut->distances)
                  : 0);
}

void Tile::regroup() {
    reset_to_room(groups, 0);
    make_groups(*this, groups.get_allocator().resource());
    flags_hash = 0;
    for (std::size_t polygon = 0; polygon < faces.size(); ++polygon) {
        const PolygonFlags changed = faces[polygon].flags ^ shape.surfaces[faces[polygon].surface].flags;
        if (changed != 0) flags_hash += mix(std::uint64_t{polygon} << 16U | changed);
    }
}

}  // namespace wend::detail
