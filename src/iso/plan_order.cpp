#include "iso/plan_order.hpp"

namespace wend::detail {
namespace {

/// A heap of blocks on one spot has too many pairs to look at. Each block may look at so many in vain, and
/// then draws on a pool, which lets a floor pass over all that stands on it.
constexpr std::uint32_t own_effort = 24;
constexpr std::size_t shared_effort_a_block = 4;

/// How far `a` would have to move back or down to be clear of `b`, in pixels of height.
double intrusion(const Block& a, const Block& b, double rise) {
    return std::min(std::min(a.x1 - b.x0, a.y1 - b.y0) * rise, a.z1 - b.z0);
}

/// For two blocks whose footprints overlap. If they pass through each other, the least move that would part
/// them decides. False both ways for a tie.
bool looks_better_first(const Block& a, const Block& b, double rise) {
    if (is_under(a, b)) return true;
    if (is_under(b, a)) return false;
    if (a.z0 < b.z0 && is_within(b, a)) return true;
    if (b.z0 < a.z0 && is_within(a, b)) return false;
    const double back = intrusion(a, b, rise);
    const double forth = intrusion(b, a, rise);
    if (back != forth) return back < forth;
    return (a.x0 + a.x1) + (a.y0 + a.y1) < (b.x0 + b.x1) + (b.y0 + b.y1);
}

}  // namespace

void PlanOrder::reserve(std::size_t count) {
    waiting_.reserve(count);
    grow_to(stack_, count);
}

void PlanOrder::doubt(const Visit& visit) {
    doubtful_[visit.block] = 1;
    any_doubt_ = true;
}

bool PlanOrder::can_afford(Visit& visit) {
    if (++visit.effort <= own_effort) return true;
    if (shared_effort_ == 0) {
        doubt(visit);
        return false;
    }
    --shared_effort_;
    return true;
}

/// The visits from `first` up wait for each other in a ring. If one waits for a block that it does not really
/// hide, it passes over that block instead, and the visits above it are undone.
bool PlanOrder::cut_ring(std::size_t first) {
    const std::size_t length = depth_ - first;
    if (length > shared_effort_) return false;
    shared_effort_ -= length;
    std::size_t cut = 0;
    for (std::size_t i = first + 1; i < depth_; ++i) {
        const Block& awaited = blocks_[stack_[i].block];
        const Block& waiter = blocks_[stack_[i - 1].block];
        if (is_hidden_by(awaited, waiter, rise_)) continue;
        const bool unseen = !Silhouette(awaited, rise_).overlaps(Silhouette(waiter, rise_));
        if (cut == 0 || unseen) cut = i;
    }
    if (cut == 0) return false;
    stack_[cut - 1].passed = std::min(stack_[cut - 1].passed, stack_[cut].block);
    for (; depth_ > cut; --depth_) {
        const std::uint32_t block = stack_[depth_ - 1].block;
        waiting_.set_y0(block, blocks_[block].y0);
    }
    return true;
}

/// The visits under this one will all be placed after it, so it should hide none of them.
void PlanOrder::check_for_ring(Visit& visit) {
    const Block& block = blocks_[visit.block];
    for (std::size_t i = depth_ - 2; i-- > 0;) {
        if (stack_[i].least_y0 >= block.y1 || !can_afford(visit)) return;
        if (is_hidden_by(blocks_[stack_[i].block], block, rise_)) {
            if (!cut_ring(i)) doubt(visit);
            return;
        }
    }
}

inline void PlanOrder::open(std::uint32_t block, std::uint32_t from) {
    waiting_.remove(block);
    const double y0 = blocks_[block].y0;
    stack_[depth_] = {block, from, none, 0, depth_ == 0 ? y0 : std::min(y0, stack_[depth_ - 1].least_y0)};
    ++depth_;
    if (depth_ > 2 && stack_[depth_ - 3].least_y0 < blocks_[block].y1) check_for_ring(stack_[depth_ - 1]);
}

inline std::uint32_t PlanOrder::next_behind(Visit& visit) {
    const Block& block = blocks_[visit.block];
    for (;;) {
        const std::uint32_t found = waiting_.find(visit.next, block.x1, block.y1);
        if (found == none) return none;
        visit.next = found + 1;
        const Block& other = blocks_[found];
        if (other.y1 <= block.y0 || other.x1 <= block.x0 || looks_better_first(other, block, rise_))
            return found;
        visit.passed = std::min(visit.passed, found);
        if (!can_afford(visit)) return none;
    }
}

bool PlanOrder::run(std::span<const Block> blocks, double rise, std::span<std::uint32_t> order,
                    std::span<std::uint8_t> doubtful) {
    waiting_.build(blocks);
    blocks_ = blocks;
    doubtful_ = doubtful;
    rise_ = rise;
    shared_effort_ = shared_effort_a_block * blocks.size();
    any_doubt_ = false;
    std::ranges::fill(doubtful, 0);

    std::size_t placed = 0;
    for (std::uint32_t root = 0; root < blocks.size(); ++root) {
        if (!waiting_.has(root)) continue;
        open(root, root + 1);
        while (depth_ > 0) {
            Visit& visit = stack_[depth_ - 1];
            const std::uint32_t behind = next_behind(visit);
            if (behind == none) {
                order[placed++] = visit.block;
                --depth_;
            } else {
                // What this search has ruled out stays ruled out for a block that reaches no further in y.
                const bool narrower = blocks[behind].y1 <= blocks[visit.block].y1;
                open(behind, narrower ? std::min(visit.passed, visit.next) : 0);
            }
        }
    }
    return any_doubt_;
}

}  // namespace wend::detail
