#pragma once

#include "grid/jump_boards.hpp"

namespace wend::detail {

/// Jump point search walks a diagonal and runs straight along both its axes from every tile: a fan. Most of
/// those runs end at a wall. These boards lie along the diagonals, and name the runs that may not.
class FanBoards {
public:
    /// Tiles that one call of `leads_from` covers.
    static constexpr std::uint32_t window = BitBoard::window / 2;

    FanBoards(const Cells& cells, Memory* memory);

    void build();
    /// After the cells have been told that a tile has opened or closed.
    void flip(TilePos tile);

    [[nodiscard]] const JumpBoards& straight() const { return straight_; }
    /// `diagonal` is odd.
    [[nodiscard]] const Scanline& scanline(int diagonal) const { return scanlines_[diagonal / 2]; }
    /// The steps that can be taken from the tile at that place on a scanline.
    [[nodiscard]] std::uint32_t steps_from(std::int64_t at) const { return ends_.zeros_from(at); }
    /// Two bits a tile, for the ways before and after the diagonal: clear where the run ends at a wall.
    [[nodiscard]] std::uint64_t leads_from(std::int64_t at) const { return leads_.from(2 * at); }

private:
    void write_ends(TilePos tile);
    void write_leads(TilePos tile, int way, std::int32_t at_least);

    const Cells* cells_;
    JumpBoards straight_;
    std::array<Scanline, 4> scanlines_;
    std::int64_t size_;  ///< Of all four scanlines.
    BitBoard ends_;
    BitBoard leads_;
};

}  // namespace wend::detail
