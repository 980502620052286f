#include "bake/given_links.hpp"

#include <wend/base/memory.hpp>

#include <map>

#include "bake/diagnosis.hpp"
#include "base/access.hpp"

namespace wend::detail {
namespace {

class Owners {
public:
    Owners(const GroundData& ground, const Layout& layout, const CellRange& range,
           std::span<TileShape* const> shapes, Memory* memory)
        : ground_(ground),
          layout_(layout),
          range_(range),
          shapes_(shapes),
          memory_(memory),
          outside_(memory) {}

    /// Null for a tile that is empty or out of the range.
    [[nodiscard]] TileShape* shape_at(MeshTilePos tile) const {
        const auto found = std::ranges::lower_bound(shapes_, tile, {}, &TileShape::coord);
        return found != shapes_.end() && (*found)->coord == tile ? *found : nullptr;
    }

    Result<std::optional<MeshTilePos>> find(MeshTilePos home, const CellRange& near) {
        Vector<MeshTilePos> tiles(1, home, memory_);
        for (std::int32_t x = near.low.x; x <= near.high.x && shape_at(home) == nullptr; ++x) {
            for (std::int32_t z = near.low.z; z <= near.high.z; ++z) tiles.push_back({x, z});
        }
        for (const MeshTilePos tile : tiles) {
            const Result<bool> has = has_polygons(tile);
            if (!has.ok()) return has.error();
            if (*has) return std::optional(tile);
        }
        return std::optional<MeshTilePos>();
    }

private:
    Result<bool> has_polygons(MeshTilePos tile) {
        if (range_.holds({tile.x, tile.z}) || !layout_.holds(tile)) return shape_at(tile) != nullptr;
        if (const auto known = outside_.find(tile); known != outside_.end()) return known->second;
        if (!baker_) baker_ = make_owned<TileBaker>(memory_, ground_, layout_, memory_);
        Vector<Source> sources(memory_);
        bin_tile(ground_, baker_->frame(), tile, sources);
        if (auto baked = baker_->bake(tile, sources); !baked) return baked.error();
        return outside_[tile] = !baker_->shape().polygons.empty();
    }

    const GroundData& ground_;
    const Layout& layout_;
    CellRange range_;
    std::span<TileShape* const> shapes_;
    Memory* memory_;
    std::pmr::map<MeshTilePos, bool> outside_;
    Owned<TileBaker> baker_;
};

}  // namespace

CellRange tiles_in_reach(Vec3 end, const Link& link, const Layout& layout) {
    const Rect near = Rect::around(layout.to_lattice(end), link.reach * layout.quanta_per_metre + 1);
    const MeshTilePos low = layout.tile_at(near.min);
    const MeshTilePos high = layout.tile_at(near.max);
    return {{low.x, low.z}, {high.x, high.z}};
}

Result<> place_given_links(const GroundData& ground, const Layout& layout, const CellRange& range,
                           std::span<TileShape* const> shapes, BakeObserver* observer, Memory* memory) {
    Owners owners(ground, layout, range, shapes, memory);
    for (const Link& link : ground.links) {
        const CellRange near = tiles_in_reach(link.from, link, layout);
        if (near.within(range).empty()) continue;
        const MeshTilePos home = layout.tile_at(layout.to_lattice(link.from));
        const Result<std::optional<MeshTilePos>> owner = owners.find(home, near);
        if (!owner) return owner.error();
        if (const std::optional<MeshTilePos> tile = *owner) {
            if (TileShape* shape = owners.shape_at(*tile)) shape->links.push_back(link);
        } else if (observer != nullptr && range.holds({home.x, home.z})) {
            warn_of_loose_end(link, 0, "it is left out", *observer);
        }
    }
    return {};
}

}  // namespace wend::detail
