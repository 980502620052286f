// Puts a caller's positions on the mesh.
#pragma once

#include "mesh/world/meant_spot.hpp"

namespace wend::detail {

/// Metres of the widest radius, and of the most room that may be wished for.
inline constexpr double largest_size = 1000;

inline bool names_size(const QueryOptions& options) { return options.radius != 0 || options.height != 0; }

/// Refuses a radius or a height that the mesh cannot serve.
Result<> check_size(const Layout& layout, double radius, double height);

/// For options that have been checked.
inline MeshView view_for(const MeshData& mesh, const QueryOptions& options) {
    return {
        mesh, mesh.filters()[options.filter],
        names_size(options) ? BodySize::on(mesh.layout, options.radius, options.height) : mesh.walker_size};
}

/// The walkable spot for a point, which an error calls `name`. It is `not_resident` when an absent tile may
/// have a better one. It checks all the options, but the spot is for the mesh's own walker.
Result<MeantSpot> snap(const MeshData& mesh, const MeshPoint& point, const QueryOptions& options,
                       const char* name);

}  // namespace wend::detail
