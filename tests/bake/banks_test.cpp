// A step needs a tread: a steep face or a shallow ledge does not turn one tall step into two.
#include "bake/houses/parts.hpp"
#include "bake/houses/trial.hpp"

namespace wend::testing {
namespace {

enum class Footing : std::uint8_t {
    joined,          ///< One-sided, and the floor ends at its foot.
    sheet_on_floor,  ///< One-sided, and the floor runs on under it.
    solid_on_floor,
};

void expect_terrace(const std::string& name, const std::vector<ProfilePoint>& face, Footing footing,
                    bool open, const Walker& walker = {}) {
    const ProfilePoint brink = face.back();
    Building building;
    building.floor({-4, -2}, {footing == Footing::joined ? 0 : brink.x + 4, 2}, 0);
    building.begin(name + labelled(" height", brink.y));
    add_terrace(building, {face, 4, 4, footing == Footing::solid_on_floor});
    (open ? expect_joined : expect_apart)(building, {-2, 0, 0.3}, {brink.x + 2, brink.y, -0.3}, walker);
}

void expect_banks(Footing footing, int faces, bool open) {
    const std::vector<double> heights = open ? std::vector{0.2, 0.4, 0.54} : std::vector{0.56, 0.7, 1.0, 3.0};
    for (const double degrees : {50, 60, 75})
        for (const double height : heights)
            expect_terrace(labelled("bank", degrees), bank(degrees, height, faces), footing, open);
}

TEST(TallBanks, JoinedToAFloorAreShut) { expect_banks(Footing::joined, 1, false); }
TEST(TallBanks, JoinedToAFloorInManyFacesAreShut) { expect_banks(Footing::joined, 7, false); }
TEST(TallBanks, OneSidedOnAFloorAreShut) { expect_banks(Footing::sheet_on_floor, 1, false); }
TEST(TallBanks, SolidOnAFloorAreShut) { expect_banks(Footing::solid_on_floor, 1, false); }
TEST(TallBanks, SolidOnAFloorInManyFacesAreShut) { expect_banks(Footing::solid_on_floor, 7, false); }

TEST(LowBanks, JoinedToAFloorAreOpen) { expect_banks(Footing::joined, 1, true); }
TEST(LowBanks, JoinedToAFloorInManyFacesAreOpen) { expect_banks(Footing::joined, 7, true); }
TEST(LowBanks, OneSidedOnAFloorAreOpen) { expect_banks(Footing::sheet_on_floor, 1, true); }
TEST(LowBanks, SolidOnAFloorAreOpen) { expect_banks(Footing::solid_on_floor, 1, true); }
TEST(LowBanks, SolidOnAFloorInManyFacesAreOpen) { expect_banks(Footing::solid_on_floor, 7, true); }

TEST(Banks, FollowTheClimbAndSlopeOfEachWalker) {
    for (const Walker& walker : walkers) {
        const double steep = walker.slope + 5;
        expect_terrace("bank", bank(steep, walker.climb - 0.01), Footing::joined, true, walker);
        expect_terrace("bank", bank(steep, walker.climb + 0.01), Footing::joined, false, walker);
        expect_terrace("ramp", bank(walker.slope - 1, 2), Footing::solid_on_floor, true, walker);
    }
}

TEST(Banks, UnderAStepAddToItsHeight) {
    expect_terrace("bank and step", {{0, 0}, {0.2, 0.3}, {0.2, 0.54}}, Footing::joined, true);
    expect_terrace("bank and step", {{0, 0}, {0.2, 0.3}, {0.2, 0.6}}, Footing::joined, false);
}

TEST(Steps, AtTheTopOfARampAreMeasuredWhereTheyAre) {
    expect_terrace("ramp and step", {{0, 0}, {1, 0.8}, {1, 1.33}}, Footing::joined, true);
    expect_terrace("ramp and step", {{0, 0}, {1, 0.8}, {1, 1.37}}, Footing::joined, false);
}

/// `depth` is in radii.
void expect_ledges(double depth, Footing footing, bool open) {
    for (const Walker& walker : walkers) {
        for (const double part : {0.6, 0.95}) {
            const double rise = part * walker.climb;
            const double ledge = depth * walker.radius;
            expect_terrace(labelled("ledge", ledge), two_steps(rise, ledge, rise), footing, open, walker);
        }
    }
}

TEST(TwoSteps, WithATreadBetweenAreOpen) { expect_ledges(3.0 / 7, Footing::solid_on_floor, true); }
TEST(TwoSteps, OneSidedWithATreadBetweenAreOpen) { expect_ledges(3.0 / 7, Footing::joined, true); }
TEST(TwoSteps, WithAShallowLedgeBetweenAreShut) { expect_ledges(1.0 / 7, Footing::solid_on_floor, false); }
TEST(TwoSteps, OneSidedWithAShallowLedgeBetweenAreShut) { expect_ledges(1.0 / 7, Footing::joined, false); }

TEST(TwoSteps, WithAShallowLedgeBetweenAreShutAtTheCornerOfAPit) {
    const std::array<ProfilePoint, 5> side{{{2, 0}, {2.2, 0.4}, {2.24, 0.4}, {2.44, 0.8}, {5, 0.8}}};
    scenes::Level pit;
    pit.add_floor({-2, -2}, {2, 2}, 0);
    for (std::size_t i = 1; i < side.size(); ++i) {
        const auto corner = [&](std::size_t ring, int turn) {
            const double x = side[ring].x;
            return Vec3{turn % 4 < 2 ? x : -x, side[ring].y, (turn + 1) % 4 < 2 ? -x : x};
        };
        for (int turn = 0; turn < 4; ++turn)
            pit.add_quad(corner(i - 1, turn), corner(i - 1, turn + 1), corner(i, turn + 1), corner(i, turn));
    }
    Random random(3);
    for (int i = 0; i < 100; ++i) {
        Triangles triangles = pit.triangles();
        const Transform placement = triangles.transform = anywhere(random);
        Ground ground;
        ground.add_triangles(triangles).value();
        const NavMesh mesh = baked(ground);
        ASSERT_TRUE(is_walkable(MeshQuery(mesh), placement.apply({3.5, 0.8, 0})));
        EXPECT_FALSE(connects(mesh, placement.apply({}), placement.apply({3.5, 0.8, 0}))) << i;
    }
}

TEST(TwoSteps, WithAShallowLedgeBetweenAreOpenIfTheyMakeOneLowStep) {
    expect_terrace("ledge", two_steps(0.27, 0.05, 0.27), Footing::solid_on_floor, true);
}

}  // namespace
}  // namespace wend::testing
