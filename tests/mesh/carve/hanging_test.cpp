// Obstacles that are over the baked walker's head, but not over a taller body's.
#include "mesh/streamed.hpp"
#include "support/low_ground.hpp"
#include "support/seeds.hpp"

namespace wend::testing {
namespace {

NavMesh tall_meadow() { return baked(meadow().ground(), {.tile_size = 16, .more_heights = {2.5, 4}}); }

Block lamp(double y) { return {.base = {16, y, 10}, .size = {2, 0.5, 2}}; }

TEST(HangingObstacles, LowerTheGroundAndFollowTheirMoves) {
    NavMesh mesh = tall_meadow();
    const std::uint64_t bare = mesh.hash();
    const double area = mesh.walkable_area();
    const ObstacleId id = mesh.add_obstacle(lamp(9)).value();
    for (const auto& [y, lowness] : {std::pair{2.0, 2}, {3, 1}, {4.1, 0}, {1.7, -1}, {-2, 0}, {2.4, 2}}) {
        SCOPED_TRACE(y);
        mesh.move_obstacle(id, lamp(y)).value();
        mesh.update();
        for (const double x : {14.66, 15.5, 17.34}) EXPECT_EQ(lowness_at(mesh, {x, 0, 10}), lowness);
        for (const double x : {14.55, 17.45}) EXPECT_EQ(lowness_at(mesh, {x, 0, 10}), 0);
        EXPECT_EQ(std::abs(mesh.walkable_area(1) - area) < 1e-6, lowness >= 0);
        EXPECT_EQ(mesh.hash() == bare, lowness == 0);
        expect_convex_and_joined(mesh);
    }
    mesh.remove_obstacle(id).value();
    mesh.update();
    EXPECT_EQ(mesh.hash(), bare);
}

TEST(HangingObstacles, KeepAreasAndFlagsAndAreSaved) {
    NavMesh mesh = tall_meadow();
    mesh.add_obstacle(Cylinder{{15, 0, 10}, 0.5, 1, 7}).value();
    mesh.update();
    mesh.set_flags(mesh.bounds(), 1, 4).value();
    mesh.set_flags(mesh.bounds(), 7, 2).value();
    const double painted = mesh.walkable_area(7);
    mesh.add_obstacle(lamp(3)).value();
    mesh.update();
    EXPECT_NEAR(mesh.walkable_area(7), painted, 0.02);
    EXPECT_EQ(lowness_at(mesh, {15, 0, 10}), 1);
    EXPECT_EQ(lowness_at(mesh, {14.55, 0, 10}), 0);
    std::pmr::vector<PolygonRef> polygons;
    mesh.polygons(polygons);
    for (const PolygonRef polygon : polygons)
        EXPECT_EQ(mesh.polygon_flags(polygon).value(), mesh.polygon_area(polygon).value() == 7 ? 2 : 4);

    EXPECT_EQ(NavMesh::load(mesh.save().value()).value().hash(), mesh.hash());
    std::pmr::vector<std::byte> snapshot;
    mesh.snapshot(snapshot).value();
    NavMesh other = tall_meadow();
    other.restore(snapshot).value();
    EXPECT_EQ(other.hash(), mesh.hash());
    EXPECT_TRUE(refused_with(baked(meadow().ground(), {.tile_size = 16}).restore(snapshot),
                             ErrorCode::bad_data, "other settings"));
}

TEST(HangingObstacles, WorkOnAMeshOfPolygons) {
    const std::array<Vec3, 3> corners{{{0, 0, 0}, {0, 0, 40}, {60, 0, 0}}};
    const std::array<std::uint32_t, 3> indices{0, 1, 2};
    const std::array<PolygonFlags, 1> flags{5};
    const Polygons polygons{.positions = corners, .indices = indices, .flags = flags};
    EXPECT_TRUE(refused_with(NavMesh::from_polygons(polygons, {.more_heights = {1}}), ErrorCode::bad_argument,
                             "more_heights"));
    NavMesh mesh = NavMesh::from_polygons(polygons, {.more_heights = {4, 2.5}}).value();
    mesh.add_obstacle(lamp(3)).value();
    mesh.update();
    const NavMesh loaded = NavMesh::load(mesh.save().value()).value();
    EXPECT_EQ(lowness_at(loaded, {16, 0, 10}), 1);
    std::pmr::vector<PolygonRef> all;
    loaded.polygons(all);
    for (const PolygonRef polygon : all) EXPECT_EQ(loaded.polygon_flags(polygon).value(), 5);
}

/// Under the roof and the obstacles below, if they were larger by some metres.
int lowness_within(std::span<const Cylinder> all, Vec3 point, double slack) {
    double room = point.z < 10.35 + slack ? 3 : HUGE_VAL;
    for (const Cylinder& one : all) {
        if (one.area == 0 && plan_distance(one.base, point) < one.radius + 0.35 + slack)
            room = std::min(room, one.base.y - point.y - slack);
    }
    return (room < 4 ? 1 : 0) + (room < 2.5 ? 1 : 0);
}

/// With few the tile is cut whole, and with many in parcels. The ground slopes, and a roof is baked over
/// some.
TEST(HangingObstacles, GiveEachPointTheLowestOfThoseOverIt) {
    scenes::Level level;
    level.add_ramp({0, 0}, {30, 30}, 0, 3);
    level.add_ramp({0, 0}, {30, 10}, 3, 6, 0);
    for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
        SCOPED_TRACE(seed);
        NavMesh mesh = baked(level.ground(), {.min_island = 0, .more_heights = {2.5, 4}});
        Random random(seed);
        std::vector<Cylinder> all;
        while (all.size() < (seed % 2 == 0 ? 10U : 90U)) {
            all.push_back({{random.between(0, 30), random.between(2, 7), random.between(0, 30)},
                           random.between(0.2, all.size() < 4 ? 12 : 2),
                           3,
                           all.size() % 5 == 4 ? 3 : 0});
            mesh.add_obstacle(all.back()).value();
        }
        mesh.update();
        expect_convex_and_joined(mesh);
        for_each_sample(mesh, 0.3, [&](int lowness, double, Vec3 point) {
            ASSERT_GE(lowness, lowness_within(all, point, -0.03));
            ASSERT_LE(lowness, lowness_within(all, point, 0.15));
        });
    }
}

}  // namespace
}  // namespace wend::testing
