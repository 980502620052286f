#include "support/worlds.hpp"

namespace wend::testing {
namespace {

constexpr double body_radius = 0.35;

ObstacleId put(NavMesh& mesh, const Obstacle& obstacle) { return mesh.add_obstacle(obstacle).value(); }

/// An obstacle of any kind, which can say how far outside it a point is in plan.
struct Shape {
    Block block;
    double radius = 0;  ///< A cylinder's; 0 for a block.

    [[nodiscard]] Obstacle obstacle() const {
        if (radius == 0) return block;
        return Cylinder{block.base, radius, block.size.y, block.area};
    }
    [[nodiscard]] double outside(Vec3 point) const {
        const Vec3 offset = point - block.base;
        if (radius != 0) return std::hypot(offset.x, offset.z) - radius;
        const double along =
            std::abs(offset.x * std::cos(block.angle) - offset.z * std::sin(block.angle)) - block.size.x / 2;
        const double across =
            std::abs(offset.x * std::sin(block.angle) + offset.z * std::cos(block.angle)) - block.size.z / 2;
        return along > 0 && across > 0 ? std::hypot(along, across) : std::max(along, across);
    }
};

/// Tall enough for every storey. Some are on whole metres and square, so that sides and corners coincide.
Shape random_shape(Random& random, int area) {
    Shape shape{{{random.between(0, 40), -5, random.between(0, 40)},
                 {random.between(0.01, 9), 20, random.between(0.01, 3)},
                 random.between(0, tau),
                 area}};
    const std::uint32_t kind = random.below(3);
    if (kind == 0) shape.radius = random.between(0.01, 2.5);
    if (kind == 1) {
        const Block& any = shape.block;
        shape.block = {{std::round(any.base.x), -5, std::round(any.base.z)},
                       {2 * std::ceil(any.size.x / 2), 20, 2},
                       0,
                       area};
    }
    return shape;
}

/// For a point that was walkable, and clear of walls.
void expect_ground_as_shaped(MeshQuery& query, const std::vector<Shape>& shapes, Vec3 point) {
    int paint = 0;
    double solid = 1e9;
    double edge = 1e9;
    for (const Shape& shape : shapes) {
        const double outside = shape.outside(point);
        if (shape.block.area == 0) solid = std::min(solid, outside);
        if (shape.block.area != 0 && outside < 0) paint = shape.block.area;
        edge = std::min(edge, std::abs(outside));
    }
    const Result<MeshPoint> now = query.nearest(point, {.reach = {0, 0.05}});
    ASSERT_FALSE(solid < body_radius && now.ok());
    if (solid < body_radius + 0.15) return;
    ASSERT_TRUE(now.ok());
    EXPECT_FALSE(query.distance_to_wall(*now, 0.005).value().found) << "a crack";
    EXPECT_TRUE(edge < 0.1 || (now->area >= 10 ? now->area : 0) == paint);
}

TEST(Obstacles, TakeAndPaintExactlyTheirGround) {
    for (std::uint64_t seed = 0; seed < 24 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const NavMesh plain = baked(clutter(seed, 12).ground(),
                                    {.tile_size = 8.0 * static_cast<int>(1 + seed % 4), .min_island = 0});
        NavMesh mesh = NavMesh::load(plain.save().value()).value();
        Random random(seed);
        std::vector<Shape> shapes;
        for (int i = 0; i < 50; ++i) {
            shapes.push_back(random_shape(random, i % 2 == 0 ? 0 : 10 + i % 5));
            put(mesh, shapes.back().obstacle());
        }
        EXPECT_EQ(mesh.update(), 0U);
        expect_convex_and_joined(mesh);
        MeshQuery before(plain);
        MeshQuery after(mesh);
        for (int i = 0; i < 1500 && !HasFailure(); ++i) {
            const Result<MeshPoint> point =
                before.nearest({random.between(0, 40), random.between(0, 3), random.between(0, 40)});
            if (point && !before.distance_to_wall(*point, 0.03).value().found)
                expect_ground_as_shaped(after, shapes, point->position);
        }
    }
}

TEST(Obstacles, PaintLosesNoGroundAndNoPath) {
    for (std::uint64_t seed = 100; seed < 130; ++seed) {
        NavMesh mesh = baked(clutter(seed, 15).ground(), {.tile_size = 16, .min_island = 0});
        const double area = mesh.walkable_area();
        const std::size_t islands = mesh.island_count();
        Random random(seed);
        for (int i = 0; i < 120; ++i) put(mesh, random_shape(random, 10 + i % 7).obstacle());
        mesh.update();
        EXPECT_NEAR(mesh.walkable_area(), area, 0.5) << seed;
        EXPECT_LE(mesh.island_count(), islands) << seed;
        expect_convex_and_joined(mesh);
    }
}

TEST(Obstacles, GiveTheSameMeshHoweverTheyCame) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        NavMesh mesh = baked(clutter(seed, 10).ground(), {.tile_size = 8});
        NavMesh fresh = NavMesh::load(mesh.save().value()).value();
        Random random(seed);
        std::vector<std::pair<ObstacleId, Shape>> live;
        for (int edit = 0; edit < 80; ++edit) {
            const Shape shape = random_shape(random, edit % 3 == 0 ? 5 : 0);
            const auto chosen = live.begin() + random.below(static_cast<std::uint32_t>(live.size()));
            if (live.empty() || edit % 4 < 2) {
                live.emplace_back(put(mesh, shape.obstacle()), shape);
            } else if (edit % 4 == 2) {
                mesh.move_obstacle(chosen->first, (chosen->second = shape).obstacle()).value();
            } else {
                mesh.remove_obstacle(chosen->first).value();
                live.erase(chosen);
            }
            mesh.update(random.below(4));
        }
        mesh.update();
        for (const auto& [id, shape] : live) put(fresh, shape.obstacle());
        fresh.update();
        EXPECT_EQ(mesh.hash(), fresh.hash());
        EXPECT_EQ(mesh.island_count(), fresh.island_count());
        EXPECT_EQ(mesh.polygon_count(), fresh.polygon_count());
        expect_convex_and_joined(mesh);
    }
}

