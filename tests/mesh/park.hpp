// A mesh that is large enough for a search index, and paths over it.
#pragma once

#include "base/access.hpp"
#include "mesh/cell_maps.hpp"
#include "mesh/world/mesh_data.hpp"

namespace wend::testing {

inline const MeshSettings park_settings{.tile_size = 4};

inline NavMesh park() { return baked(hedged_park(2).ground(), park_settings); }

/// The same ground with no landmarks, as the part of a bake has none.
inline NavMesh plain_park() {
    return bake(hedged_park(2).ground(), park_settings, {.tiles = MeshTileRange{{-9, -9}, {99, 99}}}).value();
}

inline bool has_landmarks(const NavMesh& mesh) { return detail::Access::data(mesh).landmarks().count != 0; }

inline std::vector<Trip<MeshPoint>> trips_over(const NavMesh& mesh, int count) {
    const MeshQuery query(mesh);
    Random random(4);
    std::vector<Trip<MeshPoint>> trips;
    while (std::ssize(trips) < count) {
        const Trip<MeshPoint> trip{any_point(mesh, query, random).position,
                                   any_point(mesh, query, random).position};
        if (query.reachable(trip.start, trip.goal).value()) trips.push_back(trip);
    }
    return trips;
}

inline std::vector<Route> routes_of(const NavMesh& mesh, std::span<const Trip<MeshPoint>> trips,
                                    const MeshOptions& options, std::uint64_t* expanded = nullptr) {
    std::vector<Route> routes(trips.size());
    MeshQuery query(mesh);
    for (std::size_t i = 0; i < trips.size(); ++i)
        query.find_path(trips[i].start, trips[i].goal, routes[i], options);
    if (expanded != nullptr) *expanded = query.counters().expanded;
    return routes;
}

inline bool same_route(const Route& a, const Route& b) {
    return std::ranges::equal(a.points(), b.points()) && a.cost() == b.cost() && a.status() == b.status() &&
           a.exact() == b.exact() && a.goal_index() == b.goal_index();
}

}  // namespace wend::testing
