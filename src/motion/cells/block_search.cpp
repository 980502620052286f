#include "motion/cells/block_search.hpp"

#include "base/simd.hpp"

namespace wend::detail {
namespace {

constexpr std::uint32_t step = CellBlock::row_step;

float least_lane(Float4 value) {
    const auto word = std::bit_cast<Int4>(value);
    const Float4 pairs = min(value, std::bit_cast<Float4>(shuffle<2, 3, 0, 1>(word, word)));
    return std::min(pairs[0], pairs[1]);
}

struct Least {
    float value;
    std::uint32_t index;
};

/// The least of `size` values of 0 or more, which `four_at` gives; `size` is padded. Their lowest bits make
/// way for their indices, so one pass finds both, and one that is greater by a part in 1,000 or less may be
/// taken.
template <class FourAt>
Least least_of(std::uint32_t size, FourAt four_at) {
    constexpr float huge = 0x1p120F;
    const std::uint32_t low_bits = std::bit_ceil(size) - 1;
    const Int4 high_bits = splat(~low_bits);
    Int4 indices = counting_from(0);
    const auto tagged = [&](std::uint32_t i) {
        const Int4 word = (std::bit_cast<Int4>(min(four_at(i), splat(huge))) & high_bits) | indices;
        indices = indices + splat(lanes);
        return std::bit_cast<Float4>(word);
    };
    Float4 low = splat(huge);
    Float4 high = low;
    for (std::uint32_t i = 0; i < size; i += step) {
        low = min(low, tagged(i));
        high = min(high, tagged(i + lanes));
    }
    const float least = least_lane(min(low, high));
    return {least < huge ? least : no_way, std::bit_cast<std::uint32_t>(least) & low_bits};
}

/// Added to every key, since a game may have the processor take tiny numbers for 0, and their indices with
/// them.
constexpr float least_key = 0x1p-60F;

std::uint32_t gate_in(const CellBlock& block, std::uint32_t node, std::uint32_t member) {
    const std::array<CellBlock::Side, 2>& sides = block.sides_of(node);
    return sides[sides[0].member == member ? 0 : 1].gate;
}

}  // namespace

BlockSearch::BlockSearch(Memory* memory)
    : visits_(memory),
      names_(memory),
      borders_(memory),
      keys_{Vector<float>(memory), Vector<float>(memory)},
      costs_(memory),
      bounds_(memory),
      ways_(memory) {}

void BlockSearch::reserve(std::size_t blocks) {
    constexpr std::size_t usual_rim = 256;
    constexpr std::size_t usual_nodes = 1024;
    visits_.reserve(blocks);
    names_.reserve(blocks);
    borders_.reserve(8 * blocks);
    for (Vector<float>& keys : keys_) keys.reserve(blocks + step);
    const std::size_t nodes = blocks * usual_rim + 2 * usual_nodes;
    grow_to(costs_, nodes);
    grow_to(bounds_, nodes);
    grow_to(ways_, nodes);
}

std::uint32_t BlockSearch::find_visit(std::uint64_t name) const {
    const auto found = std::ranges::lower_bound(names_, std::pair(name, 0U));
    return found != names_.end() && found->first == name ? found->second : none;
}

/// `none` if the block is of no use.
std::uint32_t BlockSearch::visit_of(BlockSource& source, std::uint64_t name) {
    if (const std::uint32_t known = find_visit(name); known != none) return known;
    const CellBlock* const block = source.block(name);
    if (block == nullptr) return none;
    const bool is_open = !block->has_tables() || (name == plan_.goal.cell.block &&
                                                  (plan_.overshoot > 0 || name == plan_.start.cell.block));
    const std::uint32_t index = count_of(visits_);
    names_.insert(std::ranges::lower_bound(names_, std::pair(name, 0U)), {name, index});
    visits_.push_back({block, CellBlock::padded(is_open ? block->node_count() : block->rim_count()),
                       count_of(borders_), is_open});
    borders_.resize(borders_.size() + block->borders().size());
    for (Vector<float>& keys : keys_) keys.resize(CellBlock::padded(index + 1), no_way);
    return index;
}

/// Gives a front its nodes of a block.
void BlockSearch::enter(End end, Visit& visit) {
    const std::uint32_t first = visit.first[end] = std::exchange(used_, used_ + visit.size);
    grow_to(costs_, used_);
    grow_to(bounds_, used_);
    grow_to(ways_, used_);
    float* const bounds = bounds_.data() + first;
    std::fill_n(costs_.data() + first, visit.size, no_way);
    std::fill_n(ways_.data() + first, visit.size, to_end);
    if (has_two_fronts_ || end == start_end) {
        std::fill_n(bounds, visit.size, least_key);
        return;
    }
    const CellBlock& block = *visit.block;
    const VecXZ start = plan_.bound.start - block.origin();
    const Float4 start_x = splat(static_cast<float>(start.x));
    const Float4 start_z = splat(static_cast<float>(start.z));
    const Float4 rate = splat(static_cast<float>(plan_.bound.rate));
    const Float4 most = splat(plan_.bound.most);
    for (std::uint32_t i = 0; i < visit.size; i += lanes) {
        const Float4 x = load(block.xs() + i) - start_x;
        const Float4 z = load(block.zs() + i) - start_z;
        store(bounds + i, min(square_root(x * x + z * z) * rate, most) + splat(least_key));
    }
}

/// For a node of a rim whose border has been joined.
BlockSearch::NodeRef BlockSearch::twin_of(NodeRef ref) const {
    const Visit& visit = visits_[ref.visit];
    const std::uint32_t border = visit.block->border_of(ref.node);
    const NodeRef first = borders_[visit.first_border + border];
    return {first.visit, first.node + ref.node - visit.block->borders()[border].first};
}

inline bool BlockSearch::join_border(BlockSource& source, NodeRef ref) {
    const CellBlock& block = *visits_[ref.visit].block;
    const std::uint32_t border = block.border_of(ref.node);
    const std::uint32_t own = visits_[ref.visit].first_border + border;
    if (borders_[own].visit != none) return true;
    const std::uint32_t other = visit_of(source, block.borders()[border].beyond);
    if (other == none) return false;
    const std::span<const CellBlock::Border> theirs = visits_[other].block->borders();
    const auto back = std::ranges::lower_bound(theirs, block.name(), {}, &CellBlock::Border::beyond);
    borders_[own] = {other, back->first};
    borders_[visits_[other].first_border + (back - theirs.begin())] = {ref.visit,
                                                                       block.borders()[border].first};
    return true;
}

inline void BlockSearch::relax_row(End end, const Visit& visit, std::uint32_t node, float cost,
                                   std::uint32_t way) {
    const float* const row = end == goal_end ? visit.block->costs_in(node) : visit.block->costs_out(node);
    float* const costs = costs_.data() + visit.first[end];
    std::uint32_t* const ways = ways_.data() + visit.first[end];
    for (std::size_t i = 0, size = visit.size; i < size; i += lanes) {
        const Float4 offered = load(row + i) + splat(cost);
        const Float4 known = load(costs + i);
        store(ways + i, select(offered < known, splat(way), load(ways + i)));
        store(costs + i, min(offered, known));
    }
}

void BlockSearch::relax_cells(End end, const Visit& visit, std::uint32_t node) {
    const CellBlock& block = *visit.block;
    float* const costs = costs_.data() + visit.first[end];
    std::uint32_t* const ways = ways_.data() + visit.first[end];
    const float cost = costs[node];
    for (const CellBlock::Side side : block.sides_of(node)) {
        // Its own way may cross that cell already.
        if (side.member == CellBlock::Side::outside || ways[node] % way_flag == side.member) continue;
        const std::uint32_t way = node * way_flag + side.member;
        const Cell& cell = *block.cell(side.member);
        const bool by_row = end == goal_end || cell.is_symmetric;
        const float* const row = by_row ? cell.costs_to(side.gate) : &cell.costs[side.gate];
        const std::size_t stride = by_row ? 1 : cell.gates.size();
        std::size_t at = 0;
        for (const std::uint32_t other : block.nodes_of(side.member)) {
            const float offered = cost + row[std::exchange(at, at + stride)];
            const std::uint32_t is_cheaper = 0U - static_cast<std::uint32_t>(offered < costs[other]);
            ways[other] ^= (ways[other] ^ way) & is_cheaper;
            costs[other] = std::min(costs[other], offered);
        }
    }
}

inline void BlockSearch::choose_next(End end, std::uint32_t index) {
    Visit& visit = visits_[index];
    const float* const costs = costs_.data() + visit.first[end];
    const float* const bounds = bounds_.data() + visit.first[end];
    const Least least =
        least_of(visit.size, [&](std::size_t i) { return load(costs + i) + load(bounds + i); });
    visit.next[end] = least.index;
    keys_[end][index] = least.value;
}

void BlockSearch::seed(End end, std::uint32_t index) {
    Visit& visit = visits_[index];
    enter(end, visit);
    const std::span<const std::uint16_t> nodes = visit.block->nodes_of(end_of(end).cell.member);
    for (std::size_t gate = 0; gate < nodes.size(); ++gate) {
        const float cost = end_of(end).costs[gate];
        if (visit.is_open) {
            costs_[visit.first[end] + nodes[gate]] = cost;
        } else if (cost != no_way) {
            relax_row(end, visit, nodes[gate], cost, nodes[gate] + way_flag);
        }
    }
    if (end == goal_end || has_two_fronts_) choose_next(end, index);
}

bool BlockSearch::begin(BlockSource& source, const Plan& plan) {
    plan_ = plan;
    has_two_fronts_ = plan.bound.rate == 0 && plan.overshoot == 0;
    visits_.clear();
    names_.clear();
    borders_.clear();
    for (Vector<float>& keys : keys_) keys.clear();
    used_ = 0;
    meeting_ = {};
    best_ = plan.limit;
    return std::ranges::all_of(std::array{goal_end, start_end}, [&](End end) {
        const std::uint32_t index = visit_of(source, end_of(end).cell.block);
        if (index != none) seed(end, index);
        return index != none;
    });
}

/// An entry is a node whose way goes on in the block beyond it.
inline void BlockSearch::settle(End end, NodeRef ref, bool is_entry) {
    const Visit& visit = visits_[ref.visit];
    const float cost = costs_[visit.first[end] + ref.node];
    bounds_[visit.first[end] + ref.node] = no_way;
    if (const std::uint32_t other = visit.first[1 - end];
        other != none && cost + costs_[other + ref.node] < best_) {
        best_ = cost + costs_[other + ref.node];
        meeting_ = ref;
    }
    if (visit.is_open) {
        relax_cells(end, visit, ref.node);
    } else if (is_entry) {
        relax_row(end, visit, ref.node, cost, ref.node);
    }
    choose_next(end, ref.visit);
}

/// Settles a visit's next node, and crosses the rim there. False if that leads to a block of no use.
inline bool BlockSearch::expand(BlockSource& source, End end, std::uint32_t index) {
    const NodeRef ref{index, visits_[index].next[end]};
    settle(end, ref, false);
    if (ref.node >= visits_[index].block->rim_count()) return true;
    if (!join_border(source, ref)) return false;
    const NodeRef twin = twin_of(ref);
    Visit& beyond = visits_[twin.visit];
    if (beyond.first[end] == none) enter(end, beyond);
    const float cost = costs_[visits_[index].first[end] + ref.node];
    if (cost >= costs_[beyond.first[end] + twin.node]) return true;
    costs_[beyond.first[end] + twin.node] = cost;
    ways_[beyond.first[end] + twin.node] = to_twin;
    settle(end, twin, true);
    return true;
}

BlockSearch::Outcome BlockSearch::advance(BlockSource& source, std::uint64_t& budget) {
    const auto least_key_of = [&](End end) {
        return least_of(count_of(keys_[end]), [&](std::size_t i) { return load(&keys_[end][i]); });
    };
    while (true) {
        const Least from_goal = least_key_of(goal_end);
        const Least from_start = has_two_fronts_ ? least_key_of(start_end) : Least{0, none};
        // A front that has run dry has met the other's seeds, if it ever could.
        if (from_goal.value + from_start.value >= best_ * (1 + plan_.overshoot)) return Outcome::ended;
        if (budget == 0) return Outcome::unfinished;
        --budget;
        const End end = has_two_fronts_ && from_start.value < from_goal.value ? start_end : goal_end;
        if (!expand(source, end, (end == goal_end ? from_goal : from_start).index)) return Outcome::unserved;
    }
}

/// Appends the hops from the meeting to an end, each pointing towards that.
void BlockSearch::trace_to(End end, Vector<Hop>& hops) const {
    NodeRef ref = meeting_;
    for (bool is_last = false; !is_last;) {
        const Visit& visit = visits_[ref.visit];
        const CellBlock& block = *visit.block;
        const std::uint32_t way = ways_[visit.first[end] + ref.node];
        if (way == to_end) break;
        if (way == to_twin) {
            ref = twin_of(ref);
        } else if (visit.is_open) {
            const std::uint32_t member = way % way_flag;
            hops.push_back({block.cell(member), gate_in(block, ref.node, member),
                            gate_in(block, way / way_flag, member)});
            ref.node = way / way_flag;
        } else {
            const std::size_t before = hops.size();
            block.follow(end == goal_end, way % way_flag, ref.node, hops);
            turn_round(std::span(hops).subspan(before));
            ref.node = way % way_flag;
            is_last = way >= way_flag;
        }
    }
    const CellBlock& block = *visits_[ref.visit].block;
    const std::uint32_t member = end_of(end).cell.member;
    hops.push_back({block.cell(member), gate_in(block, ref.node, member), none});
}

void BlockSearch::trace(Vector<Hop>& hops) const {
    hops.clear();
    trace_to(start_end, hops);
    turn_round(hops);
    trace_to(goal_end, hops);
}

void BlockSearch::costs_to_goal(const CellBlock& block, std::uint32_t member, std::span<float> out) const {
    const std::span<const std::uint16_t> nodes = block.nodes_of(member);
    // No unsettled node has a lesser key.
    const float level = best_ != no_way ? best_ * (1 + plan_.overshoot) : 0;
    for (std::size_t gate = 0; gate < nodes.size(); ++gate) {
        const double bound =
            plan_.bound.rate * length(block.cell(member)->gates[gate].at - plan_.bound.start);
        out[gate] = std::max(level - std::min(static_cast<float>(bound), plan_.bound.most), 0.0F);
    }
    const std::uint32_t index = find_visit(block.name());
    if (index == none || visits_[index].first[goal_end] == none) return;
    const Visit& visit = visits_[index];
    const float* const costs = costs_.data() + visit.first[goal_end];
    const float* const bounds = bounds_.data() + visit.first[goal_end];
    for (std::size_t gate = 0; gate < nodes.size(); ++gate) {
        const std::uint32_t node = nodes[gate];
        if (visit.is_open) {
            out[gate] = bounds[node] == no_way ? costs[node] : std::min(out[gate], costs[node]);
            continue;
        }
        Float4 least = splat(no_way);
        for (std::size_t i = 0; i < visit.size; i += lanes) {
            const Float4 known = load(costs + i);
            const Float4 bound = load(bounds + i);
            const Float4 onward = select(bound == splat(no_way), known, min(known, splat(level) - bound));
            least = min(least, load(block.costs_out(node) + i) + onward);
        }
        out[gate] = std::max(least_lane(least), 0.0F);
    }
}

}  // namespace wend::detail
