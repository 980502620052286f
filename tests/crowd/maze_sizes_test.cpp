// Wide bodies among whole squares, where many corners stand in line and many gaps fit exactly.
#include <string>

#include "crowd/referee.hpp"
#include "support/seeds.hpp"
#include "support/sizes.hpp"

namespace wend::testing {
namespace {

using Rows = std::vector<std::string>;

/// A square metre for each '.'.
NavMesh squares(const Rows& rows) {
    const auto across = static_cast<std::uint32_t>(rows[0].size() + 1);
    std::vector<Vec3> positions;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t z = 0; z <= rows.size(); ++z) {
        for (std::uint32_t x = 0; x < across; ++x) {
            positions.push_back({1.0 * x, 0, 1.0 * z});
            const std::uint32_t first = z * across + x;
            if (z < rows.size() && rows[z][x] == '.')
                indices.insert(indices.end(), {first, first + 1, first + across + 1, first + across});
        }
    }
    const std::vector<std::uint32_t> sizes(indices.size() / 4, 4);
    return NavMesh::from_polygons({.positions = std::span<const Vec3>(positions),
                                   .indices = std::span<const std::uint32_t>(indices),
                                   .sizes = sizes})
        .value();
}

/// A path, a corridor and an agent all come to the same end, in good time.
void expect_one_end(const NavMesh& mesh, Vec3 start, Vec3 goal, double radius, PathStatus status) {
    MeshQuery query(mesh);
    Route route;
    ASSERT_EQ(query.find_path(start, goal, route, {.radius = radius}), status);
    const Vec3 end = route.points().back().position;

    Corridor corridor;
    ASSERT_EQ(corridor.plan(query, start, goal, {.radius = radius}).value(), status);
    for (int step = 0; step < 10 * route.length() + 20; ++step) {
        const Vec3 from = corridor.position();
        const Vec3 corner = corridor.next_corner(query)->position;
        corridor.move_position(query, between(from, corner, 0.2 / std::max(distance(from, corner), 0.2)))
            .value();
    }
    EXPECT_LT(distance(corridor.position(), end), 0.01);

    Crowd crowd = crowd_on(mesh, {.max_radius = 3});
    const AgentId agent = send(crowd, start, goal, {.radius = radius, .speed = 3});
    const AgentState last = status == PathStatus::complete ? AgentState::arrived : AgentState::blocked;
    Referee referee(mesh, crowd);
    while (state_of(crowd, agent) != last && referee.seconds < route.length() / 2 + 5) referee.step();
    EXPECT_EQ(state_of(crowd, agent), last);
    EXPECT_LT(distance(where(crowd, agent), end), 0.3);
}

TEST(WideBodiesInMazes, PassCornersThatStandInLine) {
    const NavMesh mesh =
        squares({"......#", ".......", "..#.#..", "..#....", "....#..", ".......", ".....#."});
    for (const double radius : {0.45, 0.65})
        expect_one_end(mesh, {5.5, 0, 5.5}, {1.5, 0, 1.5}, radius, PathStatus::complete);
}

TEST(WideBodiesInMazes, TakeAHairpinThatTheyJustFit) {
    const NavMesh mesh = squares({"########....#", "............#", "............#", "............#",
                                  "............#", "###....#....#", ".......#....#", ".......#....#",
                                  ".......#....#", ".......#....#", "..######....#", "..#.........#",
                                  "..#.........#", "..#.........#", "..#.........#", "###....######"});
    for (const double radius : {1.5, 1.85, 2.0, 2.25})
        expect_one_end(mesh, {5, 0, 13}, {5, 0, 8}, radius, PathStatus::complete);
}

TEST(WideBodiesInMazes, RoundAThinWallWhenBarelyWiderThanTheBake) {
    for (int turn = 0; turn < 12; ++turn) {
        SCOPED_TRACE(turn);
        scenes::Level level;
        level.add_floor({-6, -6}, {6, 6}, 0);
        level.placement = scenes::turned(0.025 * turn);
        level.add_box({-2, -1, -0.1}, {2, 3, 0.1});
        const NavMesh mesh = baked(level.ground());
        for (const double radius : {0.36, 0.38, 0.4, 0.5})
            expect_one_end(mesh, {1, 0, -4}, {0, 0, 4}, radius, PathStatus::complete);
    }
}

constexpr std::uint32_t side = 16;

/// Straight walls of up to `longest` squares, anywhere.
Rows scattered_walls(Random& random, std::uint32_t longest) {
    Rows rows(side, std::string(side, '.'));
    for (auto walls = 6 + random.below(24); walls > 0; --walls) {
        auto x = random.below(side);
        auto z = random.below(side);
        for (auto left = 1 + random.below(longest); left > 0 && x < side && z < side; --left) {
            rows[z][x] = '#';
            ++(walls % 2 == 0 ? z : x);
        }
    }
    return rows;
}

TEST(WideBodiesInMazes, EndWhereTheirPathsDo) {
    int trips = 0;
    for (std::uint64_t seed = 0; seed < seeds(40); ++seed) {
        Random random(seed);
        const NavMesh mesh = squares(scattered_walls(random, seed % 2 == 0 ? 1 : 5));
        const MeshQuery query(mesh);
        const auto any_square = [&] { return Vec3{random.below(side) + 0.5, 0, random.below(side) + 0.5}; };
        for (int trip = 0; trip < 4; ++trip) {
            SCOPED_TRACE(::testing::Message() << "seed " << seed << ", trip " << trip);
            const QueryOptions body{.radius = random.between(0.36, 1.4)};
            const Result<MeshPoint> start = query.nearest(any_square(), body);
            const Result<MeshPoint> goal = query.nearest(any_square(), body);
            if (!start || !goal) continue;
            ++trips;
            expect_one_end(
                mesh, start->position, goal->position, body.radius,
                query.reachable(*start, *goal, body).value() ? PathStatus::complete : PathStatus::partial);
        }
    }
    EXPECT_GT(trips, 100);
}

}  // namespace
}  // namespace wend::testing
