// How good the paths through the index are, against exact ones and against brute force.
#include <queue>

#include "mesh/index/towns.hpp"

namespace wend::testing {
namespace {

constexpr int on_foot = 1;  ///< A filter.
constexpr int link_area = 2;

/// Compares ordinary paths with exact ones, by their cost in plan.
void compare_with_exact(const NavMesh& mesh, int count, Excess& excess) {
    const auto cost_of = [&](const Route& route) {
        double cost = 0;
        for (std::size_t i = 0; i + 1 < route.size(); ++i) {
            const Vec3 step = route.points()[i + 1].position - route.points()[i].position;
            const std::uint64_t link = route.points()[i].link;
            cost += link == RoutePoint::no_link ? std::hypot(step.x, step.z) : static_cast<double>(link % 8);
        }
        return cost;
    };
    const std::vector<Trip<MeshPoint>> trips = trips_over(mesh, count);
    const std::vector<Route> routes = routes_of(mesh, trips, {});
    const std::vector<Route> wanted = routes_of(mesh, trips, {.exact = true});
    for (std::size_t i = 0; i < trips.size(); ++i) {
        ASSERT_EQ(routes[i].status(), PathStatus::complete);
        ASSERT_TRUE(wanted[i].exact());
        EXPECT_GE(cost_of(routes[i]), cost_of(wanted[i]) - 1e-6);
        excess.add(cost_of(routes[i]), cost_of(wanted[i]));
        if (i % 8 == 0) expect_walkable(mesh, routes[i], on_foot);
    }
}

TEST(PathIndex, GivesNearlyTheShortestPathsInTownsOfEveryKind) {
    std::array<Excess, 4> by_kind;
    for (std::uint64_t seed = 0; seed < seeds(8); ++seed) {
        SCOPED_TRACE(seed);
        const NavMesh mesh = baked_town(seed);
        ASSERT_TRUE(mesh.prepared());
        compare_with_exact(mesh, 200, by_kind[seed % 4]);
    }
    for (Excess& excess : by_kind) {
        EXPECT_LE(excess.mean(), 0.2);
        EXPECT_LE(excess.tail(), 1.5);
    }
}

/// Rooms, shelves or city blocks on the tiles' own lattice, so that walls and streets run along the seams.
scenes::Level aligned_level(std::uint64_t seed) {
    constexpr int cells = 32;
    constexpr double pitch = 8;
    Random random(seed);
    scenes::Level level;
    level.add_floor({0, 0}, {cells * pitch, cells * pitch}, 0);
    for (int cell = 0; cell < cells * cells; ++cell) {
        const int row = cell / cells;
        const Vec3 corner = Vec3{1.0 * row, 0, 1.0 * (cell % cells)} * pitch;
        const auto add = [&](VecXZ min, VecXZ max) {
            level.add_box(corner + Vec3{min.x, 0, min.z}, corner + Vec3{max.x, 2.5, max.z});
        };
        const double aside = random.between(-0.8, 0.5);
        const double door = random.between(0.5, 6);
        if (seed % 3 == 0) {
            add({aside, 0}, {aside + 0.3, door});
            add({aside, door + 1.2}, {aside + 0.3, pitch});
            add({door, aside}, {pitch, aside + 0.3});
        } else if (seed % 3 == 1) {
            for (const double x : {1.0, 3.7, 6.3}) add({x, 1}, {x + 0.8, 7});
        } else if (row % 4 == 0 && cell % 4 == 0) {
            add({2 + aside, 2 + aside}, {30 - aside, 30 - aside});
        } else if (row % 4 == 0 || cell % 4 == 0) {
            level.add_trunk(corner + (row % 4 == 0 ? Vec3{aside, -1, door} : Vec3{door, -1, aside}), 0.3, 4);
        }
    }
    return level;
}

TEST(PathIndex, GivesNearlyTheShortestPathsWhereWallsRunAlongTheSeams) {
    std::array<Excess, 3> by_kind;
    for (std::uint64_t seed = 0; seed < seeds(3); ++seed) {
        SCOPED_TRACE(seed);
        compare_with_exact(baked(aligned_level(seed).ground()), 200, by_kind[seed % 3]);
    }
    for (Excess& excess : by_kind) {
        EXPECT_LE(excess.mean(), 0.2);
        EXPECT_LE(excess.tail(), 1.5);
    }
}

TEST(PathIndex, TakesLinksOfAnyLengthAndDirection) {
    Excess excess;
    for (std::uint64_t seed = 0; seed < seeds(6); ++seed) {
        SCOPED_TRACE(seed);
        NavMesh mesh = baked_town(seed);
        const MeshQuery query(mesh);
        Random random(seed);
        Filter no_links;
        no_links.ban(link_area).value();
        mesh.set_filter(on_foot, no_links).value();
        const std::uint64_t count = seed % 2 == 0 ? 20 : 150;
        for (std::uint64_t id = 0; id < count; ++id) {
            const Vec3 from = any_point(mesh, query, random).position;
            const Vec3 near = from + Vec3{random.between(-4, 4), 0, random.between(-4, 4)};
            mesh.add_link({.from = from,
                           .to = id % 3 == 0 ? near : any_point(mesh, query, random).position,
                           .id = id,
                           .two_way = random.below(2) == 0,
                           .cost = static_cast<double>(id % 8),
                           .area = link_area})
                .value();
        }
        compare_with_exact(mesh, 150, excess);
    }
    EXPECT_LE(excess.mean(), 0.2);
    EXPECT_LE(excess.tail(), 1.5);
}

/// Dijkstra's search over a fine lattice of a flat mesh, by steps in 48 directions.
class FineSearch {
public:
    static constexpr int side = 200;
    static constexpr double pitch = 0.3;
    static constexpr int reach = 4;
    static constexpr int samples = 4;  ///< Of the rate, to a pitch.

