#include "mesh/tile/tile_shape.hpp"

namespace wend::detail {

bool is_convex(std::span<const Corner> ring) {
    struct Side {
        std::int64_t x;
        std::int64_t z;

        /// 1 if it goes towards lower x or, failing that, lower z.
        [[nodiscard]] std::uint64_t falls() const {
            return static_cast<std::uint64_t>((x << 32U) + z) >> 63U;
        }
    };
    Point at = ring.back().at;
    Side before{at.x - ring[ring.size() - 2].at.x, at.z - ring[ring.size() - 2].at.z};
    std::uint64_t fell = before.falls();
    std::uint64_t laps = 0;
    for (const Corner& corner : ring) {
        const Side side{corner.at.x - at.x, corner.at.z - at.z};
        const std::int64_t bend = before.z * side.x - before.x * side.z;
        if (bend <= 0 && (bend < 0 || before.x * side.x + before.z * side.z <= 0)) return false;
        laps += fell & ~side.falls();
        fell = side.falls();
        before = side;
        at = corner.at;
    }
    return laps == 1;
}

bool has_countable_area(const TileShape& shape) {
    std::int64_t room = std::int64_t{1} << 62;
    return std::ranges::all_of(
        shape.polygons, [&](const Polygon& polygon) { return (room -= shape.twice_area(polygon)) >= 0; });
}

}  // namespace wend::detail
