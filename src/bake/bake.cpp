// Spreads tiles over the workers and puts their results into a mesh in a fixed order.
#include <wend/bake/bake.hpp>

#include "bake/diagnosis.hpp"
#include "bake/given_links.hpp"
#include "bake/tile_job.hpp"
#include "base/access.hpp"
#include "base/parallel.hpp"
#include "mesh/world/checks.hpp"
#include "mesh/world/mesh_edit.hpp"

namespace wend {

using namespace detail;

namespace {

class WorldBake {
public:
    WorldBake(const GroundData& ground, MeshData& mesh, const CellRange& range, Jobs& jobs,
              BakeObserver* observer)
        : ground_(ground),
          mesh_(mesh),
          range_(range),
          jobs_(jobs),
          observer_(observer),
          work_(&mesh.memory),
          bakers_(jobs.worker_count(), &mesh.memory) {}

    Result<> run(std::span<const Source> sources) {
        while (!sources.empty()) {
            const auto end = std::ranges::upper_bound(sources, sources.front().tile, {}, &Source::tile);
            work_.push_back({{sources.begin(), end}});
            sources = {end, sources.end()};
        }
        // The busiest goes first, so that buffers grow once and no worker is left with it at the end.
        const std::size_t busiest = std::ranges::max_element(work_, {}, &Work::face_count) - work_.begin();
        parallel_for(jobs_, work_.size(), [&](std::size_t turn, std::size_t worker) {
            bake_tile(turn == 0 ? busiest : turn - (turn <= busiest ? 1 : 0), worker);
        });
        bakers_.clear();
        return outcome_ ? assemble() : outcome_;
    }

private:
    struct Work {
        std::span<const Source> sources;
        Owned<Tile> tile;

        [[nodiscard]] std::size_t face_count() const {
            std::size_t count = 0;
            for (const Source& source : sources) count += source.count;
            return count;
        }
    };

    void bake_tile(std::size_t index, std::size_t worker) {
        // Earlier tiles still run after a failure, so that the first in order is the one reported.
        if (index >= stop_at_) return;
        Owned<TileBaker>& baker = bakers_[worker];
        if (!baker) baker = make_owned<TileBaker>(&mesh_.memory, ground_, mesh_.layout, &mesh_.memory);
        Work& work = work_[index];
        const Result<> baked = baker->bake(work.sources.front().tile, work.sources);
        if (baked && !baker->shape().polygons.empty()) work.tile = mesh_.make_tile(baker->shape());
        if (baked && observer_ == nullptr) return;

        const std::scoped_lock lock(mutex_);
        if (index >= stop_at_) return;
        if (!baked) {
            stop_at_ = index;
            outcome_ = baked;
        } else if (!observer_->progress(++done_, work_.size())) {
            stop_at_ = 0;
            outcome_ = Error(ErrorCode::cancelled, "the bake was cancelled");
        }
    }

    Result<> assemble() {
        Vector<TileShape*> shapes(&mesh_.memory);
        for (const Work& work : work_) {
            if (work.tile) shapes.push_back(&work.tile->shape);
        }
        if (auto placed = place_given_links(ground_, mesh_.layout, range_, shapes, observer_, &mesh_.memory);
            !placed)
            return placed;
        if (auto room = check_tile_count(mesh_.layout.settings, shapes.size()); !room) return room;
        MeshEdit edit(mesh_);
        for (Work& work : work_) {
            if (!work.tile) continue;
            if (auto loaded = edit.load_tile(std::move(work.tile)); !loaded) return loaded;
        }
        edit.commit(&jobs_);
        return {};
    }

