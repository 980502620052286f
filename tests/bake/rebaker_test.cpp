// Ground that is edited in play, against a fresh bake of the same ground.
#include <thread>

#include "bake/building_site.hpp"
#include "mesh/file/span_reader.hpp"
#include "support/seeds.hpp"

namespace wend::testing {
namespace {

constexpr MeshSettings for_people{.tile_size = 8};
constexpr MeshSettings for_giants{.walker = Walker::large_creature(), .tile_size = 12, .max_drop = 2};

/// A bake's own mesh has an index, which one that was baked again has put aside.
std::uint64_t hash_without_index(const Ground& ground, const MeshSettings& settings) {
    NavMesh mesh = baked(ground, settings);
    bake_tile(mesh, ground,
              mesh.tile_at(MeshQuery(mesh).nearest({20, 0, 20}, {.reach = {40, 9}})->position).value())
        .value();
    return mesh.hash();
}

TEST(Rebaker, GivesWhatAFreshBakeDoesAfterAnyEdits) {
    for (std::uint64_t seed = 0; seed < seeds(11) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        BuildingSite site(seed);
        NavMesh people = baked(site.ground, for_people);
        NavMesh giants = baked(site.ground, for_giants);
        Rebaker rebaker = Rebaker::create(site.ground, std::array{&people, &giants},
                                          {.delay = 2, .tiles = 7, .background = false})
                              .value();
        for (int round = 1; round <= 60; ++round) {
            site.edit();
            EXPECT_TRUE(rebaker.update().faults.empty());
            if (round % 20 != 0) continue;
            EXPECT_EQ(rebaker.flush().waiting, 0U);
            const Ground fresh = site.made_anew();
            EXPECT_EQ(site.ground.triangle_count(), fresh.triangle_count());
            EXPECT_EQ(people.hash(), hash_without_index(fresh, for_people));
            EXPECT_EQ(giants.hash(), hash_without_index(fresh, for_giants));
            EXPECT_EQ(baked(site.ground, for_people).hash(), baked(fresh, for_people).hash());
        }
    }
}

/// The mesh's hash after each frame of edits to the ground and to obstacles. `frame` does the rebaker's work.
template <class Frame>
std::vector<std::uint64_t> hashes_of_frames(const RebakeSettings& settings, Frame frame) {
    BuildingSite site(1);
    NavMesh mesh = baked(site.ground, for_people);
    Rebaker rebaker = Rebaker::create(site.ground, mesh, settings).value();
    std::vector<std::uint64_t> hashes;
    for (int number = 0; number < 40; ++number) {
        site.edit();
        for (int i = 0; i < 5; ++i) mesh.add_obstacle(Cylinder{site.somewhere(), 0.2, 2}).value();
        mesh.update();
        frame(rebaker, number);
        hashes.push_back(mesh.hash());
    }
    return hashes;
}

TEST(Rebaker, GivesTheSameFramesHoweverItsThreadsAreTimed) {
    const auto update = [](Rebaker& rebaker, int) { rebaker.update(); };
    const auto wanted = hashes_of_frames({.background = false}, update);
    EXPECT_EQ(hashes_of_frames({}, update), wanted);
    EXPECT_EQ(hashes_of_frames({},
                               [](Rebaker& rebaker, int) {
                                   while (!rebaker.ready()) std::this_thread::yield();
                                   rebaker.update();
                               }),
              wanted);
    std::vector<std::jthread> workers;
    EXPECT_EQ(hashes_of_frames({},
                               [&](Rebaker& rebaker, int number) {
                                   if (number % 4 == 0) {
                                       rebaker.commit();
                                       rebaker.plan();
                                   }
                                   workers.emplace_back([&] { rebaker.run(11); });
                                   if (number == 39) workers.clear();
                               }),
              wanted);
}

TEST(Rebaker, MakesAnEditTakeEffectAfterItsDelayAndBakesOnlyItsTiles) {
    Ground ground = meadow().ground();
    NavMesh mesh = baked(ground, for_people);
    Rebaker rebaker = Rebaker::create(ground, mesh, {.delay = 3}).value();
    ground.add_piece(Cylinder{{20, 0, 20}, 1, 2}).value();
    for (int call = 0; call < 3; ++call) {
        EXPECT_EQ(rebaker.update().waiting, 1U);
        EXPECT_TRUE(is_walkable(MeshQuery(mesh), {20, 0, 20}));
    }
    EXPECT_EQ(rebaker.update().rebaked, 1U);
    EXPECT_FALSE(is_walkable(MeshQuery(mesh), {20, 0, 20}));
}

TEST(Rebaker, RunsInSlicesOfEightStepsATile) {
    Ground ground = meadow().ground();
    NavMesh mesh = baked(ground, for_people);
    Rebaker rebaker = Rebaker::create(ground, mesh).value();
    ground.add_piece(Cylinder{{16, 0, 20}, 1, 2}).value();
    ASSERT_EQ(rebaker.plan(), 2U);
    int slices = 1;
    while (!rebaker.run(1)) ++slices;
    EXPECT_EQ(slices, 16);
    EXPECT_TRUE(rebaker.ready());
    EXPECT_EQ(rebaker.commit().rebaked, 2U);
}

TEST(Rebaker, KeepsADoorLockedThoughItIsBuriedAndDugOutWider) {
    Ground ground = river_meadow(true);
    NavMesh mesh = baked(ground, for_people);
    Rebaker rebaker = Rebaker::create(ground, mesh).value();
    Filter keyless;
    keyless.set_exclude(4);
    mesh.set_filter(0, keyless).value();
    const auto is_open = [&] {
        rebaker.flush();
        return connects(mesh, {5, 0, 5}, {35, 0, 5});
    };
    const Box door{{18, -1, 26}, {22, 1, 36}};
    mesh.set_flags(door, 2, 4).value();
    const PieceId rubble = ground.add_piece(Cylinder{{20, -1, 30}, 4, 3}).value();
    EXPECT_FALSE(is_open());
    scenes::Level planks;
    planks.add_floor({17, 27}, {23, 35}, 0.05, 2);
    ground.move_piece(rubble, planks.triangles()).value();
    EXPECT_FALSE(is_open());
    mesh.set_flags(door, 2, 0).value();
    ground.add_piece(Cylinder{{20, -1, 30}, 0.2, 3}).value();
    EXPECT_TRUE(is_open());

    std::pmr::vector<PolygonRef> polygons;
    mesh.polygons(polygons);
    for (const PolygonRef polygon : polygons)
        mesh.set_flags(polygon, mesh.polygon_area(polygon).value() == 2 ? 4 : 0).value();
    ground.add_piece(Cylinder{{20, -1, 33}, 0.2, 3}).value();
    EXPECT_FALSE(is_open()) << "locked by reference";
    EXPECT_TRUE(connects(mesh, {5, 0, 5}, {16.5, 0, 30}));
}

TEST(Rebaker, KeepsADoorLockedThatWasLockedByReference) {
    for (const char* const event : {"a post goes", "bricked up", "evicted"}) {
        const std::array<VecXZ, 4> sill{{{12, -1}, {13, -1}, {13, 4}, {12, 4}}};
        scenes::Level passage;
        passage.add_floor({0, 0}, {30, 3}, 0);
        Ground ground = passage.ground();
        ground.add_footprint({sill, -1, 2, 3}).value();
        const PieceId post = ground.add_piece(Cylinder{{12.5, 0, 1.5}, 0.3, 2}).value();
        const auto file = baked(ground, for_people).save().value();
        NavMesh mesh = NavMesh::open(std::make_unique<detail::SpanReader>(file)).value();
        const auto load_round = [&](Vec3 place) { mesh.keep_tiles({&place, 1}, 50, 50).value(); };
        load_round({});
        Rebaker rebaker = Rebaker::create(ground, mesh).value();
        std::pmr::vector<PolygonRef> polygons;
        mesh.polygons(polygons);
        for (const PolygonRef polygon : polygons) {
            if (mesh.polygon_area(polygon).value() == 3) mesh.set_flags(polygon, 4).value();
        }
        if (event == std::string_view("evicted")) load_round({900, 0, 0});
        if (event == std::string_view("bricked up")) {
            ground.move_piece(post, Cylinder{{12.5, 0, 1.5}, 2.5, 2}).value();
            rebaker.flush();
        }
        ground.remove_piece(post).value();
        rebaker.flush();
        load_round({});
        EXPECT_TRUE(connects(mesh, {2, 0, 1.5}, {28, 0, 1.5})) << event;
        Filter keyless;
        keyless.set_exclude(4);
        mesh.set_filter(0, keyless).value();
        EXPECT_FALSE(connects(mesh, {2, 0, 1.5}, {28, 0, 1.5})) << event;
    }
}

TEST(Rebaker, ReportsATileThatHasNoRoomAndKeepsTheOldOne) {
    Ground ground = meadow().ground();
    NavMesh mesh = baked(ground, {.tile_size = 8, .max_tile_polygons = 2});
    const std::uint64_t hash = mesh.hash();
    Rebaker rebaker = Rebaker::create(ground, mesh).value();
    ground.add_piece(Cylinder{{20, 0, 20}, 1, 2}).value();
    const RebakeReport report = rebaker.flush();
    ASSERT_EQ(report.faults.size(), 1U);
    EXPECT_EQ(report.faults[0].tile, (MeshTilePos{2, 2}));
    EXPECT_EQ(report.faults[0].error.code(), ErrorCode::over_limit);
    EXPECT_EQ(mesh.hash(), hash);
}

TEST(Rebaker, AndItsGroundRefuseBadEditsAndChangeNothing) {
    BuildingSite site(0);
    Ground& ground = site.ground;
    NavMesh mesh = baked(ground, for_people);
    EXPECT_TRUE(
        refused_with(Rebaker::create(ground, mesh, {.delay = 0}), ErrorCode::bad_argument, "delay 0"));
    EXPECT_TRUE(
        refused_with(Rebaker::create(ground, std::array{&mesh, &mesh}), ErrorCode::bad_argument, "twice"));
    const Rebaker rebaker = Rebaker::create(ground, mesh).value();
    const Cylinder post{{5, 0, 5}, 1, 2};
    const PieceId gone = ground.add_piece(post).value();
    const PieceId kept = ground.add_piece(post).value();
    ground.remove_piece(gone).value();
    std::pmr::vector<std::byte> before;
    rebaker.snapshot(before).value();

    EXPECT_TRUE(
        refused_with(Rebaker::create(ground, mesh), ErrorCode::bad_argument, "has a Rebaker already"));
    EXPECT_TRUE(refused_with(ground.remove_piece(gone), ErrorCode::stale, "removed"));
    EXPECT_TRUE(refused_with(ground.move_piece(gone, post), ErrorCode::stale, "removed"));
    EXPECT_TRUE(refused_with(ground.move_piece(kept, Instance{{2}}), ErrorCode::stale, "no shape"));
    EXPECT_TRUE(refused_with(ground.move_piece(kept, Instance{{1}, Transform::translation({NAN, 0, 0})}),
                             ErrorCode::bad_data, "finite"));
    EXPECT_TRUE(refused_with(ground.add_piece(Instance{{1}, Transform::scaling(2000)}), ErrorCode::over_limit,
                             "65536"));
    EXPECT_TRUE(refused_with(ground.add_link({}), ErrorCode::unsupported, "Rebaker"));
    const std::array heights{1.0F, INFINITY};
    EXPECT_TRUE(
        refused_with(ground.set_heights({heights, 2, 1, 3, 4}), ErrorCode::bad_data, "column 4 of row 4"));
    EXPECT_TRUE(
        refused_with(ground.set_heights({heights, 2, 1, 40, 4}), ErrorCode::bad_argument, "41 by 41"));
    EXPECT_TRUE(refused_with(ground.set_heights({heights, 2, 2}), ErrorCode::bad_argument, "2 heights"));
    EXPECT_TRUE(
        refused_with(ground.set_heights({.heightmap = 1}), ErrorCode::bad_argument, "no heightmap 1"));
    std::pmr::vector<std::byte> after;
    rebaker.snapshot(after).value();
    EXPECT_EQ(after, before);
}

TEST(Rebaker, OutlivesAMeshAndItsGroundWhileItsThreadsWork) {
    auto site = std::make_unique<BuildingSite>(2);
    std::optional<NavMesh> first = baked(site->ground, for_people);
    NavMesh second = baked(site->ground, for_giants);
    Rebaker rebaker = Rebaker::create(site->ground, std::array{&*first, &second}, {.tiles = 500}).value();
    for (int i = 0; i < 10; ++i) site->edit();
    const std::uint64_t wanted = hash_without_index(site->made_anew(), for_giants);
    rebaker.update();
    first.reset();
    site.reset();
    rebaker.flush();
    EXPECT_EQ(second.hash(), wanted);
    std::pmr::vector<std::byte> bytes;
    EXPECT_TRUE(refused_with(rebaker.snapshot(bytes), ErrorCode::stale, "destroyed"));
}

}  // namespace
}  // namespace wend::testing
