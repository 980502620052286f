// Holds a mesh between two oracles: one for a slightly larger walker, and one for a slightly smaller.
#pragma once

#include <wend/mesh/nav_mesh.hpp>

#include <string_view>

#include "bake/oracle/oracle.hpp"

namespace wend::testing {

/// Metres between the lattice's lines: 2.5 cm for a person.
double lattice_spacing(const Walker& walker);
/// Wherever this body walks, a bake must. For a person it has 7 cm more radius, 3 cm more height, 3 cm less
/// climb and 2 degrees less slope.
Body larger_body(const MeshSettings& settings);
/// Wherever this body cannot walk, a bake must not. For a person it differs by as much the other way.
Body smaller_body(const MeshSettings& settings);

struct Fault {
    static constexpr std::string_view missing = "no mesh where the larger walker stands";
    static constexpr std::string_view cut = "no path where the larger walker walks";
    static constexpr std::string_view extra = "mesh where the smaller walker cannot stand";
    static constexpr std::string_view joined = "a path where the smaller walker has none";

    std::string_view kind;
    Vec3 at;    ///< In the building's own coordinates.
    Vec3 from;  ///< The other end of a walk or a path; otherwise `at`.
};

/// Every probe at which `mesh` differs from both oracles. The building stands in the mesh's world at
/// `placement`, which may only turn about y and move.
std::vector<Fault> compare(const NavMesh& mesh, const Building& building, const Transform& placement);

/// A line for each of the first few places with a fault, in world coordinates and with the parts there.
std::string describe(const std::vector<Fault>& faults, const Building& building, const Transform& placement);

}  // namespace wend::testing
