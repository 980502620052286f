#include "base/bytes.hpp"
#include "base/hash.hpp"
#include "crowd/referee.hpp"
#include "scenes/forest.hpp"

namespace wend::testing {
namespace {

using Bytes = std::pmr::vector<std::byte>;

Bytes snapshot_of(const Crowd& crowd) {
    Bytes bytes;
    crowd.snapshot(bytes).value();
    return bytes;
}

std::vector<std::uint64_t> hashes_of_steps(Crowd& crowd, int steps, Jobs* jobs = nullptr) {
    std::vector<std::uint64_t> hashes;
    for (int i = 0; i < steps; ++i) {
        crowd.step(tick, jobs).value();
        hashes.push_back(crowd.hash());
    }
    return hashes;
}

TEST(Snapshot, RestoredWithPlanningUnderWayTheRunRepeatsOnAnotherCopyOfTheMesh) {
    const Ground ground = scenes::forest(128).ground();
    NavMesh mesh = baked(ground);
    // These come back in each other's slots, with new generations.
    for (const TileCoord tile : {TileCoord{0, 0}, {1, 2}}) mesh.remove_tile(tile);
    for (const TileCoord tile : {TileCoord{0, 0}, {1, 2}}) ASSERT_TRUE(bake_tile(mesh, ground, tile));
    std::vector<scenes::Extra> cast = scenes::wanderers(mesh, 150, {64, 64}, 128, 60);
    for (std::size_t i = 40; i < cast.size(); i += 3) cast[i].goal = cast[0].start;
    const CrowdSettings settings{.plan_budget = 12};
    Crowd crowd = crowd_on(mesh, settings);
    const std::vector<AgentId> ids = scenes::enlist(crowd, cast);
    hashes_of_steps(crowd, 200);
    const Bytes bytes = snapshot_of(crowd);
    ASSERT_EQ(state_of(crowd, ids.back()), AgentState::planning);
    const std::vector<std::uint64_t> first = hashes_of_steps(crowd, 400);
    EXPECT_NE(first[0], first[1]);

    crowd.remove(ids[5]).value();
    crowd.restore(bytes).value();
    EXPECT_EQ(snapshot_of(crowd), bytes);
    EXPECT_EQ(hashes_of_steps(crowd, 400), first);

    const NavMesh copy = NavMesh::load(mesh.save()).value();
    Crowd other = crowd_on(copy, settings);
    other.restore(bytes).value();
    EXPECT_EQ(hashes_of_steps(other, 400), first);
    EXPECT_EQ(where(other, ids[5]), where(crowd, ids[5]));
}

TEST(Snapshot, ThreadsChangeNoHash) {
    const NavMesh mesh = baked(scenes::forest(128).ground());
    const std::vector<scenes::Extra> cast = scenes::wanderers(mesh, 1200, {32, 32}, 60, 20);
    std::vector<std::vector<std::uint64_t>> runs;
    for (const std::size_t threads : {1U, 2U, 5U}) {
        Crowd crowd = crowd_on(mesh, {.capacity = 1200});
        scenes::enlist(crowd, cast);
        ThreadPool pool(threads);
        runs.push_back(hashes_of_steps(crowd, 60, &pool));
        EXPECT_EQ(runs.back(), runs.front());
    }
}

TEST(Snapshot, DamageAndOtherMeshesAreRefusedAndChangeNothing) {
    NavMesh mesh = baked(river_meadow(true));
    Crowd crowd = crowd_on(mesh);
    for (int i = 0; i < 3; ++i) send(crowd, {5, 0, 5.0 + i}, {35, 0, 5}, {.radius = 0.3});
    crowd.step(1).value();
    const Bytes bytes = snapshot_of(crowd);
    crowd.step(1).value();
    const std::uint64_t hash = crowd.hash();
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        Bytes damaged = bytes;
        damaged[at] ^= std::byte{0x10};
        ASSERT_FALSE(crowd.restore(damaged));
        ASSERT_FALSE(crowd.restore(std::span(bytes).first(at)));
    }
    Bytes newer = bytes;
    newer[4] = std::byte{2};
    EXPECT_TRUE(refused_with(crowd.restore(newer), ErrorCode::unsupported, "version 2"));
    EXPECT_TRUE(refused_with(crowd.restore(mesh.save()), ErrorCode::bad_data, "not a crowd's snapshot"));
    EXPECT_EQ(crowd.hash(), hash);

    EXPECT_TRUE(
        refused_with(crowd_on(mesh, {.capacity = 2}).restore(bytes), ErrorCode::over_limit, "capacity of 3"));
    EXPECT_TRUE(refused_with(crowd_on(mesh, {.max_radius = 0.2}).restore(bytes), ErrorCode::bad_argument,
                             "max_radius"));
    const NavMesh fordless = baked(river_meadow(false));
    EXPECT_TRUE(refused_with(crowd_on(fordless).restore(bytes), ErrorCode::stale, "another mesh"));
    mesh.remove_tile({1, 1});
    EXPECT_TRUE(refused_with(crowd.restore(bytes), ErrorCode::stale, "tiles have changed"));
}

TEST(Snapshot, DamageUnderAGoodChecksumIsRefusedOrHarmless) {
    const NavMesh mesh = baked(river_meadow(true), {.tile_size = 8});
    Crowd crowd = crowd_on(mesh, {.capacity = 8, .plan_budget = 10});
    for (int i = 0; i < 4; ++i) send(crowd, {5, 0, 5.0 + i}, {35, 0, 5.0 + i});
    hashes_of_steps(crowd, 9);
    const Bytes bytes = snapshot_of(crowd);
    Random random(1);
    std::size_t refused = 0;
    for (std::size_t at = 16; at < bytes.size() - 8; ++at) {
        Bytes forged(bytes.begin(), bytes.end() - 8);
        forged[at] = static_cast<std::byte>(random.below(2) == 0 ? random.below(4) : random.below(256));
        detail::ByteWriter(forged).u64(detail::hash_bytes(forged));
        const std::uint64_t hash = crowd.hash();
        if (crowd.restore(forged)) {
            crowd.step(0.3).value();
        } else {
            ASSERT_EQ(crowd.hash(), hash);
            ++refused;
        }
    }
    EXPECT_GT(refused, 100U);
}

}  // namespace
}  // namespace wend::testing
