// Stage 3: the heights at which facets pass through the centre of each column.
#pragma once

#include "bake/facets/facets.hpp"

namespace wend::detail {

/// Where in its cell a column is sampled: just off the centre, where no modelled edge is likely to pass.
inline constexpr VecXZ probe_offset{0.500137, 0.500291};

struct Sample {
    float y;
    Tag tag;
    std::uint32_t next;  ///< In its column.
    float spread;        ///< Metres that its facet rises from here to any pixel of the cell.
};

/// Ends each column's list. It names a sample that is no ground.
inline constexpr std::uint32_t no_sample = 0;

class Raster {
public:
    Raster(const Frame& frame, Memory* memory)
        : frame_(frame),
          samples_(1, Sample{open_sky, {0}, no_sample, 0}, memory),
          heads_(frame.column_count(), no_sample, memory) {}

    /// Before the frame numbers its columns anew.
    void clear();
    /// Adds the standable facets.
    void fill(std::span<const Facet> standable);
    /// Puts ground where there is none, in one of the stored columns.
    void add(Point cell, float y, Tag tag);
    /// Adds the other facets, where they may have ground under them.
    void cover(std::span<const Facet> others);
    /// Refuses if there were too many samples to keep.
    [[nodiscard]] Result<> check() const;

    /// Holds every column that has a sample.
    [[nodiscard]] const CellRange& used() const { return used_; }
    /// For each column, its first sample's index.
    [[nodiscard]] const std::uint32_t* heads() const { return heads_.data(); }
    [[nodiscard]] const Sample* samples() const { return samples_.data(); }
    template <class Visit>
    void for_each(std::uint32_t column, Visit visit) const {
        for (std::uint32_t index = heads_[column]; index != no_sample; index = samples_[index].next)
            visit(samples_[index]);
    }
    /// A column's samples, from the top, written to `room`. Of two at one height, the later facet's is
    /// first.
    std::span<const Sample> read(std::uint32_t column, Vector<Sample>& room) const;

private:
    bool make_room(std::size_t count);
    template <bool Standable>
    void add_facets(std::span<const Facet> facets, const CellRange& within, bool in_shell = false);
    template <bool Standable>
    void add_facet(const Facet& facet, const CellRange& cells, std::int32_t bend);

    const Frame& frame_;
    RawVector<Sample> samples_;
    std::uint32_t sample_count_ = 1;
    Vector<std::uint32_t> heads_;
    CellRange used_;
    bool overflowed_ = false;
};

}  // namespace wend::detail
