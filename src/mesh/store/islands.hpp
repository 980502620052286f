#pragma once

#include <map>

#include "mesh/store/group_table.hpp"
#include "mesh/store/tile_store.hpp"

namespace wend::detail {

/// What an edit did to the graph whose nodes are groups, by their numbers in the `GroupTable`.
struct GroupChanges {
    explicit GroupChanges(Memory* memory) : gone(memory), gone_borders(memory), come(memory) {}

    Vector<GroupTable::Row> gone;
    Vector<std::pair<std::uint32_t, std::uint32_t>> gone_borders;  ///< From one that has gone to any other.
    Vector<const Tile*> come;
};

/// The connected components of the ground that one mask admits, and which of them off-mesh links join. Each
/// group is labelled with its island. An edit relabels the smaller of two islands that it joins or parts, so
/// it costs nothing for the rest of the world. Reading changes nothing, so any number of threads may.
class Islands {
public:
    Islands(FilterMask mask, Memory* memory)
        : mask_(mask), nodes_(memory), islands_(memory), connections_(memory) {}

    [[nodiscard]] const FilterMask& mask() const { return mask_; }
    /// Above every island's number. The numbers depend on the mesh's past.
    [[nodiscard]] std::size_t limit() const { return islands_.size(); }

    [[nodiscard]] std::uint32_t island_of(const Tile& tile, std::uint32_t group) const {
        return nodes_[tile.first_group + group].island;
    }
    [[nodiscard]] std::uint32_t island_of(Place place) const {
        return island_of(*place.tile, place.face().group);
    }
    /// True for one group of each island.
    [[nodiscard]] bool leads_island(const Tile& tile, std::uint32_t group) const {
        return islands_[island_of(tile, group)].first == tile.first_group + group;
    }
    /// Twice the area, in square quanta.
    [[nodiscard]] std::int64_t size_of(std::uint32_t island) const { return islands_[island].size; }
    /// Calls `visit` once with each island that a link leads to from this one.
    template <class Visit>
    void for_each_connection(std::uint32_t island, Visit visit) const {
        for (auto at = connections_.lower_bound({island, 0});
             at != connections_.end() && at->first.first == island; ++at)
            visit(at->first.second);
    }

    /// Gives the groups that it has moved to another island. Their links still count as they were.
    Vector<std::uint32_t> follow(const GroupChanges& changes, const GroupTable& table,
                                 const MeshTileStore& tiles, Memory* scratch);
    /// Notes one link more or one fewer, with a count of 1 or -1, between the islands that its groups were
    /// last settled on.
    void count_link(const AnchoredLink& link, int count);
    /// Links from these groups now count for the islands that they are on.
    void settle(std::span<const std::uint32_t> moved) {
        for (const std::uint32_t group : moved) nodes_[group].settled_on = nodes_[group].island;
    }

private:
    class Mender;

    /// A group, in the ring of its island's.
    struct Node {
        std::uint32_t island = none;
        std::uint32_t settled_on = none;
        std::uint32_t next = none;
        std::uint32_t previous = none;
        std::uint32_t mark = none;  ///< For a `Mender`; `none` between edits.
        bool admitted = false;      ///< One that is not is an island by itself.
    };
    struct Island {
        std::int64_t size = 0;
        std::uint32_t groups = 0;
        std::uint32_t first = none;  ///< Of a spare number, the next spare one.
    };

    FilterMask mask_;
    Vector<Node> nodes_;
    Vector<Island> islands_;
    std::uint32_t spare_island_ = none;
    /// From one island to another: how many links lead there.
    std::pmr::map<std::pair<std::uint32_t, std::uint32_t>, std::int32_t> connections_;
};

}  // namespace wend::detail
