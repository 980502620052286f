#include "support/low_ground.hpp"

#include "bake/baked_links.hpp"
#include "bake/placements.hpp"
#include "support/seeds.hpp"

namespace wend::testing {
namespace {

using scenes::Level;

constexpr std::array<double, 7> two_heights{2.5, 4};

/// A wall along x = 0 with doors 2.1, 3 and 5 m high, at z = -4, 0 and 4.
void add_gates(Level& level) {
    level.add_floor({-6, -7}, {6, 7}, 0);
    for (const double z : {-7.0, -3.4, 0.6, 4.6})
        level.add_box({-0.1, 0, z}, {0.1, 6, z + (z == -7 || z == 4.6 ? 2.4 : 2.8)});
    for (const auto& [z, height] : {std::pair{-4.0, 2.1}, {0, 3}, {4, 5}})
        level.add_box({-0.1, height, z - 0.6}, {0.1, 6, z + 0.6});
}

Ground gates() {
    Level level;
    add_gates(level);
    return level.ground();
}

void expect_like_separate_bakes(const Ground& ground, MeshSettings settings) {
    settings.min_island = 0;
    const NavMesh mesh = baked(ground, settings);
    expect_convex_and_joined(mesh);
    EXPECT_EQ(NavMesh::load(mesh.save().value()).value().hash(), mesh.hash());
    for (const double height : settings.more_heights) {
        if (height == 0) continue;
        const LowGroundErrors errors = low_ground_errors(mesh, ground, height, 0.1);
        EXPECT_LE(errors.missed, 0.25) << height << " m: " << errors;
        EXPECT_LE(errors.needless, 0.25) << height << " m: " << errors;
    }
}

TEST(MoreHeights, AreOrderedAndChecked) {
    EXPECT_EQ(resolve({.more_heights = {4, 0, 2.5, 1.8, 4}}).value().more_heights, two_heights);
    const std::array<double, 7> seven{2, 3, 4, 5, 6, 7, 8};
    EXPECT_EQ(resolve({.more_heights = seven}).value().more_heights, seven);
    for (const double bad : {1.7, -3.0, 2e4, HUGE_VAL, std::nan("")})
        EXPECT_TRUE(
            refused_with(resolve({.more_heights = {3, bad}}), ErrorCode::bad_argument, "more_heights"));
    EXPECT_NE(baked(meadow().ground(), {.more_heights = {3}}).hash(), baked(meadow().ground()).hash());
}

TEST(LowGround, LiesUnderLintelsAndARadiusRoundThem) {
    for (std::uint64_t seed = 0; seed < seeds(24); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Level level;
        level.placement = anywhere(random, random.between(-90, 90));
        add_gates(level);
        const NavMesh mesh =
            baked(level.ground(), {.tile_size = seed % 2 == 0 ? 32.0 : 4.0, .more_heights = two_heights});
        for (const auto& [z, lowness] : {std::pair{-4.0, 2}, {0, 1}, {4, 0}}) {
            for (const double x : {-0.42, 0.0, 0.42})
                EXPECT_EQ(lowness_at(mesh, level.placement.apply({x, 0, z})), lowness);
            for (const double x : {-0.7, 0.7})
                EXPECT_EQ(lowness_at(mesh, level.placement.apply({x, 0, z})), 0);
        }
        EXPECT_LT(low_area(mesh), 1.7);
    }
}

TEST(LowGround, LeavesNoFringeInTheOpen) {
    for (std::uint64_t seed = 0; seed < seeds(40); ++seed) {
        Random random(seed);
        Level level;
        level.placement = anywhere(random, random.between(-90, 90));
        level.add_floor({-14, -14}, {14, 14}, 0);
        level.add_box({-12, 0, -12}, {-8, random.between(0.6, 6), -8});
        level.add_trunk({-4, 0, -10}, random.between(0.1, 1), random.between(1, 6));
        level.add_stairs({-12, 0, -4}, {-4, 5, -1}, 12 + static_cast<int>(random.below(16)));
        level.add_box({-4, 0, -4}, {0, 5, -1});
        level.add_stairs({3, 0, -4}, {7, 3, -1}, 15);
        const double rise = random.between(1, 16);
        level.add_ramp({-12, 3}, {-4, 8}, 0, rise);
        level.add_quad({-4, 0, 3}, {-4, rise, 3}, {-4, rise, 8}, {-4, 0, 8});
        level.add_triangle({-12, 0, 3}, {-4, rise, 3}, {-4, 0, 3});
        level.add_triangle({-12, 0, 8}, {-4, 0, 8}, {-4, rise, 8});
        level.add_terrain({{14, -14},
                           {30, 14},
                           1,
                           [](double x, double z) { return (x - 14) * (1 + std::sin(z / 2)) / 3; },
                           {}});
        EXPECT_EQ(low_area(baked(level.ground(), {.tile_size = 16, .more_heights = {2.5, 4, 10}})), 0)
            << seed;
    }
}

TEST(LowGround, IsWhatSeparateBakesOfClutterLack) {
    for (std::uint64_t seed = 0; seed < seeds(8); ++seed) {
        SCOPED_TRACE(seed);
        Ground ground = clutter(seed, 80).ground();
        ground.add_cylinder({{20, 2.2, 20}, 2, 1}).value();
        expect_like_separate_bakes(
            ground, {.tile_size = seed % 2 == 0 ? 32.0 : 8.0, .more_heights = {2.1, 2.6, 3.5}});
    }
}

TEST(LowGround, IsFoundUnderAnyLoneThing) {
    const std::array<std::function<void(Level&)>, 5> things{
        [](Level& level) { level.add_floor({-40, -40}, {40, 40}, 3); },
        [](Level& level) { level.add_floor({-40, -40}, {40, 40}, 3, 0); },
        [](Level& level) { level.add_floor({-0.05, -3}, {0.05, 3}, 3); },
        [](Level& level) { level.add_quad({0, 3, -3}, {0, 5, -3}, {0, 5, 3}, {0, 3, 3}); },
        [](Level& level) { level.add_ramp({-0.1, -3}, {1, 3}, 3, 6); }};
    Random random(1);
    for (const auto& add : things) {
        Level level;
        level.placement = anywhere(random);
        level.add_floor({-20, -20}, {20, 20}, 0);
        add(level);
        const NavMesh mesh = baked(level.ground(), {.tile_size = 4, .more_heights = two_heights});
        EXPECT_EQ(lowness_at(mesh, level.placement.apply({0.2, 0, 0})), 1);
    }
}

TEST(LowGround, ChangesNothingForTheBakedWalker) {
    for (std::uint64_t seed = 0; seed < seeds(8); ++seed) {
        SCOPED_TRACE(seed);
        const Ground ground = clutter(seed, 120).ground();
        MeshSettings settings{.tile_size = 64, .max_drop = 2, .max_jump = 1.5, .origin = {-12, -12}};
        const NavMesh plain = baked(ground, settings);
        settings.more_heights = two_heights;
        const NavMesh mesh = baked(ground, settings);
        EXPECT_GT(low_area(mesh), 1);
        // An island that is barely large enough may be hidden, but none that was dropped comes back.
        EXPECT_LE(mesh.island_count(), plain.island_count());
        EXPECT_EQ(baked(ground, {.min_island = 0, .more_heights = two_heights}).island_count(),
                  baked(ground, {.min_island = 0}).island_count());
        EXPECT_NEAR(mesh.walkable_area(), plain.walkable_area(), plain.walkable_area() / 200);
        EXPECT_TRUE(
            std::ranges::equal(links_of(mesh), links_of(plain), [](const LinkStatus& a, const LinkStatus& b) {
                return a.link.id == b.link.id && a.link.from == b.link.from && a.link.to == b.link.to &&
                       a.attached == b.attached;
            }));
    }
}

TEST(LowGround, OutlastsMergingAndDiscarding) {
    const Ground ground = clutter(3, 80).ground();
    const MeshSettings settings{.tile_size = 8, .more_heights = two_heights};
    const auto part = [&](const MeshSettings& with, MeshTileRange tiles) {
        return bake(ground, with, {.threads = 1, .tiles = tiles}).value().save().value();
    };
    const auto west = part(settings, {{-9, -9}, {2, 9}});
    const auto east = part(settings, {{2, -9}, {9, 9}});
    const auto other = part({.tile_size = 8, .more_heights = {2.5, 5}}, {{2, -9}, {9, 9}});
    NavMesh mesh = baked(ground, settings);
    EXPECT_EQ(merge(std::array{MeshPart{"w", west}, MeshPart{"e", east}}).value().save().value(),
              mesh.save().value());
    EXPECT_TRUE(refused_with(merge(std::array{MeshPart{"w", west}, MeshPart{"e", other}}),
                             ErrorCode::bad_data, "more_heights is 4 in w and 5 in e"));

    const NavMesh whole = baked(ground, settings);
    ASSERT_GT(discard_unreachable(mesh, std::array{Vec3{0.5, 0, 0.5}}).value(), 0U);
    EXPECT_GT(low_area(mesh), 1);
    for_each_sample(mesh, 1, [&](int, double, Vec3 point) {
        EXPECT_EQ(lowness_at(mesh, point), lowness_at(whole, point));
    });
    EXPECT_EQ(NavMesh::load(mesh.save().value()).value().hash(), mesh.hash());
}

TEST(LowGround, IsRebakedAndRolledBack) {
    Ground ground = gates();
    const MeshSettings settings{.tile_size = 4, .more_heights = two_heights};
    const Link link{.from = {-3, 0, 1}, .to = {3, 0, 1}, .max_radius = 0.5, .max_height = 2.5};
    ground.add_link(link).value();
    NavMesh mesh = baked(ground, settings);
    Rebaker rebaker = Rebaker::create(ground, mesh, {.background = false}).value();
    Level beam;
    beam.add_box({-5, 3.5, -5}, {-3, 3.8, 5});
    const PieceId piece = ground.add_piece(beam.triangles()).value();
    ASSERT_GT(rebaker.plan(100), 0U);
    std::pmr::vector<std::byte> planned;
    rebaker.snapshot(planned).value();
    const NavMesh fresh = baked(ground, settings);
    for (int round = 0; round < 2; ++round) {
        rebaker.flush();
        EXPECT_EQ(lowness_at(mesh, {-4, 0, 0}), 1);
        EXPECT_EQ(links_of(mesh).at(0).link, link);
        mesh.prepare().value();
        EXPECT_EQ(mesh.save().value(), fresh.save().value());
        ground.remove_piece(piece).value();
        rebaker.flush();
        EXPECT_EQ(lowness_at(mesh, {-4, 0, 0}), 0);
        rebaker.restore(planned).value();
    }
}

}  // namespace
}  // namespace wend::testing
