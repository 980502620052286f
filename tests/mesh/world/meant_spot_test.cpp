// Snapping is held to what the generator knows of each house, which shares nothing with the tiles' barriers.
#include "support/furnished.hpp"
#include "support/seeds.hpp"

namespace wend::testing {
namespace {

constexpr double far_wall = FurnishedRoom::width;

/// One room of a baked house. Positions are in the room's frame.
struct Visit {
    FurnishedHouse& house;
    const FurnishedRoom& room;
    MeshQuery& query;

    [[nodiscard]] Vec3 snapped(Vec3 at) const {
        return house.from_world(room, query.nearest(house.to_world(room, at)).value().position);
    }
    [[nodiscard]] PathStatus status(Vec3 from, Vec3 to) const {
        Route route;
        return query.find_path(house.to_world(room, from), house.to_world(room, to), route);
    }
    /// It lands on this room's floor, within so many metres in plan, and paths to and from it are complete.
    void expect_on_floor(const char* what, const Box& where, double within) const {
        const Vec3 at = house.point_in(where);
        const Vec3 end = snapped(at);
        const bool in_room = end.x > 0 && end.x < far_wall && end.z > 0 && end.z < FurnishedRoom::depth;
        const bool joined = status(at, FurnishedRoom::middle) == PathStatus::complete &&
                            status(FurnishedRoom::middle, at) == PathStatus::complete;
        EXPECT_TRUE(in_room && std::abs(end.y) < 0.3 && plan_distance(at, end) <= within && joined)
            << what << " at " << at.x << ", " << at.y << ", " << at.z << " went to " << end.x << ", " << end.y
            << ", " << end.z << (joined ? "" : " with no path");
    }
};

template <class Check>
void in_every_room(Check check) {
    for (std::uint64_t seed = 0; seed < seeds(10); ++seed) {
        FurnishedHouse house(seed);
        const NavMesh mesh = NavMesh::load(baked(house.ground, house.settings).save().value()).value();
        MeshQuery query(mesh);
        for (const FurnishedRoom& room : house.rooms) {
            SCOPED_TRACE("seed " + std::to_string(seed) + (room.floor == 0 ? ", downstairs" : ", upstairs"));
            for (int i = 0; i < 10; ++i) check(Visit{house, room, query});
        }
    }
}

Box inside(const Box& box, double margin) {
    return {box.min + Vec3{margin, 0, margin}, box.max - Vec3{margin, 0, margin}};
}

Box top_of(const Box& box) { return {{box.min.x, box.max.y, box.min.z}, box.max}; }

TEST(Snapping, KeepsAPointOnItsOwnSideOfTheWallAndOnItsOwnStorey) {
    in_every_room([](const Visit& visit) {
        const double top = visit.house.ceiling() - 0.12;
        // A point on a wall of no thickness is on neither side, unless the wall has only one.
        const double skin = visit.house.thickness == 0 ? 0.005 : 0;
        visit.expect_on_floor("a cup", top_of(inside(visit.room.counter, skin)), 1.25);
        visit.expect_on_floor("a switch over the counter", {{skin, 1.05, 1.1}, {skin, 1.4, 3.1}}, 1.25);
        visit.expect_on_floor("a picture", {{skin, 0, 6}, {skin, top, 8}}, 0.6);
        visit.expect_on_floor("a shelf", {{skin, 0, 6}, {0.25, top, 8}}, 0.6);
        visit.expect_on_floor("a corner", {{skin, 0, skin}, {0.02, top, 0.02}}, 2);
        visit.expect_on_floor("the very corner", {{skin, 0, skin}, {skin, top, skin}}, 2);
        visit.expect_on_floor("a hat on the wardrobe", top_of(inside(visit.room.wardrobe, skin)), 1.25);
        visit.expect_on_floor("an outer corner",
                              {{far_wall - 0.05, 0, 9.95}, {far_wall - skin, top, 10 - skin}}, 0.8);
    });
}

/// A seam leaves a stub of the partition's end, 2 mm long, whose direction is mostly rounding.
TEST(Snapping, IsNotShutInByAStubThatASeamCutsOff) {
    FurnishedHouse house(899);
    const NavMesh mesh = baked(house.ground, house.settings);
    MeshQuery query(mesh);
    const Vec3 at{0.0199, 2.5, 0.0009};
    Visit{house, house.rooms[1], query}.expect_on_floor("a corner", {at, at}, 0.6);
}

TEST(Snapping, IsNotShutInBesideADoorFrame) {
    for (int turn = 0; turn < 8; ++turn) {
        scenes::Level level = meadow();
        level.placement = scenes::turned(0.3 * turn, {10, 0, 10});
        level.add_box({-4, 0, -0.1}, {4, 2.6, 0});
        for (const double x : {-0.1, 0.03}) level.add_box({x, 0, 0}, {x + 0.1, 2.1, 0.015});
        const NavMesh mesh = baked(level.ground());
        const MeshQuery query(mesh);
        for (const double x : {-0.105, 0.005, 0.015, 0.135}) {
            const Vec3 at = level.placement.apply({x, 1, 0.005});
            EXPECT_TRUE(query.reachable(level.placement.apply({0, 0, 3}), at).value()) << turn << ", " << x;
        }
    }
}

TEST(Snapping, TakesTheFloorBeforeTheFurniture) {
    in_every_room([](const Visit& visit) {
        const Box& bed = visit.room.bed;
        visit.expect_on_floor("beside the bed", {{bed.max.x + 0.02, 0, 0.75}, {far_wall - 0.02, 0, 2}}, 2);
        visit.expect_on_floor("at the bed's foot",
                              {{bed.min.x, 0, bed.max.z + 0.01}, {bed.max.x, 0, bed.max.z + 0.3}}, 0.8);
    });
}

TEST(Snapping, LeavesOnTheFurnitureWhoeverStandsOnIt) {
    int stood = 0;
    in_every_room([&](const Visit& visit) {
        for (const Box& box : {visit.room.bed, visit.room.crate}) {
            const Vec3 middle = visit.house.to_world(visit.room, between(top_of(box).min, box.max, 0.5));
            if (!is_walkable(visit.query, middle)) continue;  // Too small an island, or too low a ceiling.
            ++stood;
            EXPECT_NEAR(visit.snapped(visit.house.point_in(top_of(inside(box, 0.05)))).y, box.max.y, 0.2);
        }
    });
    EXPECT_GT(stood, 100);
}

TEST(Snapping, PutsAPointInsideASolidOnTheGroundBesideIt) {
    in_every_room([](const Visit& visit) {
        const FurnishedRoom& room = visit.room;
        const auto low_in = [](Box box, double top) {
            return Box{inside(box, 0.01).min, {box.max.x - 0.01, top, box.max.z - 0.01}};
        };
        visit.expect_on_floor("in the pillar", low_in(room.pillar, 1.5), 1.2);
        visit.expect_on_floor("in the crate", low_in(room.crate, 0.25), 1.5);
        visit.expect_on_floor("in the counter", low_in(room.counter, 0.7), 1.25);
        visit.expect_on_floor("in the wardrobe", low_in(room.wardrobe, 1.5), 1.25);
        const double thickness = visit.house.thickness;
        if (thickness == 0) return;
        visit.expect_on_floor("a sunken switch", {{-std::min(thickness / 3, 0.03), 1.05, 1.1}, {0, 1.4, 3.1}},
                              1.3);
        const Vec3 in_wall = visit.house.point_in({{-thickness, 0, 6}, {0, 1.5, 8}});
        EXPECT_EQ(visit.status(FurnishedRoom::middle, in_wall), PathStatus::complete);
        EXPECT_LT(plan_distance(visit.snapped(in_wall), in_wall), thickness + 0.55);
    });
}

TEST(Snapping, NeverCompletesAPathToOrFromACloset) {
    in_every_room([](const Visit& visit) {
        Box closet = inside(visit.room.closet, 0.005);
        closet.max.y -= 0.12;
        const Vec3 at = visit.house.point_in(closet);
        EXPECT_EQ(visit.status(FurnishedRoom::middle, at), PathStatus::partial)
            << at.x << ", " << at.y << ", " << at.z;
        EXPECT_EQ(visit.status(at, FurnishedRoom::middle), PathStatus::partial);
        // Nor from the other storey, whose floor may be straight above or below.
        const double other = visit.room.floor == 0 ? visit.house.storey : -visit.house.storey;
        EXPECT_EQ(visit.status(FurnishedRoom::middle + Vec3{0, other, 0}, at), PathStatus::partial);
    });
}

}  // namespace
}  // namespace wend::testing
