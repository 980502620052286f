#pragma once

#include "mesh/store/filter_table.hpp"

namespace wend::detail {

/// Numbers the groups of all the resident tiles, each tile's in a row. A number that is given up is used
/// again, so the numbers depend on the mesh's past and may decide no result.
class GroupTable {
public:
    explicit GroupTable(Memory* memory) : entries_(memory), rows_(memory) { spare_rows_.fill(none); }

    /// Above every group's number.
    [[nodiscard]] std::uint32_t limit() const { return count_of(entries_); }
    /// Numbers that fit without allocating.
    [[nodiscard]] std::size_t capacity() const { return entries_.capacity(); }
    /// Of the tile that has the group.
    [[nodiscard]] std::uint32_t slot_of(std::uint32_t group) const { return entries_[group].slot; }
    [[nodiscard]] std::int64_t size_of(std::uint32_t group) const { return entries_[group].size; }
    /// Those that some group has.
    [[nodiscard]] AreaMask areas() const { return areas_; }

    struct Row {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };
    /// That of the tile which was last added in a slot.
    [[nodiscard]] Row row_in(std::uint32_t slot) const { return rows_[slot]; }

    /// It has outgrown the room that it took at first, and its groups are now no more than they were then.
    [[nodiscard]] bool is_oversized() const {
        return capacity() > room_for(first_count_) && count_ <= first_count_;
    }
    /// An empty table with that room.
    [[nodiscard]] GroupTable emptied() const;

    /// The first time, it takes room for so many groups and for what some edits would add to them.
    void reserve(std::size_t groups);
    /// Sets the tile's `first_group`.
    void add(Tile& tile);
    void remove(Row row);

private:
    struct Entry {
        std::int64_t size = 0;
        std::uint32_t slot = 0;  ///< At the start of a spare row, the next spare one of its length.
        std::uint8_t area = 0;
    };

    static std::size_t room_for(std::size_t groups) { return groups + groups / 2 + 256; }
    void count_area(unsigned area, int change);

    Vector<Entry> entries_;
    Vector<Row> rows_;                            ///< By slot.
    std::array<std::uint32_t, 32> spare_rows_{};  ///< The first of each length, which is a power of two.
    std::array<std::int32_t, max_area + 1> area_counts_{};
    AreaMask areas_ = 0;
    std::size_t count_ = 0;
    std::size_t first_count_ = 0;
};

}  // namespace wend::detail
