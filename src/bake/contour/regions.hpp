// Stage 8: gathers the tile's floors into regions, each of one area and never over itself.
#pragma once

#include "bake/voxel/floors.hpp"

namespace wend::detail {

/// Floors of one area that are neighbours, one to the next, along x.
struct Run {
    Point start;
    std::uint32_t first = 0;  ///< In the list of floors.
    std::int32_t length = 0;
    std::uint32_t region = none;
    std::uint32_t first_contact = none;

    [[nodiscard]] std::int32_t end() const { return start.x + length; }
};

class Regions {
public:
    Regions(const Frame& frame, Memory* memory)
        : frame_(frame),
          runs_(memory),
          floors_(memory),
          run_of_(memory),
          row_starts_(memory),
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
    void add_contacts(const Floors& floors, std::uint32_t index);
    [[nodiscard]] bool fits(const Run& run, std::uint32_t region) const;
    void grow(std::uint32_t seed);

    const Frame& frame_;
    CellRange cells_;
    Vector<Run> runs_;
    RawVector<std::uint32_t> floors_;
    std::uint32_t floor_count_ = 0;
    RawVector<std::uint32_t> run_of_;   ///< For each floor.
    Vector<std::uint32_t> row_starts_;  ///< In `runs_`.
    Vector<Contact> contacts_;
    Vector<std::uint32_t> members_;  ///< Runs, by region.
    Vector<std::uint32_t> starts_;   ///< Where each region starts in `members_`, and where the last ends.
};

}  // namespace wend::detail
