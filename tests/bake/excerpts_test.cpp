#include "bake/excerpts.hpp"

#include "bake/baked_links.hpp"

namespace wend::testing {
namespace {

/// Clutter, a solid that spans many tiles, a heightmap with holes and areas, paints, and links at seams.
Ground motley_ground(std::uint64_t seed) {
    Random random(seed);
    scenes::Level level = clutter(seed, 30);
    level.placement = {};
    level.add_box({3, -1, 20}, {30, 3, 38});
    Ground ground = level.ground();

    constexpr std::size_t columns = 41;
    constexpr std::size_t rows = 37;
    std::vector<float> heights(columns * rows);
    std::vector<std::uint8_t> areas((columns - 1) * (rows - 1));
    for (float& height : heights)
        height = random.below(99) == 0 ? NAN : static_cast<float>(random.unit() / 4);
    for (std::uint8_t& area : areas) area = random.below(20) == 0 ? 2 : 1;
    ground.add_heightmap({heights, columns, rows, {0.7, 1.1}, {-26.3, -0.2, 0.1}, areas}).value();

    for (std::uint32_t i = 0; i < 24; ++i) {
        const Vec3 at{random.between(-30, 44), -1, random.between(-4, 44)};
        ground.add_cylinder({at, random.between(0.2, 3), 4, static_cast<int>(i % 4)}).value();
        add_rectangle(ground, {at.z, at.x}, {at.z + 3, at.x + 2}, static_cast<int>(i % 5));
        const Vec3 start{random.between(-30, 44), 0, i % 2 == 0 ? 40.3 : -0.3};
        ground.add_link({.from = start, .to = at, .id = i, .reach = random.between(0.5, 6)}).value();
    }
    return ground;
}

std::pmr::vector<std::byte> saved_part(const Ground& ground, const MeshSettings& settings,
                                       MeshTileRange tiles) {
    return bake(ground, settings, {.threads = 1, .tiles = tiles}).value().save().value();
}

TEST(Pieces, EachTileOfAPieceOfAPieceBakesAsFromTheWholeGround) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        const Ground ground = motley_ground(seed);
        const MeshSettings settings{.tile_size = 8,
                                    .max_drop = seed == 2 ? 4.0 : 0,
                                    .max_jump = seed == 2 ? 2.0 : 0,
                                    .origin = {seed == 3 ? 1.3 : 0, 0}};
        const auto tiles = detail::tiles_to_bake(ground, settings, {}).value();
        std::vector<std::pmr::vector<std::byte>> files;
        std::size_t sent = 0;
        for (const auto [x, z] : tiles) {
            const MeshTileRange alone{{x, z}, {x + 1, z + 1}};
            const Ground column = detail::cut_ground(ground, settings, {{x, -99}, {x + 1, 99}}).value();
            const Ground piece = detail::cut_ground(column, settings, alone).value();
            sent += piece.triangle_count();
            files.push_back(saved_part(piece, settings, alone));
            ASSERT_EQ(files.back(), saved_part(ground, settings, alone)) << seed << ": " << x << ", " << z;
        }
        EXPECT_LT(sent / tiles.size(), ground.triangle_count() / 5);
        std::vector<MeshPart> parts;
        parts.reserve(files.size());
        for (const auto& file : files) parts.push_back({"part", file});
        EXPECT_EQ(merge(parts).value().save().value(), baked(ground, settings).save().value());
    }
}

TEST(Pieces, DoNotClaimALinkWhoseOwnGroundIsPastTheirMargin) {
    scenes::Level level;
    level.add_floor({0, 0}, {14, 16}, 0);
    level.add_floor({20, 0}, {30, 16}, 0);
    Ground ground = level.ground();
    ground.add_link({.from = {21, 0, 8}, .to = {2, 0, 8}, .reach = 7}).value();
    const MeshSettings settings{.tile_size = 16};
    const MeshTileRange west{{0, 0}, {1, 1}};
    EXPECT_EQ(saved_part(detail::cut_ground(ground, settings, west).value(), settings, west),
              saved_part(ground, settings, west));
}

TEST(Pieces, OnlyTheWholeIsJudgedByItsSize) {
    scenes::Level level;
    level.add_floor({0, 0}, {2000, 2000}, 0);
    level.add_box({1000, 0, 0}, {1020, 300, 2000});
    const Ground ground = level.ground();
    const MeshTileRange first{{0, 0}, {1, 1}};
    Warnings warnings;
    ASSERT_TRUE(
        bake(detail::cut_ground(ground, {}, first).value(), {}, {.observer = &warnings, .tiles = first}));
    EXPECT_EQ(warnings.all, "");
    ASSERT_TRUE(detail::tiles_to_bake(ground, {}, {.observer = &warnings}));
    EXPECT_NE(warnings.all.find("centimetres"), std::string::npos);
    EXPECT_TRUE(
        refused_with(detail::tiles_to_bake(ground, {}, {.max_cells = 1000}), ErrorCode::over_limit, "cells"));
}

}  // namespace
}  // namespace wend::testing
