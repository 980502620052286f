// Off-mesh links as searches meet them: as arcs on the tiles, and as a list of those that beat walking.
#pragma once

#include "mesh/store/link_set.hpp"
#include "mesh/store/tile_store.hpp"

namespace wend::detail {

/// Takes the arcs of links as they were off the tiles that stay, and adds those of links as they are.
void write_link_arcs(const LinkChanges& changes, const Layout& layout, MeshTileStore& tiles);

/// The links that may be cheaper than a walk between their ends, under some filter. A* must allow for them.
class ShortcutLinks {
public:
    explicit ShortcutLinks(Memory* memory) : arcs_(memory), places_(memory) { least_rates_.fill(1); }

    /// One for each direction in which such a link can be taken, in no order that may decide a result. Only
    /// their positions, costs and areas are kept up to date.
    [[nodiscard]] std::span<const LinkArc> arcs() const { return arcs_; }
    /// Of those.
    [[nodiscard]] std::uint64_t hash() const { return hash_; }

    /// The links and the filters are as the changes left them. `repriced` says that some rate may differ.
    void follow(const LinkChanges& changes, std::span<const AnchoredLink> links,
                std::span<const QueryFilter> filters, bool repriced, const Layout& layout);

private:
    bool reprice(std::span<const QueryFilter> filters);
    [[nodiscard]] bool is_shortcut(const AnchoredLink& link, const Layout& layout) const;
    void count(const AnchoredLink& link, int change, const Layout& layout);
    void erase(std::uint64_t key);

    Vector<LinkArc> arcs_;
    std::pmr::set<std::pair<std::uint64_t, std::uint32_t>> places_;  ///< Each arc's hash, and its place.
    std::uint64_t hash_ = 0;
    /// Each area's rate over that of the cheapest ground, under the filter that favours it most.
    std::array<double, max_area + 1> least_rates_{};
};

}  // namespace wend::detail
