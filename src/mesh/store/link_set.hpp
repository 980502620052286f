#pragma once

#include <map>
#include <set>

#include "mesh/store/filter_table.hpp"
#include "mesh/store/link_index.hpp"
#include "mesh/store/mesh_changes.hpp"

namespace wend::detail {

/// Finds the ground under links' ends.
class LinkGround {
public:
    /// On a position's own side of the walls, within `reach` metres across and up or down.
    [[nodiscard]] virtual LinkAnchor anchor_near(Vec3 position, double reach) const = 0;

protected:
    ~LinkGround() = default;
};

/// A mesh's off-mesh links. It changes nothing but itself: each call notes what it did in `log`,
/// which is complete after `finish`.
class LinkSet {
public:
    using Flags = std::pmr::map<std::uint64_t, PolygonFlags>;

    LinkSet(const Layout& layout, Memory* memory)
        : layout_(layout),
          links_(memory),
          index_(memory),
          closed_(memory),
          flags_(memory),
          touched_(memory) {}

    /// In no order that may decide a result.
    [[nodiscard]] std::span<const AnchoredLink> all() const { return links_; }
    /// By id, and then by all else.
    [[nodiscard]] Vector<const AnchoredLink*> in_order() const;
    /// Those that the game has added, by id.
    [[nodiscard]] Vector<Link> added() const;
    /// Places in `all`: the links with an end on one of some tiles, and perhaps a few others.
    [[nodiscard]] Vector<std::uint32_t> near(std::span<const MeshTilePos> tiles) const {
        return index_.concerning(tiles);
    }
    /// Whether the game has added a link with that id.
    [[nodiscard]] bool has_added(std::uint64_t id) const { return find_added(id) != none; }
    [[nodiscard]] const std::pmr::set<std::uint64_t>& closed() const { return closed_; }
    /// Those that the game has set, by id.
    [[nodiscard]] const Flags& flags() const { return flags_; }

    void add(const Link& link, std::optional<MeshTilePos> owner, const LinkGround& ground);
    /// For an id that it `has_added`.
    void remove(std::uint64_t id, LinkChanges& log);
    void set_open(std::uint64_t id, bool open, LinkChanges& log);
    void set_flags(std::uint64_t id, std::optional<PolygonFlags> flags, LinkChanges& log);
    /// For sorted places whose tiles have come, gone or changed. The links that were baked into them go, and
    /// ends in reach of them are anchored again.
    void leave_tiles(std::span<const MeshTilePos> changed, const LinkGround& ground, LinkChanges& log);
    void finish(LinkChanges& log);

private:
    [[nodiscard]] std::uint32_t find_added(std::uint64_t id) const;
    [[nodiscard]] std::optional<PolygonFlags> flags_of(const Link& link) const;
    void touch(std::uint32_t number, LinkChanges& log);
    void erase(std::uint32_t number, LinkChanges& log);

    const Layout& layout_;
    Vector<AnchoredLink> links_;
    LinkIndex index_;
    std::pmr::set<std::uint64_t> closed_;
    Flags flags_;
    Vector<std::uint32_t> touched_;  ///< Holds the number of each link that is, and perhaps others.
};

}  // namespace wend::detail
