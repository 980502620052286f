// A split is found by searching from each side at once until one runs out (Even and Shiloach, 1981).
#include "mesh/store/islands.hpp"

#include "base/union_find.hpp"

namespace wend::detail {

/// The work of one edit.
class Islands::Mender {
public:
    Mender(Islands& owner, const GroupTable& table, const MeshTileStore& tiles, Memory* scratch)
        : moved(scratch),
          owner_(owner),
          nodes_(owner.nodes_),
          islands_(owner.islands_),
          table_(table),
          tiles_(tiles),
          sets_(scratch),
          rims_(scratch),
          heirs_(scratch),
          reached_(scratch),
          fronts_(scratch) {}

    /// Takes groups out, and notes which of those that stay were joined through them.
    void remove(const GroupChanges& changes) {
        std::uint32_t count = 0;
        for_each_in(changes.gone, [&](std::uint32_t group) { nodes_[group].mark = count++; });
        sets_.reset(count);
        for (const auto& [gone, other] : changes.gone_borders) {
            if (!nodes_[gone].admitted || !nodes_[other].admitted) continue;
            if (nodes_[other].mark == none) {
                rims_.emplace_back(nodes_[gone].mark, other);
            } else {
                sets_.join(nodes_[gone].mark, nodes_[other].mark);
            }
        }
        for (auto& rim : rims_) rim.first = sets_.find(rim.first);
        sort_and_drop_repeats(rims_);
        for_each_in(changes.gone, [&](std::uint32_t group) {
            leave_island(group);
            nodes_[group] = {};
        });
    }

    void add(std::span<const Tile* const> tiles) {
        for (const Tile* tile : tiles) {
            for (std::uint32_t i = 0; i < tile->groups.size(); ++i) {
                nodes_[tile->first_group + i].admitted = owner_.mask_.admits(tile->groups[i]);
                enter_island(tile->first_group + i, new_island());
            }
        }
        for (const Tile* tile : tiles) {
            for (const GroupBorder& border : tile->borders)
                join(tile->first_group + border.group, beyond(border));
        }
    }

    /// Gives its own island to each part that has come loose.
    void split() {
        for (auto first = rims_.begin(); first != rims_.end();) {
            const std::uint32_t set = first->first;
            for (; first != rims_.end() && first->first == set; ++first) reach(heir_of(first->second), none);
            search();
        }
    }

    Vector<std::uint32_t> moved;

private:
    /// One of the searches that run side by side. Those that meet go on as one.
    struct Front {
        std::uint32_t waiting = 0;    ///< Groups that it has yet to look beyond.
        std::uint32_t island = none;  ///< Its new one, once it has run out.
    };

    template <class Visit>
    static void for_each_in(std::span<const GroupTable::Row> rows, Visit visit) {
        for (const GroupTable::Row row : rows) {
            for (std::uint32_t i = 0; i < row.count; ++i) visit(row.first + i);
        }
    }

    [[nodiscard]] std::uint32_t beyond(const GroupBorder& border) const {
        return table_.row_in(border.other_tile).first + border.other_group;
    }

    std::uint32_t new_island() {
        if (owner_.spare_island_ != none)
            return std::exchange(owner_.spare_island_, islands_[owner_.spare_island_].first);
        islands_.emplace_back();
        return count_of(islands_) - 1;
    }

    void enter_island(std::uint32_t group, std::uint32_t number) {
        Island& island = islands_[number];
        Node& node = nodes_[group];
        if (node.island == node.settled_on) moved.push_back(group);
        node.island = number;
        island.size += table_.size_of(group);
        if (island.groups++ == 0) {
            node.next = node.previous = island.first = group;
            return;
        }
        node.next = island.first;
        node.previous = std::exchange(nodes_[island.first].previous, group);
        nodes_[node.previous].next = group;
    }

    void leave_island(std::uint32_t group) {
        const Node& node = nodes_[group];
        Island& island = islands_[node.island];
        nodes_[node.next].previous = node.previous;
        nodes_[node.previous].next = node.next;
        island.size -= table_.size_of(group);
        island.first = --island.groups == 0 ? std::exchange(owner_.spare_island_, node.island) : node.next;
    }

    void move(std::uint32_t group, std::uint32_t island) {
        leave_island(group);
        enter_island(group, island);
    }

