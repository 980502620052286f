// Filters, flags, obstacles, links and snapshots.
#include "mesh.hpp"

using namespace wend;
using namespace wend::c;

namespace {

static_assert(max_area == WEND_MAX_AREA);

wend_filter filter_defaults() {
    wend_filter filter{};
    std::ranges::fill(filter.costs, 1);
    return filter;
}

Result<Filter> filter_of(const wend_filter& given) {
    Filter filter;
    for (int area = 1; area <= max_area; ++area) {
        const bool banned = (given.banned >> area & 1U) != 0;
        if (auto set = banned ? filter.ban(area) : filter.set_cost(area, given.costs[area]); !set)
            return set.error();
    }
    filter.set_include(given.include);
    filter.set_exclude(given.exclude);
    return filter;
}

wend_link link_defaults() {
    const Link plain;
    return {
        .cost = WEND_AUTO, .reach = plain.reach, .area = plain.area, .two_way = as<wend_bool>(plain.two_way)};
}

wend_link_status link_status_to_c(const LinkStatus& status) {
    return {as<wend_vec3>(status.link.from),    as<wend_vec3>(status.link.to), status.link.id,
            as<wend_bool>(status.link.two_way), as<wend_bool>(status.baked),   as<wend_bool>(status.open),
            as<wend_bool>(status.attached)};
}

}  // namespace

Result<Obstacle> c::obstacle_of(const wend_volume* volume) {
    const wend_volume given = filled(volume, {});
    const Vec3 base = vec(given.base);
    if (given.shape == WEND_SHAPE_CYLINDER)
        return Obstacle(Cylinder{base, given.radius, given.height, given.area});
    if (given.shape == WEND_SHAPE_BLOCK)
        return Obstacle(Block{base, {given.size.x, given.height, given.size.z}, given.angle, given.area});
    if (given.shape != WEND_SHAPE_FOOTPRINT)
        return Error(ErrorCode::bad_argument, "shape ", given.shape,
                     " is not a cylinder, a block or a footprint");
    if (given.points == nullptr) return Error(ErrorCode::bad_argument, "the footprint's points are null");
    return Obstacle(Footprint{span_of<VecXZ>(given.points, given.point_count), base.y, base.y + given.height,
                              given.area});
}

Link c::link_of(const wend_link* link) {
    const wend_link given = filled(link, link_defaults());
    return {.from = vec(given.from),
            .to = vec(given.to),
            .id = given.id,
            .two_way = given.two_way != 0,
            .cost = unless_auto(given.cost),
            .area = given.area,
            .reach = given.reach};
}

wend_status wend_filter_init(wend_filter* filter, size_t size) {
    return write_struct(filter, size, filter_defaults());
}

wend_status wend_mesh_set_filter(wend_mesh mesh, int32_t index, const wend_filter* filter) {
    if (!valid(mesh, filter)) return rejection();
    const Result<Filter> given = filter_of(filled(filter, filter_defaults()));
    return given ? report(object(mesh).set_filter(index, *given)) : report(given.error());
}

wend_status wend_mesh_set_flags(wend_mesh mesh, wend_polygon polygon, uint16_t flags) {
    if (!valid(mesh)) return rejection();
    return report(object(mesh).set_flags(PolygonRef{polygon}, flags));
}

wend_status wend_mesh_set_flags_in(wend_mesh mesh, wend_box box, int32_t area, uint16_t flags,
                                   size_t* polygons) {
    if (!valid(mesh, polygons)) return rejection();
    return give(object(mesh).set_flags(as<Box>(box), area, flags), polygons);
}

wend_status wend_mesh_polygon_flags(wend_mesh mesh, wend_polygon polygon, uint16_t* flags) {
    if (!valid(mesh, flags)) return rejection();
    return give(object(mesh).polygon_flags({polygon}), flags);
}

wend_status wend_volume_init(wend_volume* volume, size_t size) { return write_struct(volume, size, {}); }

wend_status wend_mesh_add_obstacle(wend_mesh mesh, const wend_volume* volume, wend_obstacle* obstacle) {
    if (!valid(mesh, Needed{volume}, volume, obstacle)) return rejection();
    const Result<Obstacle> given = obstacle_of(volume);
    return given ? give(object(mesh).add_obstacle(*given), obstacle) : report(given.error());
}

wend_status wend_mesh_move_obstacle(wend_mesh mesh, wend_obstacle obstacle, const wend_volume* volume) {
    if (!valid(mesh, Needed{volume}, volume)) return rejection();
    const Result<Obstacle> given = obstacle_of(volume);
    return given ? report(object(mesh).move_obstacle({obstacle}, *given)) : report(given.error());
}

wend_status wend_mesh_remove_obstacle(wend_mesh mesh, wend_obstacle obstacle) {
    if (!valid(mesh)) return rejection();
    return report(object(mesh).remove_obstacle({obstacle}));
}

wend_status wend_mesh_update(wend_mesh mesh, uint64_t tile_budget, size_t* waiting) {
    if (!valid(mesh, waiting)) return rejection();
    return give_value(object(mesh).update(budget_of(tile_budget)), waiting);
}

wend_status wend_link_init(wend_link* link, size_t size) { return write_struct(link, size, link_defaults()); }

wend_status wend_mesh_add_links(wend_mesh mesh, const wend_link* links, size_t link_count) {
    if (!valid(mesh, Array{links, link_count})) return rejection();
    Vector<Link> given(memory_of(mesh));
    // The caller's version of the struct decides how far apart they are.
    for (const wend_link* link = links; given.size() < link_count;) {
        if (!valid(link)) return rejection();
        if (link->struct_size != links->struct_size)
            return report(Error(ErrorCode::bad_argument, "link ", given.size(),
                                " has another struct_size than the first"));
        given.push_back(link_of(link));
        link =
            reinterpret_cast<const wend_link*>(reinterpret_cast<const std::byte*>(link) + link->struct_size);
    }
    return report(object(mesh).add_links(given));
}

wend_status wend_mesh_remove_link(wend_mesh mesh, uint64_t id) {
    if (!valid(mesh)) return rejection();
    return report(object(mesh).remove_link(id));
}

wend_status wend_mesh_set_link_open(wend_mesh mesh, uint64_t id, wend_bool open) {
    if (!valid(mesh)) return rejection();
    object(mesh).set_link_open(id, open != 0);
    return WEND_OK;
}

wend_status wend_mesh_links(wend_mesh mesh, wend_link_status* out, size_t capacity, size_t* count) {
    if (!valid(mesh, Array{out, capacity}, count)) return rejection();
    Vector<LinkStatus> links(memory_of(mesh));
    object(mesh).links(links);
    return give_list(links, out, capacity, count, link_status_to_c);
}

wend_status wend_mesh_snapshot(wend_mesh mesh, void* out, size_t capacity, size_t* count) {
    if (!valid(mesh, Array{out, capacity}, count)) return rejection();
    Vector<std::byte> bytes(memory_of(mesh));
    const Result<> taken = object(mesh).snapshot(bytes);
    return taken ? give_bytes(bytes, out, capacity, count) : report(taken);
}

wend_status wend_mesh_restore(wend_mesh mesh, const void* snapshot, size_t size) {
    if (!valid(mesh, Array{snapshot, size})) return rejection();
    return report(object(mesh).restore(bytes_of(snapshot, size)));
}
