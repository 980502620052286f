#include "base/raw_vector.hpp"
#include "base/scratch.hpp"
#include "base/simd.hpp"
#include "mesh/codec/barrier_record.hpp"
#include "mesh/codec/extensions.hpp"
#include "mesh/codec/link_record.hpp"
#include "mesh/codec/lowness_record.hpp"
#include "mesh/codec/tile_codec.hpp"
#include "mesh/codec/tile_spelling.hpp"

namespace wend::detail {
namespace {

/// Until its neighbour has been read, a side's twin is this plus the corner at which the side ends.
constexpr std::uint32_t awaited = 1U << 31U;
/// Above every corner's number, since a record has at most 1 GiB.
constexpr std::uint32_t corner_limit = 1U << 30U;

bool is_awaited(std::uint32_t twin) { return twin - awaited < corner_limit; }

/// A corner's position as one word, or `unplaced`. No position in a tile has the top bit set.
using Position = std::uint64_t;
constexpr Position unplaced = UINT64_MAX;

Position position_of(const Corner& corner) { return std::bit_cast<Position>(corner.at); }

/// Gives a corner whichever of two positions is known. Not 0 if both are, and they differ.
Position place(Corner& corner, Position one, Position other) {
    corner.at = std::bit_cast<Point>(one & other);
    return (one ^ other) & (((one | other) >> 63U) - 1);
}

/// Heights that are within this of 0 cannot leave their range in a surface of short steps.
constexpr std::int64_t safe_height = 1 << 30;
/// The nodes of the largest patch that `decode_coarse` takes.
constexpr std::size_t coarse_nodes = std::size_t{lanes} * lanes;

/// Whether the first `count` of some bytes are each a whole varint.
bool are_single(std::span<const std::byte, coarse_nodes> bytes, std::size_t count) {
    static constexpr auto top_bits = [] {
        std::array<std::byte, 2 * coarse_nodes> bits{};
        std::fill_n(bits.begin(), coarse_nodes, std::byte{0x80});
        return bits;
    }();
    const auto mask = std::span(top_bits).subspan(coarse_nodes - count).first<coarse_nodes>();
    return ((little_endian(bytes.first<8>()) & little_endian(mask.first<8>())) |
            (little_endian(bytes.last<8>()) & little_endian(mask.last<8>()))) == 0;
}

/// For a patch of at most four nodes each way, a byte each. It always does four rows of four, so that nothing
/// branches on the patch's size; what lies outside the patch is overwritten by the next row or patch.
void decode_coarse(std::span<const std::byte, coarse_nodes> bytes, std::size_t row, std::int32_t before,
                   std::span<std::int32_t, coarse_nodes> nodes) {
    const Int4 zero = splat(0);
    Int4 heights = splat(before);
    for (std::size_t line = 0; line < lanes; ++line) {
        const Int4 coded = load(reinterpret_cast<const std::uint8_t*>(&bytes[line * row]));
        Int4 rises = shift_right<1>(coded) ^ (zero - (coded & splat(1)));
        rises = rises + shuffle<4, 0, 1, 2>(rises, zero);
        rises = rises + shuffle<4, 5, 0, 1>(rises, zero);
        heights = heights + rises;
        std::memcpy(&nodes[line * row], &heights, sizeof heights);
    }
}

/// Each step returns what is wrong, or null.
class Decoder {
public:
    Decoder(std::span<const std::byte> record, const Layout& layout, TileShape& shape, Memory* scratch)
        : in_(record), layout_(layout), shape_(shape), listed_(scratch) {}

