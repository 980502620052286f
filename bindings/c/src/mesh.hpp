#pragma once

#include <wend/c/mesh.h>
#include <wend/mesh/nav_mesh.hpp>

#include "arguments.hpp"

namespace wend::c {

struct HeldMesh : NavMesh {
    HeldMesh(NavMesh&& mesh, Memory* memory) : NavMesh(std::move(mesh)), faults(memory) {}

    Vector<TileFault> faults;  ///< Of the last round of streaming.
};

template <>
struct Named<wend_mesh> {
    using Object = HeldMesh;
    static constexpr const char* noun = "mesh";
};

MeshSettings mesh_settings_of(const wend_mesh_settings* settings);
/// A footprint refers to the caller's points.
Result<Obstacle> obstacle_of(const wend_volume* volume);
Link link_of(const wend_link* link);

}  // namespace wend::c
