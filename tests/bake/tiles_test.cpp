#include "scenes/forest.hpp"
#include "support/worlds.hpp"

namespace wend::testing {
namespace {

/// 128 m in four tiles, of which (1, 1) is under water.
Ground flooded_quarter() {
    scenes::Level level;
    level.add_floor({0, 0}, {128, 64}, 0);
    level.add_floor({0, 64}, {64, 128}, 0);
    level.add_floor({64, 64}, {128, 128}, 0, 0);
    return level.ground();
}

TEST(Tiles, BakedOneAtATimeJoinAcrossSeamsAndSurviveAFile) {
    const Ground ground = flooded_quarter();
    NavMesh mesh = NavMesh::create({.tile_size = 64}).value();
    EXPECT_GT(bake_tile(mesh, ground, {1, 0}).value(), 0U);
    EXPECT_GT(bake_tile(mesh, ground, {0, 1}).value(), 0U);
    EXPECT_FALSE(connects(mesh, {120, 0, 50}, {50, 0, 120}));
    EXPECT_EQ(bake_tile(mesh, ground, {1, 1}).value(), 0U);
    const std::size_t before = mesh.polygon_count();
    const std::size_t added = bake_tile(mesh, ground, {0, 0}).value();
    EXPECT_EQ(mesh.polygon_count(), before + added);
    EXPECT_EQ(mesh.tile_count(), 3U);
    const NavMesh loaded = NavMesh::load(mesh.save().value()).value();
    for (const NavMesh* one : {&std::as_const(mesh), &loaded}) {
        Route route;
        ASSERT_EQ(MeshQuery(*one).find_path({120, 0, 50}, {50, 0, 120}, route), PathStatus::complete);
        EXPECT_NEAR(route.length(), 2 * std::hypot(56.3, 13.7), 0.2);
        EXPECT_EQ(MeshQuery(*one).find_path({120, 0, 50}, {100, 0, 100}, route), PathStatus::off_map);
    }
}

TEST(Tiles, GiveTheSameBytesAndPathsInAnyOrderAsOneBake) {
    Ground ground = clutter(5, 70).ground();
    ground.add_cylinder({{16, 0, 16}, 3, 2}).value();
    const MeshSettings settings{.tile_size = 8, .origin = {3, -5}};
    const NavMesh whole = baked(ground, settings);
    NavMesh pieced = NavMesh::create(settings).value();
    for (int i = 0; i < 100; ++i)
        static_cast<void>(bake_tile(pieced, ground, {i * 37 % 81 % 9 - 2, i * 37 % 81 / 9 - 1}).value());
    EXPECT_EQ(pieced.save().value(), whole.save().value());
    EXPECT_EQ(pieced.island_count(), whole.island_count());
    Route first;
    Route second;
    for (int i = 0; i < 40; ++i) {
        ASSERT_EQ(MeshQuery(whole).find_path({1, 0, 1.0 * i}, {40.0 - i, 2, 30}, first),
                  MeshQuery(pieced).find_path({1, 0, 1.0 * i}, {40.0 - i, 2, 30}, second));
        ASSERT_TRUE(std::ranges::equal(first.points(), second.points()));
    }
}

TEST(Tiles, ConnectTheSamePointsAtAnySize) {
    int compared = 0;
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        const Ground ground = clutter(seed, 70).ground();
        const NavMesh one = baked(ground, {.tile_size = 64});
        const NavMesh many = baked(ground, {.tile_size = 2});
        EXPECT_NEAR(many.walkable_area(), one.walkable_area(), 0.02 * one.walkable_area()) << seed;
        const MeshQuery in_one(one);
        const MeshQuery in_many(many);
        Random random(seed);
        const auto pick = [&] {
            const Vec3 near{random.between(0, 40), random.between(0, 5), random.between(0, 40)};
            return in_one.nearest(near, {.reach = {9, 9}}).value().position;
        };
        for (int i = 0; i < 300; ++i) {
            const std::array<Vec3, 2> ends{pick(), pick()};
            const Result<bool> joined = in_many.reachable(ends[0], ends[1], {.reach = {0, 0.25}});
            if (!joined.ok()) continue;
            ASSERT_EQ(*joined, in_one.reachable(ends[0], ends[1]).value()) << seed;
            ++compared;
        }
    }
    EXPECT_GT(compared, 1500);
}

TEST(Tiles, CanBeReplacedOrRemovedAndOldReferencesAreRefused) {
    NavMesh mesh = baked(meadow().ground(), {.tile_size = 16});
    MeshQuery query(mesh);
    const MeshPoint old = query.nearest({20, 0, 8}).value();
    const MeshPoint untouched = query.nearest({8, 0, 8}).value();
    const std::uint64_t version = mesh.version();
    for (int z = 0; z < 3; ++z) static_cast<void>(bake_tile(mesh, river_meadow(false), {1, z}).value());
    EXPECT_GT(mesh.version(), version);
    EXPECT_FALSE(query.reachable(untouched, {35, 0, 8}).value());
    Route route;
    EXPECT_EQ(query.find_path(old, untouched, route), PathStatus::stale);
    EXPECT_TRUE(refused_with(mesh.polygon_area(old.polygon), ErrorCode::stale, "replaced"));
    static_cast<void>(bake_tile(mesh, river_meadow(true), {1, 1}).value());
    EXPECT_TRUE(query.reachable(untouched, {35, 0, 8}).value());
    EXPECT_TRUE(mesh.remove_tile({1, 1}));
    EXPECT_FALSE(mesh.remove_tile({1, 1}));
    EXPECT_EQ(query.find_path(untouched, {35, 0, 8}, route), PathStatus::partial);
}

TEST(Tiles, KeepTheOldOneWhenARebakeFails) {
    NavMesh mesh = NavMesh::create({.tile_size = 64, .max_tiles = 1, .max_tile_polygons = 10}).value();
    ASSERT_TRUE(bake_tile(mesh, meadow().ground(), {0, 0}).ok());
    const auto before = mesh.save().value();
    EXPECT_TRUE(refused_with(bake_tile(mesh, clutter(1, 40).ground(), {0, 0}), ErrorCode::over_limit,
                             "max_tile_polygons is 10"));
    EXPECT_TRUE(
        refused_with(bake_tile(mesh, flooded_quarter(), {1, 0}), ErrorCode::over_limit, "max_tiles is 1"));
    EXPECT_TRUE(refused_with(bake_tile(mesh, flooded_quarter(), {INT32_MAX, 0}), ErrorCode::over_limit,
                             "from the origin"));
    EXPECT_EQ(mesh.save().value(), before);
}

TEST(Tiles, NumberSixteenThousand) {
    scenes::Level level;
    level.add_floor({0, 0}, {256, 256}, 0);
    level.add_box({100, 0, 0}, {101, 3, 250});
    const NavMesh mesh = NavMesh::load(bake(level.ground(), {.tile_size = 2}).value().save().value()).value();
    EXPECT_EQ(mesh.tile_count(), 16384U);
    Route route;
    ASSERT_EQ(MeshQuery(mesh).find_path({1, 0, 1}, {255, 0, 1}, route, {.exact = true}),
              PathStatus::complete);
    EXPECT_NEAR(route.length(), std::hypot(98.7, 249.3) + 1.6 + std::hypot(153.7, 249.3), 0.25);
    const double shortest = route.length();
    ASSERT_EQ(MeshQuery(mesh).find_path({1, 0, 1}, {255, 0, 1}, route), PathStatus::complete);
    EXPECT_LT(route.length(), 1.002 * shortest);
}

TEST(Tiles, JoinAThousandKilometresOut) {
    const scenes::Level level = clutter(6, 30);
    const Vec3 far{1e6, 0, -1e6};
    Triangles moved = level.triangles();
    moved.transform = Transform::translation(far);
    Ground ground;
    ground.add_triangles(moved).value();
    Route here;
    Route there;
    const NavMesh at_origin = baked(level.ground());
    const NavMesh far_out = baked(ground);
    ASSERT_EQ(MeshQuery(at_origin).find_path({1, 0, 1}, {39, 0, 38}, here), PathStatus::complete);
    ASSERT_EQ(MeshQuery(far_out).find_path(far + Vec3{1, 0, 1}, far + Vec3{39, 0, 38}, there),
              PathStatus::complete);
    EXPECT_NEAR(there.length(), here.length(), 1e-3);
}

/// Runs tasks last first, as no pool would.
class Backwards final : public Jobs {
public:
    [[nodiscard]] std::size_t worker_count() const override { return 3; }
    void run(std::size_t count, Task task, void* context) override {
        while (count-- > 0) task(context, count, count % 3);
    }
};

TEST(Threads, DoNotChangeTheBytes) {
    const Ground ground = scenes::forest(192).ground();
    const auto bytes = baked(ground).save().value();
    for (const std::size_t threads : {2, 8})
        EXPECT_EQ(bake(ground, {}, {.threads = threads}).value().save().value(), bytes);
    Backwards jobs;
    EXPECT_EQ(bake(ground, {}, {.jobs = &jobs}).value().save().value(), bytes);
}

class Impatient final : public BakeObserver {
public:
    explicit Impatient(std::size_t patience) : patience_(patience) {}

