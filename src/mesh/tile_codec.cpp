#include "mesh/tile_codec.hpp"

#include <wend/mesh/filter.hpp>

#include "mesh/link_record.hpp"

namespace wend::detail {
namespace {

/// How a side is coded. From `earlier` up, the excess says how many corners back its twin is, less one.
enum SideCode : std::uint8_t { wall_side, seam_side, later_side, earlier_side };

/// The twin of a side whose neighbour has not been read yet.
constexpr std::uint32_t awaited = Corner::seam - 1;

/// Calls `visit(index, foretold)` for each of a patch's nodes in turn, with its height as the nodes to the
/// left and above foretell it, and `visit` gives its true height. `before` foretells the first.
template <class Visit>
void for_each_node(std::span<const std::int32_t> nodes, std::size_t row, std::int64_t before, Visit visit) {
    for (std::size_t index = 0; index < row; ++index) before = visit(index, before);
    for (std::size_t start = row; start < nodes.size(); start += row) {
        std::int64_t rise = 0;  // Of the node to the left, over the one above it.
        for (std::size_t index = start; index < start + row; ++index) {
            const std::int64_t above = nodes[index - row];
            rise = visit(index, above + rise) - above;
        }
    }
}

class Encoder {
public:
    Encoder(const TileShape& shape, ByteWriter& out) : shape_(shape), out_(out) {}

    void tile() {
        out_.signed_varint(shape_.coord.x);
        out_.signed_varint(shape_.coord.z);
        out_.varint(quanta_per_cell);
        out_.varint(shape_.surfaces.size());
        std::span<const Polygon> rest = shape_.polygons;
        for (std::uint32_t index = 0; index < shape_.surfaces.size(); ++index) {
            surface(shape_.surfaces[index]);
            const auto end =
                std::ranges::find_if(rest, [&](const Polygon& one) { return one.surface != index; });
            out_.varint(static_cast<std::size_t>(end - rest.begin()));
            for (const Polygon& one : std::span(rest.begin(), end)) polygon(one);
            rest = {end, rest.end()};
        }
        out_.varint(shape_.links.size());
        for (const Link& link : shape_.links) write_link(link, out_);
    }

private:
    void surface(const Surface& surface) {
        out_.u8(surface.area);
        for (const std::int32_t value :
             {surface.first_block.x, surface.first_block.z, surface.blocks.x, surface.blocks.z}) {
            out_.varint(value);
        }
        for (std::int32_t i = 0; i < surface.blocks.x * surface.blocks.z; ++i) {
            patch(shape_.patches[surface.first_patch + i]);
        }
    }

    void patch(const HeightPatch& patch) {
        if (patch.x.cells == 0) {
            out_.varint(0);
            return;
        }
        const bool part = patch.x.cells != block_cells || patch.z.cells != block_cells;
        out_.varint(1 + (part ? 1 : 0) + 2 * (patch.x.nodes - 1) + 32 * (patch.z.nodes - 1));
        if (part) {
            for (const PatchAxis axis : {patch.x, patch.z}) {
                out_.u8(static_cast<std::uint8_t>(axis.first + 16 * (axis.cells - 1)));
            }
        }
        const auto nodes = std::span(shape_.heights).subspan(patch.first_height, patch.node_count());
        for_each_node(nodes, patch.x.nodes, height_, [&](std::size_t index, std::int64_t foretold) {
            out_.signed_varint(nodes[index] - foretold);
            return nodes[index];
        });
        height_ = nodes[patch.x.nodes - 1];
    }

    void polygon(const Polygon& polygon) {
        const std::span<const Corner> ring = shape_.corners_of(polygon);
        out_.varint(ring.size());
        for (const Corner& corner : ring) {
            if (corner.twin < polygon.first_corner) {
                out_.varint(earlier_side + (polygon.first_corner - 1 - corner.twin));
            } else if (corner.twin < Corner::seam) {
                out_.varint(later_side);
            } else {
                out_.varint(corner.twin == Corner::seam ? seam_side : wall_side);
            }
        }
        const Corner* before = &ring.back();
        for (const Corner& corner : ring) {
            if (std::min(corner.twin, before->twin) >= polygon.first_corner) {
                out_.signed_varint(corner.at.x - cursor_.x);
                out_.signed_varint(corner.at.z - cursor_.z);
            }
            cursor_ = corner.at;
            before = &corner;
        }
    }

