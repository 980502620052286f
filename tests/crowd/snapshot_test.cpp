#include <set>

#include "base/bytes.hpp"
#include "base/hash.hpp"
#include "crowd/referee.hpp"
#include "scenes/forest.hpp"
#include "support/wend_bytes.hpp"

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
    for (const MeshTilePos tile : {MeshTilePos{0, 0}, {1, 2}}) mesh.remove_tile(tile);
    for (const MeshTilePos tile : {MeshTilePos{0, 0}, {1, 2}}) ASSERT_TRUE(bake_tile(mesh, ground, tile));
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

    const NavMesh copy = NavMesh::load(mesh.save().value()).value();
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
    EXPECT_TRUE(
        refused_with(crowd.restore(mesh.save().value()), ErrorCode::bad_data, "not a crowd's snapshot"));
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

constexpr std::size_t mesh_hash_at = 8;
constexpr std::size_t inputs_hash_at = 16;

Bytes with_hash(Bytes bytes, std::size_t at, std::uint64_t hash) {
    wend_bytes::write(bytes, at, hash);
    wend_bytes::write(bytes, bytes.size() - 8, wend_bytes::checksum(bytes, 0, bytes.size() - 8));
    return bytes;
}

/// Its last field before the checksum is the mark of its release.
Bytes of_another_release(const Bytes& bytes) { return with_hash(bytes, bytes.size() - 16, 1); }

std::uint64_t inputs_hash(const NavMesh& mesh) {
    return wend_bytes::read(snapshot_of(crowd_on(mesh, {.capacity = 1})), inputs_hash_at, 8);
}

/// Posts that are too thin to stop anybody, but give their tiles other polygons.
void plant_posts(NavMesh& mesh, Random& random) {
    for (int i = 0; i < 12; ++i)
        mesh.add_obstacle(Cylinder{{random.between(7, 15), 0, random.between(2, 38)}, 0.05, 2}).value();
    for (int i = 0; i < 12; ++i)
        mesh.add_obstacle(Cylinder{{random.between(0, 40), 0, random.between(0, 40)}, 2, 2, 3}).value();
    mesh.update();
}

// Two meshes with different obstacles stand for one mesh as two releases cut it.
TEST(Snapshot, OnTheSameInputsCutOtherwiseAgentsFindGroundAndPlanAgain) {
    const Bytes file = baked(river_meadow(true), {.tile_size = 10}).save().value();
    const CrowdSettings settings{.capacity = 9, .plan_budget = 8};
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        NavMesh before = NavMesh::load(file).value();
        NavMesh after = NavMesh::load(file).value();
        for (NavMesh* mesh : {&before, &after}) {
            plant_posts(*mesh, random);
            mesh->add_link({{17, 0, 10}, {23, 0, 10}, 5}).value();
        }
        Crowd old = crowd_on(before, settings);
        const auto target = [](std::size_t i) { return Vec3{35, 0, 4.0 + 4.0 * static_cast<double>(i)}; };
        std::vector<AgentId> ids(8);
        for (std::size_t i = 0; i < ids.size(); ++i)
            ids[i] = send(old, target(i) - Vec3{32, 0, 0}, target(i), {.speed = 3});
        const AgentId statue = old.add({30, 0, 38}, {.fixed = true}).value();
        hashes_of_steps(old, static_cast<int>(1 + seed * seed));

        Crowd crowd = crowd_on(after, settings);
        ASSERT_TRUE(refused_with(crowd.restore(snapshot_of(old)), ErrorCode::stale, "another mesh"));
        const Bytes same_inputs = with_hash(snapshot_of(old), inputs_hash_at, inputs_hash(after));
        ASSERT_TRUE(refused_with(crowd.restore(same_inputs), ErrorCode::stale, "another search index"));
        ASSERT_TRUE(crowd.restore(of_another_release(same_inputs)));
        EXPECT_EQ(where(crowd, statue), where(old, statue));
        std::size_t walking = 0;
        for (const AgentId id : ids) {
            EXPECT_LT(distance(where(crowd, id), where(old, id)), 0.8) << "at most out of two posts";
            const AgentState was = state_of(old, id);
            EXPECT_EQ(state_of(crowd, id), was == AgentState::moving ? AgentState::planning : was);
            walking += was == AgentState::arrived ? 0 : 1;
        }
        ASSERT_TRUE(crowd_on(after, settings).restore(snapshot_of(crowd))) << "each stands in its polygon";
        ASSERT_TRUE(Referee(after, crowd).arrive(walking, 60));
        for (std::size_t i = 0; i < ids.size(); ++i)
            EXPECT_LT(distance(where(crowd, ids[i]), target(i)), 0.5);
    }
}

