// Stage 3: the heights at which facets pass through the centre of each column.
#pragma once

#include "bake/facets/facets.hpp"

namespace wend::detail {

/// Where in its cell a column is sampled: just off the centre, where no modelled edge is likely to pass.
inline constexpr VecXZ probe_offset{0.500137, 0.500291};

struct Sample {
    /// Value-initialising would touch room that may never be used.
    Sample() {}  // NOLINT(modernize-use-equals-default)
    Sample(float height, Tag kind, std::uint32_t onward) : y(height), tag(kind), next(onward) {}
    float y;
    Tag tag;
    std::uint32_t next;  ///< In its column.
};

/// Ends each column's list. It names a sample that is no ground.
inline constexpr std::uint32_t no_sample = 0;

class Raster {
public:
    Raster(const Frame& frame, Memory* memory)
        : frame_(frame),
          samples_(1, {open_sky, {0}, no_sample}, memory),
          heads_(frame.column_count(), no_sample, memory) {}

    /// Replaces the content.
    void fill(const Facets& facets);
    /// Puts ground where there is none, in one of the frame's columns.
    void add(Point cell, float y, Tag tag);
    /// Refuses if there were too many samples to keep.
    [[nodiscard]] Result<> check() const;

    /// Holds every column that has a sample.
    [[nodiscard]] const CellRange& used() const { return used_; }
    [[nodiscard]] const Sample& first(std::uint32_t column) const { return samples_[heads_[column]]; }
    /// A column's samples, from the top, written to `room`. Of two at one height, the later facet's is
    /// first.
    std::span<const Sample> read(std::uint32_t column, Vector<Sample>& room) const;

private:
    void clear();
    bool make_room(std::size_t count);
    template <bool Standable>
    void add_facet(const Facet& facet);

    const Frame& frame_;
    Vector<Sample> samples_;
    std::uint32_t sample_count_ = 1;
    Vector<std::uint32_t> heads_;
    CellRange used_;
    bool overflowed_ = false;
};

}  // namespace wend::detail
