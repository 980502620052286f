// Size alone says nothing: mountains and towers are large too. A level is in a smaller unit if it has almost
// nothing of a person's size, and yet is built like rooms, with doorways, thin walls, ceilings or arches.
// Lengths here are in the level's own unit.
#include "bake/survey/doorways.hpp"
#include "bake/survey/probes.hpp"

namespace wend::detail {
namespace {

constexpr LengthUnit centimetres{"centimetres", 0.01};
constexpr LengthUnit millimetres{"millimetres", 0.001};

/// A triangle with a shorter side is detail that a level in metres would have.
constexpr double detail_side = 3;
/// The lowest rooms, in inches, centimetres and millimetres.
constexpr std::array lowest_room{80.0, 170.0, 1700.0};
/// A wall is this many times as tall and as long as it is thick. A block of a city is not.
constexpr double slenderness = 10;
/// A little under four inches.
constexpr double thinnest_wall = 3.9;

/// What a facet adds to the walls and the floors, by its area, and to the soffits, by their number.
double wall_area(const LevelTriangle& facet) {
    const Vec3 normal = facet.normal();
    return std::abs(normal.y) < upright_cosine * length(normal) ? length(normal) : 0;
}
double floor_area(const LevelTriangle& facet) {
    const Vec3 normal = facet.normal();
    return normal.y > level_cosine * length(normal) ? normal.y : 0;
}
/// The sloping underside of an arch, a beam or a moulding. Terrain and blocks have none, and a sky's are
/// larger.
double soffit_count(const LevelTriangle& facet) {
    const Vec3 normal = facet.normal();
    const double size = length(normal);
    const bool slopes = -normal.y > 0.1 * size && -normal.y < level_cosine * size;
    return slopes && facet.shortest_side() < lowest_room[1] ? 1 : 0;
}

struct Census {
    Census(std::span<const LevelPart> level, bool z_up) {
        for_each_facet(level, z_up, [&](const LevelTriangle& facet) {
            const double shortest = facet.shortest_side();
            ++faces;
            details += shortest < detail_side ? 1 : 0;
            details_in_tens += shortest < 10 * detail_side ? 1 : 0;
            area += length(facet.normal());
            walls += wall_area(facet);
            floors += floor_area(facet);
            soffits += soffit_count(facet);
        });
    }

