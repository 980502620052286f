#include "iso/screen_tree.hpp"

#include <bit>

namespace wend::detail {
namespace {

constexpr std::size_t leaf_slots = 16;

std::size_t leaves_for(std::size_t count) { return std::bit_ceil(count / leaf_slots + 1); }

}  // namespace

inline void ScreenTree::Bounds::include(const Bounds& other) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        silhouette.low[axis] = std::min(silhouette.low[axis], other.silhouette.low[axis]);
        silhouette.high[axis] = std::max(silhouette.high[axis], other.silhouette.high[axis]);
    }
    x0 = std::min(x0, other.x0);
    y0 = std::min(y0, other.y0);
    z0 = std::min(z0, other.z0);
    x1 = std::min(x1, other.x1);
    y1 = std::min(y1, other.y1);
    top = std::min(top, other.top);
}

inline bool ScreenTree::Bounds::may_be_hidden_by(const Block& front, const Silhouette& outline) const {
    return x0 < front.x1 && y0 < front.y1 && z0 <= front.z1 && silhouette.overlaps(outline) &&
           (x1 <= front.x0 || y1 <= front.y0 || top < front.underside());
}

void ScreenTree::reserve(std::size_t count) {
    grow_to(slots_, count);
    grow_to(present_, count);
    grow_to(nodes_, 2 * leaves_for(count));
}

/// Moves to the front the blocks that are least in whichever coordinate varies most.
void ScreenTree::split(std::span<Slot> part, std::size_t first_size) const {
    double Block::* widest = &Block::x0;
    double widest_spread = 0;
    for (const auto coordinate : {&Block::x0, &Block::y0, &Block::x1, &Block::y1, &Block::z0, &Block::z1}) {
        double low = infinity;
        double high = -infinity;
        for (const Slot slot : part) {
            low = std::min(low, blocks_[slot.block].*coordinate);
            high = std::max(high, blocks_[slot.block].*coordinate);
        }
        const double spread =
            (high - low) * (coordinate == &Block::z0 || coordinate == &Block::z1 ? 1 : rise_);
        if (spread <= widest_spread) continue;
        widest = coordinate;
        widest_spread = spread;
    }
    for (Slot& slot : part) slot.key = blocks_[slot.block].*widest;
    std::ranges::nth_element(part, part.begin() + static_cast<std::ptrdiff_t>(first_size), {},
                             [](Slot slot) { return std::pair(slot.key, slot.block); });
}

void ScreenTree::build(std::span<const Block> blocks, double rise) {
    blocks_ = blocks;
    rise_ = rise;
    leaves_ = leaves_for(blocks.size());
    for (std::uint32_t i = 0; i < blocks.size(); ++i) slots_[i].block = i;
    for (std::size_t size = leaves_ * leaf_slots; size >= leaf_slots; size /= 2) {
        for (std::size_t first = 0; first < blocks.size(); first += size) {
            const std::span<Slot> part(slots_.data() + first, std::min(size, blocks.size() - first));
            if (size == leaf_slots) {
                std::ranges::sort(part, {}, &Slot::block);  // Splitting leaves no stated order.
            } else if (part.size() > size / 2) {
                split(part, size / 2);
            }
        }
    }
    std::fill_n(present_.begin(), blocks.size(), 1);
    for (std::size_t node = 2 * leaves_ - 1; node > 0; --node) refit(node);
}

std::size_t ScreenTree::first_slot(std::size_t leaf) const { return (leaf - leaves_) * leaf_slots; }

std::size_t ScreenTree::end_slot(std::size_t leaf) const {
    return std::min(first_slot(leaf + 1), blocks_.size());
}

void ScreenTree::refit(std::size_t node) {
    Bounds bounds;
    if (node < leaves_) {
        bounds = nodes_[2 * node];
        bounds.include(nodes_[2 * node + 1]);
    } else {
        for (std::size_t slot = first_slot(node); slot < end_slot(node); ++slot) {
            if (present_[slots_[slot].block] == 0) continue;
            const Block& one = blocks_[slots_[slot].block];
            bounds.include({Silhouette(one, rise_), one.x0, one.y0, one.z0, one.x1, one.y1, one.top()});
        }
    }
    nodes_[node] = bounds;
}

std::uint32_t ScreenTree::next_hidden_by(const Block& front, std::uint32_t& cursor) {
    const Silhouette outline(front, rise_);
    for (std::size_t node = cursor == 0 ? 1 : leaves_ + cursor / leaf_slots;;) {
        if (nodes_[node].may_be_hidden_by(front, outline)) {
            if (node < leaves_) {
                node *= 2;
                continue;
            }
            for (std::size_t slot = std::max<std::size_t>(cursor, first_slot(node)); slot < end_slot(node);
                 ++slot) {
                const std::uint32_t block = slots_[slot].block;
                if (present_[block] == 0 || !is_hidden_by(blocks_[block], front, rise_)) continue;
                cursor = static_cast<std::uint32_t>(slot + 1);
                return block;
            }
            refit(node);
        }
        for (; node % 2 == 1; refit(node /= 2)) {
            if (node == 1) return none;
        }
        ++node;
    }
}

}  // namespace wend::detail
