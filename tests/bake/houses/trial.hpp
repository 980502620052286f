// One building with a known answer, baked in many placements.
#pragma once

#include <functional>

#include "bake/houses/building.hpp"
#include "bake/placements.hpp"

namespace wend::testing {

/// The presets, and a wide walker with a low climb.
inline constexpr std::array walkers{Walker::person(), Walker{.radius = 0.5, .climb = 0.25},
                                    Walker::large_creature(), Walker::small_creature()};

/// Metres: `narrowest_door` for a walker.
double narrowest_for(const Walker& walker);

/// Writes NAME.obj into the folder that WEND_OBJ names, if it is set, and gives a line that says so.
std::string keep_obj(const Building& building, const Transform& placement, const std::string& name);

/// Gives what is wrong with a mesh, or nothing.
using MeshCheck = std::function<std::string(const NavMesh& mesh, const Transform& placement)>;

/// Fails the test once if the check fails in any placement, with their count and the first of them.
void expect_everywhere(const Building& building, const Walker& walker, const MeshCheck& check);

/// Both ends must have mesh, and a path must join them.
void expect_joined(const Building& building, Vec3 from, Vec3 to, const Walker& walker = {});
/// Both ends must have mesh, and no path may join them.
void expect_apart(const Building& building, Vec3 from, Vec3 to, const Walker& walker = {});

}  // namespace wend::testing
