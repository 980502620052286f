// The `.wend` container; docs/wend-format.md gives the layout.
#include <wend/mesh/nav_mesh.hpp>

#include "base/hash.hpp"
#include "mesh/mesh_data.hpp"
#include "mesh/tile_codec.hpp"

namespace wend {

using namespace detail;

namespace {

using Bytes = std::span<const std::byte>;

constexpr std::uint32_t tag(std::string_view name) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < 4; ++i) value |= static_cast<std::uint32_t>(name[i]) << (8 * i);
    return value;
}

constexpr std::uint64_t magic = std::uint64_t{tag("\r\n\x1a\n")} << 32U | tag("WEND");
constexpr std::uint32_t format_version = 1;
constexpr std::size_t header_size = 16;
constexpr std::size_t section_entry_size = 24;
constexpr std::size_t checksum_size = 8;
constexpr std::size_t index_entry_size = 20;
constexpr std::uint32_t max_sections = 256;

constexpr std::uint32_t required_flag = 1;

enum Known : std::uint8_t { settings_section, index_section, tiles_section, known_count };
constexpr std::array<std::uint32_t, known_count> known_tags{tag("SETT"), tag("INDX"), tag("TILE")};
using Sections = std::array<Bytes, known_count>;

/// Tiles carry their own checksums, so that one can be read without the rest.
std::uint64_t section_checksum(std::uint32_t section_tag, Bytes content) {
    return section_tag == known_tags[tiles_section] ? 0 : hash_bytes(content);
}

template <class Settings>
auto real_fields(Settings& settings) {
    return std::array{&settings.walker.radius, &settings.walker.height, &settings.walker.climb,
                      &settings.walker.slope,  &settings.cell,          &settings.cell_height,
                      &settings.height_error,  &settings.tile_size,     &settings.min_island,
                      &settings.origin.x,      &settings.origin.z,      &settings.max_drop,
                      &settings.max_jump};
}

void write_settings(const MeshSettings& settings, ByteWriter out) {
    for (const double* field : real_fields(settings)) out.f64(*field);
    out.u32(settings.max_tiles);
    out.u32(settings.max_tile_polygons);
    out.u8(static_cast<std::uint8_t>(settings.link_area));
}

void write_container(const Sections& sections, Vector<std::byte>& file) {
    ByteWriter out(file);
    out.u64(magic);
    out.u32(format_version);
    out.u32(known_count);
    std::size_t content_size = 0;
    for (std::size_t i = 0; i < known_count; ++i) {
        out.u32(known_tags[i]);
        out.u32(required_flag);
        out.u64(sections[i].size());
        out.u64(section_checksum(known_tags[i], sections[i]));
        content_size += sections[i].size();
    }
    out.u64(hash_bytes(file));
    file.reserve(file.size() + content_size);
    for (const Bytes content : sections) out.bytes(content);
}

template <class... Parts>
Error damaged(const Parts&... parts) {
    return Error(ErrorCode::bad_data, parts...);
}

/// Checks the header and gives the section table.
Result<Bytes> read_header(Bytes file) {
    ByteReader in(file);
    if (in.u64() != magic) return damaged("not a .wend file: it does not start with the WEND signature");
    const std::uint32_t version = in.u32();
    const std::uint32_t count = in.u32();
    if (!in.failed() && version != format_version) {
        return Error(ErrorCode::unsupported, "format version ", version, " is newer than this build's ",
                     format_version, ", or the file is damaged");
    }
    if (count > max_sections)
        return damaged("the header claims ", count, " sections; the limit is ", max_sections);
    const std::size_t checked = header_size + count * section_entry_size;
    if (file.size() < checked + checksum_size) return damaged("the file is cut short in its header");
    if (ByteReader(file.subspan(checked)).u64() != hash_bytes(file.first(checked))) {
        return damaged("the header is damaged: its checksum does not match");
    }
    return file.subspan(header_size, checked - header_size);
}