    bool progress(std::size_t done, std::size_t tiles) override {
        EXPECT_EQ(done, ++calls);
        total = tiles;
        return done < patience_;
    }

    std::size_t calls = 0;
    std::size_t total = 0;

private:
    std::size_t patience_;
};

TEST(Progress, CountsEveryTileAndCanCancel) {
    const Ground ground = meadow().ground();
    Impatient patient(1000);
    EXPECT_TRUE(bake(ground, {.tile_size = 7}, {.threads = 2, .observer = &patient}).ok());
    EXPECT_EQ(patient.calls, 36U);
    EXPECT_EQ(patient.total, 36U);
    CountingResource memory;
    Impatient hasty(3);
    EXPECT_TRUE(
        refused_with(bake(ground, {.tile_size = 7}, {.threads = 2, .observer = &hasty, .memory = &memory}),
                     ErrorCode::cancelled, "cancelled"));
    EXPECT_EQ(hasty.calls, 3U);
    EXPECT_EQ(memory.bytes(), 0U);
}

TEST(Memory, ForTheWorkFollowsTheTileAndNotTheWorld) {
    const auto working_bytes = [](double size) {
        CountingResource memory;
        const NavMesh mesh =
            bake(scenes::forest(size).ground(), {}, {.threads = 1, .memory = &memory}).value();
        return static_cast<double>(memory.peak_bytes() - memory.bytes());
    };
    EXPECT_LT(working_bytes(405), 1.25 * working_bytes(128));
}

/// Ramps 9 m square over each other, on the corner that four tiles share.
Ground storeys(int count, double rise) {
    scenes::Level level;
    for (int i = 0; i < count; ++i) level.add_ramp({60, 60}, {69, 69}, 3.0 * i, 3.0 * i + rise);
    return level.ground();
}

TEST(Tiles, JoinEachOfManyStoreysToItselfAlone) {
    constexpr int count = 40;
    for (const double rise : {0.0, 5.0}) {
        const NavMesh mesh = baked(storeys(count, rise));
        EXPECT_EQ(mesh.island_count(), std::size_t{count});
        for (int i = 0; i < count; ++i)
            EXPECT_TRUE(connects(mesh, {61, 3 * i + rise / 9, 61}, {68, 3 * i + rise * 8 / 9, 68})) << i;
    }
}

TEST(Memory, GrowsNoFasterThanTheStoreys) {
    const auto peak_bytes = [](int count) {
        CountingResource memory;
        EXPECT_TRUE(bake(storeys(count, 0), {}, {.threads = 1, .memory = &memory}).ok());
        return memory.peak_bytes();
    };
    EXPECT_LT(peak_bytes(600), 10 * peak_bytes(60));
}

}  // namespace
}  // namespace wend::testing
