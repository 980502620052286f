#include <set>

#include "bake/baked_links.hpp"
#include "mesh/streamed.hpp"
#include "support/wend_bytes.hpp"

namespace wend::testing {
namespace {

using File = std::pmr::vector<std::byte>;

File part_of(const Ground& ground, const MeshSettings& settings, MeshTileRange tiles,
             BakeObserver* observer = nullptr) {
    return bake(ground, settings, {.threads = 1, .observer = observer, .tiles = tiles})
        .value()
        .save()
        .value();
}

Result<NavMesh> merged(const std::vector<File>& files, BakeObserver* observer = nullptr,
                       bool partial = false) {
    std::vector<MeshPart> parts;
    parts.reserve(files.size());
    for (const File& file : files) parts.push_back({parts.empty() ? "first" : "later", file});
    return merge(parts, {.observer = observer, .partial = partial});
}

/// Two yards, of which the first ends exactly on a seam of 16 m tiles.
Ground two_yards() {
    scenes::Level level;
    level.add_floor({0, 0}, {16, 16}, 0);
    level.add_floor({192, 0}, {208, 16}, 0);
    return level.ground();
}

constexpr MeshSettings small_tiles{.tile_size = 16};

TEST(GivenLinks, AreBakedSavedAndTaken) {
    Ground ground = two_yards();
    const Link link{.from = {8, 0, 8}, .to = {200, 0, 8}, .id = 41, .two_way = false, .cost = 5};
    ground.add_link(link).value();
    EXPECT_TRUE(refused_with(ground.add_link({.area = 0}), ErrorCode::bad_argument, "area"));
    const NavMesh mesh = NavMesh::load(baked(ground, small_tiles).save().value()).value();
    ASSERT_EQ(links_of(mesh).size(), 1U);
    EXPECT_EQ(links_of(mesh)[0].link, link);
    EXPECT_TRUE(connects(mesh, {2, 0, 2}, {205, 0, 2}));
    EXPECT_FALSE(connects(mesh, {205, 0, 2}, {2, 0, 2}));
}

TEST(GivenLinks, MayStartOverATileWithNoPolygons) {
    Ground ground = two_yards();
    ground.add_link({.from = {16.2, 0, 8}, .to = {200, 0, 8}, .id = 1}).value();
    ground.add_link({.from = {-0.1, 0, -0.1}, .to = {200, 0, 8}, .id = 2}).value();
    Warnings warnings;
    const NavMesh mesh = bake(ground, small_tiles, {.observer = &warnings}).value();
    ASSERT_EQ(links_of(mesh).size(), 2U);
    EXPECT_TRUE(links_of(mesh)[0].attached && links_of(mesh)[1].attached);
    const std::vector parts{part_of(ground, small_tiles, {{-9, -9}, {1, 9}}, &warnings),
                            part_of(ground, small_tiles, {{1, -9}, {99, 9}}, &warnings)};
    EXPECT_EQ(merged(parts, &warnings).value().save().value(), mesh.save().value());
    EXPECT_EQ(warnings.all, "");
}

TEST(GivenLinks, WithNoGroundAtAnEndAreNamedInAWarning) {
    Ground ground = two_yards();
    ground.add_link({.from = {100, 0, 8}, .to = {8, 0, 8}, .id = 11}).value();
    ground.add_link({.from = {8, 5, 8}, .to = {8, 0, 8}, .id = 12}).value();
    ground.add_link({.from = {8, 0, 8}, .to = {200, 3, 8}, .id = 13}).value();
    Warnings whole;
    ASSERT_TRUE(bake(ground, small_tiles, {.observer = &whole}).ok());
    Warnings split;
    ASSERT_TRUE(merged({part_of(ground, small_tiles, {{-9, -9}, {1, 9}}, &split),
                        part_of(ground, small_tiles, {{1, -9}, {99, 9}}, &split)},
                       &split)
                    .ok());
    for (const char* words :
         {"link 11 has no ground within 1 m of its start", "link 12 has no ground within 1 m of its start",
          "link 13 has no ground within 1 m of its end"}) {
        EXPECT_NE(whole.all.find(words), std::string::npos) << whole.all;
        EXPECT_NE(split.all.find(words), std::string::npos) << split.all;
    }
}

/// Clutter with given links, many near seams or off the edge, and a speck on the corner of four tiles.
Ground linked_clutter(std::uint64_t seed) {
    scenes::Level level = clutter(seed, 70);
    level.placement = {};
    level.add_floor({15.3, 15.3}, {16.7, 16.7}, 9);
    Ground ground = level.ground();
    Random random(seed);
    for (std::uint64_t id = 0; id < 40; ++id) {
        const Vec3 from{random.between(-3, 43), 0, random.between(-3, 43)};
        ground.add_link({.from = from, .to = {random.between(0, 40), 0, 20}, .id = id, .reach = 2}).value();
    }
    return ground;
}

constexpr MeshSettings leaping{.tile_size = 8, .max_drop = 2.5, .max_jump = 2};

TEST(Parts, MergeToTheBytesOfOneBakeForAnySplitAndOrder) {
    for (std::uint64_t seed = 1; seed <= 7; ++seed) {
        const Ground ground = linked_clutter(seed);
        const int x = static_cast<int>(seed) - 2;
        const int z = static_cast<int>(seed * 3 % 7) - 1;
        std::vector files{part_of(ground, leaping, {{INT32_MIN, INT32_MIN}, {x, z}}),
                          part_of(ground, leaping, {{x, -9}, {9, z}}),
                          part_of(ground, leaping, {{-9, z}, {x + 1, 9}}),
                          part_of(ground, leaping, {{x, z}, {INT32_MAX, INT32_MAX}}),
                          part_of(ground, leaping, {{50, 50}, {60, 60}})};
        std::ranges::rotate(files, files.begin() + static_cast<int>(seed % files.size()));
        const NavMesh whole = baked(ground, leaping);
        const NavMesh joined = merged(files).value();
        EXPECT_EQ(joined.save().value(), whole.save().value());
        EXPECT_EQ(joined.hash(), whole.hash());
        EXPECT_EQ(joined.island_count(), whole.island_count());
    }
}

TEST(Parts, OfOneTileAreWhatBakeTileGives) {
    const Ground ground = linked_clutter(3);
    NavMesh pieced = NavMesh::create(leaping).value();
    for (int i = 0; i < 81; ++i)
        ASSERT_TRUE(bake_tile(pieced, ground, {i * 37 % 81 % 9 - 2, i * 37 % 81 / 9 - 2}).ok());
    EXPECT_EQ(pieced.save().value(), baked(ground, leaping).save().value());
}

TEST(Parts, DoOnlyTheirOwnWorkAndMayBeEmpty) {
    scenes::Level level;
    level.add_floor({0, 0}, {20'000, 20'000}, 0);
    const Ground ground = level.ground();
    EXPECT_TRUE(refused_with(bake(ground), ErrorCode::over_limit, "cells"));
    EXPECT_EQ(bake(ground, {}, {.tiles = MeshTileRange{{5, 5}, {7, 8}}}).value().tile_count(), 6U);
    EXPECT_TRUE(refused_with(bake(ground, {}, {.tiles = MeshTileRange{{5, 5}, {5, 8}}}),
                             ErrorCode::bad_argument, "no tiles"));
    Warnings warnings;
    const File empty = part_of(Ground(), {}, {{0, 0}, {1, 1}}, &warnings);
    EXPECT_EQ(warnings.all, "");
    EXPECT_EQ(merged({empty}, &warnings).value().tile_count(), 0U);
    EXPECT_TRUE(warnings.all.starts_with("every part is empty"));
}

TEST(Parts, ThatDoNotBelongTogetherAreRefused) {
    Ground ground = meadow().ground();
    const MeshTileRange tiles{{0, 0}, {2, 2}};
    const File file = part_of(ground, small_tiles, tiles);
    EXPECT_TRUE(
        refused_with(merged({file, part_of(ground, {.tile_size = 16, .max_drop = 2}, {{9, 9}, {10, 10}})}),
                     ErrorCode::bad_data, "max_drop is 0 in first and 2 in later"));
    ground.add_cylinder({{24, 0, 8}, 1, 2}).value();
    EXPECT_TRUE(refused_with(merged({file, part_of(ground, small_tiles, tiles)}), ErrorCode::bad_data,
                             "first and later both hold tile (1, 0)"));
    EXPECT_TRUE(refused_with(merged({file, File(9)}), ErrorCode::bad_data, "later: "));
    EXPECT_TRUE(refused_with(merged({}), ErrorCode::bad_argument, "no parts"));
}

TEST(Parts, OneThatIsForgottenIsNamed) {
    const Ground ground = meadow().ground();
    const File west = part_of(ground, small_tiles, {{0, 0}, {1, 3}});
    const File north = part_of(ground, small_tiles, {{1, 0}, {3, 1}});
    const File rest = part_of(ground, small_tiles, {{1, 1}, {3, 3}});
    EXPECT_TRUE(refused_with(merged({west, north}), ErrorCode::bad_argument,
                             "from (1, 1) up to (3, 3), which lie from x 16 to 48 m and z 16 to 48 m"));
    EXPECT_TRUE(refused_with(merged({rest, north}), ErrorCode::bad_argument, "--tiles 0,0,1,3"));

    const File both = merged({west, north}, nullptr, true).value().save().value();
    EXPECT_EQ(merged({north, west, north}, nullptr, true).value().save().value(), both);
    Pack pack(NavMesh::load(both).value());
    EXPECT_TRUE(
        refused_with(merged({pack.open().save().value()}), ErrorCode::bad_argument, "--tiles 1,1,3,3"));
    const File whole = baked(ground, small_tiles).save().value();
    EXPECT_EQ(merged({both, rest}).value().save().value(), whole);
    EXPECT_EQ(merged({both, rest}, nullptr, true).value().save().value(), whole);

    NavMesh grown = NavMesh::load(both).value();
    for (int i = 0; i < 4; ++i) bake_tile(grown, ground, {1 + i % 2, 1 + i / 2}).value();
    EXPECT_EQ(merged({grown.save().value()}).value().save().value(), whole);
}

TEST(Parts, AreRefusedExactlyWhenATileOfTheGroundIsInNone) {
    scenes::Level level;
    level.add_floor({-4.1, -4}, {8, 8.1}, 0);  // Tiles -2 to 3 of 2 m, and a sliver of those beyond.
    const Ground ground = level.ground();
    constexpr MeshSettings settings{.tile_size = 2};
    int whole = 0;
    for (std::uint64_t seed = 0; seed < 120; ++seed) {
        Random random(seed);
        std::vector<File> files;
        std::set<int> covered;
        while (files.size() < 2 + seed % 12) {
            const auto within = [&](int low, int count) {
                return low + static_cast<int>(random.below(count));
            };
            const MeshTilePos begin{std::max(within(-5, 8), -2), std::max(within(-5, 8), -2)};
            const MeshTilePos end{std::min(within(begin.x + 1, 8), 4), std::min(within(begin.z + 1, 8), 4)};
            files.push_back(part_of(ground, settings, {begin, end}));
            for (int x = begin.x; x < end.x; ++x) {
                for (int z = begin.z; z < end.z; ++z) covered.insert(10 * x + z);
            }
        }
        ASSERT_EQ(merged(files).ok(), covered.size() == 36) << seed;
        whole += covered.size() == 36 ? 1 : 0;
    }
    EXPECT_GT(whole, 10);
    EXPECT_LT(whole, 110);
}

TEST(Parts, DisagreeWhereOneFoundNoGround) {
    scenes::Level level;
    level.add_floor({0, 0}, {16, 16}, 0);
    const File before = part_of(level.ground(), small_tiles, {{0, 0}, {2, 1}});
    level.add_floor({20, 0}, {30, 16}, 0);
    EXPECT_TRUE(refused_with(merged({before, part_of(level.ground(), small_tiles, {{1, 0}, {2, 1}})}),
                             ErrorCode::bad_data, "later has ground in tile (1, 0), where first found none"));
}

TEST(Parts, WhoseRecordIsOutOfRangeAreRefused) {
    const File file = part_of(meadow().ground(), small_tiles, {{0, 0}, {1, 3}});
    const std::size_t record = wend_bytes::section_start(file, wend_bytes::section_count(file) - 1);
    for (const auto& [offset, value] : {std::pair{0, 0U}, {0, UINT32_MAX}, {4, 2U}, {16, 0U}, {36, 0U}}) {
        File damaged = file;
        wend_bytes::write(damaged, record + offset, value, 4);
        wend_bytes::reseal(damaged);
        EXPECT_TRUE(refused_with(NavMesh::load(damaged), ErrorCode::bad_data, "what the part covers"))
            << offset;
    }
}

NavMesh clutter_at(Vec3 offset) {
    const scenes::Level level = clutter(4, 70);
    Triangles triangles = level.triangles();
    triangles.transform = Transform::translation(offset);
    Ground ground;
    ground.add_triangles(triangles).value();
    return baked(ground, leaping);
}

std::vector<Vec3> corners_and_link_ends(const NavMesh& mesh) {
    std::vector<Vec3> points;
    for_each_side(mesh,
                  [&](PolygonRef /*polygon*/, const PolygonSide& side) { points.push_back(side.from); });
    for (const LinkStatus& status : links_of(mesh))
        points.insert(points.end(), {status.link.from, status.link.to});
    return points;
}

TEST(FarWorlds, GiveTheSameCornersAndLinksWithinAMillimetre) {
    constexpr Vec3 away{1'000'000, 0, -1'000'000};
    const std::vector<Vec3> home = corners_and_link_ends(clutter_at({}));
    const std::vector<Vec3> moved = corners_and_link_ends(clutter_at(away));
    ASSERT_GT(home.size(), 1000U);
    ASSERT_EQ(moved.size(), home.size());
    for (std::size_t i = 0; i < home.size(); ++i) ASSERT_LT(distance(home[i] + away, moved[i]), 1e-3);
}

TEST(FarWorlds, GiveTheSamePathsWithinAMillimetre) {
    constexpr Vec3 away{1'000'000, 0, -1'000'000};
    const NavMesh home = clutter_at({});
    const NavMesh moved = clutter_at(away);
    std::array queries{MeshQuery(home), MeshQuery(moved)};
    std::array<Route, 2> routes;
    Random random(1);
    for (int i = 0; i < 400; ++i) {
        const Vec3 from{random.between(0, 40), 0, random.between(0, 40)};
        const Vec3 to{random.between(0, 40), 0, random.between(0, 40)};
        ASSERT_EQ(queries[0].find_path(from, to, routes[0]),
                  queries[1].find_path(from + away, to + away, routes[1]));
        ASSERT_EQ(routes[0].size(), routes[1].size()) << i;
        for (std::size_t corner = 0; corner < routes[0].size(); ++corner)
            ASSERT_LT(
                distance(routes[0].points()[corner].position + away, routes[1].points()[corner].position),
                1e-3)
                << i;
    }
}

TEST(Discarding, KeepsWhatWalksAndLinksLeadTo) {
    scenes::Level level = meadow();
    level.add_box({4, 0, 4}, {12, 2, 12});
    level.add_box({20, 0, 20}, {36, 6, 36});
    Ground ground = level.ground();
    ground.add_link({.from = {19, 0, 25}, .to = {21, 6, 25}, .id = 1, .two_way = false}).value();
    NavMesh mesh = baked(ground, {.tile_size = 8, .max_drop = 2.5});
    mesh.set_link_open(1, false);
    const std::size_t before = mesh.polygon_count();
    const std::size_t gone = discard_unreachable(mesh, std::array{Vec3{1, 0, 1}}).value();
    EXPECT_EQ(mesh.polygon_count(), before - gone);
    EXPECT_FALSE(is_walkable(MeshQuery(mesh), {8, 2, 8}));
    EXPECT_EQ(links_of(mesh).size(), 1U);
    mesh = NavMesh::load(mesh.save().value()).value();
    mesh.set_link_open(1, true);
    EXPECT_TRUE(connects(mesh, {1, 0, 1}, {30, 6, 30}));
    EXPECT_EQ(discard_unreachable(mesh, std::array{Vec3{1, 0, 1}}).value(), 0U);
    ASSERT_TRUE(discard_unreachable(mesh, std::array{Vec3{30, 6, 30}}).ok());
    EXPECT_NEAR(mesh.walkable_area(), 15.3 * 15.3, 5);
    EXPECT_TRUE(links_of(mesh).empty());
}

TEST(Discarding, AgreesWithSearchesInClutter) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        const NavMesh whole = baked(linked_clutter(seed), leaping);
        NavMesh pruned = NavMesh::load(whole.save().value()).value();
        const Vec3 start = MeshQuery(whole).nearest({1, 0, 1}, {.reach = {9, 1}}).value().position;
        EXPECT_GT(discard_unreachable(pruned, std::array{start}).value(), 0U);
        EXPECT_EQ(NavMesh::load(pruned.save().value()).value().hash(), pruned.hash());
        const MeshQuery before(whole);
        const MeshQuery after(pruned);
        Random random(seed);
        for (int i = 0; i < 300; ++i) {
            const Vec3 above{random.between(0, 40), random.between(0, 4), random.between(0, 40)};
            const Result<MeshPoint> point = before.nearest(above, {.reach = {0, 4}});
            if (!point) continue;
            ASSERT_EQ(after.nearest(point->position, {.reach = {0, 0}}).ok(),
                      connects(whole, start, point->position));
        }
    }
}

