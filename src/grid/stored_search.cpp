#include "grid/stored_search.hpp"

#include "base/simd.hpp"

namespace wend::detail {
namespace {

constexpr int way_bits = 4;
/// Leaves room in 28 bits for the longest jump or the dearest step.
constexpr std::uint64_t dearest_estimate = (1U << 28) - (1U << 24);

constexpr std::uint32_t place_of(TilePos local) {
    return static_cast<std::uint32_t>(local.y) * 0x10000U + static_cast<std::uint32_t>(local.x);
}
constexpr TilePos local_of(std::uint32_t place) {
    return {static_cast<std::int32_t>(place & 0xffff), static_cast<std::int32_t>(place >> 16)};
}

/// On uniform ground some shortest way takes each diagonal as early as it can. These are its next steps.
Ways canonical(Ways open, int entered) {
    if (entered == no_way) return 0xff;
    if (entered % 2 != 0) return beside_and(entered);
    Ways ways = way_bit(entered);
    if (may_turn(open, entered, 1)) ways |= std::rotl(Ways{0b0000'0110}, entered);
    if (may_turn(open, entered, -1)) ways |= std::rotl(Ways{0b1100'0000}, entered);
    return ways;
}

bool has_canonical_ways(const GridData& grid, const GridOptions& options) {
    return grid.store.uniform() && options.diagonals && !options.cut_corners;
}

}  // namespace

/// One slice of a search. It copies what the loop reads, so that the compiler can keep it in registers.
class StoredSearch::Runner {
public:
    explicit Runner(StoredSearch& search)
        : search_(search),
          queue_(search.queue_),
          best_(search.best_.data()),
          open_(search.cells_->open().data()),
          weights_(search.cells_->weights().data()),
          columns_(search.best_columns_),
          goal_(search.goal_),
          key_shift_(search.key_shift_) {
        const std::uint32_t lightest = search.uniform_weight_ != 0 ? 1 : search.cells_->lightest();
        per_longer_ = search.straight_ * lightest;
        per_shorter_ =
            (search.diagonals_ ? search.diagonal_ - search.straight_ : search.straight_) * lightest;
        for (int way = 0; way < way_count; ++way) {
            place_steps_[way] = place_of(square_step(way));
            step_costs_[way] = way % 2 == 0 ? search.straight_ : search.diagonal_;
        }
    }

    [[nodiscard]] std::uint64_t key_of(Place place, std::uint32_t cost) const {
        const auto across = static_cast<std::uint32_t>(std::abs(local_of(place).x - goal_.x));
        const auto down = static_cast<std::uint32_t>(std::abs(local_of(place).y - goal_.y));
        const std::uint32_t shorter = across < down ? across : down;
        return (cost + per_longer_ * (across + down - shorter) + per_shorter_ * shorter) >> key_shift_;
    }

    void offer(Place place, std::uint32_t cost_and_way, std::uint32_t parent) {
        const std::uint32_t cost = cost_and_way >> way_bits;
        std::uint32_t& best = best_[index_of(place)];
        const std::uint32_t old = best;
        best = cost < old ? cost : old;
        queue_.push(key_of(place, cost), {place, cost_and_way, parent, none}, cost < old);
    }

    template <void (Runner::*Expand)(const Entry&, std::uint32_t)>
    SearchEnd run(std::uint64_t& expanded, std::uint64_t limit) {
        const Place goal = place_of(goal_);
        for (std::uint32_t top = queue_.top(); top != none; top = queue_.top()) {
            if (queue_.key() >= search_.last_key_)
                return search_.found_ != none ? SearchEnd::found : SearchEnd::too_dear;
            const Entry entry = queue_[top];
            const std::uint32_t cost = entry.cost_and_way >> way_bits;
            if (best_[index_of(entry.place)] != cost) {
                queue_.pop(top);
            } else if (entry.place == goal) {
                // Keys may be rounded down, so others with this key may yet do better.
                queue_.pop(top);
                search_.found_ = top;
                search_.last_key_ = (cost + (1U << key_shift_) - 1) >> key_shift_;
            } else {
                if (expanded == limit) return SearchEnd::spent;
                ++expanded;
                queue_.pop(top);
                (this->*Expand)(entry, top);
            }
        }
        return search_.found_ != none ? SearchEnd::found : SearchEnd::exhausted;
    }

    template <bool Weighted>
    void step(const Entry& entry, std::uint32_t parent) {
        const std::size_t index = index_of(entry.place);
        const std::uint32_t cost = entry.cost_and_way >> way_bits;
        unsigned ways = search_.moves_[entry.cost_and_way % 16][open_[index]];
        const auto cost_by = [&](int way, std::size_t there) {
            return cost + step_costs_[way] * (Weighted ? weights_[there] : 1U);
        };
        if constexpr (Weighted) {
            unsigned better = 0;
            for (int way = 0; way < way_count; ++way) {
                const std::size_t there = index + square_step(way).y * columns_ + square_step(way).x;
                better |= static_cast<unsigned>(cost_by(way % 2, there) < best_[there]) << way;
            }
            ways &= better;
        }
        queue_.make_room(way_count);
        for_each_bit(ways, [&](int way) {
            const Place place = entry.place + place_steps_[way];
            offer(place, cost_by(way, index_of(place)) << way_bits | way, parent);
        });
    }

    void jump(const Entry& entry, std::uint32_t parent) {
        const auto way = static_cast<int>(entry.cost_and_way % 16);
        const Ways open = open_[index_of(entry.place)];
        const Ways turns = way == no_way ? 0xff : canonical(open, way);
        Landing* const first = search_.landings_.data();
        for_each_bit(turns & 0b1010'1010, [&](int diagonal) {
            const Landing* const last = fan_out(entry, diagonal, first);
            queue_.make_room(static_cast<std::size_t>(last - first));
            for (const Landing* landing = first; landing != last; ++landing)
                offer(landing->place, landing->cost_and_way, parent);
        });
    }

private:
    [[nodiscard]] std::size_t index_of(Place place) const {
        return (place >> 16) * columns_ + (place & 0xffff);
    }

    /// Walks a diagonal, running straight along both its axes from every tile, and lists the tiles where
    /// a run could turn.
    Landing* fan_out(const Entry& entry, int diagonal, Landing* out) const {
        const JumpBoards& boards = *search_.boards_;
        const TilePos from = local_of(entry.place);
        const TilePos step = square_step(diagonal);
        const std::array ways{turned(diagonal, -1), turned(diagonal, 1)};
        std::array bits{boards.heading(ways[0]).bit_of(from), boards.heading(ways[1]).bit_of(from)};
        const std::array bit_steps{boards.heading(ways[0]).step(step), boards.heading(ways[1]).step(step)};
        const std::int64_t index_step = step.y * columns_ + step.x;
        const Ways needed = beside_and(diagonal);
        const std::uint32_t straight = step_costs_[0] << way_bits;
        const std::uint32_t first_cost = entry.cost_and_way & ~15U;
        Place place = entry.place;
        std::uint32_t cost = first_cost;
        std::uint32_t walked = 0;
        for (const Ways* open = open_ + index_of(place);; open += index_step, ++walked) {
            for (int axis = 0; axis < 2; ++axis) {
                const JumpBoards::Run run = boards.run_from(bits[axis]);
                *out = {place + run.steps * place_steps_[ways[axis]],
                        cost + run.steps * straight + ways[axis]};
                out += run.open;
                bits[axis] += bit_steps[axis];
            }
            if ((*open & needed) != needed) break;
            place += place_steps_[diagonal];
            cost += step_costs_[1] << way_bits;
        }
        const TilePos ahead{(goal_.x - from.x) * step.x, (goal_.y - from.y) * step.y};
        const auto shorter = static_cast<std::uint32_t>(std::min(ahead.x, ahead.y));
        if (shorter > walked) [[likely]]
            return out;
        return land_on_goal(from, step, ahead, first_cost, out);
    }

    /// Adds the goal if it is in line with the diagonal's walk. It lies `ahead` along each axis.
    Landing* land_on_goal(TilePos from, TilePos step, TilePos ahead, std::uint32_t cost, Landing* out) const {
        const std::int32_t shorter = std::min(ahead.x, ahead.y);
        const auto rest = static_cast<std::uint32_t>(std::abs(ahead.x - ahead.y));
        const int way = ahead.x > ahead.y ? 2 - 2 * step.x : 4 - 2 * step.y;
        const TilePos bend = from + TilePos{step.x * shorter, step.y * shorter};
        const JumpBoards::Run run = search_.boards_->run_from(search_.boards_->heading(way).bit_of(bend));
        *out = {place_of(goal_), cost + ((shorter * step_costs_[1] + rest * step_costs_[0]) << way_bits)};
        return rest < run.steps ? out + 1 : out;
    }

    StoredSearch& search_;
    BucketQueue<Entry>& queue_;
    std::uint32_t* best_;
    const Ways* open_;
    const std::uint8_t* weights_;
    std::int64_t columns_;
    TilePos goal_;
    int key_shift_;
    std::uint32_t per_longer_;
    std::uint32_t per_shorter_;
    std::array<Place, way_count> place_steps_;
    std::array<std::uint32_t, way_count> step_costs_;
};

StoredSearch::StoredSearch(Memory* memory) : queue_(memory), best_(memory), landings_(memory) {}

bool StoredSearch::suits(const GridData& grid, const Terrain& terrain) {
    return terrain.around().square() && terrain.options().unit_size == 1 &&
           terrain.limits() == grid.store.range() &&
           (grid.store.uniform() || grid.store.weight_bits() <= 255);
}

bool StoredSearch::jumps(const GridData& grid, const GridOptions& options) {
    return has_canonical_ways(grid, options) && grid.cells().corner_count() * 4 < grid.store.passable_count();
}

void StoredSearch::start(const GridData& grid, const Terrain& terrain, TilePos from, TilePos to) {
    for (const Entry& entry : queue_.entries())
        best_[std::size_t{entry.place >> 16} * best_columns_ + (entry.place & 0xffff)] = none;
    const GridOptions& options = terrain.options();
    cells_ = &grid.cells();
    boards_ = jumps(grid, options) ? &grid.boards() : nullptr;
    const Padded& frame = cells_->frame();
    if (best_.size() < frame.size()) best_.resize(frame.size(), none);
    best_columns_ = frame.columns();
    grow_to(landings_, 2 * static_cast<std::size_t>(std::min(frame.columns(), frame.rows())));

    goal_ = frame.local(to);
    straight_ = options.straight_cost();
    diagonal_ = options.diagonal_cost();
    diagonals_ = options.diagonals;
    uniform_weight_ = grid.store.uniform() ? grid.store.weight_bits() : 0;
    key_shift_ = !options.precise ? 1 : boards_ != nullptr ? 4 : 0;
    last_key_ = dearest_estimate >> key_shift_;
    found_ = none;
    if (boards_ == nullptr) choose_moves(terrain, has_canonical_ways(grid, options));

    Runner runner(*this);
    const Place place = place_of(frame.local(from));
    queue_.restart(runner.key_of(place, 0));
    queue_.make_room(1);
    runner.offer(place, no_way, none);
}

void StoredSearch::choose_moves(const Terrain& terrain, bool canonical_only) {
    const int kind =
        (canonical_only ? 4 : 0) + (diagonals_ ? 2 : 0) + (terrain.options().cut_corners ? 1 : 0);
    if (std::exchange(moves_kind_, kind) == kind) return;
    for (int entered = 0; entered <= no_way; ++entered) {
        for (unsigned bits = 0; bits < 256; ++bits) {
            const auto open = static_cast<Ways>(bits);
            moves_[entered][open] =
                terrain.legal(open) & (canonical_only ? canonical(open, entered) : onward(entered));
        }
    }
}

SearchEnd StoredSearch::run(std::uint64_t& expanded, std::uint64_t limit) {
    Runner runner(*this);
    if (boards_ != nullptr) return runner.run<&Runner::jump>(expanded, limit);
    if (uniform_weight_ != 0) return runner.run<&Runner::step<false>>(expanded, limit);
    return runner.run<&Runner::step<true>>(expanded, limit);
}

Visit StoredSearch::visit(std::uint32_t index) const {
    const Entry& entry = queue_[index];
    return {cells_->frame().global(local_of(entry.place)),
            std::uint64_t{entry.cost_and_way >> way_bits} * std::max(uniform_weight_, 1U)};
}

void StoredSearch::trace(std::uint32_t index, Vector<TilePos>& tiles) const {
    tiles.clear();
    for (; index != none; index = queue_[index].parent)
        tiles.push_back(cells_->frame().global(local_of(queue_[index].place)));
}

}  // namespace wend::detail
