#include "bench/obstacles/tile_cache.hpp"

#include <recastnavigation/DetourAlloc.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/DetourTileCache.h>
#include <recastnavigation/DetourTileCacheBuilder.h>
#include <recastnavigation/Recast.h>

#include <wend/base/maths.hpp>

#include <algorithm>
#include <cmath>
#include <memory_resource>
#include <stdexcept>

namespace wend::bench {
namespace {

constexpr std::size_t most_layers = 2;  // In each place, on average.

void succeed(dtStatus status, const std::string& stage) {
    if (dtStatusFailed(status)) throw std::runtime_error("DetourTileCache failed at: " + stage);
}

struct Verbatim final : dtTileCacheCompressor {
    int maxCompressedSize(int size) override { return size; }
    dtStatus compress(const unsigned char* from, int size, unsigned char* to, int /*room*/,
                      int* written) override {
        std::copy_n(from, *written = size, to);
        return DT_SUCCESS;
    }
    dtStatus decompress(const unsigned char* from, int size, unsigned char* to, int room,
                        int* written) override {
        return compress(from, std::min(size, room), to, room, written);
    }
};

struct Arena final : dtTileCacheAlloc {
    void reset() override { memory.release(); }
    void* alloc(std::size_t size) override { return memory.allocate(size); }
    void free(void* /*block*/) override {}

    std::vector<std::byte> bytes = std::vector<std::byte>(std::size_t{4} << 20);
    std::pmr::monotonic_buffer_resource memory{bytes.data(), bytes.size()};
};

/// Detour's filter passes no polygon without a flag.
struct Flagger final : dtTileCacheMeshProcess {
    void process(dtNavMeshCreateParams* parts, unsigned char* /*areas*/, unsigned short* flags) override {
        std::fill_n(flags, parts->polyCount, 1);
    }
};

dtTileCacheLayerHeader header_of(const rcHeightfieldLayer& layer, MeshTilePos tile, int number) {
    const auto byte = [](int value) { return static_cast<unsigned char>(value); };
    dtTileCacheLayerHeader header{.magic = DT_TILECACHE_MAGIC,
                                  .version = DT_TILECACHE_VERSION,
                                  .tx = tile.x,
                                  .ty = tile.z,
                                  .tlayer = number,
                                  .hmin = static_cast<unsigned short>(layer.hmin),
                                  .hmax = static_cast<unsigned short>(layer.hmax),
                                  .width = byte(layer.width),
                                  .height = byte(layer.height),
                                  .minx = byte(layer.minx),
                                  .maxx = byte(layer.maxx),
                                  .miny = byte(layer.miny),
                                  .maxy = byte(layer.maxy)};
    rcVcopy(header.bmin, layer.bmin);
    rcVcopy(header.bmax, layer.bmax);
    return header;
}

TileLayers pack_layers(MeshTilePos tile, const rcConfig& config, rcCompactHeightfield& open_ground) {
    rcContext context(false);
    const std::unique_ptr<rcHeightfieldLayerSet, void (*)(rcHeightfieldLayerSet*)> layers(
        rcAllocHeightfieldLayerSet(), rcFreeHeightfieldLayerSet);
    const bool built =
        rcBuildHeightfieldLayers(&context, open_ground, config.borderSize, config.walkableHeight, *layers);
    succeed(built ? DT_SUCCESS : DT_FAILURE, "making layers");
    Verbatim verbatim;
    TileLayers packed;
    for (int number = 0; number < layers->nlayers; ++number) {
        const rcHeightfieldLayer& layer = layers->layers[number];
        dtTileCacheLayerHeader header = header_of(layer, tile, number);
        unsigned char* bytes = nullptr;
        int size = 0;
        succeed(
            dtBuildTileCacheLayer(&verbatim, &header, layer.heights, layer.areas, layer.cons, &bytes, &size),
            "packing a layer");
        packed.emplace_back(bytes, bytes + size);
        dtFree(bytes);
    }
    return packed;
}

}  // namespace

struct TileCache::Data {
    void start(const rcConfig& config, const Walker& walker, int most_obstacles) {
        dtTileCacheParams settings{.cs = config.cs,
                                   .ch = config.ch,
                                   .width = config.tileSize,
                                   .height = config.tileSize,
                                   .walkableHeight = static_cast<float>(walker.height),
                                   .walkableRadius = static_cast<float>(walker.radius),
                                   .walkableClimb = static_cast<float>(walker.climb),
                                   .maxSimplificationError = config.maxSimplificationError,
                                   .maxTiles = mesh.getMaxTiles(),
                                   .maxObstacles = most_obstacles};
        rcVcopy(settings.orig, mesh.getParams()->orig);
        succeed(cache.init(&settings, &arena, &verbatim, &flagger), "starting");
    }

    void add_layers(MeshTilePos tile, const TileLayers& layers) {
        for (const std::vector<unsigned char>& layer : layers) {
            auto* bytes = static_cast<unsigned char*>(dtAlloc(layer.size(), DT_ALLOC_PERM));
            std::ranges::copy(layer, bytes);
            succeed(
                cache.addTile(bytes, static_cast<int>(layer.size()), DT_COMPRESSEDTILE_FREE_DATA, nullptr),
                "adding a layer");
        }
        follow_new_layers();
        succeed(cache.buildNavMeshTilesAt(tile.x, tile.z, &mesh), "building a tile");
    }

