// Small meshes that between them hold every kind of thing that a file or a snapshot can.
#pragma once

#include <wend/bake/ground.hpp>
#include <wend/mesh/nav_mesh.hpp>

namespace wend::fuzz {

/// 12 by 8 m, with a ramp over the floor, a box, three areas and links.
Ground yard_ground();
/// In tiles of 4 m.
NavMesh yard_mesh();
/// Two storeys of polygons, with flags and a link.
NavMesh modelled_mesh();
/// Has enough polygons for a search index.
NavMesh pillared_hall();

}  // namespace wend::fuzz
