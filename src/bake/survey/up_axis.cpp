// Gravity makes one axis unlike the other two. Floors face along it, with nothing to face them or with most
// of them low down, and walls face every way across it. A level is on its side if z is like that and y is
// not.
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

    /// Whether anything speaks for y: floors with no underside, level floors among walls that are turned, a
    /// stack of storeys, or the height of a room or a tower. A level that is lopsided in x or y says nothing
    /// by being so in z.
    [[nodiscard]] bool may_stand_on_y() const {
        if (y.seen < 1e-3 * area && y.level < 1) return false;
        if (y.net > 0.3 * y.seen || y.net > std::max(0.02 * area, 2 * z.net) || y.is_lopsided()) return true;
        if (has_no_level_floor()) return false;
        const bool turned = z.level < 0.1 * y.level && (!is_terrain() || y.level >= 0.05 * area);
        const bool storeys = y.has_partitions(0.4) && !x.has_partitions(0.1);
        // A bare room on its side is no deeper than a room is high, if it is in metres.
        const bool hall = size.z > 4.5 && size.y < 100 && !x.has_partitions(0.05) && !y.has_partitions(0.05);
        return turned || storeys || hall || size.y < 5 || size.y > 2.5 * size.x || x.is_lopsided();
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

/// Whether some level faces are a flight of like treads, with y up. On its side a stair has its rise and its
/// run exchanged, and no run is as short as these rises.
bool has_stairs_on_y(std::span<const LevelPart> level, double least_tread, Memory* memory) {
    constexpr std::array rises{100, 230};  // Millimetres.
    Vector<std::pair<std::int64_t, double>> faces(memory);
    for_each_facet(level, false, [&](const LevelTriangle& facet) {
        const Vec3 normal = facet.normal();
        if (normal.y > level_cosine * length(normal))
            faces.emplace_back(std::llround(facet.at[0].y * 1000), normal.y);
    });
    std::ranges::sort(faces);
    std::pair<std::int64_t, double> below{INT64_MIN / 2, 0};
    int flight = 0;
    for (auto face = faces.begin(); face != faces.end() && flight < 3;) {
        std::pair tread{face->first, 0.0};
        for (; face != faces.end() && face->first <= tread.first + 1; ++face) tread.second += face->second;
        const std::int64_t rise = tread.first - below.first;
        const bool alike =
            tread.second > least_tread && std::abs(tread.second - below.second) < 0.02 * tread.second;
        flight = alike && rise >= rises[0] && rise <= rises[1] ? flight + 1 : 0;
        below = tread;
    }
    return flight == 3;
}

}  // namespace

bool lies_on_its_side(std::span<const LevelPart> level, bool among_others, Memory* memory) {
    const Build build(level);
    const double width = std::min(build.size.x, build.size.y);
    if (width < 2 || build.may_stand_on_y()) return false;
    if (among_others && (width < 6 || build.size.z < 2 || build.z.level < 0.05 * build.area)) return false;
    if (!among_others && build.is_bare_ground()) return true;
    return build.has_walls_all_round_z() && (build.stands_on_z() || build.has_rooms_on_z()) &&
           !has_stairs_on_y(level, 0.002 * build.y.level, memory);
}

}  // namespace wend::detail
