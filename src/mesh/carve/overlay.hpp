#pragma once

#include <map>
#include <optional>

#include "mesh/carve/stamp.hpp"

namespace wend::detail {

/// What one call of `NavMesh::set_flags` asked for, kept for ground that is baked later.
struct FlagRule {
    Box box;
    std::uint8_t area = 0;
    PolygonFlags flags = 0;

    friend bool operator==(const FlagRule& a, const FlagRule& b) {
        return a.box.min == b.box.min && a.box.max == b.box.max && a.area == b.area && a.flags == b.flags;
    }
};

/// What the game has laid over the baked tiles: obstacles and flags. It knows tiles by their coordinates,
/// so it outlasts them. Its memory all goes back once it is empty.
class Overlay {
public:
    using Stamps = std::pmr::map<std::uint64_t, Stamp>;
    using Flags = std::pmr::map<std::pair<MeshTilePos, std::uint32_t>, PolygonFlags>;

    explicit Overlay(Memory* memory);

    /// By serial: those that the tiles are cut by.
    [[nodiscard]] const Stamps& stamps() const { return stamps_; }
    /// By tile and baked polygon: the bits that differ from its surface's, where any do.
    [[nodiscard]] const Flags& flags() const { return flags_; }
    [[nodiscard]] bool has_flags_in(MeshTilePos tile) const {
        const auto first = flags_.lower_bound({tile, 0});
        return first != flags_.end() && first->first.first == tile;
    }
    /// Oldest first.
    [[nodiscard]] std::span<const FlagRule> rules() const { return rules_; }
    /// Null if there is none with that serial.
    [[nodiscard]] const Stamp* find(std::uint64_t serial) const;

    /// Adds, replaces or removes a stamp. Its tiles must then be cut again.
    void put(std::uint64_t serial, std::optional<Stamp> stamp, const Layout& layout);

    /// For ground that is not painted, `flags` are the bits that differ from its surface's.
    void set_flags(MeshTilePos tile, Piece piece, PolygonFlags flags);
    /// It drops the rules that this one makes needless.
    void add_rule(const FlagRule& rule);
    void set_rules(std::span<const FlagRule> rules);
    /// Gives a tile's faces their flags. False if they had them. With `see_through`, paint that has no flags
    /// takes those of the ground under it.
    bool apply_flags(Tile& tile, bool see_through) const;

    /// Replaces `out` with the stamps whose bounds touch a tile, by serial.
    void list_over(MeshTilePos tile, const Layout& layout, Vector<PlacedStamp>& out) const;

private:
    Stamps stamps_;
    Flags flags_;
    Vector<FlagRule> rules_;
    /// Each stamp, by serial, under each of its tiles, or once under `everywhere` if it has many.
    std::pmr::map<std::pair<MeshTilePos, std::uint64_t>, const Stamp*> listings_;
};

}  // namespace wend::detail
