#include "base/hash.hpp"
#include "mesh/codec/barrier_record.hpp"
#include "mesh/codec/extensions.hpp"
#include "mesh/codec/link_record.hpp"
#include "mesh/codec/lowness_record.hpp"
#include "mesh/codec/tile_codec.hpp"
#include "mesh/codec/tile_spelling.hpp"

namespace wend::detail {
namespace {

class Encoder {
public:
    Encoder(const TileShape& shape, ByteWriter& out) : shape_(shape), out_(out) {}

    void tile() {
        out_.signed_varint(shape_.coord.x);
        out_.signed_varint(shape_.coord.z);
        out_.varint(shape_.reliefs.empty() ? quanta_per_cell : 0);
        const std::span<const Surface> surfaces = shape_.surfaces;
        const auto is_own = [&](std::size_t index) {
            return index == 0 || !surfaces[index].shares_heights_with(surfaces[index - 1]);
        };
        std::size_t own = 0;
        for (std::size_t index = 0; index < surfaces.size(); ++index) own += is_own(index) ? 1 : 0;
        out_.varint(own);
        std::span<const Polygon> rest = shape_.polygons;
        for (std::uint32_t index = 0; index < surfaces.size(); ++index) {
            if (!is_own(index)) continue;
            surface(surfaces[index]);
            const auto end = std::ranges::find_if(rest, [&](const Polygon& one) {
                return !surfaces[one.surface].shares_heights_with(surfaces[index]);
            });
            out_.varint(static_cast<std::size_t>(end - rest.begin()));
            for (const Polygon& one : std::span(rest.begin(), end)) polygon(one);
            rest = {end, rest.end()};
        }
        out_.varint(shape_.links.size());
        for (const Link& link : shape_.links) write_link(link, out_);
        if (any_has_flags(shape_.links)) link_flags();
        if (shape_.barriers.are_known()) write_barriers(shape_.barriers, out_);
        write_lowness(shape_, out_);
        if (!any_has_size(shape_.links)) return;
        out_.varint(link_sizes_extension);
        out_.sized([&] { write_link_sizes(shape_.links, out_); });
    }

private:
    void link_flags() {
        Vector<std::byte> flags(shape_.links.get_allocator());
        ByteWriter flags_out(flags);
        write_link_flags(shape_.links, flags_out);
        write_extension(flags_extension, flags, out_);
    }

    void move_to(Point at) {
        out_.signed_varint(at.x - cursor_.x);
        out_.signed_varint(at.z - cursor_.z);
        cursor_ = at;
    }

    void relief(const Relief& relief) {
        out_.signed_varint(relief.low - std::exchange(height_, relief.low));
        out_.varint(std::int64_t{relief.high} - relief.low);
        out_.varint(relief.facet_count);
        for (const ReliefFacet& facet : shape_.facets_of(relief)) {
            for (std::size_t i = 0; i < 3; ++i) {
                move_to(facet.at[i]);
                out_.varint(std::int64_t{facet.heights[i]} - relief.low);
            }
        }
    }

    void surface(const Surface& surface) {
        out_.u8(surface.area);
        if (surface.has_relief()) {
            out_.varint(surface.flags);
            relief(shape_.reliefs[surface.first_patch]);
            return;
        }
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
            if (std::min(corner.twin, before->twin) >= polygon.first_corner) move_to(corner.at);
            cursor_ = corner.at;
            before = &corner;
        }
    }

    const TileShape& shape_;
    ByteWriter& out_;
    std::int64_t height_ = 0;
    Point cursor_;
};

}  // namespace

void encode_tile(const TileShape& shape, ByteWriter& out) { Encoder(shape, out).tile(); }

std::uint64_t checksum_of(const TileShape& shape, Vector<std::byte>& record) {
    record.clear();
    ByteWriter out(record);
    encode_tile(shape, out);
    return hash_bytes(record);
}

}  // namespace wend::detail
