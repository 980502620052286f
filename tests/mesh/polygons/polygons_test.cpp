#include <wend/bake.hpp>
#include <wend/crowd.hpp>

#include <set>

#include "mesh/codec/tile_codec.hpp"
#include "mesh/file/span_reader.hpp"
#include "mesh/modelled.hpp"
#include "support/refusal.hpp"

namespace wend::testing {
namespace {

using Warnings = std::pmr::vector<std::pmr::string>;

Yard yard_of(std::uint64_t seed) {
    const std::array<Vec3, 3> places{{{-8, 0, -8}, {1000, 250, -3000}, {-4e6, -80, 9e6}}};
    return {seed, places[seed % 3], seed % 2 == 0 ? 0 : 0.3};
}

Model floor_of(double side) {
    Model model;
    model.add_slab({}, {side, 0, side});
    return model;
}

double path_length(const NavMesh& mesh, Vec3 from, Vec3 to, const MeshOptions& options = {}) {
    Route route;
    return MeshQuery(mesh).find_path(from, to, route, options) == PathStatus::complete ? route.length() : -1;
}

void expect_squares(const Yard& yard, const NavMesh& mesh) {
    MeshQuery query(mesh);
    const std::vector<int> pieces = yard.pieces();
    const std::set<int> distinct(pieces.begin(), pieces.end());
    EXPECT_EQ(mesh.island_count(), distinct.size() - distinct.count(-1));
    const auto middle = [&](int square) {
        const int row = square / Yard::side;
        return yard.at(square % Yard::side + 0.5, row + 0.5);
    };
    const int home = std::ranges::max(pieces);
    Route route;
    for (int square = 0; square < std::ssize(pieces); ++square) {
        const Result<double> height = query.height_at(middle(square));
        ASSERT_EQ(height.ok(), pieces[square] >= 0);
        if (!height) continue;
        EXPECT_NEAR(*height, middle(square).y, 5e-4);
        const int goal = square % 2 == 0 ? home : pieces[square];
        EXPECT_EQ(query.find_path(middle(square), middle(goal), route),
                  pieces[square] == goal ? PathStatus::complete : PathStatus::partial);
    }
}

TEST(Polygons, FollowingTheGroundForTenThousandKilometresTakesBoundedMemory) {
    CountingResource memory;
    const NavMesh mesh = floor_of(1e7).mesh();
    Route route;
    EXPECT_EQ(MeshQuery(mesh, &memory).find_path({1, 0, 1}, {1e7 - 1, 0, 1}, route, {.follow_ground = true}),
              PathStatus::complete);
    EXPECT_EQ(route.size(), 2U);
    EXPECT_LT(memory.peak_bytes(), 200'000'000U);
}

TEST(Polygons, MendAYardToItsSquares) {
    for (std::uint64_t seed = 0; seed < 60 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const Yard yard = yard_of(seed);
        const NavMesh mesh = yard.model.mesh({.merge = seed % 5 != 0});
        EXPECT_NEAR(mesh.walkable_area(), yard.area(), 0.02);
        EXPECT_NEAR(check_polygons(mesh), yard.walls(), 0.05);
        expect_squares(yard, mesh);
    }
}

TEST(Polygons, KeepTheirCoordinates) {
    Model model;
    const std::vector<Vec3> corners{
        {0.123456, 1.5, 0.7654321}, {0.25, 2.123456, 90.87654}, {77.77777, -3, 5}};
    model.add(corners);
    const NavMesh mesh = model.mesh();
    std::pmr::vector<PolygonRef> polygons;
    std::pmr::vector<PolygonSide> sides;
    mesh.polygons(polygons);
    mesh.polygon_sides(polygons.at(0), sides).value();
    for (std::size_t i = 0; i < 3; ++i) EXPECT_LT(distance(sides.at(i).from, corners[i]), 3e-6);
    EXPECT_EQ(sides[2].from.z, 5);
    EXPECT_NEAR(mesh.bounds().max.y, 2.123456, 1e-6);
    EXPECT_EQ(mesh.settings().cell, 0);
}

TEST(Polygons, MergeOnlyWhatKeepsItsHeightsAndAreas) {
    Model model;
    for (int i = 0; i < 400; ++i) {
        const int row = i / 20;
        const double x = i % 20;
        const auto roof = [](double along) { return std::max(along - 10, 0.0) / 2; };
        model.add_slab({x, roof(x), 1.0 * row}, {x + 1, roof(x + 1), row + 1.0}, x < 5 ? 2 : 1);
    }
    const NavMesh mesh = model.mesh();
    EXPECT_EQ(mesh.polygon_count(), 3U);
    EXPECT_EQ(mesh.walkable_area(2), 100);
    EXPECT_NEAR(MeshQuery(mesh).height_at({15, 0, 7}).value(), 2.5, 1e-6);
    EXPECT_EQ(model.mesh({.merge = false}).polygon_count(), 400U);
}

TEST(Polygons, FollowBentAndConcaveFaces) {
    Model model;
    model.add({{0, 0, 0}, {0, 0, 4}, {4, 2, 4}, {4, 0, 0}});
    model.add({{18, 1, 2}, {12, 0, 2}, {12, 0, 8}, {10, 0, 8}, {10, 0, 0}, {18, 1, 0}});
    // A hole, joined to the outline by a cut.
    model.add({{20, 0, 0},
               {20, 0, 6},
               {26, 0, 6},
               {26, 0, 0},
               {20, 0, 0},
               {22, 0, 2},
               {24, 0, 2},
               {24, 0, 4},
               {22, 0, 4},
               {22, 0, 2}});
    const NavMesh mesh = model.mesh();
    EXPECT_EQ(mesh.walkable_area(), 16 + 28 + 32);
    EXPECT_NEAR(check_polygons(mesh), 16 + 32 + 32, 1e-9);
    const MeshQuery query(mesh);
    EXPECT_NEAR(query.height_at({2, 0, 2}).value(), 1, 1e-6);
    EXPECT_NEAR(query.height_at({1, 0, 3}).value(), 0.5, 1e-6);
    EXPECT_NEAR(query.height_at({18, 0, 1}).value(), 1, 1e-6);
    EXPECT_NEAR(query.height_at({11, 0, 7}).value(), 0, 1e-6);
}

TEST(Polygons, JoinStepsButNotStoreysOrCliffs) {
    Model model;
    for (int step = 0; step < 10; ++step) {
        const double y = 0.3 * step;
        model.add_slab({1.0 * step, y, 0}, {step + 1.0, y, 2});
        model.add(
            {{step + 1.0, y, 0}, {step + 1.0, y, 2}, {step + 1.0, y + 0.3, 2}, {step + 1.0, y + 0.3, 0}});
    }
    for (const double y : {0, 3, 6}) model.add_slab({10, y, -5}, {20, y, 5});
    Warnings warnings;
    const NavMesh mesh = model.mesh({.warnings = &warnings});
    EXPECT_GT(path_length(mesh, {0.5, 0, 1}, {15, 3, -4}), 15);
    EXPECT_EQ(mesh.island_count(), 3U);
    EXPECT_EQ(warnings,
              Warnings{"face 1, at (1, 0.15, 1), is upright, and is left out (and 9 more like it)"});
    EXPECT_EQ(model.mesh({.walker = {.climb = 0.2}}).island_count(), 13U);
}

TEST(Polygons, LeadUpARampThatStartsOnAFloor) {
    for (const bool ramp_first : {false, true}) {
        Model model;
        model.add_slab({0, 0, 0}, {4, 0, 2});
        for (const bool ramp : {ramp_first, !ramp_first})
            model.add_slab({4, 0, 0}, {10, ramp ? 3.0 : 0.0, 2});
        Warnings warnings;
        const NavMesh mesh = model.mesh({.warnings = &warnings});
        EXPECT_GT(path_length(mesh, {1, 0, 1}, {10, 3, 1}), 0);
        EXPECT_LT(path_length(mesh, {1, 0, 1}, {10, 0, 1}), 0);
        ASSERT_EQ(warnings.size(), 1U);
        EXPECT_TRUE(warnings[0].starts_with(ramp_first ? "face 2, at (7, 0, 1), is a third" : "face 1,"));
    }
}

TEST(Polygons, WeldNoFurtherThanTheyAreTold) {
    Model model = floor_of(4);
    model.add_slab({4.01, 0, 1}, {8, 0, 3});
    model.add_slab({-4, 0, -4}, {0, 0, 0});
    EXPECT_EQ(model.mesh().island_count(), 3U);
    EXPECT_EQ(model.mesh({.weld = 0.02}).island_count(), 2U);
}

TEST(Polygons, NameEachKindOfDoubtfulFace) {
    Model model = floor_of(4);
    model.add({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}});
    model.add({{4, 0, 0}, {5, 0, 2}, {4, 0, 4}});
    model.add_slab({}, {4, 0, 4});
    Warnings warnings;
    EXPECT_EQ(model.mesh({.warnings = &warnings}).walkable_area(), 18);
    EXPECT_EQ(
        warnings,
        (Warnings{"face 1, at (1, 0, 0), has no area, and is left out",
                  "face 2, at (4.333333, 0, 2), is wound against the rest, and is walked on all the same",
                  "face 3, at (2, 0, 2), repeats an earlier face, and is left out"}));
}

TEST(Polygons, AreRefusedWithTheCause) {
    const auto refused = [](auto change, ErrorCode code, std::string_view words,
                            const PolygonOptions& options = {}) {
        Model model = floor_of(4);
        change(model);
        return refused_with(NavMesh::from_polygons(model.polygons(), options), code, words);
    };
    using enum ErrorCode;
    EXPECT_TRUE(refused([](Model& m) { m.add({{9, 0, 0}, {12, 0, 3}, {12, 0, 0}, {9, 0, 3}}); }, bad_data,
                        "face 1, at (10.5, 0, 1.5), crosses itself"));
    EXPECT_TRUE(refused([](Model& m) { m.vertices[2].y = NAN; }, bad_data, "a corner of face 0"));
    EXPECT_TRUE(refused([](Model& m) { m.vertices[2].x = 2e7; }, bad_data, "over 10,000 km"));
    EXPECT_TRUE(refused([](Model& m) { m.indices[1] = 4; }, bad_data, "face 0 has index 4"));
    EXPECT_TRUE(refused([](Model& m) { m.sizes[0] = 2; }, bad_data, "face 0 has 2 corners"));
    EXPECT_TRUE(refused([](Model& m) { m.sizes[0] = 5; }, bad_argument, "add up to 5"));
    EXPECT_TRUE(refused([](Model& m) { m.sizes.clear(); }, bad_argument, "not three a triangle"));
    EXPECT_TRUE(refused([](Model& m) { m.areas[0] = 63; }, bad_argument, "63"));
    EXPECT_TRUE(refused([](Model& m) { m.areas[0] = 0; }, no_ground, "no walkable face"));
    EXPECT_TRUE(refused(
        [](Model& m) {
            for (Vec3& at : m.vertices) std::swap(at.y, at.z);
        },
        no_ground, "up axis"));
    EXPECT_TRUE(refused([](Model&) {}, bad_argument, "weld", {.weld = -1}));
    EXPECT_TRUE(refused([](Model&) {}, bad_argument, "climb", {.walker = {.climb = 9}}));
    const auto tower = [](Model& m) {
        for (int storey = 1; storey < 600; ++storey) m.add_slab({0, 3.0 * storey, 0}, {4, 3.0 * storey, 4});
    };
    EXPECT_TRUE(refused(tower, over_limit, "deep"));
    const auto shingles = [](Model& m) {
        for (int i = 0; i < 2000; ++i) m.add({{9, 0, i * 0.01}, {9, 0, 100 + i * 0.01}, {10, 0, i * 0.01}});
    };
    EXPECT_TRUE(refused(shingles, over_limit, "along one another"));
}

TEST(Polygons, OfAnyShapeGiveASoundMeshOrARefusal) {
    int made = 0;
    for (std::uint64_t seed = 0; seed < 1500 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const auto rough = [&](std::uint32_t count) { return random.below(count) + 7e-4 * random.below(3); };
        Model model;
        for (std::uint32_t faces = 1 + random.below(20); faces > 0; --faces) {
            std::vector<Vec3> corners(random.below(12) == 0 ? 4 + random.below(3) : 3);
            for (Vec3& corner : corners) corner = {rough(4), seed % 2 == 0 ? 0 : 0.4 * rough(3), rough(4)};
            model.add(corners);
        }
        const Result<NavMesh> mesh = NavMesh::from_polygons(model.polygons());
        const bool all_triangles = model.indices.size() == 3 * model.sizes.size();
        ASSERT_TRUE(mesh || !all_triangles || mesh.error().code() == ErrorCode::no_ground)
            << mesh.error().message();
        if (!mesh) continue;
        ++made;
        check_polygons(*mesh);
        const Result<NavMesh> again = NavMesh::load(mesh->save().value());
        ASSERT_TRUE(again.ok()) << again.error().message();
        EXPECT_EQ(again->hash(), mesh->hash());
    }
    EXPECT_GT(made, 700);
}

TEST(Polygons, TakeAnEnginesBuffers) {
    const std::array<float, 16> buffer{0, 0, 0, 9, 400, 0, 0, 9, 400, 400, 0, 9, 0, 400, 0, 9};
    const std::array<std::uint16_t, 6> indices{0, 1, 2, 0, 2, 3};
    const NavMesh mesh =
        NavMesh::from_polygons({.positions = buffer,
                                .stride = 4,
                                .indices = indices,
                                .area = 7,
                                .transform = Transform::z_up().then(Transform::scaling(0.01))})
            .value();
    EXPECT_EQ(mesh.walkable_area(7), 16);
    EXPECT_EQ(mesh.bounds().min, (Vec3{0, 0, -4}));
}

TEST(Polygons, KeepTheirFlagsAndLinksInAFile) {
    Model model = floor_of(4);
    model.add_slab({4, 0, 0}, {8, 1, 4});
    model.add_slab({20, 0, 0}, {24, 0, 4});
    const std::array<PolygonFlags, 3> flags{1, 5, 1};
    const std::array<Link, 1> links{{{.from = {7, 1, 2}, .to = {21, 0, 2}, .id = 9}}};
    Polygons polygons = model.polygons();
    polygons.flags = flags;
    polygons.links = links;
    const NavMesh made = NavMesh::from_polygons(polygons).value();
    const std::pmr::vector<std::byte> file = made.save().value();
    NavMesh mesh = NavMesh::open(std::make_unique<detail::SpanReader>(file)).value();
    const Vec3 start{1, 0, 2};
    Route route;
    EXPECT_EQ(MeshQuery(mesh).find_path(start, {22, 0, 2}, route), PathStatus::not_resident);
    EXPECT_EQ(mesh.keep_tiles({&start, 1}, 1, 1).value().loaded, 1U);
    EXPECT_EQ(mesh.hash(), made.hash());
    EXPECT_GT(path_length(mesh, start, {22, 0, 2}), 0);

    Filter filter;
    filter.set_exclude(4);
    mesh.set_filter(0, filter).value();
    EXPECT_LT(path_length(mesh, start, {22, 0, 2}), 0);
    std::pmr::vector<std::byte> snapshot;
    mesh.snapshot(snapshot).value();
    const PolygonRef door = MeshQuery(mesh).nearest({6, 0, 2}, {.filter = 1}).value().polygon;
    mesh.set_flags(door, 0).value();
    EXPECT_EQ(mesh.polygon_flags(door).value(), 0);
    EXPECT_GT(path_length(mesh, start, {22, 0, 2}), 0);
    EXPECT_EQ(NavMesh::load(mesh.save().value())->hash(), mesh.hash());
    mesh.restore(snapshot).value();
    EXPECT_EQ(mesh.polygon_flags(door).value(), 5);
    EXPECT_EQ(mesh.hash(), made.hash());
}

TEST(Polygons, HaveRecordsThatAreRefusedOrHarmlessWhenDamaged) {
    Model model = yard_of(1).model;
    model.add({{990, 250, -3000}, {990, 250, -2999}, {991, 251, -2999}, {991, 250, -3000}});
    const NavMesh mesh = model.mesh();
    const detail::MeshData& data = detail::Access::data(mesh);
    std::pmr::vector<std::byte> record;
    detail::ByteWriter out(record);
    detail::encode_tile(data.tiles().in_slot(0).shape, out);
    detail::TileShape shape(std::pmr::get_default_resource());
    Random random(1);
    int refusals = 0;
    for (int i = 0; i < 2000; ++i) {
        std::pmr::vector<std::byte> damaged = record;
        damaged[random.below(i % 2 == 0 ? 60 : detail::count_of(record))] =
            static_cast<std::byte>(random.next());
        if (!detail::decode_tile(damaged, data.layout, shape)) {
            ++refusals;
            continue;
        }
        for (const detail::Surface& surface : shape.surfaces)
            ASSERT_TRUE(std::isfinite(detail::surface_height(shape, surface, {5, 5}, data.layout)));
    }
    EXPECT_GT(refusals, 500);
}

void expect_cut(MeshQuery& query, std::span<const Cylinder> posts, Vec3 point) {
    double solid = 1e9;
    double paint = 1e9;
    for (const Cylinder& post : posts) {
        double& least = post.area == 0 ? solid : paint;
        least = std::min(least, plan_distance(point, post.base) - post.radius);
    }
    const Result<MeshPoint> found = query.nearest(point, {.reach = {0, 0.001}});
    ASSERT_FALSE(solid < 0.35 && found.ok());
    if (solid < 0.43) return;
    ASSERT_TRUE(found.ok());
    EXPECT_FALSE(query.distance_to_wall(*found, 0.01).value().found) << "a crack";
    EXPECT_TRUE(paint > 0 ? paint < 0.07 || found->area == 1 : found->area == 3);
}

TEST(Polygons, AreCutByObstacles) {
    for (std::uint64_t seed = 0; seed < 24 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const Yard yard = yard_of(seed);
        NavMesh mesh = yard.model.mesh();
        const std::uint64_t whole = mesh.hash();
        std::pmr::vector<std::byte> before;
        mesh.snapshot(before).value();
        Random random(seed);
        std::vector<Cylinder> posts;
        for (int i = 0; i < 16; ++i) {
            const Vec3 base = yard.at(random.below(17), random.between(0, 16)) - Vec3{0, 2, 0};
            posts.push_back({base, random.between(0.1, 2), 4, i % 2 * 3});
            mesh.add_obstacle(posts.back()).value();
        }
        mesh.update();
        check_polygons(mesh);
        MeshQuery query(mesh);
        for (int i = 0; i < 1000; ++i) {
            const int x = static_cast<int>(random.below(Yard::side));
            const int z = static_cast<int>(random.below(Yard::side));
            const Vec3 point = yard.at(x + random.between(0.02, 0.98), z + random.between(0.02, 0.98));
            if (yard.is_open(x, z)) expect_cut(query, posts, point);
        }
        std::pmr::vector<std::byte> after;
        mesh.snapshot(after).value();
        NavMesh copy = NavMesh::load(mesh.save().value()).value();
        copy.restore(after).value();
        EXPECT_EQ(copy.hash(), mesh.hash());
        mesh.restore(before).value();
        EXPECT_EQ(mesh.hash(), whole);
    }
}

/// Where the largest piece of a yard starts.
MeshPoint home_in(const Yard& yard, const MeshQuery& query) {
    const std::vector<int> pieces = yard.pieces();
    const int home = std::ranges::max(
        pieces, {}, [&](int piece) { return piece < 0 ? 0 : std::ranges::count(pieces, piece); });
    const int row = home / Yard::side;
    return query.nearest(yard.at(home % Yard::side + 0.5, row + 0.5)).value();
}

void expect_corridor_arrives(MeshQuery& query, const MeshPoint& from, const MeshPoint& to) {
    Corridor corridor;
    ASSERT_EQ(corridor.plan(query, from, to).value(), PathStatus::complete);
    for (int turns = 0; turns < 100 && plan_distance(corridor.position(), to.position) > 1e-3; ++turns)
        corridor.move_position(query, corridor.next_corner(query).value().position).value();
    EXPECT_LT(distance(corridor.position(), to.position), 2e-3);
}

TEST(Polygons, AnswerEveryQuery) {
    for (std::uint64_t seed = 0; seed < 24 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const Yard yard = yard_of(seed);
        const NavMesh mesh = yard.model.mesh();
        MeshQuery query(mesh);
        const MeshPoint home = home_in(yard, query);
        Random random(seed);
        Route route;
        std::pmr::vector<Wall> walls;
        for (int i = 0; i < 30; ++i) {
            const MeshPoint from = query.random_point_within(home, 30, random).value();
            const MeshPoint to = query.random_point_around(from, 8, random).value();
            ASSERT_EQ(query.find_path(from, to, route, {.follow_ground = true}), PathStatus::complete);
            const std::span<const RoutePoint> points = route.points();
            for (std::size_t k = 1; k < points.size(); ++k) {
                const Vec3 middle = (points[k - 1].position + points[k].position) * 0.5;
                EXPECT_LT(distance(query.nearest(middle).value().position, middle), 1e-3);
            }
            const StraightLine line = query.straight(from, to.position).value();
            EXPECT_EQ(line.clear, points.size() <= 2);
            EXPECT_TRUE(line.clear || query.distance_to_wall(line.stop.position, 1).value().distance < 1e-6);
            EXPECT_TRUE(query.reachable(query.move_along_surface(from, to.position).value(), to).value());
            const Vec3 wall = query.distance_to_wall(from, 30).value().position;
            query.walls_in({wall - Vec3{0.01, 0.01, 0.01}, wall + Vec3{0.01, 0.01, 0.01}}, walls).value();
            EXPECT_FALSE(walls.empty());
            expect_corridor_arrives(query, from, to);
        }
    }
}

TEST(Polygons, CarryACrowd) {
    for (std::uint64_t seed = 0; seed < 12 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const Yard yard = yard_of(seed);
        const NavMesh mesh = yard.model.mesh();
        MeshQuery query(mesh);
        const MeshPoint home = home_in(yard, query);
        Crowd crowd = Crowd::create(mesh, {.capacity = 12}).value();
        Random random(seed);
        const auto anywhere = [&] { return query.random_point_within(home, 30, random).value().position; };
        for (int i = 0; i < 12; ++i)
            crowd.set_target(crowd.add(anywhere(), {.radius = 0.2}).value(), anywhere()).value();
        std::pmr::vector<Vec3> positions;
        for (int step = 0; step < 1200; ++step) {
            crowd.step(0.05).value();
            crowd.positions(positions);
            const Vec3 at = positions[step % 12];
            ASSERT_LT(distance(query.nearest(at).value().position, at), 1e-3);
        }
        std::pmr::vector<AgentState> states;
        crowd.states(states);
        EXPECT_EQ(std::ranges::count(states, AgentState::arrived), 12);
    }
}

TEST(Polygons, AreDrawnWhole) {
    struct Sum : DebugDraw {
        void triangle(Vec3 a, Vec3 b, Vec3 c, Ink /*ink*/) override {
            const double size = detail::cross(b - a, c - a).y / 2;
            area += size;
            volume += size * (a.y + b.y + c.y) / 3;
        }
        void line(Vec3 from, Vec3 to, Ink ink) override {
            walls += ink.feature == Feature::wall ? plan_distance(from, to) : 0;
        }
        void point(Vec3 /*at*/, Ink /*ink*/) override {}
        double area = 0;
        double volume = 0;
        double walls = 0;
    } sum;
    Model model;
    model.add({{0, 0, 0}, {0, 0, 4}, {4, 3, 4}, {4, 0, 0}});
    model.add_slab({10, 0, 0}, {14, 2, 4});
    draw(model.mesh(), sum);
    EXPECT_NEAR(sum.area, 32, 1e-6);
    EXPECT_NEAR(sum.volume, 32, 1e-4);
    EXPECT_NEAR(sum.walls, 32, 1e-6);
}

TEST(Polygons, AreNotBakedOrMergedButCanBePruned) {
    Model model = floor_of(4);
    model.add_slab({10, 0, 0}, {18, 2, 4});
    NavMesh mesh = model.mesh();
    const Ground ground;
    EXPECT_TRUE(refused_with(bake_tile(mesh, ground, {}), ErrorCode::unsupported, "from polygons"));
    EXPECT_TRUE(refused_with(explain(mesh, ground, {}), ErrorCode::unsupported, "from polygons"));
    const std::pmr::vector<std::byte> file = mesh.save().value();
    EXPECT_TRUE(
        refused_with(merge(std::array{MeshPart{"a", file}}), ErrorCode::unsupported, "from polygons"));
    EXPECT_EQ(discard_unreachable(mesh, std::array{Vec3{12, 0, 2}}).value(), 1U);
    const NavMesh pruned = NavMesh::load(mesh.save().value()).value();
    EXPECT_NEAR(MeshQuery(pruned).height_at({14, 0, 2}).value(), 1, 1e-6);
}

}  // namespace
}  // namespace wend::testing
