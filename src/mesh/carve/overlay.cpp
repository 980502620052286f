#include "mesh/carve/overlay.hpp"

namespace wend::detail {

Overlay::Overlay(Memory* memory) : stamps_(memory), flags_(memory), rules_(memory), listings_(memory) {}

const Stamp* Overlay::find(std::uint64_t serial) const {
    const auto found = stamps_.find(serial);
    return found == stamps_.end() ? nullptr : &found->second;
}

void Overlay::put(std::uint64_t serial, std::optional<Stamp> stamp, const Layout& layout) {
    if (const auto old = stamps_.find(serial); old != stamps_.end()) {
        tiles_under(old->second, layout).for_each_listing([&](MeshTilePos tile) {
            listings_.erase({tile, serial});
        });
        stamps_.erase(old);
    }
    if (!stamp) return;
    const Stamp& placed = stamps_.emplace(serial, std::move(*stamp)).first->second;
    tiles_under(placed, layout).for_each_listing([&](MeshTilePos tile) {
        listings_[{tile, serial}] = &placed;
    });
}

void Overlay::set_flags(MeshTilePos tile, Piece piece, PolygonFlags flags) {
    if (piece.painter != 0) {
        stamps_.find(piece.painter)->second.flags = flags;
    } else if (flags != 0) {
        flags_[{tile, piece.source}] = flags;
    } else {
        flags_.erase({tile, piece.source});
    }
}

void Overlay::add_rule(const FlagRule& rule) {
    const auto is_below = [](Vec3 a, Vec3 b) { return a.x <= b.x && a.y <= b.y && a.z <= b.z; };
    std::erase_if(rules_, [&](const FlagRule& old) {
        return old.area == rule.area && is_below(rule.box.min, old.box.min) &&
               is_below(old.box.max, rule.box.max);
    });
    const auto overlaps = [&](const FlagRule& old) {
        return old.area == rule.area && is_below(rule.box.min, old.box.max) &&
               is_below(old.box.min, rule.box.max);
    };
    if (rule.flags != 0 || std::ranges::any_of(rules_, overlaps)) rules_.push_back(rule);
    if (rules_.empty()) reset_to_room(rules_, 0);
}

void Overlay::set_rules(std::span<const FlagRule> rules) {
    reset_to_room(rules_, rules.size());
    rules_.assign(rules.begin(), rules.end());
}

bool Overlay::apply_flags(Tile& tile, bool see_through) const {
    if (flags_.empty() && !tile.uncut && tile.flags_hash == 0) return false;
    const TileShape& baked = tile.baked();
    bool changed = false;
    for (std::uint32_t polygon = 0; polygon < tile.faces.size(); ++polygon) {
        const Piece piece = tile.piece(polygon);
        PolygonFlags wanted = piece.painter == 0 ? 0 : stamps_.find(piece.painter)->second.flags;
        if (piece.painter == 0 || (see_through && wanted == 0)) {
            wanted = baked.surfaces[baked.polygons[piece.source].surface].flags;
            const auto found = flags_.find({tile.shape.coord, piece.source});
            if (found != flags_.end()) wanted ^= found->second;
        }
        changed = std::exchange(tile.faces[polygon].flags, wanted) != wanted || changed;
    }
    if (changed) tile.regroup();
    return changed;
}

void Overlay::list_over(MeshTilePos tile, const Layout& layout, Vector<PlacedStamp>& out) const {
    out.clear();
    for (auto at = listings_.lower_bound({tile, 0}); at != listings_.end() && at->first.first == tile; ++at)
        out.push_back({at->first.second, at->second});
    const std::size_t small = out.size();
    for (auto at = listings_.begin(); at != listings_.end() && at->first.first == TileSpan::everywhere;
         ++at) {
        if (tiles_under(*at->second, layout).holds(tile)) out.push_back({at->first.second, at->second});
    }
    if (out.size() != small) std::ranges::sort(out, {}, &PlacedStamp::serial);
}

}  // namespace wend::detail
