#include "bench/obstacles/tile_cache.hpp"

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/DetourTileCache.h>
#include <recastnavigation/DetourTileCacheBuilder.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <memory_resource>
#include <stdexcept>

namespace wend::bench {
namespace {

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

}  // namespace

struct TileCache::Data {
    void start(const rcConfig& config) {
        const Walker walker;
        dtTileCacheParams settings{.cs = config.cs,
                                   .ch = config.ch,
                                   .width = config.tileSize,
                                   .height = config.tileSize,
                                   .walkableHeight = static_cast<float>(walker.height),
                                   .walkableRadius = static_cast<float>(walker.radius),
                                   .walkableClimb = static_cast<float>(walker.climb),
                                   .maxSimplificationError = config.maxSimplificationError,
                                   .maxTiles = mesh.getMaxTiles(),
                                   .maxObstacles = 4};
        rcVcopy(settings.orig, mesh.getParams()->orig);
        succeed(cache.init(&settings, &arena, &verbatim, &flagger), "starting");
    }

    void add_layers(MeshTilePos tile, const rcConfig& config, rcCompactHeightfield& open_ground) {
        if (cache.getTileCount() == 0) start(config);
        rcContext context(false);
        const std::unique_ptr<rcHeightfieldLayerSet, void (*)(rcHeightfieldLayerSet*)> layers(
            rcAllocHeightfieldLayerSet(), rcFreeHeightfieldLayerSet);
        const bool built = rcBuildHeightfieldLayers(&context, open_ground, config.borderSize,
                                                    config.walkableHeight, *layers);
        succeed(built ? DT_SUCCESS : DT_FAILURE, "making layers");
        for (int number = 0; number < layers->nlayers; ++number) {
            const rcHeightfieldLayer& layer = layers->layers[number];
            dtTileCacheLayerHeader header = header_of(layer, tile, number);
            unsigned char* bytes = nullptr;
            int size = 0;
            succeed(dtBuildTileCacheLayer(&verbatim, &header, layer.heights, layer.areas, layer.cons, &bytes,
                                          &size),
                    "packing a layer");
            succeed(cache.addTile(bytes, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr), "adding a layer");
        }
        succeed(cache.buildNavMeshTilesAt(tile.x, tile.z, &mesh), "building a tile");
    }

    void update() {
        for (bool done = false; !done;) succeed(cache.update(0, &mesh, &done), "updating");
    }

    Verbatim verbatim;
    Arena arena;
    Flagger flagger;
    dtNavMesh mesh;
    dtTileCache cache;
    dtNavMeshQuery query;
};

TileCache::TileCache(const scenes::Level& level, peer::RecastVariant variant)
    : data_(std::make_unique<Data>()) {
    constexpr std::size_t most_layers = 2;
    peer::erode_tiles(level, variant, most_layers, data_->mesh,
                      [&](auto&&... tile) { data_->add_layers(tile...); });
    succeed(data_->query.init(&data_->mesh, 16), "making a query");
}

TileCache::~TileCache() = default;

unsigned TileCache::add(const Cylinder& cylinder) {
    dtObstacleRef obstacle = 0;
    succeed(
        data_->cache.addObstacle(peer::to_floats(cylinder.base).data(), static_cast<float>(cylinder.radius),
                                 static_cast<float>(cylinder.height), &obstacle),
        "adding an obstacle");
    data_->update();
    return obstacle;
}

void TileCache::remove(unsigned obstacle) {
    succeed(data_->cache.removeObstacle(obstacle), "removing an obstacle");
    data_->update();
}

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
