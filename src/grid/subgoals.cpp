#include "grid/subgoals.hpp"

namespace wend::detail {

Subgoals::Subgoals(const Cells& cells, const GridOptions& options, Memory* memory)
    : cells_(&cells),

      straight_(options.straight_cost()),
      diagonal_(options.diagonal_cost()),
      boards_(cells, JumpBoards::Stops::corners, memory),
      tiles_(memory),
      corners_(cells.frame().size(), none, memory),
      hierarchy_(contract(memory)) {}

Hierarchy Subgoals::contract(Memory* memory) {
    boards_.build();
    cells_->frame().for_each([&](TilePos tile, std::int32_t index) {
        if (!cells_->is_corner(index)) return;
        corners_[index] = count_of(tiles_);
        tiles_.push_back(tile);
    });
    Vector<HierarchyArc> arcs(memory);
    Vector<Terminal> near(memory);
    for (std::uint32_t corner = 0; corner < tiles_.size(); ++corner) {
        corners_round(tiles_[corner], near);
        for (const Terminal& other : near) {
            if (other.node > corner) arcs.push_back({corner, other.node, other.cost});
        }
    }
    return {count_of(tiles_), arcs, {.symmetric = true, .core_scale = 8}, memory};
}

void Subgoals::terminals(TilePos tile, Vector<Terminal>& out) const {
    const std::int32_t index = cells_->frame().index_of(tile);
    if (cells_->is_corner(index)) {
        out.assign(1, {corners_[index], 0});
    } else {
        corners_round(tile, out);
    }
}

void Subgoals::corners_round(TilePos tile, Vector<Terminal>& out) const {
    const Padded& frame = cells_->frame();
    const TilePos local = frame.local(tile);
    out.clear();
    std::array<std::uint32_t, way_count> widths{};
    for (int way = 0; way < way_count; way += 2) {
        const JumpBoards::Run run = boards_.run_from(local, way);
        widths[way] = run.steps;
        if (run.open)
            out.push_back({corners_[frame.index_of(tile) + frame.offsets(0)[way] * run.steps],
                           1.0 * run.steps * straight_});
    }
    for (int way = 1; way < way_count; way += 2)
        corners_between(local, way, {widths[turned(way, -1)], widths[turned(way, 1)]}, out);
}

// A run from the diagonal counts only while it is shorter than every run before it. A longer one passes
// behind a wall or a corner.
void Subgoals::corners_between(TilePos local, int diagonal, std::array<std::uint32_t, 2> widths,
                               Vector<Terminal>& out) const {
    const auto& offsets = cells_->frame().offsets(0);
    const Ways needed = beside_and(diagonal);
    std::uint32_t index = local.y * cells_->frame().columns() + local.x;
    for (std::uint32_t cost = diagonal_; (cells_->open()[index] & needed) == needed; cost += diagonal_) {
        index += offsets[diagonal];
        local = local + square_step(diagonal);
        if (corners_at(cells_->open()[index]) != 0) {
            out.push_back({corners_[index], 1.0 * cost});
            return;
        }
        for (int axis = 0; axis < 2; ++axis) {
            const int way = turned(diagonal, 2 * axis - 1);
            const JumpBoards::Run run = boards_.run_from(local, way);
            if (run.steps < widths[axis] && run.open)
                out.push_back(
                    {corners_[index + offsets[way] * run.steps], 1.0 * (cost + run.steps * straight_)});
            widths[axis] = std::min(widths[axis], run.steps);
        }
    }
}

std::optional<std::uint32_t> Subgoals::direct(TilePos from, TilePos to) const {
    const Padded& frame = cells_->frame();
    std::uint32_t cost = 0;
    for (; from.x != to.x && from.y != to.y; cost += diagonal_) {
        const int way = way_towards(to - from);
        if ((cells_->open()[frame.index_of(from)] & beside_and(way)) != beside_and(way)) return std::nullopt;
        from = from + square_step(way);
    }
    if (from == to) return cost;
    const auto rest = static_cast<std::uint32_t>(std::abs(to.x - from.x + to.y - from.y));
    const JumpBoards::Run run = boards_.run_from(frame.local(from), way_towards(to - from));
    if (rest >= run.steps + (run.open ? 1 : 0)) return std::nullopt;
    return cost + rest * straight_;
}

}  // namespace wend::detail
