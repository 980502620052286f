// Whatever is as wide as `narrowest_door` is open, and a gap under two radii is not.
#include "bake/houses/parts.hpp"
#include "bake/houses/trial.hpp"

namespace wend::testing {
namespace {

constexpr Vec3 west{-3, 0, 0.4};
constexpr Vec3 east{3, 0, -0.4};

Building two_shores(double gap, double thickness) {
    Building building;
    building.begin(labelled("gap", gap));
    building.floor({-5, -2}, {-gap / 2, 2}, 0, thickness);
    building.floor({gap / 2, -2}, {5, 2}, 0, thickness);
    return building;
}

void expect_footbridges(Footbridge bridge) {
    for (const Walker& walker : walkers) {
        const auto with_width = [&](double width) {
            Building building = two_shores(bridge.length, bridge.deck);
            bridge.width = width;
            add_footbridge(building, bridge);
            return building;
        };
        expect_joined(with_width(narrowest_for(walker)), west, east, walker);
        expect_apart(with_width(2 * walker.radius - 0.002), west, east, walker);
    }
}

TEST(Footbridges, WithOpenSides) { expect_footbridges({}); }
TEST(Footbridges, WithAThickDeck) { expect_footbridges({.deck = 0.3}); }
TEST(Footbridges, WithParapets) { expect_footbridges({.parapet = 1, .deck = 0.2}); }
TEST(Footbridges, WithThinParapets) { expect_footbridges({.parapet = 1, .thickness = 0.03}); }
TEST(Footbridges, WithOneSidedParapets) { expect_footbridges({.parapet = 1, .thickness = 0}); }

/// The floor runs under the wall, or else ends at its faces.
Building through(const Doorway& doorway, bool floor_runs_under) {
    Building building = two_shores(floor_runs_under ? 0 : doorway.thickness, 0);
    const VecXZ half{doorway.thickness / 2, doorway.width / 2};
    if (!floor_runs_under) building.floor(half * -1, half, 0);
    add_wall(building, doorway);
    return building;
}

void expect_corridors(double length, bool floor_runs_under) {
    for (const Walker& walker : walkers) {
        Doorway doorway{.width = narrowest_for(walker), .lintel = walker.height + 0.2, .thickness = length};
        expect_joined(through(doorway, floor_runs_under), west, east, walker);
        doorway.width = 2 * walker.radius - 0.002;
        expect_apart(through(doorway, floor_runs_under), west, east, walker);
    }
}

TEST(Corridors, ThroughAOneSidedWall) { expect_corridors(0, true); }
TEST(Corridors, ThroughAThinWall) { expect_corridors(0.05, true); }
TEST(Corridors, OnAFloorThatRunsUnderTheWalls) { expect_corridors(3, true); }
TEST(Corridors, OnAFloorThatEndsAtTheWalls) { expect_corridors(3, false); }

TEST(Corridors, RoundTwoCorners) {
    for (const Walker& walker : walkers) {
        const double half = narrowest_for(walker) / 2;
        Building building = two_shores(0, 0);
        building.begin(labelled("dog-leg", 2 * half));
        building.box({-half - 0.2, 0, 2 * half - 2}, {-half, 3, 2});
        building.box({half, 0, -2}, {half + 0.2, 3, 2 - 2 * half});
        expect_joined(building, west, east, walker);
    }
}

TEST(Lintels, AreOpenOverTheHeightAndShutUnderIt) {
    for (const double thickness : {0.0, 0.05, 1.0}) {
        expect_joined(through({.width = narrowest_for({}), .lintel = 1.81, .thickness = thickness}, true),
                      west, east);
        expect_apart(through({.width = 2, .lintel = 1.79, .thickness = thickness}, true), west, east);
    }
}

TEST(Cracks, OfTenCentimetresAreBridged) {
    for (const double thickness : {0.0, 0.2})
        for (const double width : {0.01, 0.099}) expect_joined(two_shores(width, thickness), west, east);
}

TEST(Cracks, OverThirtyCentimetresAreNot) {
    for (const double thickness : {0.0, 0.2}) expect_apart(two_shores(0.301, thickness), west, east);
}

TEST(Bumps, AreCrossedUpToTheClimb) {
    for (const double depth : {0.02, 0.1, 0.3}) {
        const auto bump = [&](double height) {
            Building building = two_shores(0, 0);
            building.begin(labelled("bump", height) + labelled(" deep", depth));
            building.box({0, 0, -2}, {depth, height, 2});
            return building;
        };
        expect_joined(bump(0.54), west, east);
        expect_apart(bump(0.56), west, east);
    }
}

}  // namespace
}  // namespace wend::testing
