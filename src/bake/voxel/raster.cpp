// Scan conversion. Two facets reckon the side that they share alike, so a column is in exactly one of them.
#include "bake/voxel/raster.hpp"

namespace wend::detail {
namespace {

constexpr std::size_t max_samples = std::size_t{1} << 27U;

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

/// `bend` is the first row past its middle corner.
template <bool Standable>
void Raster::add_facet(const Facet& facet, const CellRange& cells, std::int32_t bend) {
    const std::int32_t width = cells.high.x - cells.low.x + 1;
    if (!make_room(static_cast<std::size_t>(width) * (cells.high.z - cells.low.z + 1))) return;
    if (Standable) used_.include(cells);
    const auto [a, b, c] = ordered_by(facet.corners, &Local::z);
    const Side whole(a->plan(), c->plan());
    const std::array<Side, 2> bent{Side(a->plan(), b->plan()), Side(b->plan(), c->plan())};
    const auto column_after = [end = width + 0.5, before = cells.low.x + probe_offset.x - 1](double x) {
        return static_cast<std::int32_t>(std::min(std::max(x - before, 0.0), end));
    };
    double level = facet.plane_at(cells.low.vec() + probe_offset);
    const VecXZ rise = facet.rise();
    const Tag tag = facet.tag;
    const float spread = (std::abs(facet.rise_x) + std::abs(facet.rise_z)) * (0.5F - 0.5F / cell_pixels);
    const float reach = tag.is(Tag::in_shell) ? open_sky : frame_.height;
    const std::int32_t stride = frame_.stride;
    Sample* const samples = samples_.data();
    std::uint32_t* heads = &heads_[frame_.column(cells.low)];
    std::uint32_t count = sample_count_;
    for (std::int32_t z = cells.low.z, last = cells.high.z; z <= last;
         ++z, heads += stride, level += rise.z) {
        const double one = whole.at(z + probe_offset.z);
        const double other = bent[z >= bend ? 1 : 0].at(z + probe_offset.z);
        const std::int32_t first = column_after(std::min(one, other));
        const std::int32_t end = column_after(std::max(one, other));
        double y = level + rise.x * first;
        for (std::int32_t x = first; x < end; ++x, y += rise.x) {
            const std::uint32_t head = heads[x];
            if (!Standable && samples[head].next == no_sample &&
                !Levels{level_slack, reach}.holds(static_cast<float>(y) - samples[head].y))
                continue;
            samples[count] = {static_cast<float>(y), tag, head, spread};
            heads[x] = count++;
        }
    }
    sample_count_ = count;
}

template <bool Standable>
void Raster::add_facets(std::span<const Facet> facets, const CellRange& within, bool in_shell) {
    const Float4 before{static_cast<float>(within.low.x + probe_offset.x - 1), 0,
                        static_cast<float>(within.low.z + probe_offset.z - 1), 0};
    const Float4 end =
        to_float(Int4{within.high.x - within.low.x, 0, within.high.z - within.low.z, 0}) + splat(1.5F);
    const Int4 first{within.low.x, 0, within.low.z, 0};
    const auto column_after = [&](Float4 point) {
        return first + to_int(min(max(point - before, splat(0.0F)), end));
    };
    for (const Facet& facet : facets) {
        if (!Standable && facet.tag.is(Tag::in_shell) != in_shell) continue;
        const auto [a, b, c] =
            std::array{facet.corners[0].lanes(), facet.corners[1].lanes(), facet.corners[2].lanes()};
        const Int4 low = column_after(min(min(a, b), c));
        const Int4 high = column_after(max(max(a, b), c));
        if ((bits(low < high) & 0b101U) != 0b101U) continue;
        const Int4 middle = column_after(max(min(a, b), min(max(a, b), c)));
        add_facet<Standable>(facet, {{low[0], low[2]}, {high[0] - 1, high[2] - 1}}, middle[2]);
    }
}

void Raster::add(Point cell, float y, Tag tag) {
    if (!make_room(1)) return;
    used_.include({cell, cell});
    std::uint32_t& head = heads_[frame_.column(cell)];
    samples_[sample_count_] = {y, tag, head, 0};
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

void Raster::fill(std::span<const Facet> standable) {
    grow_to(samples_, std::size_t{4} * frame_.column_count());  // Room that is not used costs no time.
    add_facets<true>(standable, frame_.stored);
}

void Raster::cover(std::span<const Facet> others) {
    if (used_.empty()) return;
    // A loose ceiling that is out of reach matters only if a shell is over it.
    for (const bool in_shell : {true, false}) add_facets<false>(others, used_, in_shell);
}

Result<> Raster::check() const {
    if (!overflowed_) return {};
    return Error(ErrorCode::over_limit, "the triangles of the tile at (", frame_.corner.x, ", ",
                 frame_.corner.z, ") cover over ", max_samples,
                 " cells; use smaller tiles, or check the scale");
}

}  // namespace wend::detail
