#include "bake/baked_links.hpp"
#include "bake/placements.hpp"
#include "support/seeds.hpp"

namespace wend::testing {
namespace {

using scenes::Level;

/// Gives `check` the widest link of a level, in many poses, each well inside one tile.
template <class Build, class Check>
void check_widest(MeshSettings settings, Build build, Check check) {
    settings.origin = {-16, -16};
    for (std::uint64_t seed = 0; seed < seeds(16); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Level level;
        level.placement = anywhere(random, random.between(-90, 90));
        build(level);
        const NavMesh mesh = baked(level.ground(), settings);
        const auto links = links_of(mesh);
        ASSERT_FALSE(links.empty());
        check(std::ranges::max(links, {}, [](const LinkStatus& one) { return one.link.max_radius; }).link);
        EXPECT_EQ(NavMesh::load(mesh.save().value()).value().hash(), mesh.hash());
    }
}

/// Its edge runs along x = 0, 2 m over a yard.
void add_high_terrace(Level& level) {
    level.add_box({-7, -3, -6}, {0, 0, 6});
    level.add_floor({0, -6}, {8, 6}, -2);
}

void add_parapet(Level& level, double gap, double height) {
    level.add_box({-0.1, 0, -6}, {0, height, -gap / 2});
    level.add_box({-0.1, 0, gap / 2}, {0, height, 6});
}

TEST(LinkSizes, AnOpenLedgeTakesAnyBody) {
    check_widest({.max_drop = 2.5, .more_heights = {2.5, 4}}, add_high_terrace, [](const Link& link) {
        EXPECT_EQ(link.max_radius, 4);
        EXPECT_EQ(link.max_height, HUGE_VAL);
    });
}

TEST(LinkSizes, AGapInARailingTakesWhatFitsThrough) {
    for (const double gap : {1.2, 2.4}) {
        const auto build = [&](Level& level) {
            add_high_terrace(level);
            add_parapet(level, gap, 1);
        };
        check_widest({.max_drop = 2.5}, build, [&](const Link& link) {
            EXPECT_LE(link.max_radius, gap / 2);
            EXPECT_GE(link.max_radius, gap / 2 - 0.1);
        });
    }
}

TEST(LinkSizes, AWindowLimitsBoth) {
    for (const auto& [top, tallest] : {std::pair{2.1, 1.8}, {3, 2.5}, {4.5, HUGE_VAL}}) {
        const auto build = [top = top](Level& level) {
            add_high_terrace(level);
            add_parapet(level, 2, 6);
            level.add_box({-0.1, top, -1}, {0, 6, 1});
        };
        check_widest({.max_drop = 2.5, .more_heights = {2.5, 4}}, build,
                     [tallest = tallest](const Link& link) {
                         EXPECT_LE(link.max_radius, 1);
                         EXPECT_GE(link.max_radius, 0.9);
                         EXPECT_EQ(link.max_height, tallest);
                     });
    }
}

TEST(LinkSizes, AFallIntoAnAlleyNeedsItsWidth) {
    const auto build = [](Level& level) {
        add_high_terrace(level);
        level.add_box({3, -3, -12}, {3.2, -0.5, 12});
    };
    check_widest({.max_drop = 2.5}, build, [](const Link& link) {
        EXPECT_LE(link.max_radius, 1.5);
        EXPECT_GE(link.max_radius, 1.4);
    });
}

TEST(LinkSizes, AJumpPassesBetweenPillarsAndUnderABeam) {
    const auto build = [](Level& level) {
        level.add_box({-5, -3, -0.8}, {0, 0, 0.8});
        level.add_box({1.5, -3, -0.8}, {6, 0, 0.8});
        for (const double z : {-2.0, 1.5}) level.add_box({0.5, -3, z}, {1, 9, z + 0.5});
        level.add_box({0.7, 3, -1.5}, {0.8, 3.2, 1.5});
    };
    check_widest({.max_jump = 2, .more_heights = {2.5, 4}}, build, [](const Link& link) {
        EXPECT_LE(link.max_radius, 1.5);
        EXPECT_GE(link.max_radius, 1.4);
        EXPECT_EQ(link.max_height, 2.5);
    });
}

TEST(LinkSizes, ClaimNoMoreThanTheTileCanSee) {
    Level level;
    add_high_terrace(level);
    level.add_box({7, -3, -12}, {7.2, 3, 12});
    for (const LinkStatus& status : links_of(baked(level.ground(), {.tile_size = 2, .max_drop = 2.5}))) {
        EXPECT_LE(status.link.max_radius, 3.5);
        EXPECT_GE(status.link.max_radius, 1.5);
    }
}

}  // namespace
}  // namespace wend::testing
