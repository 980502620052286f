// Ground that a bake drops, and why.
#include "support/worlds.hpp"

namespace wend::testing {
namespace {

TEST(Islands, UnderTheSmallestSizeGoEvenWhereSeamsCutThem) {
    scenes::Level level;
    level.add_floor({-2, -2}, {2, 2}, 0);
    level.add_floor({10, 10}, {14, 14}, 0);
    level.add_floor({29.5, -2.5}, {34.5, 2.5}, 0);
    const NavMesh mesh = baked(level.ground(), {.min_island = 15});
    EXPECT_EQ(mesh.island_count(), 1U);
    EXPECT_NEAR(mesh.walkable_area(), 4.3 * 4.3, 0.6);
    EXPECT_FALSE(is_walkable(MeshQuery(mesh), {0.5, 0, 0.5}));
    EXPECT_EQ(baked(level.ground(), {.min_island = 10}).island_count(), 3U);
}

TEST(Explain, NamesWhatDroppedTheGround) {
    scenes::Level level = meadow();
    level.add_ramp({2, 2}, {4, 8}, 0, 3);
    level.add_box({10, 1.2, 2}, {14, 1.4, 8});
    level.add_box({20, 0, 2}, {26, 5, 8});
    level.add_box({30, 0, 2}, {31.5, 1, 3.5});
    level.add_floor({2, 12}, {8, 18}, 0, 0);
    Ground ground = level.ground();
    ground.add_cylinder({{15, 0, 15}, 2, 3}).value();
    const NavMesh mesh = baked(ground);
    const std::initializer_list<std::pair<Vec3, std::string_view>> cases{
        {{30, 1, 30}, "walkable"},    {{50, 0, 30}, "no_ground"}, {{3, 1.5, 5}, "slope"},
        {{12, 0, 5}, "headroom"},     {{5, 0, 15}, "blocked"},    {{15, 0, 15}, "blocked"},
        {{23, 0, 5}, "inside_solid"}, {{19.9, 0, 5}, "wall"},     {{0.1, 0, 30}, "wall"},
        {{30.75, 1, 2.75}, "island"}, {{17.1, 0, 15}, "wall"}};
    for (const auto& [point, verdict] : cases)
        EXPECT_EQ(to_string(explain(mesh, ground, point).value().verdict), verdict) << point.x;
    EXPECT_NEAR(explain(mesh, ground, {3, 1.5, 5}).value().measured, 56.31, 0.01);
    EXPECT_NEAR(explain(mesh, ground, {12, 0, 5}).value().measured, 1.2, 1e-4);
}

TEST(Explain, BlamesALowCeilingBesideThePointAndNotAWall) {
    scenes::Level level = meadow();
    level.add_box({10, 1.7, 2}, {14, 2.4, 8});
    const Ground ground = level.ground();
    const Explanation found = explain(baked(ground), ground, {9.8, 0, 5}).value();
    EXPECT_EQ(found.verdict, Verdict::headroom);
    EXPECT_NEAR(found.measured, 1.7, 1e-3);
}

}  // namespace
}  // namespace wend::testing
