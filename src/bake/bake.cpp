// Spreads tiles over the workers and puts their results into a mesh in a fixed order.
#include <wend/bake/bake.hpp>

#include "bake/diagnosis.hpp"
#include "bake/tile_baker.hpp"
#include "base/parallel.hpp"
#include "mesh/mesh_data.hpp"

namespace wend {

using namespace detail;

namespace {

class WorldBake {
public:
    WorldBake(const GroundData& ground, MeshData& mesh, Jobs& jobs, BakeObserver* observer)
        : ground_(ground),
          mesh_(mesh),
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
        parallel_for(jobs_, work_.size(),
                     [&](std::size_t index, std::size_t worker) { bake_tile(index, worker); });
        bakers_.clear();
        return outcome_ ? assemble() : outcome_;
    }

private:
    struct Work {
        std::span<const Source> sources;
        Owned<Tile> tile;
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
        const auto tiles = static_cast<std::size_t>(
            std::ranges::count_if(work_, [](const Work& work) { return work.tile != nullptr; }));
        for (Work& work : work_) {
            if (!work.tile) continue;
            if (auto room = mesh_.check_room(work.tile->shape, tiles); !room) return room;
            mesh_.insert(std::move(work.tile));
        }
        constexpr std::size_t tiles_per_job = 64;
        parallel_for(jobs_, (tiles + tiles_per_job - 1) / tiles_per_job, [&](std::size_t job, std::size_t) {
            Linker linker(mesh_.layout, &mesh_.memory);
            for (std::size_t slot = job * tiles_per_job; slot < std::min(tiles, (job + 1) * tiles_per_job);
                 ++slot)
                mesh_.link(*mesh_.slots[slot], linker);
        });
        mesh_.refresh();
        return {};
    }

    const GroundData& ground_;
    MeshData& mesh_;
    Jobs& jobs_;
    BakeObserver* observer_;
    Vector<Work> work_;
    Vector<Owned<TileBaker>> bakers_;  ///< For each worker.
    std::mutex mutex_;
    std::atomic<std::size_t> stop_at_ = SIZE_MAX;
    std::size_t done_ = 0;
    Result<> outcome_;
};

Result<> bake_world(const GroundData& ground, MeshData& mesh, const BakeOptions& options, Jobs& jobs) {
    if (jobs.worker_count() == 0) return Error(ErrorCode::bad_argument, "the job system has no workers");
    if (auto heights = check_heights(ground, mesh.layout); !heights) return heights;
    Vector<Source> sources(&mesh.memory);
    if (auto binned = bin_world(ground, Frame(mesh.layout), options.max_cells, jobs, sources); !binned)
        return binned;
    if (options.observer != nullptr) warn_of_size(ground, *options.observer);
    return WorldBake(ground, mesh, jobs, options.observer).run(sources);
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
    if (source.bounds.empty()) return nothing_walkable(source, data.layout);
    ThreadPool own_pool(options.jobs == nullptr ? options.threads : 1, &data.memory);
    if (auto baked = bake_world(source, data, options, options.jobs == nullptr ? own_pool : *options.jobs);
        !baked)
        return baked.error();
    if (mesh->polygon_count() == 0) return nothing_walkable(source, data.layout);
    if (options.observer != nullptr) warn_of_result(source, *mesh, *options.observer);
    return mesh;
}

Result<std::size_t> bake_tile(NavMesh& mesh, const Ground& ground, TileCoord tile) {
    const GroundData& source = Access::data(ground);
    MeshData& data = Access::data(mesh);
    if (!data.layout.holds(tile)) {
        return Error(ErrorCode::over_limit, "tile (", tile.x, ", ", tile.z, ") is over ",
                     data.layout.max_tile, " tiles from the origin");
    }
    if (auto heights = check_heights(source, data.layout); !heights) return heights.error();
    TileBaker baker(source, data.layout, &data.memory);
    Vector<Source> sources(&data.memory);
    bin_tile(source, baker.frame(), tile, sources);
    if (auto baked = baker.bake(tile, sources); !baked) return baked.error();
    const TileShape& shape = baker.shape();
    const bool adds = !shape.polygons.empty() && data.table.find(tile) == nullptr;
    if (auto room = data.check_room(shape, data.table.size() + (adds ? 1 : 0)); !room) return room.error();
    data.replace(tile, shape.polygons.empty() ? nullptr : data.make_tile(shape));
    return shape.polygons.size();
}

double bake_margin(const NavMesh& mesh) { return Frame(Access::data(mesh).layout).margin_metres(); }

double narrowest_door(const NavMesh& mesh) { return Frame(Access::data(mesh).layout).narrowest_door(); }

}  // namespace wend
