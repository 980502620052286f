// Scan conversion. Two facets reckon the side that they share alike, so a column is in exactly one of them.
#include "bake/voxel/raster.hpp"

namespace wend::detail {
namespace {

constexpr std::size_t max_samples = std::size_t{1} << 27U;

/// Counts the columns of a range that are sampled before a position.
class Ruler {
public:
    Ruler(Interval range, double offset)
        : first_(range.first), start_(range.first + offset - 1), end_(range.last - range.first + 1.5) {}

    /// The first column that is sampled after it, or the one past the range.
    [[nodiscard]] std::int32_t after(double position) const {
        return first_ + static_cast<std::int32_t>(std::min(std::max(position - start_, 0.5), end_));
    }

private:
    std::int32_t first_;
    double start_;
    double end_;
};

/// Where a triangle's side is at each z.
class Side {
public:
    Side(VecXZ from, VecXZ to) : from_(from), slope_((to.x - from.x) / std::max(to.z - from.z, 1e-30)) {}

    [[nodiscard]] double at(double z) const { return from_.x + slope_ * (z - from_.z); }

private:
    VecXZ from_;
    double slope_;
};

constexpr auto is_before = [](const Sample& one, const Sample& other) {
    return one.y != other.y ? one.y > other.y : one.tag.word > other.tag.word;
};

}  // namespace

inline bool Raster::make_room(std::size_t count) {
    const std::size_t needed = sample_count_ + count;
    overflowed_ = overflowed_ || needed > max_samples;
    if (!overflowed_ && needed > samples_.size()) samples_.resize(std::min(2 * needed, max_samples));
    return !overflowed_;
}

/// What is not standable is left out of the columns that have no ground under it.
template <bool Standable>
inline void Raster::add_facet(const Facet& facet) {
    const CellRange within = Standable ? frame_.columns : used_;
    const Ruler across({within.low.x, within.high.x}, probe_offset.x);
    const Ruler down({within.low.z, within.high.z}, probe_offset.z);
    const Extent box = facet.extent();
    const CellRange cells{{across.after(box.min[0]), down.after(box.min[2])},
                          {across.after(box.max[0]) - 1, down.after(box.max[2]) - 1}};
    if (cells.empty() ||
        !make_room(static_cast<std::size_t>(cells.high.x - cells.low.x + 3) * (cells.high.z - cells.low.z + 1)))
        return;
    if (Standable) used_.include(cells);
    const auto [a, b, c] = ordered_by(facet.outline(), &VecXZ::z);
    const Side whole(a, c);
    const std::array<Side, 2> bent{Side(a, b), Side(b, c)};
    const std::int32_t bend = down.after(b.z);
    const double level = facet.plane_at(cells.low.vec() + probe_offset);
    const double rise_x = facet.rise_x;
    const double rise_z = facet.rise_z;
    const Tag tag = facet.tag;
    Sample* const samples = samples_.data();
    std::uint32_t count = sample_count_;
    for (std::int32_t z = cells.low.z; z <= cells.high.z; ++z) {
        const double one = whole.at(z + probe_offset.z);
        const double other = bent[z >= bend ? 1 : 0].at(z + probe_offset.z);
        const std::int32_t first = std::max(across.after(std::min(one, other)), cells.low.x);
        const std::int32_t end = std::min(across.after(std::max(one, other)), cells.high.x + 1);
        double y = level + rise_z * (z - cells.low.z) + rise_x * (first - cells.low.x);
        std::uint32_t* const heads = &heads_[frame_.column({0, z})];
        for (std::int32_t x = first; x < end; ++x, y += rise_x) {
            const Sample& last = samples[heads[x]];
            if (!Standable && last.next == no_sample && y <= last.y + level_slack) continue;
            samples[count] = {static_cast<float>(y), tag, heads[x]};
            heads[x] = count++;
        }
    }
    sample_count_ = count;
}

void Raster::add(Point cell, float y, Tag tag) {
    if (!make_room(1)) return;
    used_.include({cell, cell});
    std::uint32_t& head = heads_[frame_.column(cell)];
    samples_[sample_count_] = {y, tag, head};
    head = sample_count_++;
}

std::span<const Sample> Raster::read(std::uint32_t column, Vector<Sample>& room) const {
    constexpr std::size_t few = 16;
    std::size_t count = 0;
    for (std::uint32_t index = heads_[column]; index != no_sample; index = samples_[index].next, ++count) {
        if (count == room.size()) room.resize(2 * count + few);
        const Sample& sample = samples_[index];
        std::size_t at = count;
        for (; count < few && at > 0 && is_before(sample, room[at - 1]); --at) room[at] = room[at - 1];
        room[at] = sample;
    }
    const std::span<Sample> all(room.data(), count);
    if (count > few) std::ranges::sort(all, is_before);
    return all;
}

void Raster::clear() {
    for (std::int32_t z = used_.low.z; z <= used_.high.z; ++z)
        std::fill_n(&heads_[frame_.column({used_.low.x, z})], used_.high.x - used_.low.x + 1, no_sample);
    used_ = {};
    sample_count_ = 1;
    overflowed_ = false;
}

void Raster::fill(const Facets& facets) {
    clear();
    for (const Facet& facet : facets.standable()) add_facet<true>(facet);
    if (used_.empty()) return;
    for (const Facet& facet : facets.others()) add_facet<false>(facet);
}

Result<> Raster::check() const {
    if (!overflowed_) return {};
    return Error(ErrorCode::over_limit, "the triangles of the tile at (", frame_.corner.x, ", ",
                 frame_.corner.z, ") cover over ", max_samples,
                 " cells; use smaller tiles, or check the scale");
}

}  // namespace wend::detail
