#pragma once

#include <wend/base/random.hpp>
#include <wend/mesh/nav_mesh.hpp>
#include <wend/motion/route.hpp>
#include <wend/motion/search.hpp>

namespace wend {

namespace detail {
struct MeshData;
struct QueryData;
}  // namespace detail

/// A position, and its polygon when a query has found it. Queries snap a bare position to the nearest
/// walkable point; handing back one of their own results spares them that.
struct MeshPoint {
    MeshPoint() = default;
    MeshPoint(Vec3 at) : position(at) {}
    MeshPoint(double x, double y, double z) : position{x, y, z} {}

    Vec3 position;
    PolygonRef polygon;
    std::uint8_t area = 0;
};

/// The search extents (half extents): how far from a position to look for the mesh, in metres.
struct Reach {
    double across = 2;    ///< In plan: horizontally, along x and z.
    double vertical = 4;  ///< Up and down.
};

struct QueryOptions {
    int filter = 0;  ///< Which of the mesh's filters. The edge of a banned area counts as a wall.
    Reach reach{};
    /// Metres that the body keeps from the level's walls, up to 1,000. It never keeps less than the radius
    /// that the mesh was baked for, which is what 0 means.
    double radius = 0;
    /// Metres of headroom that it needs, up to the tallest of the mesh's heights. 0 is the walker's.
    double height = 0;
};

/// For one search of a mesh.
struct MeshOptions {
    int filter = 0;
    Reach reach{};
    /// Finds the shortest path in plan, which takes longer. `Route::exact` says whether that was proven.
    bool exact = false;
    bool follow_ground = false;  ///< Adds points between the corners wherever the ground bends.
    Budget budget{};             ///< By default there is no limit.
    std::size_t max_points = 0;  ///< More than this many gives `buffer_full`. 0 is no limit.
    double radius = 0;           ///< The body's size, as in `QueryOptions`.
    double height = 0;
    /// Metres, up to 1,000, that the path keeps from the level's walls where there is space. It never decides
    /// which way is taken.
    double room = 0;
};

struct NextCorner {
    Vec3 position;                             ///< The first corner after the start.
    PathStatus status{};                       ///< `complete`, `partial` or `not_resident`.
    bool last = false;                         ///< The path ends at this corner.
    std::uint64_t link = RoutePoint::no_link;  ///< The link to take from this corner, if any.
    Vec3 link_end;                             ///< Where that leads.
};

/// A raycast's hit, from `MeshQuery::straight`.
struct StraightLine {
    bool clear = false;   ///< The whole line is walkable.
    MeshPoint stop;       ///< The end of the line on the ground, or where it meets a wall.
    double fraction = 0;  ///< How much of the line comes before `stop`.
    VecXZ normal;         ///< Unit vector away from the wall that was met; zero if none was.
};

struct WallDistance {
    bool found = false;   ///< A wall is within the search radius.
    double distance = 0;  ///< Metres in plan; the search radius when none was found.
    Vec3 position;        ///< The nearest point of the wall.
    VecXZ normal;         ///< Unit vector away from it.
};

/// A boundary edge: a stretch of the mesh's outline. Seen from above, the walkable side is on its left.
struct Wall {
    Vec3 from;
    Vec3 to;
    PolygonRef polygon;
};

/// Asks questions of one mesh, which must outlive it. Use one a thread. It stops allocating once its
/// buffers have grown. A position with no mesh in reach gives `ErrorCode::off_map`, and one on a tile that is
/// not loaded `ErrorCode::not_resident`.
class MeshQuery {
public:
    /// Without `memory` it uses the mesh's resource, which must be thread-safe if other threads do too.
    explicit MeshQuery(const NavMesh& mesh, std::pmr::memory_resource* memory = nullptr);
    explicit MeshQuery(const NavMesh&& mesh, std::pmr::memory_resource* memory = nullptr) = delete;
    MeshQuery(MeshQuery&& other) noexcept;
    MeshQuery& operator=(MeshQuery&& other) noexcept;
    ~MeshQuery();

    /// Projects a position onto the mesh: the closest walkable point. Over ground, that is straight above or
    /// below. For a larger body it is the closest where that fits.
    [[nodiscard]] Result<MeshPoint> nearest(Vec3 position, const QueryOptions& options = {}) const;
    /// The height of the nearest floor straight above or below.
    [[nodiscard]] Result<double> height_at(Vec3 position, const QueryOptions& options = {}) const;
    /// The area of that floor.
    [[nodiscard]] Result<int> area_at(Vec3 position, const QueryOptions& options = {}) const;