    FineSearch(const NavMesh& mesh, const Filter& filter) {
        const MeshQuery query(mesh);
        for (int x = 0; x < side * samples; ++x) {
            for (int z = 0; z < side * samples; ++z) {
                const Result<MeshPoint> point =
                    query.nearest(Vec3{x + 0.5, 0, z + 0.5} * (pitch / samples), {.reach = {0, 1}});
                rates_.push_back(point ? filter.cost(point->area) : INFINITY);
            }
        }
    }

    static Vec3 position_of(int node) {
        const int row = node / side;
        return Vec3{row + 0.5, 0, node % side + 0.5} * pitch;
    }

    [[nodiscard]] std::vector<double> costs_from(int start) const {
        std::vector<double> costs(std::size_t{side} * side, INFINITY);
        std::priority_queue<std::pair<double, int>> open;
        open.emplace(costs[start] = 0, start);
        while (!open.empty()) {
            const auto [minus_cost, node] = open.top();
            open.pop();
            if (-minus_cost > costs[node]) continue;
            for (int step = 0; step < (2 * reach + 1) * (2 * reach + 1); ++step) {
                const int dx = step / (2 * reach + 1) - reach;
                const int dz = step % (2 * reach + 1) - reach;
                const int x = node / side + dx;
                const int z = node % side + dz;
                if (std::gcd(dx, dz) != 1 || std::min(x, z) < 0 || std::max(x, z) >= side) continue;
                if (costs[x * side + z] <= costs[node]) continue;
                const double cost = costs[node] + cost_of(node, dx, dz);
                if (cost < costs[x * side + z]) open.emplace(-(costs[x * side + z] = cost), x * side + z);
            }
        }
        return costs;
    }

private:
    [[nodiscard]] double cost_of(int node, int dx, int dz) const {
        const int count = samples * std::max(std::abs(dx), std::abs(dz));
        const int row = node / side;
        double sum = 0;
        for (int i = 0; i < count; ++i) {
            const auto x = static_cast<int>((row + 0.5 + dx * (i + 0.5) / count) * samples);
            const auto z = static_cast<int>((node % side + 0.5 + dz * (i + 0.5) / count) * samples);
            sum += rates_[x * side * samples + z];
        }
        return sum / count * pitch * std::hypot(dx, dz);
    }

