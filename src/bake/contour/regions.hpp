// Stage 8: gathers the tile's floors into regions, each of one area and never over itself.
#pragma once

#include "bake/voxel/floors.hpp"

namespace wend::detail {

/// Floors of one area that are neighbours, one to the next, along x.
struct Run {
    Point start;
    std::uint32_t first = 0;  ///< In the list of floors.
    std::int32_t length = 0;
    std::uint32_t first_left_sides = 0;
    std::uint32_t left_sides_end = 0;
    std::uint32_t region = none;
    std::uint32_t first_contact = none;
    std::uint32_t next_in_row = none;  ///< Of its region.

    [[nodiscard]] std::int32_t end() const { return start.x + length; }
};

/// The pixels of a floor at which its region's outline starts to run along their -x side.
struct LeftSides {
    Pixels pixels;
    std::uint32_t floor;
    std::int32_t x;  ///< Of the cell.
};

/// The pixels of a cell that have none on their -x side, given the cell before it.
inline Pixels left_edges(Pixels pixels, Pixels before) {
    return pixels & ~((pixels << 1U & ~first_pixels) | (before >> (cell_pixels - 1) & first_pixels));
}

/// Whether four floors of a list have consecutive indices, as most do.
inline bool are_consecutive(const std::uint32_t* floors) {
    return bits(load(floors) == counting_from(*floors)) == 15;
}

class Regions {
public:
    Regions(const Frame& frame, Memory* memory)
        : frame_(frame),
          runs_(memory),
          floors_(memory),
          run_of_(memory),
          left_sides_(memory),
          rows_(memory),
          contacts_(memory),
          members_(memory),
          starts_(memory) {}

    /// Floors that have no pixels left belong to no region.
    void find(const Floors& floors, const CellRange& used);

    [[nodiscard]] std::uint32_t count() const { return count_of(starts_) - 1; }
    /// For a floor in the tile that has pixels.
    [[nodiscard]] std::uint32_t region_of(std::uint32_t floor) const { return runs_[run_of_[floor]].region; }

    /// Calls `visit` with the first cell and the floors of each of a region's runs.
    template <class Visit>
    void for_each_run(std::uint32_t region, Visit visit) const {
        for (std::uint32_t i = starts_[region]; i < starts_[region + 1]; ++i) {
            const Run& run = runs_[members_[i]];
            visit(run.start, std::span(floors_).subspan(run.first, run.length));
        }
    }
    [[nodiscard]] std::span<const LeftSides> left_sides() const { return left_sides_; }
    /// The index of those of a floor that has some.
    [[nodiscard]] std::size_t left_sides_of(std::uint32_t floor, Point cell) const {
        const Run& run = runs_[run_of_[floor]];
        const LeftSides* const all = left_sides_.data();
        if (cell.x == run.start.x) return run.first_left_sides;
        return std::ranges::lower_bound(all + run.first_left_sides, all + run.left_sides_end, cell.x, {},
                                        &LeftSides::x) -
               all;
    }
    /// Calls `visit` with the index and row of each of a region's. Every loop of its outline has some.
    template <class Visit>
    void for_each_left_sides(std::uint32_t region, Visit visit) const {
        for (std::uint32_t i = starts_[region]; i < starts_[region + 1]; ++i) {
            const Run& run = runs_[members_[i]];
            for (std::uint32_t index = run.first_left_sides; index < run.left_sides_end; ++index)
                visit(index, run.start.z);
        }
    }
    [[nodiscard]] std::uint32_t first_floor(std::uint32_t region) const {
        return floors_[runs_[members_[starts_[region]]].first];
    }

private:
    /// One run's side of adjoining another, in the next row or the last, wherever they overlap.
    struct Contact {
        std::uint32_t run;
        std::uint32_t next;
    };

    void add_row(const Floors& floors, std::int32_t z, std::uint32_t& lower);
    std::int32_t add_run(const Floors& floors, std::uint32_t floor, Point start);
    void add_contacts(const Floors& floors, std::uint32_t index, std::size_t dense);
    [[nodiscard]] std::size_t row_of(const Run& run) const { return run.start.z - cells_.low.z + 1; }
    [[nodiscard]] bool fits(const Run& run, std::uint32_t region) const;
    void admit(std::uint32_t index, std::uint32_t region);
    void grow(std::uint32_t seed);

    const Frame& frame_;
    CellRange cells_;
    Vector<Run> runs_;
    RawVector<std::uint32_t> floors_;
    std::uint32_t floor_count_ = 0;
    RawVector<std::uint32_t> run_of_;  ///< For each floor.
    Vector<LeftSides> left_sides_;
    Vector<std::uint32_t> rows_;  ///< The growing region's latest run in each row, and in one more each side.
    Vector<Contact> contacts_;
    Vector<std::uint32_t> members_;  ///< Runs, by region.
    Vector<std::uint32_t> starts_;   ///< Where each region starts in `members_`, and where the last ends.
};

}  // namespace wend::detail
