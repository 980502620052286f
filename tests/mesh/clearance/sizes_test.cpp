// What a radius, a height and a wish for room each do, on scenes whose answers are known.
#include <numbers>
#include <thread>

#include "mesh/modelled.hpp"
#include "mesh/park.hpp"
#include "mesh/streamed.hpp"
#include "support/seeds.hpp"
#include "support/sizes.hpp"

namespace wend::testing {
namespace {

/// Where a route crosses x = 20, or NaN.
double z_at_wall(const Route& route) {
    for (std::size_t i = 1; i < route.size(); ++i) {
        const Vec3 from = route.points()[i - 1].position;
        const Vec3 to = route.points()[i].position;
        if (from.x < 20 && to.x >= 20) return between(from, to, (20 - from.x) / (to.x - from.x)).z;
    }
    return std::nan("");
}

constexpr Vec3 west{10, 0, 8};
constexpr Vec3 east{30, 0, 8};

TEST(Sizes, EachRadiusTakesTheNearestDoorThatItFitsInAnyPose) {
    for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Warren doors = Warren::doors(
            seed == 0 ? Transform{}
                      : scenes::turned(random.between(0, tau), {random.between(-40, 40), 0, 7}));
        const NavMesh mesh =
            baked(doors.level.ground(), {.walker = {.radius = 0.3}, .tile_size = seed % 2 == 0 ? 32.0 : 4});
        MeshQuery query(mesh);
        Route route;
        for (const auto& [radius, door] : {std::pair{0.3, 8.0}, {0.8, 16.0}, {1.5, 28.0}}) {
            ASSERT_EQ(query.find_path(doors.at(10, 8), doors.at(30, 8), route, {.radius = radius}),
                      PathStatus::complete);
            const Vec3 middle = doors.at(20, door);
            EXPECT_LT(distance(route.sample(route.project(middle).value()).value(), middle), 0.7) << radius;
            EXPECT_GE(doors.clearance(route), radius - wall_tolerance);
            EXPECT_LE(route.size(), 14U);
        }
        EXPECT_EQ(query.find_path(doors.at(10, 8), doors.at(30, 8), route, {.radius = 2.1}),
                  PathStatus::partial);
        EXPECT_LT(distance(route.points().back().position, doors.at(17.75, 8)), 0.15);
        EXPECT_FALSE(query.reachable(doors.at(10, 8), doors.at(30, 8), {.radius = 2.1}).value());
    }
}

TEST(Sizes, ACornerPinchesAgainstAWallOrAnotherCornerInAnyPose) {
    for (std::uint64_t seed = 0; seed < seeds(24); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const double gap = random.between(1.2, 4);
        Warren warren(
            scenes::turned(random.between(0, tau), {random.between(-40, 40), 0, random.between(-40, 40)}));
        const double diagonal = 15 * std::numbers::sqrt2;
        const double low = seed % 2 == 0 ? 0 : 18;
        if (low > 0) warren.add_solid({20, 0, low - diagonal}, {15, 15}, tau / 8);
        warren.add_solid({20, 0, low + gap + diagonal}, {15, 15}, tau / 8);
        const NavMesh mesh = baked(warren.level.ground(), {.tile_size = seed % 3 == 0 ? 4.0 : 32});
        const MeshQuery query(mesh);
        const auto passes = [&](double radius) {
            return query.reachable(warren.at(8, low + 3), warren.at(32, low + 3), {.radius = radius}).value();
        };
        EXPECT_TRUE(passes(gap / 2 - (narrowest_door(mesh) / 2 - 0.35) - gap_tolerance));
        EXPECT_FALSE(passes(gap / 2 + wall_tolerance));
    }
}

TEST(Sizes, OnAMeshOfPolygonsAGapIsExact) {
    Model model;
    model.add({{0, 0, 0}, {0, 0, 10}, {10, 0, 2}, {10, 0, 0}});
    model.add({{10, 0, 0}, {10, 0, 2}, {20, 0, 10}, {20, 0, 0}});
    const NavMesh mesh = model.mesh({.walker = {.radius = 0}});
    MeshQuery query(mesh);
    Route route;
    ASSERT_EQ(query.find_path(Vec3{2, 0, 5}, Vec3{18, 0, 5}, route, {.radius = 0.999}), PathStatus::complete);
    EXPECT_TRUE(keeps_margin(query, route, 0.999));
    EXPECT_EQ(query.find_path(Vec3{2, 0, 5}, Vec3{18, 0, 5}, route, {.radius = 1.001}), PathStatus::partial);
}

TEST(Sizes, ARadiusUpToTheBakedOneChangesNothing) {
    const NavMesh mesh = park();
    const std::vector<Trip<MeshPoint>> trips = trips_over(mesh, 40);
    const std::vector<Route> plain = routes_of(mesh, trips, {});
    for (const double radius : {0.01, 0.35}) {
        EXPECT_TRUE(std::ranges::equal(
            routes_of(mesh, trips, {.radius = radius, .height = 1.8, .room = radius}), plain, same_route));
    }
}

TEST(Sizes, AGoalWithNoRoomEndsThePathAsNearAsTheBodyFits) {
    const NavMesh mesh = baked(Warren::doors().level.ground());
    MeshQuery query(mesh);
    Route route;
    EXPECT_EQ(query.find_path(west, Vec3{19, 0, 12}, route, {.radius = 1.5}), PathStatus::partial);
    EXPECT_LT(distance(route.points().back().position, {18.3, 0, 12}), 0.05);
    // A start is moved there too, as onto a mesh that is baked for the body.
    EXPECT_EQ(query.find_path(Vec3{19, 0, 12}, west, route, {.radius = 1.5}), PathStatus::complete);
    EXPECT_LT(distance(route.points()[0].position, {18.3, 0, 12}), 0.05);
    EXPECT_TRUE(refused_with(query.nearest(west, {.radius = 30}), ErrorCode::off_map,
                             "no room for a body of radius 30 m"));

    const std::array<MeshPoint, 3> goals{Vec3{11, 0, 0.5}, east, Vec3{10, 0, 35}};
    EXPECT_EQ(query.find_path_to_any(west, goals, route, {.radius = 2.1}), PathStatus::complete);
    EXPECT_EQ(route.goal_index(), 2U);
}

TEST(Sizes, OnlyAStraightPathOfAWideBodyIsProven) {
    const NavMesh mesh = baked(Warren::doors().level.ground());
    MeshQuery query(mesh);
    Route route;
    query.find_path(west, Vec3{10, 0, 30}, route, {.exact = true, .radius = 1});
    EXPECT_TRUE(route.exact());
    EXPECT_EQ(query.find_path(west, east, route, {.exact = true, .radius = 0.8}), PathStatus::complete);
    EXPECT_FALSE(route.exact());
    query.find_path(Vec3{19, 0, 1}, Vec3{19, 0, 25}, route, {.exact = true, .room = 2});
    EXPECT_FALSE(route.exact());
}

TEST(Sizes, RoomIsKeptDownAHallAndGivenUpAtADoor) {
    const Warren doors = Warren::doors();
    const NavMesh mesh = baked(doors.level.ground());
    MeshQuery query(mesh);
    Route route;
    ASSERT_EQ(query.find_path(Vec3{2, 0, 0.5}, Vec3{17, 0, 0.5}, route, {.room = 1}), PathStatus::complete);
    EXPECT_NEAR(route.sample(route.length() / 2)->z, 1, 0.05);
    EXPECT_LT(route.length(), 15.4);

    ASSERT_EQ(query.find_path(Vec3{17, 0, 2}, Vec3{23, 0, 2}, route, {.room = 1}), PathStatus::complete);
    EXPECT_NEAR(z_at_wall(route), 8, 0.03);
    ASSERT_EQ(query.find_path(Vec3{17, 0, 38}, Vec3{23, 0, 38}, route, {.room = 1}), PathStatus::complete);
    EXPECT_NEAR(doors.clearance(route), 1, 0.05);
}

/// The doors, with beams over the first two that leave 2.2 and 3 m.
NavMesh beamed_doors() {
    Warren doors = Warren::doors();
    doors.level.add_box({19.8, 2.2, 7}, {20.2, 9, 9});
    doors.level.add_box({19.8, 3, 14}, {20.2, 9, 18});
    return baked(doors.level.ground(), {.more_heights = {2.5, 4}});
}

TEST(Sizes, AHeightKeepsABodyFromUnderLowCeilings) {
    const NavMesh mesh = beamed_doors();
    MeshQuery query(mesh);
    Route route;
    for (const bool exact : {false, true}) {
        for (const auto& [height, door] :
             {std::pair{0.0, 8.0}, {1.0, 8.0}, {2.3, 16.0}, {2.5, 16.0}, {4.0, 28.0}}) {
            ASSERT_EQ(query.find_path(west, east, route, {.exact = exact, .height = height}),
                      PathStatus::complete);
            EXPECT_NEAR(z_at_wall(route), door, 2) << height;
            EXPECT_EQ(route.exact(), exact);
        }
    }
    EXPECT_EQ(query.find_path(west, Vec3{20, 0, 8}, route, {.height = 2.5}), PathStatus::partial);
    EXPECT_NEAR(std::abs(route.points().back().position.x - 20), 0.55, 0.05);
    EXPECT_NEAR(query.straight(Vec3{10, 0, 16}, {30, 0, 16}, {.radius = 0.8, .height = 4})->stop.position.x,
                19, 0.05);
    EXPECT_TRUE(query.straight(Vec3{10, 0, 16}, {30, 0, 16}, {.radius = 0.8, .height = 2.5})->clear);
}

TEST(Sizes, ATallBodyWithNoWayEndsAsNearAsItCan) {
    NavMesh mesh = beamed_doors();
    mesh.add_obstacle(Block{{20, 3, 28}, {0.4, 1, 6}}).value();
    mesh.update();
    MeshQuery query(mesh);
    Route route;
    for (const bool exact : {false, true}) {
        EXPECT_EQ(query.find_path(west, east, route, {.exact = exact, .height = 4}), PathStatus::partial);
        EXPECT_LT(distance(route.points().back().position, {19.45, 0, 8}), 0.1);
    }
    EXPECT_FALSE(query.reachable(west, east, {.height = 4}).value());
    EXPECT_TRUE(query.reachable(west, east, {.height = 2.5}).value());
}

TEST(Sizes, BadOnesAreRefusedByName) {
    const NavMesh mesh = beamed_doors();
    MeshQuery query(mesh);
    Route route;
    const auto refuses = [&](const MeshOptions& options, std::string_view words) {
        return query.find_path(west, east, route, options) == PathStatus::refused &&
               route.failure()->message().find(words) != std::string_view::npos;
    };
    std::pmr::vector<Wall> walls;
    for (const double bad : {std::nan(""), -1.0, 1e9, HUGE_VAL}) {
        EXPECT_TRUE(refuses({.radius = bad}, "radius"));
        EXPECT_TRUE(refuses({.height = bad}, "height"));
        EXPECT_TRUE(refuses({.room = bad}, "room"));
        EXPECT_TRUE(refused_with(query.nearest(west, {.radius = bad}), ErrorCode::bad_argument, "radius"));
        EXPECT_TRUE(refused_with(query.walls_in(mesh.bounds(), walls, {.height = bad}),
                                 ErrorCode::bad_argument, "height"));
        EXPECT_TRUE(refused_with(Corridor().plan(query, west, east, {.radius = bad}), ErrorCode::bad_argument,
                                 "radius"));
    }
    EXPECT_TRUE(refuses({.height = 4.1}, "above the tallest that the mesh knows, 4 m"));
}

TEST(Sizes, ALinkServesTheBodiesThatItAllows) {
    NavMesh mesh = baked(river_meadow(false), {.more_heights = {3}});
    mesh.add_link({.from = {17.6, 0, 8}, .to = {22.4, 0, 8}, .id = 1, .max_radius = 0.2}).value();
    mesh.add_link({.from = {17.6, 0, 16}, .to = {22.4, 0, 16}, .id = 2, .max_radius = 1, .max_height = 2})
        .value();
    mesh.add_link({.from = {17.6, 0, 32}, .to = {22.4, 0, 32}, .id = 3, .max_radius = 2}).value();
    MeshQuery query(mesh);
    Route route;
    const auto link_for = [&](double radius, double height) {
        if (query.find_path(west, east, route, {.radius = radius, .height = height}) != PathStatus::complete)
            return std::uint64_t{0};
        return route.points()[1].link;
    };
    EXPECT_EQ(link_for(0.2, 0), 1U);
    EXPECT_EQ(link_for(0, 0), 2U);
    EXPECT_EQ(link_for(1, 3), 3U);
    EXPECT_EQ(link_for(2.1, 0), 0U);
    EXPECT_EQ(link_for(2, 0), 3U);
    EXPECT_NEAR(route.points()[1].position.x, 16, 0.05);
    EXPECT_NEAR(route.points()[2].position.x, 24, 0.05);

    Corridor corridor;
    ASSERT_EQ(corridor.plan(query, west, east, {.radius = 2}).value(), PathStatus::complete);
    EXPECT_EQ(corridor.next_corner(query)->link, 3U);
    EXPECT_EQ(corridor.cross_link(query).value(), PathStatus::complete);
    EXPECT_TRUE(corridor.next_corner(query)->last);

    mesh.remove_link(2).value();
    mesh.remove_link(3).value();
    EXPECT_EQ(query.find_path(west, east, route), PathStatus::partial);
    EXPECT_FALSE(query.reachable(west, east).value());
}

TEST(Sizes, ACorridorKnowsWhenAnObstacleHasNarrowedIt) {
    NavMesh mesh = baked(Warren::doors().level.ground(), {.tile_size = 4});
    MeshQuery query(mesh);
    Corridor corridor;
    ASSERT_EQ(corridor.plan(query, Vec3{10, 0, 27}, Vec3{30, 0, 27}, {.radius = 0.8}).value(),
              PathStatus::complete);
    mesh.add_obstacle(Cylinder{{3, 0, 3}, 0.5, 2}).value();
    mesh.update();
    EXPECT_TRUE(corridor.valid(query));
    // It lies in the next tile, and cuts none of the corridor's polygons.
    const ObstacleId crate = mesh.add_obstacle(Block{{20, 0, 29.4}, {0.4, 2, 1.2}}).value();
    mesh.update();
    Corridor wider;
    EXPECT_EQ(wider.plan(query, Vec3{10, 0, 27}, Vec3{30, 0, 27}, {.radius = 1.5}).value(),
              PathStatus::partial);
    mesh.remove_obstacle(crate).value();
    mesh.update();
    EXPECT_EQ(wider.repair(query).value(), PathStatus::complete);
    mesh.add_obstacle(Block{{20, 0, 29.4}, {0.4, 2, 1.2}}).value();
    mesh.update();
    EXPECT_FALSE(wider.valid(query));
    EXPECT_EQ(wider.repair(query).value(), PathStatus::partial);
    EXPECT_EQ(corridor.repair(query).value(), PathStatus::complete);
}

std::vector<Route> wide_routes(const NavMesh& mesh, const Warren& warren, std::uint64_t seed,
                               Budget budget = {}) {
    MeshQuery query(mesh);
    Random random(seed);
    std::vector<Route> routes(12);
    for (Route& route : routes) {
        const Vec3 start = warren.any_point(random);
        const Vec3 goal = warren.any_point(random);
        PathStatus status =
            query.find_path(start, goal, route, {.budget = budget, .radius = random.between(0.4, 1.6)});
        while (status == PathStatus::budget_spent) status = query.resume(route);
    }
    return routes;
}

TEST(Sizes, PathsFollowEditsAndDependOnNoneThatWereAskedBefore) {
    for (std::uint64_t seed = 0; seed < seeds(6); ++seed) {
        SCOPED_TRACE(seed);
        Warren warren = Warren::generated(seed);
        const MeshSettings settings{.tile_size = seed % 2 == 0 ? 2.0 : 8};
        NavMesh mesh = baked(warren.level.ground(), settings);
        Random random(seed);
        for (std::uint64_t round = 0; round < 6; ++round) {
            if (round % 3 == 2) {
                const Vec3 centre{random.between(5, 35), 0, random.between(5, 35)};
                warren.add_solid(centre, {0.3, 0.3}, 0);
                bake_tile(mesh, warren.level.ground(), mesh.tile_at(warren.at(centre.x, centre.z)).value())
                    .value();
            } else {
                mesh.add_obstacle(Cylinder{warren.any_point(random), random.between(0.1, 1.5), 2}).value();
                mesh.update();
            }
            const NavMesh fresh = NavMesh::load(mesh.save().value()).value();
            EXPECT_TRUE(std::ranges::equal(wide_routes(mesh, warren, round),
                                           wide_routes(fresh, warren, round, 3), same_route));
        }
    }
}

TEST(Sizes, ASlicedSearchIsStaleOnceAWallBesideItsTilesHasMoved) {
    NavMesh mesh = baked(Warren::doors().level.ground(), {.tile_size = 4});
    MeshQuery query(mesh);
    Route route;
    ASSERT_EQ(query.find_path(west, east, route, {.budget = 2, .radius = 1.5}), PathStatus::budget_spent);
    mesh.add_obstacle(Cylinder{{37, 0, 37}, 0.2, 2}).value();
    mesh.update();
    EXPECT_EQ(query.resume(route), PathStatus::budget_spent);
    mesh.add_obstacle(Cylinder{{6, 0, 14}, 0.2, 2}).value();
    mesh.update();
    EXPECT_EQ(query.resume(route), PathStatus::stale);
}

TEST(Sizes, ThreadsShareWhatEachHasSurveyed) {
    const Warren warren = Warren::generated(5);
    const NavMesh mesh = baked(warren.level.ground(), {.tile_size = 8});
    const std::vector<Route> alone = wide_routes(NavMesh::load(mesh.save().value()).value(), warren, 1);
    std::vector<Route> others;
    std::thread other([&] { others = wide_routes(mesh, warren, 1); });
    const std::vector<Route> own = wide_routes(mesh, warren, 1);
    other.join();
    EXPECT_TRUE(std::ranges::equal(own, alone, same_route));
    EXPECT_TRUE(std::ranges::equal(others, alone, same_route));
}

TEST(Sizes, AStreamedMeshSaysWhenTheWideWayIsNotLoaded) {
    const Warren doors = Warren::doors();
    Pack pack(baked(doors.level.ground(), {.tile_size = 4}));
    NavMesh mesh = pack.open();
    MeshQuery query(mesh);
    Route route;
    keep_round(mesh, {20, 0, 6}, 14, 15);
    EXPECT_EQ(query.find_path(west, east, route, {.radius = 0.8}), PathStatus::complete);
    EXPECT_EQ(query.find_path(west, east, route, {.radius = 1.5}), PathStatus::not_resident);
    EXPECT_GE(doors.clearance(route), 1.5 - wall_tolerance);
    EXPECT_TRUE(
        refused_with(query.reachable(west, east, {.radius = 1.5}), ErrorCode::not_resident, "not loaded"));
    keep_round(mesh, {20, 0, 6}, everywhere, everywhere);
    EXPECT_EQ(query.find_path(west, east, route, {.radius = 1.5}), PathStatus::complete);
    EXPECT_NEAR(z_at_wall(route), 28, 0.6);
}

}  // namespace
}  // namespace wend::testing