    std::size_t faces = 0;
    std::size_t details = 0;
    std::size_t details_in_tens = 0;  ///< If every length were a tenth as great.
    double area = 0;
    double walls = 0;
    double floors = 0;
    double soffits = 0;
};

/// Calls `visit(number, facet, point)` for a point of each probe, spread evenly over `total` of `weight_of`.
template <class Visit>
void spread_probes(std::span<const LevelPart> level, bool z_up, double (*weight_of)(const LevelTriangle&),
                   double total, Visit visit) {
    constexpr std::size_t count = std::tuple_size_v<Probes>;
    std::size_t number = 0;
    double passed = 0;
    for_each_facet(level, z_up, [&](const LevelTriangle& facet) {
        passed += weight_of(facet);
        for (; number < count && (static_cast<double>(number) + 0.5) * total < passed * count; ++number) {
            // Steps of the plastic number's powers fill a square evenly; it is folded into the triangle.
            const auto step = [&](double size) {
                return std::fmod(size * static_cast<double>(number + 1), 1);
            };
            VecXZ share{step(0.7548776662), step(0.5698402910)};
            if (share.x + share.z > 1) share = VecXZ{1, 1} - share;
            visit(
                number, facet,
                facet.at[0] + (facet.at[1] - facet.at[0]) * share.x + (facet.at[2] - facet.at[0]) * share.z);
        }
    });
}

/// Clears the face that a probe starts on.
constexpr double lift = 0.01;

/// A height that a sixth of the probes found, and that few of those fell short of; or else 0.
double common_height(std::span<double> heights) {
    std::ranges::sort(heights);
    const auto found = heights.end() - std::ranges::upper_bound(heights, 0.0);
    return 6 * found < std::ssize(heights) ? 0 : *(heights.end() - found + found / 4);
}

double height_of_thin_walls(std::span<const LevelPart> level, bool z_up, double area) {
    Probes probes;
    std::array<double, std::tuple_size_v<Probes>> heights{};
    spread_probes(level, z_up, wall_area, area,
                  [&](std::size_t number, const LevelTriangle& facet, Vec3 point) {
                      const Vec3 size = facet.size();
                      const Vec3 inward = facet.normal() * (-1 / length(facet.normal()));
                      probes[number] = {point + inward * lift,
                                        inward * (std::min(size.y, length(plan(size))) / slenderness)};
                      heights[number] = size.y;
                  });
    cast_probes(level, z_up, probes);
    for (std::size_t i = 0; i < probes.size(); ++i) {
        const Probe& probe = probes[i];
        const bool thin =
            probe.reached <= 1 && !probe.met_front && probe.reached * length(probe.span) > thinnest_wall;
        // At the heights that inches give, real buildings come nearer to that.
        const bool slab = heights[i] < lowest_room[1] && probe.reached > 0.7;
        if (!thin || slab || heights[i] < lowest_room[0]) heights[i] = 0;
    }
    return common_height(heights);
}

/// Of probes that go straight up or down.
double common_headroom(std::span<const LevelPart> level, bool z_up, Probes& probes) {
    cast_probes(level, z_up, probes);
    std::array<double, std::tuple_size_v<Probes>> heights{};
    for (std::size_t i = 0; i < probes.size(); ++i) {
        const double height = probes[i].met_front ? probes[i].reached * std::abs(probes[i].span.y) : 0;
        heights[i] = height < lowest_room[1] ? 0 : height;
    }
    return common_height(heights);
}

/// The lid of the whole level, at `top`, may be its sky.
double height_of_ceilings(std::span<const LevelPart> level, bool z_up, double area, double top) {
    Probes probes;
    spread_probes(
        level, z_up, floor_area, area, [&](std::size_t number, const LevelTriangle& /*facet*/, Vec3 point) {
            probes[number] = {point + Vec3{0, lift, 0}, {0, std::max(top - point.y - 2 * lift, 0.0), 0}};
        });
    return common_headroom(level, z_up, probes);
}

double height_of_soffits(std::span<const LevelPart> level, bool z_up, double soffits, double bottom) {
    Probes probes;
    if (soffits < static_cast<double>(probes.size())) return 0;
    spread_probes(level, z_up, soffit_count, soffits,
                  [&](std::size_t number, const LevelTriangle& /*facet*/, Vec3 point) {
                      probes[number] = {point - Vec3{0, lift, 0}, {0, bottom - point.y, 0}};
                  });
    return common_headroom(level, z_up, probes);
}

}  // namespace

std::optional<LengthUnit> other_unit(std::span<const LevelPart> level, bool z_up) {
    const Box bounds = bounds_of(level);
    const double top = z_up ? bounds.max.z : bounds.max.y;
    const double bottom = z_up ? bounds.min.z : bounds.min.y;
    if (top - bottom < lowest_room[0]) return {};
    const Census census(level, z_up);
    if (4 * census.details > census.faces || census.walls == 0) return {};
    for (const LengthUnit unit : {centimetres, millimetres}) {
        if (find_doorways(level, z_up, unit.metres).any) return unit;
    }
    // The top of a lone thin wall is well under a sixteenth of its area.
    if (census.floors <= census.area / 16) return {};
    double height = height_of_thin_walls(level, z_up, census.walls);
    // Platforms in the sky have hardly any walls.
    if (height == 0 && 6 * census.walls > census.floors)
        height = height_of_ceilings(level, z_up, census.floors, top);
    // A soffit may be far lower than a room, so only the detail can tell its unit.
    const bool by_soffits = height == 0 && height_of_soffits(level, z_up, census.soffits, bottom) > 0;
    if (height == 0 && !by_soffits) return {};
    if ((by_soffits || height >= lowest_room[2]) && 4 * census.details_in_tens <= census.faces)
        return millimetres;
    return by_soffits || height >= lowest_room[1] ? centimetres : LengthUnit{"inches", 0.0254};
}

}  // namespace wend::detail