    const TileShape& shape_;
    ByteWriter& out_;
    std::int64_t height_ = 0;
    Point cursor_;
};

/// Every turn is to the left or straight on, and the ring goes round once.
bool is_convex(std::span<const Corner> ring) {
    int laps = 0;
    Point a = ring[ring.size() - 2].at;
    Point b = ring.back().at;
    for (const Corner& corner : ring) {
        const Point c = corner.at;
        const std::int64_t bend = turn(a, b, c);
        if (bend < 0 || (bend == 0 && dot_from(b, a, c) >= 0)) return false;
        if (b < a && b < c) ++laps;
        a = b;
        b = c;
    }
    return laps == 1;
}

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
        if (in_.varint() != quanta_per_cell) return "its quantum is not a sixteenth of a cell";
        const std::uint32_t surfaces = in_.bounded(in_.remaining());
        for (std::uint32_t i = 0; i < surfaces; ++i) {
            if (const char* fault = surface()) return fault;
        }
        for (std::uint32_t left = in_.bounded(in_.remaining()); left > 0; --left) {
            const std::optional<Link> link = read_link(in_);
            if (!link) return "a link is cut short or out of range";
            shape_.links.push_back(*link);
        }
        if (in_.failed() || in_.remaining() != 0) return "its content does not fill its record exactly";
        if (surfaces == 0) return "it is empty";
        if (awaiting_ != 0) return "a polygon's neighbour is missing";
        return nullptr;
    }

private:
    const char* surface() {
        const std::int32_t side = (layout_.tile_cells + block_cells - 1) / block_cells;
        const auto within = [&](std::int32_t limit) { return static_cast<std::int32_t>(in_.bounded(limit)); };
        Surface surface{.first_patch = count_of(shape_.patches), .area = in_.u8()};
        surface.first_block = {within(side), within(side)};
        surface.blocks = {within(side - surface.first_block.x), within(side - surface.first_block.z)};
        if (surface.area < 1 || surface.area > max_area) return "an area is not from 1 to 62";
        const std::size_t heights_before = shape_.heights.size();
        for (std::int32_t i = 0; i < surface.blocks.x * surface.blocks.z; ++i) {
            if (const char* fault = patch()) return fault;
        }
        if (shape_.heights.size() == heights_before) return "a surface has no heights";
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
        const std::span<const std::byte> rest = record_.last(in_.remaining());
        if (rest.size() < nodes.size() || std::abs(height_) > safe_height) return false;
        std::byte bits{};
        for_each_node(nodes, row, height_, [&](std::size_t index, std::int64_t foretold) {
            bits |= rest[index];
            const int coded = std::to_integer<int>(rest[index]);
            return nodes[index] = static_cast<std::int32_t>(foretold + ((coded >> 1) ^ -(coded & 1)));
        });
        if (bits >= std::byte{0x80}) return false;
        in_ = ByteReader(rest.subspan(nodes.size()));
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
        patch.first_height = count_of(shape_.heights);
        shape_.heights.resize(shape_.heights.size() + patch.node_count());
        const auto nodes = std::span(shape_.heights).last(patch.node_count());
        if (read_small_heights(nodes, patch.x.nodes)) return nullptr;
        bool in_range = true;
        for_each_node(nodes, patch.x.nodes, height_, [&](std::size_t index, std::int64_t foretold) {
            const std::int64_t height = foretold + in_.signed_varint();
            in_range = in_range && std::abs(height) <= INT32_MAX;
            return nodes[index] = static_cast<std::int32_t>(height);
        });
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
        if (!is_convex(shape_.corners_of(polygon))) return "a polygon is not convex";
        for (std::uint32_t corner = polygon.first_corner; corner < shape_.corners.size(); ++corner) {
            if (shape_.corners[corner].twin == Corner::seam && !on_tile_edge(corner))
                return "a seam is not on the tile's edge";
        }
        return nullptr;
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
        } else if (code == later_side) {
            corner.twin = awaited;
            ++awaiting_;
        } else if (code == seam_side) {
            corner.twin = Corner::seam;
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
            const std::int64_t x = cursor_.x + in_.signed_varint();
            const std::int64_t z = cursor_.z + in_.signed_varint();
            if (std::min(x, z) < 0 || std::max(x, z) > layout_.tile_quanta)
                return "a corner is outside the tile";
            corner.at = {static_cast<std::int32_t>(x), static_cast<std::int32_t>(z)};
        }
        cursor_ = corner.at;
        return nullptr;
    }

    [[nodiscard]] bool on_tile_edge(std::uint32_t corner) const {
        const Point a = shape_.corners[corner].at;
        const Point b = shape_.corners[shape_.next(corner)].at;
        const auto is_edge = [&](std::int32_t at) { return at == 0 || at == layout_.tile_quanta; };
        return (a.x == b.x && is_edge(a.x)) || (a.z == b.z && is_edge(a.z));
    }

    std::span<const std::byte> record_;
    ByteReader in_;
    const Layout& layout_;
    TileShape& shape_;
    std::int64_t height_ = 0;
    Point cursor_;
    std::uint32_t awaiting_ = 0;
};

}  // namespace

void encode_tile(const TileShape& shape, ByteWriter& out) { Encoder(shape, out).tile(); }

Result<> decode_tile(std::span<const std::byte> record, const Layout& layout, TileShape& shape) {
    shape.clear();
    if (const char* fault = Decoder(record, layout, shape).tile()) return Error(ErrorCode::bad_data, fault);
    return {};
}

}  // namespace wend::detail
