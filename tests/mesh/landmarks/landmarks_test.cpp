#include "mesh/park.hpp"
#include "mesh/streamed.hpp"

namespace wend::testing {
namespace {

TEST(Landmarks, SaveExactSearchesWorkAndChangeNoPath) {
    const NavMesh mesh = park();
    const NavMesh bare = plain_park();
    const std::vector<Trip<MeshPoint>> trips = trips_over(mesh, 200);
    std::uint64_t with = 0;
    std::uint64_t without = 0;
    const std::vector<Route> routes = routes_of(mesh, trips, {.exact = true}, &with);
    const std::vector<Route> wanted = routes_of(bare, trips, {.exact = true}, &without);
    EXPECT_LT(with, without * 2 / 3);
    for (std::size_t i = 0; i < trips.size(); ++i) EXPECT_NEAR(routes[i].length(), wanted[i].length(), 1e-6);
    EXPECT_TRUE(std::ranges::equal(routes_of(mesh, trips, {}), routes_of(bare, trips, {}), same_route));
    EXPECT_LE(mesh.save().value().size(), bare.save().value().size() * 3 / 2);
}

TEST(Landmarks, AreTheSameFromAnyThreadsAMergeOrPrepare) {
    const auto file = park().save().value();
    EXPECT_EQ(bake(hedged_park(2).ground(), park_settings, {.threads = 3}).value().save().value(), file);
    NavMesh bare = plain_park();
    const auto part = bare.save().value();
    EXPECT_EQ(merge(std::array{MeshPart{"all", part}}).value().save().value(), file);
    const ObstacleId obstacle = bare.add_obstacle(Cylinder{{10, -1, 10}, 2, 3}).value();
    bare.update();
    bare.prepare().value();
    bare.remove_obstacle(obstacle).value();
    bare.update();
    EXPECT_EQ(bare.save().value(), file);
    EXPECT_EQ(bare.save().value(), file);
}

TEST(Landmarks, GiveTheSameRoutesLoadedOrStreamed) {
    const NavMesh mesh = park();
    const auto file = mesh.save().value();
    const std::vector<Trip<MeshPoint>> trips = trips_over(mesh, 40);
    Pack pack(mesh);
    NavMesh streamed = pack.open();
    streamed.keep_tiles(std::array{Vec3{90, 0, 90}}, 40, 400).value();
    streamed.keep_tiles(std::array{Vec3{}}, 400, 400).value();
    const NavMesh loaded = NavMesh::load(file).value();
    for (const NavMesh* other : {&loaded, &std::as_const(streamed)}) {
        EXPECT_EQ(other->hash(), mesh.hash());
        EXPECT_TRUE(std::ranges::equal(routes_of(*other, trips, {}), routes_of(mesh, trips, {}), same_route));
    }
    EXPECT_EQ(plain_park().hash(), mesh.hash());
    streamed.keep_tiles(std::array{Vec3{}}, 10, 10).value();
    EXPECT_EQ(streamed.save().value(), file);
}

TEST(MeshExact, ProvesAPathOnlyIfNoAbsentTileCouldShortenIt) {
    Pack pack(baked(river_meadow(true), park_settings));
    NavMesh mesh = pack.open();
    mesh.keep_tiles(std::array{Vec3{20, 0, 30}}, 11, 11).value();
    MeshQuery query(mesh);
    Route route;
    ASSERT_EQ(query.find_path({16, 0, 27}, {24, 0, 27}, route, {.exact = true}), PathStatus::complete);
    EXPECT_TRUE(route.exact());
    ASSERT_EQ(query.find_path({17, 0, 20}, {23, 0, 20}, route, {.exact = true}), PathStatus::complete);
    EXPECT_FALSE(route.exact());
}

TEST(Landmarks, AreDiscardedWhenNewGroundMayBeShorter) {
    NavMesh mesh = park();
    scenes::Level open;
    open.add_floor({0, 0}, {96, 96}, 0);
    for (const int x : {5, 6}) bake_tile(mesh, open.ground(), {x, 0}).value();
    EXPECT_FALSE(has_landmarks(mesh));
    Route before;
    Route after;
    MeshQuery(mesh).find_path({22, 0, 9}, {27, 0, 9}, before, {.exact = true});
    mesh.prepare().value();
    EXPECT_TRUE(has_landmarks(mesh));
    MeshQuery(mesh).find_path({22, 0, 9}, {27, 0, 9}, after, {.exact = true});
    EXPECT_LT(after.length(), 14);
    EXPECT_NEAR(after.length(), before.length(), 1e-9);
}

TEST(Landmarks, RefuseAFlippedBit) {
    const std::size_t plain_size = plain_park().save().value().size();
    auto file = park().save().value();
    for (std::size_t at = plain_size; at < file.size(); at += 211) {
        file[at] ^= std::byte{4};
        EXPECT_FALSE(NavMesh::load(file).ok()) << at;
        file[at] ^= std::byte{4};
    }
}

TEST(Landmarks, AreBuiltAgainForWhatDiscardingLeaves) {
    scenes::Level level = hedged_park(2);
    level.placement = {};
    level.add_floor({2, 2}, {7, 7}, 9);  // A roof over some of the tiles.
    NavMesh mesh = baked(level.ground(), park_settings);
    const std::vector<Trip<MeshPoint>> trips = trips_over(park(), 1);
    ASSERT_TRUE(has_landmarks(mesh));
    ASSERT_GT(discard_unreachable(mesh, std::array{trips[0].start.position}).value(), 0U);
    ASSERT_TRUE(has_landmarks(mesh));
    const std::pmr::vector<std::byte> file = mesh.save().value();
    NavMesh loaded = NavMesh::load(file).value();
    EXPECT_EQ(loaded.hash(), mesh.hash());
    loaded.prepare().value();
    EXPECT_EQ(loaded.save().value(), file);
}

}  // namespace
}  // namespace wend::testing
