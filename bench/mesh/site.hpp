#pragma once

#include <wend/bake/bake.hpp>

#include <map>

#include "bench/peer/ground_points.hpp"
#include "bench/peer/navigator.hpp"
#include "bench/peer/recast_mesh.hpp"
#include "bench/row.hpp"
#include "scenes/forest.hpp"

namespace wend::bench {

/// From the level's arrays to a mesh that is ready to query, with the default settings.
NavMesh bake_with_wend(const scenes::Level& level, std::size_t threads = 1);

/// The same as one part that holds every tile, which has no search index.
NavMesh bake_without_index(const scenes::Level& level);

/// One library's mesh of a level, ready to be asked.
struct Side {
    std::string name;
    std::unique_ptr<peer::Navigator> navigator;
    std::size_t polygons = 0;
    double walkable_area = 0;  ///< Square metres in plan.
};

/// A level, and its meshes once some row has needed them.
class Site {
public:
    /// The level that the options name, or else the forest.
    explicit Site(const Options& options);
    Site(scenes::Level level, const Options& options);
    /// With these variants of Recast in place of those that the options ask for.
    Site(scenes::Level level, Options options, std::vector<peer::RecastVariant> variants);
    Site(const Site&) = delete;
    Site& operator=(const Site&) = delete;

    [[nodiscard]] const Options& options() const { return options_; }
    [[nodiscard]] const scenes::Level& level() const { return level_; }
    /// Nothing, unless the level is the forest.
    [[nodiscard]] const std::optional<scenes::Forest>& forest() const { return forest_; }
    [[nodiscard]] const peer::GroundPoints& points() const { return points_; }
    [[nodiscard]] const std::vector<peer::RecastVariant>& variants() const { return variants_; }

    /// What `measure` gave when it was first asked for by that name, so that rows can share a measurement.
    const Outcome& once(const std::string& name, const std::function<Outcome()>& measure);

    const NavMesh& wend_mesh();
    const peer::RecastMesh& recast_mesh(peer::RecastVariant variant);
    /// Wend, then Recast's variants in their order.
    std::vector<Side> sides(const MeshOptions& options = {});
    /// The best bake time of each side, in that order. The meshes are kept.
    std::vector<double> time_bakes(int rounds);

private:
    Options options_;
    std::optional<scenes::Forest> forest_;
    scenes::Level level_;
    peer::GroundPoints points_{level_};
    std::vector<peer::RecastVariant> variants_;
    std::optional<NavMesh> wend_mesh_;
    std::map<peer::RecastVariant, peer::RecastMesh> recast_meshes_;
    std::map<std::string, Outcome> outcomes_;
};

}  // namespace wend::bench
