// Finds the polygons of one tile that are near a place, by its buckets.
#pragma once

#include "base/simd.hpp"
#include "mesh/tile/tile.hpp"

namespace wend::detail {

/// A rectangle in whole quanta, which a face's bounds touch just when they touch the rectangle itself.
struct LatticeWindow {
    explicit LatticeWindow(const Rect& rect)
        : first{whole(rect.min.x), whole(rect.min.z)},
          least{first.x + static_cast<std::int32_t>(first.x < rect.min.x),
                first.z + static_cast<std::int32_t>(first.z < rect.min.z)},
          most{whole(rect.max.x), whole(rect.max.z)} {}

    Point first;  ///< Its low corner, rounded down.
    Point least;  ///< The same, rounded up.
    Point most;   ///< Its high corner, rounded down.

private:
    /// No tile reaches the limits.
    static std::int32_t whole(double quanta) { return floor_within(quanta, -max_lattice, max_lattice); }
};

/// The x and z of its `min`, and then of its `max`.
inline Int4 packed_bounds(const Face& face) {
    static_assert(offsetof(Face, min) == 0 && offsetof(Face, max) == sizeof(Point));
    Int4 bounds;
    std::memcpy(&bounds, &face, sizeof bounds);
    return bounds;
}

/// Calls `visit` with each of a list's polygons whose four bounds are all from `low` to `high`. Several are
/// tested at a time, since a branch on each could not be foreseen.
template <class Visit>
void for_each_bounded(const Tile& tile, std::span<const std::uint32_t> polygons, Int4 low, Int4 high,
                      Visit& visit) {
    constexpr std::size_t batch = 32;
    const Face* const faces = tile.faces.data();
    for (std::size_t first = 0; first < polygons.size(); first += batch) {
        unsigned found = 0;
        for (std::size_t index = std::min(first + batch, polygons.size()); index-- > first;) {
            const Int4 bounds = packed_bounds(faces[polygons[index]]);
            found = 2 * found + static_cast<unsigned>(!any((bounds < low) | (bounds > high)));
        }
        for (; found != 0; found &= found - 1) visit(Place{&tile, polygons[first + std::countr_zero(found)]});
    }
}

/// Calls `visit` once with each of a tile's polygons whose bounds touch `rect`.
template <class Visit>
void for_each_polygon(const Tile& tile, const Rect& rect, Visit visit) {
    if (rect.empty()) return;
    const LatticeWindow window(rect);
    const Point low = tile.bucket_at(window.first);
    const Point high = tile.bucket_at(window.most);
    const Int4 most{window.most.x, window.most.z, INT32_MAX, INT32_MAX};
    // A polygon that starts before a bucket has been met already, unless that is the first.
    const auto start = [&](std::int32_t bucket, std::int32_t first, std::int32_t origin) {
        return bucket == first ? origin : origin + (bucket << tile.bucket_shift);
    };
    for (Point bucket = low; bucket.z <= high.z; ++bucket.z) {
        for (bucket.x = low.x; bucket.x <= high.x; ++bucket.x) {
            const Int4 least{start(bucket.x, low.x, tile.origin.x), start(bucket.z, low.z, tile.origin.z),
                             window.least.x, window.least.z};
            for_each_bounded(tile, tile.polygons_near(bucket), least, most, visit);
        }
    }
}

}  // namespace wend::detail
