#include <wend/mesh/corridor.hpp>

#include "base/access.hpp"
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

Result<Spot> walker_of(const CorridorData& corridor, const MeshView& view) {
    if (corridor.path.empty()) return empty_corridor();
    const Spot spot = find_again(view, corridor.path.polygons.back().key, corridor.position);
    if (spot.place.tile == nullptr || !view.filter.allows(spot.place.face())) return broken_corridor();
    return spot;
}

/// Where the walker is, or else the nearest ground.
Result<MeantSpot> regain_ground(const CorridorData& corridor, const MeshView& view) {
    const Result<Spot> spot = walker_of(corridor, view);
    if (spot) return MeantSpot{*spot, corridor.walled_in};
    if (corridor.path.empty()) return spot.error();
    Result<MeantSpot> near = snap(view.mesh, corridor.position, corridor.options, "the walker");
    if (near) near->walled_off = near->walled_off || corridor.walled_in;
    return near;
}

Result<> search_corridor(QueryData& query, const MeshView& view, const Spot& start, const Spot& goal,
                         PathCorridor& out) {
    if (CorridorSearch::go_straight(view, start, goal, query.raycaster, out)) return {};
    query.corridors.begin(view, {&start, 1}, goal);
    query.corridors.advance(view, unlimited);
    query.meter.counters.expanded += query.corridors.expanded();
    if (query.corridors.corridor_from(view, 0, out)) return {};
    return Error(ErrorCode::unreachable, "no path from ", start.position, " to ", goal.position);
}

Result<PathStatus> plan_between(CorridorData& corridor, QueryData& query, const MeantSpot& start,
                                const Spot& target, const QueryOptions& options) {
    const MeshView view = query.view(options.filter);
    Spot goal = target;
    const PathStatus status = query.destinations.choose(view, start, goal, options.reach);
    if (auto found = search_corridor(query, view, start, goal, corridor.path); !found) return found.error();
    corridor.position = start.position;
    corridor.target = target.position;
    corridor.options = options;
    corridor.planned_at = query.mesh.version();
    corridor.walled_in = start.walled_off;
    return corridor.status = start.walled_off ? PathStatus::partial : status;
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
    const Result<MeantSpot> from = snap(tools.mesh, start, options, "the start");
    if (!from) return from.error();
    const Result<Spot> to = snap_goal(tools.mesh, target, options, "the target");
    if (!to) return to.error();
    return plan_between(*data_, tools, *from, *to, options);
}

void Corridor::clear() { data_->path.polygons.clear(); }

Result<NextCorner> Corridor::next_corner(MeshQuery& query) {
    QueryData& tools = Access::data(query);
    const MeshView view = tools.view(data_->options.filter);
    const Result<Spot> walker = walker_of(*data_, view);
    if (!walker) return walker.error();
    const Bend bend = data_->path.straighten(view, tools.raycaster, walker->place, walker->at);
    if (bend.kind == Bend::Kind::broken) return broken_corridor();
    const PathCorridor& path = data_->path;
    if (bend.kind == Bend::Kind::end) {
        if (path.ends_at_link() && path.find_link(view) == nullptr) return broken_corridor();
        return NextCorner{path.end, data_->status, !path.ends_at_link(), path.link_id, path.landing};
    }
    // A line along the very edge of dear ground could be taken to be on it.
    const VecXZ at = view.filter.even ? bend.at : bend.at + unit(bend.across) * 0.5;
    return NextCorner{view.mesh.position(bend.place, at), data_->status, false};
}

Result<MeshPoint> Corridor::move_position(MeshQuery& query, Vec3 position) {
    QueryData& tools = Access::data(query);
    const MeshView view = tools.view(data_->options.filter);
    if (!is_position(position)) return bad_position(position);
    const Result<Spot> walker = walker_of(*data_, view);
    if (!walker) return walker.error();
    const VecXZ target = view.layout().to_lattice(position);
    Spot stop = slide(view, tools.raycaster, *walker, target, [&](Place place) { data_->path.enter(place); });
    if (stop.at == target) stop.position = {position.x, stop.position.y, position.z};
    data_->position = stop.position;
    return stop.to_public();
}

Result<PathStatus> Corridor::move_target(MeshQuery& query, const MeshPoint& target) {
    QueryData& tools = Access::data(query);
    const MeshView view = tools.view(data_->options.filter);
    const Result<Spot> walker = walker_of(*data_, view);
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
    const Result<MeantSpot> from = snap(tools.mesh, data_->path.landing, data_->options, "the start");
    if (!from) return from.error();
    return plan_again(*data_, tools, {*from, from->walled_off || data_->walled_in});
}

bool Corridor::valid(const MeshQuery& query) const {
    const MeshView view = Access::data(query).view(data_->options.filter);
    if (empty()) return false;
    return view.mesh.version() == data_->planned_at ||
           (data_->path.sound_polygons(view) == data_->path.polygons.size() && walker_of(*data_, view));
}

Result<PathStatus> Corridor::repair(MeshQuery& query) {
    QueryData& tools = Access::data(query);
    const MeshView view = tools.view(data_->options.filter);
    const Result<MeantSpot> walker = regain_ground(*data_, view);
    if (!walker) return walker.error();
    Vector<PathCorridor::Entry>& polygons = data_->path.polygons;
    const std::size_t sound = data_->status == PathStatus::complete ? data_->path.sound_polygons(view) : 0;
    const Place rejoin = sound == 0 ? Place{} : polygons[sound - 1].key.in(view.mesh);
    const auto plan_afresh = [&] { return plan_again(*data_, tools, *walker); };
    if (rejoin.tile == nullptr || walker->walled_off ||
        view.island_of(rejoin) != view.island_of(walker->place))
        return plan_afresh();
    Vector<PathCorridor::Entry>& patch = data_->spare.polygons;
    patch.clear();
    if (rejoin != walker->place) {
        if (auto found =
                search_corridor(tools, view, *walker, view.spot(rejoin, middle_of(rejoin)), data_->spare);
            !found)
            return found.error();
        if (data_->spare.ends_at_link()) return plan_afresh();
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
