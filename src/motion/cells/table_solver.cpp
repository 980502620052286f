// Bellman and Ford's method, a cell at a time, for eight nodes of the rim at once. Those lie side by side, so
// their fronts pass through the cells in much the same order, and few cells are visited more than twice.
#include "motion/cells/table_solver.hpp"

#include "base/simd.hpp"

namespace wend::detail {
namespace {

constexpr std::uint32_t halves = CellBlock::row_step / lanes;

struct Row {
    std::array<Float4, halves> costs;
    std::array<Int4, halves> steps;
};

class TableSolver {
public:
    TableSolver(const CellBlock& block, bool inwards, Memory* memory)
        : block_(block),
          inwards_(inwards),
          rows_(memory),
          is_news_(2 * std::size_t{block.node_count()}, memory),
          is_queued_(block.member_count(), memory),
          queue_(memory),
          news_(memory) {}

    /// For the rim's nodes from `first` on.
    std::span<const Row> solve(std::uint32_t first) {
        rows_.assign(block_.node_count(), {{splat(no_way), splat(no_way)}, {}});
        queue_.clear();
        for (std::uint32_t node = first; node < std::min(first + CellBlock::row_step, block_.rim_count());
             ++node) {
            for (std::uint32_t half = 0; half < halves; ++half) {
                rows_[node].costs[half] =
                    select(counting_from(first + half * lanes) == splat(node), splat(0.0F), splat(no_way));
            }
            tell(node, 0);
        }
        std::size_t next = 0;
        while (next < queue_.size()) spread_in(queue_[next++]);  // That may lengthen the queue.
        return rows_;
    }

private:
    /// A gate whose row has got cheaper from outside its cell.
    struct News {
        std::array<Float4, halves> costs;
        std::uint32_t gate;
    };

    void tell(std::uint32_t node, std::uint32_t side) {
        const std::uint32_t member = block_.sides_of(node)[side].member;
        if (member == CellBlock::Side::outside) return;
        is_news_[2 * node + side] = 1;
        if (std::exchange(is_queued_[member], 1) == 0) queue_.push_back(member);
    }

    [[nodiscard]] std::uint32_t side_in(std::uint32_t node, std::uint32_t member) const {
        return block_.sides_of(node)[0].member == member ? 0 : 1;
    }

    /// `costs` has an entry for each of the cell's gates, `stride` apart. True if the row got cheaper.
    bool improve(Row& row, const float* costs, std::size_t stride, std::uint32_t side) const {
        std::array<Float4, halves> least = row.costs;
        for (const News& one : news_) {
            const Float4 cost = splat(costs[one.gate * stride]);
            for (std::uint32_t half = 0; half < halves; ++half)
                least[half] = min(least[half], one.costs[half] + cost);
        }
        const std::array<Int4, halves> gains{least[0] < row.costs[0], least[1] < row.costs[1]};
        if (!any(gains[0] | gains[1])) return false;
        std::array<Int4, halves> gates{};
        for (const News& one : news_) {
            const Float4 cost = splat(costs[one.gate * stride]);
            for (std::uint32_t half = 0; half < halves; ++half)
                gates[half] = select(one.costs[half] + cost == least[half], splat(one.gate), gates[half]);
        }
        for (std::uint32_t half = 0; half < halves; ++half)
            row.steps[half] = select(gains[half], shift_left<1>(gates[half]) | splat(side), row.steps[half]);
        row.costs = least;
        return true;
    }

    void spread_in(std::uint32_t member) {
        is_queued_[member] = 0;
        const std::span<const std::uint16_t> nodes = block_.nodes_of(member);
        news_.clear();
        for (std::uint32_t gate = 0; gate < nodes.size(); ++gate) {
            if (std::exchange(is_news_[2 * nodes[gate] + side_in(nodes[gate], member)], 0) != 0)
                news_.push_back({rows_[nodes[gate]].costs, gate});
        }
        const Cell& cell = *block_.cell(member);
        const bool by_rows = inwards_ || cell.is_symmetric;
        for (std::uint32_t gate = 0; gate < nodes.size(); ++gate) {
            const std::uint32_t side = side_in(nodes[gate], member);
            if (improve(rows_[nodes[gate]], by_rows ? cell.costs_to(gate) : &cell.costs[gate],
                        by_rows ? 1 : nodes.size(), side))
                tell(nodes[gate], 1 - side);
        }
    }

    const CellBlock& block_;
    bool inwards_;
    Vector<Row> rows_;
    Vector<std::uint8_t> is_news_;  ///< For each side of each node.
    Vector<std::uint8_t> is_queued_;
    Vector<std::uint32_t> queue_;
    Vector<News> news_;
};

}  // namespace

void solve_table(const CellBlock& block, bool inwards, CellBlock::Table& table) {
    const std::size_t stride = CellBlock::padded(block.rim_count());
    table.costs.resize(stride * block.node_count());
    table.steps.resize(stride * block.node_count());
    TableSolver solver(block, inwards, table.costs.get_allocator().resource());
    for (std::uint32_t first = 0; first < stride; first += CellBlock::row_step) {
        std::size_t at = first;
        for (const Row& row : solver.solve(first)) {
            for (std::size_t half = 0; half < halves; ++half) {
                store(&table.costs[at + half * lanes], row.costs[half]);
                store(&table.steps[at + half * lanes], row.steps[half]);
            }
            at += stride;
        }
    }
}

}  // namespace wend::detail
