#include <wend/mesh/corridor.hpp>

#include "base/access.hpp"
#include "mesh/corridor/wide_corridor.hpp"
#include "mesh/query_data.hpp"

namespace wend {

using namespace detail;

struct detail::CorridorData {
    explicit CorridorData(Memory* memory) : path(memory), spare(memory) {}

    PathCorridor path;
    PathCorridor spare;
    Vec3 position;
    Vec3 target;
    QueryOptions options;
    PathStatus status = PathStatus::unreachable;
    bool walled_in =
        false;  ///< The walker that it was planned for had no ground on its own side of the walls.
    std::uint64_t planned_at = 0;  ///< The mesh's version when the whole corridor was known to be sound.
};

namespace {

Error broken_corridor() {
    return Error(ErrorCode::stale, "the mesh or the filter has changed under the corridor; call repair");
}

Error empty_corridor() { return Error(ErrorCode::bad_argument, "the corridor is empty; call plan first"); }

Result<Spot> walker_of(const CorridorData& corridor, QueryData& query) {
    if (corridor.path.empty()) return empty_corridor();
    const MeshView view = query.view(corridor.options);
    const Spot spot = find_again(view, corridor.path.polygons.back().key, corridor.position);
    if (spot.place.tile == nullptr || !view.allows(spot.place.face())) return broken_corridor();
    const bool may_be_squeezed = view.is_wide() && view.mesh.version() != corridor.planned_at;
    if (may_be_squeezed && !query.destinations.fitter.fits(view, spot)) return broken_corridor();
    return spot;
}

/// Where the walker is, or else the nearest ground.
Result<MeantSpot> regain_ground(const CorridorData& corridor, QueryData& query) {
    const Result<Spot> spot = walker_of(corridor, query);
    if (spot) return MeantSpot{*spot, corridor.walled_in};
    if (corridor.path.empty()) return spot.error();
    Result<MeantSpot> near = query.snap(corridor.position, corridor.options, "the walker");
    if (near) near->walled_off = near->walled_off || corridor.walled_in;
    return near;
}

bool is_sound(const CorridorData& corridor, QueryData& query) {
    const MeshView view = query.view(corridor.options);
    if (corridor.path.sound_polygons(view) != corridor.path.polygons.size()) return false;
    const Result<Spot> walker = walker_of(corridor, query);
    return walker &&
           (!view.is_wide() || has_room_along(view, query.wide_path.widener, corridor.path, *walker));
}

/// For a wide body, whose first bend is known. It has no value if the body can go straight to the end.
Result<std::optional<Vec3>> wide_corner(CorridorData& corridor, QueryData& query, const Spot& walker,
                                        const Bend& first) {
    const MeshView view = query.view(corridor.options);
    Widener& widener = query.wide_path.widener;
    const Sighting heading = wide_heading(view, widener, corridor.path, walker, first, 4 * view.graze());
    if (view.mesh.version() != corridor.planned_at && widener.guide.size() > 1 && widener.is_pinched(view))
        return broken_corridor();
    if (heading.is_end) return std::optional<Vec3>();
    const Raycaster::Hit end = query.raycaster.cast_centre(view, walker.place, walker.at, heading.at);
    return std::optional(view.mesh.position(end.place, end.at));
}

Result<PathStatus> plan_between(CorridorData& corridor, QueryData& query, const MeantSpot& start,
                                const Spot& target, const QueryOptions& options) {
    const Result<PathStatus> status =
        query.find_corridor(query.view(options), start, target, options.reach, corridor.path);
    if (!status) return status;
    corridor.position = start.position;
    corridor.target = target.position;
    corridor.options = options;
    corridor.planned_at = query.mesh.version();
    corridor.walled_in = start.walled_off;
    return corridor.status = start.walled_off ? PathStatus::partial : *status;
}

Result<PathStatus> plan_again(CorridorData& corridor, QueryData& query, const MeantSpot& start) {
    const Result<Spot> to = snap_goal(query.mesh, corridor.target, corridor.options, "the target");
    if (!to) return to.error();
    return plan_between(corridor, query, start, *to, corridor.options);
}

}  // namespace

Corridor::Corridor(std::pmr::memory_resource* memory) : data_(make_owned<CorridorData>(memory, memory)) {}
Corridor::Corridor(Corridor&& other) noexcept = default;
Corridor& Corridor::operator=(Corridor&& other) noexcept = default;
Corridor::~Corridor() = default;

Result<PathStatus> Corridor::plan(MeshQuery& query, const MeshPoint& start, const MeshPoint& target,
                                  const QueryOptions& options) {
    QueryData& tools = Access::data(query);
    const Result<MeantSpot> from = tools.snap(start, options, "the start");
    if (!from) return from.error();
    const Result<Spot> to = snap_goal(tools.mesh, target, options, "the target");
    if (!to) return to.error();
    return plan_between(*data_, tools, *from, *to, options);
}

void Corridor::clear() { data_->path.polygons.clear(); }

Result<NextCorner> Corridor::next_corner(MeshQuery& query) {
    QueryData& tools = Access::data(query);
    const MeshView view = tools.view(data_->options);
    const Result<Spot> walker = walker_of(*data_, tools);
    if (!walker) return walker.error();
    if (view.is_wide()) drop_needless_loops(view, tools.wide_path.widener, data_->path);
    const Bend bend = data_->path.straighten(view, tools.raycaster, walker->place, walker->at);
    if (bend.kind == Bend::Kind::broken) return broken_corridor();
    const PathCorridor& path = data_->path;
    if (view.is_wide()) {
        const Result<std::optional<Vec3>> corner = wide_corner(*data_, tools, *walker, bend);
        if (!corner) return corner.error();
        if (const std::optional<Vec3> position = *corner) return NextCorner{*position, data_->status, false};
    }
    if (bend.kind == Bend::Kind::end || view.is_wide()) {
        if (path.has_lost_link(view)) return broken_corridor();
        return NextCorner{path.end, data_->status, !path.ends_at_link(), path.link_id, path.landing};
    }
    // A line along the very edge of dear ground could be taken to be on it.
    const VecXZ at = view.filter.even ? bend.at : bend.at + unit(bend.across) * 0.5;
    return NextCorner{view.mesh.position(bend.place, at), data_->status, false};
}

Result<MeshPoint> Corridor::move_position(MeshQuery& query, Vec3 position) {
    QueryData& tools = Access::data(query);
    const MeshView view = tools.view(data_->options);
    if (!is_position(position)) return bad_position(position);
    const Result<Spot> walker = walker_of(*data_, tools);
    if (!walker) return walker.error();
    const VecXZ target = view.layout().to_lattice(position);
    Spot stop = slide(view, tools.raycaster, onto_reached_corner(view, *walker), target,
                      [&](Place place) { data_->path.enter(view, place); });
    if (stop.at == target) stop.position = {position.x, stop.position.y, position.z};
    data_->position = stop.position;
    return stop.to_public();
}

Result<PathStatus> Corridor::move_target(MeshQuery& query, const MeshPoint& target) {
    QueryData& tools = Access::data(query);
    const MeshView view = tools.view(data_->options);
    const Result<Spot> walker = walker_of(*data_, tools);
    if (!walker) return walker.error();
    const Result<Spot> goal = snap_goal(tools.mesh, target, data_->options, "the target");
    if (!goal) return goal.error();
    if (data_->status != PathStatus::complete || goal->place.tile == nullptr ||
        !data_->path.move_end(view, tools.raycaster, *goal))
        return plan_between(*data_, tools, {*walker, data_->walled_in}, *goal, data_->options);
    data_->target = goal->position;
    return PathStatus::complete;
}

Result<PathStatus> Corridor::cross_link(MeshQuery& query) {
    if (empty()) return empty_corridor();
    if (!data_->path.ends_at_link())
        return Error(ErrorCode::bad_argument, "the corridor does not lead to a link");
    QueryData& tools = Access::data(query);
    const Result<MeantSpot> from = tools.snap(data_->path.landing, data_->options, "the start");
    if (!from) return from.error();
    return plan_again(*data_, tools, {*from, from->walled_off || data_->walled_in});
}

bool Corridor::valid(const MeshQuery& query) const {
    QueryData& tools = Access::data(query);
    return !empty() && (tools.mesh.version() == data_->planned_at || is_sound(*data_, tools));
}

Result<PathStatus> Corridor::repair(MeshQuery& query) {
    QueryData& tools = Access::data(query);
    const MeshView view = tools.view(data_->options);
    const Result<MeantSpot> walker = regain_ground(*data_, tools);
    if (!walker) return walker.error();
    Vector<PathCorridor::Entry>& polygons = data_->path.polygons;
    const std::size_t sound = data_->status == PathStatus::complete ? data_->path.sound_polygons(view) : 0;
    const Place rejoin = sound == 0 ? Place{} : polygons[sound - 1].key.in(view.mesh);
    const auto plan_afresh = [&] { return plan_again(*data_, tools, *walker); };
    if (view.is_wide() && sound != 0 && is_sound(*data_, tools)) {
        data_->planned_at = view.mesh.version();
        return PathStatus::complete;
    }
    if (rejoin.tile == nullptr || walker->walled_off || view.is_wide() ||
        view.island_of(rejoin) != view.island_of(walker->place))
        return plan_afresh();
    Vector<PathCorridor::Entry>& patch = data_->spare.polygons;
    patch.clear();
    if (rejoin != walker->place) {
        const Result<PathStatus> status = tools.find_corridor(
            view, *walker, view.spot(rejoin, middle_of(rejoin)), data_->options.reach, data_->spare);
        if (!status) return status;
        if (*status != PathStatus::complete || data_->spare.ends_at_link()) return plan_afresh();
    }
    polygons.resize(sound);
    for (const PathCorridor::Entry& entry : patch) data_->path.enter(entry.key.in(view.mesh), entry.crossing);
    data_->position = walker->position;
    data_->planned_at = view.mesh.version();
    return PathStatus::complete;
}

bool Corridor::empty() const { return data_->path.empty(); }

Vec3 Corridor::position() const { return data_->position; }

Vec3 Corridor::end() const { return data_->path.end; }

Result<> Corridor::polygons(const MeshQuery& query, std::pmr::vector<PolygonRef>& out) const {
    if (!valid(query)) return empty() ? empty_corridor() : broken_corridor();
    out.clear();
    for (std::size_t index = data_->path.polygons.size(); index-- > 0;) {
        const Place place = data_->path.polygons[index].key.in(Access::data(query).mesh);
        if (place.tile == nullptr) return broken_corridor();
        out.push_back(MeshTileStore::ref_to(place));
    }
    return {};
}

}  // namespace wend
