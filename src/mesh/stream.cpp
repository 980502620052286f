#include "mesh/stream.hpp"

#include <tuple>

#include "mesh/snap.hpp"

namespace wend::detail {

Result<> check_ring(std::span<const Vec3> points, double r_in, double r_out) {
    if (!is_length(r_in)) return bad_length("r_in", r_in);
    if (!is_length(r_out - r_in) && r_out != r_in)
        return Error(ErrorCode::bad_argument, "r_out ", r_out, " must be at least r_in, ", r_in);
    const auto bad = std::ranges::find_if_not(points, is_position);
    if (bad != points.end()) return bad_position(*bad);
    return {};
}

Stream::Stream(MeshData& mesh, std::unique_ptr<MeshReader> reader, MeshFile file)
    : mesh_(mesh),
      reader_(std::move(reader)),
      file_(std::move(file)),
      states_(file_.tile_count(), State::absent, &mesh.memory),
      failures_(file_.tile_count(), 0, &mesh.memory),
      resident_(&mesh.memory),
      baked_groups_(&mesh.memory),
      inner_(&mesh.memory),
      outer_(&mesh.memory),
      swept_(&mesh.memory),
      own_batch_(&mesh.memory) {}

std::size_t Stream::index_bytes() const { return file_.bytes() + states_.size() + failures_.size(); }

std::uint32_t Stream::baked_group(std::uint32_t entry, Place place) const {
    const auto found = baked_groups_.find(entry);
    return found == baked_groups_.end() ? 0 : found->second[place.tile->piece(place.polygon).source];
}

void Stream::pin(TileCoord tile) {
    const std::uint32_t entry = file_.find(tile);
    if (entry == none || is_pinned(entry)) return;
    std::erase(resident_, entry);
    baked_groups_.erase(entry);
    states_[entry] = State::pinned;
    ++pinned_count_;
    ++version_;
}

Result<> Stream::read_shape(std::uint32_t entry, Vector<std::byte>& record, TileShape& shape) {
    {
        const std::scoped_lock lock(reading_);
        if (auto read = file_.read_record(*reader_, entry, record); !read) return read;
    }
    return file_.decode(entry, record, mesh_.layout, shape);
}

void Stream::list_runs(std::span<const Vec3> points, double radius, Vector<Run>& runs) const {
    runs.clear();
    for (const Vec3 point : points) {
        file_.for_each_run(point, radius,
                           [&](std::uint32_t first, std::uint32_t end) { runs.emplace_back(first, end); });
    }
    if (points.size() > 1) std::ranges::sort(runs);
    std::size_t kept = 0;
    for (const Run& run : runs) {
        if (kept > 0 && run.first <= runs[kept - 1].second) {
            runs[kept - 1].second = std::max(runs[kept - 1].second, run.second);
        } else {
            runs[kept++] = run;
        }
    }
    runs.resize(kept);
}

/// Tiles that have failed come last, so that they cannot use up the budget of the sound ones.
void Stream::keep_nearest(std::span<const Vec3> points, std::size_t count, Batch& batch) const {
    for (Batch::Item& item : batch.items) {
        item.distance = infinity;
        for (const Vec3 point : points)
            item.distance = std::min(item.distance, file_.distance_squared(point, item.entry));
    }
    const auto cut = batch.items.begin() + static_cast<std::ptrdiff_t>(count);
    std::ranges::partial_sort(batch.items, cut, {}, [](const Batch::Item& item) {
        return std::tuple(item.failures, item.distance, item.entry);
    });
    batch.waiting = std::ranges::count(cut, batch.items.end(), 0, &Batch::Item::failures);
    batch.items.erase(cut, batch.items.end());
}

Result<> Stream::plan(std::span<const Vec3> points, double r_in, double r_out, Budget tiles, Batch& batch) {
    if (auto checked = check_ring(points, r_in, r_out); !checked) return checked;
    list_runs(points, r_in, inner_);
    list_runs(points, r_out, outer_);
    batch.items.clear();
    batch.faults.clear();
    batch.waiting = 0;
    for (const auto& [first, end] : inner_) {
        for (std::uint32_t entry = first; entry < end; ++entry) {
            if (is_absent(entry)) batch.items.push_back({entry, failures_[entry]});
        }
    }
    if (tiles && *tiles < batch.items.size()) keep_nearest(points, static_cast<std::size_t>(*tiles), batch);
    return {};
}

void Stream::read(Batch& batch) {
    for (Batch::Item& item : batch.items) {
        if (std::exchange(item.tried, true)) continue;
        if (auto read = read_shape(item.entry, batch.record, batch.shape)) {
            item.tile = mesh_.make_tile(batch.shape);
        } else {
            batch.faults.push_back({file_.coord(item.entry), read.error()});
        }
    }
}

bool Stream::may_stay(std::uint32_t entry) const {
    const auto run = std::ranges::upper_bound(outer_, entry, {}, &Run::second);
    return run != outer_.end() && run->first <= entry;
}

std::size_t Stream::evict() {
    if (swept_ == outer_) return 0;
    swept_ = outer_;
    return std::erase_if(resident_, [&](std::uint32_t entry) {
        if (may_stay(entry)) return false;
        states_[entry] = State::absent;
        baked_groups_.erase(entry);
        mesh_.stage(file_.coord(entry), nullptr);
        return true;
    });
}

bool Stream::admit(Batch::Item& item, Batch& batch) {
    const std::uint32_t entry = item.entry;
    const TileCoord coord = file_.coord(entry);
    if (item.tile) {
        if (auto room = mesh_.check_room(item.tile->shape, mesh_.table.size() + 1); !room) {
            batch.faults.push_back({coord, room.error()});
            item.tile.reset();
        }
    }
    if (!item.tile) {
        if (failures_[entry] == 0) ++version_;
        if (failures_[entry] < UINT8_MAX) ++failures_[entry];
        return false;
    }
    if (item.tile->groups.size() > 1) {
        Vector<std::uint32_t>& groups = baked_groups_[entry];
        groups.resize(item.tile->faces.size());
        std::ranges::transform(item.tile->faces, groups.begin(), &Face::group);
    }
    failures_[entry] = 0;
    states_[entry] = State::resident;
    resident_.push_back(entry);
    mesh_.stage(coord, std::move(item.tile));
    return true;
}

TileChanges Stream::commit(Batch& batch) {
    TileChanges changes{.evicted = evict(), .waiting = std::exchange(batch.waiting, 0)};
    if (batch.items.empty()) batch.faults.clear();
    for (Batch::Item& item : batch.items) {
        if (!is_absent(item.entry) || !may_stay(item.entry)) continue;
        if (!item.tried) {
            changes.waiting += item.failures == 0 ? 1 : 0;
        } else if (admit(item, batch)) {
            ++changes.loaded;
        }
    }
    batch.items.clear();
    mesh_.commit();
    changes.faults = batch.faults;
    return changes;
}

Result<TileChanges> Stream::keep(std::span<const Vec3> points, double r_in, double r_out, Budget tiles) {
    if (auto planned = plan(points, r_in, r_out, tiles, own_batch_); !planned) return planned.error();
    read(own_batch_);
    return commit(own_batch_);
}

}  // namespace wend::detail
