#include "bake/edit/ground_codec.hpp"

#include <wend/mesh/filter.hpp>

#include "bake/edit/heightmaps.hpp"
#include "bake/edit/pieces.hpp"
#include "base/hash.hpp"
#include "mesh/codec/link_record.hpp"
#include "mesh/geometry/prism.hpp"

namespace wend::detail {
namespace {

enum PieceKind : std::uint8_t { no_piece, triangles_piece, instance_piece, volume_piece };

static_assert(std::endian::native == std::endian::little, "arrays are copied as they lie in memory");

template <class Array>
void write_array(const Array& items, ByteWriter& out) {
    out.varint(items.size());
    out.bytes(std::as_bytes(std::span(items)));
}

template <class Array>
void read_array(ByteReader& in, Array& items) {
    items.resize(in.bounded(in.remaining() / sizeof(items[0])));
    const std::span<std::byte> bytes = std::as_writable_bytes(std::span(items));
    std::ranges::copy(in.bytes(bytes.size()), bytes.begin());
}

void write_point(Vec3 point, ByteWriter& out) {
    for (const double value : {point.x, point.y, point.z}) out.f64(value);
}

Vec3 read_point(ByteReader& in) { return {in.f64(), in.f64(), in.f64()}; }

bool are_areas(std::span<const std::uint8_t> areas) {
    return std::ranges::all_of(areas, [](std::uint8_t area) { return area <= max_area; });
}

void write_set(const TriangleSet& set, ByteWriter& out) {
    write_array(set.vertices, out);
    write_array(set.faces, out);
    write_array(set.areas, out);
    out.varint(set.first_in_shell);
    write_array(set.shells, out);
    write_array(set.shell_bottoms, out);
}

bool read_set(ByteReader& in, TriangleSet& set) {
    read_array(in, set.vertices);
    read_array(in, set.faces);
    read_array(in, set.areas);
    set.first_in_shell = in.bounded(UINT32_MAX);
    read_array(in, set.shells);
    read_array(in, set.shell_bottoms);
    const auto is_face = [&](const IndexTriple& face) {
        return std::ranges::max(face) < set.vertices.size();
    };
    const auto is_shell = [&](std::uint32_t shell) {
        return shell == none || shell < set.shell_bottoms.size();
    };
    return !in.failed() && set.areas.size() == set.faces.size() && are_areas(set.areas) &&
           std::ranges::all_of(set.faces, is_face) && std::ranges::all_of(set.shells, is_shell) &&
           std::ranges::none_of(set.shell_bottoms, [](double y) { return std::isnan(y); }) &&
           measure(set).ok();
}

void write_volume(const Volume& volume, ByteWriter& out) {
    write_array(volume.points, out);
    for (const double value : {volume.radius, volume.y_min, volume.y_max}) out.f64(value);
    out.u8(volume.area);
}

std::optional<PieceData> read_volume(ByteReader& in, Memory* memory) {
    Vector<VecXZ> points(memory);
    read_array(in, points);
    const auto [radius, low, high] = read_point(in);
    const int area = in.u8();
    const GroundPiece given =
        points.size() == 1 ? GroundPiece(Cylinder{{points[0].x, low, points[0].z}, radius, high - low, area})
                           : Footprint{points, low, high, area};
    Result<PieceData> piece = make_piece(given, {}, memory);
    if (!piece || in.failed()) return std::nullopt;
    std::get_if<Volume>(&*piece)->y_max = high;  // A difference may have been rounded.
    return std::move(*piece);
}

void write_grid(const HeightGrid& grid, ByteWriter& out) {
    for (const std::int32_t count : {grid.columns, grid.rows, grid.first.x, grid.first.z}) out.varint(count);
    out.f64(grid.spacing.x);
    out.f64(grid.spacing.z);
    write_point(grid.origin, out);
    out.u8(grid.area);
    write_samples(grid.heights, grid.areas, out);
}

bool read_grid(ByteReader& in, HeightGrid& grid) {
    for (std::int32_t* count : {&grid.columns, &grid.rows, &grid.first.x, &grid.first.z})
        *count = static_cast<std::int32_t>(in.bounded(Ground::max_triangles / 2 + 1));
    grid.spacing = {in.f64(), in.f64()};
    grid.origin = read_point(in);
    grid.area = in.u8();
    read_samples(in, grid.heights, grid.areas);
    const auto count = [&](std::int32_t fewer) {
        return std::int64_t{grid.columns - fewer} * (grid.rows - fewer);
    };
    if (in.failed() || grid.columns < 2 || grid.rows < 2 || !(grid.spacing.x >= 1e-3) ||
        !(grid.spacing.z >= 1e-3) || std::ssize(grid.heights) != count(0) ||
        (!grid.areas.empty() && std::ssize(grid.areas) != count(1)) || grid.area > max_area ||
        !are_areas(grid.areas) || !in_range(grid.origin))
        return false;
    const Result<Box> bounds = measure(grid, whole_of(grid));
    grid.bounds = bounds.value_or({});
    return bounds.ok();
}

template <class Items, class Write>
void write_present(const Items& items, ByteWriter& out, Write write) {
    out.varint(std::ranges::count(items, false, &Items::value_type::removed));
    for (const auto& item : items) {
        if (!item.removed) write(item, out);
    }
}

/// False if `read` was.
template <class Read>
bool repeat(ByteReader& in, Read read) {
    for (std::uint32_t left = in.bounded(in.remaining()); left > 0; --left) {
        if (!read()) return false;
    }
    return !in.failed();
}

}  // namespace

void write_samples(std::span<const float> heights, std::span<const std::uint8_t> areas, ByteWriter& out) {
    write_array(heights, out);
    write_array(areas, out);
}

void read_samples(ByteReader& in, Vector<float>& heights, Vector<std::uint8_t>& areas) {
    read_array(in, heights);
    read_array(in, areas);
}

void write_no_piece(ByteWriter& out) { out.u8(no_piece); }

void write_piece(const TriangleSet& set, ByteWriter& out) {
    out.u8(set.instance.shape ? instance_piece : triangles_piece);
    if (!set.instance.shape) {
        write_set(set, out);
        return;
    }
    out.varint(set.instance.shape.number);
    for (const auto& row : set.instance.transform.rows) {
        for (const double value : row) out.f64(value);
    }
}

void write_piece(const Volume& volume, ByteWriter& out) {
    out.u8(volume_piece);
    write_volume(volume, out);
}

std::optional<PieceData> read_piece(ByteReader& in, std::span<const Shape> older,
                                    std::span<const Shape> newer, Memory* memory) {
    const std::uint8_t kind = in.u8();
    if (kind == no_piece) return PieceData();
    if (kind == volume_piece) return read_volume(in, memory);
    if (TriangleSet set(memory); kind == triangles_piece)
        return read_set(in, set) ? std::optional<PieceData>(std::move(set)) : std::nullopt;
    Instance instance{{in.bounded(older.size() + newer.size())}};
    for (auto& row : instance.transform.rows) {
        for (double& value : row) value = in.f64();
    }
    if (kind != instance_piece || !instance.shape || in.failed()) return std::nullopt;
    const std::size_t index = instance.shape.number - 1;
    Result<PieceData> piece =
        place(index < older.size() ? older[index] : newer[index - older.size()], instance, memory);
    return piece ? std::optional(std::move(*piece)) : std::nullopt;
}

void write_shape(const Shape& shape, ByteWriter& out) {
    write_set(shape.given, out);
    write_array(shape.double_sided, out);
    write_set(shape.upright, out);
}

std::optional<Shape> read_shape(ByteReader& in, Memory* memory) {
    Shape shape(memory);
    if (!read_set(in, shape.given) || !shape.given.shells.empty() || !shape.given.shell_bottoms.empty())
        return std::nullopt;
    read_array(in, shape.double_sided);
    const bool flags_fit =
        shape.double_sided.empty() || shape.double_sided.size() == shape.given.faces.size();
    return flags_fit && read_set(in, shape.upright) ? std::optional(std::move(shape)) : std::nullopt;
}

void write_ground(const GroundData& ground, ByteWriter& out) {
    write_present(ground.sets, out, write_set);
    write_present(ground.volumes, out, write_volume);
    out.varint(ground.grids.size());
    for (const HeightGrid& grid : ground.grids) write_grid(grid, out);
    out.varint(ground.links.size());
    for (const Link& link : ground.links) write_link(link, out);
    write_link_flags(ground.links, out);
    out.u8(ground.is_excerpt ? 1 : 0);
    // The whole ground's heights depend on its history, and an excerpt has no use for them.
    for (const Vec3 corner : {ground.bounds.min, ground.bounds.max})
        write_point({corner.x, ground.is_excerpt && !ground.bounds.empty() ? 0 : corner.y, corner.z}, out);
}

bool read_ground(ByteReader& in, GroundData& ground) {
    const auto add = [&](std::optional<PieceData> piece) {
        if (!piece) return false;
        exchange_piece(ground, ++ground.last_serial, *std::move(piece));
        return true;
    };
    const auto add_set = [&] {
        TriangleSet set(ground.memory);
        return read_set(in, set) && add(std::move(set));
    };
    const auto add_grid = [&] {
        HeightGrid& grid = ground.grids.emplace_back(ground.memory);
        if (!read_grid(in, grid)) return false;
        ground.triangle_count += std::size_t{2} * (grid.columns - 1) * (grid.rows - 1);
        return true;
    };
    const auto add_link = [&] {
        const std::optional<Link> link = read_link(in);
        return link && check_link(ground.links.emplace_back(*link)).ok();
    };
    if (!repeat(in, add_set) || !repeat(in, [&] { return add(read_volume(in, ground.memory)); }) ||
        !repeat(in, add_grid) || !repeat(in, add_link))
        return false;
    read_link_flags(in, ground.links);
    ground.is_excerpt = in.u8() != 0;
    const Box stated{read_point(in), read_point(in)};
    if (in_range(stated.min) && in_range(stated.max)) include(ground.bounds, stated);
    for (const HeightGrid& grid : ground.grids) include(ground.bounds, grid.bounds);
    return !in.failed();
}

std::uint64_t hash_of(const GroundData& ground) {
    Vector<std::byte> bytes(ground.memory);
    ByteWriter out(bytes);
    std::uint64_t hash = ground.last_serial;
    const auto add = [&](const auto& items, auto write) {
        for (const auto& item : items) {
            bytes.clear();
            write(item, out);
            if (!bytes.empty()) hash = mix(hash + hash_bytes(bytes));
        }
    };
    const auto write_with_serial = [](const auto& item, ByteWriter& to) {
        if (item.removed) return;
        to.varint(item.serial);
        write_piece(item, to);
    };
    add(ground.sets, write_with_serial);
    add(ground.volumes, write_with_serial);
    add(ground.grids, write_grid);
    add(ground.shapes, write_shape);
    add(ground.links, [](const Link& link, ByteWriter& to) {
        write_link(link, to);
        if (has_size(link)) write_link_sizes({&link, 1}, to);
    });
    return hash;
}

}  // namespace wend::detail
