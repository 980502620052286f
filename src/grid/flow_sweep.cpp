#include "grid/flow_sweep.hpp"

#include "base/simd.hpp"
#include "grid/grid_data.hpp"
#include "grid/spread.hpp"

namespace wend::detail {

FlowSweep::FlowSweep(const TileRange& range, Memory* memory)
    : frame_(range, Neighborhood()),
      weights_(memory),
      new_weights_(memory),
      passable_(memory),
      open_(memory),
      narrow_marks_(memory),
      wide_marks_(memory),
      seeds_(memory),
      batches_(memory),
      queue_(memory) {}

Result<> FlowSweep::run(Terrain& terrain, const TileGrid* stored, std::span<const TilePos> goals) {
    read_weights(terrain, stored);
    if (terrain.misled()) return terrain.complaint();
    std::uint64_t total = 0;
    std::uint32_t bits = 0;
    for (const std::uint32_t weight : new_weights_) {
        total += weight;
        bits |= weight;
    }
    if (total >> 52 != 0)
        return Error(ErrorCode::over_limit, "the range's weights add up to ", total,
                     ", past the limit of 2^52");

    weights_.swap(new_weights_);
    rules_ = terrain;
    frame_ = Padded(frame_.range(), terrain.around());
    passable_.resize(frame_.size());
    std::ranges::transform(weights_, passable_.begin(), [](std::uint32_t weight) { return weight != 0; });
    open_.resize(frame_.size());
    find_open_ways(frame_, passable_, open_);
    rank_ways();
    narrow_ = bits <= 255 && around().square() && sweep_narrow(goals);
    if (!narrow_) sweep_wide(goals);
    // A unit that stands on an impassable goal has arrived, though no other can.
    for (const TilePos goal : goals) passable_[frame_.index_of(goal)] = 1;
    return {};
}

void FlowSweep::read_weights(Terrain& terrain, const TileGrid* stored) {
    const TileRange& limits = terrain.limits();
    const GridOptions& options = terrain.options();
    new_weights_.assign(frame_.size(), 0);
    if (limits.empty()) return;
    const bool as_stored = stored != nullptr && stored->settings().bits == 8 && options.unit_size == 1 &&
                           options.min_weight == 1;
    for (std::int32_t y = limits.y0; y < limits.y1; ++y) {
        std::uint32_t* row = &new_weights_[frame_.index_of({limits.x0, y})];
        if (as_stored) {
            const TileStore& store = Access::data(*stored).store;
            std::ranges::transform(store.bytes().subspan(store.index_of({limits.x0, y}), limits.width()), row,
                                   [](std::byte weight) { return std::to_integer<std::uint32_t>(weight); });
        } else {
            for (std::int32_t x = limits.x0; x < limits.x1; ++x) *row++ = terrain.weight({x, y});
        }
    }
}

void FlowSweep::rank_ways() {
    for (int shift = 0; shift < 2; ++shift) {
        for (int way = 0; way < way_count; ++way) {
            if ((around().all() & way_bit(way)) == 0) continue;
            std::uint32_t rank = 0;
            for (int other = 0; other < way_count; ++other)
                rank += (around().all() & way_bit(other)) != 0 &&
                                in_row_order(around().step(shift, other), around().step(shift, way))
                            ? 1
                            : 0;
            ranks_[shift][way] = rank;
            directions_[shift][rank] = static_cast<Direction>(way + 1);
        }
    }
}

template <class Mark>
void FlowSweep::seed(Vector<Mark>& marks, std::span<const TilePos> goals) {
    marks.resize(frame_.size());
    std::ranges::transform(passable_, marks.begin(), [](std::uint8_t open) { return (Mark{0} - open) >> 1; });
    seeds_.clear();
    for (const TilePos goal : goals) {
        if (std::exchange(marks[frame_.index_of(goal)], 0) != 0) seeds_.push_back(goal);
    }
}

// No step is cheaper than a bucket is wide, so all tiles in a bucket are settled and their order is free.
bool FlowSweep::sweep_narrow(std::span<const TilePos> goals) {
    seed(narrow_marks_, goals);
    const int shift = mark_bits + (rules_.options().precise ? 6 : 3);
    const Spread spread(frame_, rules_.options(), (1U << shift) - 1,
                        [&](int way) { return ranks_[0][turned(way, 4)]; });
    std::array<Spread::Lanes, 256> legal;
    for (unsigned open = 0; open < 256; ++open)
        legal[open] = Spread::lanes_of(rules_.legal(static_cast<Ways>(open)));

    std::uint32_t* const marks = narrow_marks_.data();
    std::array<std::uint32_t, BatchQueue::most + 1> batch;
    std::array<std::uint32_t, BatchQueue::most * Spread::room> bettered;
    const auto spread_from = [&, open = open_.data(), weights = weights_.data()](std::uint32_t index,
                                                                                 std::uint32_t* out) {
        const auto weight = [here = splat(weights[index])](std::uint32_t /*first*/) { return here; };
        return spread.offer(marks, index, legal[open[index]], weight, out);
    };
    const auto queue_until = [&](const std::uint32_t* end) {
        for (const std::uint32_t* index = bettered.data(); index != end; ++index)
            batches_.push(marks[*index] >> shift, *index);
    };
    batches_.restart();
    for (const TilePos goal : seeds_) queue_until(spread_from(frame_.index_of(goal), bettered.data()));
    while (batches_.advance()) {
        if (batches_.key() + BatchQueue::reach > unmarked >> shift) return false;
        const std::uint32_t* const end = claim_waiting(batches_.take(BatchQueue::most), marks, batch.data());
        std::uint32_t* out = bettered.data();
        for (const std::uint32_t* index = batch.data(); index != end; ++index) out = spread_from(*index, out);
        queue_until(out);
    }
    return true;
}

void FlowSweep::sweep_wide(std::span<const TilePos> goals) {
    seed(wide_marks_, goals);
    queue_.restart(0);
    queue_.make_room(seeds_.size());
    for (const TilePos goal : seeds_) queue_.push(0, {goal, none});
    for (std::uint32_t top = queue_.top(); top != none; top = queue_.top()) {
        queue_.pop(top);
        const TilePos tile = queue_[top].tile;
        const std::int32_t index = frame_.index_of(tile);
        const std::uint64_t here = queue_.key();
        if (wide_marks_[index] >> mark_bits != here) continue;
        queue_.make_room(way_count);
        for_each_bit(rules_.legal(open_[index]), [&](int way) {
            const TilePos from = around().neighbor(tile, way);
            const std::uint64_t cost = here + std::uint64_t{weights_[index]} * rules_.step_cost(way);
            std::uint64_t& mark = wide_marks_[frame_.index_of(from)];
            if (cost < mark >> mark_bits) queue_.push(cost, {from, none});
            mark = std::min(mark, cost << mark_bits | ranks_[around().shift_of(from)][turned(way, 4)]);
        });
    }
}

FlowSweep::Lead FlowSweep::lead(TilePos tile) const {
    if (!rules_.limits().contains(tile)) return {};
    const std::int32_t index = frame_.index_of(tile);
    const int shift = around().shift_of(tile);
    std::uint64_t mark = mark_at(index);
    if (passable_[index] == 0) {
        mark = no_mark;
        for_each_bit(rules_.legal(open_[index]), [&](int way) {
            const std::int32_t next = index + frame_.offsets(shift)[way];
            if (mark_at(next) == no_mark) return;
            const std::uint64_t cost =
                (mark_at(next) >> mark_bits) + std::uint64_t{weights_[next]} * rules_.step_cost(way);
            mark = std::min(mark, cost << mark_bits | ranks_[shift][way]);
        });
    }
    if (mark == no_mark) return {};
    return {static_cast<std::int64_t>(mark >> mark_bits),
            mark == 0 ? Direction{0} : directions_[shift][mark % way_count]};
}

}  // namespace wend::detail
