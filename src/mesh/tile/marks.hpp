#pragma once

#include "mesh/tile/tile.hpp"

namespace wend::detail {

/// A number for each polygon, portal or vertex of the tiles that one query touches, `none` until it is set.
/// Memory follows the tiles touched and clearing the numbers set, however large the mesh or its tiles.
class Marks {
public:
    explicit Marks(Memory* memory) : starts_(memory), touched_(memory), values_(memory), set_(memory) {}

    void reserve(std::size_t slots, std::size_t values) {
        starts_.reserve(slots);
        touched_.reserve(slots);
        values_.reserve(values);
        set_.reserve(values);
    }

    void clear(std::size_t slots) {
        for (const std::uint32_t slot : touched_) starts_[slot] = none;
        for (const std::uint32_t index : set_) values_[index] = none;
        touched_.clear();
        set_.clear();
        used_ = 0;
        allow_for(slots);
    }
    /// Tiles may have come since it was cleared.
    void allow_for(std::size_t slots) {
        if (starts_.size() < slots) starts_.resize(slots, none);
    }

    /// The index of one more number, which is no tile's.
    std::uint32_t add() {
        if (values_.size() == used_) values_.push_back(none);
        return used_++;
    }

    /// The index of the first of the tile's `count` numbers.
    std::uint32_t first_of(const Tile& tile, std::size_t count) {
        std::uint32_t& start = starts_[tile.slot];
        if (start == none) {
            start = used_;
            used_ += static_cast<std::uint32_t>(count);
            touched_.push_back(tile.slot);
            if (values_.size() < used_) values_.resize(used_, none);
        }
        return start;
    }

    /// Those of the tiles that have numbers.
    [[nodiscard]] std::span<const std::uint32_t> slots() const { return touched_; }

    std::uint32_t operator[](std::uint32_t index) const { return values_[index]; }
    void set(std::uint32_t index, std::uint32_t value) {
        if (values_[index] == none) set_.push_back(index);
        values_[index] = value;
    }

    /// True the first time that it is asked about a polygon.
    bool visit(Place place) {
        const std::uint32_t index = first_of(*place.tile, place.tile->faces.size()) + place.polygon;
        if (values_[index] != none) return false;
        set(index, 0);
        return true;
    }

private:
    Vector<std::uint32_t> starts_;  ///< For each slot.
    Vector<std::uint32_t> touched_;
    Vector<std::uint32_t> values_;
    Vector<std::uint32_t> set_;
    std::uint32_t used_ = 0;
};

}  // namespace wend::detail
