#include "bake/edit/pieces.hpp"

#include <utility>

#include "bake/solids/measure.hpp"
#include "bake/solids/shells.hpp"
#include "mesh/geometry/prism.hpp"
#include "mesh/geometry/vertices.hpp"

namespace wend::detail {
namespace {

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
    if (extent.min.x <= extent.max.x) bounds = {extent.min, extent.max};
    return {};
}

void turn_over(TriangleSet& set) {
    for (IndexTriple& face : set.faces) std::swap(face[1], face[2]);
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

/// All but its shells.
Result<> copy_triangles(const Triangles& triangles, TriangleSet& set, Vector<std::uint8_t>& double_sided) {
    const std::size_t indices = std::visit([](auto list) { return list.size(); }, triangles.indices);
    if (indices % 3 != 0) return Error(ErrorCode::bad_data, indices, " indices are not three a triangle");
    const std::size_t count = indices / 3;
    if (auto areas = check_areas(triangles.areas, triangles.area, count, "triangles"); !areas) return areas;
    if (auto copied = copy_double_sided(triangles, count, double_sided); !copied) return copied;
    if (auto copied = copy_vertices(triangles.positions, triangles.stride, triangles.transform, set.vertices);
        !copied)
        return copied;
    Vector<std::uint8_t> used(set.vertices.size(), 0, set.vertices.get_allocator());
    const auto faces_from = [&](auto list) { return copy_faces(list, used, set); };
    if (auto copied = std::visit(faces_from, triangles.indices); !copied) return copied;
    if (triangles.transform.mirrors()) turn_over(set);
    set.areas.assign(triangles.areas.begin(), triangles.areas.end());
    set.areas.resize(count, static_cast<std::uint8_t>(triangles.area));
    return include_vertices(set.vertices, used, set.bounds);
}

/// Whether it only moves a shape and turns it about y, which leaves its solids as they are.
bool keeps_upright(const Transform& transform) {
    const auto& [x, y, z] = transform.rows;
    const auto is_near = [](double a, double b) { return std::abs(a - b) < 1e-6; };
    return y[0] == 0 && y[1] == 1 && y[2] == 0 && x[1] == 0 && z[1] == 0 && is_near(x[0], z[2]) &&
           is_near(x[2], -z[0]) && is_near(x[0] * x[0] + x[2] * x[2], 1);
}

Volume make_volume(std::span<const VecXZ> points, double radius, std::pair<double, double> heights, int area,
                   Memory* memory) {
    Volume volume(memory);
    volume.points.assign(points.begin(), points.end());
    volume.radius = radius;
    std::tie(volume.y_min, volume.y_max) = heights;
    volume.area = static_cast<std::uint8_t>(area);
    for (const VecXZ point : points) volume.bounds.include(point);
    volume.bounds = volume.bounds.grown(radius);
    return volume;
}

struct PieceMaker {
    Result<PieceData> operator()(const Triangles& triangles) const {
        TriangleSet set(memory);
        Vector<std::uint8_t> double_sided(memory);
        if (auto copied = copy_triangles(triangles, set, double_sided); !copied) return copied.error();
        solids::find_shells(set, double_sided, memory);
        return PieceData(std::move(set));
    }
    Result<PieceData> operator()(const Instance& instance) const {
        if (!instance.shape || instance.shape.number > shapes.size())
            return Error(ErrorCode::stale, "the instance names no shape of this ground");
        return place(shapes[instance.shape.number - 1], instance, memory);
    }
    Result<PieceData> operator()(const Cylinder& cylinder) const {
        if (auto checked = check_cylinder(cylinder); !checked) return checked.error();
        return PieceData(make_volume(std::array{plan(cylinder.base)}, cylinder.radius,
                                     {cylinder.base.y, cylinder.base.y + cylinder.height}, cylinder.area,
                                     memory));
    }
    Result<PieceData> operator()(const Footprint& footprint) const {
        const Result<int> winding = check_footprint(footprint);
        if (!winding) return winding.error();
        Volume volume =
            make_volume(footprint.points, 0, {footprint.y_min, footprint.y_max}, footprint.area, memory);
        if (*winding < 0) std::ranges::reverse(volume.points);
        return PieceData(std::move(volume));
    }

    std::span<const Shape> shapes;
    Memory* memory;
};

Rect bounds_of(const TriangleSet& set) {
    return set.faces.empty() ? Rect{} : Rect{plan(set.bounds.min), plan(set.bounds.max)};
}

/// Leaves one that is marked as removed in its place, since closing the gap would move all the rest.
template <class Item>
void take_out(GroundData& ground, Vector<Item>& items, std::uint64_t serial, PieceData& taken) {
    Item* const item = find_serial(items, serial);
    if (item == nullptr || item->removed) return;
    taken.emplace<Item>(std::exchange(*item, Item(ground.memory)));
    item->serial = serial;
    item->removed = true;
    ++ground.removed_count;
}

template <class Item>
void put_in(GroundData& ground, Vector<Item>& items, std::uint64_t serial, Item item) {
    item.serial = serial;
    if (ground.index) ground.index->add(item);
    if (Item* const place = find_serial(items, serial)) {
        *place = std::move(item);
        --ground.removed_count;
    } else {
        items.insert(std::ranges::lower_bound(items, serial, {}, &Item::serial), std::move(item));
    }
}

void shrink_bounds(GroundData& ground, const Box& gone) {
    const auto is_below = [](Vec3 a, Vec3 b) { return a.x < b.x && a.y < b.y && a.z < b.z; };
    if (is_below(ground.bounds.min, gone.min) && is_below(gone.max, ground.bounds.max)) return;
    const Box before = std::exchange(ground.bounds, {});
    const auto is_as_before = [&] {
        return ground.bounds.min == before.min && ground.bounds.max == before.max;
    };
    for (const HeightGrid& grid : ground.grids) include(ground.bounds, grid.bounds);
    for (auto set = ground.sets.begin(); set != ground.sets.end() && !is_as_before(); ++set)
        include(ground.bounds, set->bounds);
}

}  // namespace

Result<> measure(TriangleSet& set) {
    Vector<std::uint8_t> used(set.vertices.size(), 0, set.vertices.get_allocator());
    for (const IndexTriple& face : set.faces) used[face[0]] = used[face[1]] = used[face[2]] = 1;
    return include_vertices(set.vertices, used, set.bounds);
}

Result<Shape> make_shape(const Triangles& triangles, Memory* memory) {
    Shape shape(memory);
    if (auto copied = copy_triangles(triangles, shape.given, shape.double_sided); !copied)
        return copied.error();
    shape.upright = shape.given;
    solids::find_shells(shape.upright, shape.double_sided, memory);
    return shape;
}

Result<PieceData> place(const Shape& shape, const Instance& instance, Memory* memory) {
    const Transform& transform = instance.transform;
    const bool is_upright = keeps_upright(transform);
    TriangleSet set(memory);
    set = is_upright ? shape.upright : shape.given;
    set.instance = instance;
    for (Vec3& vertex : set.vertices) vertex = transform.apply(vertex);
    if (auto measured = measure(set); !measured) return measured.error();
    for (double& bottom : set.shell_bottoms) bottom += transform.rows[1][3];
    if (transform.mirrors()) turn_over(set);
    if (!is_upright) solids::find_shells(set, shape.double_sided, memory);
    return PieceData(std::move(set));
}

Result<PieceData> make_piece(const GroundPiece& piece, std::span<const Shape> shapes, Memory* memory) {
    return std::visit(PieceMaker{shapes, memory}, piece);
}

bool has_piece(const GroundData& ground, std::uint64_t serial) {
    const auto is_there = [](const auto* item) { return item != nullptr && !item->removed; };
    return is_there(find_serial(ground.sets, serial)) || is_there(find_serial(ground.volumes, serial));
}

Rect bounds_of(const PieceData& piece) {
    if (const auto* set = std::get_if<TriangleSet>(&piece)) return bounds_of(*set);
    const auto* volume = std::get_if<Volume>(&piece);
    return volume != nullptr ? volume->bounds : Rect{};
}

Rect bounds_of(const GroundData& ground, std::uint64_t serial) {
    if (const TriangleSet* set = find_serial(ground.sets, serial); set != nullptr && !set->removed)
        return bounds_of(*set);
    const Volume* volume = find_serial(ground.volumes, serial);
    return volume != nullptr ? volume->bounds : Rect{};
}

PieceData exchange_piece(GroundData& ground, std::uint64_t serial, PieceData piece) {
    PieceData before;
    take_out(ground, ground.sets, serial, before);
    take_out(ground, ground.volumes, serial, before);
    if (ground.index && !bounds_of(before).empty()) ground.index->remove(serial, bounds_of(before));
    if (const auto* set = std::get_if<TriangleSet>(&before)) {
        ground.triangle_count -= set->faces.size();
        shrink_bounds(ground, set->bounds);
    }
    if (auto* set = std::get_if<TriangleSet>(&piece)) {
        ground.triangle_count += set->faces.size();
        include(ground.bounds, set->bounds);
        put_in(ground, ground.sets, serial, std::move(*set));
    } else if (auto* volume = std::get_if<Volume>(&piece)) {
        put_in(ground, ground.volumes, serial, std::move(*volume));
    }
    if (2 * ground.removed_count > ground.sets.size() + ground.volumes.size()) {
        std::erase_if(ground.sets, std::mem_fn(&TriangleSet::removed));
        std::erase_if(ground.volumes, std::mem_fn(&Volume::removed));
        ground.removed_count = 0;
    }
    return before;
}

}  // namespace wend::detail
