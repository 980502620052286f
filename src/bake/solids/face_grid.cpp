#include "bake/solids/face_grid.hpp"

#include <numeric>

namespace wend::detail::solids {

FaceGrid::FaceGrid(const TriangleSet& set, std::span<const Extent> regions, Memory* memory)
    : entries_(memory), starts_(memory), listed_(memory) {
    for (const Extent& region : regions) whole_.include(region);
    keep_faces_near(set, regions);
    // Large faces are listed in many cells, so the cells grow until the lists are in proportion to the faces.
    const auto place_entries = [&] {
        std::size_t count = 0;
        for (Entry& entry : entries_) {
            entry.cells = cells_of(entry.extent);
            count += entry.cells.count();
        }
        return count;
    };
    divide(static_cast<double>(entries_.size()) / 4);
    while (place_entries() > 8 * entries_.size()) divide(side_ * (side_ / 4.0));
    fill_cells();
}

void FaceGrid::divide(double cells) {
    side_ = floor_within(std::sqrt(cells), 1, 1 << 14);
    scale_ = {side_ / (whole_.max.x - whole_.min.x), side_ / (whole_.max.z - whole_.min.z)};
}

Point FaceGrid::cell_at(Vec3 point) const {
    const auto within = [&](double cells) {
        return static_cast<std::int32_t>(std::min<double>(std::max(0.0, cells), side_ - 1));  // NaN gives 0.
    };
    return {within((point.x - whole_.min.x) * scale_.x), within((point.z - whole_.min.z) * scale_.z)};
}

/// The regions are put in 16 groups, and each vertex is given a bit for each side of a group that it is
/// beyond. A face whose corners share such a bit for every group is near none.
void FaceGrid::keep_faces_near(const TriangleSet& set, std::span<const Extent> regions) {
    constexpr std::size_t groups = 16;
    constexpr std::int32_t strips = 256;
    divide(strips * strips);
    std::array<std::uint32_t, strips> beyond_x;
    beyond_x.fill(UINT32_MAX);
    std::array<std::uint32_t, strips> beyond_z = beyond_x;
    std::array<Extent, groups> bounds;
    for (std::size_t i = 0; i < regions.size(); ++i) bounds[i * groups / regions.size()].include(regions[i]);
    for (std::size_t group = 0; group < groups; ++group) {
        if (bounds[group].height() < 0) continue;
        const auto [low, high] = cells_of(bounds[group]);
        for (std::int32_t strip = 0; strip < strips; ++strip) {
            beyond_x[strip] ^= ((strip >= low.x ? 1U : 0U) | (strip <= high.x ? 1U << groups : 0U)) << group;
            beyond_z[strip] ^= ((strip >= low.z ? 1U : 0U) | (strip <= high.z ? 1U << groups : 0U)) << group;
        }
    }
    RawVector<std::uint64_t> codes(set.vertices.size(), listed_.get_allocator().resource());
    for (std::size_t vertex = 0; vertex < codes.size(); ++vertex) {
        const Point cell = cell_at(set.vertices[vertex]);
        codes[vertex] = std::uint64_t{beyond_x[cell.x]} << 32U | beyond_z[cell.z];
    }
    RawVector<std::uint32_t> near(set.faces.size(), listed_.get_allocator());
    std::size_t count = 0;
    for (std::uint32_t face = 0; face < set.faces.size(); ++face) {
        std::uint64_t shared =
            codes[set.faces[face][0]] & codes[set.faces[face][1]] & codes[set.faces[face][2]];
        shared |= shared >> 32U;
        near[count] = face;
        count += static_cast<std::uint16_t>(shared | shared >> groups) != UINT16_MAX ? 1 : 0;
    }
    entries_.reserve(count);
    for (const std::uint32_t face : std::span(near).first(count)) {
        const Extent extent = extent_of(corners_of(set, face));
        if (extent.meets(whole_)) entries_.push_back({extent, {}, face});
    }
}

void FaceGrid::fill_cells() {
    const auto for_each_listing = [&](const auto& visit) {
        for (std::uint32_t entry = 0; entry < entries_.size(); ++entry) {
            const auto [low, high] = entries_[entry].cells;
            for (std::int32_t z = low.z; z <= high.z; ++z) {
                for (std::int32_t x = low.x; x <= high.x; ++x) visit(index(x, z), entry);
            }
        }
    };
    starts_.assign(index(0, side_), 0);
    for_each_listing([&](std::size_t cell, std::uint32_t /*entry*/) { ++starts_[cell]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    listed_.resize(starts_.back());
    for_each_listing([&](std::size_t cell, std::uint32_t entry) { listed_[--starts_[cell]] = entry; });
}

std::size_t FaceGrid::gather(const Extent& box, Vector<const Entry*>& found) const {
    const Cells cells = cells_of(box);
    std::size_t work = cells.count();
    std::size_t count = 0;
    for (std::int32_t z = cells.low.z; z <= cells.high.z; ++z) {
        for (std::int32_t x = cells.low.x; x <= cells.high.x; ++x) {
            const std::size_t cell = index(x, z);
            const auto listed = std::span(listed_).subspan(starts_[cell], starts_[cell + 1] - starts_[cell]);
            work += listed.size();
            grow_to(found, count + listed.size());
            // A face is taken from the first cell that it shares with the box, so it must start here or
            // later.
            const Point start{x == cells.low.x ? 0 : x, z == cells.low.z ? 0 : z};
            for (const std::uint32_t number : listed) {
                const Entry& entry = entries_[number];
                const bool first = ((entry.cells.low.x - start.x) | (entry.cells.low.z - start.z)) >= 0;
                found[count] = &entry;
                count += unsigned{first} & unsigned{entry.extent.meets(box)};
            }
        }
    }
    found.resize(count);
    return work;
}

}  // namespace wend::detail::solids
