#include <wend/wend.hpp>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "bench/peer/ground_points.hpp"
#include "bench/peer/levels.hpp"
#include "bench/peer/navigator.hpp"
#include "bench/peer/recast_mesh.hpp"
#include "peer/oracles.hpp"
#include "scenes/forest.hpp"
#include "support/public_data.hpp"

namespace wend::testing {
namespace {

constexpr std::size_t point_count = 1000;
constexpr std::size_t goals_a_point = 2;

/// Too short to snap through a wall or onto another storey.
constexpr Reach tight{.across = 0.5, .vertical = 1};

std::string text(Vec3 point) {
    std::ostringstream out;
    out << point.x << ',' << point.y << ',' << point.z;
    return out.str();
}

/// Points of the level's own ground that Detour's mesh covers, those inside solids aside.
std::vector<Vec3> standing_points(const scenes::Level& level, peer::Navigator& detour) {
    const peer::GroundPoints ground(level);
    std::vector<Vec3> points;
    Random random(1);
    for (std::size_t drawn = 0; drawn < 100 * point_count && points.size() < point_count; ++drawn) {
        const Vec3 point = ground.draw(random);
        const std::optional<peer::Spot> spot = detour.nearest(point);
        if (!spot || plan_distance(spot->position, point) > 0.01) continue;
        // Detour holds its reach against a polygon's box, so it may land on a ramp far overhead.
        if (std::abs(spot->position.y - point.y) > tight.vertical) continue;
        if (!inside_solid(level, point + Vec3{0, Walker::person().height / 2, 0})) points.push_back(point);
    }
    return points;
}

void expect_on_mesh(const NavMesh& mesh, MeshQuery& query, const Route& route, Vec3 from, Vec3 to) {
    SCOPED_TRACE("from " + text(from) + " to " + text(to));
    std::vector<Vec3> corners;
    for (const RoutePoint& point : route.points()) corners.push_back(point.position);
    MeshPoint here = query.nearest(from, {.reach = tight}).value();
    const PolygonRef last = query.nearest(to, {.reach = tight})->polygon;
    const std::optional<Vec3> astray = leaves_mesh(mesh, corners, here.polygon, last);
    ASSERT_FALSE(astray) << "the path leaves the mesh at " << text(astray.value_or(Vec3{}));
    for (const Vec3 corner : corners) {
        const StraightLine line = query.straight(here, corner).value();
        ASSERT_TRUE(line.clear) << "towards " << text(corner) << " it stops at " << text(line.stop.position);
        here = line.stop;
    }
}

/// Up to `goals_a_point` for each point, so that a small upper floor counts for its share of the points and
/// not for the square of that.
std::vector<std::pair<Vec3, Vec3>> pairs_connected_by(peer::Navigator& detour, std::span<const Vec3> points) {
    std::vector<std::pair<Vec3, Vec3>> pairs;
    for (std::size_t from = 0; from < points.size(); ++from) {
        const std::size_t enough = pairs.size() + goals_a_point;
        for (std::size_t ahead = 1; ahead < points.size() && pairs.size() < enough; ++ahead) {
            const Vec3 to = points[(from + ahead) % points.size()];
            if (detour.find_path(points[from], to) == peer::Arrival::complete)
                pairs.emplace_back(points[from], to);
        }
    }
    return pairs;
}

void compare_with_detour(const scenes::Level& level) {
    const peer::RecastMesh recast(level, {.tile_size = 32, .cell_height = 0.1});
    const auto detour = peer::navigate(recast, tight);
    const auto pairs = pairs_connected_by(*detour, standing_points(level, *detour));
    ASSERT_GT(pairs.size(), point_count);

    const NavMesh mesh = bake(level.ground()).value();
    MeshQuery query(mesh);
    Route route;
    std::size_t lost = 0;
    std::string examples;
    for (const auto& [from, to] : pairs) {
        const PathStatus status = query.find_path(from, to, route, {.reach = tight});
        if (status == PathStatus::complete) {
            ASSERT_NO_FATAL_FAILURE(expect_on_mesh(mesh, query, route, from, to));
        } else if (++lost <= 10) {
            examples +=
                "  from " + text(from) + " to " + text(to) + ": " + std::string(to_string(status)) + '\n';
        }
    }
    std::cout << "Wend connects " << pairs.size() - lost << " of Detour's " << pairs.size() << " pairs\n"
              << examples;
    EXPECT_LE(lost * 100, pairs.size() * 2);
}

TEST(Differential, SmallForest) { compare_with_detour(scenes::forest(160)); }

class PublicLevels : public ::testing::TestWithParam<std::size_t> {};

TEST_P(PublicLevels, WendConnectsWhatDetourDoesAndStaysOnTheMesh) {
    SKIP_WITHOUT_PUBLIC_DATA();
    compare_with_detour(peer::public_levels.at(GetParam()).read(public_data()));
}

INSTANTIATE_TEST_SUITE_P(Differential, PublicLevels,
                         ::testing::Range<std::size_t>(0, peer::public_levels.size()), [](const auto& test) {
                             std::string name = peer::public_levels.at(test.param).name();
                             std::ranges::replace(name, '-', '_');
                             return name;
                         });

}  // namespace
}  // namespace wend::testing
