#include "mesh/tile.hpp"

#include <bit>
#include <tuple>

#include "base/hash.hpp"
#include "base/union_find.hpp"

namespace wend::detail {
namespace {

constexpr std::int32_t max_bucket_side = 32;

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
                              .area = tile.shape.surfaces[polygon.surface].area});
    }
}

void make_groups(Tile& tile, Memory* memory) {
    UnionFind joined(memory);
    joined.reset(tile.faces.size());
    for (const Corner& corner : tile.shape.corners) {
        if (corner.twin >= Corner::seam) continue;
        const std::uint32_t other = tile.shape.corners[corner.twin].polygon;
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
    const Vector<Corner>& corners = tile.shape.corners;
    const auto side_of = [&](const SeamSpan& span) {
        const Point from = corners[span.corner].at;
        if (from.x == corners[tile.shape.next(span.corner)].at.x) return from.x == 0 ? 0 : 1;
        return from.z == 0 ? 2 : 3;
    };
    for (std::uint32_t corner = 0; corner < corners.size(); ++corner) {
        if (corners[corner].twin != Corner::seam) continue;
        const Point a = corners[corner].at;
        const Point b = corners[tile.shape.next(corner)].at;
        const auto [low, high] = a.x == b.x ? std::minmax(a.z, b.z) : std::minmax(a.x, b.x);
        tile.seams.push_back({low, high, corner});
        for (int side = side_of(tile.seams.back()); side < side_count; ++side) ++tile.seam_starts[side + 1];
    }
    std::ranges::sort(tile.seams, {},
                      [&](const SeamSpan& span) { return std::tuple(side_of(span), span.low, span.corner); });
}

template <class Visit>
void for_each_listing(const Tile& tile, Visit visit) {
    for (std::uint32_t polygon = count_of(tile.faces); polygon-- > 0;) {
        const Point low = tile.bucket_at(tile.faces[polygon].min.vec());
        const Point high = tile.bucket_at(tile.faces[polygon].max.vec());
        for (std::int32_t z = low.z; z <= high.z; ++z) {
            for (std::int32_t x = low.x; x <= high.x; ++x) visit(z * tile.bucket_side + x, polygon);
        }
    }
}

void fill_buckets(Tile& tile, const Layout& layout) {
    tile.bucket_shift =
        static_cast<std::int32_t>(std::bit_width(static_cast<std::uint32_t>(layout.tile_quanta - 1)));
    while (tile.bucket_side < max_bucket_side &&
           std::cmp_less(tile.bucket_side * tile.bucket_side, tile.faces.size())) {
        --tile.bucket_shift;
        tile.bucket_side = ((layout.tile_quanta - 1) >> tile.bucket_shift) + 1;
    }
    Vector<std::uint32_t>& buckets = tile.buckets;
    buckets.assign(tile.bucket_side * tile.bucket_side + 1, 0);
    for_each_listing(tile, [&](std::int32_t bucket, std::uint32_t) { ++buckets[bucket]; });
    std::uint32_t end = count_of(buckets);
    for (std::uint32_t& entry : buckets) entry = end += entry;
    buckets.reserve(end);
    buckets.resize(end);
    for_each_listing(
        tile, [&](std::int32_t bucket, std::uint32_t polygon) { buckets[--buckets[bucket]] = polygon; });
}

std::size_t bytes_of(const TileShape& shape) {
    return held_bytes(shape.surfaces) + held_bytes(shape.patches) + held_bytes(shape.heights) +
           held_bytes(shape.polygons) + held_bytes(shape.corners) + held_bytes(shape.links);
}

}  // namespace

Tile::Tile(const TileShape& source, const Layout& layout, Memory* memory)
    : shape(memory),
      origin{source.coord.x * layout.tile_quanta, source.coord.z * layout.tile_quanta},
      faces(memory),
      edges(memory),
      groups(memory),
      borders(memory),
      hops(memory),
      seams(memory),
      buckets(memory) {
    shape = source;  // Assignment keeps this tile's memory resource.
    make_faces(*this);
    make_groups(*this, memory);
    list_seams(*this);
    fill_buckets(*this, layout);
}

std::size_t Tile::bytes() const {
    return sizeof(Tile) + bytes_of(shape) + held_bytes(faces) + held_bytes(edges) + held_bytes(groups) +
           held_bytes(borders) + held_bytes(hops) + held_bytes(seams) + held_bytes(buckets) +
           (uncut ? sizeof(Uncut) + bytes_of(uncut->shape) + held_bytes(uncut->pieces) : 0);
}

void Tile::regroup() {
    reset_to_room(groups, 0);
    make_groups(*this, groups.get_allocator().resource());
    flags_hash = 0;
    for (std::uint64_t polygon = 0; polygon < faces.size(); ++polygon) {
        if (faces[polygon].flags != 0) flags_hash += mix(polygon << 16U | faces[polygon].flags);
    }
}

}  // namespace wend::detail
