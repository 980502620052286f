#pragma once

#include "grid/jump_boards.hpp"
#include "motion/hierarchy_query.hpp"

namespace wend::detail {

/// The corners of a uniform square grid, each joined to those that it reaches with no other corner between
/// (a subgoal graph: Uras, Koenig and Hernández, 2013), and contracted. Every shortest way bends at them
/// alone.
class Subgoals {
public:
    /// The cells must stay as they are.
    Subgoals(const Cells& cells, const GridOptions& options, Memory* memory);

    [[nodiscard]] const Hierarchy& hierarchy() const { return hierarchy_; }
    [[nodiscard]] TilePos tile_of(std::uint32_t corner) const { return tiles_[corner]; }

    /// Replaces `out` with the corners at which a way from or to a passable tile may first bend.
    void terminals(TilePos tile, Vector<Terminal>& out) const;
    /// The cost of going diagonally and then straight, if that meets no wall and no corner.
    [[nodiscard]] std::optional<std::uint32_t> direct(TilePos from, TilePos to) const;

private:
    void corners_round(TilePos tile, Vector<Terminal>& out) const;
    void corners_between(TilePos local, int diagonal, std::array<std::uint32_t, 2> widths,
                         Vector<Terminal>& out) const;
    Hierarchy contract(Memory* memory);

    const Cells* cells_;

    std::uint32_t straight_;
    std::uint32_t diagonal_;
    JumpBoards boards_;
    Vector<TilePos> tiles_;
    Vector<std::uint32_t> corners_;  ///< Each tile's number among the corners, or `none`.
    Hierarchy hierarchy_;
};

}  // namespace wend::detail
