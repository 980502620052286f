// An end with no ground on its own side of the walls, by every way in and on every kind of mesh.
#include "mesh/codec/tile_codec.hpp"
#include "mesh/streamed.hpp"
#include "scenes/forest.hpp"

namespace wend::testing {
namespace {

constexpr Vec3 in_closet{8.1, 0, 4};
constexpr Vec3 in_hall{2, 0, 2};
constexpr Vec3 by_closet{8.1, 0, 6};
constexpr MeshSettings closet_settings{.tile_size = 8};

/// A closet half a metre square, across a seam, and a roof over part of it that cannot be reached.
Ground closet_ground() {
    scenes::Level level;
    level.add_floor({0, 0}, {16, 8}, 0);
    level.add_floor({5, 0}, {11, 8}, 3);
    for (const double x : {7.7, 8.3}) level.add_box({x, 0, 3.7}, {x + 0.1, 2.8, 4.4});
    for (const double z : {3.7, 4.3}) level.add_box({7.8, 0, z}, {8.3, 2.8, z + 0.1});
    return level.ground();
}

NavMesh closet_mesh() { return baked(closet_ground(), closet_settings); }

::testing::AssertionResult knows_the_closet(const NavMesh& mesh) {
    Route route;
    const PathStatus status = MeshQuery(mesh).find_path(in_hall, in_closet, route);
    if (status == PathStatus::partial && distance(route.points().back().position, in_closet) < 0.9)
        return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "the path is " << to_string(status);
}

TEST(WalledOff, NoFormOfSearchIsComplete) {
    const NavMesh mesh = closet_mesh();
    MeshQuery query(mesh);
    Route route;
    for (const auto& [from, to] : {std::pair(in_hall, in_closet), std::pair(in_closet, Vec3{14, 0, 6})}) {
        EXPECT_EQ(query.find_path(from, to, route, {.exact = true}), PathStatus::partial);
        EXPECT_FALSE(route.exact());
        PathStatus status = query.find_path(from, to, route, {.budget = 1});
        while (status == PathStatus::budget_spent) status = query.resume(route);
        EXPECT_EQ(status, PathStatus::partial);
        query.find_paths(std::array{Trip<MeshPoint>{from, to}}, {&route, 1}).value();
        EXPECT_EQ(route.status(), PathStatus::partial);
        EXPECT_EQ(query.next_corner(from, to)->status, PathStatus::partial);
        EXPECT_FALSE(query.reachable(from, to).value());
    }
    const std::array<MeshPoint, 2> goals{in_closet, Vec3{15, 0, 7}};
    EXPECT_EQ(query.find_path_to_any(in_hall, goals, route), PathStatus::complete);
    EXPECT_EQ(route.goal_index(), 1U);
}

TEST(WalledOff, HoldsAllOverAClosetWhoseDoorHasCracks) {
    scenes::Level level = meadow();
    level.placement = scenes::turned(0.7, {10, 0, 10});
    for (const double x : {-0.1, 0.5}) level.add_box({x, 0, -0.1}, {x + 0.1, 2.4, 0.9});
    level.add_box({0, 0, -0.1}, {0.5, 2.4, 0});
    level.add_box({0.015, 0.01, 0.86}, {0.485, 2.4, 0.9});
    const NavMesh mesh = baked(level.ground());
    const MeshQuery query(mesh);
    int reached = 0;
    for (int x = 1; x < 50; ++x) {
        for (int z = 1; z < 85; ++z) {
            const Vec3 at = level.placement.apply({x * 0.01, 1, z * 0.01});
            reached += query.reachable(level.placement.apply({0, 0, 3}), at).value() ? 1 : 0;
        }
    }
    EXPECT_EQ(reached, 0);
}

TEST(WalledOff, HoldsBehindWallsThatLean) {
    Random random(5);
    for (int i = 0; i < 60; ++i) {
        scenes::Level level = meadow();
        level.placement = scenes::turned(random.between(0, tau), {10, 0, 10});
        // A shaft 0.6 m square and 2.5 m high, askew by 0.2 to 12 degrees.
        const Vec3 up{random.between(0.01, 0.5), 2.5, random.between(-0.2, 0.2)};
        const std::array<Vec3, 4> ring{{{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}}};
        for (std::size_t side = 0; side < 4; ++side) {
            const auto [a, b] = std::pair(ring[side], ring[(side + 1) % 4]);
            level.add_quad(b * 0.3, a * 0.3, a * 0.3 + up, b * 0.3 + up);
            if (i % 2 == 0) level.add_quad(a * 0.4, b * 0.4, b * 0.4 + up, a * 0.4 + up);
        }
        const NavMesh mesh = baked(level.ground());
        const auto is_reached = [&](Vec3 at) {
            return MeshQuery(mesh)
                .reachable(level.placement.apply({0, 0, 3}), level.placement.apply(at))
                .value();
        };
        for (const double part : {0.0, 0.4}) {
            EXPECT_FALSE(is_reached(up * part)) << i;
            for (const double x : {-0.55, 0.55}) EXPECT_TRUE(is_reached(up * part + Vec3{x, 0, 0})) << i;
        }
    }
}

TEST(WalledOff, ACorridorStaysPartial) {
    NavMesh mesh = closet_mesh();
    MeshQuery query(mesh);
    Corridor corridor;
    EXPECT_EQ(corridor.plan(query, in_hall, by_closet).value(), PathStatus::complete);
    EXPECT_EQ(corridor.move_target(query, in_closet).value(), PathStatus::partial);
    EXPECT_EQ(corridor.repair(query).value(), PathStatus::partial);
    EXPECT_EQ(corridor.move_target(query, by_closet).value(), PathStatus::complete);

    EXPECT_EQ(corridor.plan(query, in_closet, in_hall).value(), PathStatus::partial);
    EXPECT_EQ(corridor.move_target(query, by_closet).value(), PathStatus::partial);
    mesh.add_obstacle(Cylinder{{12, 0, 2}, 0.5, 2}).value();
    mesh.update();
    EXPECT_EQ(corridor.repair(query).value(), PathStatus::partial);
    EXPECT_EQ(corridor.plan(query, by_closet, in_hall).value(), PathStatus::complete);
}

TEST(WalledOff, AnAgentNeverArrives) {
    NavMesh mesh = closet_mesh();
    Crowd crowd = Crowd::create(mesh).value();
    const AgentId seeker = crowd.add(in_hall).value();
    const AgentId captive = crowd.add(in_closet).value();
    crowd.set_target(seeker, in_closet).value();
    crowd.set_target(captive, by_closet).value();
    const auto arrivals = [&] {
        std::ptrdiff_t count = 0;
        for (int step = 0; step < 200; ++step) {
            crowd.step(0.05).value();
            count += std::ranges::count(crowd.events(), CrowdEvent::Kind::arrived, &CrowdEvent::kind);
        }
        return count;
    };
    EXPECT_EQ(arrivals(), 0);
    mesh.add_obstacle(Cylinder{{12, 0, 2}, 0.5, 2}).value();
    mesh.update();
    std::pmr::vector<std::byte> snapshot;
    crowd.snapshot(snapshot).value();
    crowd.restore(snapshot).value();
    EXPECT_EQ(arrivals(), 0);
    EXPECT_EQ(crowd.status(seeker)->state, AgentState::blocked);
    EXPECT_TRUE(crowd.status(seeker)->partial);
    EXPECT_LT(distance(crowd.status(seeker)->position, in_closet), 1.1);
    EXPECT_EQ(crowd.status(captive)->state, AgentState::parked);
    EXPECT_EQ(crowd.status(captive)->position, in_closet);

    crowd.teleport(captive, {12, 0, 6}).value();
    EXPECT_EQ(arrivals(), 1);
    crowd.teleport(captive, in_closet).value();
    EXPECT_EQ(crowd.status(captive)->state, AgentState::parked);
}

TEST(WalledOff, AnAgentUnderAnObstacleIsNotRescuedThroughAWall) {
    scenes::Level level = meadow();
    level.add_box({-5, 0, 2}, {30, 3, 2.1});
    level.add_box({-0.1, 0, -5}, {0, 3, 2});
    NavMesh mesh = baked(level.ground());
    Crowd crowd = Crowd::create(mesh, {.max_displacement = 16}).value();
    const AgentId agent = crowd.add({1, 0, 1.5}).value();
    for (const double x : {1.0, 3.0, 5.0, 7.0}) mesh.add_obstacle(Cylinder{{x, 0, 0.8}, 1.2, 2}).value();
    mesh.update();
    crowd.step(0.05).value();
    EXPECT_GT(crowd.status(agent)->position.x, 7);
    EXPECT_LT(crowd.status(agent)->position.z, 2);
}

TEST(WalledOff, ALinkIsNotAttachedThroughAWall) {
    NavMesh mesh = closet_mesh();
    mesh.add_link({.from = in_closet, .to = {8, 3, 1}, .id = 1}).value();
    mesh.add_link({.from = {8.1, 0, 4.45}, .to = {8, 3, 1}, .id = 2}).value();
    std::pmr::vector<LinkStatus> links;
    mesh.links(links);
    ASSERT_EQ(links.size(), 2U);
    for (const LinkStatus& link : links) EXPECT_EQ(link.attached, link.link.id == 2);
}

TEST(WalledOff, IsKnownHoweverTheMeshWasMadeOrChanged) {
    const Ground ground = closet_ground();
    NavMesh mesh = closet_mesh();
    Pack pack(mesh);
    NavMesh streamed = pack.open();
    keep_round(streamed, in_hall, 0.1, 0.1);
    EXPECT_FALSE(MeshQuery(streamed).reachable(in_hall, {7.9, 0, 4}).value());
    keep_round(streamed, {}, everywhere, everywhere);
    EXPECT_TRUE(knows_the_closet(streamed));

    const auto west =
        bake(ground, closet_settings, {.tiles = MeshTileRange{{-1, -1}, {1, 2}}})->save().value();
    const auto east =
        bake(ground, closet_settings, {.tiles = MeshTileRange{{1, -1}, {3, 2}}})->save().value();
    EXPECT_EQ(merge(std::array{MeshPart{"west", west}, MeshPart{"east", east}})->save().value(), pack.bytes);
    NavMesh by_tiles = NavMesh::create(closet_settings).value();
    for (const std::int32_t x : {1, 0}) bake_tile(by_tiles, ground, {x, 0}).value();
    EXPECT_EQ(by_tiles.save().value(), pack.bytes);

    mesh.add_obstacle(Cylinder{{8, 0, 1}, 0.5, 2}).value();
    mesh.update();
    EXPECT_TRUE(knows_the_closet(mesh));
    EXPECT_TRUE(knows_the_closet(NavMesh::load(mesh.save().value()).value()));
    std::pmr::vector<std::byte> snapshot;
    mesh.snapshot(snapshot).value();
    streamed.restore(snapshot).value();
    EXPECT_TRUE(knows_the_closet(streamed));

    EXPECT_GT(discard_unreachable(by_tiles, std::array{in_hall}).value(), 0U);
    EXPECT_TRUE(knows_the_closet(by_tiles));
}

TEST(WalledOff, IsFoundWithoutAllocating) {
    CountingResource memory;
    const NavMesh mesh = NavMesh::load(closet_mesh().save().value(), &memory).value();
    const MeshQuery query(mesh);
    const std::size_t before = memory.allocations();
    EXPECT_FALSE(query.reachable(in_closet, in_hall).value());
    EXPECT_EQ(memory.allocations(), before);
}

std::size_t barrier_count(const NavMesh& mesh) {
    std::size_t count = 0;
    detail::Access::data(mesh).tiles().for_each(
        [&](const detail::Tile& tile) { count += tile.shape.barriers.all().size(); });
    return count;
}

TEST(Barriers, AreOneAFaceHoweverFinelyThatIsCutAndNoneForTrim) {
    scenes::Level level = meadow();
    level.placement = scenes::turned(0.4, {10, 0, 10});
    for (int x = 0; x < 20; ++x) {
        for (int y = 0; y < 20; ++y) {
            const auto at = [&](int right, int up) { return Vec3{(x + right) * 0.3, (y + up) * 0.125, 0}; };
            level.add_quad(at(0, 0), at(1, 0), at(1, 1), at(0, 1));
        }
    }
    level.add_box({0, 0, 0}, {6, 0.1, 0.02});
    EXPECT_EQ(barrier_count(baked(level.ground())), 1U);
}

TEST(Barriers, AreNoneForTheRodsOfARailing) {
    scenes::Level level = meadow();
    for (int rod = 0; rod < 40; ++rod) level.add_box({5 + rod * 0.12, 0, 5}, {5.03 + rod * 0.12, 1, 5.03});
    EXPECT_EQ(barrier_count(baked(level.ground())), 0U);
}

TEST(Barriers, AreFewInAForest) {
    const scenes::Forest forest{256, 1};
    // Only the trunks that nearly touch another keep theirs, and those are about one in thirty.
    const std::size_t sides = 8 * forest.trunks().size();
    EXPECT_LT(barrier_count(baked(forest.level().ground())), sides / 20);
}

TEST(Barriers, AreRefusedWhenDamaged) {
    const NavMesh mesh = closet_mesh();
    const detail::MeshData& data = detail::Access::data(mesh);
    detail::TileShape shape = data.tiles().find({0, 0})->shape;
    shape.barriers.reset(false);
    const auto decode_with = [&](std::initializer_list<std::int64_t> numbers) {
        std::pmr::vector<std::byte> content;
        for (const std::int64_t number : numbers) detail::ByteWriter(content).signed_varint(number);
        std::pmr::vector<std::byte> record;
        detail::ByteWriter out(record);
        detail::encode_tile(shape, out);
        out.varint(2);
        out.varint(content.size());
        out.bytes(content);
        detail::TileShape read(std::pmr::get_default_resource());
        return detail::decode_tile(record, data.layout, read);
    };
    EXPECT_TRUE(decode_with({1, 5, 5, 900, 0, -10, 250, 2, 0, 0, 0, 900, 0, 0, 3, 4}));
    for (const Result<>& result : {decode_with({1, 5, 5, 900, 0, -10}),               // Cut short.
                                   decode_with({4, 5, 5, 900, 0, -10, 250}),          // Of no kind.
                                   decode_with({1, 5, 5, 0, 0, -10, 250}),            // Of no length.
                                   decode_with({1, 5, 5, 900'000, 0, -10, 250}),      // Far from the tile.
                                   decode_with({1, 5, 5, 900, 0, 250, -10}),          // Upside down.
                                   decode_with({1, 5, 5, 900, 0, 0, 3'000'000'000}),  // Too tall.
                                   decode_with({2, 5, 5, 900, 0, -10, 250, 0, 0})})   // Level after all.
        EXPECT_TRUE(refused_with(result, ErrorCode::bad_data, "a barrier"));
}

}  // namespace
}  // namespace wend::testing
