// The navmesh, baking and crowds through C, beside the same calls in C++.
#include <cstring>

#include "c/fixture.hpp"

namespace wend::testing {
namespace {

constexpr std::array<float, 12> meadow{0, 0, 0, 0, 0, 32, 32, 0, 32, 32, 0, 0};
constexpr std::array<std::uint16_t, 6> meadow_faces{0, 1, 2, 0, 2, 3};
constexpr std::array<wend_vec_xz, 3> mud{{{20, 2}, {28, 2}, {24, 30}}};
constexpr wend_mesh_point west{{3, 0, 16}};
constexpr wend_mesh_point east{{30, 0, 17}};

/// A meadow of four tiles with a post, mud and a link, made in both languages.
class CMesh : public CApi {
protected:
    void SetUp() override {
        CApi::SetUp();
        lay_ground();
        settings.walker = {0.4, 2, 0.5, 40};
        settings.cell = 0.5;
        settings.tile_size = 16;
        settings.min_island = 2;
        ok(wend_bake(ground, &settings, nullptr, nullptr, &mesh));
        ok(wend_mesh_query_create(mesh, &query));

        Ground same(heap);
        same.add_triangles({.positions = meadow, .indices = meadow_faces}).value();
        same.add_cylinder({{12, -1, 16}, 2, 4}).value();
        same.add_footprint({std::array<VecXZ, 3>{{{20, 2}, {28, 2}, {24, 30}}}, -1, 1, 3}).value();
        same.add_link({.from = {2, 0, 2}, .to = {2, 0, 30}, .id = 7, .two_way = false, .cost = 1}).value();
        expected = std::make_unique<NavMesh>(
            bake(same, {.walker = {0.4, 2, 0.5, 40}, .cell = 0.5, .tile_size = 16, .min_island = 2},
                 {.threads = 1, .memory = heap})
                .value());
    }

    void lay_ground() {
        ok(wend_ground_create(context, &ground));
        auto triangles = defaults(wend_triangles_init);
        triangles.positions = meadow.data();
        triangles.float_count = meadow.size();
        triangles.indices = meadow_faces.data();
        triangles.index_count = meadow_faces.size();
        triangles.index_bits = 16;
        ok(wend_ground_add_triangles(ground, &triangles));
        constexpr std::size_t size = sizeof(wend_volume);
        const wend_volume post{.struct_size = size, .base = {12, -1, 16}, .height = 4, .radius = 2};
        const wend_volume patch{.struct_size = size,
                                .shape = WEND_SHAPE_FOOTPRINT,
                                .area = 3,
                                .base = {0, -1, 0},
                                .height = 2,
                                .points = mud.data(),
                                .point_count = 3};
        ok(wend_ground_add_volume(ground, &post));
        ok(wend_ground_add_volume(ground, &patch));
        const wend_link link{sizeof(wend_link), {2, 0, 2}, {2, 0, 30}, 7, 1, 1, 1, 0};
        ok(wend_ground_add_link(ground, &link));
    }

    [[nodiscard]] static std::uint64_t hash_of(wend_mesh of) {
        std::uint64_t hash = 0;
        ok(wend_mesh_hash(of, &hash));
        return hash;
    }

