#include "mesh/query/snap.hpp"

#include "base/checks.hpp"
#include "mesh/stream/frontier.hpp"

namespace wend::detail {

Result<> check_size(const Layout& layout, double radius, double height) {
    const double tallest = layout.tallest();
    if (std::isfinite(height) && height > tallest) {
        return Error(ErrorCode::bad_argument, "height ", height,
                     " m is above the tallest that the mesh knows, ", tallest,
                     " m; bake it with that among its more_heights");
    }
    const double widest = std::max(largest_size, layout.settings.walker.radius);
    return check_ranges({{"radius", radius, 0, widest, " m"}, {"height", height, 0, tallest, " m"}});
}

Result<MeantSpot> snap(const MeshData& mesh, const MeshPoint& point, const QueryOptions& options,
                       const char* name) {
    const Reach reach = options.reach;
    if (!is_filter(options.filter)) return no_such_filter(options.filter);
    if (!is_length(reach.across)) return bad_length("reach", reach.across);
    if (!is_length(reach.vertical)) return bad_length("vertical reach", reach.vertical);
    if (names_size(options)) {
        if (auto checked = check_size(mesh.layout, options.radius, options.height); !checked)
            return checked.error();
    }
    if (!is_position(point.position)) return bad_position(point.position);
    const MeshView view{mesh, mesh.filters()[options.filter]};
    if (point.polygon) {
        const Spot known{mesh.tiles().place_of(point.polygon), view.layout().to_lattice(point.position),
                         point.position};
        if (known.place.tile == nullptr) return stale_reference();
        if (view.allows(known.place.face()) && contains(known.place, known.at)) return MeantSpot{known};
    }
    const MeantSpot spot = meant_spot(view, point.position, reach);
    if (mesh.source && may_be_absent(view, point.position, reach, spot))
        return Error(ErrorCode::not_resident, name, " ", point.position, " is on a tile that is not loaded");
    if (spot.place.tile != nullptr) return spot;
    return Error(ErrorCode::off_map, name, " ", point.position, " has no walkable ground within ",
                 reach.across, " m across and ", reach.vertical, " m up or down");
}

}  // namespace wend::detail
