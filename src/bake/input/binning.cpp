#include "bake/input/binning.hpp"

#include <numeric>

#include "base/parallel.hpp"

namespace wend::detail {
namespace {

constexpr std::uint32_t faces_per_job = 1U << 16U;

/// Lists sources for the tiles of a range, until there are too many.
class Binner {
public:
    Binner(const Frame& frame, CellRange tiles, std::uint64_t max_tiles, std::uint64_t max_sources,
           Vector<Source>& out)
        : origin_(frame.layout.settings.origin),
          tiles_per_metre_(frame.cells_per_metre / frame.layout.tile_cells),
          margin_((frame.margin + 0.5) / frame.layout.tile_cells),
          tiles_(tiles),
          max_tiles_(max_tiles),
          max_sources_(max_sources),
          out_(out) {
        recent_.fill(none);
    }

    [[nodiscard]] bool overflowed() const { return overflowed_; }

    /// Faces in a row mostly reach the same tiles, and are then listed together.
    void add_faces(const TriangleSet& set, std::uint32_t index, std::uint32_t first, std::uint32_t end) {
        constexpr std::uint32_t at_once = 128;
        std::array<Reach, at_once> reaches;
        while (first < end && !overflowed_) {
            const std::uint32_t count = std::min(end - first, at_once);
            find_reaches(set.vertices, std::span(set.faces).subspan(first, count), reaches.data());
            std::array<std::uint32_t, at_once + 1> starts;
            starts[0] = 0;
            std::uint32_t runs = 1;
            for (std::uint32_t i = 1; i < count; ++i) {
                starts[runs] = i;
                runs += bits(load(reaches[i].data()) == load(reaches[i - 1].data())) != 15 ? 1 : 0;
            }
            starts[runs] = count;
            for (std::uint32_t run = 0; run < runs; ++run) {
                add_run(
                    set, reaches[starts[run]],
                    {.index = index, .first = first + starts[run], .count = starts[run + 1] - starts[run]});
            }
            first += count;
        }
    }

    void add_others(const GroundData& ground) {
        for (std::uint32_t index = 0; index < ground.grids.size(); ++index) {
            const HeightGrid& grid = ground.grids[index];
            const auto place = [&](Point sample) {
                return plan(grid.origin) + VecXZ{grid.spacing.x * sample.x, grid.spacing.z * sample.z};
            };
            add(tiles_near({place(grid.first), place(grid.first + Point{grid.columns - 1, grid.rows - 1})}),
                {.kind = Source::Kind::grid, .index = index});
        }
        const Rect extent{plan(ground.bounds.min), plan(ground.bounds.max)};
        tiles_ = tiles_near(extent);  // A volume matters only where there is ground.
        for (std::uint32_t index = 0; index < ground.volumes.size(); ++index) {
            add(tiles_near(ground.volumes[index].bounds), {.kind = Source::Kind::volume, .index = index});
        }
    }

private:
    [[nodiscard]] VecXZ to_tiles(VecXZ world) const { return (world - origin_) * tiles_per_metre_; }

    [[nodiscard]] CellRange tiles_near(const Rect& world) const {
        return tiles_.under(Rect{to_tiles(world.min), to_tiles(world.max)}.grown(margin_));
    }

    /// The tiles near a face: lowest x and z, then highest. Each has a `bias`, so that a cast rounds down.
    using Reach = std::array<std::uint32_t, 4>;

    /// Puts the world's zero at 2^31. No ground is over 1.25e9 of the smallest tiles from there.
    [[nodiscard]] std::int64_t bias(double origin) const {
        return (std::int64_t{1} << 31U) + static_cast<std::int64_t>(origin * tiles_per_metre_);
    }

    void find_reaches(std::span<const Vec3> vertices, std::span<const IndexTriple> faces, Reach* out) const {
        const double scale = tiles_per_metre_;
        const VecXZ biases{static_cast<double>(bias_x_), static_cast<double>(bias_z_)};
        const Rect shift = Rect::around(biases - origin_ * scale, margin_);
        const auto tile = [&](double metres, double by) {
            return static_cast<std::uint32_t>(metres * scale + by);
        };
        for (const IndexTriple& face : faces) {
            const VecXZ a = plan(vertices[face[0]]);
            Rect bounds{a, a};
            bounds.include(plan(vertices[face[1]]));
            bounds.include(plan(vertices[face[2]]));
            *out++ = {tile(bounds.min.x, shift.min.x), tile(bounds.min.z, shift.min.z),
                      tile(bounds.max.x, shift.max.x), tile(bounds.max.z, shift.max.z)};
        }
    }

