#include "mesh/store/gap_cache.hpp"

namespace wend::detail {
namespace {

/// A block has room for about a quarter of a tile's records, within these bytes.
constexpr std::size_t block_bytes_a_polygon = 16;
constexpr std::size_t least_block_bytes = 256;
constexpr std::size_t most_block_bytes = 16384;

void append(std::span<const std::byte> bytes, Vector<std::byte>& out) {
    out.insert(out.end(), bytes.begin(), bytes.end());
}

}  // namespace

GapCache::~GapCache() {
    for (const Slot& slot : slots_) empty(slot);
}

PolygonGaps GapCache::add(Place place, SurveyScope scope, PolygonGaps found) const {
    const std::scoped_lock lock(adding_);
    const Tile& tile = *place.tile;
    Layer* layer = layer_of(tile, scope);
    if (layer == nullptr) {
        std::atomic<Layer*>& layers = slots_[tile.slot].layers;
        layer =
            std::pmr::polymorphic_allocator<>(memory_).new_object<Layer>(tile, scope, layers.load(), memory_);
        layers.store(layer, std::memory_order_release);
        longest_range_ = std::max(longest_range_, scope.range);
    }
    if (const Record* const known = layer->records[place.polygon].load()) return known->contents();

    const Record header{count_of(found.gaps), count_of(found.pinches)};
    if (layer->blocks.empty() ||
        layer->blocks.back().size() + header.bytes() > layer->blocks.back().capacity()) {
        const std::size_t usual =
            std::clamp(block_bytes_a_polygon * tile.faces.size(), least_block_bytes, most_block_bytes);
        layer->blocks.emplace_back().reserve(std::max(usual, header.bytes()));
    }
    Vector<std::byte>& block = layer->blocks.back();
    const auto* const record = reinterpret_cast<const Record*>(block.data() + block.size());
    append(std::as_bytes(std::span(&header, 1)), block);
    append(std::as_bytes(found.gaps), block);
    append(std::as_bytes(found.pinches), block);
    layer->records[place.polygon].store(record, std::memory_order_release);
    return record->contents();
}

void GapCache::empty(const Slot& slot) {
    for (Layer* layer = slot.layers.exchange(nullptr); layer != nullptr;)
        std::pmr::polymorphic_allocator<>(memory_).delete_object(std::exchange(layer, layer->next));
}

void GapCache::forget_near(const Tile& tile, const Rect& changed) {
    bool is_wasteful = false;
    for (Layer* layer = slots_[tile.slot].layers; layer != nullptr; layer = layer->next) {
        const Rect near = changed.grown(layer->scope.range + 1);
        for (std::size_t polygon = 0; polygon < tile.faces.size(); ++polygon) {
            if (tile.faces[polygon].bounds().within(near).empty()) continue;
            layer->forgotten += layer->records[polygon].exchange(nullptr) != nullptr ? 1 : 0;
        }
        is_wasteful = is_wasteful || layer->forgotten > tile.faces.size();
    }
    if (is_wasteful) empty(slots_[tile.slot]);
}

void GapCache::follow(std::span<const TileChange> changes, const MeshTileStore& tiles, const Layout& layout) {
    grow_to(slots_, tiles.slot_count());
    if (longest_range_ == 0) return;
    for (const TileChange& change : changes) {
        if (change.before) empty(slots_[change.before->slot]);
    }
    for (const TileChange& change : changes) {
        if (change.kind == TileChange::Kind::flags) continue;
        const Rect changed = layout.extent_of(change.coord);
        tiles.for_each_in(TileSpan::under(changed.grown(longest_range_ + 1), layout),
                          [&](const Tile& tile) { forget_near(tile, changed); });
    }
}

}  // namespace wend::detail
