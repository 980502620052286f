#pragma once

#include <array>
#include <span>

#include "motion/cells/cell.hpp"

namespace wend::detail {

/// Some cells, whose gates are its nodes. The nodes that lead to other blocks are its rim, and come first.
class CellBlock {
public:
    /// Rows are padded to a multiple of this.
    static constexpr std::uint32_t row_step = 8;
    static constexpr std::uint32_t most_nodes = 8192;
    static constexpr std::uint32_t most_gates = 1024;  ///< Of one cell.

    /// A node, as one of its two cells knows it.
    struct Side {
        static constexpr std::uint16_t outside = UINT16_MAX;

        std::uint16_t member = outside;
        std::uint16_t gate = 0;
    };

    /// The run of the rim that leads to one other block.
    struct Border {
        std::uint64_t beyond;
        std::uint32_t first;
    };

    /// For each node, a row with the cheapest way through the block between it and each node of the rim.
    struct Table {
        explicit Table(Memory* memory) : costs(memory), steps(memory) {}

        Vector<float> costs;
        /// The gate next to the node on that way, times 2, plus which of the node's sides that is on.
        Vector<std::uint16_t> steps;
    };

    explicit CellBlock(Memory* memory);

    /// A member is null where there is no cell. They must outlast this, or its next build. False, and it is
    /// of no use, if there are too many gates.
    bool build(std::uint64_t name, std::span<const Cell* const> members);

    [[nodiscard]] std::uint64_t name() const { return name_; }
    [[nodiscard]] std::uint32_t node_count() const { return count_of(sides_); }
    [[nodiscard]] std::uint32_t rim_count() const { return count_of(border_of_); }
    static std::uint32_t padded(std::uint32_t count) { return (count + row_step - 1) / row_step * row_step; }

    [[nodiscard]] std::uint32_t member_count() const { return count_of(cells_); }
    [[nodiscard]] const Cell* cell(std::uint32_t member) const { return cells_[member]; }
    /// For each of a member's gates.
    [[nodiscard]] std::span<const std::uint16_t> nodes_of(std::uint32_t member) const {
        return {nodes_.data() + first_nodes_[member], nodes_.data() + first_nodes_[member + 1]};
    }
    /// On the rim, the second is outside.
    [[nodiscard]] const std::array<Side, 2>& sides_of(std::uint32_t node) const { return sides_[node]; }

    // Where the nodes are, from the origin, in padded rows.
    [[nodiscard]] VecXZ origin() const { return origin_; }
    [[nodiscard]] const float* xs() const { return xs_.data(); }
    [[nodiscard]] const float* zs() const { return zs_.data(); }

    /// By `beyond`. Two blocks have the nodes that they share in the same order.
    [[nodiscard]] std::span<const Border> borders() const { return borders_; }
    [[nodiscard]] std::uint32_t border_of(std::uint32_t rim_node) const { return border_of_[rim_node]; }

    /// One with very many gates has none, and is searched cell by cell.
    [[nodiscard]] bool has_tables() const { return has_tables_; }
    /// From a node to each of the rim's.
    [[nodiscard]] const float* costs_out(std::uint32_t node) const { return &out_.costs[node * stride_]; }
    /// From each of the rim's nodes to one.
    [[nodiscard]] const float* costs_in(std::uint32_t node) const { return &in().costs[node * stride_]; }
    /// Appends the hops of one of those ways, which must exist. They lead from the node, even `inwards`.
    void follow(bool inwards, std::uint32_t node, std::uint32_t rim_node, Vector<Hop>& hops) const;

private:
    [[nodiscard]] const Table& in() const { return is_symmetric_ ? out_ : in_; }
    void add_node(Side first, Side second);
    void number_rim();
    void number_inside();
    void place_nodes();

    std::uint64_t name_ = 0;
    Vector<const Cell*> cells_;
    Vector<std::uint32_t> first_nodes_;
    Vector<std::uint16_t> nodes_;
    Vector<std::array<Side, 2>> sides_;
    VecXZ origin_;
    Vector<float> xs_;
    Vector<float> zs_;
    Vector<Border> borders_;
    Vector<std::uint16_t> border_of_;
    std::size_t stride_ = 0;
    bool has_tables_ = false;
    bool is_symmetric_ = true;
    Table out_;
    Table in_;  ///< Empty if it would be the same.
};

}  // namespace wend::detail