    const char* tile() {
        const std::int64_t x = in_.signed_varint();
        const std::int64_t z = in_.signed_varint();
        if (std::max(std::abs(x), std::abs(z)) > layout_.max_tile) return "it lies too far from the origin";
        shape_.coord = {static_cast<std::int32_t>(x), static_cast<std::int32_t>(z)};
        if (in_.varint() != (layout_.is_baked() ? quanta_per_cell : 0))
            return "its quantum is not the mesh's";
        if (!layout_.is_baked() && shape_.coord != MeshTilePos{})
            return "a mesh of polygons has only tile (0, 0)";
        const std::uint32_t surfaces = in_.bounded(in_.remaining());
        if (layout_.is_baked()) shape_.heights.resize(in_.remaining());  // A height takes a byte at least.
        for (std::uint32_t i = 0; i < surfaces; ++i) {
            if (const char* fault = surface()) return fault;
        }
        shape_.heights.resize(height_count_);
        shape_.corners.resize(corner_count_);
        for (std::uint32_t left = in_.bounded(in_.remaining()); left > 0; --left) {
            const std::optional<Link> link = read_link(in_);
            if (!link) return "a link is cut short or out of range";
            shape_.links.push_back(*link);
        }
        if (in_.failed()) return "it is cut short";
        if (surfaces == 0) return "it is empty";
        if (const char* fault = check_open_sides()) return fault;
        if (!layout_.is_baked() && !has_countable_area(shape_))
            return "its polygons lie too deep on one another";
        return nullptr;
    }

    [[nodiscard]] std::span<const std::byte> rest() const { return in_.rest(); }

private:
    /// False if that is outside the tile.
    bool read_step(ByteReader& in, Point from, Point& to) const {
        const std::int64_t x = from.x + in.signed_varint();
        const std::int64_t z = from.z + in.signed_varint();
        to = {static_cast<std::int32_t>(x), static_cast<std::int32_t>(z)};
        return std::max<std::uint64_t>(x, z) <= static_cast<std::uint64_t>(layout_.tile_quanta);
    }

    const char* relief(Surface& surface) {
        surface.first_patch = count_of(shape_.reliefs);
        surface.flags = static_cast<PolygonFlags>(in_.bounded(UINT16_MAX));
        height_ += in_.signed_varint();
        const std::uint32_t range = in_.bounded(UINT32_MAX);
        if (height_ < -INT32_MAX || height_ + range > INT32_MAX) return "a height is out of range";
        const Relief relief{count_of(shape_.facets), in_.bounded(in_.remaining()),
                            static_cast<std::int32_t>(height_), static_cast<std::int32_t>(height_ + range)};
        for (std::uint32_t left = relief.facet_count; left > 0; --left) {
            ReliefFacet& facet = shape_.facets.emplace_back();
            for (std::size_t i = 0; i < 3; ++i) {
                if (!read_step(in_, cursor_, cursor_)) return "a facet is outside the tile";
                facet.at[i] = cursor_;
                facet.heights[i] = static_cast<std::int32_t>(height_ + in_.bounded(range));
            }
            if (turn(facet.at[0], facet.at[1], facet.at[2]) <= 0) return "a facet does not face upward";
        }
        shape_.reliefs.push_back(relief);
        return relief.facet_count == 0 ? "a surface has no heights" : nullptr;
    }

    const char* patches(Surface& surface) {
        const std::int32_t side = (layout_.tile_cells + block_cells - 1) / block_cells;
        const auto within = [&](std::int32_t limit) { return static_cast<std::int32_t>(in_.bounded(limit)); };
        surface.first_patch = count_of(shape_.patches);
        surface.first_block = {within(side), within(side)};
        surface.blocks = {within(side - surface.first_block.x), within(side - surface.first_block.z)};
        const std::uint32_t heights_before = height_count_;
        const std::size_t count = static_cast<std::size_t>(surface.blocks.x) * surface.blocks.z;
        if (count > in_.remaining()) return "its heights are cut short";
        shape_.patches.resize(surface.first_patch + count);
        for (std::span<HeightPatch> left = std::span(shape_.patches).last(count);; left = left.subspan(1)) {
            left = left.subspan(read_coarse_patches(left));
            if (left.empty()) break;
            if (const char* fault = patch(left.front())) return fault;
        }
        return height_count_ == heights_before ? "a surface has no heights" : nullptr;
    }

