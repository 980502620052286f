// How each of Wend's types looks in Python. The names are those of wendnav/_types.py.
#pragma once

#include <wend/io.hpp>
#include <wend/wend.hpp>

#include <tuple>

namespace wend::python {

template <class T, class... Listed>
concept OneOf = (std::same_as<T, Listed> || ...);

/// Objects that keep a map alive.
template <class T>
concept MapReader = OneOf<T, MeshQuery, GridQuery, GraphQuery, Crowd>;

/// Objects that stay in C++.
template <class T>
concept Object = MapReader<T> || OneOf<T, Ground, NavMesh, TileGrid, FlowField, Graph, Follower, Random>;

/// Items whose lists cross as `bytes`, which NumPy fills and reads.
template <class T>
concept Bulk = std::is_arithmetic_v<T> ||
               OneOf<T, std::byte, Vec3, TilePos, MeshTilePos, PolygonRef, AgentId, AgentState, RoutePoint,
                     detail::WideCorner, Trip<Vec3>, Trip<TilePos>, Trip<NodeIndex>>;

/// Handles that are one unsigned integer.
template <class T>
concept Handle = OneOf<T, PolygonRef, ObstacleId, AgentId>;

inline const char* name_of(ErrorCode /*kind*/) { return "ErrorCode"; }
inline const char* name_of(PathStatus /*kind*/) { return "PathStatus"; }
inline const char* name_of(Feature /*kind*/) { return "Feature"; }
inline const char* name_of(Verdict /*kind*/) { return "Verdict"; }
inline const char* name_of(AgentState /*kind*/) { return "AgentState"; }
inline const char* name_of(CrowdEvent::Kind /*kind*/) { return "CrowdEventKind"; }
inline const char* name_of(FollowState /*kind*/) { return "FollowState"; }
inline const char* name_of(GridLayout::Shape /*kind*/) { return "GridShape"; }
inline const char* name_of(io::Orientation /*kind*/) { return "Orientation"; }
inline const char* name_of(io::ByteOrder /*kind*/) { return "ByteOrder"; }
inline const char* name_of(io::EmptyTiles /*kind*/) { return "EmptyTiles"; }
inline const char* name_of(io::UpAxis /*kind*/) { return "UpAxis"; }

// These are tuples.
inline auto parts(Vec3& v) { return std::tie(v.x, v.y, v.z); }
inline auto parts(VecXZ& v) { return std::tie(v.x, v.z); }
inline auto parts(Box& v) { return std::tie(v.min, v.max); }
inline auto parts(Reach& v) { return std::tie(v.across, v.vertical); }
inline auto parts(TilePos& v) { return std::tie(v.x, v.y); }
inline auto parts(TileRange& v) { return std::tie(v.x0, v.y0, v.x1, v.y1); }
inline auto parts(MeshTilePos& v) { return std::tie(v.x, v.z); }
inline auto parts(MeshTileRange& v) { return std::tie(v.begin.x, v.begin.z, v.end.x, v.end.z); }
inline auto parts(MeshPart& v) { return std::tie(v.name, v.file); }
inline auto parts(TileFault& v) { return std::tie(v.tile, v.error); }
inline auto parts(io::AreaLabel& v) { return std::tie(v.name, v.area); }
inline auto parts(io::LonLat& v) { return std::tie(v.lon, v.lat); }
inline auto parts(Transform& v) { return std::tie(v.rows[0], v.rows[1], v.rows[2]); }
inline auto parts(Metric& v) { return parts(v.map); }
inline auto parts(std::array<double, 4>& v) { return std::tie(v[0], v[1], v[2], v[3]); }
template <class... Part>
auto parts(std::tuple<Part...>& v) {
    return std::apply([](Part&... each) { return std::tie(each...); }, v);
}

// These have named fields. Each is read from a dict or a dataclass, and written as the class that it names.
// clang-format off
void fields(auto& f, Walker& v) {
    f.of("Walker")("radius", v.radius)("height", v.height)("climb", v.climb)("slope", v.slope);
}
void fields(auto& f, MeshSettings& v) {
    f.of("MeshSettings")("walker", v.walker)("cell", v.cell)("cell_height", v.cell_height)
        ("height_error", v.height_error)("tile_size", v.tile_size)("min_island", v.min_island)
        ("max_drop", v.max_drop)("max_jump", v.max_jump)("link_area", v.link_area)("origin", v.origin)
        ("max_tiles", v.max_tiles)("max_tile_polygons", v.max_tile_polygons)("more_heights", v.more_heights);
}
void fields(auto& f, BakeOptions& v) {
    f("threads", v.threads)("observer", v.observer)("max_cells", v.max_cells)("tiles", v.tiles)
        ("partial", v.partial);
}
void fields(auto& f, Triangles& v) {
    f("positions", v.positions.emplace<std::span<const Vec3>>())("indices", v.indices.emplace<0>())
        ("areas", v.areas)("area", v.area)("transform", v.transform);
}
void fields(auto& f, Polygons& v) {
    f("positions", v.positions.emplace<std::span<const Vec3>>())("indices", v.indices.emplace<0>())
        ("sizes", v.sizes)("areas", v.areas)("area", v.area)("flags", v.flags)("transform", v.transform)
        ("links", v.links);
}
void fields(auto& f, PolygonOptions& v) { f("walker", v.walker)("weld", v.weld)("merge", v.merge); }
void fields(auto& f, Heightmap& v) {
    f("heights", v.heights)("columns", v.columns)("rows", v.rows)("spacing", v.spacing)("origin", v.origin)
        ("areas", v.areas)("area", v.area);
}
void fields(auto& f, Cylinder& v) { f("base", v.base)("radius", v.radius)("height", v.height)("area", v.area); }
void fields(auto& f, Block& v) { f("base", v.base)("size", v.size)("angle", v.angle)("area", v.area); }
void fields(auto& f, Footprint& v) { f("points", v.points)("y_min", v.y_min)("y_max", v.y_max)("area", v.area); }
void fields(auto& f, Link& v) {
    f.of("Link")("from_", v.from)("to", v.to)("id", v.id)("two_way", v.two_way)("cost", v.cost)("area", v.area)
        ("reach", v.reach);
}
void fields(auto& f, LinkStatus& v) {
    f.of("LinkStatus")("link", v.link)("baked", v.baked)("open", v.open)("attached", v.attached);
}
void fields(auto& f, Explanation& v) {
    f.of("Explanation")("verdict", v.verdict)("height", v.height)("measured", v.measured);
}
void fields(auto& f, Residency& v) {
    f.of("Residency")("resident_tiles", v.resident_tiles)("resident_bytes", v.resident_bytes)
        ("total_tiles", v.total_tiles)("index_bytes", v.index_bytes);
}
void fields(auto& f, PolygonSide& v) { f.of("PolygonSide")("from_", v.from)("to", v.to)("neighbor", v.neighbor); }
void fields(auto& f, QueryOptions& v) { f("filter", v.filter)("reach", v.reach); }
void fields(auto& f, MeshOptions& v) {
    f("filter", v.filter)("reach", v.reach)("exact", v.exact)("follow_ground", v.follow_ground)
        ("budget", v.budget)("max_points", v.max_points);
}
void fields(auto& f, MeshPoint& v) {
    f.of("MeshPoint")("position", v.position)("polygon", v.polygon)("area", v.area);
}
void fields(auto& f, NextCorner& v) {
    f.of("NextCorner")("position", v.position)("status", v.status)("last", v.last)("link", v.link)
        ("link_end", v.link_end);
}
void fields(auto& f, StraightLine& v) {
    f.of("StraightLine")("clear", v.clear)("stop", v.stop)("fraction", v.fraction)("normal", v.normal);
}
void fields(auto& f, WallDistance& v) {
    f.of("WallDistance")("found", v.found)("distance", v.distance)("position", v.position)("normal", v.normal);
}
void fields(auto& f, CrowdSettings& v) {
    f("capacity", v.capacity)("max_radius", v.max_radius)("plan_budget", v.plan_budget)("reach", v.reach);
}
void fields(auto& f, AgentSettings& v) {
    f.of("AgentSettings")("radius", v.radius)("height", v.height)("speed", v.speed)
        ("acceleration", v.acceleration)("separation", v.separation)("arrival_radius", v.arrival_radius)
        ("filter", v.filter)("priority", v.priority)("layers", v.layers)("avoids", v.avoids)("fixed", v.fixed)
        ("crosses_links", v.crosses_links);
}
void fields(auto& f, AgentStatus& v) {
    f.of("AgentStatus")("position", v.position)("velocity", v.velocity)("state", v.state)("partial", v.partial)
        ("link", v.link)("link_end", v.link_end);
}
void fields(auto& f, CrowdEvent& v) { f.of("CrowdEvent")("agent", v.agent)("kind", v.kind); }
void fields(auto& f, FollowSettings& v) {
    f("lookahead", v.lookahead)("arrival_radius", v.arrival_radius)("rescan_distance", v.rescan_distance);
}
void fields(auto& f, Guidance& v) {
    f.of("Guidance")("state", v.state)("aim", v.aim)("place", v.place)("progress", v.progress)
        ("remaining", v.remaining);
}
void fields(auto& f, GridLayout& v) { f.of("GridLayout")("shape", v.shape)("columns", v.columns)("even", v.even); }
void fields(auto& f, GridSettings& v) {
    f.of("GridSettings")("width", v.width)("height", v.height)("origin", v.origin)("bits", v.bits)
        ("outside", v.outside)("layout", v.layout);
}
void fields(auto& f, GridOptions& v) {
    f("diagonals", v.diagonals)("cut_corners", v.cut_corners)("precise", v.precise)("unit_size", v.unit_size)
        ("bounds", v.bounds)("budget", v.budget)("partial", v.partial)("max_points", v.max_points);
}
void fields(auto& f, GraphOptions& v) { f("budget", v.budget)("partial", v.partial)("max_points", v.max_points); }
void fields(auto& f, EdgePoint& v) {
    f.of("EdgePoint")("edge", v.edge)("position", v.position)("fraction", v.fraction);
}
void fields(auto& f, io::GroundOptions& v) {
    f("scale", v.scale)("up", v.up)("exclude", v.exclude)("only", v.only)("labels", v.labels)
        ("spacing", v.heightmap.spacing)("height_scale", v.heightmap.height_scale)("columns", v.heightmap.columns)
        ("byte_order", v.heightmap.byte_order)("bits", v.heightmap.bits)("lenient", v.lenient)("undeformed", v.undeformed);
}
void fields(auto& f, io::GridFileOptions& v) {
    f("blocked", v.blocked)("layers", v.layers)("empty", v.empty)("bridges", v.bridges)("project", v.project)
        ("tile_shapes", v.tile_shapes)("basic_marks", v.basic_marks)("as_stored", v.as_stored)
        ("allow_missing", v.allow_missing)("level", v.level)("depth", v.depth);
}
void fields(auto& f, io::GridLook& v) {
    f.of("GridLook")("orientation", v.orientation)("tile_width", v.tile_width)("tile_height", v.tile_height)
        ("hex_side", v.hex_side);
}
void fields(auto& f, io::GraphFileOptions& v) {
    f("planar", v.planar)("coordinates_file", v.coordinates_file)("one_way_property", v.one_way_property)
     ("where", v.where)("all_lines", v.all_lines)("two_way", v.two_way)("ignore_heights", v.ignore_heights);
}
// clang-format on

}  // namespace wend::python
