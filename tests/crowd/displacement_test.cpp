// Agents and targets that lose their ground.
#include "crowd/referee.hpp"
#include "support/seeds.hpp"

namespace wend::testing {
namespace {

using Kind = CrowdEvent::Kind;

bool was_told(const Crowd& crowd, AgentId agent, Kind kind) {
    return std::ranges::count(crowd.events(), CrowdEvent{agent, kind}) == 1;
}

void put(NavMesh& mesh, const Obstacle& obstacle) {
    mesh.add_obstacle(obstacle).value();
    mesh.update();
}

TEST(Displacement, KeepsToItsOwnSideOfASealedWall) {
    NavMesh mesh = baked(meadow().ground());
    put(mesh, Block{{15, 0, 20}, {0.1, 3, 50}});
    Crowd crowd = crowd_on(mesh);
    const AgentId agent = crowd.add({14.5, 0, 15}).value();
    const AgentId runner = send(crowd, {25, 0, 15}, {14.5, 0, 16});
    put(mesh, Block{{14, 0, 15}, {2, 3, 4}});
    crowd.step(tick).value();
    EXPECT_TRUE(was_told(crowd, agent, Kind::displaced));
    EXPECT_TRUE(was_told(crowd, runner, Kind::target_displaced));
    EXPECT_LT(where(crowd, agent).x, 15);
    for (int i = 0; i < 300; ++i) {
        crowd.set_target(runner, {14.5, 0, 16}).value();
        crowd.step(tick).value();
    }
    EXPECT_EQ(state_of(crowd, runner), AgentState::blocked);
}

TEST(Displacement, ParksOneWithNowhereToGoUntilItsGroundIsBack) {
    scenes::Level level = meadow();
    level.add_floor({10, 10}, {14, 14}, 3);
    NavMesh mesh = baked(level.ground());
    Crowd crowd = crowd_on(mesh);
    const AgentId agent = send(crowd, {12, 3, 12}, {13, 3, 13});
    const ObstacleId machine = mesh.add_obstacle(Block{{12, 3, 12}, {4, 2, 4}}).value();
    mesh.update();
    crowd.step(tick).value();
    EXPECT_TRUE(was_told(crowd, agent, Kind::parked));
    EXPECT_TRUE(was_told(crowd, agent, Kind::target_lost));
    EXPECT_EQ(state_of(crowd, agent), AgentState::parked);
    EXPECT_LT(distance(where(crowd, agent), {12, 3, 12}), 1e-9);
    mesh.remove_obstacle(machine).value();
    mesh.update();
    EXPECT_TRUE(Referee(mesh, crowd).arrive(1, 3));
}

TEST(Displacement, LeavesOneWhoseFloorIsGoneAndPutsOutOneThatIsBuiltOver) {
    scenes::Level level;
    level.add_box({0, -9, 0}, {10, 0, 30});
    level.add_box({14, -9, 0}, {30, 0, 30});
    level.add_floor({10, 0}, {14, 30}, -1.5);
    scenes::Level bridge;
    bridge.add_box({10, -0.3, 13}, {14, 0, 17});
    scenes::Level tower;
    tower.add_box({-2, -1, -2}, {2, 6, 2});
    Ground ground = level.ground();
    const PieceId piece = ground.add_piece(bridge.triangles()).value();
    NavMesh mesh = baked(ground);
    Rebaker rebaker = Rebaker::create(ground, mesh).value();
    Crowd crowd = crowd_on(mesh);
    const AgentId on_bridge = crowd.add({11, 0, 15}).value();
    const AgentId on_plot = crowd.add({20.5, 0, 15}).value();
    ground
        .move_piece(
            piece, Instance{ground.add_shape(tower.triangles()).value(), Transform::translation({20, 0, 15})})
        .value();
    rebaker.flush();
    crowd.step(tick).value();
    EXPECT_TRUE(was_told(crowd, on_bridge, Kind::parked));
    EXPECT_LT(distance(where(crowd, on_bridge), {11, 0, 15}), 1e-9);
    EXPECT_TRUE(was_told(crowd, on_plot, Kind::displaced));
    EXPECT_LT(distance(where(crowd, on_plot), {22.35, 0, 15}), 0.1);
}

/// One agent at (15, 0, 15), on ground that can be edited.
struct Plot {
    explicit Plot(Ground given = meadow().ground()) : ground(std::move(given)) {}

