#include "grid/prepared_search.hpp"

namespace wend::detail {

void PreparedSearch::start(const Subgoals& subgoals, std::uint32_t weight, TilePos from, TilePos to) {
    subgoals_ = &subgoals;
    weight_ = weight;
    start_ = from;
    corners_ = {};
    const std::optional<std::uint32_t> direct = subgoals.direct(from, to);
    goal_ = {to, direct.value_or(0)};
    found_ = direct ? 1 : none;
    if (direct) return;
    subgoals.terminals(from, sources_);
    subgoals.terminals(to, targets_);
    query_.start(subgoals.hierarchy(), sources_, targets_);
}

SearchEnd PreparedSearch::run(std::uint64_t& expanded, std::uint64_t limit) {
    if (found_ != none) return SearchEnd::found;
    std::uint64_t budget = limit - expanded;
    const bool ended = query_.run(budget);
    expanded = limit - budget;
    if (!ended) return SearchEnd::spent;
    if (query_.cost() == infinity) return SearchEnd::exhausted;
    if (query_.cost() * weight_ > static_cast<double>(dearest_cost)) return SearchEnd::too_dear;
    goal_.cost = static_cast<std::uint64_t>(query_.cost());
    corners_ = query_.walk().nodes;
    found_ = 1;
    return SearchEnd::found;
}

Visit PreparedSearch::visit(std::uint32_t index) const {
    return index == 0 ? Visit{start_, 0} : Visit{goal_.tile, goal_.cost * weight_};
}

std::uint64_t PreparedSearch::trace(std::uint32_t index, Vector<TilePos>& tiles) const {
    tiles.assign(index == 0 ? 1 : corners_.size() + 2, start_);
    if (index == 0) return 0;
    tiles[0] = goal_.tile;
    for (std::size_t i = 0; i < corners_.size(); ++i)
        tiles[corners_.size() - i] = subgoals_->tile_of(corners_[i]);
    return visit(index).cost;
}

}  // namespace wend::detail
