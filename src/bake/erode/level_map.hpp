#pragma once

#include "bake/facets/facets.hpp"

namespace wend::detail {

/// Tells quickly that there is nothing near some place. For each block of two cells by two it has a bit for
/// each band of heights, and the bands go round and round.
class LevelMap {
public:
    using Bands = std::uint64_t;

    /// `band` is in metres.
    LevelMap(float band, Memory* memory) : bands_per_metre_(1 / band), blocks_(memory) {}

    void reset(const CellRange& cells) {
        low_ = cells.low;
        width_ = block_of(cells.high).x + 1;
        blocks_.assign(std::size_t{1} * width_ * (block_of(cells.high).z + 1), 0);
    }

    [[nodiscard]] Bands band_at(float y) const { return Bands{1} << (number_of(y) & 63); }
    void add(Point cell, Bands bands) { blocks_[block_of(cell).z * width_ + block_of(cell).x] |= bands; }

    /// False only if nothing was added at those levels in those cells, which must be in the map.
    [[nodiscard]] bool may_have(const CellRange& cells, Levels levels) const {
        const std::int32_t low = number_of(levels.low);
        const std::int32_t count = std::min(std::max(number_of(levels.high) - low, 0), 63);
        const Point first = block_of(cells.low);
        const Point last = block_of(cells.high);
        Bands bands = 0;
        for (std::int32_t z = first.z; z <= last.z; ++z) {
            const Bands* const row = &blocks_[std::size_t{1} * z * width_];
            bands |= row[first.x] | row[last.x] | row[(first.x + last.x) >> 1];
            for (std::int32_t x = first.x + 1; last.x - first.x > 2 && x < last.x; ++x) bands |= row[x];
        }
        return std::rotr(bands, low & 63) << (63 - count) != 0;
    }

private:
    [[nodiscard]] std::int32_t number_of(float y) const {
        constexpr float farthest = 1e8F;
        return static_cast<std::int32_t>(std::min(std::max(y * bands_per_metre_, -farthest), farthest));
    }
    [[nodiscard]] Point block_of(Point cell) const {
        return {(cell.x - low_.x) >> 1, (cell.z - low_.z) >> 1};
    }

    float bands_per_metre_;
    Point low_;
    std::int32_t width_ = 0;
    Vector<Bands> blocks_;
};

}  // namespace wend::detail
