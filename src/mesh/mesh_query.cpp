// Checks each query's arguments, snaps its positions and hands it on.
#include <wend/mesh/mesh_query.hpp>

#include "base/access.hpp"
#include "mesh/query_data.hpp"
#include "mesh/world/prefetch.hpp"

namespace wend {

using namespace detail;

namespace {

/// A query starts with room for any search of a small mesh, and for ordinary ones of a large mesh.
constexpr std::size_t most_starting_nodes = 8192;

Result<MeantSpot> underfoot(const QueryData& query, Vec3 position, const QueryOptions& options) {
    return snap(query.mesh, position,
                {options.filter, {0, options.reach.vertical}, options.radius, options.height}, "position");
}

/// A raycast that reached its target ends at the caller's own x and z, to the bit.
MeshPoint arrival(Spot stop, VecXZ lattice_target, Vec3 target) {
    if (stop.at == lattice_target) stop.position = {target.x, stop.position.y, target.z};
    return stop.to_public();
}

/// Both tiles that a short line is likely to need are fetched together.
void prefetch_line(const MeshData& mesh, const MeshPoint& start, const Vec3& end) {
    const Tile* const last = prefetch_tile_at(mesh, end);
    const Tile* const first = mesh.tiles().place_of(start.polygon).tile;
    if (first != nullptr) prefetch_polygons(*first);
    if (last == nullptr) return;
    if (last != first) prefetch_polygons(*last);
    prefetch_surfaces(*last);
}

/// The goal's tile arrives while the start is being snapped.
void prefetch_goal(const MeshData& mesh, const MeshPoint& start, const MeshPoint& goal) {
    if (goal.polygon) return;
    const Tile* const first = prefetch_tile_at(mesh, start.position);
    const Tile* const last = prefetch_tile_at(mesh, goal.position);
    if (last != nullptr && last != first) prefetch_for_snap(*last);
}

Result<> check_box(const MeshData& mesh, const Box& box, const QueryOptions& options) {
    if (!is_filter(options.filter)) return no_such_filter(options.filter);
    if (auto checked = check_size(mesh.layout, options.radius, options.height); !checked) return checked;
    return detail::check_box(box);
}

/// Keeps the spots of an island that a body can walk to.
class WalkableFrom final : public SpotSieve {
public:
    WalkableFrom(QueryData& query, const MeshView& view, const Spot& origin)
        : query_(query), view_(view), origin_(origin) {}