    const char* surface() {
        Surface surface{.area = in_.u8()};
        if (surface.area < 1 || surface.area > max_area) return "an area is not from 1 to 62";
        if (const char* fault = layout_.is_baked() ? patches(surface) : relief(surface)) return fault;
        shape_.surfaces.push_back(surface);
        const std::uint32_t polygons = in_.bounded(max_index_count - shape_.polygons.size());
        for (std::uint32_t i = 0; i < polygons; ++i) {
            if (const char* fault = polygon()) return fault;
        }
        return polygons == 0 ? "a surface has no polygons" : nullptr;
    }

    bool patch_axis(PatchAxis& axis, std::uint32_t nodes, bool part) {
        const std::uint8_t extent = part ? in_.u8() : 16 * (block_cells - 1);
        axis = {static_cast<std::uint8_t>(extent % 16), static_cast<std::uint8_t>(extent / 16 + 1),
                static_cast<std::uint8_t>(nodes)};
        return axis.first + axis.cells <= block_cells && axis.nodes <= axis.cells;
    }

    /// The common case, far quicker: every height takes one byte, and none can leave the range.
    bool read_small_heights(std::span<std::int32_t> nodes, std::size_t row) {
        const std::span<const std::byte> bytes = rest();
        if (std::abs(height_) > safe_height) return false;
        std::byte bits{};
        for_each_node(nodes, row, height_, [&](std::size_t index, std::int64_t foretold) {
            bits |= bytes[index];
            const int coded = std::to_integer<int>(bytes[index]);
            return nodes[index] = static_cast<std::int32_t>(foretold + ((coded >> 1) ^ -(coded & 1)));
        });
        if (bits >= std::byte{0x80}) return false;
        in_.skip(nodes.size());
        height_ = nodes[row - 1];
        return true;
    }

    /// Reads for as long as they are of the commonest kind, a whole block of smooth ground. Gives how many.
    std::size_t read_coarse_patches(std::span<HeightPatch> patches) {
        if (std::abs(height_) > safe_height) return 0;
        constexpr std::uint32_t size_bits = 2 * (lanes - 1) + 32 * (lanes - 1);
        const std::span<std::int32_t> heights = shape_.heights;
        std::span<const std::byte> bytes = rest();
        std::uint32_t first = height_count_;
        auto height = static_cast<std::int32_t>(height_);
        std::size_t count = 0;
        for (; count < patches.size() && bytes.size() >= 2 + coarse_nodes; ++count) {
            const std::uint32_t code = std::to_integer<std::uint32_t>(bytes[0]) - 1;
            const auto columns = static_cast<std::uint8_t>(code / 2 % lanes + 1);
            const auto rows = static_cast<std::uint8_t>(code / 32 % lanes + 1);
            const std::uint32_t nodes = std::uint32_t{columns} * rows;
            // The first step, from the patch before, is often the only one of two bytes.
            const bool is_far = bytes[1] >= std::byte{0x80};
            const auto coded = bytes.subspan(is_far ? 2 : 1).first<coarse_nodes>();
            if ((code & ~size_bits) != 0 || !are_single(coded, nodes)) break;
            if (is_far) {
                const auto high = std::to_integer<std::uint32_t>(bytes[2]);
                height += to_signed((std::to_integer<std::uint32_t>(bytes[1]) & 0x7fU) | high << 7U) -
                          to_signed(high);
            }
            patches[count].first_height = first;
            patches[count].x = {0, block_cells, columns};
            patches[count].z = {0, block_cells, rows};
            decode_coarse(coded, columns, height, heights.subspan(first).first<coarse_nodes>());
            height = heights[first + columns - 1];
            first += nodes;
            bytes = bytes.subspan(nodes + (is_far ? 2 : 1));
        }
        in_.skip(in_.remaining() - bytes.size());
        height_count_ = first;
        height_ = height;
        return count;
    }

