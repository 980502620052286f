#pragma once

#include <map>

#include "mesh/file/atlas.hpp"
#include "mesh/world/mesh_data.hpp"

namespace wend::detail {

/// The flags that the game's links were baked with, which the atlas lacks. The tiles that hold such links are
/// read once, when some filter first tests flags.
class BakedLinkFlags {
public:
    explicit BakedLinkFlags(Memory* memory) : flags_(memory), unread_(memory) {}

    /// After each edit. It stops at a tile that cannot be read, and tries that last the next time.
    void follow(const MeshData& mesh);
    [[nodiscard]] std::size_t unread_count() const { return unread_.size(); }
    /// Whether what is known of its own flags bans a link.
    [[nodiscard]] bool bans(const FilterMask& mask, const Atlas::BakedLink& link) const;

private:
    void list_owners(const Atlas& atlas);
    bool read(const MeshData& mesh, std::uint32_t entry);

    /// By the entry of a link's tile, and its id.
    std::pmr::multimap<std::pair<std::uint32_t, std::uint64_t>, std::optional<PolygonFlags>> flags_;
    Vector<std::uint32_t> unread_;
    bool is_needed_ = false;
};

}  // namespace wend::detail
