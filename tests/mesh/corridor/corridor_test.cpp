#include "base/access.hpp"
#include "mesh/corridor/corridor_search.hpp"
#include "mesh/query/snap.hpp"
#include "scenes/forest.hpp"
#include "support/worlds.hpp"

namespace wend::testing {
namespace {

/// Walks a corridor to its end in strides of 0.3 m, and gives the cost in plan.
double cost_of_walking(Corridor& corridor, MeshQuery& query, const Filter& filter = {}) {
    double cost = 0;
    for (int stride = 0; stride < 20'000; ++stride) {
        const NextCorner corner = corridor.next_corner(query).value();
        const Vec3 from = corridor.position();
        const double left = plan_distance(from, corner.position);
        if (corner.last && left < 1e-6) return cost;
        const MeshPoint to =
            corridor.move_position(query, between(from, corner.position, std::min(0.3 / left, 1.0))).value();
        cost += plan_distance(from, to.position) * filter.cost(to.area);
    }
    ADD_FAILURE() << "the walk never ended";
    return cost;
}

double searched_length(MeshQuery& query, const MeshPoint& from, const MeshPoint& to) {
    Route route(Metric::plan());
    query.find_path(from, to, route);
    return route.length();
}

MeshPoint somewhere_in(MeshQuery& query, Random& random, double size) {
    const double x = random.between(0, size);
    return query.nearest({x, 0, random.between(0, size)}, {.reach = {50, 50}}).value();
}

TEST(Corridor, WalkingItIsNoLongerThanThePath) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        const NavMesh mesh = baked(clutter(seed, 40).ground(), {.tile_size = 8});
        MeshQuery query(mesh);
        Random random(seed);
        Corridor corridor;
        for (int i = 0; i < 40; ++i) {
            const MeshPoint from = somewhere_in(query, random, 40);
            const MeshPoint to = somewhere_in(query, random, 40);
            const bool complete = corridor.plan(query, from, to).value() == PathStatus::complete;
            EXPECT_EQ(complete, query.reachable(from, to).value());
            EXPECT_LE(cost_of_walking(corridor, query), searched_length(query, from, to) * 1.001 + 1e-3);
            EXPECT_EQ(distance(corridor.position(), to.position) < 0.2, complete);
        }
    }
}

TEST(Corridor, GoesOnFromAHairShortOfACorner) {
    // An L, whose walls are a little out of square.
    const std::array<Vec3, 8> positions{{{0, 0, 0},
                                         {4, 0, 0},
                                         {8, 0, 0},
                                         {8, 0, 4},
                                         {4, 0, 4},
                                         {0, 0, 4 - 2e-5},
                                         {8, 0, 8},
                                         {4 - 2e-5, 0, 8}}};
    const std::array<std::uint32_t, 12> indices{0, 1, 4, 5, 1, 2, 3, 4, 4, 3, 6, 7};
    const std::array<std::uint32_t, 3> sizes{4, 4, 4};
    const NavMesh mesh =
        NavMesh::from_polygons(
            {.positions = std::span<const Vec3>(positions), .indices = indices, .sizes = sizes})
            .value();
    MeshQuery query(mesh);
    Corridor corridor;
    const Vec3 goal{0, 0, 4 - 2e-5};
    for (int halvings = 10; halvings < 34; ++halvings) {
        const double hair = std::ldexp(1.0, -halvings);
        SCOPED_TRACE(hair);
        corridor.plan(query, Vec3{4, 0, 4 + hair}, goal).value();
        for (int corner = 0; corner < 2; ++corner)
            corridor.move_position(query, corridor.next_corner(query)->position).value();
        EXPECT_LT(distance(corridor.position(), goal), 1e-3);
    }
}

TEST(Corridor, FollowsShovesAndAWanderingTargetWithoutSearching) {
    const NavMesh mesh = baked(scenes::forest(128).ground(), {.tile_size = 8});
    MeshQuery query(mesh);
    Random random(5);
    Corridor corridor;
    double walked = 0;
    double shortest = 0;
    for (int i = 0; i < 30; ++i) {
        MeshPoint target = somewhere_in(query, random, 128);
        if (corridor.plan(query, somewhere_in(query, random, 128), target).value() != PathStatus::complete)
            continue;
        const std::uint64_t expanded = query.counters().expanded;
        for (int shove = 0; shove < 30; ++shove) {
            const Vec3 push{random.between(-1, 1), 0, random.between(-1, 1)};
            ASSERT_TRUE(corridor.move_position(query, corridor.position() + push));
            target = query.straight(target, target.position - push).value().stop;
            ASSERT_EQ(corridor.move_target(query, target).value(), PathStatus::complete);
        }
        EXPECT_EQ(query.counters().expanded, expanded);
        shortest += searched_length(query, corridor.position(), target);
        walked += cost_of_walking(corridor, query);
        EXPECT_LT(plan_distance(corridor.position(), target.position), 1e-3);
    }
    EXPECT_GT(shortest, 500);
    EXPECT_LT(walked, 1.03 * shortest);
}

TEST(Corridor, KeepsToCheapGround) {
    Ground ground = meadow().ground();
    add_rectangle(ground, {15, 8}, {25, 32}, 2);
    add_rectangle(ground, {0, 36}, {40, 38}, 3);
    NavMesh mesh = baked(ground);
    Filter filter;
    filter.set_cost(2, 4).value();
    filter.set_cost(3, 0.2).value();
    mesh.set_filter(1, filter).value();
    MeshQuery query(mesh);
    Random random(2);
    Corridor corridor;
    Route route;
    for (int i = 0; i < 300; ++i) {
        const MeshPoint from = somewhere_in(query, random, 40);
        const MeshPoint to = somewhere_in(query, random, 40);
        ASSERT_TRUE(corridor.plan(query, from, to, {.filter = 1}));
        query.find_path(from, to, route, {.filter = 1});
        EXPECT_LT(cost_of_walking(corridor, query, filter), 1.05 * route.cost() + 5)
            << "crossings are chosen among points up to 4 m apart";
    }
}

