#include "bench/peer/recast_mesh.hpp"

#include <fmt/format.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <stdexcept>

namespace wend::peer {
namespace {

/// Stands for area 0 until just before erosion. Recast's own null area would not block: it loses when spans
/// merge, and the low-obstacle filter makes it walkable.
constexpr unsigned char blocked_area = 63;

/// Bits of a 32-bit reference that are left for tile and polygon.
constexpr int index_bits = 22;

void require(bool succeeded, std::string_view stage) {
    if (!succeeded) throw std::runtime_error(fmt::format("Recast failed at: {}", stage));
}

template <class T>
auto owned(T* object, void (*release)(T*)) {
    require(object != nullptr, "allocating");
    return std::unique_ptr<T, void (*)(T*)>(object, release);
}

/// The usual conversion of a walker to cells, and the defaults of Recast's demo for the rest.
rcConfig configure(const MeshSettings& settings, RecastVariant variant) {
    const Walker& walker = settings.walker;
    constexpr double slack = 1e-9;  // So that 1.8 / 0.1 is 18 cells.
    rcConfig config{};
    config.cs = static_cast<float>(settings.cell);
    config.ch = static_cast<float>(variant.cell_height);
    config.walkableSlopeAngle = static_cast<float>(walker.slope);
    config.walkableHeight = static_cast<int>(std::ceil(walker.height / variant.cell_height - slack));
    config.walkableClimb = static_cast<int>(std::floor(walker.climb / variant.cell_height + slack));
    const double radius = variant.radius == 0 ? walker.radius : variant.radius;
    config.walkableRadius = static_cast<int>(std::ceil(radius / settings.cell - slack));
    if (variant.ledges_only) --config.walkableRadius;
    config.tileSize = static_cast<int>(std::lround(variant.tile_size / settings.cell));
    config.borderSize = config.walkableRadius + 3;
    config.width = config.height = config.tileSize + 2 * config.borderSize;
    config.maxEdgeLen = static_cast<int>(12 / settings.cell);
    config.maxSimplificationError = 1.3F;
    config.minRegionArea = 8 * 8;
    config.mergeRegionArea = 20 * 20;
    config.maxVertsPerPoly = DT_VERTS_PER_POLYGON;
    config.detailSampleDist = 6 * config.cs;
    config.detailSampleMaxError = config.ch;
    return config;
}

/// One tile that fits the level, with no border, as in the demo's solo mesh.
void fit_one_tile(rcConfig& config) {
    rcCalcGridSize(config.bmin, config.bmax, config.cs, &config.width, &config.height);
    config.tileSize = std::max(config.width, config.height) + 1;
    config.borderSize = 0;
}

/// Sorts triangles into the tiles whose bordered squares they touch, in two linear passes.
class TileBins {
public:
    TileBins(const scenes::Level& level, const rcConfig& config)
        : level_(level),
          config_(config),
          columns_(tiles_along(0)),
          rows_(tiles_along(2)),
          starts_(static_cast<std::size_t>(columns_) * rows_ + 1) {
        for_each_overlap([&](int tile, std::uint32_t /*triangle*/) { ++starts_[tile + 1]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        triangles_.resize(starts_.back());
        std::vector<std::size_t> next = starts_;
        for_each_overlap([&](int tile, std::uint32_t triangle) { triangles_[next[tile]++] = triangle; });
    }

    [[nodiscard]] std::vector<MeshTilePos> occupied() const {
        std::vector<MeshTilePos> tiles;
        for (int z = 0; z < rows_; ++z) {
            for (int x = 0; x < columns_; ++x) {
                if (!triangles({x, z}).empty()) tiles.push_back({x, z});
            }
        }
        return tiles;
    }

    [[nodiscard]] std::span<const std::uint32_t> triangles(MeshTilePos tile) const {
        const int index = tile.z * columns_ + tile.x;
        return std::span(triangles_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
    }

private:
    [[nodiscard]] int tiles_along(int axis) const {
        const float tiles = std::ceil((config_.bmax[axis] - config_.bmin[axis]) * tiles_a_metre_);
        require(tiles <= 2048, "tiling: the level is over 2,048 tiles across");
        return std::max(1, static_cast<int>(tiles));
    }

    /// The first and last tile on an axis.
    [[nodiscard]] std::pair<int, int> tile_range(const std::uint32_t* corners, int axis, int count) const {
        const auto at = [&](int corner) { return level_.positions[std::size_t{corners[corner]} * 3 + axis]; };
        const auto tile = [&](float metres) {
            return std::clamp(static_cast<int>((metres - config_.bmin[axis]) * tiles_a_metre_), 0, count - 1);
        };
        return {tile(std::min({at(0), at(1), at(2)}) - border_),
                tile(std::max({at(0), at(1), at(2)}) + border_)};
    }

    template <class Visit>
    void for_each_overlap(Visit visit) const {
        for (std::uint32_t triangle = 0; triangle < level_.triangle_count(); ++triangle) {
            const std::uint32_t* corners = &level_.indices[std::size_t{triangle} * 3];
            const auto [first_x, last_x] = tile_range(corners, 0, columns_);
            const auto [first_z, last_z] = tile_range(corners, 2, rows_);
            for (int z = first_z; z <= last_z; ++z) {
                for (int x = first_x; x <= last_x; ++x) visit(z * columns_ + x, triangle);
            }
        }
    }

    const scenes::Level& level_;
    const rcConfig& config_;
    float tiles_a_metre_ = 1 / (static_cast<float>(config_.tileSize) * config_.cs);
    float border_ = static_cast<float>(config_.borderSize) * config_.cs;
    int columns_;
    int rows_;
    std::vector<std::size_t> starts_;
    std::vector<std::uint32_t> triangles_;
};

/// Takes one tile after another through Recast's first stages.
class TileEroder {
public:
    TileEroder(const scenes::Level& level, const rcConfig& world)
        : level_(level), world_(world), config_(world) {}

    [[nodiscard]] const rcConfig& config() const { return config_; }

    void erode(MeshTilePos tile, std::span<const std::uint32_t> triangles,
               rcCompactHeightfield& open_ground) {
        place(tile);
        gather(triangles);
        voxelise(open_ground);
        if (std::ranges::find(areas_, blocked_area) != areas_.end()) {
            std::replace(open_ground.areas, open_ground.areas + open_ground.spanCount, blocked_area,
                         RC_NULL_AREA);
        }
        require(rcErodeWalkableArea(&context_, config_.walkableRadius, open_ground), "erosion");
    }

private:
    void place(MeshTilePos tile) {
        for (const auto& [axis, index] : {std::pair{0, tile.x}, std::pair{2, tile.z}}) {
            const int first_cell = index * world_.tileSize - world_.borderSize;
            config_.bmin[axis] = world_.bmin[axis] + static_cast<float>(first_cell) * world_.cs;
            const int cells = axis == 0 ? world_.width : world_.height;
            config_.bmax[axis] = world_.bmin[axis] + static_cast<float>(first_cell + cells) * world_.cs;
        }
    }

    void gather(std::span<const std::uint32_t> triangles) {
        corners_.resize(triangles.size() * 3);
        areas_.resize(triangles.size());
        for (std::size_t at = 0; at < triangles.size(); ++at) {
            std::copy_n(&level_.indices[std::size_t{triangles[at]} * 3], 3, &corners_[at * 3]);
            const std::uint8_t area = level_.areas[triangles[at]];
            areas_[at] = area == 0 ? blocked_area : area;
        }
    }

    void voxelise(rcCompactHeightfield& open_ground) {
        const auto solid = owned(rcAllocHeightfield(), rcFreeHeightField);
        require(rcCreateHeightfield(&context_, *solid, config_.width, config_.height, config_.bmin,
                                    config_.bmax, config_.cs, config_.ch),
                "the heightfield");
        const auto vertex_count = static_cast<int>(level_.positions.size() / 3);
        const auto triangle_count = static_cast<int>(areas_.size());
        rcClearUnwalkableTriangles(&context_, config_.walkableSlopeAngle, level_.positions.data(),
                                   vertex_count, corners_.data(), triangle_count, areas_.data());
        require(rcRasterizeTriangles(&context_, level_.positions.data(), vertex_count, corners_.data(),
                                     areas_.data(), triangle_count, *solid, config_.walkableClimb),
                "rasterising");
        rcFilterLowHangingWalkableObstacles(&context_, config_.walkableClimb, *solid);
        rcFilterLedgeSpans(&context_, config_.walkableHeight, config_.walkableClimb, *solid);
        rcFilterWalkableLowHeightSpans(&context_, config_.walkableHeight, *solid);
        require(rcBuildCompactHeightfield(&context_, config_.walkableHeight, config_.walkableClimb, *solid,
                                          open_ground),
                "compacting");
    }

    const scenes::Level& level_;
    rcConfig world_;
    rcConfig config_;  ///< `world_` with the bounds of the tile in hand.
    rcContext context_{false};
    std::vector<int> corners_;
    std::vector<unsigned char> areas_;
};

/// Links as the arrays of off-mesh connections that Detour takes.
class Connections {
public:
    explicit Connections(std::span<const Link> links)
        : flags_(links.size(), 1), areas_(links.size(), teleporter_area) {
        for (const Link& link : links) {
            for (const Vec3 end : {link.from, link.to})
                std::ranges::copy(to_floats(end), std::back_inserter(ends_));
            radii_.push_back(static_cast<float>(link.reach));
            directions_.push_back(link.two_way ? DT_OFFMESH_CON_BIDIR : 0);
        }
    }

    void lend_to(dtNavMeshCreateParams& parts) const {
        parts.offMeshConVerts = ends_.data();
        parts.offMeshConRad = radii_.data();
        parts.offMeshConFlags = flags_.data();
        parts.offMeshConAreas = areas_.data();
        parts.offMeshConDir = directions_.data();
        parts.offMeshConCount = static_cast<int>(radii_.size());
    }

private:
    std::vector<float> ends_;
    std::vector<float> radii_;
    std::vector<unsigned short> flags_;
    std::vector<unsigned char> areas_;
    std::vector<unsigned char> directions_;
};

/// Takes an eroded tile through the rest of Recast's stages and into Detour.
class TileFinisher {
public:
    TileFinisher(const rcConfig& config, const scenes::Tolls& tolls, dtNavMesh& detour)
        : config_(config), tolls_(tolls), detour_(detour) {}

    void finish(MeshTilePos tile, rcCompactHeightfield& open_ground) {
        paint(open_ground);
        partition(open_ground);
        const auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
        make_polygons(open_ground, *polygons);
        if (polygons->npolys == 0) return;
        const auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
        require(rcBuildPolyMeshDetail(&context_, *polygons, open_ground, config_.detailSampleDist,
                                      config_.detailSampleMaxError, *detail),
                "the detail mesh");
        add_tile(tile, *polygons, *detail);
    }

private:
    void paint(rcCompactHeightfield& open_ground) {
        std::vector<Floats> outline;
        for (const std::vector<VecXZ>& patch : tolls_.patches) {
            outline.clear();
            for (const VecXZ point : patch) outline.push_back(to_floats({point.x, 0, point.z}));
            rcMarkConvexPolyArea(&context_, outline[0].data(), static_cast<int>(outline.size()),
                                 config_.bmin[1] - 1, config_.bmax[1] + 1, scenes::Tolls::patch_area,
                                 open_ground);
        }
    }

    void partition(rcCompactHeightfield& open_ground) {
        require(rcBuildDistanceField(&context_, open_ground), "the distance field");
        require(rcBuildRegions(&context_, open_ground, config_.borderSize, config_.minRegionArea,
                               config_.mergeRegionArea),
                "regions");
    }

    void make_polygons(rcCompactHeightfield& open_ground, rcPolyMesh& polygons) {
        const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
        require(rcBuildContours(&context_, open_ground, config_.maxSimplificationError, config_.maxEdgeLen,
                                *contours),
                "contours");
        if (contours->nconts == 0) return;
        require(rcBuildPolyMesh(&context_, *contours, config_.maxVertsPerPoly, polygons), "polygons");
        std::fill_n(polygons.flags, polygons.npolys, 1);  // Detour's filter passes no polygon without a flag.
    }

    void add_tile(MeshTilePos tile, const rcPolyMesh& polygons, const rcPolyMeshDetail& detail) {
        require(polygons.npolys <= detour_.getParams()->maxPolys, "adding a tile: too many polygons");
        dtNavMeshCreateParams parts{.verts = polygons.verts,
                                    .vertCount = polygons.nverts,
                                    .polys = polygons.polys,
                                    .polyFlags = polygons.flags,
                                    .polyAreas = polygons.areas,
                                    .polyCount = polygons.npolys,
                                    .nvp = polygons.nvp,
                                    .detailMeshes = detail.meshes,
                                    .detailVerts = detail.verts,
                                    .detailVertsCount = detail.nverts,
                                    .detailTris = detail.tris,
                                    .detailTriCount = detail.ntris,
                                    .tileX = tile.x,
                                    .tileY = tile.z,
                                    .walkableHeight = static_cast<float>(walker_.height),
                                    .walkableRadius = static_cast<float>(walker_.radius),
                                    .walkableClimb = static_cast<float>(walker_.climb),
                                    .cs = config_.cs,
                                    .ch = config_.ch,
                                    .buildBvTree = true};
        rcVcopy(parts.bmin, polygons.bmin);
        rcVcopy(parts.bmax, polygons.bmax);
        const Connections connections(tolls_.teleporters);
        connections.lend_to(parts);
        unsigned char* data = nullptr;
        int size = 0;
        require(dtCreateNavMeshData(&parts, &data, &size), "a tile's data");
        const bool added = dtStatusSucceed(detour_.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr));
        if (!added) dtFree(data);
        require(added, "adding a tile");
    }

    Walker walker_;
    rcConfig config_;
    const scenes::Tolls& tolls_;
    dtNavMesh& detour_;
    rcContext context_{false};
};

void make_room(dtNavMesh& detour, const rcConfig& config, std::size_t tiles) {
    const auto tile_bits = static_cast<int>(std::bit_width(std::max<std::size_t>(tiles, 2) - 1));
    dtNavMeshParams room{};
    rcVcopy(room.orig, config.bmin);
    room.tileWidth = room.tileHeight = static_cast<float>(config.tileSize) * config.cs;
    room.maxTiles = 1 << tile_bits;
    room.maxPolys = 1 << (index_bits - tile_bits);
    require(dtStatusSucceed(detour.init(&room)), "making the Detour mesh");
}

template <class Sum = std::size_t, class Measure>
Sum sum_over_tiles(const dtNavMesh& detour, Measure measure) {
    Sum sum = 0;
    for (int index = 0; index < detour.getMaxTiles(); ++index) {
        const dtMeshTile& tile = *detour.getTile(index);
        if (tile.header != nullptr) sum += measure(tile);
    }
    return sum;
}

double plan_area(const dtMeshTile& tile) {
    double twice = 0;
    for (const dtPoly& polygon : std::span(tile.polys, tile.header->polyCount)) {
        const auto corner = [&](int at) {
            const float* vertex = &tile.verts[std::size_t{polygon.verts[at % polygon.vertCount]} * 3];
            return VecXZ{vertex[0], vertex[2]};
        };
        for (int at = 0; at < polygon.vertCount; ++at)
            twice += corner(at).x * corner(at + 1).z - corner(at + 1).x * corner(at).z;
    }
    return std::abs(twice) / 2;
}

}  // namespace

std::string RecastVariant::name() const {
    if (tile_size == 0) return fmt::format("one tile, cell height {}", cell_height);
    return fmt::format("{} m tiles, cell height {}", tile_size, cell_height);
}

rcConfig Tiling::config() const {
    rcConfig made = configure(resolve({.walker = walker}).value(), variant);
    rcVcopy(made.bmin, to_floats(world.min).data());
    rcVcopy(made.bmax, to_floats(world.max).data());
    return made;
}

Box Tiling::reach_of(MeshTilePos tile) const {
    const rcConfig cells = config();
    const double border = cells.borderSize * double{cells.cs};
    const double side = variant.tile_size;
    const Vec3 corner = world.min + Vec3{tile.x * side, 0, tile.z * side};
    return {corner - Vec3{border, 0, border},
            corner + Vec3{side + border, world.max.y - world.min.y, side + border}};
}

std::vector<MeshTilePos> Tiling::tiles_reaching(const Box& box) const {
    const Vec3 border = world.min - reach_of({0, 0}).min;
    const Vec3 low = box.min - border - world.min;
    const Vec3 high = box.max + border - world.min;
    const Vec3 size = world.max - world.min;
    const auto first = [&](double metres) {
        return static_cast<int>(std::max(metres, 0.0) / variant.tile_size);
    };
    std::vector<MeshTilePos> tiles;
    for (int z = first(low.z); z * variant.tile_size < std::min(high.z, size.z); ++z) {
        for (int x = first(low.x); x * variant.tile_size < std::min(high.x, size.x); ++x)
            tiles.push_back({x, z});
    }
    return tiles;
}

void Tiling::make_room(dtNavMesh& detour, std::size_t layers) const {
    peer::make_room(detour, config(), tiles_reaching(world).size() * layers);
}

void Tiling::erode(const scenes::Level& near, MeshTilePos tile, const OnEroded& then) const {
    std::vector<std::uint32_t> triangles(near.triangle_count());
    std::iota(triangles.begin(), triangles.end(), 0U);
    TileEroder eroder(near, config());
    const auto open_ground = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    eroder.erode(tile, triangles, *open_ground);
    if (open_ground->spanCount != 0) then(tile, eroder.config(), *open_ground);
}

void erode_tiles(const scenes::Level& level, RecastVariant variant, std::size_t layers, dtNavMesh& detour,
                 const OnEroded& then) {
    require(level.triangle_count() > 0, "reading the level: it has no triangles");
    const MeshSettings settings = resolve({}).value();
    rcConfig config = configure(settings, variant);
    rcCalcBounds(level.positions.data(), static_cast<int>(level.positions.size() / 3), config.bmin,
                 config.bmax);
    if (variant.tile_size == 0) fit_one_tile(config);
    const TileBins bins(level, config);
    const std::vector<MeshTilePos> tiles = bins.occupied();
    make_room(detour, config, tiles.size() * layers);
    TileEroder eroder(level, config);
    for (const MeshTilePos tile : tiles) {
        const auto open_ground = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        eroder.erode(tile, bins.triangles(tile), *open_ground);
        if (open_ground->spanCount != 0) then(tile, eroder.config(), *open_ground);
    }
}

RecastMesh::RecastMesh(const scenes::Level& level, RecastVariant variant, const scenes::Tolls& tolls)
    : detour_(owned(dtAllocNavMesh(), dtFreeNavMesh)) {
    erode_tiles(level, variant, 1, *detour_,
                [&](MeshTilePos tile, const rcConfig& config, rcCompactHeightfield& open_ground) {
                    TileFinisher(config, tolls, *detour_).finish(tile, open_ground);
                });
}

std::size_t RecastMesh::polygon_count() const {
    return sum_over_tiles(*detour_, [](const dtMeshTile& tile) { return tile.header->polyCount; });
}

double RecastMesh::walkable_area() const { return sum_over_tiles<double>(*detour_, plan_area); }

std::size_t RecastMesh::bytes() const {
    return sum_over_tiles(*detour_, [](const dtMeshTile& tile) { return tile.dataSize; });
}

std::size_t RecastMesh::index_bytes() const {
    return sum_over_tiles(*detour_,
                          [](const dtMeshTile& tile) { return tile.header->bvNodeCount * sizeof(dtBVNode); });
}

}  // namespace wend::peer