Result<Sections> read_container(Bytes file) {
    const Result<Bytes> table = read_header(file);
    if (!table) return table.error();
    Bytes rest = file.subspan(header_size + table->size() + checksum_size);
    Sections sections;
    std::array<int, known_count> seen{};
    ByteReader in(*table);
    for (int number = 0; in.remaining() != 0; ++number) {
        const std::uint32_t section_tag = in.u32();
        const std::uint32_t flags = in.u32();
        const std::uint64_t size = in.u64();
        if (size > rest.size())
            return damaged("the file is cut short by at least ", size - rest.size(), " bytes");
        const Bytes content = rest.first(static_cast<std::size_t>(size));
        rest = rest.subspan(content.size());
        if (in.u64() != section_checksum(section_tag, content)) {
            return damaged("section ", number, " is damaged: its checksum does not match");
        }
        const auto known =
            static_cast<std::size_t>(std::ranges::find(known_tags, section_tag) - known_tags.begin());
        if (known < known_count) {
            sections[known] = content;
            ++seen[known];
        } else if ((flags & required_flag) != 0) {
            return Error(ErrorCode::unsupported, "section ", number, " needs a newer build of Wend");
        }
    }
    if (!rest.empty()) return damaged(rest.size(), " bytes follow the end of the mesh");
    if (seen != std::array{1, 1, 1}) return damaged("a section is missing or repeated");
    return sections;
}

Result<MeshSettings> read_settings(Bytes section) {
    ByteReader in(section);
    MeshSettings settings;
    for (double* field : real_fields(settings)) *field = in.f64();
    settings.max_tiles = in.u32();
    settings.max_tile_polygons = in.u32();
    settings.link_area = in.u8();
    const Result<MeshSettings> resolved = resolve(settings);
    if (!resolved) return damaged("the stored settings are inconsistent: ", resolved.error().message());
    if (in.failed() || in.remaining() != 0 || *resolved != settings)
        return damaged("the stored settings are incomplete");
    return settings;
}

Result<> read_tiles(Bytes index, Bytes records, MeshData& mesh) {
    if (index.size() % index_entry_size != 0) return damaged("the tile index ends in the middle of an entry");
    TileShape shape(&mesh.memory);
    TileCoord before{INT32_MIN, INT32_MIN};
    for (ByteReader in(index); in.remaining() != 0;) {
        const TileCoord coord{static_cast<std::int32_t>(in.u32()), static_cast<std::int32_t>(in.u32())};
        const auto fault = [&](std::string_view what) {
            return damaged("tile (", coord.x, ", ", coord.z, ") is damaged: ", what);
        };
        const std::uint32_t size = in.u32();
        if (coord <= before) return fault("it is repeated or out of order in the index");
        if (size > records.size()) return fault("it runs past the end of the file");
        if (in.u64() != hash_bytes(records.first(size))) return fault("its checksum does not match");
        if (auto decoded = decode_tile(records.first(size), mesh.layout, shape); !decoded) {
            return fault(decoded.error().message());
        }
        if (shape.coord != coord) return fault("its record is another tile's");
        if (auto room = mesh.check_room(shape, mesh.table.size() + 1); !room) return room;
        mesh.insert(mesh.make_tile(shape));
        records = records.subspan(size);
        before = coord;
    }
    if (!records.empty()) return damaged(records.size(), " bytes of tiles are not in the index");
    return {};
}

}  // namespace

std::pmr::vector<std::byte> NavMesh::save() const {
    Vector<std::byte> settings(&data_->memory);
    Vector<std::byte> index(&data_->memory);
    Vector<std::byte> records(&data_->memory);
    write_settings(data_->layout.settings, ByteWriter(settings));
    ByteWriter index_out(index);
    ByteWriter records_out(records);
    for (const Tile* tile : data_->tiles_in_order()) {
        const std::size_t start = records.size();
        encode_tile(tile->baked(), records_out);
        const Bytes record = Bytes(records).subspan(start);
        index_out.u32(static_cast<std::uint32_t>(tile->shape.coord.x));
        index_out.u32(static_cast<std::uint32_t>(tile->shape.coord.z));
        index_out.u32(count_of(record));
        index_out.u64(hash_bytes(record));
    }
    Vector<std::byte> file(data_->memory.upstream());  // It may outlive the mesh.
    write_container({settings, index, records}, file);
    return file;
}

Result<NavMesh> NavMesh::load(std::span<const std::byte> file, std::pmr::memory_resource* memory) {
    const Result<Sections> sections = read_container(file);
    if (!sections) return sections.error();
    const Result<MeshSettings> settings = read_settings((*sections)[settings_section]);
    if (!settings) return settings.error();
    Owned<MeshData> mesh = make_owned<MeshData>(memory, *settings, memory);
    if (auto read = read_tiles((*sections)[index_section], (*sections)[tiles_section], *mesh); !read)
        return read.error();
    {
        Linker linker(mesh->layout, &mesh->memory);
        for (const Owned<Tile>& tile : mesh->slots) mesh->link(*tile, linker);
    }
    mesh->refresh();
    return NavMesh(std::move(mesh));
}

}  // namespace wend
