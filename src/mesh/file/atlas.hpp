// The graph of a whole world's connections, which stays in memory when its tiles do not. It is used in
// place, as the file spells it; docs/wend-format.md gives the layout.
#pragma once

#include <array>
#include <bit>
#include <ranges>

#include "base/bytes.hpp"
#include "base/containers.hpp"
#include "mesh/codec/tile_codec.hpp"

namespace wend::detail {

struct MeshData;

using Indices = std::ranges::iota_view<std::uint32_t, std::uint32_t>;

/// The first of `range` for which `before` is false. It must be true of all up to there, and of no others.
template <class Before>
std::uint32_t first_not(Indices range, Before before) {
    std::uint32_t low = *range.begin();
    for (auto high = static_cast<std::uint32_t>(low + range.size()); low < high;) {
        const std::uint32_t middle = low + (high - low) / 2;
        if (before(middle)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

class Atlas {
public:
    /// A node's `cover` splits its tile into this many squares a side, and its centre into `centre_steps`.
    static constexpr int cover_side = 8;
    static constexpr int centre_steps = 256;

    /// A group of a baked tile. A tile's nodes are in the order of its groups.
    struct Node {
        std::uint32_t entry;  ///< Its tile's place in the index.
        std::uint32_t arcs_end;
        std::uint64_t cover;  ///< Bit x + 8 z is set for each square that it touches.
        std::int32_t low;     ///< With `high`, bounds its heights, in cell heights.
        std::int32_t high;
        Point centre;
        std::uint8_t area;
        bool kept;  ///< Its island, over the whole world, is large enough.
    };

    /// Kinds from 0 to 3 cross that side of the tile.
    enum ArcKind : std::uint8_t { inner_arc = 4, link_arc };

    /// Both of the nodes that are joined have one.
    struct Arc {
        std::uint8_t kind;
        std::uint32_t target;  ///< A node, or for a `link_arc` a link.
        /// In quanta from the tile's corner: the stretch of a side, or x and z of a point on an inner border.
        std::int32_t first;
        std::int32_t second;
    };

    struct LinkEnd {
        std::uint32_t node;
        Point at;             ///< On the lattice.
        std::int32_t height;  ///< In cell heights.
    };

    struct BakedLink {
        std::uint64_t id;
        std::array<LinkEnd, 2> ends;
        std::uint32_t owner;  ///< The place in the index of the tile that holds it.
        float cost;           ///< Metres, before its area's cost.
        std::uint8_t area;
        bool two_way;
    };

    explicit Atlas(Memory* memory) : bytes_(memory) {}

    /// Takes a file's section, unless it is cut short or anything in it is out of range.
    [[nodiscard]] bool adopt(Vector<std::byte>& section, std::uint32_t tiles);

    [[nodiscard]] std::size_t bytes() const { return bytes_.capacity(); }
    [[nodiscard]] std::uint32_t node_count() const { return node_count_; }
    [[nodiscard]] bool has_links() const { return links_start_ < bytes_.size(); }
    [[nodiscard]] std::uint32_t link_count() const {
        return static_cast<std::uint32_t>((bytes_.size() - links_start_) / link_size);
    }
    [[nodiscard]] Indices nodes_of(std::uint32_t entry) const;
    [[nodiscard]] Indices arcs_of(std::uint32_t index) const {
        return {index == 0 ? 0 : node(index - 1).arcs_end, node(index).arcs_end};
    }

    [[nodiscard]] Node node(std::uint32_t index) const {
        FieldReader in(bytes_, header_size + index * atlas_node_size);
        return {in.u32(), in.u32(), in.u64(), in.i32(), in.i32(), {in.u8(), in.u8()}, in.u8(), in.u8() != 0};
    }
    [[nodiscard]] Arc arc(std::uint32_t index) const {
        FieldReader in(bytes_, arcs_start_ + index * atlas_arc_size);
        return {in.u8(), in.u32(), in.u16(), in.u16()};
    }
    [[nodiscard]] BakedLink link(std::uint32_t index) const;

private:
    static constexpr std::size_t header_size = 12;

    static constexpr std::size_t link_size = 50;

    Vector<std::byte> bytes_;
    std::uint32_t node_count_ = 0;
    std::size_t arcs_start_ = 0;
    std::size_t links_start_ = 0;
};

inline Vec3 position_of(const Atlas::LinkEnd& end, const Layout& layout) {
    return layout.to_world(end.at.vec(), end.height * layout.settings.cell_height);
}

/// For a mesh that no obstacle cuts and no flag marks. Added and closed links make no difference.
void write_atlas(const MeshData& mesh, ByteWriter out);

}  // namespace wend::detail