TEST(Obstacles, AThousandComeAndGoWithoutATrace) {
    CountingResource memory;
    const auto file = baked(clutter(3, 10).ground(), {.tile_size = 16}).save().value();
    NavMesh mesh = NavMesh::load(file, &memory).value();
    const std::uint64_t hash = mesh.hash();
    const std::size_t bytes = memory.bytes();
    Random random(1);
    std::vector<ObstacleId> ids;
    for (int i = 0; i < 1000; ++i) {
        ids.push_back(put(
            mesh, Cylinder{{random.between(0, 40), 0, random.between(0, 40)}, 0.1, 2, i % 9 == 0 ? 4 : 0}));
        if (i % 200 == 0) mesh.update();
    }
    mesh.update();
    EXPECT_NE(mesh.hash(), hash);
    EXPECT_EQ(NavMesh::load(mesh.save().value())->hash(), mesh.hash());
    for (const ObstacleId id : ids) mesh.remove_obstacle(id).value();
    while (mesh.update(8) > 0) {
    }
    EXPECT_EQ(mesh.hash(), hash);
    EXPECT_EQ(memory.bytes(), bytes);
}

TEST(Obstacles, CloseAGapThatIsNarrowerThanTheWalker) {
    NavMesh mesh = baked(meadow().ground(), {.tile_size = 20});
    MeshQuery query(mesh);
    const MeshPoint start = query.nearest({10, 0, 20}).value();
    put(mesh, Cylinder{{20, 0, 18.75}, 1, 2});
    const ObstacleId second = put(mesh, Cylinder{{20, 0, 21.25}, 1, 2});
    EXPECT_TRUE(query.straight(start, {30, 0, 20}).value().clear);
    mesh.update();
    Route route;
    EXPECT_EQ(query.find_path(start, {30, 0, 20}, route), PathStatus::stale);
    EXPECT_EQ(query.find_path(start.position, {30, 0, 20}, route), PathStatus::complete);
    EXPECT_GT(route.length(), 20.6);
    mesh.move_obstacle(second, Cylinder{{20, 0, 21.7}, 1, 2}).value();
    mesh.update();
    EXPECT_TRUE(query.straight({10, 0, 20.22}, {30, 0, 20.22}).value().clear);
}

TEST(Obstacles, HaveNoLimitOfSizeAndSplitIslands) {
    NavMesh mesh = baked(meadow().ground(), {.tile_size = 2});
    const std::array<VecXZ, 4> wall{{{-9e6, 19}, {9e6, 19}, {9e6, 21}, {-9e6, 21}}};
    const ObstacleId id = put(mesh, Footprint{wall, 0, 2});
    mesh.update(1);
    EXPECT_EQ(mesh.island_count(), 2U);
    EXPECT_FALSE(connects(mesh, {5, 0, 5}, {5, 0, 35}));
    mesh.move_obstacle(id, Cylinder{{}, 1e6, 2}).value();
    mesh.update();
    EXPECT_EQ(mesh.polygon_count(), 0U);
    mesh.remove_obstacle(id).value();
    mesh.update();
    EXPECT_TRUE(connects(mesh, {5, 0, 5}, {5, 0, 35}));
}