    void add_run(const TriangleSet& set, const Reach& reach, Source run) {
        const std::int64_t low_x = std::max<std::int64_t>(reach[0] - bias_x_, tiles_.low.x);
        const std::int64_t low_z = std::max<std::int64_t>(reach[1] - bias_z_, tiles_.low.z);
        const std::int64_t high_x = std::min<std::int64_t>(reach[2] - bias_x_, tiles_.high.x);
        const std::int64_t high_z = std::min<std::int64_t>(reach[3] - bias_z_, tiles_.high.z);
        if (low_x > high_x || low_z > high_z) return;
        const CellRange range{{static_cast<std::int32_t>(low_x), static_cast<std::int32_t>(low_z)},
                              {static_cast<std::int32_t>(high_x), static_cast<std::int32_t>(high_z)}};
        if (range.low == range.high && !is_full()) {
            run.tile = {range.low.x, range.low.z};
            add(run);
        } else if (range.high.x - range.low.x < 2 || range.high.z - range.low.z < 2) {
            add(range, run);
        } else {
            for (std::uint32_t face = run.first; face < run.first + run.count; ++face)
                add_large(set, range, {.index = run.index, .first = face, .count = 1});
        }
    }

    [[nodiscard]] bool is_full() const { return out_.size() > max_sources_; }

    std::uint32_t& recent(MeshTilePos tile) { return recent_[(tile.x & 15) + 16 * (tile.z & 15)]; }

    /// Row by row, so that a long slanting triangle does not claim all of its bounds.
    void add_large(const TriangleSet& set, CellRange range, const Source& source) {
        const IndexTriple& face = set.faces[source.first];
        const std::size_t before = out_.size();
        for (std::int32_t z = range.low.z; z <= range.high.z && !overflowed_; ++z) {
            const Rect strip{{-infinity, z - margin_}, {infinity, z + 1 + margin_}};
            Rect inside;
            for (std::size_t i = 0; i < 3; ++i) {
                VecXZ a = to_tiles(plan(set.vertices[face[i]]));
                VecXZ b = to_tiles(plan(set.vertices[face[(i + 1) % 3]]));
                if (!clip_segment(a, b, strip)) continue;
                inside.include(a);
                inside.include(b);
            }
            add(CellRange{{range.low.x, z}, {range.high.x, z}}.under(inside.grown(margin_)), source);
            overflowed_ = overflowed_ || out_.size() - before > max_tiles_;
        }
    }

    void add(CellRange range, Source source) {
        if (range.empty()) return;
        const auto tiles =
            static_cast<std::uint64_t>(range.high.x - range.low.x + 1) * (range.high.z - range.low.z + 1);
        overflowed_ = overflowed_ || tiles > max_tiles_ || is_full();
        if (overflowed_) return;
        for (std::int32_t z = range.low.z; z <= range.high.z; ++z) {
            for (std::int32_t x = range.low.x; x <= range.high.x; ++x) {
                source.tile = {x, z};
                add(source);
            }
        }
    }

    /// Faces join the tile's last run if that ended just before them; the few faces between do no harm.
    void add(const Source& source) {
        constexpr std::uint32_t max_gap = 2;
        std::uint32_t& latest = recent(source.tile);
        if (latest != none && source.kind == Source::Kind::triangles) {
            Source& last = out_[latest];
            if (last.tile == source.tile && last.index == source.index &&
                source.first <= last.first + last.count + max_gap) {
                last.count = source.first + source.count - last.first;
                return;
            }
        }
        latest = count_of(out_);
        out_.push_back(source);
    }

