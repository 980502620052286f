// Where each polygon is narrow, for bodies of any radius. `clearance/gap_survey` explains and finds it.
#pragma once

#include <atomic>
#include <mutex>

#include "mesh/store/tile_store.hpp"

namespace wend::detail {

/// Clearances and places along a portal are stored in this many steps.
inline constexpr double gap_steps = UINT16_MAX;

/// A stretch of a portal over which the distance to the nearest wall rises once and falls once.
struct Gap {
    float peak;          ///< The part of the portal that comes before the farthest point from the walls.
    std::uint32_t edge;  ///< In the polygon's ring.
    /// Where it starts, stops rising, starts to fall and ends.
    std::array<std::uint16_t, 4> along;
    /// At its start, its peak and its end, in steps of the survey's range.
    std::array<std::uint16_t, 3> clearance;
};

/// A line across a polygon, no point of which is farther from a wall than `clearance`.
struct Pinch {
    /// `offset` is from the low corner of the polygon's bounds.
    [[nodiscard]] bool is_on_left(VecXZ offset) const { return x * offset.x + z * offset.z > level; }

    float x;
    float z;
    float level;
    std::uint16_t clearance;
};

struct PolygonGaps {
    std::span<const Gap> gaps;       ///< Round the ring.
    std::span<const Pinch> pinches;  ///< The narrowest first.
};

/// What a polygon was surveyed for.
struct SurveyScope {
    double range = 0;  ///< Quanta. A larger clearance counts as this.
    std::uint8_t most_lowness = 0;
    bool rounds_corners = false;

    friend bool operator==(const SurveyScope&, const SurveyScope&) = default;
};

/// Holds each polygon's gaps from when a search first needs them until an edit within their range. They
/// follow from the tiles alone, so no result depends on what it holds. Any number of threads may read and
/// add.
class GapCache {
public:
    explicit GapCache(Memory* memory) : memory_(memory), slots_(memory) {}
    GapCache(const GapCache&) = delete;
    GapCache& operator=(const GapCache&) = delete;
    ~GapCache();

    [[nodiscard]] std::optional<PolygonGaps> find(Place place, SurveyScope scope) const {
        const Layer* const layer = layer_of(*place.tile, scope);
        const Record* const record =
            layer != nullptr ? layer->records[place.polygon].load(std::memory_order_acquire) : nullptr;
        return record != nullptr ? std::optional(record->contents()) : std::nullopt;
    }
    /// Gives the copy that it keeps.
    PolygonGaps add(Place place, SurveyScope scope, PolygonGaps found) const;

    /// Forgets all that the changed tiles bear on.
    void follow(std::span<const TileChange> changes, const MeshTileStore& tiles, const Layout& layout);

private:
    /// Its gaps and then its pinches follow it in memory.
    struct Record {
        [[nodiscard]] PolygonGaps contents() const {
            const auto* const gaps = reinterpret_cast<const Gap*>(this + 1);
            return {{gaps, gap_count}, {reinterpret_cast<const Pinch*>(gaps + gap_count), pinch_count}};
        }
        [[nodiscard]] std::size_t bytes() const {
            return sizeof(Record) + gap_count * sizeof(Gap) + pinch_count * sizeof(Pinch);
        }

        std::uint32_t gap_count;
        std::uint32_t pinch_count;
    };
    /// One tile's records for one scope.
    struct Layer {
        Layer(const Tile& tile, SurveyScope wanted, Layer* older, Memory* memory)
            : scope(wanted), next(older), records(tile.faces.size(), memory), blocks(memory) {}

        SurveyScope scope;
        Layer* next;
        Vector<std::atomic<const Record*>> records;
        Vector<Vector<std::byte>> blocks;  ///< None grows past its capacity.
        std::size_t forgotten = 0;         ///< Records that still take room.
    };
    struct Slot {
        Slot() = default;
        Slot(Slot&& other) noexcept : layers(other.layers.load()) {}

        mutable std::atomic<Layer*> layers = nullptr;
    };

    [[nodiscard]] Layer* layer_of(const Tile& tile, SurveyScope scope) const {
        Layer* layer = slots_[tile.slot].layers.load(std::memory_order_acquire);
        while (layer != nullptr && layer->scope != scope) layer = layer->next;
        return layer;
    }
    void empty(const Slot& slot);
    void forget_near(const Tile& tile, const Rect& changed);

    Memory* memory_;
    Vector<Slot> slots_;
    mutable std::mutex adding_;
    mutable double longest_range_ = 0;  ///< Of all that it has held.
};

}  // namespace wend::detail
