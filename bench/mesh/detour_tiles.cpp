#include "bench/mesh/detour_tiles.hpp"

#include <recastnavigation/DetourNavMesh.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "bench/timing.hpp"

namespace wend::peer {

TileTiming time_adding_tiles(const RecastMesh& mesh) {
    const dtNavMesh& source = mesh.detour();
    std::vector<const dtMeshTile*> tiles;
    for (int index = 0; index < source.getMaxTiles(); ++index) {
        if (source.getTile(index)->header != nullptr) tiles.push_back(source.getTile(index));
    }
    std::ranges::sort(tiles, {},
                      [](const dtMeshTile* tile) { return std::pair(tile->header->x, tile->header->y); });
    dtNavMesh target;
    bool added = dtStatusSucceed(target.init(source.getParams()));
    const double seconds = bench::seconds_of([&] {
        for (const dtMeshTile* tile : tiles) {
            auto* const data = static_cast<unsigned char*>(dtAlloc(tile->dataSize, DT_ALLOC_PERM));
            std::memcpy(data, tile->data, tile->dataSize);
            added =
                added && dtStatusSucceed(target.addTile(data, tile->dataSize, DT_TILE_FREE_DATA, 0, nullptr));
        }
        return added;
    });
    if (!added) throw std::runtime_error("Detour refused one of its own tiles");
    return {seconds, tiles.size(), mesh.polygon_count()};
}

}  // namespace wend::peer
