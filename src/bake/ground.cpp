// Checks what a caller adds to the ground and copies it into world space.
#include <wend/bake/ground.hpp>
#include <wend/mesh/filter.hpp>

#include "bake/solids/measure.hpp"
#include "bake/solids/shells.hpp"
#include "base/access.hpp"
#include "mesh/codec/link_record.hpp"
#include "mesh/geometry/prism.hpp"
#include "mesh/geometry/vertices.hpp"

namespace wend {

using namespace detail;

namespace {

Result<> check_room(const GroundData& ground, std::size_t triangles) {
    if (triangles <= Ground::max_triangles - ground.triangle_count) return {};
    return Error(ErrorCode::over_limit, "the ground would have more than ", Ground::max_triangles,
                 " triangles; bake it a tile at a time");
}

/// `used` has a flag for each vertex, which is set if a face names it.
template <class Index>
Result<> copy_faces(std::span<const Index> indices, std::span<std::uint8_t> used, TriangleSet& set) {
    set.faces.resize(indices.size() / 3);
    const std::span<IndexTriple> faces = set.faces;
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const std::uint32_t a = indices[3 * i];
        const std::uint32_t b = indices[3 * i + 1];
        const std::uint32_t c = indices[3 * i + 2];
        if (a >= used.size() || b >= used.size() || c >= used.size()) [[unlikely]] {
            return Error(ErrorCode::bad_data, "triangle ", i, " has index ", std::max({a, b, c}),
                         ", but there are ", used.size(), " vertices");
        }
        faces[i] = {a, b, c};
        used[a] = used[b] = used[c] = 1;
    }
    return {};
}

/// Vertices that no face uses may hold anything.
Result<> include_vertices(std::span<const Vec3> vertices, std::span<const std::uint8_t> used, Box& bounds) {
    solids::Extent extent;
    Vec3 sum;  // It shows a NaN, which the extent may not.
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        if (used[i] == 0) continue;
        extent.include(vertices[i]);
        sum += vertices[i];
    }
    if (!in_range(extent.min) || !in_range(extent.max) || !is_finite(sum)) {
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            if (used[i] != 0 && !in_range(vertices[i])) return out_of_range(vertices[i], "vertex ", i);
        }
    }
    extent.include({bounds.min, bounds.max});
    bounds = {extent.min, extent.max};
    return {};
}

Result<> copy_shape(const Triangles& triangles, TriangleSet& set, Box& bounds) {
    if (auto copied = copy_vertices(triangles.positions, triangles.stride, triangles.transform, set.vertices);
        !copied)
        return copied;
    Vector<std::uint8_t> used(set.vertices.size(), 0, set.vertices.get_allocator());
    const auto faces_from = [&](auto list) { return copy_faces(list, used, set); };
    if (auto copied = std::visit(faces_from, triangles.indices); !copied) return copied;
    if (triangles.transform.mirrors()) {
        for (IndexTriple& face : set.faces) std::swap(face[1], face[2]);
    }
    return include_vertices(set.vertices, used, bounds);
}

/// Leaves `flags` empty when no triangle is double-sided, and otherwise gives it one for each.
Result<> copy_double_sided(const Triangles& triangles, std::size_t count, Vector<std::uint8_t>& flags) {
    if (const bool* all = std::get_if<bool>(&triangles.double_sided)) {
        flags.assign(*all ? count : 0, 1);
    } else if (const auto* each = std::get_if<std::span<const std::uint8_t>>(&triangles.double_sided)) {
        if (!each->empty() && each->size() != count) {
            return Error(ErrorCode::bad_argument, "double_sided has ", each->size(), " flags for ", count,
                         " triangles");
        }
        if (std::ranges::any_of(*each, std::identity{})) flags.assign(each->begin(), each->end());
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
    Vector<std::uint8_t> double_sided(data_->memory);
    if (auto copied = copy_double_sided(triangles, count, double_sided); !copied) return copied;

    TriangleSet set(data_->memory);
    Box bounds = data_->bounds;
    if (auto copied = copy_shape(triangles, set, bounds); !copied) return copied;
    set.areas.assign(triangles.areas.begin(), triangles.areas.end());
    set.areas.resize(count, static_cast<std::uint8_t>(triangles.area));
    solids::find_shells(set, double_sided, data_->memory);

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
    if (auto checked = check_cylinder(cylinder); !checked) return checked;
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
    const Result<int> winding = check_footprint(footprint);
    if (!winding) return winding.error();
    add_volume(*data_,
               {.y_min = footprint.y_min,
                .y_max = footprint.y_max,
                .area = static_cast<std::uint8_t>(footprint.area)},
               footprint.points, *winding < 0);
    return {};
}

Result<> Ground::add_link(const Link& link) {
    if (auto checked = check_link(link); !checked) return checked;
    data_->links.push_back(link);
    return {};
}

std::size_t Ground::triangle_count() const { return data_->triangle_count; }

Box Ground::bounds() const { return data_->bounds; }

}  // namespace wend
