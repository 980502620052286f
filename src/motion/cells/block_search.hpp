#pragma once

#include "base/raw_vector.hpp"
#include "motion/cells/block.hpp"

namespace wend::detail {

class BlockSource {
public:
    /// Null if that block is of no use. It must last as long as the search.
    virtual const CellBlock* block(std::uint64_t name) = 0;

protected:
    ~BlockSource() = default;
};

/// An end of a search: a point in a cell.
struct CellEnd {
    CellName cell;
    std::span<const float> costs;  ///< Between it and each of the cell's gates. They must outlast the search.
};

/// No way from the start to a point costs less than its distance times `rate`, or than `most`.
struct StartBound {
    VecXZ start;
    double rate = 0;
    float most = no_way;
};

/// A* over the rims of blocks, from the goal to the start; or where no bound helps, Dijkstra's search from
/// both. A block's nodes are relaxed and compared as whole rows, so there is no queue. A block that holds
/// both ends is opened: searched cell by cell.
class BlockSearch {
public:
    enum class Outcome : std::uint8_t { unfinished, ended, unserved };

    struct Plan {
        CellEnd start;
        CellEnd goal;
        StartBound bound;
        float limit = no_way;  ///< A way that costs this much is of no use.
        /// Above 0 for `costs_to_goal`: it goes on until the ways left cost this part more than the cheapest.
        float overshoot = 0;
    };

    explicit BlockSearch(Memory* memory);

    void reserve(std::size_t blocks);

    /// False if a block is of no use.
    bool begin(BlockSource& source, const Plan& plan);
    /// Settles nodes, taking each from `budget`. It is `unserved` if it came to a block that is of no use.
    Outcome advance(BlockSource& source, std::uint64_t& budget);

    /// After the end: whether there is a way under the limit.
    [[nodiscard]] bool has_way() const { return meeting_.visit != none; }
    /// Replaces `hops`. The first is from the start, and has no `from`; the last is to the goal, with no
    /// `to`.
    void trace(Vector<Hop>& hops) const;

    /// After the end: for each gate of a cell, the cost to the goal. Where the search has not been, it is
    /// what the cost must be at least.
    void costs_to_goal(const CellBlock& block, std::uint32_t member, std::span<float> out) const;

private:
    /// Which end a front spreads from.
    enum End : std::uint8_t { goal_end, start_end };

    /// A node's way towards its front's end is one of these, or else the next node of its block. In an open
    /// block that comes times `way_flag`, plus the member between them. In another, `way_flag` is added if it
    /// is a gate of the end's cell.
    static constexpr std::uint32_t to_end = none;
    static constexpr std::uint32_t to_twin = none - 1;
    static constexpr std::uint32_t way_flag = 0x10000;

    /// What the search knows of one block.
    struct Visit {
        const CellBlock* block;
        std::uint32_t size;          ///< Nodes, padded. It has only those of its rim unless it is open.
        std::uint32_t first_border;  ///< In `borders_`.
        bool is_open;
        // For each front that has come to it.
        std::array<std::uint32_t, 2> first{none, none};  ///< In the arrays of nodes.
        std::array<std::uint32_t, 2> next{};             ///< The unsettled node with the least key.
    };
    struct NodeRef {
        std::uint32_t visit = none;
        std::uint32_t node = 0;
    };

    [[nodiscard]] const CellEnd& end_of(End end) const { return end == goal_end ? plan_.goal : plan_.start; }
    [[nodiscard]] std::uint32_t find_visit(std::uint64_t name) const;
    std::uint32_t visit_of(BlockSource& source, std::uint64_t name);
    void enter(End end, Visit& visit);
    [[nodiscard]] NodeRef twin_of(NodeRef ref) const;
    bool join_border(BlockSource& source, NodeRef ref);
    void relax_row(End end, const Visit& visit, std::uint32_t node, float cost, std::uint32_t way);
    void relax_cells(End end, const Visit& visit, std::uint32_t node);
    void choose_next(End end, std::uint32_t index);
    void seed(End end, std::uint32_t index);
    void settle(End end, NodeRef ref, bool is_entry);
    bool expand(BlockSource& source, End end, std::uint32_t index);
    void trace_to(End end, Vector<Hop>& hops) const;

    Plan plan_;
    bool has_two_fronts_ = false;
    Vector<Visit> visits_;
    Vector<std::pair<std::uint64_t, std::uint32_t>> names_;  ///< Sorted, with each visit's index.
    Vector<NodeRef> borders_;                                ///< The first twin of each, once it is needed.
    std::array<Vector<float>, 2> keys_;  ///< For each front and visit, that of its next node.
    // For each node of each visit, and each front.
    RawVector<float> costs_;
    RawVector<float> bounds_;  ///< On the rest of the way; `no_way` once it is settled.
    RawVector<std::uint32_t> ways_;
    std::uint32_t used_ = 0;
    NodeRef meeting_;
    float best_ = no_way;
};

}  // namespace wend::detail
