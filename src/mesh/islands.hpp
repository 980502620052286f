#pragma once

#include "mesh/tile.hpp"

namespace wend::detail {

/// One bit an area.
using AreaMask = std::uint64_t;

inline bool has_area(AreaMask mask, unsigned area) { return (mask >> area & 1U) != 0; }

/// Which groups a walker can pass between when it keeps to some areas. Reading changes nothing, so any
/// number of threads may.
class Islands {
public:
    Islands(AreaMask allowed, Memory* memory) : allowed_(allowed), nodes_(memory) {}

    [[nodiscard]] AreaMask allowed() const { return allowed_; }

    [[nodiscard]] std::uint32_t island_of(const Tile& tile, std::uint32_t group) const {
        std::uint32_t node = tile.first_group + group;
        while (nodes_[node].parent != node) node = nodes_[node].parent;
        return node;
    }
    [[nodiscard]] std::uint32_t island_of(Place place) const {
        return island_of(*place.tile, place.face().group);
    }
    /// Twice the area, in square quanta.
    [[nodiscard]] std::int64_t size_of(std::uint32_t island) const { return nodes_[island].size; }

    void clear() { nodes_.clear(); }

    /// Tiles are added in the order of their `first_group`.
    void add_groups(const Tile& tile) {
        for (const Group& group : tile.groups) nodes_.push_back({group.size, count_of(nodes_)});
    }

    void join(const Tile& tile, std::uint32_t group, const Tile& other, std::uint32_t other_group) {
        if (!has_area(allowed_, tile.groups[group].area) ||
            !has_area(allowed_, other.groups[other_group].area))
            return;
        std::uint32_t large = island_of(tile, group);
        std::uint32_t small = island_of(other, other_group);
        if (large == small) return;
        if (nodes_[large].size < nodes_[small].size) std::swap(large, small);
        nodes_[small].parent = large;
        nodes_[large].size += nodes_[small].size;
    }

private:
    struct Node {
        std::int64_t size;
        std::uint32_t parent;
    };

    AreaMask allowed_;
    Vector<Node> nodes_;
};

}  // namespace wend::detail
