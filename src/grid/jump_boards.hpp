#pragma once

#include <cstring>

#include "grid/cells.hpp"

namespace wend::detail {

/// Finds where a straight run over a square grid ends, 56 tiles at a time. Each of the four headings has
/// its own copy of the map in bits, turned so that the run goes towards higher bits.
class JumpBoards {
public:
    /// What stops a run, besides an impassable tile.
    enum class Stops : std::uint8_t {
        turns,    ///< Tiles where a shortest way that came by this heading may turn.
        corners,  ///< Tiles where any may.
    };

    struct Run {
        std::uint32_t steps;  ///< To the tile that stops it.
        std::uint32_t open;   ///< 1 when that tile is passable.
    };

    /// The bit of local tile (x, y) is `first + x * per_column + y * per_row`.
    struct Heading {
        std::int64_t first = 0;
        std::int64_t per_column = 0;
        std::int64_t per_row = 0;

        [[nodiscard]] std::int64_t step(TilePos by) const { return by.x * per_column + by.y * per_row; }
        [[nodiscard]] std::int64_t bit_of(TilePos local) const { return first + step(local); }
    };

    JumpBoards(const Cells& cells, Stops stops, Memory* memory);

    void build();
    /// After the cells have been told that a tile has opened or closed.
    void flip(TilePos tile);

    /// `way` is even.
    [[nodiscard]] const Heading& heading(int way) const { return headings_[way / 2]; }

    /// The run that starts on the tile with this bit.
    [[nodiscard]] Run run_from(std::int64_t bit) const {
        constexpr std::uint32_t window = 56;
        auto at = static_cast<std::uint64_t>(bit + 1);
        std::uint32_t steps = 1;
        std::uint64_t stops = bits_from(stops_.data(), at);
        for (; stops == 0; stops = bits_from(stops_.data(), at)) {
            at += window;
            steps += window;
        }
        const int first = std::countr_zero(stops);
        return {steps + first, static_cast<std::uint32_t>(bits_from(passable_.data(), at) >> first) & 1};
    }

private:
    static std::uint64_t bits_from(const std::uint8_t* board, std::uint64_t bit) {
        std::uint64_t word = 0;
        if constexpr (std::endian::native == std::endian::little) {
            std::memcpy(&word, board + bit / 8, sizeof word);
        } else {
            for (std::size_t i = 0; i < sizeof word; ++i)
                word |= std::uint64_t{board[bit / 8 + i]} << (8 * i);
        }
        return word >> bit % 8;
    }
    void write(TilePos tile);

    const Cells* cells_;
    Stops kind_;
    std::array<Heading, 4> headings_;
    Vector<std::uint8_t> stops_;
    Vector<std::uint8_t> passable_;
};

/// Whether a way that entered a tile by straight way `way` may have to turn to `side`, which is 1 or -1:
/// the tile on that side is passable, and the one behind it is not.
constexpr bool may_turn(Ways open, int way, int side) {
    return (open >> turned(way, 2 * side) & ~(open >> turned(way, 3 * side)) & 1) != 0;
}

}  // namespace wend::detail
