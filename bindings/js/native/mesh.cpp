#include "mesh.hpp"

namespace wend::js {
namespace {

class CallbackReader final : public MeshReader {
public:
    CallbackReader(std::int32_t id, std::uint64_t size) : id_(id), size_(size) {}

    [[nodiscard]] std::uint64_t size() const override { return size_; }

    Result<> read(std::uint64_t offset, std::span<std::byte> out) override {
        if (ask(static_cast<double>(offset), out) > 0) return {};
        std::array<char, 400> cause{};
        const double length = ask(-1, std::as_writable_bytes(std::span(cause)));  // -1 asks why.
        return Error(ErrorCode::file, "the reader failed: ",
                     std::string_view(cause.data(), length > 0 ? static_cast<std::size_t>(length) : 0));
    }

private:
    [[nodiscard]] double ask(double offset, std::span<std::byte> out) const {
        return callback(id_, offset, address_of(out.data()), static_cast<double>(out.size()));
    }

    std::int32_t id_;
    std::uint64_t size_;
};

struct Shapes {
    std::vector<float> triangles;
    std::vector<std::uint8_t> areas;
    std::vector<float> walls;
    std::vector<float> portals;
    std::vector<float> links;
};

class ShapeCollector final : public DebugDraw {
public:
    explicit ShapeCollector(Vec3 origin) : origin_(origin) {}

    void triangle(Vec3 a, Vec3 b, Vec3 c, Ink ink) override {
        append(shapes.triangles, {a, b, c});
        shapes.areas.push_back(ink.area);
    }
    void line(Vec3 from, Vec3 to, Ink ink) override {
        if (ink.feature == Feature::wall) append(shapes.walls, {from, to});
        if (ink.feature == Feature::portal) append(shapes.portals, {from, to});
        if (ink.feature == Feature::link) append(shapes.links, {from, to});
    }
    void point(Vec3 /*at*/, Ink /*ink*/) override {}

    Shapes shapes;

private:
    void append(std::vector<float>& out, std::initializer_list<Vec3> points) const {
        for (const Vec3 place : points) {
            const Vec3 point = place - origin_;
            for (const double value : {point.x, point.y, point.z}) out.push_back(static_cast<float>(value));
        }
    }

