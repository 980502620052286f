// What a game might do with a mesh that it was given. The same mesh always gets the same calls.
#pragma once

#include <wend/mesh/nav_mesh.hpp>

#include <vector>

namespace wend::fuzz {

/// A few corners and inner points of polygons; none for an empty mesh.
std::vector<Vec3> places_on(const NavMesh& mesh);

/// Asks every kind of query between the places.
void query_mesh(const NavMesh& mesh, std::span<const Vec3> places);

/// Draws it, queries it, changes it, queries it again, walks a crowd over it, and loads what it saves.
void use_mesh(NavMesh& mesh);

}  // namespace wend::fuzz