    const GroundData& ground_;
    MeshData& mesh_;
    CellRange range_;
    Jobs& jobs_;
    BakeObserver* observer_;
    Vector<Work> work_;
    Vector<Owned<TileBaker>> bakers_;  ///< For each worker.
    std::mutex mutex_;
    std::atomic<std::size_t> stop_at_ = SIZE_MAX;
    std::size_t done_ = 0;
    Result<> outcome_;
};

Result<CellRange> range_of(const MeshTileRange& tiles) {
    const auto [begin, end] = tiles;
    if (begin.x < end.x && begin.z < end.z) return CellRange{{begin.x, begin.z}, {end.x - 1, end.z - 1}};
    return Error(ErrorCode::bad_argument, "there are no tiles from (", begin.x, ", ", begin.z, ") up to (",
                 end.x, ", ", end.z, "); the end is not included, so it must be greater on both axes");
}

void record_part(const GroundData& ground, const MeshTileRange& tiles, MeshData& mesh) {
    mesh.coverage.covered.push_back({tiles.begin, tiles.end});
    if (ground.bounds.empty()) return;
    // Ground that only touches a tile, or is in it by less than walkers keep from a ledge, gives it no mesh.
    const Layout& layout = mesh.layout;
    const double kept_off = layout.settings.walker.radius - layout.settings.cell / 8;
    const Rect inner = Rect{layout.to_lattice(ground.bounds.min), layout.to_lattice(ground.bounds.max)}.grown(
        -std::max(kept_off * layout.quanta_per_metre, 0.5));
    if (inner.empty()) return;
    const MeshTilePos last = layout.tile_at(inner.max);
    mesh.coverage.whole.push_back({layout.tile_at(inner.min), {last.x + 1, last.z + 1}});
}

Result<> bake_world(const GroundData& ground, MeshData& mesh, const BakeOptions& options, Jobs& jobs) {
    if (jobs.worker_count() == 0) return Error(ErrorCode::bad_argument, "the job system has no workers");
    if (auto bakeable = check_bakeable(ground, mesh.layout); !bakeable) return bakeable;
    const Result<CellRange> range = options.tiles ? range_of(*options.tiles) : every_tile;
    if (!range) return range.error();
    Vector<Source> sources(&mesh.memory);
    if (auto binned = bin_world(ground, Frame(mesh.layout), *range, options.max_cells, jobs, sources);
        !binned)
        return binned;
    if (options.observer != nullptr && !ground.bounds.empty()) warn_of_size(ground, *options.observer);
    if (auto baked = WorldBake(ground, mesh, *range, jobs, options.observer).run(sources); !baked)
        return baked;
    if (options.tiles) {
        record_part(ground, *options.tiles, mesh);
    } else {
        build_index(mesh, &jobs);
    }
    if (options.observer != nullptr) warn_of_links(mesh, *range, *options.observer);
    return {};
}

}  // namespace

Result<NavMesh> bake(const Ground& ground, const MeshSettings& settings, const BakeOptions& options) {
    Result<NavMesh> mesh = NavMesh::create(settings, options.memory);
    if (!mesh) return mesh;
    if (options.threads > ThreadPool::max_workers) {
        return Error(ErrorCode::bad_argument, options.threads, " threads is over the limit of ",
                     ThreadPool::max_workers);
    }
    const GroundData& source = Access::data(ground);
    MeshData& data = Access::data(*mesh);
    ThreadPool own_pool(options.jobs == nullptr ? options.threads : 1, &data.memory);
    if (auto baked = bake_world(source, data, options, options.jobs == nullptr ? own_pool : *options.jobs);
        !baked)
        return baked.error();
    if (!options.tiles && mesh->polygon_count() == 0) return nothing_walkable(source, data.layout);
    if (options.observer != nullptr) warn_of_doors(*mesh, *options.observer);
    if (options.observer != nullptr && !options.tiles) warn_of_result(source, *mesh, *options.observer);
    return mesh;
}

Result<std::size_t> bake_tile(NavMesh& mesh, const Ground& ground, MeshTilePos tile) {
    MeshData& data = Access::data(mesh);
    if (auto tiled = check_tiled(data.layout); !tiled) return tiled.error();
    if (!data.layout.holds(tile)) {
        return Error(ErrorCode::over_limit, "tile (", tile.x, ", ", tile.z, ") is over ",
                     data.layout.max_tile, " tiles from the origin");
    }
    TileJob job(data, tile, &data.memory);
    job.take_ground(Access::data(ground));
    while (job.steps_left() > 0) job.step();
    MeshEdit edit(data);
    Result<std::size_t> polygons = job.hand_to(edit);
    if (polygons) edit.commit();
    return polygons;
}

double bake_margin(const NavMesh& mesh) {
    const Layout& layout = Access::data(mesh).layout;
    return layout.is_baked() ? Frame(layout).margin_metres() : 0;
}

double narrowest_door(const NavMesh& mesh) {
    const Layout& layout = Access::data(mesh).layout;
    return layout.is_baked() ? Frame(layout).narrowest_door() : 0;
}

}  // namespace wend
