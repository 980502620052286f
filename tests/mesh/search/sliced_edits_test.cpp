// A sliced search while the mesh changes.
#include "scenes/forest.hpp"
#include "support/seeds.hpp"
#include "support/worlds.hpp"

namespace wend::testing {
namespace {

const scenes::Forest wood{256};

Vec3 in_wood(double x, double z) { return {x, wood.height(x, z), z}; }

TEST(SlicedSearch, OutlastsEditsThatItDoesNotDependOn) {
    const Ground ground = wood.level().ground();
    NavMesh mesh = baked(ground, {.tile_size = 16});
    for (const bool exact : {false, true}) {
        MeshQuery query(mesh);
        Route route;
        PathStatus status =
            query.find_path(in_wood(100, 120), in_wood(160, 120), route, {.exact = exact, .budget = 5});
        const ObstacleId crate = mesh.add_obstacle(Cylinder{in_wood(245, 245), 1, 2}).value();
        Filter other;
        int slices = 0;
        for (; status == PathStatus::budget_spent; status = query.resume(route), ++slices) {
            mesh.move_obstacle(crate, Cylinder{in_wood(245, 245 - slices % 5), 1, 2}).value();
            mesh.update();
            other.set_cost(1, 1 + slices).value();
            mesh.set_filter(1, other).value();
            if (exact && slices == 3) bake_tile(mesh, ground, {0, 15}).value();
        }
        EXPECT_GT(slices, 5);
        EXPECT_EQ(status, PathStatus::complete);
        bake_tile(mesh, ground, {0, 15}).value();
    }
}

TEST(SlicedSearch, IsStaleOnceItsFilterItsGroundOrTheWayToItsGoalChanges) {
    const auto resumed_after = [](auto edit) {
        NavMesh mesh = baked(river_meadow(true), {.tile_size = 4});
        MeshQuery query(mesh);
        Route route;
        EXPECT_EQ(query.find_path({5, 0, 5}, {35, 0, 5}, route, {.budget = 3}), PathStatus::budget_spent);
        edit(mesh);
        mesh.update();
        return query.resume(route, unlimited);
    };
    Filter wary;
    wary.set_cost(2, 3).value();
    EXPECT_EQ(resumed_after([&](NavMesh& mesh) { mesh.set_filter(0, wary).value(); }), PathStatus::stale);
    EXPECT_EQ(resumed_after([](NavMesh& mesh) { mesh.add_obstacle(Cylinder{{7, 0, 6}, 0.3, 2}).value(); }),
              PathStatus::stale);
    EXPECT_EQ(resumed_after([](NavMesh& mesh) { mesh.add_obstacle(Cylinder{{20, 0, 30}, 3, 2}).value(); }),
              PathStatus::stale);
    EXPECT_EQ(resumed_after([](NavMesh& mesh) { mesh.add_obstacle(Cylinder{{20, 0, 30}, 0.3, 2}).value(); }),
              PathStatus::complete);
}

TEST(SlicedSearch, ThatEndsGivesAsGoodAPathAsAFreshOne) {
    const Ground ground = clutter(5, 25).ground();
    for (std::uint64_t seed = 0; seed < seeds(3); ++seed) {
        Random random(seed);
        NavMesh mesh = baked(ground, {.tile_size = 4});
        const auto somewhere = [&] { return Vec3{random.between(1, 39), 0, random.between(1, 39)}; };
        const ObstacleId crate = mesh.add_obstacle(Cylinder{somewhere(), 1, 2}).value();
        MeshQuery query(mesh);
        Route route;
        Route fresh;
        int outlasted = 0;
        for (int round = 0; round < 200; ++round) {
            const Vec3 start = somewhere();
            const std::array<MeshPoint, 2> goals{somewhere(), somewhere()};
            const std::span some = std::span(goals).first(1 + random.below(2));
            const bool exact = random.below(2) == 0;
            if (query.find_path_to_any(start, some, route,
                                       {.exact = exact, .budget = 1 + random.below(12)}) !=
                PathStatus::budget_spent)
                continue;
            mesh.move_obstacle(crate, Cylinder{somewhere(), random.between(0.2, 2), 2}).value();
            mesh.update();
            if (round % 7 == 0) bake_tile(mesh, ground, mesh.tile_at(somewhere()).value()).value();
            const PathStatus status = query.resume(route, unlimited);
            if (status == PathStatus::stale) continue;
            ++outlasted;
            ASSERT_EQ(status, MeshQuery(mesh).find_path_to_any(start, some, fresh, {.exact = exact}))
                << seed << ", " << round;
            ASSERT_NEAR(route.cost(), fresh.cost(), (exact ? 0.002 : 0.03) * fresh.cost())
                << seed << ", " << round;
        }
        EXPECT_GT(outlasted, 20);
    }
}

}  // namespace
}  // namespace wend::testing
