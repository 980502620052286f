#include "io/navmeshes/detour_file.hpp"

#include <algorithm>

#include "io/refusal.hpp"

namespace wend::io::detail {
namespace {

using wend::detail::FieldReader;
using Bytes = std::span<const std::byte>;

// Each is four letters as one number, so a little-endian file spells it backwards.
constexpr std::string_view set_magic = "TESM";
constexpr std::string_view tile_magic = "VAND";
constexpr std::string_view cache_magic = "TEST";
constexpr std::array<std::string_view, 2> big_endian_magics{"MSET", "DNAV"};

constexpr std::size_t set_header_size = 40;
constexpr std::size_t tile_header_size = 100;
constexpr std::size_t node_size = 16;
constexpr std::uint32_t set_version = 1;
constexpr std::uint32_t tile_version = 7;

bool spells(Bytes bytes, std::size_t at, std::string_view magic) {
    return bytes.size() >= at + magic.size() &&
           std::ranges::equal(bytes.subspan(at, magic.size()), std::as_bytes(std::span(magic)));
}

bool is_big_endian(Bytes file) {
    return std::ranges::any_of(big_endian_magics,
                               [&](std::string_view magic) { return spells(file, 0, magic); });
}

double read_float(FieldReader& in) { return std::bit_cast<float>(in.u32()); }

Vec3 read_point(FieldReader& in) { return {read_float(in), read_float(in), read_float(in)}; }

/// Before a tile come its reference, of 4 or 8 bytes, its size, and any padding.
Bytes take_tile(Bytes& rest, std::size_t number) {
    for (const std::size_t before : {8, 12, 16}) {
        if (!spells(rest, before, tile_magic)) continue;
        const std::uint32_t size = FieldReader(rest, before == 8 ? 4 : 8).u32();
        if (size > rest.size() - before) refuse(ErrorCode::bad_data, "it is cut short in tile ", number);
        const Bytes tile = rest.subspan(before, size);
        rest = rest.subspan(before + size);
        return tile;
    }
    if (rest.size() < tile_header_size) refuse(ErrorCode::bad_data, "it is cut short before tile ", number);
    refuse(ErrorCode::bad_data, "tile ", number,
           " lacks Detour's signature; the file is damaged, or an engine has changed its layout");
}

}  // namespace

DetourTile::DetourTile(Bytes data, std::size_t number) : data_(data), number_(number) {
    if (data.size() < tile_header_size) reject("it is cut short in its header");
    if (const std::uint32_t version = FieldReader(data, 4).u32(); version != tile_version) {
        refuse(ErrorCode::unsupported, "tile ", number, " is of Detour's version ", version, ", and only ",
               tile_version, " can be read");
    }
    FieldReader in(data, 24);
    polygons_.count = in.u32();
    vertices_.count = in.u32();
    const std::uint32_t links = in.u32();
    details_.count = in.u32();
    detail_vertices_.count = in.u32();
    detail_triangles_.count = in.u32();
    const std::uint32_t nodes = in.u32();
    connections_.count = in.u32();
    place_arrays(links, nodes);
    has_tree_ = nodes != 0;
    in = FieldReader(data, 60);
    walker_.height = read_float(in);
    walker_.radius = read_float(in);
    walker_.climb = read_float(in);
    bounds_ = {read_point(in), read_point(in)};
    cell_ = 1 / read_float(in);
}

/// A link takes 12 bytes with 32-bit references, and 16 with 64-bit ones.
void DetourTile::place_arrays(std::uint32_t links, std::uint32_t nodes) {
    for (const std::size_t link_size : {12, 16}) {
        Array link_array{link_size, links};
        Array node_array{node_size, nodes};
        std::uint64_t end = tile_header_size;
        for (Array* array : {&vertices_, &polygons_, &link_array, &details_, &detail_vertices_,
                             &detail_triangles_, &node_array, &connections_}) {
            array->start = static_cast<std::size_t>(end);
            end += std::uint64_t{array->count} * array->stride;
        }
        if (end == data_.size()) return;
    }
    reject(
        "its counts do not add up to its size; it is damaged, or an engine has changed Detour's structures");
}

void DetourTile::reject(std::string_view what) const {
    refuse(ErrorCode::bad_data, "tile ", number_, ": ", what);
}

FieldReader DetourTile::item(const Array& array, std::uint32_t index) const {
    if (index >= array.count) reject("an index is out of range");
    return {data_, array.start + index * array.stride};
}

DetourTile::Polygon DetourTile::polygon(std::uint32_t index) const {
    FieldReader in = item(polygons_, index);
    in.u32();  // Its first link.
    Polygon polygon{};
    for (std::uint16_t& vertex : polygon.vertices) vertex = in.u16();
    for (std::uint16_t& beyond : polygon.beyond) beyond = in.u16();
    polygon.flags = in.u16();
    polygon.corners = in.u8();
    const std::uint8_t area_and_type = in.u8();
    polygon.area = area_and_type % 64;
    polygon.is_ground = area_and_type < 64;
    if (polygon.is_ground && (polygon.corners < 3 || polygon.corners > max_corners))
        reject("a polygon does not have from 3 to 6 corners");
    return polygon;
}

Vec3 DetourTile::vertex(std::uint32_t index) const {
    FieldReader in = item(vertices_, index);
    return read_point(in);
}

DetourTile::Detail DetourTile::detail(std::uint32_t polygon) const {
    if (polygon >= details_.count) return {};
    FieldReader in = item(details_, polygon);
    return {in.u32(), in.u32(), in.u8(), in.u8()};
}

Vec3 DetourTile::detail_vertex(std::uint32_t index) const {
    FieldReader in = item(detail_vertices_, index);
    return read_point(in);
}

std::array<std::uint8_t, 3> DetourTile::detail_triangle(std::uint32_t index) const {
    FieldReader in = item(detail_triangles_, index);
    return {in.u8(), in.u8(), in.u8()};
}

DetourTile::Connection DetourTile::connection(std::uint32_t index) const {
    FieldReader in = item(connections_, index);
    Connection connection{read_point(in), read_point(in), read_float(in), in.u16(), in.u8() % 2 != 0};
    in.u8();  // The side of the tile that its end is beyond.
    connection.id = in.u32();
    return connection;
}

bool is_detour_file(Bytes file) {
    return spells(file, 0, set_magic) || spells(file, 0, tile_magic) || spells(file, 0, cache_magic) ||
           is_big_endian(file);
}

std::vector<DetourTile> read_detour_tiles(Bytes file) {
    if (spells(file, 0, tile_magic)) return {DetourTile(file, 0)};
    if (spells(file, 0, cache_magic)) {
        refuse(ErrorCode::unsupported,
               "it is a tile cache, which holds no polygons; save the dtNavMesh that the cache builds");
    }
    if (is_big_endian(file))
        refuse(ErrorCode::unsupported, "it was saved big-endian; save it on a little-endian machine");
    if (!spells(file, 0, set_magic)) refuse(ErrorCode::bad_data, "it is not a set of Detour's tiles");
    if (file.size() < set_header_size) refuse(ErrorCode::bad_data, "it is cut short in its header");
    FieldReader header(file, 4);
    if (const std::uint32_t version = header.u32(); version != set_version)
        refuse(ErrorCode::unsupported, "it is a set of version ", version, ", and only ", set_version,
               " can be read");
    const std::uint32_t count = header.u32();
    std::vector<DetourTile> tiles;
    Bytes rest = file.subspan(set_header_size);
    tiles.reserve(std::min<std::size_t>(count, rest.size() / tile_header_size));
    for (std::size_t number = 0; number < count; ++number)
        tiles.emplace_back(take_tile(rest, number), number);
    if (!rest.empty()) refuse(ErrorCode::bad_data, rest.size(), " bytes follow its ", count, " tiles");
    if (tiles.empty()) refuse(ErrorCode::no_ground, "it has no tiles");
    return tiles;
}

}  // namespace wend::io::detail
