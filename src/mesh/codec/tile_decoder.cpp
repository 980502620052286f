#include "mesh/codec/barrier_record.hpp"
#include "mesh/codec/extensions.hpp"
#include "mesh/codec/link_record.hpp"
#include "mesh/codec/tile_codec.hpp"
#include "mesh/codec/tile_spelling.hpp"

namespace wend::detail {
namespace {

/// The twin of a side whose neighbour has not been read yet.
constexpr std::uint32_t awaited = Corner::seam - 1;

/// Each step returns what is wrong, or null.
class Decoder {
public:
    Decoder(std::span<const std::byte> record, const Layout& layout, TileShape& shape)
        : record_(record), in_(record), layout_(layout), shape_(shape) {}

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
        for (std::uint32_t left = in_.bounded(in_.remaining()); left > 0; --left) {
            const std::optional<Link> link = read_link(in_);
            if (!link) return "a link is cut short or out of range";
            shape_.links.push_back(*link);
        }
        if (in_.failed()) return "it is cut short";
        if (surfaces == 0) return "it is empty";
        if (!seams_are_on_edges()) return "a seam is not on the tile's edge";
        if (awaiting_ != 0) return "a polygon's neighbour is missing";
        if (!layout_.is_baked() && !has_countable_area(shape_))
            return "its polygons lie too deep on one another";
        return nullptr;
    }

    [[nodiscard]] std::span<const std::byte> rest() const { return record_.last(in_.remaining()); }

private:
    /// False if that is outside the tile.
    bool move_cursor() {
        const std::int64_t x = cursor_.x + in_.signed_varint();
        const std::int64_t z = cursor_.z + in_.signed_varint();
        if (std::min(x, z) < 0 || std::max(x, z) > layout_.tile_quanta) return false;
        cursor_ = {static_cast<std::int32_t>(x), static_cast<std::int32_t>(z)};
        return true;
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
                if (!move_cursor()) return "a facet is outside the tile";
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
        for (std::int32_t i = 0; i < surface.blocks.x * surface.blocks.z; ++i) {
            if (const char* fault = patch()) return fault;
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
        constexpr std::int64_t safe_height = 1 << 30;
        const std::span<const std::byte> bytes = rest();
        if (std::abs(height_) > safe_height) return false;
        std::byte bits{};
        for_each_node(nodes, row, height_, [&](std::size_t index, std::int64_t foretold) {
            bits |= bytes[index];
            const int coded = std::to_integer<int>(bytes[index]);
            return nodes[index] = static_cast<std::int32_t>(foretold + ((coded >> 1) ^ -(coded & 1)));
        });
        if (bits >= std::byte{0x80}) return false;
        in_ = ByteReader(bytes.subspan(nodes.size()));
        height_ = nodes[row - 1];
        return true;
    }

    const char* patch() {
        HeightPatch& patch = shape_.patches.emplace_back();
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
        const Polygon polygon{count_of(shape_.corners), in_.bounded(in_.remaining()),
                              count_of(shape_.surfaces) - 1};
        if (polygon.corner_count < 3) return "a polygon has under three corners";
        for (std::uint32_t i = 0; i < polygon.corner_count; ++i) {
            if (const char* fault = side(polygon)) return fault;
        }
        shape_.polygons.push_back(polygon);
        std::uint32_t before = count_of(shape_.corners) - 1;
        for (std::uint32_t corner = polygon.first_corner; corner < shape_.corners.size(); before = corner++) {
            if (const char* fault = position(shape_.corners[corner], shape_.corners[before], polygon))
                return fault;
        }
        return is_convex(shape_.corners_of(polygon)) ? nullptr : "a polygon is not convex";
    }

    const char* side(const Polygon& polygon) {
        const std::uint32_t code = in_.bounded(std::uint64_t{polygon.first_corner} + later_side);
        Corner& corner = shape_.corners.emplace_back();
        corner.polygon = count_of(shape_.polygons);
        if (code >= earlier_side) {
            corner.twin = polygon.first_corner - 1 - (code - earlier_side);
            std::uint32_t& answer = shape_.corners[corner.twin].twin;
            if (answer != awaited) return "a polygon's neighbour does not lead back to it";
            answer = count_of(shape_.corners) - 1;
            --awaiting_;
        } else {
            static constexpr std::array<std::uint32_t, earlier_side> twins{Corner::wall, Corner::seam,
                                                                           awaited};
            corner.twin = twins[code];
            awaiting_ += static_cast<std::uint32_t>(code == later_side);
        }
        return nullptr;
    }

    /// A corner that is shared with an earlier polygon takes its position from there.
    const char* position(Corner& corner, const Corner& before, const Polygon& polygon) {
        const bool ends_shared_side = before.twin < polygon.first_corner;
        if (corner.twin < polygon.first_corner) {
            corner.at = shape_.corners[shape_.next(corner.twin)].at;
            if (ends_shared_side && corner.at != shape_.corners[before.twin].at)
                return "neighbours disagree on a corner";
        } else if (ends_shared_side) {
            corner.at = shape_.corners[before.twin].at;
        } else {
            if (!move_cursor()) return "a corner is outside the tile";
            corner.at = cursor_;
        }
        cursor_ = corner.at;
        return nullptr;
    }

    [[nodiscard]] bool on_tile_edge(std::uint32_t corner) const {
        const Point a = shape_.corners[corner].at;
        const Point b = shape_.corners[shape_.next(corner)].at;
        const auto is_edge = [&](std::int32_t at) { return at == 0 || at == layout_.tile_quanta; };
        return layout_.is_baked() && ((a.x == b.x && is_edge(a.x)) || (a.z == b.z && is_edge(a.z)));
    }

    [[nodiscard]] bool seams_are_on_edges() const {
        for (std::uint32_t corner = 0; corner < shape_.corners.size(); ++corner) {
            if (shape_.corners[corner].twin == Corner::seam && !on_tile_edge(corner)) return false;
        }
        return true;
    }

    std::span<const std::byte> record_;
    ByteReader in_;
    const Layout& layout_;
    TileShape& shape_;
    std::int64_t height_ = 0;
    std::uint32_t height_count_ = 0;
    Point cursor_;
    std::uint32_t awaiting_ = 0;
};

}  // namespace

Result<> decode_tile(std::span<const std::byte> record, const Layout& layout, TileShape& shape) {
    shape.clear();
    Decoder decoder(record, layout, shape);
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
    return skip_extensions(rest, barriers ? barriers_extension : 0);
}

}  // namespace wend::detail
