#include "mesh/file/mesh_file.hpp"

#include "base/hash.hpp"
#include "mesh/codec/extensions.hpp"
#include "mesh/codec/tile_codec.hpp"
#include "mesh/world/checks.hpp"
#include "mesh/world/mesh_data.hpp"

namespace wend::detail {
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
constexpr std::uint32_t max_sections = 256;
/// For a section or a record, each of which is read in one piece.
constexpr std::uint64_t max_piece_size = 1U << 30U;

constexpr std::uint32_t required_flag = 1;

/// A file need not have those from `landmarks_section` on: the landmarks' two, a part's coverage, and
/// edits.
enum Known : std::uint8_t {
    settings_section,
    index_section,
    atlas_section,
    tiles_section,
    landmarks_section,
    distances_section,
    coverage_section,
    edits_section,
    known_count
};
constexpr std::array<std::uint32_t, known_count> known_tags{
    tag("SETT"), tag("INDX"), tag("ATLS"), tag("TILE"), tag("LMKS"), tag("DIST"), tag("PART"), tag("EDIT")};
using Sections = std::array<Bytes, known_count>;

/// Tiles carry their own checksums, so that one can be read without the rest.
std::uint64_t section_checksum(std::uint32_t section_tag, Bytes content) {
    const bool by_tile =
        section_tag == known_tags[tiles_section] || section_tag == known_tags[distances_section];
    return by_tile ? 0 : hash_bytes(content);
}

template <class Settings>
auto real_fields(Settings& settings) {
    return std::array{&settings.walker.radius, &settings.walker.height, &settings.walker.climb,
                      &settings.walker.slope,  &settings.cell,          &settings.cell_height,
                      &settings.height_error,  &settings.tile_size,     &settings.min_island,
                      &settings.origin.x,      &settings.origin.z,      &settings.max_drop,
                      &settings.max_jump};
}

void write_settings(const Layout& layout, bool needs_flags, ByteWriter out) {
    const MeshSettings& settings = layout.settings;
    for (const double* field : real_fields(settings)) out.f64(*field);
    out.u32(settings.max_tiles);
    out.u32(settings.max_tile_polygons);
    out.u8(static_cast<std::uint8_t>(settings.link_area));
    if (needs_flags) write_extension(flags_extension, {}, out);
    if (layout.more_heights().empty()) return;
    out.varint(heights_extension);
    out.varint(layout.more_heights().size_bytes());
    for (const double height : layout.more_heights()) out.f64(height);
}

void write_container(const Sections& sections, Vector<std::byte>& file) {
    file.clear();
    ByteWriter out(file);
    out.u64(magic);
    out.u32(format_version);
    const auto is_present = [&](std::size_t i) {
        return i < landmarks_section ||
               !sections[i == distances_section ? std::size_t{landmarks_section} : i].empty();
    };
    out.u32(static_cast<std::uint32_t>(std::ranges::count_if(Indices(0, known_count), is_present)));
    std::size_t content_size = 0;
    for (std::size_t i = 0; i < known_count; ++i) {
        if (!is_present(i)) continue;
        out.u32(known_tags[i]);
        out.u32(i < landmarks_section || i == edits_section ? required_flag : 0);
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

/// Where a section lies in the file.
struct Extent {
    std::uint32_t number = 0;
    std::uint64_t start = 0;
    std::uint64_t size = 0;
    std::uint64_t checksum = 0;
};

/// Replaces all but the first `kept` bytes of `out`.
Result<> read_piece(MeshReader& reader, std::uint64_t start, std::uint64_t size, Vector<std::byte>& out,
                    std::size_t kept = 0) {
    if (size > max_piece_size)
        return Error(ErrorCode::over_limit, "a part of ", size, " bytes is over the limit of 1 GiB");
    out.resize(kept + static_cast<std::size_t>(size));
    return size == 0 ? Result<>() : reader.read(start, std::span(out).subspan(kept));
}

/// Replaces `header` with all that comes before the sections, checked.
Result<> read_header(MeshReader& reader, Vector<std::byte>& header) {
    if (auto read = read_piece(reader, 0, std::min<std::uint64_t>(header_size, reader.size()), header); !read)
        return read;
    ByteReader in(header);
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
    if (reader.size() < checked + checksum_size) return damaged("the file is cut short in its header");
    if (auto read = read_piece(reader, 0, checked + checksum_size, header); !read) return read;
    if (ByteReader(Bytes(header).subspan(checked)).u64() != hash_bytes(Bytes(header).first(checked)))
        return damaged("the header is damaged: its checksum does not match");
    return {};
}

/// The known sections in their own order, and then any others.
Result<Vector<Extent>> read_extents(MeshReader& reader, Memory* memory) {
    Vector<std::byte> header(memory);
    if (auto read = read_header(reader, header); !read) return read.error();
    Vector<Extent> extents(known_count, memory);
    std::array<int, known_count> seen{};
    std::uint64_t start = header.size();
    ByteReader in(Bytes(header).subspan(header_size));
    for (std::uint32_t number = 0; in.remaining() != checksum_size; ++number) {
        const std::uint32_t section_tag = in.u32();
        const std::uint32_t flags = in.u32();
        const Extent extent{number, start, in.u64(), in.u64()};
        if (const std::uint64_t rest = reader.size() - start; extent.size > rest)
            return damaged("the file is cut short by at least ", extent.size - rest, " bytes");
        start += extent.size;
        const auto known =
            static_cast<std::size_t>(std::ranges::find(known_tags, section_tag) - known_tags.begin());
        if (known < known_count) {
            extents[known] = extent;
            ++seen[known];
        } else if ((flags & required_flag) != 0) {
            return Error(ErrorCode::unsupported, "section ", number, " needs a newer build of Wend");
        } else {
            extents.push_back(extent);
        }
    }
    if (start != reader.size()) return damaged(reader.size() - start, " bytes follow the end of the mesh");
    const auto once = std::ranges::count(std::span(seen).first(landmarks_section), 1);
    if (once != landmarks_section || std::ranges::max(seen) > 1 ||
        seen[distances_section] != seen[landmarks_section])
        return damaged("a section is missing or repeated");
    return extents;
}

Result<> read_section(MeshReader& reader, const Extent& extent, Vector<std::byte>& content) {
    if (auto read = read_piece(reader, extent.start, extent.size, content); !read) return read;
    if (extent.checksum == hash_bytes(content)) return {};
    return damaged("section ", extent.number, " is damaged: its checksum does not match");
}

Error damaged_tile(MeshTilePos tile, std::string_view what) {
    return damaged("tile (", tile.x, ", ", tile.z, ") is damaged: ", what);
}

/// False unless there are from one to seven, and none is 0.
bool read_more_heights(Bytes content, MeshSettings& settings) {
    ByteReader in(content);
    for (double& height : settings.more_heights) {
        height = in.f64();
        if (in.failed() || height == 0) return false;
        if (in.remaining() == 0) return true;
    }
    return false;
}

Result<MeshSettings> read_settings(Bytes section, bool& needs_flags) {
    ByteReader in(section);
    MeshSettings settings;
    for (double* field : real_fields(settings)) *field = in.f64();
    settings.max_tiles = in.u32();
    settings.max_tile_polygons = in.u32();
    settings.link_area = in.u8();
    if (in.failed()) return damaged("the stored settings are incomplete");
    Bytes extensions = section.last(in.remaining());
    const std::optional<Bytes> mark = take_extension(flags_extension, extensions);
    needs_flags = mark.has_value();
    if (mark && (!mark->empty() || settings.cell != 0))
        return damaged("the stored rule for flags is damaged");
    const std::optional<Bytes> heights = take_extension(heights_extension, extensions);
    if (heights && !read_more_heights(*heights, settings))
        return damaged("the stored more_heights are damaged");
    if (auto rest = skip_extensions(extensions, heights ? heights_extension : 0); !rest)
        return Error(rest.error().code(), "the section of settings: ", rest.error().message());
    if (auto checked = check_resolved(settings); !checked)
        return damaged("the stored settings are inconsistent: ", checked.error().message());
    return settings;
}

}  // namespace

Result<> MeshFile::check_index(std::uint64_t records_start, std::uint64_t records_size) {
    if (index_.size() % tile_entry_size != 0) return damaged("the tile index ends in the middle of an entry");
    const auto count = static_cast<std::uint32_t>(index_.size() / tile_entry_size);
    if (auto room = check_tile_count(settings_, count); !room) return room;
    const Layout layout(settings_);
    const std::uint64_t records_end = records_start + records_size;
    offsets_.assign(count + 1, records_start);
    MeshTilePos before{INT32_MIN, INT32_MIN};
    for (std::uint32_t entry = 0; entry < count; ++entry) {
        FieldReader in(index_, entry * tile_entry_size);
        const MeshTilePos tile{in.i32(), in.i32()};
        offsets_[entry + 1] = offsets_[entry] + in.u32();
        if (tile <= before) return damaged_tile(tile, "it is repeated or out of order in the index");
        if (!layout.holds(tile)) return damaged_tile(tile, "it lies too far from the origin");
        if (offsets_[entry + 1] > records_end) return damaged_tile(tile, "it runs past the end of the file");
        if (tile.x != before.x) columns_.push_back(entry);
        before = tile;
    }
    columns_.push_back(count);
    if (offsets_.back() == records_end) return {};
    return damaged(records_end - offsets_.back(), " bytes of tiles are not in the index");
}

Result<> MeshFile::open(MeshReader& reader, bool every_section) {
    Vector<std::byte> content(index_.get_allocator());
    const Result<Vector<Extent>> found = read_extents(reader, content.get_allocator().resource());
    if (!found) return found.error();
    const std::span<const Extent> extents = *found;
    for (const Extent& other : extents.subspan(every_section ? std::size_t{known_count} : extents.size())) {
        if (auto read = read_section(reader, other, content); !read) return read;
    }
    if (auto read = read_section(reader, extents[settings_section], content); !read) return read;
    const Result<MeshSettings> settings = read_settings(content, needs_flags_);
    if (!settings) return settings.error();
    settings_ = *settings;

    if (auto read = read_section(reader, extents[index_section], index_); !read) return read;
    if (auto checked = check_index(extents[tiles_section].start, extents[tiles_section].size); !checked)
        return checked;
    if (auto read = read_section(reader, extents[atlas_section], content); !read) return read;
    if (!atlas_.adopt(content, tile_count())) return damaged("the atlas is damaged: a field is out of range");
    if (extents[coverage_section].start != 0) {
        if (auto read = read_section(reader, extents[coverage_section], content); !read) return read;
        if (!coverage_.read(content)) return damaged("the record of what the part covers is damaged");
    }
    if (extents[edits_section].start != 0) {
        if (auto read = read_section(reader, extents[edits_section], edits_); !read) return read;
    }
    if (extents[landmarks_section].start == 0) return {};
    if (auto read = read_section(reader, extents[landmarks_section], content); !read) return read;
    distances_start_ = extents[distances_section].start;
    if (landmarks_.adopt(content, tile_count(), extents[distances_section].size)) return {};
    return damaged("the search index is damaged: a field is out of range");
}

std::size_t MeshFile::bytes() const {
    return held_bytes(index_) + held_bytes(offsets_) + held_bytes(columns_) + atlas_.bytes() +
           landmarks_.bytes();
}

std::uint64_t MeshFile::checksum(std::uint32_t entry) const {
    return FieldReader(index_, (entry + 1) * tile_entry_size - checksum_size).u64();
}

std::uint32_t MeshFile::find(MeshTilePos tile) const {
    const std::uint32_t entry =
        first_not({0, tile_count()}, [&](std::uint32_t at) { return coord(at) < tile; });
    return entry < tile_count() && coord(entry) == tile ? entry : none;
}

Result<> MeshFile::read_record(MeshReader& reader, std::uint32_t entry, Vector<std::byte>& record) const {
    Result<> read = read_piece(reader, offsets_[entry], offsets_[entry + 1] - offsets_[entry], record);
    if (read && !landmarks_.empty()) {
        const std::uint64_t start = landmarks_.start_of(entry);
        read = read_piece(reader, distances_start_ + start, landmarks_.start_of(entry + 1) - start, record,
                          record.size());
    }
    if (read) return {};
    return Error(read.error().code(), "tile (", coord(entry).x, ", ", coord(entry).z,
                 ") could not be read: ", read.error().message());
}

Result<Owned<Tile>> MeshFile::decode(std::uint32_t entry, Bytes bytes, const MeshData& mesh,
                                     TileShape& shape) const {
    const MeshTilePos tile = coord(entry);
    const Bytes record = bytes.first(static_cast<std::size_t>(offsets_[entry + 1] - offsets_[entry]));
    const Bytes distances = bytes.subspan(record.size());
    const auto [record_hash, distances_hash] = hash_both(record, LandmarkDirectory::content_of(distances));
    if (checksum(entry) != record_hash) return damaged_tile(tile, "its checksum does not match");
    if (auto decoded = decode_tile(record, mesh.layout, shape); !decoded) {
        if (decoded.error().code() == ErrorCode::bad_data)
            return damaged_tile(tile, decoded.error().message());
        return Error(decoded.error().code(), "tile (", tile.x, ", ", tile.z,
                     "): ", decoded.error().message());
    }
    if (shape.coord != tile) return damaged_tile(tile, "its record is another tile's");
    Owned<Tile> made = mesh.make_tile(shape);
    made->checksum = checksum(entry);
    if (landmarks_.empty() || landmarks_.decode(distances, distances_hash, *made)) return made;
    return damaged_tile(tile, "its distances in the search index do not match");
}

void write_mesh_file(const MeshData& mesh, Bytes edits, Vector<std::byte>& file) {
    Vector<std::byte> settings(&mesh.memory);
    Vector<std::byte> index(&mesh.memory);
    Vector<std::byte> atlas(&mesh.memory);
    Vector<std::byte> records(&mesh.memory);
    write_settings(mesh.layout, mesh.filters().needs_flags(), ByteWriter(settings));
    write_atlas(mesh, ByteWriter(atlas));
    ByteWriter index_out(index);
    ByteWriter records_out(records);
    for (const Tile* tile : mesh.tiles().in_order()) {
        const std::size_t start = records.size();
        encode_tile(tile->shape, records_out);
        const Bytes record = Bytes(records).subspan(start);
        index_out.u32(static_cast<std::uint32_t>(tile->shape.coord.x));
        index_out.u32(static_cast<std::uint32_t>(tile->shape.coord.z));
        index_out.u32(count_of(record));
        index_out.u64(hash_bytes(record));
    }
    Vector<std::byte> landmarks(&mesh.memory);
    Vector<std::byte> distances(&mesh.memory);
    if (mesh.landmarks().count != 0) write_landmarks(mesh.landmarks(), mesh.tiles(), landmarks, distances);
    Vector<std::byte> coverage(&mesh.memory);
    if (mesh.coverage.is_part()) mesh.coverage.write(ByteWriter(coverage));
    write_container({settings, index, atlas, records, landmarks, distances, coverage, edits}, file);
}

}  // namespace wend::detail