    bool keeps(const Spot& spot) override {
        if (!view_.size.is_larger) return true;
        if (!query_.destinations.fitter.fits(view_, spot)) return false;
        CorridorSearch& search = query_.corridors;
        if (has_been_everywhere_) return search.has_been_to(view_, spot);
        search.begin_within(view_, origin_, spot, infinity);
        search.advance(view_, unlimited);
        has_been_everywhere_ = !search.has_path();
        return search.has_path();
    }

private:
    QueryData& query_;
    const MeshView& view_;
    const Spot& origin_;
    bool has_been_everywhere_ = false;
};

/// `partial` stands for any answer that is no.
Result<PathStatus> reach_of(QueryData& query, const Spot& from, const Spot& to, const QueryOptions& options) {
    const MeshView view = query.view(options);
    const bool is_joined = query.destinations.admits(view, from, to);
    if (view.is_hindered() && (is_joined || query.mesh.source))
        return query.find_corridor(view, from, to, options.reach, query.spare_corridor);
    if (is_joined) return PathStatus::complete;
    const bool leads_beyond = query.destinations.needs_exit(view, from, to) &&
                              query.destinations.exit_search.connects(view, from, to, options.reach);
    return leads_beyond ? PathStatus::not_resident : PathStatus::partial;
}

Result<MeshPoint> random_points(QueryData& query, const MeshPoint& origin, double near, double far,
                                Random& random, const QueryOptions& options) {
    const Result<MeantSpot> from = query.snap(origin, options, "the origin");
    if (!from) return from.error();
    // The circle stays where the caller put it in plan, even if that is just off the mesh.
    const Vec3 centre{origin.position.x, from->position.y, origin.position.z};
    if (length(from->position - centre) > far) {
        return Error(ErrorCode::off_map, "the origin ", origin.position, " has no walkable ground within ",
                     far, " m");
    }
    const MeshView view = query.view(options);
    WalkableFrom sieve(query, view, *from);
    return query.random_points.pick(view, *from, centre, near, far, random, sieve).to_public();
}

}  // namespace

MeshQuery::MeshQuery(const NavMesh& mesh, Memory* memory)
    : MeshQuery(Access::data(mesh), memory != nullptr ? memory : Access::data(mesh).memory.upstream()) {}

MeshQuery::MeshQuery(const MeshData& mesh, Memory* memory)
    : data_(make_owned<QueryData>(memory, mesh, memory)) {
    reserve(std::min(4 * mesh.tiles().polygon_count() + 64, most_starting_nodes));
}

MeshQuery::MeshQuery(MeshQuery&& other) noexcept = default;
MeshQuery& MeshQuery::operator=(MeshQuery&& other) noexcept = default;
MeshQuery::~MeshQuery() = default;

void MeshQuery::reserve(std::size_t nodes) {
    const std::size_t slots = data_->mesh.tiles().slot_count();
    data_->paths.reserve(nodes);
    data_->destinations.reachable_islands.reserve(data_->mesh.tiles().polygon_count());
    data_->raycaster.reserve(slots, nodes / 4);
    data_->surroundings.reserve(nodes / 4);
}

Result<MeshPoint> MeshQuery::nearest(Vec3 position, const QueryOptions& options) const {
    const Result<MeantSpot> spot = data_->snap(position, options, "position");
    if (!spot) return spot.error();
    return spot->to_public();
}

Result<double> MeshQuery::height_at(Vec3 position, const QueryOptions& options) const {
    const Result<MeantSpot> spot = underfoot(*data_, position, options);
    if (!spot) return spot.error();
    return spot->position.y;
}

Result<int> MeshQuery::area_at(Vec3 position, const QueryOptions& options) const {
    const Result<MeantSpot> spot = underfoot(*data_, position, options);
    if (!spot) return spot.error();
    return spot->place.face().area;
}

PathStatus MeshQuery::find_path(const MeshPoint& start, const MeshPoint& goal, Route& route,
                                const MeshOptions& options) {
    if (gains_by_prefetch(data_->mesh)) prefetch_goal(data_->mesh, start, goal);
    return find_path_to_any(start, {&goal, 1}, route, options);
}

PathStatus MeshQuery::find_path_to_any(const MeshPoint& start, std::span<const MeshPoint> goals, Route& route,
                                       const MeshOptions& options) {
    Meter& meter = data_->meter;
    return meter.count([&] { return data_->paths.begin(start, goals, options, route, meter.counters); });
}

Result<> MeshQuery::find_paths(std::span<const Trip<MeshPoint>> trips, std::span<Route> routes,
                               const MeshOptions& options, Jobs* jobs) {
    return data_->batch.run(trips, routes, options, jobs, data_->meter,
                            [&](Memory* memory) { return MeshQuery(data_->mesh, memory); });
}

PathStatus MeshQuery::resume(Route& route, Budget budget) {
    Meter& meter = data_->meter;
    return meter.count([&] { return data_->paths.resume(budget, route, meter.counters); });
}

Result<NextCorner> MeshQuery::next_corner(const MeshPoint& start, const MeshPoint& goal,
                                          const QueryOptions& options) {
    Route& route = data_->spare_route;
    const PathStatus status = find_path(start, goal, route,
                                        {.filter = options.filter,
                                         .reach = options.reach,
                                         .radius = options.radius,
                                         .height = options.height});
    if (const Error* failure = route.failure()) return *failure;
    const std::span<const RoutePoint> points = route.points();
    const std::size_t next = points[0].link == RoutePoint::no_link ? 1 : 0;
    NextCorner corner{points[next].position, status, next + 1 == points.size(), points[next].link};
    if (corner.link != RoutePoint::no_link) corner.link_end = points[next + 1].position;
    return corner;
}

Result<bool> MeshQuery::reachable(const MeshPoint& start, const MeshPoint& goal,
                                  const QueryOptions& options) const {
    const Result<MeantSpot> from = data_->snap(start, options, "the start");
    if (!from) return from.error();
    const Result<Spot> to = snap_goal(data_->mesh, goal, options, "the goal");
    if (!to) return to.error();
    if (from->walled_off) return false;
    const Result<PathStatus> status = reach_of(*data_, *from, *to, options);
    if (!status) return status.error();
    if (*status != PathStatus::not_resident) return *status == PathStatus::complete;
    return Error(ErrorCode::not_resident, "any path from ", start.position, " to ", goal.position,
                 " leads through tiles that are not loaded");
}

Result<StraightLine> MeshQuery::straight(const MeshPoint& start, Vec3 end, const QueryOptions& options) {
    if (gains_by_prefetch(data_->mesh)) prefetch_line(data_->mesh, start, end);
    const Result<MeantSpot> from = data_->snap(start, options, "the start");
    if (!from) return from.error();
    if (!is_position(end)) return bad_position(end);
    const MeshView view = data_->view(options);
    const VecXZ to = view.layout().to_lattice(end);
    const Raycaster::Hit walked = data_->raycaster.cast(view, from->place, from->at, to);
    const Spot stop = view.spot(walked.place, walked.at);
    return StraightLine{walked.clear, arrival(stop, to, end), walked.fraction, walked.normal};
}

Result<MeshPoint> MeshQuery::move_along_surface(const MeshPoint& start, Vec3 target,
                                                const QueryOptions& options) {
    const Result<MeantSpot> from = data_->snap(start, options, "the start");
    if (!from) return from.error();
    if (!is_position(target)) return bad_position(target);
    const MeshView view = data_->view(options);
    const VecXZ to = view.layout().to_lattice(target);
    return arrival(slide(view, data_->raycaster, *from, to, [](Place) {}), to, target);
}

Result<WallDistance> MeshQuery::distance_to_wall(const MeshPoint& from, double radius,
                                                 const QueryOptions& options) {
    if (!is_length(radius)) return bad_length("radius", radius);
    const Result<MeantSpot> spot = snap(data_->mesh, from, options, "position");
    if (!spot) return spot.error();
    // From ground that is too low for the body, its walls lie behind it.
    const MeshView view = data_->view(options);
    return detail::distance_to_wall(view.allows(spot->place.face()) ? view : view.as_baked(),
                                    data_->raycaster.walls, *spot, radius);
}

Result<> MeshQuery::polygons_in(const Box& box, std::pmr::vector<PolygonRef>& out,
                                const QueryOptions& options) {
    if (auto checked = check_box(data_->mesh, box, options); !checked) return checked;
    data_->surroundings.polygons_in(data_->view(options), box, out);
    return {};
}

Result<> MeshQuery::walls_in(const Box& box, std::pmr::vector<Wall>& out, const QueryOptions& options) {
    if (auto checked = check_box(data_->mesh, box, options); !checked) return checked;
    data_->surroundings.walls_in(data_->view(options), box, out);
    return {};
}

Result<MeshPoint> MeshQuery::random_point_within(const MeshPoint& origin, double radius, Random& random,
                                                 const QueryOptions& options) {
    if (!is_length(radius)) return bad_length("radius", radius);
    return random_points(*data_, origin, 0, radius, random, options);
}

Result<MeshPoint> MeshQuery::random_point_around(const MeshPoint& origin, double distance, Random& random,
                                                 const QueryOptions& options) {
    if (!is_length(distance)) return bad_length("distance", distance);
    return random_points(*data_, origin, 0.9 * distance, 1.1 * distance, random, options);
}

std::uint64_t MeshQuery::expanded() const { return data_->paths.expanded(); }

const QueryCounters& MeshQuery::counters() const { return data_->meter.counters; }

void MeshQuery::reset_counters() { data_->meter.counters = {}; }

void MeshQuery::set_timing(bool on) { data_->meter.timing = on; }

}  // namespace wend
