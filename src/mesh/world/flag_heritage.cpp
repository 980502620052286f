#include "mesh/world/flag_heritage.hpp"

#include <numeric>
#include <utility>

#include "base/clip.hpp"
#include "mesh/geometry/hull.hpp"

namespace wend::detail {
namespace {

/// Positions are in quanta from the tile's low corner.
class Heritage {
public:
    Heritage(const Overlay& overlay, MeshTilePos tile, const Layout& layout, Memory* memory)
        : layout_(layout),
          origin_(Point{tile.x, tile.z}.vec() * layout.tile_quanta),
          rules_(memory),
          outline_(memory),
          spare_(memory) {
        for (const FlagRule& rule : overlay.rules()) {
            if (!rect_of(rule).empty()) rules_.push_back(rule);
        }
    }

    [[nodiscard]] bool has_rules() const { return !rules_.empty(); }

    PolygonFlags by_rule(const TileShape& shape, const Polygon& polygon) {
        const Surface& surface = shape.surfaces[polygon.surface];
        for (auto rule = rules_.rbegin(); rule != rules_.rend(); ++rule) {
            if (rule->area != surface.area) continue;
            trace(shape, polygon);
            clip_polygon(outline_, rect_of(*rule), spare_);
            Rect touched;
            for (const VecXZ point : outline_) touched.include(point);
            if (touched.empty()) continue;
            const HeightRange range = surface_range(shape, surface, touched, layout_);
            if (range.low <= rule->box.max.y && range.high >= rule->box.min.y) return rule->flags;
        }
        return 0;
    }

    bool succeeds(const TileShape& fresh, const Polygon& heir, const TileShape& old, const Polygon& polygon) {
        const Surface& surface = old.surfaces[polygon.surface];
        if (fresh.surfaces[heir.surface].area != surface.area) return false;
        trace(fresh, heir);
        VecXZ from = old.corners_of(polygon).back().at.vec();
        for (const Corner& corner : old.corners_of(polygon)) {
            clip_polygon(outline_, [&](VecXZ point) { return turn(from, corner.at.vec(), point); }, spare_);
            from = corner.at.vec();
        }
        double shared = 0;
        for (std::size_t i = 2; i < outline_.size(); ++i)
            shared += turn(outline_[0], outline_[i - 1], outline_[i]);
        const auto smaller = static_cast<double>(std::min(fresh.twice_area(heir), old.twice_area(polygon)));
        if (shared <= 0 || 2 * shared < smaller) return false;
        const VecXZ middle =
            std::accumulate(outline_.begin(), outline_.end(), VecXZ{}) * (1.0 / count_of(outline_));
        return std::abs(surface_height(fresh, fresh.surfaces[heir.surface], middle, layout_) -
                        surface_height(old, surface, middle, layout_)) < layout_.settings.walker.height;
    }

private:
    [[nodiscard]] Rect rect_of(const FlagRule& rule) const {
        const Rect tile{{}, Point{layout_.tile_quanta, layout_.tile_quanta}.vec()};
        return Rect{layout_.to_lattice(rule.box.min) - origin_, layout_.to_lattice(rule.box.max) - origin_}
            .grown(touch)
            .within(tile.grown(1));
    }

    void trace(const TileShape& shape, const Polygon& polygon) {
        outline_.clear();
        for (const Corner& corner : shape.corners_of(polygon)) outline_.push_back(corner.at.vec());
    }

    const Layout& layout_;
    VecXZ origin_;
    Vector<FlagRule> rules_;
    Vector<VecXZ> outline_;
    Vector<VecXZ> spare_;
};

}  // namespace

Vector<PolygonFlags> inherited_flags(const Overlay& overlay, const TileShape* old, const TileShape& fresh,
                                     const Layout& layout, Memory* memory) {
    Vector<PolygonFlags> flags(memory);
    Heritage heritage(overlay, fresh.coord, layout, memory);
    const auto first = overlay.flags().lower_bound({fresh.coord, 0});
    if (!heritage.has_rules() && (first == overlay.flags().end() || first->first.first != fresh.coord))
        return flags;
    for (const Polygon& polygon : fresh.polygons) flags.push_back(heritage.by_rule(fresh, polygon));
    // Clear ones go first, so that where a locked polygon and an open one become one, it is locked.
    for (const bool clear : {true, false}) {
        for (std::uint32_t number = 0; old != nullptr && number < old->polygons.size(); ++number) {
            const auto found = overlay.flags().find({fresh.coord, number});
            const PolygonFlags had = found == overlay.flags().end() ? 0 : found->second;
            const Polygon& polygon = old->polygons[number];
            if ((had == 0) != clear || had == heritage.by_rule(*old, polygon)) continue;
            for (std::uint32_t heir = 0; heir < fresh.polygons.size(); ++heir) {
                if (heritage.succeeds(fresh, fresh.polygons[heir], *old, polygon)) flags[heir] = had;
            }
        }
    }
    return flags;
}

}  // namespace wend::detail
