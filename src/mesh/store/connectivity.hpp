#pragma once

#include "mesh/store/islands.hpp"
#include "mesh/store/link_set.hpp"

namespace wend::detail {

/// What can be reached from where: the islands under each distinct mask among a mesh's filters.
class Connectivity {
public:
    Connectivity(std::span<const FilterMask> masks, Memory* memory);

    [[nodiscard]] const Islands& islands(const QueryFilter& filter) const {
        return islands_[filter.mask_number];
    }
    [[nodiscard]] const Islands& unfiltered() const { return islands_[0]; }
    /// Above every tile's `first_group` plus any of its groups.
    [[nodiscard]] std::uint32_t group_limit() const { return groups_.limit(); }
    /// Those that some polygon has.
    [[nodiscard]] AreaMask areas() const { return groups_.areas(); }

    /// The tiles, masks and links are as the changes left them. It sets each tile's `first_group`.
    void follow(const MeshChanges& changes, MeshTileStore& tiles, std::span<const FilterMask> masks,
                const LinkSet& links);

private:
    [[nodiscard]] Memory* memory() const { return islands_.get_allocator().resource(); }
    void renumber(std::span<const TileChange> changes, GroupChanges& out);
    void follow_tiles(const MeshChanges& changes, const MeshTileStore& tiles, const LinkSet& links);
    void use_masks(std::span<const FilterMask> masks, const MeshTileStore& tiles, const LinkSet& links);

    GroupTable groups_;
    Vector<Islands> islands_;  ///< For each mask.
};

}  // namespace wend::detail
