#include "mesh/file/span_reader.hpp"
#include "scenes/demo.hpp"
#include "scenes/forest.hpp"
#include "tests/golden/cases.hpp"

namespace wend::golden {
namespace {

/// With enough polygons for an index.
NavMesh forest_mesh(Jobs& jobs) {
    return bake(scenes::forest(160).ground(), {.tile_size = 16}, {.jobs = &jobs}).value();
}

void bakes(detail::ByteWriter& out, Jobs& jobs) {
    out.bytes(forest_mesh(jobs).save().value());
    const Ground ground = scenes::demo().ground();
    for (const Walker& walker : {Walker::person(), Walker::large_creature(), Walker::small_creature()})
        out.bytes(bake(ground, {.walker = walker}, {.jobs = &jobs}).value().save().value());
}

void generated_links(detail::ByteWriter& out) {
    std::pmr::vector<LinkStatus> links;
    bake(scenes::demo().ground(), {.max_drop = 4, .max_jump = 3}).value().links(links);
    for (const LinkStatus& status : links) {
        out.u64(status.link.id);
        write(out, status.link.from);
        write(out, status.link.to);
        out.f64(status.link.max_radius);
    }
}

void low_ground(detail::ByteWriter& out) {
    NavMesh mesh = bake(scenes::demo().ground(), {.max_drop = 4, .more_heights = {2.5, 4, 8}}).value();
    out.bytes(mesh.save().value());
    const Box bounds = mesh.bounds();
    mesh.add_obstacle(Cylinder{(bounds.min + bounds.max) * 0.5, 20, 1}).value();
    mesh.update();
    out.u64(mesh.hash());
}

MeshPoint anywhere(const MeshQuery& query, const Box& box, Random& random) {
    const Vec3 point{random.between(box.min.x, box.max.x), random.between(box.min.y, box.max.y),
                     random.between(box.min.z, box.max.z)};
    return query.nearest(point, {.reach = {50, 50}}).value();
}

void paths_on(NavMesh mesh, detail::ByteWriter& out) {
    Filter filter;
    filter.set_cost(2, 0.5).value();
    filter.set_cost(3, 7).value();
    mesh.set_filter(1, filter).value();
    MeshQuery query(mesh);
    const Box box = mesh.bounds();
    Random random(1);
    Route route;
    for (int i = 0; i < 300; ++i) {
        const MeshPoint from = anywhere(query, box, random);
        out.u8(static_cast<std::uint8_t>(
            query.find_path(from, anywhere(query, box, random), route,
                            {.filter = i % 2, .exact = i % 5 < 2, .follow_ground = i % 3 == 0})));
        out.f64(route.cost());
        for (const RoutePoint& point : route.points()) write(out, point.position);
    }
}

void paths(detail::ByteWriter& out) {
    ThreadPool alone(1);
    paths_on(forest_mesh(alone), out);
    paths_on(bake(scenes::demo().ground()).value(), out);
}

void sizes(detail::ByteWriter& out) {
    const NavMesh mesh = bake(scenes::demo().ground(), {.max_drop = 3, .more_heights = {3}}).value();
    MeshQuery query(mesh);
    Random random(4);
    Route route;
    for (int i = 0; i < 120; ++i) {
        const MeshPoint from = anywhere(query, mesh.bounds(), random);
        const MeshPoint to = anywhere(query, mesh.bounds(), random);
        const MeshOptions body{
            .radius = random.between(0.3, 1.6), .height = i % 4 == 0 ? 3.0 : 0, .room = i % 3 * 1.0};
        out.u8(static_cast<std::uint8_t>(query.find_path(from, to, route, body)));
        for (const RoutePoint& point : route.points()) write(out, point.position);
        if (const auto slid = query.move_along_surface(from, to.position, {.radius = body.radius}))
            write(out, slid->position);
    }
}

void batches(detail::ByteWriter& out, Jobs& jobs) {
    const NavMesh mesh = forest_mesh(jobs);
    MeshQuery query(mesh);
    Random random(6);
    std::vector<Trip<MeshPoint>> trips(100);
    for (Trip<MeshPoint>& trip : trips)
        trip = {anywhere(query, mesh.bounds(), random), anywhere(query, mesh.bounds(), random)};
    std::vector<Route> routes(trips.size());
    for (const bool exact : {false, true}) {
        query.find_paths(trips, routes, {.exact = exact}, &jobs).value();
        for (const Route& route : routes) out.f64(route.cost());
    }
    std::vector<MeshPoint> goals;
    for (const Trip<MeshPoint>& trip : std::span(trips).first(20)) {
        goals.push_back(trip.goal);
        PathStatus status = query.find_path_to_any(trip.start, goals, routes[0], {.budget = 7});
        while (status == PathStatus::budget_spent) status = query.resume(routes[0]);
        out.varint(query.expanded());
        out.f64(routes[0].cost());
    }
}

void queries(detail::ByteWriter& out) {
    const NavMesh mesh = bake(scenes::demo().ground()).value();
    MeshQuery query(mesh);
    const Box box = mesh.bounds();
    Random random(2);
    for (int i = 0; i < 300; ++i) {
        const MeshPoint from = anywhere(query, box, random);
        const Vec3 to = query.random_point_around(from, 9, random).value().position;
        write(out, query.straight(from, to).value().stop.position);
        write(out, query.move_along_surface(from, to).value().position);
        out.f64(query.distance_to_wall(from, 5).value().distance);
    }
}

void streaming(detail::ByteWriter& out) {
    const NavMesh whole = bake(scenes::demo().ground(), {.tile_size = 8}).value();
    const std::pmr::vector<std::byte> file = whole.save().value();
    NavMesh mesh = NavMesh::open(std::make_unique<detail::SpanReader>(file)).value();
    const MeshQuery survey(whole);
    MeshQuery query(mesh);
    const Box box = whole.bounds();
    Random random(3);
    Route route;
    for (int i = 0; i < 100; ++i) {
        const Vec3 from = anywhere(survey, box, random).position;
        out.varint(mesh.keep_tiles({&from, 1}, 12, 30, 10).value().loaded);
        out.u64(mesh.hash());
        out.u8(
            static_cast<std::uint8_t>(query.find_path(from, anywhere(survey, box, random).position, route)));
        for (const RoutePoint& point : route.points()) write(out, point.position);
    }
}

/// Pieces come and go under enough posts that their tile is carved in parcels.
void rebakes(detail::ByteWriter& out) {
    Ground ground = scenes::forest(64).ground();
    NavMesh mesh = bake(ground, {.tile_size = 16}).value();
    Rebaker rebaker = Rebaker::create(ground, mesh, {.delay = 2, .tiles = 3}).value();
    scenes::Level crate;
    crate.add_box({-2, -1, -1}, {2, 0.4, 1});
    const ShapeId shape = ground.add_shape(crate.triangles()).value();
    Random random(5);
    const auto somewhere = [&] { return anywhere(MeshQuery(mesh), mesh.bounds(), random).position; };
    for (std::uint64_t frame = 1; frame <= 24; ++frame) {
        ground.add_piece(Instance{shape, Transform::translation(somewhere())}).value();
        if (frame % 3 == 0) ground.remove_piece({frame / 3}).value();
        for (int post = 0; post < 20; ++post) mesh.add_obstacle(Cylinder{somewhere(), 0.1, 2}).value();
        mesh.update();
        out.u64(rebaker.update().waiting);
        out.u64(mesh.hash());
    }
    rebaker.flush();
    paths_on(std::move(mesh), out);
}

void changes(detail::ByteWriter& out) {
    NavMesh mesh = bake(scenes::demo().ground()).value();
    const Box box = mesh.bounds();
    Random random(4);
    for (std::uint64_t i = 0; i < 40; ++i) {
        const Vec3 at = anywhere(MeshQuery(mesh), box, random).position;
        const int area = i % 3 == 0 ? 3 : 0;
        const double size = random.between(0.2, 3);
        const Obstacle obstacle =
            i % 2 == 0 ? Obstacle(Cylinder{at, size, 2, area}) : Block{at, {size, 2, 1}, size * 7, area};
        out.u64(mesh.add_obstacle(obstacle).value().serial);
        mesh.update();
        if (i % 5 == 0)
            mesh.add_link(
                    {at + Vec3{4, 0, 0}, anywhere(MeshQuery(mesh), box, random).position, i, true, size})
                .value();
        out.u64(mesh.hash());
    }
    paths_on(std::move(mesh), out);
}

/// The demo level's own triangles: stairs, ramps, storeys, walls and undersides.
void polygons(detail::ByteWriter& out) {
    const scenes::Level level = scenes::demo().level;
    NavMesh mesh =
        NavMesh::from_polygons({.positions = level.positions, .indices = level.indices, .areas = level.areas})
            .value();
    out.bytes(mesh.save().value());
    Random random(5);
    for (int i = 0; i < 20; ++i) {
        const Vec3 at = anywhere(MeshQuery(mesh), mesh.bounds(), random).position;
        out.u64(mesh.add_obstacle(Cylinder{at, random.between(0.2, 3), 2, i % 2 * 3}).value().serial);
    }
    mesh.update();
    out.u64(mesh.hash());
    paths_on(std::move(mesh), out);
}

}  // namespace

std::pmr::vector<std::byte> exchange_file() {
    return bake(scenes::demo().ground(), {.tile_size = 4, .max_drop = 4, .max_jump = 3})
        .value()
        .save()
        .value();
}

void use_exchange_file(std::span<const std::byte> file, detail::ByteWriter& out) {
    NavMesh mesh = NavMesh::load(file).value();
    out.u8(mesh.prepared() ? 1 : 0);
    out.bytes(mesh.save().value());
    paths_on(std::move(mesh), out);
}

std::vector<Case> mesh_cases() {
    return {
        {"batches", batches, 0x5c4d5a4e4a6c6e98},
        {"bakes", bakes, 0x643434b418ddbdf8},
        {"changes", changes, 0xa99347a8b0d4c85d},
        {"generated-links", generated_links, 0x99de8ba7a7843a3d},
        {"low-ground", low_ground, 0x86a89ad667220acf},
        {"paths", paths, 0xbede8eda75ecc9d7},
        {"polygons", polygons, 0x2c12143a92c68158},
        {"sizes", sizes, 0x8085a70e084ce080},
        {"queries", queries, 0x385ddf97abf510eb},
        {"rebakes", rebakes, 0x3ddb5a07bafd87aa},
        {"streaming", streaming, 0x5268c9b1f2f95c29},
    };
}

}  // namespace wend::golden
