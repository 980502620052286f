#include "motion/cells/block.hpp"

#include <tuple>

#include "motion/cells/table_solver.hpp"

namespace wend::detail {
namespace {

/// Bounds a table's memory, and the time to make it again.
constexpr std::size_t most_table_entries = 1U << 18U;

CellBlock::Side side_at(std::size_t member, std::size_t gate) {
    return {static_cast<std::uint16_t>(member), static_cast<std::uint16_t>(gate)};
}

}  // namespace

CellBlock::CellBlock(Memory* memory)
    : cells_(memory),
      first_nodes_(memory),
      nodes_(memory),
      sides_(memory),
      xs_(memory),
      zs_(memory),
      borders_(memory),
      border_of_(memory),
      out_(memory),
      in_(memory) {}

void CellBlock::add_node(Side first, Side second) {
    for (const Side side : {first, second}) {
        if (side.member != Side::outside)
            nodes_[first_nodes_[side.member] + side.gate] = static_cast<std::uint16_t>(sides_.size());
    }
    sides_.push_back({first, second});
}

void CellBlock::number_rim() {
    Vector<Side> rim(cells_.get_allocator());
    for (std::uint32_t member = 0; member < member_count(); ++member) {
        for (std::size_t gate = 0; gate < nodes_of(member).size(); ++gate) {
            if (cells_[member]->gates[gate].beyond.block != name_) rim.push_back(side_at(member, gate));
        }
    }
    const auto beyond = [&](Side side) { return cells_[side.member]->gates[side.gate].beyond; };
    std::ranges::sort(rim, {}, [&](Side side) {
        const CellName here{name_, side.member};
        const CellName there = beyond(side);
        return std::tuple(there.block, std::min(here, there).member, std::max(here, there).member, side.gate);
    });
    for (const Side side : rim) {
        if (borders_.empty() || borders_.back().beyond != beyond(side).block)
            borders_.push_back({beyond(side).block, node_count()});
        border_of_.push_back(static_cast<std::uint16_t>(borders_.size() - 1));
        add_node(side, {});
    }
}

void CellBlock::number_inside() {
    for (std::uint32_t member = 0; member < member_count(); ++member) {
        std::size_t twin = 0;
        for (std::size_t gate = 0; gate < nodes_of(member).size(); ++gate, ++twin) {
            const std::span<const Gate> gates = cells_[member]->gates;
            const CellName beyond = gates[gate].beyond;
            if (beyond.block != name_ || beyond.member < member) continue;
            if (gate == 0 || gates[gate - 1].beyond != beyond) {
                const std::span<const Gate> theirs = cells_[beyond.member]->gates;
                twin = std::ranges::lower_bound(theirs, CellName{name_, member}, {}, &Gate::beyond) -
                       theirs.begin();
            }
            add_node(side_at(member, gate), side_at(beyond.member, twin));
        }
    }
}

void CellBlock::place_nodes() {
    xs_.assign(padded(node_count()), 0);
    zs_.assign(padded(node_count()), 0);
    for (std::uint32_t node = 0; node < node_count(); ++node) {
        const Side side = sides_[node][0];
        const VecXZ at = cells_[side.member]->gates[side.gate].at;
        if (node == 0) origin_ = at;
        xs_[node] = static_cast<float>(at.x - origin_.x);
        zs_[node] = static_cast<float>(at.z - origin_.z);
    }
}

bool CellBlock::build(std::uint64_t name, std::span<const Cell* const> members) {
    name_ = name;
    cells_.assign(members.begin(), members.end());
    first_nodes_.assign(1, 0);
    is_symmetric_ = true;
    for (const Cell* const cell : members) {
        const std::uint32_t gates = cell != nullptr ? count_of(cell->gates) : 0;
        if (gates > most_gates || first_nodes_.back() + gates > most_nodes) return false;
        first_nodes_.push_back(first_nodes_.back() + gates);
        is_symmetric_ = is_symmetric_ && (cell == nullptr || cell->is_symmetric);
    }
    nodes_.resize(first_nodes_.back());
    sides_.clear();
    borders_.clear();
    border_of_.clear();
    number_rim();
    number_inside();
    place_nodes();

    stride_ = padded(rim_count());
    has_tables_ = rim_count() != 0 && stride_ * node_count() <= most_table_entries;
    out_ = Table(cells_.get_allocator().resource());
    in_ = Table(cells_.get_allocator().resource());
    if (has_tables_) solve_table(*this, false, out_);
    if (has_tables_ && !is_symmetric_) solve_table(*this, true, in_);
    return true;
}

void CellBlock::follow(bool inwards, std::uint32_t node, std::uint32_t rim_node, Vector<Hop>& hops) const {
    const Table& table = inwards ? in() : out_;
    while (node != rim_node) {
        const std::uint32_t step = table.steps[node * stride_ + rim_node];
        const Side side = sides_[node][step % 2];
        hops.push_back({cells_[side.member], side.gate, step / 2});
        node = nodes_[first_nodes_[side.member] + step / 2];
    }
}

}  // namespace wend::detail
