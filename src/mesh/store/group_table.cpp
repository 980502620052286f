#include "mesh/store/group_table.hpp"

#include <bit>
#include <utility>

namespace wend::detail {
namespace {

/// The power of two that holds a row.
unsigned class_of(std::uint32_t count) { return std::bit_width(std::max(count, 1U) - 1); }

}  // namespace

void GroupTable::count_area(unsigned area, int change) {
    const AreaMask bit = AreaMask{1} << area;
    areas_ = (area_counts_[area] += change) != 0 ? areas_ | bit : areas_ & ~bit;
}

GroupTable GroupTable::emptied() const {
    GroupTable table(entries_.get_allocator().resource());
    table.reserve(first_count_);
    table.rows_.reserve(rows_.capacity());
    return table;
}

void GroupTable::reserve(std::size_t groups) {
    if (capacity() == 0) entries_.reserve(room_for(first_count_ = groups));
}

void GroupTable::add(Tile& tile) {
    const std::uint32_t count = count_of(tile.groups);
    std::uint32_t& spare = spare_rows_[class_of(count)];
    if (spare == none) {
        tile.first_group = limit();
        entries_.resize(entries_.size() + (std::size_t{1} << class_of(count)));
    } else {
        tile.first_group = std::exchange(spare, entries_[spare].slot);
    }
    count_ += count;
    rows_.reserve(std::bit_ceil(std::size_t{tile.slot} + 1));
    grow_to(rows_, std::size_t{tile.slot} + 1);
    rows_[tile.slot] = {tile.first_group, count};
    for (std::uint32_t i = 0; i < count; ++i) {
        entries_[tile.first_group + i] = {tile.groups[i].size, tile.slot, tile.groups[i].area};
        count_area(tile.groups[i].area, 1);
    }
}

void GroupTable::remove(Row row) {
    count_ -= row.count;
    for (const Entry& entry : std::span(entries_).subspan(row.first, row.count)) count_area(entry.area, -1);
    entries_[row.first].slot = std::exchange(spare_rows_[class_of(row.count)], row.first);
}

}  // namespace wend::detail