    const char* patch(HeightPatch& patch) {
        const std::uint32_t code = in_.bounded(512);
        if (code == 0) return in_.failed() ? "its heights are cut short" : nullptr;
        const bool part = (code - 1) % 2 != 0;
        if (!patch_axis(patch.x, (code - 1) / 2 % 16 + 1, part) ||
            !patch_axis(patch.z, (code - 1) / 32 + 1, part)) {
            return "a patch of heights does not fit its block";
        }
        if (patch.node_count() > in_.remaining()) return "its heights are cut short";
        patch.first_height = height_count_;
        const auto nodes = std::span(shape_.heights).subspan(height_count_, patch.node_count());
        height_count_ += patch.node_count();
        if (read_small_heights(nodes, patch.x.nodes)) return nullptr;
        bool in_range = true;
        for_each_node(nodes, patch.x.nodes, height_, [&](std::size_t index, std::int64_t foretold) {
            const std::int64_t height = foretold + in_.signed_varint();
            in_range = in_range && std::abs(height) <= INT32_MAX;
            return nodes[index] = static_cast<std::int32_t>(height);
        });
        if (in_.failed()) return "its heights are cut short";
        if (!in_range) return "a height is out of range";
        height_ = nodes[patch.x.nodes - 1];
        return nullptr;
    }

    const char* polygon() {
        const Polygon polygon{
            corner_count_, in_.bounded(std::min<std::size_t>(in_.remaining(), corner_limit - corner_count_)),
            count_of(shape_.surfaces) - 1};
        if (polygon.corner_count < 3) return "a polygon has under three corners";
        corner_count_ += polygon.corner_count;
        constexpr std::size_t spare = 64;  // So that most polygons find room.
        if (corner_count_ > shape_.corners.size()) shape_.corners.resize(corner_count_ + spare);
        if (polygon.corner_count > listed_.size()) listed_.resize(polygon.corner_count + spare);
        std::span<const std::uint32_t> unshared;
        if (const char* fault = sides(polygon, unshared)) return fault;
        if (!read_positions(polygon, unshared)) return "a corner is outside the tile";
        shape_.polygons.push_back(polygon);
        return is_convex(shape_.corners_of(polygon)) ? nullptr : "a polygon is not convex";
    }

    /// Places the corners that are shared with earlier polygons, and lists the others. What kind of side is
    /// next cannot be foreseen, so one that has no earlier twin goes through the same steps as its own.
    const char* sides(Polygon polygon, std::span<const std::uint32_t>& unshared) {
        Corner* const corners = shape_.corners.data();
        const std::uint32_t first = polygon.first_corner;
        const std::uint32_t end = first + polygon.corner_count;
        const std::uint32_t number = count_of(shape_.polygons);
        std::uint32_t* listed = listed_.data();
        ByteReader in = in_;
        Position reached = unplaced;  // The end of the side before.
        Position clashes = 0;
        for (std::uint32_t index = first; index < end; ++index) {
            const std::uint32_t code = in.bounded(first + later_side);
            const std::array<std::uint32_t, 4> twins{Corner::wall, Corner::seam, awaited + index + 1,
                                                     first + later_side - code};
            const std::uint32_t twin = twins[std::min<std::uint32_t>(code, earlier_side)];
            Corner& corner = corners[index];
            corner = {std::bit_cast<Point>(unplaced), awaited + index, number};
            Corner& other = corners[std::min(twin, index)];
            if (!is_awaited(other.twin)) return "a polygon's neighbour does not lead back to it";
            const Position start = position_of(corners[other.twin - awaited]);
            clashes |= place(corner, start, std::exchange(reached, position_of(other)));
            other.twin = index;
            corner.twin = twin;
            *listed = index;
            listed += position_of(corner) >> 63U;
        }
        in_ = in;
        // The last side ends at the first corner, which is listed already if the first side did not place it.
        std::uint32_t& last_twin = corners[end - 1].twin;
        last_twin -= polygon.corner_count * static_cast<std::uint32_t>(last_twin == awaited + end);
        const Position start = position_of(corners[first]);
        clashes |= place(corners[first], start, reached);
        unshared = {listed_.data() + ((start & ~reached) >> 63U), listed};
        return clashes == 0 ? nullptr : "neighbours disagree on a corner";
    }