    /// Replaces `route` with the corners of a cheap path, first the start and last the end.
    /// Its cost is each stretch's length times the cost of its area. A point's `link` names the off-mesh
    /// link that leads from it to the next. With `not_resident`, the path ends where it is best to leave the
    /// resident tiles.
    ///
    /// A start where the body does not fit is moved to where it does. Such a goal gives `partial`.
    ///
    /// The search is weighted A* over portals, unless it is `exact`. The path is already string-pulled.
    PathStatus find_path(const MeshPoint& start, const MeshPoint& goal, Route& route,
                         const MeshOptions& options = {});
    /// The same, to whichever of `goals` is cheapest to reach; `Route::goal_index` says which. Those that are
    /// off the map are ignored. If none can be reached, the path heads for the one nearest the start.
    PathStatus find_path_to_any(const MeshPoint& start, std::span<const MeshPoint> goals, Route& route,
                                const MeshOptions& options = {});
    /// Runs `find_path` for each trip, into the route of the same index, spread over `jobs` if they are
    /// given. The memory of the query and of the routes must then be thread-safe. None of these can be
    /// resumed.
    Result<> find_paths(std::span<const Trip<MeshPoint>> trips, std::span<Route> routes,
                        const MeshOptions& options = {}, Jobs* jobs = nullptr);
    /// Goes on with the last search after `budget_spent`, by default with the budget that it had. The end
    /// result is the same for any slices. Other path searches on this query end it. It is `stale` only after
    /// an edit to the tiles, links or filter that the search depends on.
    PathStatus resume(Route& route, Budget budget = {});
    /// The next waypoint: where to head first on the path that `find_path` gives.
    Result<NextCorner> next_corner(const MeshPoint& start, const MeshPoint& goal,
                                   const QueryOptions& options = {});
    /// Whether there is a path, links included. It takes a search only for a body that may be too large for
    /// the way. One that needs absent tiles gives `ErrorCode::not_resident`, after a coarse search.
    [[nodiscard]] Result<bool> reachable(const MeshPoint& start, const MeshPoint& goal,
                                         const QueryOptions& options = {}) const;

    /// A raycast along the surface: walks the line in plan from `start` towards `end`, whose height is
    /// ignored, as far as the first wall. Touching a wall is clear.
    Result<StraightLine> straight(const MeshPoint& start, Vec3 end, const QueryOptions& options = {});
    /// A move constrained to the mesh: goes towards `target` in plan, sliding along walls where a raycast
    /// would stop, and gives where the walker ends up.
    Result<MeshPoint> move_along_surface(const MeshPoint& start, Vec3 target,
                                         const QueryOptions& options = {});
    /// Clearance: the closest edge of the mesh on this floor, within `radius` metres. The mesh is already
    /// eroded, so it stands the walker's radius back from the level's own walls.
    Result<WallDistance> distance_to_wall(const MeshPoint& from, double radius,
                                          const QueryOptions& options = {});

    /// Replaces `out` with the allowed polygons that touch the box. Heights are compared generously, by
    /// the ground up to 16 cells round.
    Result<> polygons_in(const Box& box, std::pmr::vector<PolygonRef>& out, const QueryOptions& options = {});
    /// Replaces `out` with the walls of those polygons that touch the box.
    Result<> walls_in(const Box& box, std::pmr::vector<Wall>& out, const QueryOptions& options = {});

    /// A point reachable from `origin` and no more than `radius` metres from it, uniform by area.
    Result<MeshPoint> random_point_within(const MeshPoint& origin, double radius, Random& random,
                                          const QueryOptions& options = {});
    /// A point reachable from `origin` and within a tenth of `distance` metres from it. Where the island
    /// offers none, one that is nearer.
    Result<MeshPoint> random_point_around(const MeshPoint& origin, double distance, Random& random,
                                          const QueryOptions& options = {});

    /// Grows the buffers now for searches of up to about this many nodes; a polygon makes one or two.
    void reserve(std::size_t nodes);

    /// Nodes that the last search has expanded, over all its slices.
    [[nodiscard]] std::uint64_t expanded() const;
    [[nodiscard]] const QueryCounters& counters() const;
    void reset_counters();
    /// Whether path queries read the clock for `QueryCounters::micros`. No result depends on it.
    void set_timing(bool on);

private:
    friend struct detail::Access;
    MeshQuery(const detail::MeshData& mesh, std::pmr::memory_resource* memory);

    detail::Owned<detail::QueryData> data_;
};

}  // namespace wend
