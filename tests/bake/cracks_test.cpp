// Gaps that a foot spans are no ledges, whatever lies under them and whichever way they run.
#include "bake/placements.hpp"

namespace wend::testing {
namespace {

template <class Build>
void expect_crossed(Build build, double far_y = 0) {
    Random random(21);
    for (int i = 0; i < 16; ++i) {
        scenes::Level level{.placement = anywhere(random)};
        build(level);
        ASSERT_TRUE(crosses(level, {.tile_size = i % 2 == 0 ? 32.0 : 4.0}, far_y)) << i;
    }
}

void add_shores(scenes::Level& level, double gap, double far_y = 0) {
    level.add_floor({-5, -2}, {-gap / 2, 2}, 0);
    level.add_floor({gap / 2, -2}, {5, 2}, far_y);
}

TEST(Boardwalks, OverBlockedGroundAreCrossed) {
    for (const double depth : {0.1, 0.5, 0.7}) {
        for (const double gap : {0.002, 0.05}) {
            SCOPED_TRACE(::testing::Message() << depth << " over it, with gaps of " << gap);
            expect_crossed([&](scenes::Level& level) {
                add_shores(level, 4);
                level.add_floor({-6, -6}, {6, 6}, -depth, 0);
                for (int i = 0; i < 16; ++i)
                    level.add_floor({i * 0.25 - 2, -0.5}, {i * 0.25 - 1.75 - gap, 0.5}, 0);
            });
        }
    }
}

TEST(Decks, OfPlanksHaveNoHoleWhereACellsCentreIsInACrack) {
    Random random(23);
    for (int i = 0; i < 60; ++i) {
        scenes::Level level{.placement = anywhere(random)};
        for (int plank = 0; plank < 240; ++plank) {
            const VecXZ corner{plank % 40 * 0.15 - 3, std::floor(plank / 40.0) - 3};
            level.add_floor(corner, corner + VecXZ{i % 2 == 0 ? 0.14 : 0.147, 0.995}, 0);
        }
        const NavMesh mesh = baked(level.ground());
        const MeshQuery query(mesh);
        for (int x = -14; x <= 14; ++x) {
            for (int z = -14; z <= 14; ++z)
                ASSERT_TRUE(is_walkable(query, level.placement.apply({x * 0.16, 0, z * 0.16}))) << i;
        }
    }
}

TEST(Slats, ThatRunTheWayOneWalksAreCrossed) {
    for (const VecXZ bar_and_gap : {VecXZ{0.05, 0.1}, VecXZ{0.03, 0.03}, VecXZ{0.005, 0.03}}) {
        SCOPED_TRACE(bar_and_gap.x);
        expect_crossed([&](scenes::Level& level) {
            add_shores(level, 3);
            const double pitch = bar_and_gap.x + bar_and_gap.z;
            for (int i = 0; i * pitch < 1.2; ++i)
                level.add_floor({-1.5, i * pitch - 0.6}, {1.5, i * pitch - 0.6 + bar_and_gap.x}, 0);
        });
    }
}

/// Loose square stones, 1.5 cm apart, over 3 m by 1.2 m.
void add_cobbles(scenes::Level& level, int across) {
    const double pitch = 1.2 / across;
    for (int column = 0; column * pitch < 2.99; ++column) {
        for (int row = 0; row < across; ++row) {
            const VecXZ corner{column * pitch - 1.5, row * pitch - 0.6};
            level.add_floor(corner, corner + VecXZ{pitch - 0.015, pitch - 0.015},
                            0.01 * ((column + 2 * row) % 3));
        }
    }
}

TEST(Cobbles, MakeABridgeWhoseSidesAreLedges) {
    for (const int across : {4, 6, 10, 16}) {
        SCOPED_TRACE(across);
        const auto build = [&](scenes::Level& level) {
            add_shores(level, 3);
            add_cobbles(level, across);
        };
        expect_crossed(build);
        Random random(22);
        for (int i = 0; i < 16; ++i) {
            scenes::Level level{.placement = anywhere(random)};
            build(level);
            const NavMesh mesh = baked(level.ground());
            const MeshQuery query(mesh);
            for (int pace = -20; pace <= 20; ++pace) {
                for (const double z : {-0.3, 0.3})
                    ASSERT_FALSE(is_walkable(query, level.placement.apply({pace * 0.05, 0, z})))
                        << i << ' ' << pace;
            }
        }
    }
}

TEST(Kerbs, OfSmallStonesDoNotHideALedge) {
    Random random(24);
    for (int i = 0; i < 48; ++i) {
        scenes::Level level{.placement = anywhere(random)};
        level.add_floor({-3, -3}, {3, 0}, 0);
        // On the edge, beyond it, and below it.
        const Vec3 first = std::array<Vec3, 3>{{{-3, 0, -0.03}, {-3, 0, 0}, {-3, -0.2, 0}}}[i % 3];
        for (int stone = 0; stone < 30; ++stone) {
            const Vec3 corner = first + Vec3{stone * 0.2, 0, 0};
            level.add_box(corner, corner + Vec3{0.199, 0.1, 0.03});
        }
        const NavMesh mesh = baked(level.ground());
        const MeshQuery query(mesh);
        for (int pace = -40; pace <= 40; ++pace) {
            ASSERT_FALSE(is_walkable(query, level.placement.apply({pace * 0.05, 0, -0.28}))) << i;
            ASSERT_TRUE(is_walkable(query, level.placement.apply({pace * 0.05, 0, -0.55}))) << i;
        }
    }
}

TEST(Gratings, MakeTreads) {
    expect_crossed(
        [](scenes::Level& level) {
            add_shores(level, 1.68, 1.26);
            for (int step = 0; step < 6; ++step) {
                for (int bar = 0; bar < 7; ++bar) {
                    const double x = step * 0.28 + bar * 0.04 - 0.84;
                    level.add_floor({x, -0.5}, {x + 0.01, 0.5}, (step + 1) * 0.18);
                }
            }
        },
        1.26);
}

TEST(Slots, AtTheFootOfAStepDoNotAddToIt) {
    expect_crossed(
        [](scenes::Level& level) {
            add_shores(level, 0.04, 0.4);
            level.add_floor({-0.02, -2}, {0.02, 2}, -0.3);
        },
        0.4);
}

TEST(BlockedGround, UnderAValleyLeavesItDry) {
    expect_crossed([](scenes::Level& level) {
        level.add_ramp({-5, -2}, {0, 2}, 0.6, -1.4);
        level.add_ramp({0, -2}, {5, 2}, -1.4, 0.6);
        level.add_floor({-6, -6}, {6, 6}, -1.5, 0);
    });
}

TEST(BankFeet, AreWalkedBeside) {
    expect_crossed([](scenes::Level& level) {
        level.add_floor({-5, -2}, {5, 4}, 0);
        level.add_box({-0.1, 0, -3}, {0.1, 3, 1.4});
        level.add_quad({-5, 0, 2}, {-5, 1.5, 3.26}, {5, 1.5, 3.26}, {5, 0, 2});
    });
}

TEST(Bevels, AlongAWallAreReachedOver) {
    Random random(22);
    for (int i = 0; i < 16; ++i) {
        scenes::Level level{.placement = anywhere(random)};
        level.add_floor({-9, -0.3}, {9, 0.3}, 0);
        level.add_quad({-9, 0.1, 0.3}, {-9, 0.4, 0.5}, {9, 0.4, 0.5}, {9, 0.1, 0.3});
        level.add_quad({9, 0, -0.3}, {9, 0.4, -0.5}, {-9, 0.4, -0.5}, {-9, 0, -0.3});
        for (const double z : {-0.7, 0.5}) level.add_box({-9, 0, z}, {9, 3, z + 0.2});
        ASSERT_TRUE(connects(baked(level.ground()), level.placement.apply({-8, 0, 0}),
                             level.placement.apply({8, 0, 0})))
            << i;
    }
}

}  // namespace
}  // namespace wend::testing
