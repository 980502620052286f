#include "mesh/span_reader.hpp"
#include "scenes/demo.hpp"
#include "scenes/forest.hpp"
#include "tests/golden/cases.hpp"

namespace wend::golden {
namespace {

NavMesh forest_mesh(std::size_t threads) {
    return bake(scenes::forest(160).ground(), {}, {.threads = threads}).value();
}

void bakes(detail::ByteWriter& out) {
    out.bytes(forest_mesh(2).save());
    const Ground ground = scenes::demo().ground();
    for (const Walker& walker : {Walker::person(), Walker::large(), Walker::small()})
        out.bytes(bake(ground, {.walker = walker}).value().save());
}

void generated_links(detail::ByteWriter& out) {
    std::pmr::vector<LinkStatus> links;
    bake(scenes::demo().ground(), {.max_drop = 4, .max_jump = 3}).value().links(links);
    for (const LinkStatus& status : links) {
        out.u64(status.link.id);
        write(out, status.link.from);
        write(out, status.link.to);
    }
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
        out.u8(static_cast<std::uint8_t>(query.find_path(from, anywhere(query, box, random), route,
                                                         {.filter = i % 2, .follow_ground = i % 3 == 0})));
        out.f64(route.cost());
        for (const RoutePoint& point : route.points()) write(out, point.position);
    }
}

void paths(detail::ByteWriter& out) {
    paths_on(forest_mesh(1), out);
    paths_on(bake(scenes::demo().ground()).value(), out);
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
    const std::pmr::vector<std::byte> file = whole.save();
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

}  // namespace

std::vector<Case> mesh_cases() {
    return {
        {"bakes", bakes, 0xbfe8069db9f8265d},
        {"changes", changes, 0x65cf754700daff1a},
        {"generated-links", generated_links, 0xad61bd565c675f58},
        {"paths", paths, 0xeb7a6d8ea9b33856},
        {"queries", queries, 0x6582cd4092c4e673},
        {"streaming", streaming, 0x755b1857de95d07b},
    };
}

}  // namespace wend::golden
