#include "mesh/stream/stream.hpp"

#include <tuple>

#include "mesh/world/checks.hpp"

namespace wend::detail {

Result<> check_ring(std::span<const Vec3> points, double load_radius, double evict_radius) {
    if (!is_length(load_radius)) return bad_length("load_radius", load_radius);
    if (!is_length(evict_radius - load_radius) && evict_radius != load_radius)
        return Error(ErrorCode::bad_argument, "evict_radius ", evict_radius,
                     " must be at least load_radius, ", load_radius);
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
      baked_groups_(&mesh.memory),
      inner_(&mesh.memory),
      outer_(&mesh.memory),
      swept_(&mesh.memory),
      points_(&mesh.memory),
      doubtful_(&mesh.memory),
      found_(&mesh.memory),
      amendments_(mesh, file_.tile_count()),
      baked_link_flags_(&mesh.memory),
      baked_shortcuts_(&mesh.memory),
      own_batch_(&mesh.memory) {
    const Layout& layout = mesh.layout;
    for (std::uint32_t index = 0; index < file_.atlas().link_count(); ++index) {
        const Atlas::BakedLink link = file_.atlas().link(index);
        // Its ends have been rounded to the lattice.
        const double quanta = length(link.ends[1].at.vec() - link.ends[0].at.vec()) - 2;
        if (link.cost * layout.quanta_per_metre < quanta) baked_shortcuts_.push_back(index);
    }
}

std::size_t Stream::index_bytes() const { return file_.bytes() + states_.size() + failures_.size(); }

std::uint32_t Stream::baked_group(std::uint32_t entry, Place place) const {
    const auto found = baked_groups_.find(entry);
    return found == baked_groups_.end() ? 0 : found->second[place.tile->piece(place.polygon).source];
}

bool Stream::has_absent(TileSpan tiles) const {
    bool found = false;
    for_each_entry_in(tiles, [&](std::uint32_t entry) { found = found || is_absent(entry); });
    return found;
}

void Stream::list_places(TileSpan tiles, Vector<MeshTilePos>& out) const {
    mesh_.tiles().for_each_in(tiles, [&](const Tile& tile) { out.push_back(tile.shape.coord); });
    for_each_entry_in(tiles, [&](std::uint32_t entry) {
        if (is_absent(entry)) out.push_back(file_.coord(entry));
    });
}

bool Stream::follow(const LinkEdits& links) {
    for (const std::uint64_t id : links.removed) amendments_.remove_link(id);
    for (const auto& [link, owner] : links.added) {
        if (!owner) amendments_.add_link(link);
    }
    amendments_.follow();
    baked_link_flags_.follow(mesh_);
    if (links.any_switched) {
        switched_wiring_ = 0;
        for (const std::uint64_t id : mesh_.links().closed()) switched_wiring_ += mix(mix(id) + 1);
        for (const auto& [id, flags] : mesh_.links().flags()) switched_wiring_ += mix(mix(id) + 2 + flags);
    }
    const std::uint64_t wiring =
        amendments_.wiring() + failed_wiring_ + switched_wiring_ + baked_link_flags_.unread_count();
    return std::exchange(wiring_, wiring) != wiring;
}

void Stream::pin(MeshTilePos tile) {
    amendments_.note_ground({tile, tile});
    const std::uint32_t entry = file_.find(tile);
    if (entry == none || is_pinned(entry)) return;
    resident_count_ -= states_[entry] == State::resident ? 1 : 0;
    baked_groups_.erase(entry);
    states_[entry] = State::pinned;
    ++pinned_count_;
}

bool Stream::unpin(MeshTilePos coord, const Tile* tile) {
    amendments_.note_ground({coord, coord});
    const std::uint32_t entry = file_.find(coord);
    if (entry == none) return false;
    states_[entry] = State::absent;
    --pinned_count_;
    if (tile != nullptr && holds(swept_, entry)) note_resident(entry, *tile);
    return !is_absent(entry);
}

std::optional<std::uint64_t> Stream::stored_checksum(MeshTilePos tile) const {
    const std::uint32_t entry = file_.find(tile);
    return entry == none ? std::nullopt : std::optional(file_.checksum(entry));
}

Result<Owned<Tile>> Stream::stored_tile(MeshTilePos tile) {
    const std::uint32_t entry = file_.find(tile);
    if (entry == none) return Owned<Tile>();
    Vector<std::byte> record(&mesh_.memory);
    TileShape shape(&mesh_.memory);
    return read_tile(entry, record, shape);
}

Result<Owned<Tile>> Stream::read_tile(std::uint32_t entry, const MeshData& mesh, Vector<std::byte>& record,
                                      TileShape& shape) {
    {
        const std::scoped_lock lock(reading_);
        if (auto read = file_.read_record(*reader_, entry, record); !read) return read.error();
    }
    return file_.decode(entry, record, mesh, shape);
}

/// In metres from the mesh's origin.
Rect Stream::extent_of(std::uint32_t entry) const {
    const MeshTilePos tile = file_.coord(entry);
    const double size = file_.settings().tile_size;
    return {Point{tile.x, tile.z}.vec() * size, Point{tile.x + 1, tile.z + 1}.vec() * size};
}

/// Leaves them sorted and apart.
void Stream::merge(Vector<Run>& runs) {
    if (!std::ranges::is_sorted(runs)) std::ranges::sort(runs);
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

/// Calls `visit` with each entry of `runs` that is not in `others`. Both have been merged.
template <class Visit>
void Stream::for_each_outside(std::span<const Run> runs, std::span<const Run> others, Visit visit) {
    auto other = others.begin();
    for (auto [entry, end] : runs) {
        while (entry < end) {
            while (other != others.end() && other->second <= entry) ++other;
            if (other != others.end() && other->first <= entry) {
                entry = other->second;
            } else {
                visit(entry++);
            }
        }
    }
}

/// One point stands for each group of them. Only the tiles that the group may reach, and none of those points
/// does, are measured against the rest.
void Stream::list_runs(std::span<const Vec3> points, double radius, Vector<Run>& runs) {
    runs.clear();
    if (radius == infinity && !points.empty() && !states_.empty()) {
        runs.emplace_back(0, count_of(states_));
        return;
    }
    const MeshSettings& settings = file_.settings();
    const auto add_to = [](Vector<Run>& list) {
        return [&list](std::uint32_t first, std::uint32_t end) { list.emplace_back(first, end); };
    };
    doubtful_.clear();
    points_.for_each_group(std::max(radius, settings.tile_size), [&](std::uint32_t one, const Rect& bounds) {
        file_.for_each_run(points[one], radius, add_to(runs));
        if (bounds.min == bounds.max) return;
        const VecXZ middle = settings.origin + lerp(bounds.min, bounds.max, 0.5);
        const double spread = length(bounds.max - bounds.min) / 2 + settings.tile_size / 64;
        file_.for_each_run({middle.x, 0, middle.z}, radius + spread, add_to(doubtful_));
    });
    merge(runs);
    merge(doubtful_);
    found_.clear();
    for_each_outside(doubtful_, runs, [&](std::uint32_t entry) {
        if (points_.has_within(extent_of(entry), radius * radius)) found_.emplace_back(entry, entry + 1);
    });
    merge(found_);
    runs.insert(runs.end(), found_.begin(), found_.end());
    merge(runs);
}

/// Tiles that have failed come last, so that they cannot use up the budget of the sound ones.
void Stream::keep_nearest(std::size_t count, TileBatch& batch) const {
    const auto rank = [](const TileBatch::Item& item) {
        return std::tuple(item.failures, item.distance, item.entry);
    };
    const auto cut = batch.items.begin() + static_cast<std::ptrdiff_t>(count);
    const std::span<TileBatch::Item> best(batch.items.begin(), cut);
    for (TileBatch::Item& item : best) item.distance = points_.distance_squared(extent_of(item.entry));
    std::ranges::make_heap(best, {}, rank);
    for (auto item = cut; item != batch.items.end() && !best.empty(); ++item) {
        // Its distance is still 0, so this spares measuring most of them.
        if (rank(best.front()) < rank(*item)) continue;
        item->distance = points_.distance_squared(extent_of(item->entry));
        if (rank(best.front()) < rank(*item)) continue;
        std::ranges::pop_heap(best, {}, rank);
        std::swap(best.back(), *item);
        std::ranges::push_heap(best, {}, rank);
    }
    std::ranges::sort(best, {}, rank);
    batch.waiting = std::ranges::count(cut, batch.items.end(), 0, &TileBatch::Item::failures);
    batch.items.erase(cut, batch.items.end());
}

Result<> Stream::plan(std::span<const Vec3> points, double load_radius, double evict_radius, Budget tiles,
                      TileBatch& batch) {
    if (auto checked = check_ring(points, load_radius, evict_radius); !checked) return checked;
    points_.build(points, file_.settings().origin);
    list_runs(points, load_radius, inner_);
    list_runs(points, evict_radius, outer_);
    batch.items.clear();
    batch.faults.clear();
    batch.waiting = 0;
    for (const auto& [first, end] : inner_) {
        for (std::uint32_t entry = first; entry < end; ++entry) {
            if (is_absent(entry)) batch.items.push_back({entry, failures_[entry]});
        }
    }
    if (tiles && *tiles < batch.items.size()) keep_nearest(static_cast<std::size_t>(*tiles), batch);
    return {};
}

void Stream::read(TileBatch& batch) {
    for (TileBatch::Item& item : batch.items) {
        if (std::exchange(item.tried, true)) continue;
        if (auto read = read_tile(item.entry, batch.record, batch.shape)) {
            item.tile = std::move(*read);
        } else {
            batch.faults.push_back({file_.coord(item.entry), read.error()});
        }
    }
}

bool Stream::holds(std::span<const Run> runs, std::uint32_t entry) {
    const auto run = std::ranges::upper_bound(runs, entry, {}, &Run::second);
    return run != runs.end() && run->first <= entry;
}

void Stream::set_failures(std::uint32_t entry, std::uint8_t count) {
    if (has_failed(entry)) failed_wiring_ -= mix(entry + 1U);
    failures_[entry] = count;
    if (has_failed(entry)) failed_wiring_ += mix(entry + 1U);
}

void Stream::note_resident(std::uint32_t entry, const Tile& tile) {
    if (tile.groups.size() > 1) {
        Vector<std::uint32_t>& groups = baked_groups_[entry];
        groups.resize(tile.faces.size());
        std::ranges::transform(tile.faces, groups.begin(), &Face::group);
    }
    set_failures(entry, 0);
    states_[entry] = State::resident;
    ++resident_count_;
}

/// It looks only at the entries that the ring has left since the last time.
std::size_t Stream::evict(MeshEdit& edit) {
    const std::size_t before = resident_count_;
    for_each_outside(swept_, outer_, [&](std::uint32_t entry) {
        if (states_[entry] != State::resident) return;
        states_[entry] = State::absent;
        --resident_count_;
        baked_groups_.erase(entry);
        edit.evict_tile(file_.coord(entry));
    });
    swept_ = outer_;
    return before - resident_count_;
}

bool Stream::admit(TileBatch::Item& item, TileBatch& batch, MeshEdit& edit) {
    const std::uint32_t entry = item.entry;
    const Tile* tile = item.tile.get();
    if (const Result<> loaded = tile != nullptr ? edit.load_tile(std::move(item.tile)) : Result<>{};
        !loaded) {
        batch.faults.push_back({file_.coord(entry), loaded.error()});
        tile = nullptr;
    }
    if (tile == nullptr) {
        if (failures_[entry] < UINT8_MAX) set_failures(entry, failures_[entry] + 1);
        return false;
    }
    note_resident(entry, *tile);
    return true;
}

TileChanges Stream::commit(TileBatch& batch) {
    MeshEdit edit(mesh_);
    TileChanges changes{.evicted = evict(edit), .waiting = std::exchange(batch.waiting, 0)};
    if (batch.items.empty()) batch.faults.clear();
    for (TileBatch::Item& item : batch.items) {
        if (!is_absent(item.entry) || !holds(outer_, item.entry)) continue;
        if (!item.tried) {
            changes.waiting += item.failures == 0 ? 1 : 0;
        } else if (admit(item, batch, edit)) {
            ++changes.loaded;
        }
    }
    batch.items.clear();
    amendments_.retry();
    edit.commit();
    changes.faults = batch.faults;
    return changes;
}

Result<TileChanges> Stream::keep(std::span<const Vec3> points, double load_radius, double evict_radius,
                                 Budget tiles) {
    if (auto planned = plan(points, load_radius, evict_radius, tiles, own_batch_); !planned)
        return planned.error();
    read(own_batch_);
    return commit(own_batch_);
}

}  // namespace wend::detail
