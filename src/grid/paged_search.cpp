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
    simple_ = terrain.around().square() && aims.size() <= 1;
    wanted_ = terrain.legal(0xff);

    const std::array rules{wanted_, terrain.around().straight(), terrain.legal(terrain.around().diagonal())};
    if (std::exchange(legal_rules_, rules) != rules) {
        for (unsigned open = 0; open < legal_.size(); ++open)
            legal_[open] = terrain.legal(static_cast<Ways>(open));
    }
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
    nodes_[number] = {INT64_MAX, weight, 0};
    return states_[number] = weight != 0 ? known | passable : known;
}

SearchEnd PagedSearch::run(std::uint64_t& expanded, std::uint64_t limit) {
    return simple_ ? run_on<true>(expanded, limit) : run_on<false>(expanded, limit);
}

template <bool Simple>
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
        expand<Simple>(entry, top);
    }
    return SearchEnd::misled;
}

template <bool Simple>
inline void PagedSearch::expand(const Entry& entry, std::uint32_t parent) {
    constexpr std::int32_t side = TilePages::side;
    constexpr std::int32_t margin = Simple ? 1 : 2;
    const Neighborhood& around = terrain_->around();
    const int shift = Simple ? 0 : around.shift_of(entry.tile);
    const auto step = [&](int way) { return Simple ? square_step(way) : around.step(shift, way); };
    const auto inside = [](std::int32_t at) { return ((at - margin) & (side - 1)) < side - 2 * margin; };
    if (inside(entry.tile.x) && inside(entry.tile.y)) {
        const std::ptrdiff_t number = entry.number;
        spread<Simple>(entry, parent, step,
                       [&](int way) { return number + (step(way).y * side + step(way).x); });
        return;
    }
    std::array<std::uint32_t, way_count> numbers;
    for (int way = 0; way < way_count; ++way) {
        const TilePos tile = entry.tile + step(way);
        const bool on_page =
            ((tile.x ^ entry.tile.x) | (tile.y ^ entry.tile.y)) >> std::countr_zero(1U * side) == 0;
        numbers[way] = on_page ? entry.number + step(way).y * side + step(way).x : number_of(tile);
    }
    spread<Simple>(entry, parent, step, [&](int way) { return numbers[way]; });
}

template <bool Simple, class Step, class Number>
inline void PagedSearch::spread(const Entry& entry, std::uint32_t parent, Step step, Number number) {
    Node* const nodes = nodes_.data();
    unsigned states = 0;
    for (int way = way_count - 1; way >= 0; --way) states = 2 * states + states_[number(way)];
    for_each_bit(wanted_ & ~states, [&](int way) {
        states |= learn(entry.tile + step(way), static_cast<std::uint32_t>(number(way))) << way;
    });

    const auto cost_by = [&](int way) {
        return entry.cost + std::uint64_t{nodes[number(way)].weight} * step_costs_[way];
    };
    // Costs are under 2^63, so the sign of a difference compares them.
    std::uint64_t better = 0;
    for (int way = way_count - 1; way >= 0; --way)
        better = 2 * better + ((cost_by(way) - nodes[number(way)].best) >> 63);
    queue_.make_room(way_count);
    for_each_bit(static_cast<Ways>(better) & legal_[states >> way_count], [&](int way) {
        const TilePos tile = entry.tile + step(way);
        const std::uint64_t cost = nodes[number(way)].best = cost_by(way);
        const std::uint64_t rest = Simple ? estimate_.to_only_goal({tile.x, tile.y})
                                          : estimate_.from(terrain_->around().doubled(tile));
        queue_.push(cost + rest, {tile, cost, static_cast<std::uint32_t>(number(way)), parent, none});
    });
}

Visit PagedSearch::visit(std::uint32_t index) const { return {queue_[index].tile, queue_[index].cost}; }

std::uint64_t PagedSearch::trace(std::uint32_t index, Vector<TilePos>& tiles) const {
    tiles.clear();
    for (std::uint32_t at = index; at != none; at = queue_[at].parent) tiles.push_back(queue_[at].tile);
    return queue_[index].cost;
}

}  // namespace wend::detail
