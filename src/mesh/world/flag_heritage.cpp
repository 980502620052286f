#include "mesh/world/flag_heritage.hpp"

#include <numeric>
#include <ranges>
#include <utility>

#include "base/clip.hpp"
#include "mesh/geometry/hull.hpp"

namespace wend::detail {
namespace {

/// Positions are in quanta from the tile's low corner.
class Heritage {
public:
    Heritage(std::span<const FlagRule> rules, MeshTilePos tile, const Layout& layout, Memory* memory)
        : layout_(layout),
          origin_(Point{tile.x, tile.z}.vec() * layout.tile_quanta),
          rules_(memory),
          outline_(memory),
          spare_(memory) {
        for (const FlagRule& rule : rules) {
            if (!rect_of(rule).empty()) rules_.push_back(rule);
        }
    }

    [[nodiscard]] bool has_rules() const { return !rules_.empty(); }

    PolygonFlags by_rule(const TileShape& shape, const Polygon& polygon) {
        const FlagRule* const rule = latest_rule(shape, polygon);
        return rule != nullptr ? rule->flags : 0;
    }

    const FlagRule* latest_rule(const TileShape& shape, const Polygon& polygon) {
        const Surface& surface = shape.surfaces[polygon.surface];
        for (const FlagRule& rule : std::views::reverse(rules_)) {
            if (rule.area != surface.area) continue;
            trace(shape, polygon);
            clip_polygon(outline_, rect_of(rule), spare_);
            const Rect touched = bounds_of(outline_);
            if (touched.empty()) continue;
            const HeightRange range = surface_range(shape, surface, touched, layout_);
            if (range.low <= rule.box.max.y && range.high >= rule.box.min.y) return &rule;
        }
        return nullptr;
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

    /// In metres.
    [[nodiscard]] Box box_of(const TileShape& shape, const Polygon& polygon) const {
        Rect rect;
        for (const Corner& corner : shape.corners_of(polygon)) rect.include(corner.at.vec());
        const HeightRange range = surface_range(shape, shape.surfaces[polygon.surface], rect, layout_);
        return {layout_.to_world(rect.min + origin_, range.low - layout_.step_height()),
                layout_.to_world(rect.max + origin_, range.high + layout_.step_height())};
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

bool meet(const Box& a, const Box& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

/// Hands on the flags that the game gave one old polygon by itself.
void bequeath(Heritage& heritage, const TileShape& old, const Polygon& polygon, PolygonFlags flags,
              const TileShape& fresh, Inheritance& out) {
    const std::uint8_t area = old.surfaces[polygon.surface].area;
    const bool is_marked = area != 1;
    const Box box = heritage.box_of(old, polygon);
    bool has_heir = false;
    for (std::uint32_t number = 0; number < fresh.polygons.size(); ++number) {
        const Polygon& heir = fresh.polygons[number];
        if (fresh.surfaces[heir.surface].area != area) continue;
        const auto precedes = [&](const Polygon& one) { return heritage.succeeds(fresh, heir, old, one); };
        if (precedes(polygon) || (is_marked && meet(box, heritage.box_of(fresh, heir)) &&
                                  std::ranges::none_of(old.polygons, precedes))) {
            out.flags[number] = flags;
            has_heir = true;
        }
    }
    if (is_marked && !has_heir) out.rules.push_back({box, area, flags});
}

}  // namespace

Inheritance inherit_flags(const Overlay& overlay, const TileShape* old, const TileShape& fresh,
                          const Layout& layout, Memory* memory) {
    Inheritance out{Vector<PolygonFlags>(memory), Vector<FlagRule>(memory)};
    Heritage heritage(overlay.rules(), fresh.coord, layout, memory);
    if (!heritage.has_rules() && !overlay.has_flags_in(fresh.coord)) return out;
    for (const Polygon& polygon : fresh.polygons) out.flags.push_back(heritage.by_rule(fresh, polygon));
    // Clear ones go first, so that where a locked polygon and an open one become one, it is locked.
    for (const bool clear : {true, false}) {
        for (std::uint32_t number = 0; old != nullptr && number < old->polygons.size(); ++number) {
            const auto found = overlay.flags().find({fresh.coord, number});
            const PolygonFlags had = found == overlay.flags().end() ? 0 : found->second;
            const Polygon& polygon = old->polygons[number];
            if ((had == 0) == clear && had != heritage.by_rule(*old, polygon))
                bequeath(heritage, *old, polygon, had, fresh, out);
        }
    }
    return out;
}

Vector<std::uint32_t> polygons_reached(const FlagRule& rule, const TileShape& shape, const Layout& layout,
                                       Memory* memory) {
    Heritage heritage({&rule, 1}, shape.coord, layout, memory);
    Vector<std::uint32_t> reached(memory);
    for (std::uint32_t number = 0; number < shape.polygons.size(); ++number) {
        if (heritage.latest_rule(shape, shape.polygons[number]) != nullptr) reached.push_back(number);
    }
    return reached;
}

bool reaches(const FlagRule& rule, const Stamp& paint, const Layout& layout, Memory* memory) {
    if (paint.area != rule.area || paint.floors.low > rule.box.max.y || paint.floors.high < rule.box.min.y)
        return false;
    Vector<VecXZ> outline(paint.ring, memory);
    Vector<VecXZ> spare(memory);
    clip_polygon(outline, Rect{layout.to_lattice(rule.box.min), layout.to_lattice(rule.box.max)}, spare);
    return !outline.empty();
}

}  // namespace wend::detail
