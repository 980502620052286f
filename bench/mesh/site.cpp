#include "bench/mesh/site.hpp"

#include "bench/peer/levels.hpp"
#include "bench/peer/or_throw.hpp"
#include "bench/timing.hpp"

namespace wend::bench {
namespace {

bool fits_one_tile(const scenes::Level& level) {
    constexpr double widest = 256;  // Metres. Past that, one tile may run out of vertices.
    const Box box = level.bounds();
    return std::max(box.max.x - box.min.x, box.max.z - box.min.z) <= widest;
}

/// Unless its tiles are pinned, Recast may also bake a small level whole.
std::vector<peer::RecastVariant> variants_of(const scenes::Level& level, const Options& options) {
    std::vector<double> tiles = options.peer_tiles;
    if (tiles == Options().peer_tiles && fits_one_tile(level)) tiles.push_back(0);
    std::vector<peer::RecastVariant> variants;
    for (const double tile : tiles) {
        for (const double cell_height : options.peer_cell_heights) variants.push_back({tile, cell_height});
    }
    return variants;
}

std::optional<scenes::Forest> forest_of(const Options& options) {
    if (!options.level.empty()) return std::nullopt;
    return scenes::Forest{.size = static_cast<double>(options.forest_size)};
}

}  // namespace

NavMesh bake_with_wend(const scenes::Level& level, std::size_t threads) {
    Ground ground;
    peer::or_throw(ground.add_triangles(level.triangles()));
    return peer::or_throw(bake(ground, {}, {.threads = threads}));
}

NavMesh bake_without_index(const scenes::Level& level) {
    constexpr std::int32_t reach = 1 << 16;
    Ground ground;
    peer::or_throw(ground.add_triangles(level.triangles()));
    return peer::or_throw(
        bake(ground, {}, {.threads = 1, .tiles = MeshTileRange{{-reach, -reach}, {reach, reach}}}));
}

Site::Site(const Options& options)
    : options_(options),
      forest_(forest_of(options)),
      level_(forest_ ? forest_->level() : peer::read_level(options.level, options.scale)),
      variants_(variants_of(level_, options)) {}

Site::Site(scenes::Level level, const Options& options)
    : options_(options), level_(std::move(level)), variants_(variants_of(level_, options)) {}

Site::Site(scenes::Level level, Options options, std::vector<peer::RecastVariant> variants)
    : options_(std::move(options)), level_(std::move(level)), variants_(std::move(variants)) {}

const Outcome& Site::once(const std::string& name, const std::function<Outcome()>& measure) {
    if (!outcomes_.contains(name)) outcomes_.emplace(name, measure());
    return outcomes_.at(name);
}

const NavMesh& Site::wend_mesh() {
    if (!wend_mesh_) wend_mesh_ = bake_with_wend(level_);
    return *wend_mesh_;
}

const peer::RecastMesh& Site::recast_mesh(peer::RecastVariant variant) {
    return recast_meshes_.try_emplace(variant, level_, variant).first->second;
}

std::vector<Side> Site::sides(const MeshOptions& options) {
    std::vector<Side> made;
    made.push_back({"Wend", peer::navigate(wend_mesh(), options), wend_mesh().polygon_count(),
                    wend_mesh().walkable_area()});
    for (const peer::RecastVariant variant : variants_) {
        const peer::RecastMesh& mesh = recast_mesh(variant);
        made.push_back(
            {"Recast, " + variant.name(), peer::navigate(mesh), mesh.polygon_count(), mesh.walkable_area()});
    }
    return made;
}

std::vector<double> Site::time_bakes(int rounds) {
    std::vector<Trial> trials;
    trials.emplace_back([this] {
        wend_mesh_.reset();
        return seconds_of([&] { return &wend_mesh(); });
    });
    for (const peer::RecastVariant variant : variants_) {
        trials.emplace_back([this, variant] {
            recast_meshes_.erase(variant);
            return seconds_of([&] { return &recast_mesh(variant); });
        });
    }
    return best_seconds(trials, rounds);
}

}  // namespace wend::bench
