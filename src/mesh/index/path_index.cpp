#include "mesh/index/path_index.hpp"

#include <atomic>
#include <bit>
#include "base/parallel.hpp"

#include "base/access.hpp"
#include "mesh/index/tile_flood.hpp"
#include "motion/cells/block.hpp"

namespace wend::detail {
namespace {

constexpr std::size_t least_polygons = 512;
constexpr std::size_t least_tiles = 9;

/// One block for one filter.
struct Priced {
    explicit Priced(Memory* memory) : block(memory) {}

    /// For a cell that may be out of date. False if it was not. `tile` may be null.
    bool renew(std::uint32_t member, const PricedGround& ground, const Tile* tile, TileFlood& flood,
               Memory* memory) {
        unmade &= ~(std::uint64_t{1} << member);
        Owned<TileCell>& cell = cells[member];
        if (tile == nullptr || (cell && cell->is_current(ground, flood.planner))) return false;
        cell = TileCell::make(ground, *tile, flood, memory);
        is_built = false;
        return true;
    }

    std::array<Owned<TileCell>, block_members> cells;
    std::uint64_t unmade = UINT64_MAX;  ///< A bit for each cell that may be out of date.
    CellBlock block;
    bool is_built = false;  ///< From those cells.
};

}  // namespace

/// A block's place.
struct PathIndex::Site {
    std::array<const Tile*, block_members> tiles{};
    std::uint32_t tile_count = 0;
    std::uint64_t version = 0;         ///< Of its latest change.
    mutable std::uint64_t recent = 0;  ///< A bit for each cell that has changed since `mend_ahead` came by.
    mutable std::mutex making;
    // For each layer.
    mutable std::array<Owned<Priced>, filter_count> priced;
    mutable std::array<std::atomic<const CellBlock*>, filter_count> ready{};
    mutable std::uint32_t unusable = 0;  ///< A bit for each.
};

PathIndex::PathIndex(const MeshTileStore& tiles, const Layout& layout, Memory* memory)
    : tiles_(tiles), layout_(layout), memory_(memory), sites_(memory), outdated_(memory) {}

PathIndex::~PathIndex() = default;

bool PathIndex::serves() const {
    return tiles_.polygon_count() >= least_polygons && tiles_.size() >= least_tiles;
}

std::uint32_t PathIndex::layer_of(const QueryFilter& filter) const {
    return static_cast<std::uint32_t>(std::ranges::find(layers_, filter.hash, &Layer::filter) -
                                      layers_.begin());
}

const CellBlock* PathIndex::make(const QueryFilter& filter, std::uint64_t name, const Site& site) const {
    const std::scoped_lock lock(site.making);
    const std::uint32_t layer = layer_of(filter);
    if (site.ready[layer] != nullptr || (site.unusable >> layer & 1U) != 0) return site.ready[layer];
    if (!site.priced[layer]) site.priced[layer] = make_owned<Priced>(memory_, memory_);
    Priced& priced = *site.priced[layer];
    TileFlood flood(memory_);
    std::array<const Cell*, block_members> cells{};
    bool is_whole = true;
    for (std::uint32_t member = 0; member < block_members && is_whole; ++member) {
        const Tile* const tile = site.tiles[member];
        if ((priced.unmade >> member & 1U) != 0)
            priced.renew(member, {tiles_, layout_, filter}, tile, flood, memory_);
        cells[member] = priced.cells[member].get();
        is_whole = tile == nullptr || cells[member] != nullptr;
    }
    priced.is_built = is_whole && (priced.is_built || priced.block.build(name, cells));
    if (priced.is_built) {
        site.ready[layer].store(&priced.block, std::memory_order_release);
    } else {
        site.unusable |= 1U << layer;
    }
    return site.ready[layer];
}

const CellBlock* PathIndex::block(const QueryFilter& filter, std::uint64_t name) const {
    const auto found = sites_.find(name);
    const std::uint32_t layer = layer_of(filter);
    if (found == sites_.end() || layer == filter_count) return nullptr;
    const CellBlock* const ready = found->second->ready[layer].load(std::memory_order_acquire);
    return ready != nullptr ? ready : make(filter, name, *found->second);
}

bool PathIndex::has_changed(const QueryFilter& filter, std::uint64_t name, std::uint64_t version) const {
    const auto found = sites_.find(name);
    const std::uint32_t layer = layer_of(filter);
    return found == sites_.end() || found->second->version > version ||
           (layer != filter_count && layers_[layer].version > version);
}

void PathIndex::prepare(std::span<const QueryFilter> filters, Jobs* jobs) const {
    if (!serves()) return;
    Vector<std::uint64_t> names(memory_);
    for (const auto& [name, site] : sites_) names.push_back(name);
    const auto make_all = [&](std::size_t index, std::size_t /*worker*/) {
        for (const QueryFilter& filter : filters) static_cast<void>(block(filter, names[index]));
    };
    if (jobs != nullptr) {
        parallel_for(*jobs, names.size(), make_all);
    } else {
        for (std::size_t index = 0; index < names.size(); ++index) make_all(index, 0);
    }
}

/// Only among some cells, a bit for each. False if that filter needs nothing more of the block.
bool PathIndex::mend_one(const QueryFilter& filter, std::uint64_t name, const Site& site,
                         std::uint64_t members) const {
    std::unique_lock lock(site.making);
    const std::uint32_t layer = layer_of(filter);
    if (!site.priced[layer] || site.ready[layer] != nullptr || (site.unusable >> layer & 1U) != 0)
        return false;
    Priced& priced = *site.priced[layer];
    TileFlood flood(memory_);
    while ((priced.unmade & members) != 0) {
        const auto member = static_cast<std::uint32_t>(std::countr_zero(priced.unmade & members));
        if (priced.renew(member, {tiles_, layout_, filter}, site.tiles[member], flood, memory_)) return true;
    }
    if (priced.unmade != 0) return true;
    lock.unlock();
    static_cast<void>(make(filter, name, site));
    return true;
}

void PathIndex::mend_ahead(const FilterTable& filters) const {
    const std::unique_lock lock(mending_, std::try_to_lock);
    if (!lock || outdated_.empty()) return;
    const auto next = outdated_.upper_bound(last_mended_);
    last_mended_ = next != outdated_.end() ? *next : *outdated_.begin();
    const Site& site = *sites_.find(last_mended_)->second;
    const std::uint64_t settled = ~std::exchange(site.recent, 0);
    const auto mend = [&](const QueryFilter& filter) {
        return mend_one(filter, last_mended_, site, settled);
    };
    if (std::ranges::none_of(filters.all(), mend)) outdated_.erase(last_mended_);
}

void PathIndex::forget(MeshTilePos coord) {
    const CellName name = cell_name(coord);
    const auto entry = sites_.try_emplace(name.block).first;
    if (!entry->second) entry->second = make_owned<Site>(memory_);
    Site& site = *entry->second;
    const Tile* const tile = tiles_.find(coord);
    const Tile* const before = std::exchange(site.tiles[name.member], tile);
    site.tile_count += (tile != nullptr ? 1 : 0) - (before != nullptr ? 1 : 0);
    if (site.tile_count == 0) {
        sites_.erase(entry);
        outdated_.erase(name.block);
        return;
    }
    site.version = version_;
    site.unusable = 0;
    for (std::size_t layer = 0; layer < filter_count; ++layer) {
        if (!site.priced[layer]) continue;
        if (site.recent == 0) outdated_.insert(name.block);
        site.recent |= std::uint64_t{1} << name.member;
        site.ready[layer].store(nullptr, std::memory_order_relaxed);
        site.priced[layer]->unmade |= std::uint64_t{1} << name.member;
        if (tile == before) continue;
        site.priced[layer]->cells[name.member].reset();
        site.priced[layer]->is_built = false;
    }
}

void PathIndex::keep_layers_of(const FilterTable& filters) {
    for (std::size_t layer = 0; layer < filter_count; ++layer) {
        std::optional<std::uint64_t>& hash = layers_[layer].filter;
        if (!hash || std::ranges::count(filters.all(), *hash, &QueryFilter::hash) != 0) continue;
        hash.reset();
        for (auto& [name, site] : sites_) {
            site->ready[layer] = nullptr;
            site->priced[layer].reset();
            site->unusable &= ~(1U << layer);
        }
    }
    for (const QueryFilter& filter : filters.all()) {
        if (layer_of(filter) != filter_count) continue;
        *std::ranges::find_if(layers_, [](const Layer& layer) { return !layer.filter; }) = {filter.hash,
                                                                                            version_};
    }
}

/// The gates on a seam depend on both of its tiles.
void PathIndex::follow(const MeshChanges& changes, const FilterTable& filters) {
    if (++version_ == 1 || changes.filters != 0) keep_layers_of(filters);
    const auto forget_round = [&](MeshTilePos coord) {
        for (int side = 0; side < side_count; ++side) {
            if (tiles_.find(beside(coord, side)) != nullptr) forget(beside(coord, side));
        }
    };
    for (const MeshTilePos coord : changes.places) forget(coord);
    for (const TileChange& change : changes.tiles) forget_round(change.coord);
    changes.links.for_each([&](const AnchoredLink& link, int /*change*/) {
        if (!may_move_gates(link.ends[0].at, link.ends[1].at, layout_)) return;
        for (const LinkAnchor& end : link.ends) forget_round(end.tile);
    });
}

}  // namespace wend::detail