    /// Each is a step from the corner before. False if one is outside the tile.
    bool read_positions(Polygon polygon, std::span<const std::uint32_t> unshared) {
        Corner* const corners = shape_.corners.data();
        ByteReader in = in_;
        for (const std::uint32_t index : unshared) {
            const Point& before = index == polygon.first_corner ? cursor_ : corners[index - 1].at;
            if (!read_step(in, before, corners[index].at)) return false;
        }
        in_ = in;
        cursor_ = corners[polygon.first_corner + polygon.corner_count - 1].at;
        return true;
    }

    [[nodiscard]] bool on_tile_edge(std::uint32_t corner) const {
        const Point a = shape_.corners[corner].at;
        const Point b = shape_.corners[shape_.next(corner)].at;
        const auto is_edge = [&](std::int32_t at) { return at == 0 || at == layout_.tile_quanta; };
        return layout_.is_baked() && ((a.x == b.x && is_edge(a.x)) || (a.z == b.z && is_edge(a.z)));
    }

    /// Those that are neither walls nor shared must be seams, on the tile's edge.
    const char* check_open_sides() {
        grow_to(listed_, corner_count_);
        const auto is_open = [](const Corner& corner, std::uint32_t) {
            return corner.twin - awaited < Corner::wall - awaited;
        };
        for (const std::uint32_t corner :
             corners_where(shape_, std::span(listed_).first(corner_count_), is_open)) {
            if (shape_.corners[corner].twin != Corner::seam) return "a polygon's neighbour is missing";
            if (!on_tile_edge(corner)) return "a seam is not on the tile's edge";
        }
        return nullptr;
    }

    ByteReader in_;
    const Layout& layout_;
    TileShape& shape_;
    std::int64_t height_ = 0;
    std::uint32_t height_count_ = 0;
    std::uint32_t corner_count_ = 0;
    Point cursor_;
    RawVector<std::uint32_t> listed_;  ///< Room for a list of corners.
};

}  // namespace

Result<> decode_tile(std::span<const std::byte> record, const Layout& layout, TileShape& shape) {
    shape.clear();
    Scratch<1024> scratch(shape.corners.get_allocator().resource());
    Decoder decoder(record, layout, shape, scratch.memory());
    if (const char* fault = decoder.tile()) return Error(ErrorCode::bad_data, fault);
    std::span<const std::byte> rest = decoder.rest();
    if (const auto flags = take_extension(flags_extension, rest)) {
        ByteReader in(*flags);
        read_link_flags(in, shape.links);
        if (in.failed() || in.remaining() != 0 || !any_has_flags(shape.links))
            return Error(ErrorCode::bad_data, "its links' flags do not match its links");
    }
    const auto barriers = take_extension(barriers_extension, rest);
    if (barriers && !read_barriers(*barriers, layout, shape.barriers))
        return Error(ErrorCode::bad_data, "a barrier is cut short or out of range");
    std::uint64_t last = barriers ? barriers_extension : 0;
    if (const auto lowness = take_extension(heights_extension, rest)) {
        if (!read_lowness(*lowness, layout, shape))
            return Error(ErrorCode::bad_data,
                         "its low ground does not match its polygons or the mesh's heights");
        last = heights_extension;
    }
    if (const auto sizes = take_extension(link_sizes_extension, rest)) {
        ByteReader in(*sizes);
        if (!read_link_sizes(in, shape.links) || in.remaining() != 0 || !any_has_size(shape.links))
            return Error(ErrorCode::bad_data, "its links' sizes do not match its links");
        last = link_sizes_extension;
    }
    return skip_extensions(rest, last);
}

}  // namespace wend::detail
