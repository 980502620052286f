// Contracts the graph, renumbers what is left by rank, and tabulates the core.
#include "graph/hierarchy.hpp"

#include "base/geometry.hpp"
#include "graph/hierarchy_contraction.hpp"

namespace wend::detail {
namespace {

/// Links that filling the table may look at.
constexpr std::uint64_t most_table_effort = std::uint64_t{1} << 29;

}  // namespace

Hierarchy::Hierarchy(std::uint32_t node_count, std::span<const HierarchyArc> arcs,
                     const HierarchySettings& settings, Memory* memory)
    : symmetric_(settings.symmetric),
      cheapest_arc_(arcs.empty() ? 0 : std::ranges::min(arcs, {}, &HierarchyArc::cost).cost),
      ranks_(node_count, none, memory),
      nodes_(memory),
      rows_{Rows(memory), Rows(memory)},
      trails_(memory),
      table_costs_(memory),
      table_arrivals_(memory),
      arrivals_(memory) {
    Contraction contraction(node_count, arcs, settings, trails_, memory);
    nodes_.reserve(node_count);
    contraction.run(nodes_);
    core_start_ = count_of(nodes_);
    for (std::uint32_t rank = 0; rank < core_start_; ++rank) ranks_[nodes_[rank]] = rank;
    for (std::uint32_t node = 0; node < node_count; ++node) {
        if (ranks_[node] != none) continue;
        ranks_[node] = count_of(nodes_);
        nodes_.push_back(node);
    }
    for (const Heading heading : {along, against}) {
        Rows& rows = rows_[heading];
        rows.starts.reserve(node_count + 1);
        rows.starts.push_back(0);
        for (const std::uint32_t node : nodes_) {
            for (const HierarchyLink& link : contraction.links(heading, node))
                rows.links.push_back({ranks_[link.node], link.trail, link.cost});
            rows.starts.push_back(count_of(rows.links));
        }
        rows.links.shrink_to_fit();
        if (symmetric_) break;
    }
    trails_.flatten();
    fill_table(settings, memory);
}

/// Dijkstra's search from each node of the core.
void Hierarchy::fill_table(const HierarchySettings& settings, Memory* memory) {
    const Rows& rows = rows_[along];
    const std::uint32_t first_link = rows.starts[core_start_];
    const std::uint64_t effort = std::uint64_t{core_size()} * (count_of(rows.links) - first_link);
    if (core_size() > settings.largest_table || effort > most_table_effort) return;
    for (std::uint32_t rank = core_start_; rank < size(); ++rank) {
        for (const HierarchyLink& link : links(along, rank))
            arrivals_.push_back({rank, reversed(link.trail), link.cost});
    }
    table_costs_.assign(std::size_t{core_size()} * core_size(), infinity);
    table_arrivals_.assign(table_costs_.size(), none);
    CostHeap frontier(memory);
    for (std::uint32_t from = core_start_; from < size(); ++from) {
        double* costs = &table_costs_[cell(from, core_start_)];
        costs[from - core_start_] = 0;
        frontier.push({0, from});
        while (!frontier.empty()) {
            const auto [reached, rank] = frontier.pop();
            if (reached > costs[rank - core_start_]) continue;
            for (const HierarchyLink& link : links(along, rank)) {
                if (reached + link.cost >= costs[link.node - core_start_]) continue;
                costs[link.node - core_start_] = reached + link.cost;
                table_arrivals_[cell(from, link.node)] =
                    static_cast<std::uint32_t>(&link - &rows.links[first_link]);
                frontier.push({reached + link.cost, link.node});
            }
        }
    }
}

}  // namespace wend::detail
