#include "bench/mesh/site.hpp"

#include "bench/peer/levels.hpp"
#include "bench/peer/or_throw.hpp"
#include "bench/timing.hpp"

namespace wend::bench {
namespace {

std::vector<peer::RecastVariant> variants_of(const Options& options) {
    std::vector<peer::RecastVariant> variants;
    for (const double tile : options.peer_tiles) {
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

Site::Site(const Options& options)
    : options_(options),
      forest_(forest_of(options)),
      level_(forest_ ? forest_->level() : peer::read_level(options.level, options.scale)),
      variants_(variants_of(options)) {}

Site::Site(scenes::Level level, const Options& options)
    : options_(options), level_(std::move(level)), variants_(variants_of(options)) {}

const NavMesh& Site::wend_mesh() {
    if (!wend_mesh_) wend_mesh_ = bake_with_wend(level_);
    return *wend_mesh_;
}

const peer::RecastMesh& Site::recast_mesh(peer::RecastVariant variant) {
    return recast_meshes_.try_emplace(variant, level_, variant).first->second;
}

std::vector<Side> Site::sides() {
    std::vector<Side> made;
    made.push_back({"Wend", peer::navigate(wend_mesh()), wend_mesh().polygon_count()});
    for (const peer::RecastVariant variant : variants_) {
        const peer::RecastMesh& mesh = recast_mesh(variant);
        made.push_back({"Recast, " + variant.name(), peer::navigate(mesh), mesh.polygon_count()});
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
