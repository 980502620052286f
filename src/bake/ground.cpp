// Checks what a caller adds to the ground and copies it into world space.
#include <wend/bake/ground.hpp>
#include <wend/mesh/filter.hpp>

#include "bake/ground_data.hpp"
#include "bake/shells.hpp"

namespace wend {

using namespace detail;

namespace {

constexpr std::size_t max_footprint_points = 4096;

bool in_range(double coordinate) { return std::abs(coordinate) <= Ground::max_coordinate; }
bool in_range(Vec3 point) { return in_range(point.x) && in_range(point.y) && in_range(point.z); }

template <class... Name>
Error out_of_range(Vec3 point, const Name&... name) {
    return Error(ErrorCode::bad_data, name..., " is at ", point,
                 is_finite(point) ? ", over 10,000 km out; look for a stray vertex or wrong units"
                                  : ", which is not a finite position");
}

Result<> check_area(int area) {
    if (area >= 0 && area <= max_area) return {};
    return Error(ErrorCode::bad_argument, "area ", area, " is not from 0 to ", max_area);
}

Result<> check_areas(std::span<const std::uint8_t> areas, int shared, std::size_t count, const char* items) {
    if (areas.empty()) return check_area(shared);
    if (areas.size() != count) {
        return Error(ErrorCode::bad_argument, "there are ", areas.size(), " areas for ", count, " ", items);
    }
    return check_area(std::ranges::max(areas));
}

Result<> check_room(const GroundData& ground, std::size_t triangles) {
    if (triangles <= Ground::max_triangles - ground.triangle_count) return {};
    return Error(ErrorCode::over_limit, "the ground would have more than ", Ground::max_triangles,
                 " triangles; bake it a tile at a time");
}

Result<> copy_vertices(const Triangles& triangles, Vector<Vec3>& out) {
    if (const auto* points = std::get_if<std::span<const Vec3>>(&triangles.positions)) {
        out.assign(points->begin(), points->end());
    } else if (const auto* floats = std::get_if<std::span<const float>>(&triangles.positions)) {
        const std::size_t stride = triangles.stride;
        if (stride < 3) return Error(ErrorCode::bad_argument, "stride ", stride, " is under 3 floats");
        const std::size_t spare = floats->size() % stride;
        if (spare == 1 || spare == 2) {
            return Error(ErrorCode::bad_argument, floats->size(), " floats at a stride of ", stride,
                         " end in the middle of a vertex");
        }
        out.resize(floats->size() / stride + (spare != 0 ? 1 : 0));
        for (std::size_t i = 0; i < out.size(); ++i) {
            const std::span<const float> vertex = floats->subspan(i * stride, 3);
            out[i] = {vertex[0], vertex[1], vertex[2]};
        }
    }
    if (triangles.transform.rows != Transform{}.rows) {
        for (Vec3& vertex : out) vertex = triangles.transform.apply(vertex);
    }
    return {};
}

template <class Index>
Result<> copy_faces(std::span<const Index> indices, bool mirrored, TriangleSet& set) {
    set.faces.resize(indices.size() / 3);
    for (std::size_t i = 0; i < set.faces.size(); ++i) {
        IndexTriple face{indices[3 * i], indices[3 * i + 1], indices[3 * i + 2]};
        const std::uint32_t highest = std::max({face[0], face[1], face[2]});
        if (highest >= set.vertices.size()) {
            return Error(ErrorCode::bad_data, "triangle ", i, " has index ", highest, ", but there are ",
                         set.vertices.size(), " vertices");
        }
        if (mirrored) std::swap(face[1], face[2]);
        set.faces[i] = face;
    }
    return {};
}

/// Vertices that no face uses may hold anything.
Result<> include_used_vertices(const TriangleSet& set, Box& bounds, Memory* memory) {
    Vector<std::uint8_t> used(set.vertices.size(), 0, memory);
    for (const IndexTriple& face : set.faces) used[face[0]] = used[face[1]] = used[face[2]] = 1;
    for (std::size_t i = 0; i < used.size(); ++i) {
        if (used[i] == 0) continue;
        if (!in_range(set.vertices[i])) return out_of_range(set.vertices[i], "vertex ", i);
        bounds.include(set.vertices[i]);
    }
    return {};
}

Result<> check_shape(const Heightmap& map) {
    if (map.columns < 2 || map.rows < 2 || map.heights.size() / map.columns != map.rows ||
        map.heights.size() % map.columns != 0) {
        return Error(ErrorCode::bad_argument, "a heightmap of ", map.columns, " by ", map.rows, " with ",
                     map.heights.size(), " heights; it needs at least 2 by 2, and a height for each");
    }
    if (std::min(map.spacing.x, map.spacing.z) < 1e-3 || !is_finite({map.spacing.x, 0, map.spacing.z})) {
        return Error(ErrorCode::bad_argument, "heightmap spacing ", map.spacing.x, " by ", map.spacing.z,
                     " m must be finite and at least 0.001");
    }
    return {};
}

Result<> include_samples(const Heightmap& map, Box& bounds) {
    Vec3 low = map.origin;
    Vec3 high = low + Vec3{map.spacing.x * static_cast<double>(map.columns - 1), 0,
                           map.spacing.z * static_cast<double>(map.rows - 1)};
    if (!in_range(low)) return out_of_range(low, "the heightmap's origin");
    if (!in_range(high)) return out_of_range(high, "the heightmap's far corner");
    low.y = infinity;
    high.y = -infinity;
    for (std::size_t i = 0; i < map.heights.size(); ++i) {
        const double y = map.origin.y + map.heights[i];
        if (std::isnan(y)) continue;
        if (!in_range(y)) {
            return Error(ErrorCode::bad_data, "the height in column ", i % map.columns, " of row ",
                         i / map.columns, " is ", y, " m, over 10,000 km; a hole is NaN");
        }
        low.y = std::min(low.y, y);
        high.y = std::max(high.y, y);
    }
    if (low.y <= high.y) {
        bounds.include(low);
        bounds.include(high);
    }
    return {};
}

/// 1 for a convex polygon that goes counter-clockwise, -1 for one that goes clockwise.
Result<int> convex_winding(std::span<const VecXZ> points) {
    const std::size_t count = points.size();
    double area = 0;
    for (std::size_t i = 2; i < count; ++i) area += cross(points[i - 1] - points[0], points[i] - points[0]);
    if (area == 0) return Error(ErrorCode::bad_data, "the footprint has no area, or crosses itself");
    const int winding = area > 0 ? 1 : -1;
    constexpr double slack = 1e-6;  // Metres; forgives points typed on a straight side.
    for (std::size_t i = 0; i < count; ++i) {
        const VecXZ side = unit(points[(i + 1) % count] - points[i]);
        const auto outside = [&](VecXZ point) { return winding * cross(side, point - points[i]) < -slack; };
        if (std::ranges::any_of(points, outside)) {
            return Error(ErrorCode::bad_data, "the footprint is not convex at the side from point ", i, " (",
                         points[i].x, ", ", points[i].z, "); split it into convex parts");
        }
    }
    return winding;
}

void add_volume(GroundData& ground, Volume volume, std::span<const VecXZ> points, bool reversed) {
    volume.first_point = count_of(ground.volume_points);
    volume.point_count = count_of(points);
    for (std::size_t i = 0; i < points.size(); ++i) {
        ground.volume_points.push_back(points[reversed ? points.size() - 1 - i : i]);
        volume.bounds.include(points[i]);
    }
    volume.bounds = volume.bounds.grown(volume.radius);
    ground.volumes.push_back(volume);
}

}  // namespace

Ground::Ground(std::pmr::memory_resource* memory) : data_(make_owned<GroundData>(memory, memory)) {}
Ground::Ground(Ground&& other) noexcept = default;
Ground& Ground::operator=(Ground&& other) noexcept = default;
Ground::~Ground() = default;

Result<> Ground::add_triangles(const Triangles& triangles) {
    const std::size_t indices = std::visit([](auto list) { return list.size(); }, triangles.indices);
    if (indices % 3 != 0) return Error(ErrorCode::bad_data, indices, " indices are not three a triangle");
    const std::size_t count = indices / 3;
    if (auto room = check_room(*data_, count); !room) return room;
    if (auto areas = check_areas(triangles.areas, triangles.area, count, "triangles"); !areas) return areas;

    TriangleSet set(data_->memory);
    Box bounds = data_->bounds;
    const auto faces_from = [&](auto list) { return copy_faces(list, triangles.transform.mirrors(), set); };
    if (auto copied = copy_vertices(triangles, set.vertices); !copied) return copied;
    if (auto copied = std::visit(faces_from, triangles.indices); !copied) return copied;
    if (auto included = include_used_vertices(set, bounds, data_->memory); !included) return included;
    set.areas.assign(triangles.areas.begin(), triangles.areas.end());
    set.areas.resize(count, static_cast<std::uint8_t>(triangles.area));
    find_shells(set, data_->memory);

    data_->sets.push_back(std::move(set));
    data_->triangle_count += count;
    data_->bounds = bounds;
    return {};
}

Result<> Ground::add_heightmap(const Heightmap& heightmap) {
    if (auto shape = check_shape(heightmap); !shape) return shape;
    const std::size_t squares = (heightmap.columns - 1) * (heightmap.rows - 1);
    if (auto room = check_room(*data_, 2 * squares); !room) return room;
    if (auto areas = check_areas(heightmap.areas, heightmap.area, squares, "squares"); !areas) return areas;
    Box bounds = data_->bounds;
    if (auto included = include_samples(heightmap, bounds); !included) return included;

    HeightGrid grid(data_->memory);
    grid.heights.assign(heightmap.heights.begin(), heightmap.heights.end());
    grid.areas.assign(heightmap.areas.begin(), heightmap.areas.end());
    grid.area = static_cast<std::uint8_t>(heightmap.area);
    grid.columns = static_cast<std::int32_t>(heightmap.columns);
    grid.rows = static_cast<std::int32_t>(heightmap.rows);
    grid.spacing = heightmap.spacing;
    grid.origin = heightmap.origin;
    data_->grids.push_back(std::move(grid));
    data_->triangle_count += 2 * squares;
    data_->bounds = bounds;
    return {};
}

Result<> Ground::add_cylinder(const Cylinder& cylinder) {
    if (auto area = check_area(cylinder.area); !area) return area;
    if (!in_range(cylinder.base)) return out_of_range(cylinder.base, "the cylinder's base");
    if (!in_range(cylinder.radius) || !in_range(cylinder.height) || cylinder.radius <= 0 ||
        cylinder.height <= 0) {
        return Error(ErrorCode::bad_argument, "the cylinder's radius (", cylinder.radius, ") and height (",
                     cylinder.height, ") must be above 0 and at most 10,000 km");
    }
    const std::array centre{plan(cylinder.base)};
    add_volume(*data_,
               {.radius = cylinder.radius,
                .y_min = cylinder.base.y,
                .y_max = cylinder.base.y + cylinder.height,
                .area = static_cast<std::uint8_t>(cylinder.area)},
               centre, false);
    return {};
}

Result<> Ground::add_footprint(const Footprint& footprint) {
    if (auto area = check_area(footprint.area); !area) return area;
    if (footprint.points.size() < 3 || footprint.points.size() > max_footprint_points) {
        return Error(ErrorCode::bad_argument, "a footprint has ", footprint.points.size(),
                     " points; it needs 3 to ", max_footprint_points);
    }
    if (!in_range(footprint.y_min) || !in_range(footprint.y_max) || footprint.y_min > footprint.y_max) {
        return Error(ErrorCode::bad_argument, "the footprint's y_min (", footprint.y_min, ") and y_max (",
                     footprint.y_max, ") must be in that order and within 10,000 km");
    }
    for (std::size_t i = 0; i < footprint.points.size(); ++i) {
        const Vec3 point{footprint.points[i].x, footprint.y_min, footprint.points[i].z};
        if (!in_range(point)) return out_of_range(point, "footprint point ", i);
    }
    const Result<int> winding = convex_winding(footprint.points);
    if (!winding) return winding.error();
    add_volume(*data_,
               {.y_min = footprint.y_min,
                .y_max = footprint.y_max,
                .area = static_cast<std::uint8_t>(footprint.area)},
               footprint.points, *winding < 0);
    return {};
}

std::size_t Ground::triangle_count() const { return data_->triangle_count; }

Box Ground::bounds() const { return data_->bounds; }

}  // namespace wend
