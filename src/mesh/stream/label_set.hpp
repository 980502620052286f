#pragma once

#include "base/geometry.hpp"
#include "base/heap.hpp"
#include "mesh/stream/cluster.hpp"

namespace wend::detail {

/// What a coarse search knows of a cluster. Costs are in quanta.
struct ClusterLabel {
    /// More than any cost, and little enough for a snapshot.
    static constexpr double unknown = 1e13;

    Cluster cluster;
    std::uint32_t turn = none;  ///< How many were settled before it.
    double key = unknown;       ///< The least is settled next.
    /// From the cluster the path runs straight to here, and then costs `root_cost`.
    VecXZ root{};
    double root_cost = unknown;
};

/// The clusters that a search has met, in that order, with a queue of those that it has yet to settle. Its
/// memory follows their number, and not the world's size.
class LabelSet {
public:
    explicit LabelSet(Memory* memory) : labels_(memory), table_(memory), open_(memory) {}

    [[nodiscard]] std::span<const ClusterLabel> all() const { return labels_; }
    [[nodiscard]] ClusterLabel& operator[](std::uint32_t number) { return labels_[number]; }
    /// Null if it has not been met.
    [[nodiscard]] const ClusterLabel* find(Cluster cluster) const {
        const std::uint32_t number = table_.empty() ? none : table_[slot_of(cluster)];
        return number == none ? nullptr : &labels_[number];
    }

    void clear() {
        labels_.clear();
        table_.clear();
        open_.clear();
        settled_ = 0;
    }
    /// The number of a cluster's label, which is made if need be.
    std::uint32_t meet(Cluster cluster) {
        if (2 * labels_.size() >= table_.size()) grow();
        std::uint32_t& number = table_[slot_of(cluster)];
        if (number == none) {
            number = count_of(labels_);
            labels_.push_back({cluster});
        }
        return number;
    }
    void lower_key(std::uint32_t number, double key) {
        if (key < labels_[number].key) open_.push({labels_[number].key = key, number});
    }
    /// The number of the label that it settles, or `none` if no more are queued.
    std::uint32_t settle_next() {
        while (!open_.empty()) {
            const std::uint32_t number = open_.pop().item;
            if (labels_[number].turn != none) continue;
            labels_[number].turn = settled_++;
            return number;
        }
        return none;
    }
    /// Given each of another set's labels in order, this one goes on as that would.
    void restore(const ClusterLabel& label) {
        const std::uint32_t number = meet(label.cluster);
        labels_[number] = label;
        if (label.turn != none) {
            ++settled_;
        } else if (label.key < ClusterLabel::unknown) {
            open_.push({label.key, number});
        }
    }

private:
    [[nodiscard]] std::size_t slot_of(Cluster cluster) const {
        const std::size_t mask = table_.size() - 1;
        auto slot = static_cast<std::size_t>(cluster.hash() & mask);
        while (table_[slot] != none && labels_[table_[slot]].cluster != cluster) slot = (slot + 1) & mask;
        return slot;
    }
    void grow() {
        table_.assign(std::max<std::size_t>(4 * table_.size(), 256), none);
        for (std::uint32_t number = 0; number < labels_.size(); ++number)
            table_[slot_of(labels_[number].cluster)] = number;
    }

    Vector<ClusterLabel> labels_;
    Vector<std::uint32_t> table_;  ///< Their numbers by hash, with linear probing.
    Heap open_;
    std::uint32_t settled_ = 0;
};

}  // namespace wend::detail
