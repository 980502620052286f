// Lists the tiles that a ground's edits put out of date, and takes them through plan, run and commit.
#include "bake/edit/heightmaps.hpp"
#include "bake/edit/pieces.hpp"
#include "bake/excerpts.hpp"
#include "bake/rebaker_data.hpp"

namespace wend {

using namespace detail;

namespace {

CellRange every_tile_of(const Layout& layout) { return CellRange{{0, 0}, {0, 0}}.grown(layout.max_tile); }

Result<> check_meshes(const GroundData& ground, std::span<NavMesh* const> meshes) {
    if (meshes.size() > Rebaker::max_meshes)
        return Error(ErrorCode::over_limit, meshes.size(), " meshes were given; a rebaker takes ",
                     Rebaker::max_meshes);
    for (std::size_t i = 0; i < meshes.size(); ++i) {
        if (meshes[i] == nullptr || std::ranges::count(meshes, meshes[i]) > 1)
            return Error(ErrorCode::bad_argument, "mesh ", i, " is null or is listed twice");
        const Layout& layout = Access::data(*meshes[i]).layout;
        if (auto tiled = check_tiled(layout); !tiled) return tiled;
        if (auto bakeable = check_bakeable(ground, layout); !bakeable) return bakeable;
    }
    return {};
}

}  // namespace

RebakerData::RebakerData(GroundData& source, std::span<NavMesh* const> meshes, const RebakeSettings& chosen)
    : memory(source.memory),
      settings(chosen),
      ground(&source),
      journal(make_owned<GroundJournal>(&memory, source)),
      ties(meshes.size(), &memory) {
    index_of(source);
    source.watcher = this;
    for (std::size_t i = 0; i < meshes.size(); ++i) {
        ties[i].owner = this;
        ties[i].mesh = &Access::data(*meshes[i]);
        ties[i].mesh->watchers.add(ties[i]);
    }
}

RebakerData::~RebakerData() {
    if (ground != nullptr) ground->watcher = nullptr;
    for (MeshTie& tie : ties) {
        if (tie.mesh != nullptr) tie.mesh->watchers.remove(tie);
    }
}

Result<> RebakerData::allows(const Box& box) const {
    for (const MeshTie& tie : ties) {
        if (tie.mesh == nullptr || box.empty()) continue;
        const Layout& layout = tie.mesh->layout;
        if (auto stored = check_heights(box, layout); !stored) return stored;
        const TileSpan tiles =
            TileSpan::under({layout.to_lattice(box.min), layout.to_lattice(box.max)}, layout);
        if (!layout.holds(tiles.low) || !layout.holds(tiles.high)) {
            return Error(ErrorCode::over_limit, "the ground from ", box.min, " to ", box.max, " is over ",
                         layout.max_tile, " tiles from a mesh's origin");
        }
        const std::int64_t count =
            std::int64_t{tiles.high.x - tiles.low.x + 1} * (tiles.high.z - tiles.low.z + 1);
        if (std::cmp_greater(count, Rebaker::max_edit_tiles)) {
            return Error(ErrorCode::over_limit, "the ground from ", box.min, " to ", box.max, " covers ",
                         count, " tiles, and one edit may cover ", Rebaker::max_edit_tiles,
                         "; look for a stray vertex");
        }
    }
    return {};
}

void RebakerData::mark_dirty(const Rect& rect) {
    for (std::uint32_t number = 0; number < ties.size(); ++number) {
        if (ties[number].mesh == nullptr) continue;
        const Layout& layout = ties[number].mesh->layout;
        const CellRange tiles = tiles_affected(*ground, rect, layout).within(every_tile_of(layout));
        for (std::int32_t x = tiles.low.x; x <= tiles.high.x; ++x) {
            for (std::int32_t z = tiles.low.z; z <= tiles.high.z; ++z) dirty.push({number, {x, z}});
        }
    }
}

void RebakerData::piece_changed(std::uint64_t serial, PieceData before) {
    // A volume matters only where there is ground.
    const Rect extent{plan(ground->bounds.min), plan(ground->bounds.max)};
    mark_dirty(std::holds_alternative<Volume>(before)
                   ? bounds_of(before).within(extent.grown(Link::max_reach))
                   : bounds_of(before));
    mark_dirty(bounds_of(*ground, serial).within(extent.grown(Link::max_reach)));
    journal->note_piece(serial, std::move(before));
}

void RebakerData::heights_changing(std::uint32_t grid, Point low, Point high) {
    const HeightGrid& map = ground->grids[grid];
    mark_dirty({position_of(map, low.vec() - VecXZ{1, 1}), position_of(map, high.vec() + VecXZ{1, 1})});
    journal->note_heights(grid, low, high);
}

void RebakerData::ground_ended() {
    while (!dirty.all().empty()) dirty.pop();
    journal.reset();
    ground = nullptr;
}

void RebakerData::forget(MeshTie& tie) {
    Vector<Owned<TileJob>> jobs = batch.exchange(no_jobs());
    std::erase_if(jobs, [&](const Owned<TileJob>& job) { return &job->mesh() == tie.mesh; });
    batch.exchange(std::move(jobs));
    for (std::size_t left = dirty.all().size(); left > 0; --left) {
        const DirtyTile tile = dirty.pop();
        if (&ties[tile.first] != &tie) dirty.push(tile);
    }
    tie.mesh = nullptr;
}

std::uint32_t RebakerData::number_of(const MeshData& mesh) const {
    return static_cast<std::uint32_t>(std::ranges::find(ties, &mesh, &MeshTie::mesh) - ties.begin());
}

/// It adds to the report and to the faults.
void RebakerData::commit(RebakeReport& report) {
    batch.finish();
    const Vector<Owned<TileJob>> jobs = batch.exchange(no_jobs());
    for (std::size_t number = 0; number < ties.size() && !jobs.empty(); ++number) {
        if (ties[number].mesh == nullptr) continue;
        MeshEdit edit(*ties[number].mesh);
        for (const Owned<TileJob>& job : jobs) {
            if (&job->mesh() != ties[number].mesh) continue;
            if (const Result<std::size_t> handed = job->hand_to(edit)) {
                ++report.rebaked;
            } else {
                faults.push_back({number, job->coord(), handed.error()});
            }
        }
        edit.commit();
    }
    report.waiting = dirty.all().size();
    report.faults = faults;
}

Rebaker::Rebaker(Owned<RebakerData> data) : data_(std::move(data)) {}
Rebaker::Rebaker(Rebaker&& other) noexcept = default;
Rebaker& Rebaker::operator=(Rebaker&& other) noexcept = default;
Rebaker::~Rebaker() = default;

Result<Rebaker> Rebaker::create(Ground& ground, std::span<NavMesh* const> meshes,
                                const RebakeSettings& settings) {
    GroundData& source = Access::data(ground);
    if (settings.delay == 0 || settings.tiles == 0)
        return Error(ErrorCode::bad_argument, "delay ", settings.delay, " and tiles ", settings.tiles,
                     " must both be 1 or more");
    if (source.watcher != nullptr)
        return Error(ErrorCode::bad_argument,
                     "the ground has a Rebaker already; give that one all the meshes");
    if (auto checked = check_meshes(source, meshes); !checked) return checked.error();
    return Rebaker(make_owned<RebakerData>(source.memory, source, meshes, settings));
}

Result<Rebaker> Rebaker::create(Ground& ground, NavMesh& mesh, const RebakeSettings& settings) {
    return create(ground, std::array{&mesh}, settings);
}

std::size_t Rebaker::plan(Budget tiles) {
    RebakerData& data = *data_;
    if (!data.batch.jobs().empty() || data.dirty.all().empty()) return data.batch.jobs().size();
    Vector<Owned<TileJob>> jobs = data.no_jobs();
    while (!data.dirty.all().empty() && jobs.size() < tiles.value_or(data.settings.tiles)) {
        const auto [number, coord] = data.dirty.pop();
        TileJob& job = *jobs.emplace_back(
            make_owned<TileJob>(&data.memory, *data.ties[number].mesh, coord, &data.memory));
        job.take_ground(*data.ground);
        job.take_obstacles();
    }
    data.batch.exchange(std::move(jobs));
    data.calls_left = data.settings.delay;
    return data.batch.jobs().size();
}

bool Rebaker::run(Budget steps) { return data_->batch.run(steps.value_or(unlimited)); }

RebakeReport Rebaker::commit() {
    RebakeReport report;
    data_->faults.clear();
    data_->commit(report);
    return report;
}

RebakeReport Rebaker::update() {
    RebakerData& data = *data_;
    const bool has_worker = data.settings.background && data.batch.start_thread();
    RebakeReport report;
    if (!data.batch.jobs().empty() && --data.calls_left == 0) report = commit();
    if (plan() != 0 && !has_worker) run((data.batch.steps_left() + data.calls_left - 1) / data.calls_left);
    report.waiting = waiting();
    return report;
}

RebakeReport Rebaker::flush() {
    RebakeReport report;
    data_->faults.clear();
    while (plan() != 0) data_->commit(report);
    return report;
}

bool Rebaker::ready() const { return data_->batch.steps_left() == 0; }

std::size_t Rebaker::waiting() const { return data_->dirty.all().size() + data_->batch.jobs().size(); }

}  // namespace wend