TEST(Obstacles, KeepToTheirStorey) {
    scenes::Level level = meadow();
    level.add_floor({10, 10}, {30, 30}, 4);
    NavMesh mesh = baked(level.ground());
    put(mesh, Block{{15, 4, 15}, {2, 1, 2}});
    put(mesh, Block{{25, 1.5, 25}, {2, 1, 2}});
    mesh.update();
    const MeshQuery query(mesh);
    EXPECT_TRUE(is_walkable(query, {15, 0, 15}));
    EXPECT_FALSE(is_walkable(query, {15, 4, 15}));
    EXPECT_FALSE(is_walkable(query, {25, 0, 25}));
    EXPECT_TRUE(is_walkable(query, {25, 4, 25}));
}

TEST(Obstacles, WaitForTheirShareOfTheBudget) {
    NavMesh mesh = baked(meadow().ground(), {.tile_size = 8});
    for (const double x : {3.0, 5.0, 12.0, 20.0}) put(mesh, Cylinder{{x, 0, 4}, 0.5, 2});
    EXPECT_EQ(mesh.update(0), 4U);
    EXPECT_EQ(mesh.update(1), 2U);
    EXPECT_TRUE(is_walkable(MeshQuery(mesh), {12, 0, 4}));
    EXPECT_EQ(mesh.update(2), 0U);
    EXPECT_FALSE(is_walkable(MeshQuery(mesh), {20, 0, 4}));
}

TEST(Obstacles, OutlastTheirTile) {
    const Ground ground = meadow().ground();
    NavMesh mesh = baked(ground, {.tile_size = 8});
    put(mesh, Cylinder{{16, 0, 12}, 1, 2});
    mesh.update();
    const std::uint64_t hash = mesh.hash();
    mesh.remove_tile({1, 1});
    EXPECT_TRUE(bake_tile(mesh, ground, {1, 1}).ok());
    EXPECT_EQ(mesh.hash(), hash);
}

TEST(Obstacles, RefuseWhatMakesNoSense) {
    NavMesh mesh = baked(meadow().ground());
    const ObstacleId id = put(mesh, Cylinder{{5, 0, 5}, 1, 2});
    const std::array<VecXZ, 4> dart{{{0, 0}, {4, 0}, {1, 1}, {0, 4}}};
    EXPECT_TRUE(refused_with(mesh.add_obstacle(Footprint{dart, 0, 1}), ErrorCode::bad_data, "convex"));
    EXPECT_TRUE(refused_with(mesh.add_obstacle(Block{{}, {1, 0, 1}}), ErrorCode::bad_argument, "size"));
    EXPECT_TRUE(refused_with(mesh.add_obstacle(Block{{}, {1, 1, 1}, NAN}), ErrorCode::bad_argument, "angle"));
    EXPECT_TRUE(
        refused_with(mesh.move_obstacle(id, Cylinder{{}, 1, 1, 63}), ErrorCode::bad_argument, "area 63"));
    mesh.update();
    EXPECT_FALSE(is_walkable(MeshQuery(mesh), {5, 0, 5}));
    mesh.remove_obstacle(id).value();
    EXPECT_TRUE(refused_with(mesh.remove_obstacle(id), ErrorCode::stale, "removed"));
    EXPECT_TRUE(refused_with(mesh.move_obstacle({}, Cylinder{{}, 1, 1}), ErrorCode::stale, "removed"));
}

constexpr Box whole_ford{{17, -1, 27}, {23, 1, 33}};