TEST(Discarding, KeepsALinkWhoseTileGoes) {
    scenes::Level level;
    level.add_floor({0, 0}, {16, 16}, 0);
    level.add_floor({20, 2}, {30, 14}, 5);
    level.add_floor({192, 0}, {208, 16}, 0);
    Ground ground = level.ground();
    ground.add_link({.from = {16.2, 0, 8}, .to = {200, 0, 8}}).value();
    NavMesh mesh = baked(ground, small_tiles);
    ASSERT_TRUE(discard_unreachable(mesh, std::array{Vec3{1, 0, 1}}).ok());
    EXPECT_EQ(mesh.tile_count(), 2U);
    EXPECT_TRUE(connects(NavMesh::load(mesh.save().value()).value(), {1, 0, 1}, {200, 0, 2}));
}

TEST(Discarding, RefusesWhatItCannotJudgeAndChangesNothing) {
    NavMesh mesh = baked(two_yards());
    const File before = mesh.save().value();
    const std::array points{Vec3{1, 0, 1}, Vec3{99, 0, 1}};
    EXPECT_TRUE(refused_with(discard_unreachable(mesh, points), ErrorCode::off_map, "99"));
    EXPECT_TRUE(refused_with(discard_unreachable(mesh, {}), ErrorCode::bad_argument, "no points"));
    Pack pack(mesh);
    NavMesh streamed = pack.open();
    EXPECT_TRUE(refused_with(discard_unreachable(streamed, points), ErrorCode::bad_argument, "streamed"));
    const ObstacleId post = mesh.add_obstacle(Cylinder{{8, 0, 8}, 1, 2}).value();
    mesh.update();
    EXPECT_TRUE(refused_with(discard_unreachable(mesh, std::span(points).first(1)), ErrorCode::bad_argument,
                             "obstacles"));
    mesh.remove_obstacle(post).value();
    mesh.update();
    EXPECT_EQ(mesh.save().value(), before);
}

TEST(Drawing, ShowsWhichWayALinkLeads) {
    struct Tips final : DebugDraw {
        void triangle(Vec3 /*a*/, Vec3 /*b*/, Vec3 /*c*/, Ink /*ink*/) override {}
        void point(Vec3 /*at*/, Ink /*ink*/) override {}
        void line(Vec3 from, Vec3 to, Ink ink) override {
            if (ink.feature == Feature::link && distance(from, to) < 50) ++barbs[from.x < 100 ? 0 : 1];
        }
        std::array<int, 2> barbs{};
    };
    for (const bool two_way : {false, true}) {
        Ground ground = two_yards();
        ground.add_link({.from = {8, 0, 8}, .to = {200, 0, 8}, .two_way = two_way}).value();
        Tips tips;
        draw(baked(ground), tips);
        EXPECT_EQ(tips.barbs, (std::array{two_way ? 2 : 0, 2}));
    }
}

}  // namespace
}  // namespace wend::testing
