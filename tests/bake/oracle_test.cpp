// The oracle itself, on buildings with known answers.
#include <map>
#include <set>

#include "bake/houses/house.hpp"
#include "bake/houses/outline.hpp"
#include "bake/houses/parts.hpp"
#include "bake/houses/stairs.hpp"
#include "bake/houses/trial.hpp"
#include "bake/oracle/comparison.hpp"
#include "support/seeds.hpp"

namespace wend::testing {
namespace {

constexpr double person_spacing = 0.025;

/// How many of the larger and the smaller person can walk between two points.
int walkers_between(const Building& building, Vec3 from, Vec3 to) {
    const auto walks = [&](const Body& body) {
        return oracle_walks(building, body, person_spacing, from, to) ? 1 : 0;
    };
    return walks(larger_body({})) + walks(smaller_body({}));
}

/// Turned against the lattice.
Building askew() {
    Building building;
    building.frame = scenes::turned(0.4);
    return building;
}

int walkers_through(const Doorway& doorway) {
    Building building = askew();
    building.floor({-2, -2}, {2, 2}, 0);
    add_wall(building, doorway);
    return walkers_between(building, {-1.2, 0, 0}, {1.2, 0, 0});
}

int walkers_up(const std::vector<ProfilePoint>& face) {
    Building building = askew();
    building.floor({-2, -2}, {5, 2}, 0);
    add_terrace(building, {face, 2, 4});
    return walkers_between(building, {-1, 0, 0}, building.frame.apply({face.back().x + 1, face.back().y, 0}));
}

TEST(Oracle, PassesDoorsByTheirWidthAndHeight) {
    for (const double thickness : {0.0, 0.3}) {
        EXPECT_EQ(walkers_through({.width = 0.95, .lintel = 1.84, .thickness = thickness}), 2);
        EXPECT_EQ(walkers_through({.width = 0.68, .thickness = thickness}), 1);
        EXPECT_EQ(walkers_through({.width = 0.55, .thickness = thickness}), 0);
        EXPECT_EQ(walkers_through({.lintel = 1.8, .thickness = thickness}), 1);
        EXPECT_EQ(walkers_through({.lintel = 1.76, .thickness = thickness}), 0);
    }
}

TEST(Oracle, ClimbsFromTreadToTread) {
    EXPECT_EQ(walkers_up({{0, 0}, {0, 0.51}}), 2);
    EXPECT_EQ(walkers_up({{0, 0}, {0, 0.55}}), 1);
    EXPECT_EQ(walkers_up({{0, 0}, {0, 0.59}}), 0);
    EXPECT_EQ(walkers_up(two_steps(0.4, 0.21, 0.4)), 2);
    EXPECT_EQ(walkers_up(two_steps(0.4, 0.08, 0.4)), 1);
    EXPECT_EQ(walkers_up(two_steps(0.4, 0.03, 0.4)), 0);
    EXPECT_EQ(walkers_up(two_steps(0.25, 0.03, 0.25)), 2);
}

TEST(Oracle, CrossesSteepFacesOnlyUpToTheClimb) {
    EXPECT_EQ(walkers_up(bank(42, 1.5)), 2);
    EXPECT_EQ(walkers_up(bank(45, 1.5)), 1);
    for (const double degrees : {48, 60, 80}) {
        EXPECT_EQ(walkers_up(bank(degrees, 0.5, 3)), 2) << degrees;
        EXPECT_EQ(walkers_up(bank(degrees, 0.6, 3)), 0) << degrees;
    }
}

TEST(Oracle, BridgesNarrowCracks) {
    for (const auto& [width, count] : {std::pair{0.05, 2}, std::pair{0.3, 1}, std::pair{0.5, 0}}) {
        Building building = askew();
        building.floor({-2, -2}, {0, 2}, 0, 0.2);
        building.floor({width, -2}, {3, 2}, 0, 0.2);
        EXPECT_EQ(walkers_between(building, {-1, 0, 0}, {1.8, 0, 0}), count) << width;
    }
}

TEST(Oracle, StandsInARoomAndNotInASolid) {
    Building building;
    building.floor({-3, -3}, {3, 3}, 0);
    building.box({-1, 0, -1}, {1, 3, 1});
    building.floor({-3, -3}, {3, 3}, 3.2, 0.2);
    EXPECT_EQ(walkers_between(building, {}, {}), 0);
    EXPECT_EQ(walkers_between(building, {-2, 0, 0}, {2, 0, 0}), 2);
}

TEST(Oracle, ClimbsStairsWhereItsWholeTopClearsTheCeiling) {
    // Over a nosing the cylinder needs its height and 0.76 of its radius: 2.15 m if larger, 1.98 m if
    // smaller.
    for (const auto& [headroom, count] : {std::pair{2.2, 2}, std::pair{2.05, 1}, std::pair{1.9, 0}}) {
        for (const Stairs::Build build : stair_builds) {
            Building building;
            building.floor({-7, -2}, {1, 2}, 0);
            add_stairs(building, {.build = build, .headroom = headroom});
            EXPECT_EQ(walkers_between(building, {-6, 0, 0}, {-0.7, 2.66, 0}), count)
                << building.parts_near({}, 9);
        }
    }
}

TEST(Oracle, KeepsEachBodyOnItsOwnSideOfWhatABakePromises) {
    for (const double turn : {0.0, 0.3, tau / 6}) {
        const Outline block = regular_outline(4, 1.5, turn + tau / 8);
        Building building;
        building.floor({-3, -3}, {3, 3}, 0);
        building.prism(block, 0, 1);
        const Lattice lattice(building, person_spacing);
        for (const auto& [body, low, high] :
             {std::tuple{larger_body({}), 0.4, 0.46}, std::tuple{smaller_body({}), 0.26, 0.32}}) {
            const Oracle oracle(lattice, body);
            for (const Spot& spot : oracle.spots()) {
                const double gap = gap_to_outline(block, oracle.position(spot), oracle.position(spot));
                ASSERT_TRUE(spot.island < 0 ? gap < high || gap > 1 : gap > low) << gap;
            }
        }
    }
}

void expect_smaller_to_follow_larger(std::uint64_t seed) {
    const House house = generate_house(seed);
    const Lattice lattice(house.building, lattice_spacing(house.settings.walker));
    const Oracle larger(lattice, larger_body(house.settings));
    const Oracle smaller(lattice, smaller_body(house.settings));
    std::map<int, int> within;
    for (const Spot& spot : larger.spots()) {
        if (spot.island < 0) continue;
        const Vec3 place = larger.position(spot);
        const int island = smaller.island_at(place, house.settings.walker.climb).value_or(-1);
        ASSERT_TRUE(island >= 0 && within.try_emplace(spot.island, island).first->second == island)
            << "house " << seed << " at " << place.x << ',' << place.y << ',' << place.z << " by "
            << house.building.parts_near(place, 0.6);
    }
    ASSERT_FALSE(within.empty());
}

TEST(Oracle, LetsTheSmallerWalkerGoWhereverTheLargerDoes) {
    for (std::uint64_t seed = 1; seed <= seeds(4); ++seed) expect_smaller_to_follow_larger(seed);
}

/// The kinds of fault found when the mesh is of one door and the oracle is shown another.
std::set<std::string_view> faults_between(double baked_width, double true_width) {
    const auto with_door = [](double width) {
        Building building;
        building.floor({-3, -2}, {3, 2}, 0);
        add_wall(building, {.width = width, .thickness = 0.2});
        return building;
    };
    const Transform placement = scenes::turned(1, {3, 2, 1});
    std::set<std::string_view> kinds;
    for (const Fault& fault :
         compare(baked(with_door(baked_width).placed(placement).ground()), with_door(true_width), placement))
        if (fault.kind == Fault::cut || fault.kind == Fault::joined || plan_distance(fault.at, {}) < 0.2)
            kinds.insert(fault.kind);
    return kinds;
}

TEST(Oracle, FindsFaultWithTheMeshOfAnotherBuilding) {
    EXPECT_EQ(faults_between(0, 1.5), (std::set{Fault::missing, Fault::cut}));
    EXPECT_EQ(faults_between(1.5, 0), (std::set{Fault::extra, Fault::joined}));
    EXPECT_TRUE(faults_between(1.5, 1.5).empty());
}

}  // namespace
}  // namespace wend::testing