    PieceId build(Vec3 min, Vec3 max) {
        scenes::Level box;
        box.add_box(min, max);
        const PieceId piece = ground.add_piece(box.triangles()).value();
        rebaker.flush();
        return piece;
    }
    AgentState step() {
        crowd.step(tick).value();
        return state_of(crowd, agent);
    }

    Ground ground;
    NavMesh mesh = baked(ground);
    Rebaker rebaker = Rebaker::create(ground, mesh).value();
    Crowd crowd = crowd_on(mesh);
    AgentId agent = crowd.add({15, 0, 15}).value();
};

TEST(Displacement, PutsOutOneUnderABakedCrateOfAnySize) {
    Random random(1);
    for (int round = 0; round < 40; ++round) {
        Plot plot;
        const double half = random.between(0.2, 1.5);
        const Vec3 middle{15 + random.between(-half, half), 0, 15 + random.between(-half, half)};
        plot.build(middle - Vec3{half, 0, half}, middle + Vec3{half, random.between(1, 3), half});
        EXPECT_EQ(plot.step(), AgentState::idle) << round;
        EXPECT_TRUE(was_told(plot.crowd, plot.agent, Kind::displaced)) << round;
    }
}

TEST(Displacement, PutsOutOneUnderWhomTheGroundRises) {
    const std::vector<float> heights(std::size_t{31} * 31);
    for (const float rise : {1.0F, 2.0F, 3.0F}) {
        Ground ground;
        ground.add_heightmap({heights, 31, 31}).value();
        Plot plot(std::move(ground));
        plot.ground.set_heights({std::array{rise}, 1, 1, 15, 15}).value();
        plot.rebaker.flush();
        EXPECT_EQ(plot.step(), AgentState::idle) << rise;
    }
}

/// Its only way out is towards +x, at 17.
constexpr Block long_shed{{13, 0, 15}, {8, 2, 12}};

TEST(Displacement, HeedsAWallThatIsBakedBeforeTheStep) {
    Plot plot;
    put(plot.mesh, long_shed);
    plot.build({16, 0, 0}, {16.3, 3, 30});
    EXPECT_EQ(plot.step(), AgentState::parked);

    Plot other;
    put(other.mesh, long_shed);
    other.build({20, 0, 14}, {21, 3, 16});
    EXPECT_EQ(other.step(), AgentState::idle) << "one that is not in its way";
}

TEST(Displacement, HeedsADoorThatIsLockedUnderTheObstacle) {
    for (const bool is_baked : {true, false}) {
        const std::array<VecXZ, 4> sill{{{16, -1}, {16.5, -1}, {16.5, 50}, {16, 50}}};
        Plot plot;
        if (is_baked) plot.ground.add_piece(Footprint{sill, -1, 2, 3}).value();
        if (!is_baked) put(plot.mesh, Footprint{sill, -1, 2, 3});
        plot.rebaker.flush();
        Filter filter;
        filter.set_exclude(1);
        plot.mesh.set_filter(0, filter).value();
        const ObstacleId shed = plot.mesh.add_obstacle(Block{{13, 0, 15}, {8, 2, 90}}).value();
        plot.mesh.update();
        plot.mesh.set_flags({{15, -1, -1}, {17, 1, 50}}, 3, 1).value();
        EXPECT_EQ(plot.step(), AgentState::parked);
        plot.mesh.remove_obstacle(shed).value();
        plot.mesh.update();
        EXPECT_FALSE(MeshQuery(plot.mesh).reachable({10, 0, 15}, {20, 0, 15}).value());
    }
}

TEST(Displacement, FindsNewWaysOutWhenTheObstacleChanges) {
    Plot plot;
    const ObstacleId thing = plot.mesh.add_obstacle(Cylinder{{15, 0, 15}, 0.5, 2}).value();
    const auto resize = [&](Vec3 base, double radius) {
        plot.mesh.move_obstacle(thing, Cylinder{base, radius, 2}).value();
        plot.mesh.update();
    };
    plot.mesh.update();
    resize({15, 0, 15}, 0.8);
    EXPECT_EQ(plot.step(), AgentState::idle);

    const Vec3 place = where(plot.crowd, plot.agent);
    const AgentId runner = send(plot.crowd, {2, 0, 2}, place + Vec3{0.1, 0, 0});
    resize(place, 6);
    EXPECT_EQ(plot.step(), AgentState::parked);
    EXPECT_TRUE(was_told(plot.crowd, runner, Kind::target_lost));
    resize(place, 0.3);
    EXPECT_EQ(plot.step(), AgentState::idle);
    EXPECT_TRUE(was_told(plot.crowd, runner, Kind::target_displaced));
}

TEST(Displacement, ATargetThatIsGivenUnderACrateStaysOnItsSideOfAWall) {
    for (const double side : {1.0, -1.0}) {
        Plot plot;
        put(plot.mesh, Block{{16.1, 0, 15}, {0.2, 3, 90}});
        put(plot.mesh, Block{{14.5, 0, 10}, {3, 2, 3}});
        const AgentId runner = send(plot.crowd, {16 + 6 * side, 0, 10}, {15.4, 0, 10});
        for (int i = 0; i < 450; ++i) plot.step();
        EXPECT_EQ(state_of(plot.crowd, runner), side > 0 ? AgentState::blocked : AgentState::arrived);
    }
}

TEST(Displacement, ATargetIsLostWhenAWallIsBakedBeforeItsStandIn) {
    Plot plot;
    const AgentId runner = send(plot.crowd, {28, 0, 5}, {15.5, 0, 5});
    put(plot.mesh, Block{{14, 0, 5}, {4.4, 2, 8}});
    plot.step();
    plot.build({15.9, 0, -1}, {16.1, 3, 50});
    plot.step();
    EXPECT_TRUE(was_told(plot.crowd, runner, Kind::target_lost));
}

TEST(Displacement, ParksOneWhoseLinkEndsInNothing) {
    scenes::Level level;
    level.add_floor({0, 0}, {16, 30}, 0);
    level.add_floor({20, 0}, {40, 30}, 0);
    Ground ground = level.ground();
    ground.add_link({.from = {15, 0, 15}, .to = {21, 0, 15}, .id = 1}).value();
    Plot plot(std::move(ground));
    plot.crowd.set_target(plot.agent, {35, 0, 15}).value();
    for (int i = 0; i < 30; ++i) plot.step();
    const ObstacleId hall = plot.mesh.add_obstacle(Block{{21, 0, 15}, {12, 2, 12}}).value();
    plot.mesh.update();
    for (int i = 0; i < 300 && plot.step() == AgentState::crossing; ++i) {
    }
    EXPECT_TRUE(was_told(plot.crowd, plot.agent, Kind::parked));
    plot.mesh.remove_obstacle(hall).value();
    plot.mesh.update();
    for (int i = 0; i < 600; ++i) plot.step();
    EXPECT_EQ(plot.step(), AgentState::arrived);
}

TEST(Displacement, TakesOneOffAScrapThatAChangeInTheNextTileLeaves) {
    scenes::Level level;
    level.add_floor({31, 0}, {51, 2}, 0);
    NavMesh mesh = baked(level.ground());
    Crowd crowd = crowd_on(mesh);
    const AgentId agent = crowd.add({31.6, 0, 1}).value();
    put(mesh, Block{{32.9, -1, 1}, {0.8, 3, 4}});
    crowd.step(tick).value();
    EXPECT_TRUE(was_told(crowd, agent, Kind::displaced));
    EXPECT_TRUE(is_walkable(MeshQuery(mesh), where(crowd, agent)));
}

TEST(Displacement, ByACrateThatIsPushedKeepsThePath) {
    NavMesh mesh = baked(river_meadow(true));
    Crowd crowd = crowd_on(mesh);
    const AgentId agent = send(crowd, {10, 0, 10}, {35, 0, 5});
    const ObstacleId crate = mesh.add_obstacle(Block{{12, 0, 12}, {9, 1, 1}}).value();
    std::size_t pushes = 0;
    for (int frame = 0; frame < 90; ++frame) {
        mesh.move_obstacle(crate, Block{{12, 0, 12 - frame * 0.05}, {9, 1, 1}}).value();
        mesh.update();
        crowd.step(tick).value();
        pushes += was_told(crowd, agent, Kind::displaced) ? 1 : 0;
        ASSERT_EQ(state_of(crowd, agent), AgentState::moving);
    }
    EXPECT_GT(pushes, 3U);
    EXPECT_EQ(crowd.counters().searches, 1U);
    EXPECT_TRUE(Referee(mesh, crowd).arrive(1, 50));
}

/// Each that moved must have had a short walk there on the mesh as it was, be told, and touch nobody.
void expect_fair_moves(const NavMesh& before, const NavMesh& after, std::span<const Vec3> old,
                       const Crowd& crowd) {
    std::pmr::vector<AgentId> ids;
    crowd.agents(ids);
    Route route;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const Vec3 now = where(crowd, ids[i]);
        const bool is_parked = state_of(crowd, ids[i]) == AgentState::parked;
        EXPECT_EQ(MeshQuery(after).nearest(now, {.reach = {1e-5, 0.3}}).ok(), !is_parked) << i;
        const double moved = plan_distance(old[i], now);
        EXPECT_TRUE(moved == 0 || !is_parked) << i;
        if (moved < 0.04) continue;
        EXPECT_TRUE(was_told(crowd, ids[i], Kind::displaced)) << i;
        for (std::size_t j = 0; j < ids.size(); ++j)
            EXPECT_TRUE(j == i || distance(now, where(crowd, ids[j])) > 0.699) << i << ", " << j;
        if (!is_walkable(MeshQuery(before), old[i])) continue;  // It was waiting for room.
        // Cutting rounds the edge of a step too, so a place at its foot may have been on top of it.
        const Reach reach{0.03, before.settings().walker.climb};
        EXPECT_EQ(MeshQuery(before).find_path(old[i], now, route, {.reach = reach, .exact = true}),
                  PathStatus::complete)
            << i;
        EXPECT_LT(route.length(), 6) << i;
    }
}

TEST(Displacement, InAnyClutterIsByAShortWalkToFreeGround) {
    for (std::uint64_t seed = 0; seed < seeds(4) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        NavMesh mesh = baked(clutter(seed, 30).ground(), {.tile_size = 8});
        Crowd crowd = crowd_on(mesh);
        const auto somewhere = [&] { return Vec3{random.between(10, 30), 0, random.between(10, 30)}; };
        for (int i = 0; i < 120; ++i) {
            const Result<MeshPoint> point = MeshQuery(mesh).nearest(somewhere());
            if (point) std::ignore = crowd.set_target(crowd.add(point->position).value(), somewhere());
        }
        crowd.step(2).value();
        std::size_t moves = 0;
        for (int round = 0; round < 25 && !HasFailure(); ++round) {
            const NavMesh before = NavMesh::load(mesh.save().value()).value();
            std::pmr::vector<Vec3> old;
            crowd.positions(old);
            put(mesh, Block{somewhere(),
                            {random.between(0.1, 7), 2, random.between(0.1, 3)},
                            random.between(0, tau)});
            crowd.step(0).value();
            moves += std::ranges::count(crowd.events(), Kind::displaced, &CrowdEvent::kind);
            expect_fair_moves(before, mesh, old, crowd);
            crowd.step(0.3).value();
        }
        EXPECT_GT(moves, 10U);
    }
}

}  // namespace
}  // namespace wend::testing
