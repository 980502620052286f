#include "grid/paged_search.hpp"

#include "base/simd.hpp"

namespace wend::detail {
namespace {

// A tile's state. Shifted by the way to it, the states of eight neighbours join into two sets of ways.
constexpr unsigned known = 1;
constexpr unsigned passable = 1U << way_count;

}  // namespace

PagedSearch::PagedSearch(Memory* memory) : pages_(memory), states_(memory), nodes_(memory), queue_(memory) {}

void PagedSearch::start(Terrain& terrain, TilePos from, std::span<const TilePos> goals,
                        std::span<const TilePos> aims, std::uint64_t max_cost) {
    terrain_ = &terrain;
    max_cost_ = max_cost;
    found_ = none;
    estimate_.aim(terrain, aims);
    for (int way = 0; way < way_count; ++way) step_costs_[way] = terrain.step_cost(way);
    wanted_ = terrain.legal(0xff);
    pages_.clear();
    states_.clear();
    for (const TilePos goal : goals) {
        const std::uint32_t number = number_of(goal);
        learn(goal, number);
        nodes_[number].is_goal = 1;
    }
    const std::uint32_t number = number_of(from);
    if (states_[number] == 0) learn(from, number);
    nodes_[number].best = 0;
    const std::uint64_t key = estimate_.from(terrain.around().doubled(from));
    queue_.restart(key);
    queue_.make_room(1);
    queue_.push(key, {from, 0, number, none, none});
}

inline std::uint32_t PagedSearch::number_of(TilePos tile) {
    const std::uint32_t number = pages_.number_of(tile);
    if (number >= states_.size()) [[unlikely]] {
        states_.resize(pages_.size());
        grow_to(nodes_, pages_.size());
    }
    return number;
}

inline std::uint32_t PagedSearch::learn(TilePos tile, std::uint32_t number) {
    const std::uint32_t weight = terrain_->weight(tile);
    nodes_[number] = {unlimited, weight, 0};
    return states_[number] = weight != 0 ? known | passable : known;
}

SearchEnd PagedSearch::run(std::uint64_t& expanded, std::uint64_t limit) {
    return terrain_->around().square() ? run_on<true>(expanded, limit) : run_on<false>(expanded, limit);
}

template <bool Square>
SearchEnd PagedSearch::run_on(std::uint64_t& expanded, std::uint64_t limit) {
    while (!terrain_->misled()) {
        const std::uint32_t top = queue_.top();
        if (top == none) return SearchEnd::exhausted;
        if (queue_.key() > max_cost_) return SearchEnd::too_dear;
        const Entry entry = queue_[top];
        const Node& node = nodes_[entry.number];
        if (node.best != entry.cost) {
            queue_.pop(top);
            continue;
        }
        if (node.is_goal != 0) {
            found_ = top;
            return SearchEnd::found;
        }
        if (expanded == limit) return SearchEnd::spent;
        if (states_.size() > 2 * GridSettings::max_tiles) return SearchEnd::too_wide;
        ++expanded;
        queue_.pop(top);
        expand<Square>(entry, top);
    }
    return SearchEnd::misled;
}

template <bool Square>
void PagedSearch::expand(const Entry& entry, std::uint32_t parent) {
    constexpr std::int32_t side = TilePages::side;
    constexpr std::int32_t margin = Square ? 1 : 2;
    const Neighborhood& around = terrain_->around();
    const int shift = Square ? 0 : around.shift_of(entry.tile);
    const auto step = [&](int way) { return Square ? square_step(way) : around.step(shift, way); };
    const auto inside = [](std::int32_t at) { return ((at - margin) & (side - 1)) < side - 2 * margin; };

    Numbers numbers;
    if (inside(entry.tile.x) && inside(entry.tile.y)) {
        for (int way = 0; way < way_count; ++way)
            numbers[way] = entry.number + step(way).y * side + step(way).x;
    } else {
        for (int way = 0; way < way_count; ++way) numbers[way] = number_of(entry.tile + step(way));
    }
    unsigned states = 0;
    for (int way = 0; way < way_count; ++way) states |= static_cast<unsigned>(states_[numbers[way]]) << way;
    for_each_bit(wanted_ & ~states,
                 [&](int way) { states |= learn(entry.tile + step(way), numbers[way]) << way; });

    const auto open = static_cast<Ways>(states >> way_count);
    const auto cost_by = [&](int way) {
        return entry.cost + std::uint64_t{nodes_[numbers[way]].weight} * step_costs_[way];
    };
    unsigned better = 0;
    for (int way = 0; way < way_count; ++way)
        better |= static_cast<unsigned>(cost_by(way) < nodes_[numbers[way]].best) << way;
    queue_.make_room(way_count);
    for_each_bit(better & terrain_->legal(open), [&](int way) {
        const TilePos tile = entry.tile + step(way);
        const std::uint64_t cost = nodes_[numbers[way]].best = cost_by(way);
        const Doubled place = Square ? Doubled{tile.x, tile.y} : around.doubled(tile);
        queue_.push(cost + estimate_.from(place), {tile, cost, numbers[way], parent, none});
    });
}

Visit PagedSearch::visit(std::uint32_t index) const { return {queue_[index].tile, queue_[index].cost}; }

std::uint64_t PagedSearch::trace(std::uint32_t index, Vector<TilePos>& tiles) const {
    tiles.clear();
    for (std::uint32_t at = index; at != none; at = queue_[at].parent) tiles.push_back(queue_[at].tile);
    return queue_[index].cost;
}

}  // namespace wend::detail