    VecXZ origin_;
    double tiles_per_metre_;
    double margin_;  ///< In tiles.
    std::int64_t bias_x_ = bias(origin_.x);
    std::int64_t bias_z_ = bias(origin_.z);
    CellRange tiles_;
    std::uint64_t max_tiles_;
    std::uint64_t max_sources_;
    Vector<Source>& out_;
    std::array<std::uint32_t, 256> recent_{};  ///< The last source of the tiles that share each place.
    bool overflowed_ = false;
};

/// The tiles that hold any of the ground's extent.
Result<CellRange> tiles_under(const GroundData& ground, const Layout& layout) {
    const MeshTilePos low = layout.tile_at(layout.to_lattice(ground.bounds.min));
    const MeshTilePos high = layout.tile_at(layout.to_lattice(ground.bounds.max));
    if (layout.holds(low) && layout.holds(high)) return CellRange{{low.x, low.z}, {high.x, high.z}};
    return Error(ErrorCode::over_limit, "the ground reaches from ", ground.bounds.min, " to ",
                 ground.bounds.max, ", but cells of ", layout.settings.cell, " m reach only ",
                 layout.max_tile * layout.settings.tile_size,
                 " m from the origin; move the origin, or look for a stray vertex");
}

Error too_large(const GroundData& ground, const Layout& layout, std::uint64_t max_cells) {
    const Vec3 size = ground.bounds.max - ground.bounds.min;
    const double cell = std::ceil(std::sqrt(size.x * size.z / 2e8) * 4) / 4;
    return Error(ErrorCode::over_limit, "the ground is ", std::round(size.x), " by ", std::round(size.z),
                 " m, and at cells of ", layout.settings.cell, " m its tiles pass the limit of ", max_cells,
                 " cells or ", max_index_count,
                 " tiles. If it is in centimetres, try --scale 0.01; otherwise look for a stray vertex, use "
                 "larger cells (try --cell ",
                 std::max(cell, 2 * layout.settings.cell), ") or raise --max-cells (BakeOptions::max_cells)");
}

/// A range of one set's faces, and its sources.
struct Batch {
    std::uint32_t set;
    std::uint32_t first;
    std::uint32_t end;
    Vector<Source> sources;
};

/// Each tile's sources are in order already, so unless the tiles are sparse they need only be counted.
void sort_by_tile(std::span<const Batch> batches, const CellRange& tiles, Vector<Source>& out) {
    const auto for_each_source = [&](auto visit) {
        for (const Batch& batch : batches) std::ranges::for_each(batch.sources, visit);
    };
    std::size_t total = 0;
    for (const Batch& batch : batches) total += batch.sources.size();
    out.reserve(total);
    const std::uint64_t depth = std::int64_t{tiles.high.z} - tiles.low.z + 1;
    const std::uint64_t count = depth * (std::int64_t{tiles.high.x} - tiles.low.x + 1);
    if (count > total) {
        for_each_source([&](const Source& source) { out.push_back(source); });
        std::ranges::sort(out);
        return;
    }
    const auto place = [&](MeshTilePos tile) {
        return static_cast<std::size_t>((tile.x - tiles.low.x) * depth + (tile.z - tiles.low.z));
    };
    Vector<std::size_t> starts(static_cast<std::size_t>(count) + 1, out.get_allocator());
    for_each_source([&](const Source& source) { ++starts[place(source.tile) + 1]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    out.resize(total);
    for_each_source([&](const Source& source) { out[starts[place(source.tile)]++] = source; });
}

std::uint64_t count_tiles(std::span<const Source> sorted) {
    std::uint64_t tiles = 0;
    for (std::size_t i = 0; i < sorted.size(); ++i)
        tiles += i == 0 || sorted[i].tile != sorted[i - 1].tile ? 1 : 0;
    return tiles;
}

}  // namespace

Result<> bin_world(const GroundData& ground, const Frame& frame, const CellRange& range,
                   std::uint64_t max_cells, Jobs& jobs, Vector<Source>& out) {
    if (ground.bounds.empty()) return {};
    const Result<CellRange> world = tiles_under(ground, frame.layout);
    if (!world) return world.error();
    const CellRange tiles = world->within(range);
    if (tiles.empty()) return {};
    const std::uint64_t tile_cells = std::uint64_t{1} * frame.layout.tile_cells * frame.layout.tile_cells;
    const std::uint64_t max_tiles = std::min<std::uint64_t>(max_cells / tile_cells, max_index_count);
    // Past this the ground is either too wide or far more layers deep than any level.
    const std::uint64_t max_sources = 16 * (max_tiles + faces_per_job + ground.volumes.size());

    Memory* memory = out.get_allocator().resource();
    Vector<Batch> batches(memory);
    for (std::uint32_t set = 0; set < ground.sets.size(); ++set) {
        const std::uint32_t faces = count_of(ground.sets[set].faces);
        for (std::uint32_t first = 0; first < faces; first += faces_per_job) {
            batches.push_back({set, first, std::min(first + faces_per_job, faces), Vector<Source>(memory)});
        }
    }
    std::atomic<bool> overflowed = false;
    parallel_for(jobs, batches.size(), [&](std::size_t index, std::size_t) {
        if (overflowed) return;
        Batch& batch = batches[index];
        Binner binner(frame, tiles, max_tiles, max_sources, batch.sources);
        binner.add_faces(ground.sets[batch.set], batch.set, batch.first, batch.end);
        if (binner.overflowed()) overflowed = true;
    });
    Binner others(frame, tiles, max_tiles, max_sources, out);
    others.add_others(ground);
    if (overflowed || others.overflowed()) return too_large(ground, frame.layout, max_cells);
    batches.push_back({0, 0, 0, std::move(out)});
    out.clear();
    sort_by_tile(batches, tiles, out);
    if (count_tiles(out) > max_tiles) return too_large(ground, frame.layout, max_cells);
    return {};
}

void bin_tile(const GroundData& ground, const Frame& frame, MeshTilePos tile, Vector<Source>& out) {
    out.clear();
    Binner binner(frame, {{tile.x, tile.z}, {tile.x, tile.z}}, 1, UINT64_MAX, out);
    for (std::uint32_t set = 0; set < ground.sets.size(); ++set) {
        binner.add_faces(ground.sets[set], set, 0, count_of(ground.sets[set].faces));
    }
    binner.add_others(ground);
}

}  // namespace wend::detail
