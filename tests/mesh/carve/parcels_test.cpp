// Tiles with many obstacles, and obstacles on slopes, against the shapes themselves.
#include "support/seeds.hpp"
#include "support/worlds.hpp"

namespace wend::testing {
namespace {

constexpr double radius = Walker{}.radius;

/// The area that cylinders leave at a point of the ground: 0 if solid. Nothing where rounding may decide.
std::optional<int> area_under(std::span<const Cylinder> cylinders, Vec3 point, int bare) {
    int area = bare;
    bool doubtful = false;
    for (const Cylinder& one : cylinders) {
        const bool solid = one.area == 0;
        const double across = plan_distance(one.base, point) - one.radius - (solid ? radius : 0);
        const double above = point.y - one.base.y - one.height - 0.11;
        const double below = one.base.y - (solid ? Walker{}.height : 0.11) - point.y;
        const double off = std::max(above, below);
        if (across > 0.16 || off > 0.45) continue;
        const bool is_sure = across < -0.04 && off < -0.1;
        if (solid && is_sure) return 0;
        doubtful = doubtful || !is_sure;
        if (!solid) area = one.area;
    }
    return doubtful ? std::nullopt : std::optional(area);
}

/// No wall may stand in the open, as one would where two parcels failed to join.
void expect_no_stray_wall(const NavMesh& mesh) {
    const MeshQuery query(mesh);
    for_each_side(mesh, [&](PolygonRef, const PolygonSide& side) {
        const double length = plan_distance(side.from, side.to);
        if (side.neighbor) return;
        const Vec3 along = (side.to - side.from) * (1 / length);
        const Vec3 middle = between(side.from, side.to, 0.5);
        const auto has_ground = [&](Vec3 offset) {
            return query.nearest(middle + offset, {.reach = {0, 0.1}}).ok();
        };
        bool is_open = true;
        for (int i = -4; i <= 4; ++i)
            is_open = is_open && has_ground(Vec3{-along.z, 0, along.x} * 0.002 + along * (0.02 * i));
        for (int i = 1; i <= 8; ++i) is_open = is_open && has_ground(Vec3{-along.z, 0, along.x} * (0.01 * i));
        EXPECT_FALSE(is_open && has_ground(along * (length / 2 + 0.01)) &&
                     has_ground(along * -(length / 2 + 0.01)))
            << "at " << middle.x << ", " << middle.y << ", " << middle.z;
    });
}

void expect_ground_as_shaped(const NavMesh& mesh, const NavMesh& bare, std::span<const Cylinder> cylinders,
                             Random& random) {
    const MeshQuery query(mesh);
    const MeshQuery bare_query(bare);
    for (int i = 0; i < 1500; ++i) {
        const Vec3 near{random.between(0, 40), random.between(-1, 7), random.between(0, 40)};
        const Result<MeshPoint> point = bare_query.nearest(near, {.reach = {0, 4}});
        if (!point || MeshQuery(bare).distance_to_wall(*point, 0.05)->found) continue;
        const std::optional<int> wanted = area_under(cylinders, point->position, point->area);
        if (!wanted) continue;
        ASSERT_EQ(query.area_at(point->position, {.reach = {0, 0.05}}).value_or(0), *wanted)
            << "at " << point->position.x << ", " << point->position.y << ", " << point->position.z;
    }
}

scenes::Level hills_under_a_deck(Random& random) {
    scenes::Level level;
    const double phase = random.between(0, tau);
    level.add_terrain(
        {{0, 0}, {40, 40}, 1, [=](double x, double z) { return std::sin(x / 3 + phase) + std::cos(z / 4); }});
    level.placement = scenes::turned(random.between(0, tau), {20, 0, 20});
    level.add_floor({-12, -9}, {12, 9}, 6, 2);
    return level;
}

Cylinder any_cylinder(Random& random) {
    const bool paints = random.below(3) == 0;
    return {{random.between(0, 40), random.between(-3, 6), random.between(0, 40)},
            paints ? random.between(0.3, 6) : random.between(0.05, 0.8),
            random.between(0.3, 6),
            paints ? 3 + static_cast<int>(random.below(3)) : 0};
}

TEST(Parcels, LeaveTheGroundThatTheObstaclesDoWhateverTheirHistory) {
    for (std::uint64_t seed = 0; seed < seeds(4) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const MeshSettings settings{.tile_size = seed % 2 == 0 ? 32 : 10.25, .min_island = 0};
        const NavMesh bare = baked(hills_under_a_deck(random).ground(), settings);
        NavMesh mesh = NavMesh::load(bare.save().value()).value();
        std::vector<Cylinder> cylinders;
        std::vector<ObstacleId> ids;
        for (int round = 0; round < 260; ++round) {
            const std::size_t which = random.below(200);
            if (which < ids.size()) {
                mesh.move_obstacle(ids[which], cylinders[which] = any_cylinder(random)).value();
            } else {
                ids.push_back(mesh.add_obstacle(cylinders.emplace_back(any_cylinder(random))).value());
            }
            mesh.update();
        }
        expect_ground_as_shaped(mesh, bare, cylinders, random);
        expect_convex_and_joined(mesh);
        expect_no_stray_wall(mesh);
        EXPECT_EQ(NavMesh::load(mesh.save().value())->hash(), mesh.hash());
    }
}

TEST(Slopes, AreCutOnlyWhereAnObstacleReachesThem) {
    scenes::Level level;
    level.add_ramp({0, 0}, {30, 8}, 0, 12);
    NavMesh mesh = baked(level.ground());
    // It spans the ramp's length and half its width, and meets it from x 8 to 15.3.
    mesh.add_obstacle(Block{{15, 5, 2}, {30, 1, 4}}).value();
    mesh.update();
    const MeshQuery query(mesh);
    for (int step = 2; step < 58; ++step) {
        const double x = step / 2.0;
        EXPECT_EQ(is_walkable(query, {x, 0.4 * x, 2}), x < 7.9 || x > 15.4) << x;
    }
}

TEST(Slopes, KeepTheFloorOfAGullyUnderABeam) {
    scenes::Level level;
    level.add_terrain({{0, 0}, {30, 12}, 1, [](double x, double) { return 0.5 * std::abs(x - 15); }});
    NavMesh mesh = baked(level.ground());
    mesh.add_obstacle(Block{{15, 4, 6}, {28, 0.5, 1}}).value();
    mesh.update();
    EXPECT_TRUE(MeshQuery(mesh).straight({15, 0, 1}, {15, 0, 11})->clear);
    EXPECT_FALSE(MeshQuery(mesh).straight({22, 3.5, 1}, {22, 3.5, 11})->clear);
    EXPECT_FALSE(MeshQuery(mesh).straight({8, 3.5, 1}, {8, 3.5, 11})->clear);
}

}  // namespace
}  // namespace wend::testing
