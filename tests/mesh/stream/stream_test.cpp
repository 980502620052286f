#include <set>

#include "mesh/streamed.hpp"
#include "support/seeds.hpp"

namespace wend::testing {
namespace {

Vec3 middle_of(MeshTilePos tile) { return {8.0 * tile.x + 4, 0, 8.0 * tile.z + 4}; }

std::vector<MeshTilePos> square_of_tiles(int side) {
    std::vector<MeshTilePos> tiles;
    tiles.reserve(static_cast<std::size_t>(side) * side);
    for (int i = 0; i < side * side; ++i) tiles.push_back({i / side, i % side});
    return tiles;
}

double distance_to_tile(std::span<const Vec3> points, MeshTilePos tile) {
    double least = everywhere;
    for (const Vec3 point : points) {
        const Vec3 away = point - middle_of(tile);
        least = std::min(
            least, std::hypot(std::max(std::abs(away.x) - 4, 0.0), std::max(std::abs(away.z) - 4, 0.0)));
    }
    return least;
}

TEST(Streaming, OpensWithNoTileAndClosesWithTheMesh) {
    const NavMesh whole = baked(clutter(3, 30).ground(), {.tile_size = 8});
    Pack pack(whole);
    CountingResource memory;
    {
        NavMesh mesh = pack.open(&memory);
        const std::size_t index_read = pack.bytes_read;
        EXPECT_LT(index_read, pack.bytes.size() / 2);
        EXPECT_EQ(mesh.settings(), whole.settings());
        EXPECT_EQ(mesh.residency().resident_tiles + mesh.residency().resident_bytes, 0U);
        EXPECT_EQ(mesh.residency().total_tiles, whole.tile_count());
        const std::size_t empty = memory.bytes();
        EXPECT_LT(mesh.residency().index_bytes, empty);

        EXPECT_EQ(keep_round(mesh, {}, everywhere, everywhere).loaded, whole.tile_count());
        EXPECT_EQ(mesh.hash(), whole.hash());
        const auto counted = static_cast<double>(memory.bytes() - empty);
        EXPECT_NEAR(static_cast<double>(mesh.residency().resident_bytes), 0.85 * counted, 0.15 * counted);
        EXPECT_EQ(mesh.keep_tiles({}, 0, 0).value().evicted, whole.tile_count());
        EXPECT_EQ(pack.readers, 1);
    }
    EXPECT_EQ(pack.readers, 0);
    EXPECT_EQ(memory.bytes(), 0U);
}

TEST(Streaming, LoadsInsideOneRadiusAndEvictsOutsideTheOther) {
    Pack pack(plain(96));
    NavMesh mesh = pack.open();
    std::set<MeshTilePos> expected;
    Random random(1);
    for (int round = 0; round < 100; ++round) {
        std::vector<Vec3> points(random.below(4));
        for (Vec3& point : points) point = {random.between(-20, 116), 500, random.between(-20, 116)};
        const double load_radius = random.between(0, 30);
        const double evict_radius = load_radius + random.between(0, 40);
        const TileChanges changes = mesh.keep_tiles(points, load_radius, evict_radius).value();
        std::size_t loaded = 0;
        std::size_t evicted = 0;
        for (const MeshTilePos tile : square_of_tiles(12)) {
            if (distance_to_tile(points, tile) <= load_radius) loaded += expected.insert(tile).second ? 1 : 0;
            if (distance_to_tile(points, tile) > evict_radius) evicted += expected.erase(tile);
            ASSERT_EQ(mesh.is_resident(tile), expected.contains(tile));
        }
        ASSERT_EQ(std::pair(changes.loaded, changes.evicted), std::pair(loaded, evicted));
        ASSERT_EQ(mesh.residency().total_tiles, 144U);
    }
}

/// In clumps of every size, some of them far off the mesh.
std::vector<Vec3> clumps(Random& random) {
    std::vector<Vec3> points;
    for (std::uint32_t left = 1 + random.below(5); left > 0; --left) {
        const Vec3 centre{random.between(-20, 116), 0, random.below(8) == 0 ? 1e5 : random.between(-20, 116)};
        const double spread = random.between(0, 30);
        for (std::uint32_t count = random.below(200); count > 0; --count)
            points.push_back(centre + Vec3{random.between(-1, 1), 0, random.between(-1, 1)} * spread);
    }
    return points;
}

void expect_nearest_first(NavMesh& mesh, std::span<const Vec3> points, double radius) {
    mesh.keep_tiles({}, 0, 0).value();
    mesh.keep_tiles(points, radius, radius, 20).value();
    double farthest_in = 0;
    double nearest_out = everywhere;
    for (const MeshTilePos tile : square_of_tiles(12)) {
        const double metres = distance_to_tile(points, tile);
        if (mesh.is_resident(tile)) farthest_in = std::max(farthest_in, metres);
        if (!mesh.is_resident(tile)) nearest_out = std::min(nearest_out, metres);
    }
    EXPECT_LE(farthest_in, nearest_out + 1e-9);
}

TEST(Streaming, KeepsJustTheTilesOfManyPoints) {
    Pack pack(plain(96));
    NavMesh mesh = pack.open();
    for (std::uint64_t seed = 0; seed < seeds(20) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const std::vector<Vec3> points = clumps(random);
        const double radius = seed % 4 == 0 ? 0 : random.between(0, 30);
        expect_nearest_first(mesh, points, radius);
        mesh.keep_tiles(points, radius, radius).value();
        for (const MeshTilePos tile : square_of_tiles(12))
            EXPECT_EQ(mesh.is_resident(tile), distance_to_tile(points, tile) <= radius);
    }
}

TEST(Streaming, SpendsABudgetOnTheNearestTiles) {
    Pack pack(plain(40));
    NavMesh mesh = pack.open();
    EXPECT_EQ(keep_round(mesh, {20, 0, 20}, 50, 50, 0).waiting, 25U);
    const TileChanges changes = keep_round(mesh, {20, 0, 20}, 50, 50, 5);
    EXPECT_EQ(changes.loaded, 5U);
    EXPECT_EQ(changes.waiting, 20U);
    for (const MeshTilePos tile : {MeshTilePos{2, 2}, {1, 2}, {3, 2}, {2, 1}, {2, 3}})
        EXPECT_TRUE(mesh.is_resident(tile));
}

TEST(Streaming, RefusesBadArgumentsAndChangesNothing) {
    Pack pack(plain(16));
    NavMesh mesh = pack.open();
    keep_round(mesh, {}, 1, 1);
    const std::array<Vec3, 2> points{{{12, 0, 12}, {std::nan(""), 0, 0}}};
    const std::span<const Vec3> sound = std::span(points).first(1);
    EXPECT_TRUE(refused_with(mesh.keep_tiles(points, 1, 1), ErrorCode::bad_argument, "not finite"));
    EXPECT_TRUE(refused_with(mesh.keep_tiles(sound, -1, 1), ErrorCode::bad_argument, "load_radius -1"));
    EXPECT_TRUE(refused_with(mesh.keep_tiles(sound, 2, 1), ErrorCode::bad_argument, "at least load_radius"));
    EXPECT_TRUE(
        refused_with(mesh.keep_tiles(sound, 2, std::nan("")), ErrorCode::bad_argument, "evict_radius"));
    EXPECT_TRUE(mesh.is_resident({0, 0}));
    EXPECT_EQ(keep_round(mesh, {}, HUGE_VAL, HUGE_VAL).loaded, 3U);
    EXPECT_TRUE(refused_with(NavMesh::open(nullptr), ErrorCode::bad_argument, "null"));

    NavMesh whole = plain(16);
    EXPECT_EQ(whole.keep_tiles({}, 0, 0).value().evicted, 0U);
    EXPECT_EQ(whole.residency().resident_tiles, 4U);
}

void expect_same_paths(const NavMesh& a, const NavMesh& b) {
    ASSERT_EQ(a.hash(), b.hash());
    ASSERT_EQ(a.polygon_count(), b.polygon_count());
    std::array queries{MeshQuery(a), MeshQuery(b)};
    std::array<Route, 2> routes;
    Random random(2);
    for (int i = 0; i < 100; ++i) {
        const Vec3 from{random.between(0, 40), 1, random.between(0, 40)};
        const Vec3 to{random.between(0, 40), 2, random.between(0, 40)};
        ASSERT_EQ(queries[0].find_path(from, to, routes[0]), queries[1].find_path(from, to, routes[1]));
        ASSERT_TRUE(std::ranges::equal(routes[0].points(), routes[1].points()));
    }
}

TEST(Streaming, AnswersDoNotDependOnLoadOrder) {
    const NavMesh whole = baked(clutter(5, 40).ground(), {.tile_size = 8, .min_island = 6});
    Pack pack(whole);
    Random random(3);
    for (const std::size_t count : {16, 26, 38, 49}) {
        std::vector<Vec3> points;
        for (const MeshTilePos tile : square_of_tiles(7)) {
            points.push_back(middle_of({tile.x - 1, tile.z - 1}));
            std::swap(points.back(), points[random.below(static_cast<std::uint32_t>(points.size()))]);
        }
        NavMesh one_by_one = pack.open();
        for (const Vec3 point : points) keep_round(one_by_one, point, 0, everywhere);
        points.resize(count);
        ASSERT_TRUE(one_by_one.keep_tiles(points, 0, 0).ok());
        NavMesh at_once = pack.open();
        ASSERT_TRUE(at_once.keep_tiles(points, 0, 0).ok());
        expect_same_paths(one_by_one, at_once);
        if (count == 49) expect_same_paths(one_by_one, whole);
    }
}

TEST(Streaming, KeepsASliverOnlyIfItsWholeIslandIsLargeEnough) {
    scenes::Level level;
    level.add_floor({6, 0}, {40, 3}, 0);
    level.add_floor({6, 5}, {10, 8}, 0);
    Pack pack(baked(level.ground(), {.tile_size = 8, .min_island = 20}));
    NavMesh mesh = pack.open();
    keep_round(mesh, {4, 0, 4}, 0, 0);
    EXPECT_TRUE(is_walkable(MeshQuery(mesh), {7, 0, 1.5}));
    EXPECT_FALSE(is_walkable(MeshQuery(mesh), {7, 0, 6.5}));
}

TEST(Streaming, RefusesAReferenceIntoATileThatLeftButKeepsItsObstaclesAndFlags) {
    Pack pack(plain(24));
    NavMesh mesh = pack.open();
    ASSERT_TRUE(mesh.add_obstacle(Cylinder{{8, -1, 4}, 1, 3}).ok());
    mesh.update();
    keep_round(mesh, {4, 0, 4}, 5, 5);
    MeshQuery query(mesh);
    const MeshPoint point = query.nearest({2, 0, 2}).value();
    mesh.set_flags(point.polygon, 4).value();
    const std::uint64_t hash = mesh.hash();

    keep_round(mesh, {20, 0, 20}, 5, 5);
    Route route;
    EXPECT_EQ(query.find_path(point, {20, 0, 20}, route), PathStatus::stale);
    keep_round(mesh, {4, 0, 4}, 5, 5);
    EXPECT_TRUE(refused_with(mesh.polygon_area(point.polygon), ErrorCode::stale, "names nothing"));
    EXPECT_EQ(mesh.hash(), hash);
    EXPECT_FALSE(is_walkable(query, {8.5, 0, 4}));
    EXPECT_EQ(mesh.polygon_flags(query.nearest({2, 0, 2}).value().polygon).value(), 4);
}

TEST(Streaming, ReportsADamagedTileWhichHarmsNoOther) {
    Pack pack(plain(24));
    pack.bytes.back() ^= std::byte{1};
    NavMesh mesh = pack.open();
    const TileChanges first = keep_round(mesh, {20, 0, 20}, 50, 50, 1);
    ASSERT_EQ(first.faults.size(), 1U);
    EXPECT_EQ(first.faults[0].tile, (MeshTilePos{2, 2}));
    EXPECT_TRUE(refused_with(Result<>(first.faults[0].error), ErrorCode::bad_data, "tile (2, 2) is damaged"));
    for (std::size_t waiting = 8; waiting-- > 0;)
        EXPECT_EQ(keep_round(mesh, {20, 0, 20}, 50, 50, 1).waiting, waiting);
    EXPECT_EQ(mesh.tile_count(), 8U);
    EXPECT_TRUE(connects(mesh, {20, 0, 12}, {12, 0, 20}));
    EXPECT_EQ(keep_round(mesh, {20, 0, 20}, 50, 50).faults.size(), 1U);
}

TEST(Streaming, ReportsAFailedReadAndTriesAgain) {
    Pack pack(plain(24));
    NavMesh mesh = pack.open();
    keep_round(mesh, {4, 0, 4}, 0, 0);
    pack.unplugged = true;
    EXPECT_TRUE(refused_with(pack.try_open(), ErrorCode::file, "the disc is out"));
    const TileChanges changes = keep_round(mesh, {4, 0, 4}, 5, 5);
    ASSERT_EQ(changes.faults.size(), 2U);
    EXPECT_EQ(changes.faults[0].error.message(), "tile (0, 1) could not be read: the disc is out");
    EXPECT_TRUE(connects(mesh, {1, 0, 1}, {7, 0, 7}));
    pack.unplugged = false;
    const TileChanges again = keep_round(mesh, {4, 0, 4}, 5, 5);
    EXPECT_EQ(again.loaded, 2U);
    EXPECT_TRUE(again.faults.empty());
}

TEST(Streaming, RefusesOrReportsEveryTruncationAndEveryDamagedByte) {
    Pack pack(plain(16));
    for (std::byte& byte : pack.bytes) {
        byte ^= std::byte{16};
        if (Result<NavMesh> mesh = pack.try_open()) {
            ASSERT_EQ(keep_round(*mesh, {}, 50, 50).faults.size(), 1U);
            ASSERT_EQ(mesh->tile_count(), 3U);
        }
        byte ^= std::byte{16};
    }
    while (!pack.bytes.empty()) {
        pack.bytes.pop_back();
        ASSERT_FALSE(pack.try_open().ok());
    }
    EXPECT_EQ(pack.readers, 0);
}

TEST(Streaming, LeavesAloneWhatTheGameBakedOrRemovedAndSavesItAll) {
    const Ground changed = clutter(9, 30).ground();
    NavMesh whole = plain(40);
    Pack pack(whole);
    NavMesh mesh = pack.open();
    keep_round(mesh, {4, 0, 4}, 9, 9);
    for (NavMesh* one : {&whole, &mesh}) {
        for (const MeshTilePos tile : {MeshTilePos{1, 1}, {3, 3}})
            ASSERT_TRUE(bake_tile(*one, changed, tile).ok());
        for (const MeshTilePos tile : {MeshTilePos{0, 1}, {4, 2}}) EXPECT_TRUE(one->remove_tile(tile));
        EXPECT_FALSE(one->remove_tile({4, 2}));
    }
    ASSERT_TRUE(mesh.keep_tiles({}, 0, 0).ok());
    EXPECT_EQ(mesh.tile_count(), 2U);
    EXPECT_EQ(mesh.residency().total_tiles, 23U);
    EXPECT_EQ(mesh.save().value(), whole.save().value());

    pack.unplugged = true;
    EXPECT_TRUE(refused_with(mesh.save(), ErrorCode::file, "the disc is out"));
    pack.unplugged = false;
    keep_round(mesh, {}, everywhere, everywhere);
    EXPECT_EQ(mesh.hash(), whole.hash());
}

TEST(Streaming, OpensAFileWithItsObstaclesFlagsLinksAndFilters) {
    NavMesh mesh = plain(24);
    mesh.add_link({.from = {2, 0, 2}, .to = {20, 0, 20}}).value();
    mesh.set_flags(MeshQuery(mesh).nearest({2, 0, 2}).value().polygon, 1).value();
    const ObstacleId wall = mesh.add_obstacle(Block{{12, -1, 12}, {2, 3, 30}}).value();
    mesh.update();
    Filter filter;
    filter.set_exclude(1);
    mesh.set_filter(3, filter).value();
    Pack pack(mesh);
    NavMesh opened = pack.open();
    EXPECT_EQ(opened.save().value(), pack.bytes);
    keep_round(opened, {}, everywhere, everywhere);
    EXPECT_EQ(opened.hash(), mesh.hash());
    EXPECT_EQ(opened.filter(3).value(), filter);
    EXPECT_TRUE(opened.remove_obstacle(wall));
}

TEST(Streaming, HoldsLevelMemoryOverTenLapsAndAllocatesNothingAtRest) {
    Pack pack(baked(clutter(4, 40).ground(), {.tile_size = 4}));
    CountingResource memory;
    NavMesh mesh = pack.open(&memory);
    std::vector<std::size_t> bytes;
    for (int lap = 0; lap < 10; ++lap) {
        for (int step = 0; step < 16; ++step)
            keep_round(mesh, {20 + 12 * std::cos(step * tau / 16), 0, 20 + 12 * std::sin(step * tau / 16)}, 9,
                       11);
        bytes.push_back(memory.bytes());
    }
    for (int lap = 2; lap < 10; ++lap) EXPECT_EQ(bytes[lap], bytes[1]);
    keep_round(mesh, {20, 0, 20}, 9, 11);
    const std::size_t allocations = memory.allocations();
    const std::uint64_t version = mesh.version();
    keep_round(mesh, {20, 0, 20}, 9, 11);
    EXPECT_EQ(memory.allocations(), allocations);
    EXPECT_EQ(mesh.version(), version);
}

TEST(TileLoader, DropsWhatIsNoLongerWantedByTheTimeItCommits) {
    Pack pack(plain(40));
    NavMesh mesh = pack.open();
    TileLoader loader(mesh);
    const std::array<Vec3, 4> points{{{4, 0, 4}, {12, 0, 4}, {20, 0, 4}, {28, 0, 4}}};
    loader.plan(points, 0, 0).value();
    EXPECT_EQ(loader.commit().waiting, 4U);
    loader.plan(points, 0, 0).value();
    loader.read();
    EXPECT_EQ(mesh.tile_count(), 0U);

    keep_round(mesh, points[1], 0, 13);  // The second is in already, and the fourth is just in range.
    mesh.remove_tile({2, 0});
    keep_round(mesh, points[1], 0, 5);  // Now it is not.
    const std::size_t bytes_read = pack.bytes_read;
    EXPECT_EQ(loader.commit().loaded, 1U);
    EXPECT_EQ(pack.bytes_read, bytes_read);
    EXPECT_EQ(mesh.tile_count(), 2U);
    EXPECT_TRUE(connects(mesh, points[0], points[1]));
    EXPECT_EQ(loader.commit().loaded, 0U);
}

TEST(TileLoader, FollowsAMovedMeshAndOutlivesIt) {
    Pack pack(plain(16));
    NavMesh mesh = pack.open();
    TileLoader loader(mesh);
    const std::array<Vec3, 1> point{};
    {
        const NavMesh moved = std::move(mesh);
        loader.plan(point, 50, 50, 1).value();
        loader.read();
        loader.commit();
        EXPECT_EQ(moved.tile_count(), 1U);
        loader.plan(point, 50, 50).value();
        loader.read();
    }
    EXPECT_EQ(pack.readers, 0);
    EXPECT_EQ(loader.commit().loaded, 0U);
    EXPECT_TRUE(refused_with(loader.plan(point, 50, 50), ErrorCode::stale, "destroyed"));
}

}  // namespace
}  // namespace wend::testing
