// Gravity makes one axis unlike the other two. Floors face along it, with nothing to face them or with most
// of them low down, and walls face every way across it. A level is on its side if z is like that and y is
// not.
#include "bake/survey/doorways.hpp"
#include "bake/survey/facets.hpp"

namespace wend::detail {
namespace {

/// Square metres of a level's faces, as they are seen along one axis.
struct Aspect {
    double seen = 0;    ///< From both ends.
    double net = 0;     ///< Facing forward, less facing back. A closed shape adds nothing.
    double level = 0;   ///< Facing squarely forward.
    double inner = 0;   ///< Of `seen`, what is not near either end of the level.
    double moment = 0;  ///< `seen`, weighted by its place, from 0 at the low end to 1 at the high.
    double square = 0;  ///< The area, weighted by the square of its normal's part along the axis.

    void add(double normal, double area, double place) {
        const double size = std::abs(normal);
        seen += size;
        net += normal;
        level += normal > level_cosine * area ? area : 0;
        inner += std::abs(place - 0.5) < 0.4 ? size : 0;
        moment += size * place;
        square += normal * (normal / area);
    }
    [[nodiscard]] double mean_place() const { return seen > 0 ? moment / seen : 0.5; }
    [[nodiscard]] bool is_lopsided() const { return std::abs(mean_place() - 0.5) > 0.19; }
    [[nodiscard]] bool has_partitions(double share) const { return inner > share * seen; }
};

struct Build {
    explicit Build(std::span<const LevelPart> level) {
        const Box bounds = bounds_of(level);
        size = bounds.max - bounds.min;
        const auto inverse = [](double extent) { return 1 / std::max(extent, 1e-3); };
        const Vec3 per_metre{inverse(size.x), inverse(size.y), inverse(size.z)};
        for_each_facet(level, false, [&](const LevelTriangle& facet) {
            const Vec3 normal = facet.normal();
            const double part = length(normal);
            if (part == 0) return;
            const Vec3 at = facet.middle() - bounds.min;
            ++faces;
            area += part;
            askew += normal.x * (normal.y / part);
            x.add(normal.x, part, at.x * per_metre.x);
            y.add(normal.y, part, at.y * per_metre.y);
            z.add(normal.z, part, at.z * per_metre.z);
        });
    }

    [[nodiscard]] bool has_no_floor_at_all() const { return y.seen < 1e-3 * area && y.level < 1; }
    /// Floors with no underside.
    [[nodiscard]] bool has_ground_on_y() const {
        return !has_no_floor_at_all() && (y.net > 0.3 * y.seen || y.net > std::max(0.02 * area, 2 * z.net));
    }
    [[nodiscard]] bool is_tall() const { return size.y > 2.5 * size.x; }

    /// Whether anything else speaks for y: level floors among walls that are turned, a
    /// stack of storeys, or the height of a room or a tower. A level that is lopsided in x or y says nothing
    /// by being so in z.
    [[nodiscard]] bool may_stand_on_y() const {
        if (has_no_floor_at_all()) return false;
        if (y.is_lopsided()) return true;
        if (has_no_level_floor()) return false;
        const bool turned = z.level < 0.1 * y.level && (!is_terrain() || y.level >= 0.05 * area);
        const bool storeys = y.has_partitions(0.4) && !x.has_partitions(0.1);
        // A bare room on its side is no deeper than a room is high, if it is in metres.
        const bool hall = size.z > 4.5 && size.y < 100 && !x.has_partitions(0.05) && !y.has_partitions(0.05);
        return turned || storeys || hall || size.y < 5 || is_tall() || x.is_lopsided();
    }

    /// With z up, whether walls face one way at most 2.5 times as much as they face across it, at any turn.
    /// The sides of a shaft, the shelves on a wall and the floors of a narrow building do not.
    [[nodiscard]] bool has_walls_all_round_z() const {
        const double spread = length(VecXZ{x.square - y.square, 2 * askew});
        return spread < (2.5 - 1) / (2.5 + 1) * (x.square + y.square);
    }

    [[nodiscard]] bool has_no_level_floor() const { return y.level < 0.005 * area; }
    [[nodiscard]] bool is_terrain() const {
        return z.net > 0.25 * area && z.net > 0.9 * z.seen && z.level < 0.5 * z.seen;
    }
    [[nodiscard]] bool is_bare_ground() const {
        return (is_terrain() || z.level > 0.98 * area) && has_no_level_floor();
    }
    /// A few blocks can fall into any pattern by chance.
    [[nodiscard]] bool is_simple() const { return faces < 150; }
    [[nodiscard]] bool is_low(double share) const { return size.z < share * std::min(size.x, size.y); }
    [[nodiscard]] bool faces_most_on_z() const { return z.seen > 0.8 * std::max(x.seen, y.seen); }
    [[nodiscard]] bool has_partitions(double share) const {
        return x.has_partitions(share) && y.has_partitions(share);
    }

