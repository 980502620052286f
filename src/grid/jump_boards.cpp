#include "grid/jump_boards.hpp"

namespace wend::detail {
namespace {

void put(Vector<std::uint8_t>& board, std::int64_t bit, bool value) {
    std::uint8_t& byte = board[bit / 8];
    const unsigned mask = 1U << bit % 8;
    byte = static_cast<std::uint8_t>((byte & ~mask) | (value ? mask : 0));
}

}  // namespace

JumpBoards::JumpBoards(const Cells& cells, Stops stops, Memory* memory)
    : cells_(&cells), kind_(stops), stops_(memory), passable_(memory) {
    const std::int64_t columns = cells.frame().columns();
    const std::int64_t rows = cells.frame().rows();
    const std::int64_t size = columns * rows;
    headings_ = {{{0, 1, columns}, {size, rows, 1}, {3 * size - 1, -1, -columns}, {4 * size - 1, -rows, -1}}};
}

void JumpBoards::build() {
    const std::size_t bytes = headings_.size() * cells_->frame().size() / 8 + 2 * sizeof(std::uint64_t);
    stops_.assign(bytes, 0xff);
    passable_.assign(bytes, 0);
    cells_->frame().for_each([&](TilePos tile, std::int32_t index) {
        if (cells_->weights()[index] != 0) write(tile);
    });
}

void JumpBoards::flip(TilePos tile) {
    write(tile);
    for (int way = 0; way < way_count; ++way) write(tile + square_step(way));
}

void JumpBoards::write(TilePos tile) {
    const std::int32_t index = cells_->frame().index_of(tile);
    const Ways open = cells_->open()[index];
    const bool passable = cells_->weights()[index] != 0;
    for (int way = 0; way < way_count; way += 2) {
        const std::int64_t bit = heading(way).bit_of(cells_->frame().local(tile));
        const bool stop = kind_ == Stops::corners ? corners_at(open) != 0
                                                  : may_turn(open, way, 1) || may_turn(open, way, -1);
        put(stops_, bit, !passable || stop);
        put(passable_, bit, passable);
    }
}

}  // namespace wend::detail
