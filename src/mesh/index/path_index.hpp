#pragma once

#include <wend/base/jobs.hpp>

#include <map>
#include <set>

#include "mesh/store/filter_table.hpp"
#include "mesh/store/tile_store.hpp"

namespace wend::detail {

class CellBlock;

/// The search index: an overlay whose cells are the tiles, in square blocks, priced for each distinct filter.
/// An edit drops the cells that it changes, and a block is made again when a search next needs it. All of it
/// follows from the tiles alone, so no result depends on what it holds. Any number of threads may use it.
class PathIndex {
public:
    PathIndex(const MeshTileStore& tiles, const Layout& layout, Memory* memory);
    PathIndex(const PathIndex&) = delete;
    PathIndex& operator=(const PathIndex&) = delete;
    ~PathIndex();

    /// False for a mesh that is searched as quickly without it.
    [[nodiscard]] bool serves() const;

    /// For one of the mesh's numbered filters. Null if it holds no tile, or one that is too intricate. It
    /// lasts until the mesh is edited.
    [[nodiscard]] const CellBlock* block(const QueryFilter& filter, std::uint64_t name) const;
    /// Counts the edits that it has followed.
    [[nodiscard]] std::uint64_t version() const { return version_; }
    /// Whether a block that was given at an earlier version is gone.
    [[nodiscard]] bool has_changed(const QueryFilter& filter, std::uint64_t name,
                                   std::uint64_t version) const;

    /// Makes every block for these filters now. `jobs` may be null.
    void prepare(std::span<const QueryFilter> filters, Jobs* jobs) const;

    /// Makes one cell or one block's tables that edits have outdated, so that a search seldom has many to
    /// make. It is called once a frame, and leaves a cell that has changed since it last came by.
    void mend_ahead(const FilterTable& filters) const;

    void follow(const MeshChanges& changes, const FilterTable& filters);

private:
    struct Site;
    /// The blocks of all the filters that are alike.
    struct Layer {
        std::optional<std::uint64_t> filter;  ///< Their hash.
        std::uint64_t version = 0;            ///< At which it began.
    };

    [[nodiscard]] std::uint32_t layer_of(const QueryFilter& filter) const;
    [[nodiscard]] const CellBlock* make(const QueryFilter& filter, std::uint64_t name,
                                        const Site& site) const;
    [[nodiscard]] bool mend_one(const QueryFilter& filter, std::uint64_t name, const Site& site,
                                std::uint64_t members) const;
    void forget(MeshTilePos coord);
    void keep_layers_of(const FilterTable& filters);

    const MeshTileStore& tiles_;
    const Layout& layout_;
    Memory* memory_;
    std::pmr::map<std::uint64_t, Owned<Site>> sites_;
    std::array<Layer, filter_count> layers_;
    std::uint64_t version_ = 0;
    mutable std::mutex mending_;
    mutable std::pmr::set<std::uint64_t>
        outdated_;  ///< Blocks that had been made, and have been edited since.
    mutable std::uint64_t last_mended_ = 0;
};

}  // namespace wend::detail