TEST(Corridor, NoticesABreakAndMendsIt) {
    const Ground ground = meadow().ground();
    NavMesh mesh = baked(ground, {.tile_size = 8});
    MeshQuery query(mesh);
    Corridor corridor;
    ASSERT_TRUE(corridor.plan(query, {2, 0, 20}, {38, 0, 20}));
    mesh.remove_tile({2, 0});
    ASSERT_TRUE(bake_tile(mesh, ground, {1, 2}));
    EXPECT_TRUE(corridor.valid(query)) << "neither a tile elsewhere nor the same tile again breaks it";

    mesh.remove_tile({2, 2});
    std::pmr::vector<PolygonRef> polygons;
    EXPECT_FALSE(corridor.valid(query));
    EXPECT_TRUE(refused_with(corridor.next_corner(query), ErrorCode::stale, "repair"));
    EXPECT_TRUE(refused_with(corridor.polygons(query, polygons), ErrorCode::stale, "repair"));
    EXPECT_EQ(corridor.repair(query).value(), PathStatus::complete);
    corridor.polygons(query, polygons).value();
    EXPECT_EQ(polygons.front(), query.nearest({2, 0, 20})->polygon);
    EXPECT_EQ(polygons.back(), query.nearest({38, 0, 20})->polygon);
    EXPECT_NEAR(cost_of_walking(corridor, query), 2 * std::hypot(14, 4) + 8, 0.5);

    ASSERT_TRUE(corridor.plan(query, {2, 0, 20}, {38, 0, 20}));
    for (const int z : {1, 3, 4}) mesh.remove_tile({2, z});
    EXPECT_EQ(corridor.repair(query).value(), PathStatus::partial);
    ASSERT_TRUE(bake_tile(mesh, ground, {2, 4}));
    EXPECT_EQ(corridor.repair(query).value(), PathStatus::complete);
}

TEST(Corridor, RefusalsLeaveItAsItWas) {
    const NavMesh mesh = baked(meadow().ground());
    MeshQuery query(mesh);
    Corridor corridor;
    EXPECT_TRUE(refused_with(corridor.next_corner(query), ErrorCode::bad_argument, "plan first"));
    EXPECT_TRUE(refused_with(corridor.repair(query), ErrorCode::bad_argument, "plan first"));
    ASSERT_TRUE(corridor.plan(query, {2, 0, 2}, {30, 0, 30}));
    EXPECT_TRUE(refused_with(corridor.plan(query, {5, 0, 5}, {90, 0, 0}), ErrorCode::off_map, "the target"));
    EXPECT_TRUE(refused_with(corridor.move_target(query, {90, 0, 0}), ErrorCode::off_map, "the target"));
    EXPECT_TRUE(refused_with(corridor.move_position(query, {NAN, 0, 0}), ErrorCode::bad_argument, "finite"));
    EXPECT_EQ(corridor.position(), (Vec3{2, 0, 2}));
    EXPECT_EQ(corridor.end(), (Vec3{30, 0, 30}));
}

/// In plan.
double taut_length(const detail::MeshView& view, const detail::PathCorridor& corridor,
                   const detail::Spot& start) {
    double quanta = 0;
    for (detail::Bend bend = corridor.start(start.place, start.at); bend.kind != detail::Bend::Kind::end;) {
        const detail::Bend next = corridor.bend_after(view, bend);
        quanta += detail::length(next.at - bend.at);
        bend = next;
    }
    return quanta * view.layout().quantum;
}

TEST(CorridorSearch, ManyStartsShareOneSearchInAnySlices) {
    const NavMesh mesh = baked(scenes::forest(256).ground());
    const detail::MeshData& data = detail::Access::data(mesh);
    const detail::MeshView view{data, data.filters()[0]};
    MeshQuery query(mesh);
    Random random(3);
    const MeshPoint goal = query.nearest({10, 0, 10}, {.reach = {9, 50}}).value();
    std::vector<detail::Spot> starts;
    while (starts.size() < 200) {
        const MeshPoint start = somewhere_in(query, random, 256);
        if (query.reachable(start, goal).value()) starts.push_back(detail::snap(data, start, {}, "").value());
    }
    std::pmr::memory_resource* memory = std::pmr::get_default_resource();
    detail::CorridorSearch whole(memory);
    detail::CorridorSearch sliced(memory);
    for (auto* search : {&whole, &sliced})
        search->begin(view, starts, detail::snap(data, goal, {}, "").value());
    EXPECT_TRUE(whole.advance(view, unlimited));
    for (std::uint64_t slices = 1; !sliced.advance(view, 7); ++slices)
        ASSERT_EQ(sliced.expanded(), 7 * slices);
    detail::PathCorridor corridor(memory);
    for (std::size_t i = 0; i < starts.size(); ++i) {
        ASSERT_TRUE(whole.corridor_from(view, i, corridor));
        const double length = taut_length(view, corridor, starts[i]);
        ASSERT_TRUE(sliced.corridor_from(view, i, corridor));
        EXPECT_EQ(taut_length(view, corridor, starts[i]), length);
        EXPECT_LT(length, 1.03 * searched_length(query, starts[i].to_public(), goal));
    }
    EXPECT_LT(2 * whole.expanded(), query.counters().expanded);
}

}  // namespace
}  // namespace wend::testing