    /// Ground at the low end of z, with things standing on it.
    [[nodiscard]] bool stands_on_z() const {
        const double highest = is_simple() && z.net < 0.5 * z.seen ? 0.2 : 0.4;
        if (z.mean_place() > std::min(highest, y.mean_place() - 0.02)) return false;
        const bool open = z.net > std::max({0.025 * area, 1.5 * std::abs(x.net), 1.5 * std::abs(y.net)});
        const bool turned = has_no_level_floor() && z.level > 0.05 * area;
        // A small room has more wall than floor.
        const bool tray = is_low(0.65) && z.mean_place() < 0.15 && z.seen > 0.5 * std::max(x.seen, y.seen);
        return turned || tray || (faces_most_on_z() && (open || is_low(0.65))) ||
               (open && has_partitions(0.3));
    }

    /// Rooms side by side, between a floor and a ceiling.
    [[nodiscard]] bool has_rooms_on_z() const {
        const double lean = std::max(std::abs(x.mean_place() - 0.5), std::abs(y.mean_place() - 0.5));
        return !is_simple() && size.z > 2.2 && size.y < 1.8 * size.x && lean < 0.12 && is_low(0.45) &&
               faces_most_on_z() && has_partitions(0.2);
    }

    Vec3 size;
    std::size_t faces = 0;
    double area = 0;
    double askew = 0;  ///< The area, weighted by the product of its normal's x and y.
    Aspect x;
    Aspect y;
    Aspect z;
};

/// The level faces at one height, with y up.
struct Tier {
    std::int64_t height;  ///< Millimetres.
    double area;
};

/// From the lowest.
Vector<Tier> tiers_on_y(std::span<const LevelPart> level, Memory* memory) {
    Vector<std::pair<std::int64_t, double>> faces(memory);
    for_each_facet(level, false, [&](const LevelTriangle& facet) {
        const Vec3 normal = facet.normal();
        if (normal.y > level_cosine * length(normal))
            faces.emplace_back(std::llround(facet.at[0].y * 1000), normal.y);
    });
    std::ranges::sort(faces);
    Vector<Tier> tiers(memory);
    for (const auto& [height, area] : faces) {
        if (tiers.empty() || height > tiers.back().height + 1) tiers.push_back({height, 0});
        tiers.back().area += area;
    }
    return tiers;
}

/// Whether some are a flight of like treads. On its side a stair has its rise and its run exchanged, and no
/// run is as short as these rises.
bool has_stairs(std::span<const Tier> tiers, double least_tread) {
    constexpr std::array rises{100, 230};  // Millimetres.
    int flight = 0;
    for (std::size_t i = 1; i < tiers.size() && flight < 3; ++i) {
        const auto [below, tread] = std::pair(tiers[i - 1], tiers[i]);
        const std::int64_t rise = tread.height - below.height;
        const bool alike = tread.area > least_tread && std::abs(tread.area - below.area) < 0.02 * tread.area;
        flight = alike && rise >= rises[0] && rise <= rises[1] ? flight + 1 : 0;
    }
    return flight == 3;
}

/// Whether one, a room's height from the first and the last, goes right across a shallow level, as in a
/// doll's house. As a wall it would have no way through.
bool has_unbroken_storey(std::span<const Tier> tiers, Vec3 size) {
    if (size.z > 6 || tiers.empty() ||
        std::min(tiers.front().area, tiers.back().area) < 0.6 * size.x * size.z)
        return false;
    return std::ranges::any_of(tiers, [&](const Tier& tier) {
        return tier.area > 0.99 * tiers.front().area &&
               std::min(tier.height - tiers.front().height, tiers.back().height - tier.height) > 2000;
    });
}

}  // namespace

bool lies_on_its_side(std::span<const LevelPart> level, bool among_others, Memory* memory) {
    const Build build(level);
    const double width = std::min(build.size.x, build.size.y);
    if (width < 2 || build.has_ground_on_y()) return false;
    if (among_others && (width < 6 || build.size.z < 2 || build.z.level < 0.05 * build.area)) return false;
    const bool unlike_y = !build.may_stand_on_y();
    if (unlike_y && !among_others && build.is_bare_ground()) return true;
    const bool by_shape =
        unlike_y && build.has_walls_all_round_z() && (build.stands_on_z() || build.has_rooms_on_z());
    // With y up, each would be a hatch or a long window that is flush with a wall.
    const Doorways doorways = find_doorways(level, true);
    const bool by_doorways =
        build.has_no_level_floor() ? doorways.any : doorways.into_a_room && !build.is_tall();
    if (!by_shape && !by_doorways) return false;
    const Vector<Tier> tiers = tiers_on_y(level, memory);
    return (doorways.any || !has_unbroken_storey(tiers, build.size)) &&
           !has_stairs(tiers, 0.002 * build.y.level) && !find_doorways(level, false).any;
}

}  // namespace wend::detail
