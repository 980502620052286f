#pragma once

#include <utility>

#include "mesh/tile.hpp"

namespace wend::detail {

/// A number for each polygon or portal of the tiles that one query touches, `none` until it is set.
/// Memory and clearing follow the tiles touched, not the mesh.
class Marks {
public:
    explicit Marks(Memory* memory) : starts_(memory), touched_(memory), values_(memory) {}

    void reserve(std::size_t slots, std::size_t values) {
        starts_.reserve(slots);
        touched_.reserve(slots);
        values_.reserve(values);
    }

    void clear(std::size_t slots) {
        for (const std::uint32_t slot : touched_) starts_[slot] = none;
        touched_.clear();
        values_.clear();
        if (starts_.size() < slots) starts_.resize(slots, none);
    }

    /// The tile's `count` numbers, valid until another tile is asked for.
    std::uint32_t* of(const Tile& tile, std::size_t count) {
        std::uint32_t& start = starts_[tile.slot];
        if (start == none) {
            start = count_of(values_);
            touched_.push_back(tile.slot);
            values_.resize(values_.size() + count, none);
        }
        return values_.data() + start;
    }

    /// True the first time that it is asked about a polygon.
    bool visit(Place place) {
        return std::exchange(of(*place.tile, place.tile->faces.size())[place.polygon], 0) == none;
    }

private:
    Vector<std::uint32_t> starts_;  ///< For each slot.
    Vector<std::uint32_t> touched_;
    Vector<std::uint32_t> values_;
};

}  // namespace wend::detail
