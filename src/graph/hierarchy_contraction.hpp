#pragma once

#include "base/cost_heap.hpp"
#include "graph/hierarchy.hpp"

namespace wend::detail {

/// A list of links for each node, all in one pool.
class LinkLists {
public:
    explicit LinkLists(Memory* memory) : lists_(memory), pool_(memory) {}

    /// Makes empty lists with this much room each.
    void reset(std::span<const std::uint32_t> room);
    /// Valid until the next `add`.
    [[nodiscard]] std::span<HierarchyLink> of(std::uint32_t node) {
        return {pool_.data() + lists_[node].start, lists_[node].size};
    }
    [[nodiscard]] HierarchyLink* find(std::uint32_t node, std::uint32_t other);
    void add(std::uint32_t node, HierarchyLink link);
    void remove(std::uint32_t node, std::uint32_t other);

private:
    struct List {
        std::size_t start = 0;
        std::uint32_t size = 0;
        std::uint32_t room = 0;
    };

    Vector<List> lists_;
    Vector<HierarchyLink> pool_;
};

/// Takes nodes out of a graph, the least important first, adding the shortcuts that keep its distances.
/// A node that has been taken out keeps the links that it had then.
class Contraction {
public:
    Contraction(std::uint32_t node_count, std::span<const HierarchyArc> arcs,
                const HierarchySettings& settings, Trails& trails, Memory* memory);

    /// Appends the nodes to `order` as they are taken out.
    void run(Vector<std::uint32_t>& order);
    [[nodiscard]] std::span<HierarchyLink> links(Heading heading, std::uint32_t node) {
        return lists(heading).of(node);
    }

private:
    /// The two links of a node that a shortcut joins.
    struct Shortcut {
        HierarchyLink in;
        HierarchyLink out;
    };
    struct Probe {
        double cost;    ///< Of the best way found that avoids the node.
        double needed;  ///< What a way may cost and spare a shortcut; negative if none is sought.
    };

    LinkLists& lists(Heading heading) { return lists_[settings_.symmetric ? along : heading]; }
    void load(std::span<const HierarchyArc> arcs);
    void connect(std::uint32_t from, const HierarchyLink& link);
    [[nodiscard]] double horizon(std::span<const HierarchyLink> targets) const;
    void seek_witnesses(std::uint32_t from, std::span<const HierarchyLink> targets, std::size_t effort);
    void note_last_steps(std::uint32_t node);
    void list_shortcuts(std::uint32_t node, const HierarchyLink& in, std::span<const HierarchyLink> outs);
    double weigh(std::uint32_t node);
    void take_out(std::uint32_t node);

    HierarchySettings settings_;
    Trails& trails_;
    std::array<LinkLists, 2> lists_;
    Vector<std::uint32_t> levels_;
    Vector<Probe> probes_;
    Vector<double> last_steps_;
    Vector<std::uint32_t> probed_;
    Vector<Shortcut> shortcuts_;  ///< Of the node last weighed.
    CostHeap frontier_;
    std::int64_t effort_left_;
    std::int64_t effort_a_node_;
    std::int64_t shortcuts_left_;
};

}  // namespace wend::detail