    std::vector<double> rates_;
};

/// A field with roads of area 2, and discs of areas 3 and 4.
NavMesh painted_field(Random& random) {
    scenes::Level level;
    level.add_floor({-1, -1}, {61, 61}, 0);
    Ground ground = level.ground();
    for (int i = 0; i < 70; ++i)
        ground
            .add_cylinder(
                {{random.between(0, 60), -1, random.between(0, 60)}, random.between(1, 4), 3, 2 + i % 3})
            .value();
    for (int i = 0; i < 3; ++i) {
        const VecXZ middle{random.between(10, 50), random.between(10, 50)};
        const double angle = random.between(0, std::numbers::pi);
        const VecXZ along = VecXZ{std::cos(angle), std::sin(angle)} * 25;
        const VecXZ across{-std::sin(angle), std::cos(angle)};
        const std::array outline{middle - along - across, middle + along - across, middle + along + across,
                                 middle - along + across};
        ground.add_footprint({outline, -1, 2, 2}).value();
    }
    return baked(ground, {.tile_size = 6});
}

TEST(PathIndex, IsNearBruteForceUnderMixedCosts) {
    constexpr std::array<std::array<double, 3>, 3> rates{{{0.5, 1, 1}, {1, 3, 3}, {0.5, 3, 10}}};
    for (std::uint64_t seed = 0; seed < seeds(3); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        NavMesh mesh = painted_field(random);
        ASSERT_TRUE(mesh.prepared());
        Filter filter;
        for (int area = 2; area <= 4; ++area) filter.set_cost(area, rates[seed % 3][area - 2]).value();
        mesh.set_filter(0, filter).value();
        const FineSearch fine(mesh, filter);
        MeshQuery query(mesh);
        Route route;
        Excess excess;
        const auto any_node = [&] {
            return static_cast<int>(random.below(FineSearch::side * FineSearch::side));
        };
        for (int round = 0; round < 3; ++round) {
            const int start = any_node();
            const std::vector<double> costs = fine.costs_from(start);
            for (int i = 0; i < 100; ++i) {
                const int goal = any_node();
                ASSERT_EQ(
                    query.find_path(FineSearch::position_of(start), FineSearch::position_of(goal), route),
                    PathStatus::complete);
                excess.add(route.cost(), costs[goal]);
            }
        }
        EXPECT_NEAR(excess.mean(), 0, 1);
        EXPECT_LE(excess.tail(), 5);
    }
}

TEST(PathIndex, GivesAWideBodyAsShortAPathAsASearchWithoutIt) {
    Excess excess;
    for (std::uint64_t seed = 0; seed < seeds(4); ++seed) {
        SCOPED_TRACE(seed);
        const NavMesh mesh = baked_town(seed);
        const std::vector<Trip<MeshPoint>> trips = trips_over(mesh, 60);
        const std::vector<Route> routes = routes_of(mesh, trips, {.radius = 0.8});
        MeshQuery query(mesh);
        Route route;
        for (std::size_t i = 0; i < trips.size(); ++i) {
            // The last of so many goals share a search that does without the index, and may find a shorter
            // way.
            const std::vector<MeshPoint> goals(66, trips[i].goal);
            ASSERT_EQ(query.find_path_to_any(trips[i].start, goals, route, {.radius = 0.8}),
                      routes[i].status());
            EXPECT_NE(route.status(), PathStatus::unreachable);
            if (route.status() == PathStatus::complete) excess.add(routes[i].length(), route.length());
        }
    }
    EXPECT_LE(excess.mean(), 0.2);
    EXPECT_LE(excess.tail(), 2);
}

}  // namespace
}  // namespace wend::testing