    wend_mesh_settings settings = defaults(wend_mesh_settings_init);
    wend_ground ground{};
    wend_mesh mesh{};
    wend_mesh_query query{};
    std::unique_ptr<NavMesh> expected;
};

TEST_F(CMesh, BakesTheBytesOfCppWholeOrByTiles) {
    const auto file = listed<std::byte>(wend_mesh_save, mesh);
    EXPECT_TRUE(std::ranges::equal(file, expected->save().value()));
    wend_mesh copy{};
    refused(wend_mesh_load(context, file.data(), file.size() - 1, &copy), WEND_BAD_DATA);
    ok(wend_mesh_load(context, file.data(), file.size(), &copy));
    EXPECT_EQ(hash_of(copy), expected->hash());

    auto kept = defaults(wend_mesh_settings_init);
    ok(wend_mesh_get_settings(mesh, &kept));
    ok(wend_mesh_create(context, &kept, &copy));
    std::size_t polygons = 0;
    for (int i = 0; i < 4; ++i) ok(wend_bake_tile(copy, ground, {i % 2, i / 2}, &polygons));
    EXPECT_EQ(hash_of(copy), expected->hash());
    double margin = 0;
    ok(wend_bake_margin(copy, &margin));
    EXPECT_EQ(margin, bake_margin(*expected));
    wend_mesh_tile_pos tile{};
    wend_mesh_info facts{};
    ok(wend_mesh_tile_at(copy, {20, 0, 20}, &tile));
    ok(wend_mesh_remove_tile(copy, tile));
    ok(wend_mesh_get_info(copy, &facts));
    EXPECT_EQ(facts.tiles, 3U);
    EXPECT_EQ(facts.polygons, expected->polygon_count() - polygons);
    EXPECT_EQ(listed<wend_polygon>(wend_mesh_polygons, copy).size(), facts.polygons);
}

TEST_F(CMesh, BakesOnTheCallersJobsAndCanBeCancelled) {
    std::size_t tasks = 0;
    const wend_jobs_settings backwards{sizeof(wend_jobs_settings), 3,
                                       [](void* user, std::size_t count, wend_task task, void* data) {
                                           *static_cast<std::size_t*>(user) += count;
                                           while (count-- > 0) task(data, count, count % 3);
                                       },
                                       &tasks};
    wend_jobs jobs{};
    wend_mesh again{};
    ok(wend_jobs_create(context, &backwards, &jobs));
    ok(wend_bake(ground, &settings, nullptr, &jobs, &again));
    EXPECT_GE(tasks, 4U);
    EXPECT_EQ(hash_of(again), expected->hash());

    auto options = defaults(wend_bake_options_init);
    options.progress = [](void*, std::size_t, std::size_t) { return 0; };
    refused(wend_bake(ground, &settings, &options, nullptr, &again), WEND_CANCELLED);
    ok(wend_jobs_destroy(jobs));
    refused(wend_bake(ground, &settings, nullptr, &jobs, &again), WEND_STALE, "job system");
    settings.cell = NAN;
    refused(wend_bake(ground, &settings, nullptr, nullptr, &again), WEND_BAD_ARGUMENT, "cell NaN");
}

TEST_F(CMesh, TakesHeightmapsAndPolygons) {
    const std::array<float, 6> heights{0, 1, 2, 0, 1, 2};
    auto heightmap = defaults(wend_heightmap_init);
    heightmap.columns = 3;
    heightmap.rows = 2;
    heightmap.spacing = {10, 8};
    heightmap.origin = {40, 5, 0};
    refused(wend_ground_add_heightmap(ground, &heightmap), WEND_BAD_ARGUMENT, "null");
    heightmap.heights = heights.data();
    ok(wend_ground_add_heightmap(ground, &heightmap));
    ok(wend_bake(ground, &settings, nullptr, nullptr, &mesh));
    ok(wend_mesh_query_create(mesh, &query));
    double height = 0;
    ok(wend_mesh_height_at(query, {55, 6, 4}, nullptr, &height));
    EXPECT_NEAR(height, 6.5, 0.15);
    std::size_t gone = 0;
    ok(wend_discard_unreachable(mesh, &west.position, 1, &gone));
    refused(wend_mesh_height_at(query, {55, 6, 4}, nullptr, &height), WEND_OFF_MAP);

    const std::array<std::uint32_t, 5> corners_and_size{0, 1, 2, 3, 4};
    auto polygons = defaults(wend_polygons_init);
    polygons.positions = meadow.data();
    polygons.float_count = meadow.size();
    polygons.indices = corners_and_size.data();
    polygons.index_count = 4;
    polygons.sizes = &corners_and_size.back();
    polygons.face_count = 1;
    polygons.area = 9;
    ok(wend_mesh_from_polygons(context, &polygons, &mesh));
    const wend_polygon only = listed<wend_polygon>(wend_mesh_polygons, mesh).at(0);
    std::int32_t area = 0;
    ok(wend_mesh_polygon_area(mesh, only, &area));
    EXPECT_EQ(area, 9);
    EXPECT_EQ(listed<wend_polygon_side>(wend_mesh_polygon_sides, mesh, only).size(), 4U);
}

TEST_F(CMesh, FindsThePathsOfCpp) {
    auto filter = defaults(wend_filter_init);
    filter.costs[3] = 4;
    ok(wend_mesh_set_filter(mesh, 2, &filter));
    Filter same;
    same.set_cost(3, 4).value();
    expected->set_filter(2, same).value();
    Route path(heap);
    MeshQuery(*expected).find_path(twin(west.position), twin(east.position), path, {.filter = 2});

    auto options = defaults(wend_mesh_options_init);
    options.filter = 2;
    ok(wend_mesh_find_path(query, west, east, route, &options));
    expect_route(path);

    options.budget = 1;
    wend_status status = wend_mesh_find_path(query, west, east, route, &options);
    EXPECT_EQ(status, WEND_BUDGET_SPENT);
    while (status == WEND_BUDGET_SPENT) status = wend_mesh_resume(query, route, 0);
    expect_route(path);

    const std::array<wend_mesh_point, 2> goals{east, {{6, 0, 16}}};
    ok(wend_mesh_find_path_to_any(query, west, goals.data(), 2, route, nullptr));
    EXPECT_EQ(info(route).goal_index, 1U);
    options.budget = 0;
    const wend_mesh_trip trip{west, east};
    ok(wend_mesh_find_paths(query, &trip, &route, 1, &options, nullptr));
    expect_route(path);

    auto exact = defaults(wend_mesh_options_init);
    exact.exact = 1;
    ok(wend_mesh_prepare(mesh, nullptr));
    ok(wend_mesh_find_path(query, {{8, 0, 16}}, {{18, 0, 16}}, route, &exact));
    EXPECT_EQ(info(route).exact, 1);

    options.max_points = 2;
    refused(wend_mesh_find_path(query, west, east, route, &options), WEND_BUFFER_FULL);
    refused(wend_mesh_find_path(query, west, {{99, 0, 0}}, route, nullptr), WEND_OFF_MAP, "the goal");
    refused(wend_mesh_find_path(query, {{NAN, 0, 0}}, east, route, nullptr), WEND_BAD_ARGUMENT, "not finite");
    filter.banned = 1U << 1U;
    ok(wend_mesh_set_filter(mesh, 0, &filter));
    refused(wend_mesh_find_path(query, west, east, route, nullptr), WEND_OFF_MAP);
}

TEST_F(CMesh, AnswersOtherQuestionsAsCppDoes) {
    MeshQuery same(*expected);
    const Vec3 start = twin(west.position);
    wend_mesh_point point{};
    ok(wend_mesh_nearest(query, {24, 1, 10}, nullptr, &point));
    EXPECT_EQ(std::pair(twin(point.position), point.area), std::pair(Vec3{24, 0, 10}, 3));
    auto narrow = defaults(wend_query_options_init);
    narrow.reach.vertical = 0.5;
    refused(wend_mesh_nearest(query, {24, 1, 10}, &narrow, &point), WEND_OFF_MAP);
    wend_bool reachable = 0;
    ok(wend_mesh_reachable(query, point, west, nullptr, &reachable));
    EXPECT_EQ(reachable, 1);
    wend_straight_line line{};
    ok(wend_mesh_straight(query, west, east.position, nullptr, &line));
    EXPECT_EQ(std::pair(line.clear, line.fraction),
              std::pair(0, same.straight(start, twin(east.position))->fraction));
    ok(wend_mesh_move_along_surface(query, west, {-4, 0, 18}, nullptr, &point));
    EXPECT_EQ(twin(point.position), same.move_along_surface(start, {-4, 0, 18})->position);
    wend_wall_distance wall{};
    ok(wend_mesh_distance_to_wall(query, west, 9, nullptr, &wall));
    EXPECT_EQ(std::pair(wall.found, wall.distance), std::pair(1, same.distance_to_wall(start, 9)->distance));
    Random random(5);
    ok(wend_mesh_random_point_within(query, west, 6, 5, nullptr, &point));
    EXPECT_EQ(twin(point.position), same.random_point_within(start, 6, random)->position);
    random = Random(6);
    ok(wend_mesh_random_point_around(query, west, 6, 6, nullptr, &point));
    EXPECT_EQ(twin(point.position), same.random_point_around(start, 6, random)->position);

    const wend_box all{{-1, -1, -1}, {33, 1, 33}};
    EXPECT_EQ(listed<wend_polygon>(wend_mesh_polygons_in, query, all, nullptr).size(),
              expected->polygon_count());
    std::pmr::vector<Wall> walls(heap);
    same.walls_in(std::bit_cast<Box>(all), walls).value();
    EXPECT_EQ(twin(listed<wend_wall>(wend_mesh_walls_in, query, all, nullptr).back().to), walls.back().to);
    std::array<int, 4> shapes{};
    ok(wend_mesh_draw(
        mesh,
        [](void* user, const wend_vec3*, std::size_t count, std::int32_t, std::int32_t) {
            ++static_cast<int*>(user)[count];
        },
        shapes.data()));
    EXPECT_GT(std::min(shapes[2], shapes[3]), 10);
}

TEST_F(CMesh, ChangesAsCppDoesAndRollsBack) {
    const auto snapshot = listed<std::byte>(wend_mesh_snapshot, mesh);
    const std::uint64_t before = hash_of(mesh);
    wend_volume cart{.struct_size = sizeof(wend_volume),
                     .shape = WEND_SHAPE_BLOCK,
                     .base = {6, -1, 6},
                     .height = 3,
                     .size = {4, 1},
                     .angle = 0.5};
    wend_obstacle id = 0;
    std::size_t count = 9;
    ok(wend_mesh_add_obstacle(mesh, &cart, &id));
    cart.base.z = 24;
    ok(wend_mesh_move_obstacle(mesh, id, &cart));
    ok(wend_mesh_update(mesh, 0, &count));
    std::array links{defaults(wend_link_init), defaults(wend_link_init)};
    links[0].to = links[1].from = {30, 0, 30};
    links[1].id = 1;
    ok(wend_mesh_add_links(mesh, links.data(), 2));
    ok(wend_mesh_remove_link(mesh, 0));
    ok(wend_mesh_set_link_open(mesh, 7, 0));
    ok(wend_mesh_set_flags_in(mesh, {{0, -1, 0}, {32, 1, 32}}, 3, 4, &count));

    expected->add_obstacle(Block{{6, -1, 24}, {4, 3, 1}, 0.5}).value();
    expected->update();
    expected->add_link({.from = {30, 0, 30}, .id = 1}).value();
    expected->set_link_open(7, false);
    EXPECT_EQ(count, expected->set_flags({{0, -1, 0}, {32, 1, 32}}, 3, 4).value());
    EXPECT_EQ(hash_of(mesh), expected->hash());
    const wend_link_status baked = listed<wend_link_status>(wend_mesh_links, mesh).at(1);
    EXPECT_EQ(std::tuple(baked.id, baked.baked, baked.open, baked.attached), std::tuple(7U, 1, 0, 1));

    const wend_polygon polygon = listed<wend_polygon>(wend_mesh_polygons, mesh).at(0);
    std::uint16_t flags = 0;
    ok(wend_mesh_set_flags(mesh, polygon, 9));
    ok(wend_mesh_polygon_flags(mesh, polygon, &flags));
    EXPECT_EQ(flags, 9);
    ok(wend_mesh_remove_obstacle(mesh, id));
    refused(wend_mesh_remove_obstacle(mesh, id), WEND_STALE);
    refused(wend_mesh_add_obstacle(mesh, nullptr, &id), WEND_BAD_ARGUMENT, "null");
    ok(wend_mesh_restore(mesh, snapshot.data(), snapshot.size()));
    EXPECT_EQ(hash_of(mesh), before);
}

TEST_F(CMesh, StreamsThroughTheCallersReader) {
    auto file = listed<std::byte>(wend_mesh_save, mesh);
    const wend_read read = [](void* user, std::uint64_t offset, void* out, std::size_t size) {
        const auto& bytes = *static_cast<std::vector<std::byte>*>(user);
        if (!bytes.empty()) std::memcpy(out, &bytes[offset], size);
        return bytes.empty() ? 0 : 1;
    };
    ok(wend_mesh_open(context, read, &file, file.size(), &mesh));
    ok(wend_mesh_query_create(mesh, &query));
    const wend_vec3 corner{2, 0, 2};
    wend_tile_changes changes{};
    ok(wend_mesh_keep_tiles(mesh, &corner, 1, 1, 2, 0, &changes));
    EXPECT_EQ(changes.loaded, 1U);
    refused(wend_mesh_find_path(query, {corner}, east, route, nullptr), WEND_NOT_RESIDENT);

    wend_tile_loader loader{};
    ok(wend_tile_loader_create(mesh, &loader));
    ok(wend_tile_loader_plan(loader, &corner, 1, 99, 99, 2));
    ok(wend_tile_loader_read(loader));
    ok(wend_tile_loader_commit(loader, &changes));
    EXPECT_EQ(std::pair(changes.loaded, changes.waiting), (std::pair<std::size_t, std::size_t>(2, 1)));
    file.clear();
    ok(wend_mesh_keep_tiles(mesh, &corner, 1, 99, 99, 0, &changes));
    wend_mesh_tile_pos tile{};
    refused(wend_mesh_tile_fault(mesh, 0, &tile), WEND_FILE, "the reader failed");
    EXPECT_EQ(std::pair(tile.x, tile.z), std::pair(1, 1));
    refused(wend_mesh_tile_fault(mesh, 1, &tile), WEND_BAD_ARGUMENT);

    ok(wend_mesh_destroy(mesh));
    refused(wend_tile_loader_read(loader), WEND_STALE, "the map of the tile loader");
    refused(wend_mesh_find_path(query, west, east, route, nullptr), WEND_STALE, "the map of the mesh query");
    ok(wend_tile_loader_destroy(loader));
    ok(wend_mesh_query_destroy(query));
}

TEST_F(CMesh, WalksACrowdWithTheHashAndAllocationsOfCpp) {
    wend_crowd crowd{};
    ok(wend_crowd_create(mesh, nullptr, &crowd));
    CountingResource counted(heap);
    Crowd same = Crowd::create(*expected, {}, &counted).value();
    auto walker = defaults(wend_agent_settings_init);
    walker.speed = 5;
    walker.priority = 2;
    std::array<wend_agent, 6> agents{};
    std::array<AgentId, 6> ids{};
    for (std::size_t i = 0; i < agents.size(); ++i) {
        const wend_vec3 start{3, 0, 10.0 + 2 * static_cast<double>(i)};
        ok(wend_crowd_add(crowd, start, &walker, &agents[i]));
        ok(wend_crowd_set_target(crowd, agents[i], {30, 0, start.z}));
        ids[i] = same.add(twin(start), {.speed = 5, .priority = 2}).value();
        same.set_target(ids[i], {30, 0, start.z}).value();
    }
    for (const wend_status status :
         {wend_crowd_set_velocity(crowd, agents[0], {1, -0.5}), wend_crowd_set_speed(crowd, agents[1], 6),
          wend_crowd_teleport(crowd, agents[2], {9, 0, 25}),
          wend_crowd_set_position(crowd, agents[3], {4, 0, 16}), wend_crowd_clear_target(crowd, agents[4]),
          wend_crowd_remove(crowd, agents[5])})
        ok(status);
    for (const Result<>& result :
         {same.set_velocity(ids[0], {1, -0.5}), same.set_speed(ids[1], 6), same.teleport(ids[2], {9, 0, 25}),
          same.set_position(ids[3], {4, 0, 16}), same.clear_target(ids[4]), same.remove(ids[5])})
        result.value();

    std::array<wend_vec3, 5> positions{};
    std::array<wend_crowd_event, 8> events{};
    std::size_t count = 0;
    std::ptrdiff_t arrivals = 0;
    ok(wend_crowd_positions(crowd, positions.data(), positions.size(), &count));
    const std::size_t extra = allocations() - counted.allocations();
    for (int tick = 0; tick < 200; ++tick) {
        ok(tick % 2 == 0 ? wend_crowd_step(crowd, 0.05, nullptr)
                         : wend_crowd_step_together(&crowd, 1, 0.05, nullptr));
        same.step(0.05).value();
        ok(wend_crowd_positions(crowd, positions.data(), positions.size(), &count));
        ok(wend_crowd_events(crowd, events.data(), events.size(), &count));
        arrivals +=
            std::ranges::count(std::span(events).first(count), WEND_EVENT_ARRIVED, &wend_crowd_event::kind);
    }
    EXPECT_EQ(allocations() - counted.allocations(), extra);
    EXPECT_EQ(arrivals, 3);
    EXPECT_EQ(twin(positions[1]), same.status(ids[1])->position);
    const auto snapshot = listed<std::byte>(wend_crowd_snapshot, crowd);
    ok(wend_crowd_step(crowd, 1, nullptr));
    ok(wend_crowd_restore(crowd, snapshot.data(), snapshot.size()));
    std::uint64_t hash = 0;
    ok(wend_crowd_hash(crowd, &hash));
    EXPECT_EQ(hash, same.hash());
    refused(wend_crowd_set_speed(crowd, agents[5], 1), WEND_STALE);
    refused(wend_crowd_step(crowd, NAN, nullptr), WEND_BAD_ARGUMENT, "dt NaN");
}

TEST_F(CMesh, HoldsAnAgentAtALink) {
    wend_crowd crowd{};
    wend_agent agent{};
    auto lone = defaults(wend_crowd_settings_init);
    lone.capacity = 1;
    ok(wend_crowd_create(mesh, &lone, &crowd));
    ok(wend_crowd_add(crowd, {3, 0, 3}, nullptr, &agent));
    refused(wend_crowd_add(crowd, {9, 0, 3}, nullptr, &agent), WEND_OVER_LIMIT, "is 1 agent");
    auto walker = defaults(wend_agent_settings_init);
    walker.crosses_links = 0;
    ok(wend_crowd_set_settings(crowd, agent, &walker));
    walker = defaults(wend_agent_settings_init);
    ok(wend_crowd_get_settings(crowd, agent, &walker));
    EXPECT_EQ(walker.crosses_links, 0);
    ok(wend_crowd_set_target(crowd, agent, {5, 0, 30}));
    ok(wend_crowd_step(crowd, 0.1, nullptr));
    ok(wend_crowd_get_route(crowd, agent, route));
    EXPECT_EQ(listed<wend_route_point>(wend_route_points, route).at(1).link, 7U);
    EXPECT_LT(listed<wend_vec_xz>(wend_crowd_velocities, crowd).at(0).x, 0);
    ok(wend_crowd_step(crowd, 5, nullptr));
    wend_agent_status status{};
    ok(wend_crowd_get_status(crowd, listed<wend_agent>(wend_crowd_agents, crowd).at(0), &status));
    EXPECT_EQ(std::tuple(status.state, status.link, status.link_end.z),
              std::tuple(WEND_AGENT_AT_LINK, 7U, 30));
    ok(wend_crowd_finish_link(crowd, agent));
    ok(wend_crowd_step(crowd, 9, nullptr));
    EXPECT_EQ(listed<std::int32_t>(wend_crowd_states, crowd).at(0), WEND_AGENT_ARRIVED);
    ok(wend_mesh_destroy(mesh));
    refused(wend_crowd_step(crowd, 1, nullptr), WEND_STALE);
    ok(wend_crowd_destroy(crowd));
}

TEST_F(CMesh, AnAgentOfNoSizeHasTheMeshsAndMoreHeightsAreKept) {
    settings.more_heights[0] = 3;
    wend_mesh tall{};
    ok(wend_bake(ground, &settings, nullptr, nullptr, &tall));
    auto kept = defaults(wend_mesh_settings_init);
    ok(wend_mesh_get_settings(tall, &kept));
    EXPECT_EQ(std::to_array(kept.more_heights), std::to_array(settings.more_heights));
    wend_crowd crowd{};
    wend_agent agent{};
    ok(wend_crowd_create(tall, nullptr, &crowd));
    ok(wend_crowd_add(crowd, {3, 0, 3}, nullptr, &agent));
    auto walker = defaults(wend_agent_settings_init);
    ok(wend_crowd_get_settings(crowd, agent, &walker));
    EXPECT_EQ(std::pair(walker.radius, walker.height), std::pair(0.4, 2.0));
    ok(wend_crowd_destroy(crowd));
    ok(wend_mesh_destroy(tall));
}

}  // namespace
}  // namespace wend::testing
