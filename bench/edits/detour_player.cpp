#include <climits>
#include <utility>

#include "bench/edits/detour_units.hpp"
#include "bench/edits/players.hpp"

namespace wend::bench {
namespace {

using Caches = std::vector<std::unique_ptr<TileCache>>;

Caches fill_caches(std::span<const DetourStage::Baked> baked) {
    Caches caches;
    for (const auto& [tiling, tiles] : baked) {
        caches.push_back(std::make_unique<TileCache>(tiling));
        for (const auto& [tile, layers] : tiles) caches.back()->replace(tile, layers);
    }
    return caches;
}

std::vector<dtNavMesh*> meshes_of(const Caches& caches) {
    std::vector<dtNavMesh*> meshes;
    for (const auto& cache : caches) meshes.push_back(&cache->detour());
    return meshes;
}

class DetourPlayer final : public Player {
public:
    DetourPlayer(const Script& script, std::span<const DetourStage::Baked> baked, DetourPace pace)
        : baked_(baked),
          pace_(pace),
          land_(script.land),
          caches_(fill_caches(baked)),
          units_(script, meshes_of(caches_)) {}

    void play(const Script::Frame& frame) override {
        for (const auto& [unit, target] : frame.orders) units_.order(unit, target);
        for (const scenes::BaseEdit& edit : frame.edits)
            std::visit([&](const auto& kind) { make(kind); }, edit);
        // Tiles and searches never share a frame, which keeps the worst one short.
        if (chores_.empty()) units_.search(pace_.iterations);
        for (int tile = 0; tile < pace_.tiles && !chores_.empty(); ++tile) {
            if (chores_.front().do_one_tile()) chores_.pop_front();
        }
        units_.step();
        ++frame_;
    }

    Sighting sight(std::size_t unit) override { return units_.sight(unit); }
    [[nodiscard]] int edit_age() const override {
        return chores_.empty() ? 0 : frame_ - chores_.front().frame;
    }
    [[nodiscard]] std::size_t arrivals() const override { return units_.arrivals(); }
    [[nodiscard]] std::size_t rebaked() const override { return rebaked_; }
    [[nodiscard]] bool has_ground(Vec3 point) const override { return caches_[0]->has_ground(point); }

private:
    /// What an edit leaves to be done to one mesh.
    struct Chore {
        int frame = 0;                      ///< Of the edit.
        std::function<bool()> do_one_tile;  ///< True when that was the last.
    };

    /// `ask` is put off until its turn, so that the cache is never at work on two edits.
    void carve(TileCache& cache, const std::function<void()>& ask) {
        chores_.push_back({frame_, [&cache, ask, asked = false]() mutable {
                               if (!std::exchange(asked, true)) ask();
                               return cache.update_one_tile();
                           }});
    }

    void rebake(const Box& changed) {
        for (std::size_t mesh = 0; mesh < caches_.size(); ++mesh) {
            for (const MeshTilePos tile : baked_[mesh].tiling.tiles_reaching(changed)) {
                chores_.push_back({frame_, [this, mesh, tile] {
                                       rebake_tile(mesh, tile);
                                       return true;
                                   }});
            }
        }
    }

    void rebake_tile(std::size_t mesh, MeshTilePos tile) {
        const peer::Tiling& tiling = baked_[mesh].tiling;
        const Box reach = tiling.reach_of(tile);
        scenes::Level near = land_.triangles(reach);
        for (const scenes::Slab& slab : slabs_) {
            if (slab.max.x >= reach.min.x && slab.min.x <= reach.max.x && slab.max.z >= reach.min.z &&
                slab.min.z <= reach.max.z)
                slab.add_to(near);
        }
        caches_[mesh]->replace(tile, bake_layers(near, tiling, tile));
        ++rebaked_;
    }

    void make(const Block& wall) {
        for (std::size_t mesh = 0; mesh < caches_.size(); ++mesh) {
            Block widened = wall;
            widened.size += Vec3{2, 0, 2} * Script::walkers[mesh].radius;
            TileCache& cache = *caches_[mesh];
            carve(cache, [this, &cache, widened] { walls_.push_back(cache.queue_add(widened)); });
        }
    }

    void make(scenes::RemoveOldestWall /*edit*/) {
        for (const auto& cache : caches_) {
            carve(*cache, [this, &cache] {
                cache->queue_remove(walls_.front());
                walls_.pop_front();
            });
        }
    }

    void make(const scenes::Slab& slab) {
        slabs_.push_back(slab);
        rebake({slab.min, slab.max});
    }

    void make(scenes::RemoveOldestSlab /*edit*/) {
        rebake({slabs_.front().min, slabs_.front().max});
        slabs_.pop_front();
    }

    void make(const scenes::Pit& pit) {
        land_.set_heights(pit.part());
        // The squares on every side of a sample move with it.
        const Vec3 first{static_cast<double>(pit.first_column), 0, static_cast<double>(pit.first_row)};
        rebake({first - Vec3{1, 0, 1}, first + Vec3{1, 0, 1} * scenes::Pit::side});
    }

    std::span<const DetourStage::Baked> baked_;
    DetourPace pace_;
    scenes::Countryside land_;
    Caches caches_;
    DetourUnits units_;
    std::deque<Chore> chores_;
    std::deque<unsigned> walls_;  ///< Each wall once for each mesh.
    std::deque<scenes::Slab> slabs_;
    int frame_ = 0;
    std::size_t rebaked_ = 0;
};

}  // namespace

DetourStage::DetourStage(const Script& script, double tile_size) : script_(script) {
    const double size = script.land.size();
    const Box world{{0, -16, 0}, {size, 24, size}};  // Below the deepest pit and above the highest trunk.
    for (const Walker& walker : Script::walkers) {
        Baked made{{world, walker, {.tile_size = tile_size}}, {}};
        for (const MeshTilePos tile : made.tiling.tiles_reaching(world)) {
            const scenes::Level near = script.land.triangles(made.tiling.reach_of(tile));
            made.tiles.emplace_back(tile, bake_layers(near, made.tiling, tile));
        }
        baked_.push_back(std::move(made));
    }
}

int DetourStage::opening_iterations() const {
    const Caches caches = fill_caches(baked_);
    DetourUnits units(script_, meshes_of(caches));
    for (const auto& [unit, target] : script_.frames.front().orders) units.order(unit, target);
    return units.search(INT_MAX);
}

Replay DetourStage::replay(DetourPace pace) const {
    DetourPlayer player(script_, baked_, pace);
    return bench::replay(script_, player);
}

}  // namespace wend::bench
