#pragma once

#include <wend/bake/ground.hpp>
#include <wend/base/jobs.hpp>
#include <wend/mesh/nav_mesh.hpp>

#include <optional>
#include <string_view>

namespace wend {

/// Hears from a bake. Calls may come from any worker, but never two at once.
class BakeObserver {
public:
    virtual ~BakeObserver() = default;

    /// Called as tiles finish. Return false to cancel.
    virtual bool progress(std::size_t /*tiles_done*/, std::size_t /*tiles*/) { return true; }
    /// Something that looks like a mistake, such as a level in centimetres, with what to try.
    virtual void warning(std::string_view /*message*/) {}
};

/// The tiles from `begin` up to, but not including, `end`, on each axis.
struct MeshTileRange {
    MeshTilePos begin{};
    MeshTilePos end{};
};

/// How a bake runs. None of these changes a tile's bytes.
struct BakeOptions {
    std::size_t threads = 0;  ///< For a pool of the bake's own; 0 is one a core.
    Jobs* jobs = nullptr;     ///< Used instead of that pool.
    BakeObserver* observer = nullptr;
    /// A bake whose tiles have more cells is refused at once: it is usually in the wrong units.
    std::uint64_t max_cells = 2'000'000'000;
    /// For the mesh and the working memory. It need not be thread-safe.
    std::pmr::memory_resource* memory = std::pmr::get_default_resource();
    /// Bakes only these, as a part for `merge`. A part with nothing walkable is no error.
    std::optional<MeshTileRange> tiles{};
    /// Lets `merge` join parts that leave some of their world out. What it gives is then a part itself.
    bool partial = false;
};

/// Builds a navmesh from all the ground: voxelisation, erosion, regions, contours and polygons in one call.
/// When nothing is walkable, the error names the likely cause.
Result<NavMesh> bake(const Ground& ground, const MeshSettings& settings = {},
                     const BakeOptions& options = {});

/// Bakes one tile into the mesh, replacing any that was there, and gives its polygon count, which may be 0.
/// `ground` must cover `bake_margin` metres round the tile. On failure the old tile stays.
Result<std::size_t> bake_tile(NavMesh& mesh, const Ground& ground, MeshTilePos tile);

/// The border size: metres beyond its edges that a tile's bake looks.
double bake_margin(const NavMesh& mesh);

/// Metres of the narrowest gap between walls or drops that is open at every offset and angle.
/// A gap under two radii is never open.
double narrowest_door(const NavMesh& mesh);

}  // namespace wend