TEST(Snapshot, EachInputOfTheMeshChangesItsHashAndTheOrderOfLoadingDoesNot) {
    const Ground ground = river_meadow(true);
    NavMesh mesh = baked(ground, {.tile_size = 10});
    Crowd crowd = crowd_on(mesh);
    std::set<std::uint64_t> seen;
    const auto is_new = [&] {
        mesh.update();
        const std::uint64_t hash = wend_bytes::read(snapshot_of(crowd), inputs_hash_at, 8);
        Bytes changes;
        mesh.snapshot(changes).value();
        NavMesh copy = NavMesh::load(mesh.save().value()).value();
        copy.restore(changes).value();
        EXPECT_EQ(inputs_hash(copy), hash);
        return seen.insert(hash).second;
    };
    EXPECT_TRUE(is_new());
    for (const MeshTilePos tile : {MeshTilePos{0, 0}, {1, 2}}) mesh.remove_tile(tile);
    EXPECT_TRUE(is_new());
    for (const MeshTilePos tile : {MeshTilePos{0, 0}, {1, 2}}) bake_tile(mesh, ground, tile).value();
    EXPECT_FALSE(is_new());
    bake_tile(mesh, meadow().ground(), {1, 2}).value();
    EXPECT_TRUE(is_new());
    const ObstacleId paint = mesh.add_obstacle(Cylinder{{5, 0, 5}, 1, 2, 3}).value();
    EXPECT_TRUE(is_new());
    for (const Cylinder& moved : {Cylinder{{6, 0, 5}, 1, 2, 3}, {{6, 0, 5}, 1, 3, 3}, {{6, 0, 5}, 1, 3, 4}}) {
        mesh.move_obstacle(paint, moved).value();
        EXPECT_TRUE(is_new());
    }
    for (const int area : {4, 2}) {
        mesh.set_flags(mesh.bounds(), area, 1).value();
        EXPECT_TRUE(is_new());
    }
    mesh.add_link({{5, 0, 5}, {35, 0, 5}, 7}).value();
    EXPECT_TRUE(is_new());
    mesh.set_link_open(7, false);
    EXPECT_TRUE(is_new());
    mesh.prepare().value();
    EXPECT_FALSE(is_new());
}

TEST(Snapshot, OnTheSamePolygonsTheRunRepeatsWhateverTheInputsAndNothingIsAllocated) {
    NavMesh mesh = baked(river_meadow(true), {.tile_size = 10});
    CountingResource memory;
    Crowd crowd = Crowd::create(mesh, {}, &memory).value();
    send(crowd, {5, 0, 5}, {35, 0, 5});
    crowd.step(1).value();
    const std::uint64_t hash = crowd.hash();
    Bytes bytes = snapshot_of(crowd);
    const std::size_t allocations = memory.allocations();
    crowd.restore(of_another_release(with_hash(bytes, mesh_hash_at, 0))).value();
    EXPECT_NE(crowd.hash(), hash);
    mesh.set_link_open(99, false);
    ASSERT_NE(inputs_hash(mesh), wend_bytes::read(bytes, inputs_hash_at, 8));
    crowd.restore(bytes).value();
    EXPECT_EQ(crowd.hash(), hash);
    crowd.snapshot(bytes).value();
    EXPECT_EQ(memory.allocations(), allocations);
}

