#pragma once

#include <wend/mesh/link.hpp>

#include "mesh/tile/tile.hpp"

namespace wend::detail {

/// The ground that one end of a link stands on.
struct LinkAnchor {
    Place place;  ///< Its tile is null when no ground is in reach.
    VecXZ at;
    /// Of the place. They may be read after its tile has gone or has been regrouped.
    MeshTilePos tile;
    std::uint32_t group = 0;
};

/// An off-mesh link as a mesh holds it.
struct AnchoredLink {
    Link link;
    std::optional<MeshTilePos> owner;  ///< The tile that it was baked into.
    std::array<LinkAnchor, 2> ends{};
    bool open = true;
    std::optional<PolygonFlags> flags{};  ///< The link's own, unless the game has set others.
    bool touched = false;                 ///< By the edit that is being committed.

    [[nodiscard]] bool attached() const {
        return ends[0].place.tile != nullptr && ends[1].place.tile != nullptr;
    }
    [[nodiscard]] bool usable() const { return open && attached(); }
};

}  // namespace wend::detail