TEST(Flags, LockADoorWithNoCutting) {
    NavMesh mesh = baked(river_meadow(true), {.tile_size = 10});
    Filter honest;
    honest.set_exclude(1);
    mesh.set_filter(0, honest).value();
    MeshQuery query(mesh);
    const MeshPoint ford = query.nearest({19, 0, 29}).value();
    EXPECT_GE(mesh.set_flags(whole_ford, 2, 3).value(), 4U);
    EXPECT_EQ(mesh.polygon_flags(ford.polygon).value(), 3);
    EXPECT_FALSE(query.reachable({5, 0, 5}, {35, 0, 5}).value());
    EXPECT_FALSE(query.straight({5, 0, 29}, {35, 0, 29}).value().clear);
    EXPECT_TRUE(query.reachable({5, 0, 5}, {35, 0, 5}, {.filter = 1}).value());

    put(mesh, Cylinder{{19, 0, 29}, 0.2, 2});
    mesh.update();
    EXPECT_FALSE(connects(mesh, {5, 0, 5}, {35, 0, 5}));
    EXPECT_TRUE(mesh.set_flags(whole_ford, 2, 2).ok());
    EXPECT_TRUE(connects(mesh, {5, 0, 5}, {35, 0, 5}));

    Filter wader;
    wader.set_include(6);
    mesh.set_filter(2, wader).value();
    EXPECT_EQ(query.nearest({17, 0, 31}, {.filter = 2}).value().area, 2);
    EXPECT_TRUE(refused_with(mesh.set_flags(ford.polygon, 0), ErrorCode::stale, "cut"));
}

TEST(Flags, OfPaintedGroundFollowTheObstacle) {
    NavMesh mesh = baked(meadow().ground(), {.tile_size = 8});
    Filter honest;
    honest.set_exclude(1);
    mesh.set_filter(0, honest).value();
    const ObstacleId gate = put(mesh, Block{{20, 0, 20}, {1, 2, 50}, 0, 7});
    mesh.update();
    mesh.set_flags(MeshQuery(mesh).nearest({20, 0, 3}).value().polygon, 1).value();
    EXPECT_FALSE(connects(mesh, {5, 0, 35}, {35, 0, 35}));
    mesh.move_obstacle(gate, Block{{10, 0, 20}, {1, 2, 50}, 0, 7}).value();
    mesh.update();
    EXPECT_FALSE(connects(mesh, {5, 0, 35}, {35, 0, 35}));
    EXPECT_TRUE(connects(mesh, {15, 0, 35}, {35, 0, 35}));
}

/// One of every kind of change, with an obstacle left in the queue.
ObstacleId change_everything(NavMesh& mesh, Random& random) {
    for (int i = 0; i < 6; ++i) put(mesh, random_shape(random, i % 2 * 9).obstacle());
    mesh.update();
    const auto flags = static_cast<PolygonFlags>(1 + random.below(99));
    EXPECT_TRUE(mesh.set_flags(whole_ford, 2, flags).ok());
    EXPECT_TRUE(mesh.set_flags({{0, -9, 0}, {40, 9, 40}}, 9, flags).ok());
    mesh.add_link({{5, 0, 5}, {35, 0, random.between(1, 39)}, random.next() / 2}).value();
    mesh.set_link_open(random.below(1000), false);
    return put(mesh, random_shape(random, 0).obstacle());
}

TEST(MeshSnapshot, TakesAMeshOrItsCopyBack) {
    NavMesh mesh = baked(river_meadow(true), {.tile_size = 10});
    NavMesh copy = NavMesh::load(mesh.save().value()).value();
    Random random(5);
    const ObstacleId queued = change_everything(mesh, random);
    std::pmr::vector<std::byte> saved;
    mesh.snapshot(saved).value();
    const std::uint64_t hash = mesh.hash();
    mesh.update();
    const std::uint64_t updated = mesh.hash();
    change_everything(mesh, random);
    mesh.remove_obstacle(queued).value();
    for (NavMesh* one : {&mesh, &copy}) {
        one->restore(saved).value();
        std::pmr::vector<std::byte> again;
        one->snapshot(again).value();
        EXPECT_EQ(again, saved);
        EXPECT_EQ(one->hash(), hash);
        one->update();
        EXPECT_EQ(one->hash(), updated);
        EXPECT_TRUE(one->remove_obstacle(queued).ok());
    }
}

TEST(MeshSnapshot, RefusesDamageAndChangesNothing) {
    NavMesh mesh = baked(river_meadow(true), {.tile_size = 10});
    Random random(6);
    change_everything(mesh, random);
    std::pmr::vector<std::byte> saved;
    mesh.snapshot(saved).value();
    EXPECT_TRUE(
        refused_with(baked(river_meadow(true)).restore(saved), ErrorCode::bad_data, "other settings"));
    change_everything(mesh, random);
    const std::uint64_t hash = mesh.hash();
    for (std::size_t at = 0; at < saved.size(); ++at) {
        EXPECT_FALSE(mesh.restore(std::span(saved).first(at)).ok());
        saved[at] ^= std::byte{4};
        EXPECT_FALSE(mesh.restore(saved).ok());
        saved[at] ^= std::byte{4};
    }
    EXPECT_EQ(mesh.hash(), hash);
}

}  // namespace
}  // namespace wend::testing