    void join(std::uint32_t one, std::uint32_t other) {
        std::uint32_t small = nodes_[one].island;
        std::uint32_t large = nodes_[other].island;
        if (small == large || !nodes_[one].admitted || !nodes_[other].admitted) return;
        if (islands_[large].groups < islands_[small].groups) std::swap(large, small);
        while (islands_[small].groups != 0) move(islands_[small].first, large);
    }

    /// What was joined through a part that has come loose may have come apart as well, so a group that
    /// stayed behind stands in for that part.
    [[nodiscard]] std::uint32_t heir_of(std::uint32_t group) const {
        for (const auto& [island, heir] : heirs_) group = nodes_[group].island == island ? heir : group;
        return group;
    }

    /// With no front, the group starts one.
    void reach(std::uint32_t group, std::uint32_t front) {
        if (nodes_[group].mark != none) return;
        if (front == none) {
            front = count_of(fronts_);
            fronts_.emplace_back();
        }
        nodes_[group].mark = front;
        ++fronts_[front].waiting;
        reached_.push_back(group);
    }

    /// Gives how many fronts have ended, by meeting another or by running out.
    std::uint32_t look_beyond(std::uint32_t group, std::uint32_t live) {
        const Tile& tile = tiles_.in_slot(table_.slot_of(group));
        std::uint32_t front = sets_.find(nodes_[group].mark);
        std::uint32_t ended = 0;
        for (const GroupBorder& border :
             std::ranges::equal_range(tile.borders, group - tile.first_group, {}, &GroupBorder::group)) {
            const std::uint32_t next = beyond(border);
            if (!nodes_[next].admitted) continue;
            reach(next, front);
            const std::uint32_t other = sets_.find(nodes_[next].mark);
            if (other == front) continue;
            const std::uint32_t waiting = fronts_[front].waiting + fronts_[other].waiting;
            sets_.join(front, other);
            fronts_[front = sets_.find(front)].waiting = waiting;
            ++ended;
        }
        if (--fronts_[front].waiting != 0 || live - ended == 1) return ended;
        fronts_[front].island = new_island();
        return ended + 1;
    }

    /// Goes on until one front is left, which keeps the island's number.
    void search() {
        sets_.reset(fronts_.size());
        std::size_t next = 0;
        for (std::uint32_t live = count_of(fronts_); live > 1;) live -= look_beyond(reached_[next++], live);
        std::uint32_t heir = none;
        for (const std::uint32_t group : reached_) {
            const std::uint32_t island = fronts_[sets_.find(std::exchange(nodes_[group].mark, none))].island;
            if (island == none) {
                heir = group;
            } else {
                move(group, island);
            }
        }
        for (const Front& front : fronts_) {
            if (front.island != none) heirs_.emplace_back(front.island, heir);
        }
        reached_.clear();
        fronts_.clear();
    }

    Islands& owner_;
    Vector<Node>& nodes_;
    Vector<Island>& islands_;
    const GroupTable& table_;
    const MeshTileStore& tiles_;
    UnionFind sets_;
    /// A connected set of the groups that have gone, and a group beside it that stays.
    Vector<std::pair<std::uint32_t, std::uint32_t>> rims_;
    Vector<std::pair<std::uint32_t, std::uint32_t>> heirs_;  ///< An island that came loose, and its heir.
    Vector<std::uint32_t> reached_;                          ///< In order. Each is marked with its front.
    Vector<Front> fronts_;
};

Vector<std::uint32_t> Islands::follow(const GroupChanges& changes, const GroupTable& table,
                                      const MeshTileStore& tiles, Memory* scratch) {
    nodes_.reserve(table.capacity());
    islands_.reserve(table.capacity());
    nodes_.resize(table.limit());
    Mender mender(*this, table, tiles, scratch);
    mender.remove(changes);
    mender.add(changes.come);
    mender.split();
    return std::move(mender.moved);
}

void Islands::count_link(const AnchoredLink& link, int count) {
    if (!link.usable() || !mask_.admits_link(link.link.area, link.flags)) return;
    const Node& from = nodes_[link.ends[0].place.tile->first_group + link.ends[0].group];
    const Node& to = nodes_[link.ends[1].place.tile->first_group + link.ends[1].group];
    if (from.settled_on == to.settled_on || !from.admitted || !to.admitted) return;
    const auto connect = [&](const Node& start, const Node& end) {
        const auto connection = connections_.try_emplace({start.settled_on, end.settled_on}).first;
        connection->second += count;
        if (connection->second == 0) connections_.erase(connection);
    };
    connect(from, to);
    if (link.link.two_way) connect(to, from);
}

}  // namespace wend::detail
