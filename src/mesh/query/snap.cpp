#include "mesh/query/snap.hpp"

#include "mesh/stream/frontier.hpp"

namespace wend::detail {

Result<MeantSpot> snap(const MeshData& mesh, const MeshPoint& point, const QueryOptions& options,
                       const char* name) {
    const Reach reach = options.reach;
    if (!is_filter(options.filter)) return no_such_filter(options.filter);
    if (!is_length(reach.across)) return bad_length("reach", reach.across);
    if (!is_length(reach.vertical)) return bad_length("vertical reach", reach.vertical);
    if (!is_position(point.position)) return bad_position(point.position);
    const MeshView view{mesh, mesh.filters()[options.filter]};
    if (point.polygon) {
        const Spot known{mesh.tiles().place_of(point.polygon), view.layout().to_lattice(point.position),
                         point.position};
        if (known.place.tile == nullptr) return stale_reference();
        if (view.filter.allows(known.place.face()) && contains(known.place, known.at))
            return MeantSpot{known};
    }
    const MeantSpot spot = meant_spot(view, point.position, reach);
    if (mesh.source && may_be_absent(view, point.position, reach, spot))
        return Error(ErrorCode::not_resident, name, " ", point.position, " is on a tile that is not loaded");
    if (spot.place.tile != nullptr) return spot;
    return Error(ErrorCode::off_map, name, " ", point.position, " has no walkable ground within ",
                 reach.across, " m across and ", reach.vertical, " m up or down");
}

}  // namespace wend::detail
