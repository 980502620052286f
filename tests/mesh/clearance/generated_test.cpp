// Bodies of many radii on generated scenes, against meshes baked for each and against the solids themselves.
#include "support/seeds.hpp"
#include "support/sizes.hpp"

namespace wend::testing {
namespace {

MeshSettings tiling_for(std::uint64_t seed) { return {.tile_size = std::array{8.0, 32.0, 4.0}[seed % 3]}; }

TEST(WideBodies, AgreeWithMeshesBakedForThem) {
    SizeTrial::Tally tally;
    for (std::uint64_t seed = 0; seed < seeds(16); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Ground ground = Warren::generated(seed).level.ground();
        SizeTrial(ground, random.between(0.45, 2), tiling_for(seed))
            .run(baked(ground, tiling_for(seed)), random, 30, tally);
    }
    expect_agreement(tally);
    EXPECT_NEAR(tally.worst_ratio, 1, 0.06);
}

TEST(WideBodies, AgreeWithThemWhereStoreysOverlap) {
    SizeTrial::Tally tally;
    for (std::uint64_t seed = 0; seed < seeds(8); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Ground ground = car_park(seed).ground();
        SizeTrial(ground, random.between(0.5, 1.6), tiling_for(seed))
            .run(baked(ground, tiling_for(seed)), random, 30, tally);
    }
    expect_agreement(tally);
    EXPECT_NEAR(tally.worst_ratio, 1, 0.06);
}

/// Paints blocks of areas 2 and 3. Filter 1 bans the first, and filter 2 prices both.
void paint(const Warren& warren, NavMesh& mesh, Random& random) {
    for (int i = 0; i < 10; ++i) {
        const Vec3 base = warren.any_point(random) - Vec3{0, 1, 0};
        const Vec3 size{random.between(0.3, 9), 2, random.between(0.3, 5)};
        mesh.add_obstacle(Block{base, size, i % 3 == 0 ? 0 : random.between(0, tau), 2 + i % 2}).value();
    }
    mesh.update();
    Filter banning;
    banning.ban(2).value();
    mesh.set_filter(1, banning).value();
    Filter pricing;
    pricing.set_cost(2, 3).value();
    pricing.set_cost(3, 0.5).value();
    mesh.set_filter(2, pricing).value();
}

TEST(WideBodies, KeepTheirRadiusFromSolidsUnderAnyFilterAndWish) {
    constexpr std::uint64_t pins_out_of_order = 2172;
    int paths = 0;
    for (std::uint64_t round = 0; round <= seeds(24); ++round) {
        const std::uint64_t seed = round == 0 ? pins_out_of_order : round - 1;
        Random random(seed);
        const Warren warren = Warren::generated(seed);
        NavMesh mesh = baked(warren.level.ground(), tiling_for(seed));
        paint(warren, mesh, random);
        MeshQuery query(mesh);
        Route route;
        for (int trip = 0; trip < 48; ++trip) {
            SCOPED_TRACE(::testing::Message() << "seed " << seed << ", trip " << trip);
            const MeshOptions options{.filter = trip % 3,
                                      .radius = trip % 8 == 0 ? 0.35 : random.between(0.36, 2.2),
                                      .room = trip % 2 == 0 ? random.between(0.5, 3) : 0};
            const Vec3 start = warren.any_point(random);
            const PathStatus status = query.find_path(start, warren.any_point(random), route, options);
            if (status == PathStatus::off_map) continue;
            ASSERT_TRUE(status == PathStatus::complete || status == PathStatus::partial) << to_string(status);
            if (route.points()[0].position.y > 1) continue;
            ++paths;
            EXPECT_GE(warren.clearance(route), options.radius - wall_tolerance);
            EXPECT_TRUE(keeps_margin(query, route, options.radius - 0.35 - corner_tolerance, options.filter));
        }
    }
    EXPECT_GT(paths, 500);
}

TEST(WideBodies, GetRoomInAThicketHoweverMuchTheyWishFor) {
    for (std::uint64_t seed = 0; seed < seeds(3); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Warren warren;
        for (int i = 0; i < 150; ++i)
            warren.add_solid(warren.any_point(random), {0.1, 0.1}, random.between(0, tau));
        const NavMesh mesh = baked(warren.level.ground());
        MeshQuery query(mesh);
        const auto mean_clearance = [&](double room) {
            Route route;
            query.find_path(Vec3{2, 0, 2}, Vec3{38, 0, 37}, route, {.room = room});
            EXPECT_GE(warren.clearance(route), 0.35 - wall_tolerance);
            double sum = 0;
            for (const RoutePoint& point : route.points().subspan(1, route.size() - 2))
                sum += warren.clearance(point.position);
            return sum / static_cast<double>(route.size() - 2);
        };
        // The corners of a taut path are within 0.5 m of a solid.
        for (const double room : {3, 10, 1000}) EXPECT_GT(mean_clearance(room), 0.7);
    }
}

TEST(WideBodies, EndAsNearAsAnyPlaceThatTheyCanReach) {
    int partial = 0;
    for (std::uint64_t seed = 0; seed < seeds(8); ++seed) {
        Random random(seed);
        const Warren warren = Warren::generated(seed);
        const NavMesh mesh = baked(warren.level.ground(), tiling_for(seed));
        MeshQuery query(mesh);
        Route route;
        const QueryOptions body{.radius = random.between(1, 2)};
        const Result<MeshPoint> start = query.nearest(warren.any_point(random), body);
        for (int trip = 0; trip < 10 && start; ++trip) {
            SCOPED_TRACE(::testing::Message() << "seed " << seed << ", trip " << trip);
            // One that has no room is taken to the nearest on its own side of the walls.
            const Result<MeshPoint> goal = query.nearest(warren.any_point(random), body);
            if (!goal ||
                query.find_path(*start, *goal, route, {.radius = body.radius}) != PathStatus::partial)
                continue;
            ++partial;
            const double short_by = distance(route.points().back().position, goal->position);
            for (int tries = 0; tries < 300; ++tries) {
                const Vec3 other = warren.any_point(random);
                if (distance(other, goal->position) < short_by - 0.01 &&
                    warren.clearance(other) > body.radius + 0.1 && is_walkable(query, other)) {
                    EXPECT_FALSE(query.reachable(*start, other, body).value());
                }
            }
        }
    }
    EXPECT_GT(partial, 5);
}

TEST(WideBodies, KeepTheirRadiusInEveryOtherQuery) {
    for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
        Random random(seed);
        const Warren warren = Warren::generated(seed);
        const NavMesh mesh = baked(warren.level.ground(), tiling_for(seed));
        MeshQuery query(mesh);
        for (int trip = 0; trip < 30; ++trip) {
            SCOPED_TRACE(::testing::Message() << "seed " << seed << ", trip " << trip);
            const QueryOptions body{.radius = random.between(0.4, 2)};
            const double least = body.radius - wall_tolerance;
            const Vec3 wanted = warren.any_point(random);
            const Result<MeshPoint> start = query.nearest(wanted, body);
            if (!start) continue;
            EXPECT_GE(warren.clearance(start->position), least);
            if (is_walkable(query, wanted) && warren.clearance(wanted) > body.radius + 0.1) {
                EXPECT_EQ(plan_distance(start->position, wanted), 0);
            }

            const Vec3 end = warren.any_point(random);
            const StraightLine line = query.straight(*start, end, body).value();
            EXPECT_GE(warren.clearance(start->position, line.stop.position), least);
            if (!line.clear) {
                EXPECT_LE(warren.clearance(line.stop.position), body.radius + 0.3);
            }

            MeshPoint walker = *start;
            for (int step = 0; step < 40; ++step) {
                const double part = 0.5 / std::max(plan_distance(walker.position, end), 0.5);
                walker = query.move_along_surface(walker, between(walker.position, end, part), body).value();
                ASSERT_GE(warren.clearance(walker.position), least);
            }

            const MeshPoint drawn = query.random_point_within(*start, 12, random, body).value();
            EXPECT_GE(warren.clearance(drawn.position), least);
            EXPECT_TRUE(query.reachable(*start, drawn, body).value());
        }
    }
}

TEST(WideBodies, FollowTheirCorridorsToTheEnd) {
    for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
        Random random(seed);
        const Warren warren = Warren::generated(seed);
        const NavMesh mesh = baked(warren.level.ground(), tiling_for(seed));
        MeshQuery query(mesh);
        Corridor corridor;
        Route route;
        for (int trip = 0; trip < 10; ++trip) {
            SCOPED_TRACE(::testing::Message() << "seed " << seed << ", trip " << trip);
            const QueryOptions body{.radius = random.between(0.4, 1.8)};
            const Vec3 start = warren.any_point(random);
            const Vec3 goal = warren.any_point(random);
            const Result<PathStatus> status = corridor.plan(query, start, goal, body);
            if (!status) continue;
            EXPECT_EQ(*status, query.find_path(start, goal, route, {.radius = body.radius}));
            double walked = 0;
            for (int step = 0; step < 4000 && plan_distance(corridor.position(), corridor.end()) > 1e-3;
                 ++step) {
                const Vec3 from = corridor.position();
                const Vec3 corner = corridor.next_corner(query)->position;
                const double part = 0.3 / std::max(plan_distance(from, corner), 0.3);
                walked +=
                    plan_distance(from, corridor.move_position(query, between(from, corner, part))->position);
                ASSERT_GE(warren.clearance(corridor.position()), body.radius - wall_tolerance);
            }
            EXPECT_LE(plan_distance(corridor.position(), route.points().back().position), 2e-3);
            EXPECT_LE(walked, 1.05 * length_in_plan(route) + 0.1);
        }
    }
}

}  // namespace
}  // namespace wend::testing