    void remove_layers(MeshTilePos tile) {
        std::array<dtCompressedTileRef, 32> layers{};
        const int count = cache.getTilesAt(tile.x, tile.z, layers.data(), static_cast<int>(layers.size()));
        for (const dtCompressedTileRef layer : std::span(layers).first(count)) {
            const int number = cache.getTileByRef(layer)->header->tlayer;
            mesh.removeTile(mesh.getTileRefAt(tile.x, tile.z, number), nullptr, nullptr);
            succeed(cache.removeTile(layer, nullptr, nullptr), "removing a layer");
        }
    }

    /// An obstacle cuts only the layers that it found when it was added, and the cache has no call to make it
    /// look again.
    void follow_new_layers() {
        const auto is_gone = [&](dtCompressedTileRef layer) { return cache.getTileByRef(layer) == nullptr; };
        for (int index = 0; index < cache.getObstacleCount(); ++index) {
            auto& obstacle = const_cast<dtTileCacheObstacle&>(*cache.getObstacle(index));
            if (obstacle.state != DT_OBSTACLE_PROCESSED) continue;
            if (std::ranges::none_of(std::span(obstacle.touched, obstacle.ntouched), is_gone)) continue;
            peer::Floats low{};
            peer::Floats high{};
            int count = 0;
            cache.getObstacleBounds(&obstacle, low.data(), high.data());
            cache.queryTiles(low.data(), high.data(), obstacle.touched, &count, DT_MAX_TOUCHED_TILES);
            obstacle.ntouched = static_cast<unsigned char>(count);
        }
    }

    Verbatim verbatim;
    Arena arena;
    Flagger flagger;
    dtNavMesh mesh;
    dtTileCache cache;
    dtNavMeshQuery query;
};

TileLayers bake_layers(const scenes::Level& near, const peer::Tiling& tiling, MeshTilePos tile) {
    TileLayers layers;
    tiling.erode(near, tile, [&](auto&&... eroded) { layers = pack_layers(eroded...); });
    return layers;
}

TileCache::TileCache(const peer::Tiling& tiling) : data_(std::make_unique<Data>()) {
    tiling.make_room(data_->mesh, most_layers);
    data_->start(tiling.config(), tiling.walker, 128);
    succeed(data_->query.init(&data_->mesh, 16), "making a query");
}

TileCache::TileCache(const scenes::Level& level, peer::RecastVariant variant)
    : data_(std::make_unique<Data>()) {
    peer::erode_tiles(level, variant, most_layers, data_->mesh,
                      [&](MeshTilePos tile, const rcConfig& config, rcCompactHeightfield& open_ground) {
                          if (data_->cache.getTileCount() == 0) data_->start(config, {}, 4);
                          data_->add_layers(tile, pack_layers(tile, config, open_ground));
                      });
    succeed(data_->query.init(&data_->mesh, 16), "making a query");
}

TileCache::~TileCache() = default;

unsigned TileCache::add(const Cylinder& cylinder) {
    dtObstacleRef obstacle = 0;
    succeed(
        data_->cache.addObstacle(peer::to_floats(cylinder.base).data(), static_cast<float>(cylinder.radius),
                                 static_cast<float>(cylinder.height), &obstacle),
        "adding an obstacle");
    while (!update_one_tile()) {
    }
    return obstacle;
}

void TileCache::remove(unsigned obstacle) {
    queue_remove(obstacle);
    while (!update_one_tile()) {
    }
}

unsigned TileCache::queue_add(const Block& block) {
    const bool turned = std::abs(maths::sin(block.angle)) > 0.5;
    const Vec3 half =
        Vec3{turned ? block.size.z : block.size.x, 0, turned ? block.size.x : block.size.z} * 0.5;
    const peer::Floats low = peer::to_floats(block.base - half);
    const peer::Floats high = peer::to_floats(block.base + half + Vec3{0, block.size.y, 0});
    dtObstacleRef obstacle = 0;
    succeed(data_->cache.addBoxObstacle(low.data(), high.data(), &obstacle), "adding an obstacle");
    return obstacle;
}

void TileCache::queue_remove(unsigned obstacle) {
    succeed(data_->cache.removeObstacle(obstacle), "removing an obstacle");
}

bool TileCache::update_one_tile() {
    bool done = false;
    succeed(data_->cache.update(0, &data_->mesh, &done), "updating");
    return done;
}

void TileCache::replace(MeshTilePos tile, const TileLayers& layers) {
    data_->remove_layers(tile);
    data_->add_layers(tile, layers);
}

dtNavMesh& TileCache::detour() { return data_->mesh; }

bool TileCache::has_ground(Vec3 point) const {
    const peer::Floats at = peer::to_floats(point);
    const dtQueryFilter filter;
    dtPolyRef polygon = 0;
    peer::Floats nearest{};
    data_->query.findNearestPoly(at.data(), peer::Floats{0.01F, 3, 0.01F}.data(), &filter, &polygon,
                                 nearest.data());
    return polygon != 0 && plan_distance(point, {nearest[0], 0, nearest[2]}) < 0.01;
}

}  // namespace wend::bench