TEST(Snapshot, AnUnknownExtensionIsSkippedOrRefusedByItsTag) {
    const NavMesh mesh = baked(river_meadow(true));
    Crowd crowd = crowd_on(mesh);
    send(crowd, {5, 0, 5}, {35, 0, 5});
    const std::uint64_t hash = crowd.hash();
    const auto extended = [bytes = snapshot_of(crowd)](std::uint8_t tag, std::uint8_t size) {
        Bytes forged(bytes.begin(), bytes.end() - 8);
        forged.insert(forged.end(), {std::byte{tag}, std::byte{size}, std::byte{7}});
        detail::ByteWriter(forged).u64(detail::hash_bytes(forged));
        return forged;
    };
    crowd.step(1).value();
    EXPECT_TRUE(refused_with(crowd.restore(extended(3, 1)), ErrorCode::unsupported, "snapshot"));
    EXPECT_TRUE(refused_with(crowd.restore(extended(4, 9)), ErrorCode::bad_data, "snapshot"));
    EXPECT_NE(crowd.hash(), hash);
    EXPECT_TRUE(crowd.restore(extended(4, 1)));
    EXPECT_EQ(crowd.hash(), hash);
}

TEST(Snapshot, EverySceneIsAcceptedAsItPlays) {
    for (const std::string& name : scenes::crowd_scene_names()) {
        const scenes::CrowdScene scene = scenes::crowd_scene(name, 1);
        const NavMesh mesh = scene.bake();
        Crowd crowd = scene.populate(mesh);
        for (int round = 0; round < 60; ++round) {
            crowd.step(0.25).value();
            ASSERT_TRUE(crowd.restore(snapshot_of(crowd)).ok()) << name << ", round " << round;
        }
    }
}

/// Its snapshot with each copy of one number changed, and a checksum to match.
Bytes forged_snapshot(const Crowd& crowd, double old, double forged) {
    Bytes bytes = snapshot_of(crowd);
    bytes.resize(bytes.size() - 8);
    while (const auto field = std::ranges::search(bytes, std::as_bytes(std::span(&old, 1))))
        std::ranges::copy(std::as_bytes(std::span(&forged, 1)), field.begin());
    detail::ByteWriter(bytes).u64(detail::hash_bytes(bytes));
    return bytes;
}

TEST(Snapshot, AnAgentFarFromItsPolygonOrAWayThatEndsOffTheLatticeIsRefused) {
    const NavMesh mesh = baked(meadow().ground(), {.tile_size = 8});
    Crowd crowd = crowd_on(mesh, {.capacity = 1});
    const AgentId agent = send(crowd, {5, 0, 5}, {30.125, 0, 5});
    crowd.step(tick).value();
    const double x = where(crowd, agent).x;
    for (const auto& [old, forged] : {std::pair(x, 20.0), std::pair(x, -1e10), std::pair(30.125, 1e12)}) {
        EXPECT_TRUE(refused_with(crowd.restore(forged_snapshot(crowd, old, forged)), ErrorCode::bad_data,
                                 "no state that a crowd could be in"));
    }
    crowd.restore(forged_snapshot(crowd, x, 5.25)).value();
    EXPECT_EQ(where(crowd, agent).x, 5.25);
}

TEST(Snapshot, DamageUnderAGoodChecksumIsRefusedOrHarmless) {
    const NavMesh mesh = baked(river_meadow(true), {.tile_size = 8});
    Crowd crowd = crowd_on(mesh, {.capacity = 8, .plan_budget = 10});
    for (int i = 0; i < 4; ++i) send(crowd, {5, 0, 5.0 + i}, {35, 0, 5.0 + i});
    hashes_of_steps(crowd, 9);
    const Bytes bytes = snapshot_of(crowd);
    Random random(1);
    std::size_t refused = 0;
    for (std::size_t round = 2 * std::size_t{24}; round < 2 * (bytes.size() - 8); ++round) {
        const std::size_t at = round / 2;
        Bytes forged(bytes.begin(), bytes.end() - 8);
        if (round % 2 == 1) {  // So that only the inputs match, as in another release.
            forged[mesh_hash_at] ^= std::byte{1};
            forged.back() ^= std::byte{1};
        }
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
