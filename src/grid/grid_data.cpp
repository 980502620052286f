#include "grid/grid_data.hpp"

namespace wend::detail {
namespace {

template <class Build>
void build_once(std::mutex& mutex, std::atomic<bool>& built, Build build) {
    if (built.load(std::memory_order_acquire)) return;
    const std::scoped_lock lock(mutex);
    if (!built.load(std::memory_order_relaxed)) build();
    built.store(true, std::memory_order_release);
}

}  // namespace

GridData::GridData(const GridSettings& settings, Memory* resource)
    : memory(resource),
      store(settings, resource),
      cells_(store, resource),
      boards_(cells_, resource),
      groups_{{{Components(cells_, false, resource)}, {Components(cells_, true, resource)}}} {}

void GridData::set(TilePos tile, std::uint32_t value) {
    const std::size_t index = store.index_of(tile);
    const std::uint32_t old = store.at(index);
    if (old == value) return;
    store.set(index, value);
    ++version;
    for (auto& prepared : subgoals_) prepared.reset();
    if (!cells_built_) return;
    cells_.set(tile, value);
    if ((old != 0) == (value != 0)) return;
    if (boards_built_) boards_.flip(tile);
    for (Groups& groups : groups_) {
        if (!groups.built) continue;
        groups.components.flip(tile);
        groups.settled = groups.components.exact();
    }
}

void GridData::forget_tables() {
    ++version;
    for (auto& prepared : subgoals_) prepared.reset();
    cells_built_ = false;
    boards_built_ = false;
    for (Groups& groups : groups_) groups.settled = groups.built = false;
}

bool GridData::prepare(const GridOptions& options) {
    if (subgoals(options) != nullptr) return true;
    boards();
    std::optional<Subgoals>& prepared = subgoals_[options.precise ? 1 : 0];
    if (!prepared.emplace(cells(), options, memory).label(most_labels, memory)) prepared.reset();
    return prepared.has_value();
}

const Cells& GridData::cells() const {
    build_once(mutex_, cells_built_, [&] { cells_.build(store); });
    return cells_;
}

const FanBoards& GridData::boards() const {
    cells();
    build_once(mutex_, boards_built_, [&] { boards_.build(); });
    return boards_;
}

}  // namespace wend::detail
