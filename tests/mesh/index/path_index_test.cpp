// The index through edits, streaming, threads and slices.
#include "mesh/index/towns.hpp"
#include "mesh/streamed.hpp"

namespace wend::testing {
namespace {

bool same_routes(const NavMesh& a, const NavMesh& b, std::span<const Trip<MeshPoint>> trips,
                 const MeshOptions& options) {
    return std::ranges::equal(routes_of(a, trips, options), routes_of(b, trips, options), same_route);
}

/// Makes edits of every kind.
class Editor {
public:
    Editor(NavMesh& mesh, std::uint64_t seed) : mesh_(mesh), random_(seed), other_(town(seed).ground()) {
        const Box bounds = mesh.bounds();
        for (int i = 0; i < 200; ++i) {
            const Vec3 base{random_.between(bounds.min.x, bounds.max.x), -1,
                            random_.between(bounds.min.z, bounds.max.z)};
            other_.add_cylinder({base, 1, 9}).value();
        }
    }

    void edit() {
        const MeshQuery query(mesh_);
        const MeshPoint point = any_point(mesh_, query, random_, 1);
        const std::uint32_t kind = random_.below(8);
        if (kind < 2) {
            const Cylinder post{point.position - Vec3{0, 1, 0}, random_.between(0.5, 4), 3,
                                kind == 0 ? 0 : 2};
            obstacles_.push_back(mesh_.add_obstacle(post).value());
        } else if (kind == 2 && !obstacles_.empty()) {
            mesh_.remove_obstacle(obstacles_.back()).value();
            obstacles_.pop_back();
        } else if (kind == 3) {
            const Vec3 to = any_point(mesh_, query, random_, 1).position;
            mesh_
                .add_link(
                    {.from = point.position, .to = to, .id = links_++, .two_way = links_ % 2 == 0, .cost = 3})
                .value();
        } else if (kind == 4 && links_ != 0) {
            mesh_.set_link_open(random_.below(links_), random_.below(2) == 0);
        } else if (kind == 5) {
            mesh_.set_flags(point.polygon, static_cast<PolygonFlags>(random_.below(2))).value();
        } else if (kind == 6) {
            bake_tile(mesh_, other_, *mesh_.tile_at(point.position)).value();
        } else if (random_.below(3) == 0) {
            Filter filter;
            filter.set_cost(2, random_.between(0.3, 3)).value();
            filter.set_exclude(1);
            mesh_.set_filter(0, filter).value();
        }
        mesh_.update();
    }

private:
    NavMesh& mesh_;
    Random random_;
    Ground other_;
    std::vector<ObstacleId> obstacles_;
    std::uint32_t links_ = 0;
};

TEST(PathIndex, GivesPathsThatFollowFromTheMeshAndNotFromItsPast) {
    for (std::uint64_t seed = 0; seed < seeds(4); ++seed) {
        SCOPED_TRACE(seed);
        NavMesh mesh = baked_town(seed);
        const std::vector<Trip<MeshPoint>> trips = trips_over(mesh, 30);
        Editor editor(mesh, seed);
        for (int edit = 1; edit <= 90; ++edit) {
            editor.edit();
            for (int frame = 0; frame < edit % 5; ++frame) mesh.update();
            if (edit % 3 == 0) routes_of(mesh, std::span(trips).subspan(edit % 28, 2), {});
            if (edit % 30 != 0) continue;
            NavMesh fresh = NavMesh::load(mesh.save().value()).value();
            fresh.prepare().value();
            ASSERT_TRUE(same_routes(mesh, fresh, trips, {}));
            ASSERT_TRUE(same_routes(mesh, fresh, trips, {.radius = 0.6}));
        }
        EXPECT_TRUE(mesh.prepared());
    }
}

TEST(PathIndex, KeepsItsGainAfterARebakeOrANewWall) {
    NavMesh mesh = park();
    const std::vector<Trip<MeshPoint>> trips = trips_over(mesh, 100);
    const auto nodes = [&] {
        std::uint64_t expanded = 0;
        routes_of(mesh, trips, {}, &expanded);
        return expanded;
    };
    const std::uint64_t before = nodes();
    bake_tile(mesh, hedged_park(2).ground(), {3, 3}).value();
    EXPECT_EQ(nodes(), before);
    mesh.add_obstacle(Block{{12, -1, 40}, {0.5, 4, 80}}).value();
    mesh.update();
    EXPECT_LT(nodes(), before * 3 / 2);
}

TEST(PathIndex, MendsOnlyTheBlockThatAnEditTouched) {
    CountingResource memory;
    NavMesh mesh = NavMesh::load(park().save().value(), &memory).value();
    const auto allocations_to_prepare = [&] {
        const std::size_t before = memory.allocations();
        mesh.prepare().value();
        return memory.allocations() - before;
    };
    Filter filter;
    filter.set_cost(1, 2).value();
    mesh.set_filter(0, filter).value();
    mesh.set_filter(1, filter).value();
    const std::size_t whole = allocations_to_prepare();
    EXPECT_LT(allocations_to_prepare(), 20U);
    mesh.add_obstacle(Cylinder{{10, -1, 10}, 1, 3}).value();
    mesh.update();
    EXPECT_LT(allocations_to_prepare(), whole / 20);
}

TEST(PathIndex, IsMendedByUpdatesThatHaveNothingElseToDo) {
    CountingResource memory;
    NavMesh mesh = NavMesh::load(park().save().value(), &memory).value();
    const std::vector<Trip<MeshPoint>> trips = trips_over(mesh, 30);
    for (const double x : {10, 40, 70}) mesh.add_obstacle(Cylinder{{x, -1, 10}, 1, 3}).value();
    mesh.update();
    const std::size_t after_edit = memory.allocations();
    for (int frame = 0; frame < 60; ++frame) mesh.update();
    const std::size_t mended = memory.allocations();
    EXPECT_GT(mended, after_edit);
    mesh.update();
    EXPECT_EQ(memory.allocations(), mended);
    mesh.prepare().value();
    EXPECT_LT(memory.allocations(), mended + 20);
    EXPECT_TRUE(same_routes(mesh, NavMesh::load(mesh.save().value()).value(), trips, {}));
}

TEST(PathIndex, IsTheSameForTilesThatCameInAnyOrder) {
    for (std::uint64_t seed = 0; seed < seeds(3); ++seed) {
        SCOPED_TRACE(seed);
        const NavMesh whole = baked_town(seed);
        const std::vector<Trip<MeshPoint>> trips = trips_over(whole, 40);
        Pack pack(whole);
        NavMesh streamed = pack.open();
        for (const Trip<MeshPoint>& trip : std::span(trips).first(6)) {
            keep_round(streamed, trip.start.position, 50, 55);
            routes_of(streamed, trips, {});
        }
        keep_round(streamed, {}, everywhere, everywhere);
        EXPECT_TRUE(same_routes(whole, streamed, trips, {}));
        EXPECT_TRUE(streamed.prepare().ok());
    }
}

TEST(PathIndex, IsMadeByAnyNumberOfThreadsAtOnce) {
    NavMesh mesh = baked_town(0);
    const std::vector<Trip<MeshPoint>> trips = trips_over(mesh, 60);
    Filter filter;
    filter.set_cost(1, 3).value();
    mesh.set_filter(2, filter).value();
    ThreadPool pool(4);
    std::vector<Route> routes(trips.size());
    MeshQuery(mesh).find_paths(trips, routes, {.filter = 2}, &pool).value();
    EXPECT_TRUE(std::ranges::equal(routes, routes_of(mesh, trips, {.filter = 2}), same_route));
}

/// Calls `between` after each slice that leaves the search unfinished.
template <class Between>
Route in_slices(MeshQuery& query, const Trip<MeshPoint>& trip, MeshOptions options, Between between) {
    Route route;
    options.budget = 7;
    std::uint64_t before = 0;
    for (PathStatus status = query.find_path(trip.start, trip.goal, route, options);
         status == PathStatus::budget_spent; status = query.resume(route)) {
        EXPECT_EQ(query.expanded() - std::exchange(before, query.expanded()), 7U);
        between();
    }
    return route;
}

TEST(PathIndex, GivesTheSamePathInAnySlices) {
    const NavMesh mesh = baked_town(1);
    const std::vector<Trip<MeshPoint>> trips = trips_over(mesh, 30);
    MeshQuery query(mesh);
    for (const MeshOptions& options :
         {MeshOptions{}, MeshOptions{.exact = true}, MeshOptions{.radius = 0.8}}) {
        const std::vector<Route> wanted = routes_of(mesh, trips, options);
        for (std::size_t i = 0; i < trips.size(); ++i)
            EXPECT_TRUE(same_route(in_slices(query, trips[i], options, [] {}), wanted[i])) << i;
    }
}

TEST(PathIndex, LetsASlicedSearchEndThoughItsBlockKeepsChanging) {
    scenes::Level level = hedged_park(2);
    level.placement = {};
    level.add_floor({104, 40}, {110, 46}, 0);  // An island in the park's own blocks.
    NavMesh mesh = baked(level.ground(), {.tile_size = 8});
    mesh.add_obstacle(Cylinder{{105, -1, 41}, 0.2, 3}).value();
    const ObstacleId post = mesh.add_obstacle(Cylinder{{107, -1, 43}, 0.5, 3}).value();
    mesh.update();
    Random random(1);
    const auto move_post = [&] {
        mesh.move_obstacle(post, Cylinder{{random.between(106, 108), -1, 43}, 0.5, 3}).value();
        mesh.update();
    };
    const Trip<MeshPoint> trip{Vec3{5, 0, 50}, Vec3{94, 0, 50}};
    MeshQuery query(mesh);
    for (const MeshOptions& options : {MeshOptions{}, MeshOptions{.radius = 0.8}}) {
        const Route route = in_slices(query, trip, options, move_post);
        EXPECT_EQ(route.status(), PathStatus::complete);
        EXPECT_NEAR(route.length(), routes_of(mesh, {&trip, 1}, options)[0].length(), 0.02 * route.length());
    }
}

TEST(PathIndex, LetsASlicedSearchEndThoughItsFilterWasAnotherMeanwhile) {
    NavMesh mesh = park();
    std::array<Filter, 2> filters;
    filters[0].set_cost(1, 3).value();
    filters[1].set_cost(1, 2).value();
    const auto set_both = [&] {
        for (const Filter& filter : filters) mesh.set_filter(0, filter).value();
    };
    set_both();
    MeshQuery query(mesh);
    for (const Trip<MeshPoint>& trip : trips_over(mesh, 10))
        EXPECT_EQ(in_slices(query, trip, {}, set_both).status(), PathStatus::complete);
}

TEST(PathIndex, EndsAnExactPathThatATallBodyCannotFinishAsAnOrdinaryOne) {
    scenes::Level level = hedged_park(2);
    level.placement = {};
    level.add_box({30, 2.2, -1}, {33, 2.6, 97});
    const NavMesh mesh = baked(level.ground(), {.tile_size = 8, .more_heights = {3}});
    for (const Vec3 start : {Vec3{28, 0, 50}, Vec3{5, 0, 50}}) {
        const Trip<MeshPoint> trip{start, Vec3{90, 0, 50}};
        const Route exact = routes_of(mesh, {&trip, 1}, {.exact = true, .height = 3})[0];
        ASSERT_EQ(exact.status(), PathStatus::partial);
        EXPECT_TRUE(same_route(exact, routes_of(mesh, {&trip, 1}, {.height = 3})[0]));
    }
}

TEST(PathIndex, PlansForCorridorsAndCrowds) {
    const NavMesh mesh = baked(hedged_park(2).ground(), {.tile_size = 12});
    const Trip<MeshPoint> trip{Vec3{5, 0, 50}, Vec3{94, 0, 50}};
    std::uint64_t for_path = 0;
    const double metres = routes_of(mesh, {&trip, 1}, {}, &for_path)[0].length();
    Crowd crowd = Crowd::create(mesh).value();
    const AgentId agent = crowd.add(trip.start.position).value();
    crowd.set_target(agent, trip.goal.position).value();
    const int steps = static_cast<int>(30 * 1.1 * metres / AgentSettings{}.speed);
    for (int step = 0; step < steps; ++step) crowd.step(1.0 / 30).value();
    EXPECT_EQ(crowd.status(agent).value().state, AgentState::arrived);
    EXPECT_EQ(crowd.counters().expanded, for_path);
}

}  // namespace
}  // namespace wend::testing