    Vec3 origin_;
};

struct AreaCost {
    int area = 0;
    double cost = 0;  ///< Infinite bans it.
};

Result<> set_filter(NavMesh& mesh, int index, const std::vector<AreaCost>& costs, PolygonFlags include,
                    PolygonFlags exclude) {
    Filter filter;
    for (const auto [area, cost] : costs) {
        if (Result<> set = cost == HUGE_VAL ? filter.ban(area) : filter.set_cost(area, cost); !set)
            return set;
    }
    filter.set_include(include);
    filter.set_exclude(exclude);
    return mesh.set_filter(index, filter);
}

}  // namespace

WEND_FIELDS(Shapes, v.triangles, v.areas, v.walls, v.portals, v.links)
WEND_FIELDS(AreaCost, v.area, v.cost)
WEND_FIELDS(ObstacleId, v.serial)
WEND_FIELDS(LinkStatus, v.link.from, v.link.to, v.link.id, v.link.two_way, v.baked, v.open, v.attached)
WEND_FIELDS(PolygonSide, v.from, v.to, v.neighbor)
WEND_FIELDS(Residency, v.resident_tiles, v.resident_bytes, v.total_tiles, v.index_bytes)
WEND_FIELDS(TileChanges, v.loaded, v.evicted, v.waiting, v.faults)
template <>
inline constexpr auto fields<TileFault> = [](auto& v) { return std::tuple(v.tile, v.error.message()); };

WEND_EXPORT(mesh_create, [](const MeshSettings& settings) { return NavMesh::create(settings); })
WEND_EXPORT(mesh_load, [](std::span<const std::byte> file) { return NavMesh::load(file); })
WEND_EXPORT(mesh_open, [](std::int32_t reader, std::uint64_t size) {
    return NavMesh::open(std::make_unique<CallbackReader>(reader, size));
})
WEND_EXPORT(mesh_dispose, dispose<NavMesh>)
WEND_EXPORT(mesh_save, &NavMesh::save)
WEND_EXPORT(mesh_keep_tiles, &NavMesh::keep_tiles)
WEND_EXPORT(mesh_residency, &NavMesh::residency)
WEND_EXPORT(mesh_is_resident, &NavMesh::is_resident)

WEND_EXPORT(mesh_settings, &NavMesh::settings)
WEND_EXPORT(mesh_version, &NavMesh::version)
WEND_EXPORT(mesh_tile_count, &NavMesh::tile_count)
WEND_EXPORT(mesh_polygon_count, &NavMesh::polygon_count)
WEND_EXPORT(mesh_island_count, &NavMesh::island_count)
WEND_EXPORT(mesh_walkable_area, &NavMesh::walkable_area)
WEND_EXPORT(mesh_bounds, [](const NavMesh& mesh) {
    return mesh.bounds().empty() ? std::nullopt : std::optional(mesh.bounds());
})
WEND_EXPORT(mesh_tile_at, &NavMesh::tile_at)
WEND_EXPORT(mesh_hash, &NavMesh::hash)
WEND_EXPORT(mesh_polygons,
            [](const NavMesh& mesh) { return listed<PolygonRef>([&](auto& out) { mesh.polygons(out); }); })
WEND_EXPORT(mesh_polygon_sides, [](const NavMesh& mesh, PolygonRef polygon) {
    return listed<PolygonSide>([&](auto& out) { return mesh.polygon_sides(polygon, out); });
})
WEND_EXPORT(mesh_polygon_area, &NavMesh::polygon_area)
WEND_EXPORT(mesh_shapes, [](const NavMesh& mesh, Vec3 origin) {
    ShapeCollector collector(origin);
    draw(mesh, collector);
    return std::move(collector.shapes);
})

WEND_EXPORT(mesh_prepare, [](NavMesh& mesh) { return mesh.prepare(); })
WEND_EXPORT(mesh_prepared, &NavMesh::prepared)
WEND_EXPORT(mesh_set_filter, set_filter)
WEND_EXPORT(mesh_remove_tile, &NavMesh::remove_tile)
WEND_EXPORT(mesh_add_obstacle, &NavMesh::add_obstacle)
WEND_EXPORT(mesh_move_obstacle, &NavMesh::move_obstacle)
WEND_EXPORT(mesh_remove_obstacle, &NavMesh::remove_obstacle)
WEND_EXPORT(mesh_update, &NavMesh::update)
WEND_EXPORT(mesh_set_flags, [](NavMesh& mesh, PolygonRef polygon, PolygonFlags flags) {
    return mesh.set_flags(polygon, flags);
})
WEND_EXPORT(mesh_set_flags_in, [](NavMesh& mesh, const Box& box, int area, PolygonFlags flags) {
    return mesh.set_flags(box, area, flags);
})
WEND_EXPORT(mesh_polygon_flags, &NavMesh::polygon_flags)
WEND_EXPORT(mesh_add_links,
            [](NavMesh& mesh, const std::vector<Link>& links) { return mesh.add_links(links); })
WEND_EXPORT(mesh_remove_link, &NavMesh::remove_link)
WEND_EXPORT(mesh_set_link_open, &NavMesh::set_link_open)
WEND_EXPORT(mesh_links,
            [](const NavMesh& mesh) { return listed<LinkStatus>([&](auto& out) { mesh.links(out); }); })
WEND_EXPORT(mesh_snapshot, [](const NavMesh& mesh) {
    return listed<std::byte>([&](auto& out) { return mesh.snapshot(out); });
})
WEND_EXPORT(mesh_restore, &NavMesh::restore)

}  // namespace wend::js
