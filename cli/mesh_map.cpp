// A navmesh as a MAP.
#include <fmt/core.h>

#include "cli/map.hpp"
#include "cli/mesh_info.hpp"
#include "cli/output.hpp"
#include "cli/queries.hpp"
#include "cli/text.hpp"

namespace wend::cli {
namespace {

struct Query {
    Vec3 from;
    Vec3 to;
};

/// The height of a mesh of polygons that is level, on which a point needs none.
std::optional<double> level_of(const NavMesh& mesh) {
    if (mesh.settings().cell != 0) return std::nullopt;
    const Box bounds = mesh.bounds();
    return bounds.min.y == bounds.max.y ? std::optional(bounds.min.y) : std::nullopt;
}

Result<Vec3> parse_point(std::string_view flag, std::string_view text, std::optional<double> level) {
    const std::vector<double> numbers = parse_numbers(text);
    if (numbers.size() == 3) return Vec3{numbers[0], numbers[1], numbers[2]};
    if (numbers.size() == 2 && level) return Vec3{numbers[0], *level, numbers[1]};
    return Error(ErrorCode::bad_argument, flag, ": ", in_quotes(text), " is not a point; ",
                 level ? "on a flat navmesh that is X,Z or X,Y,Z"
                       : "on a navmesh that is three numbers, X,Y,Z, with y up");
}

/// On a level mesh, rows may lack heights.
Result<Table> read_mesh_queries(const Path& file, bool level) {
    if (!level) return read_queries(file, "xyz");
    if (io::format_extension(file) == ".scen") return read_queries(file, "xz");
    Result<Table> flat = read_table(file, end_columns({{"x"}, {"z", "y"}}), "queries");
    if (flat && flat->warnings.empty()) return flat;
    Result<Table> whole = read_queries(file, "xyz");
    if (whole && !(flat && whole->guessed)) return whole;
    return flat;
}

/// Has the library judge the one size in `options`, which `flag` gave.
Result<> check_size(const NavMesh& mesh, std::string_view flag, const MeshOptions& options) {
    Route route;
    if (MeshQuery(mesh).find_path(Vec3{}, Vec3{}, route, options) != PathStatus::refused) return {};
    std::string cause(route.failure()->message());
    constexpr std::string_view setting = "more_heights";
    if (const std::size_t at = cause.find(setting); at != std::string::npos)
        cause.replace(at, setting.size(), "--more-heights");
    return Error(ErrorCode::bad_argument, flag, ": ", cause);
}

std::vector<std::string> warnings_about(Body body, const Walker& walker) {
    if (body.radius == 0 || body.radius >= walker.radius) return {};
    return {fmt::format(
        "--radius {}: the mesh was baked for a radius of {} m, and nothing on it comes nearer a wall",
        body.radius, walker.radius)};
}

class MeshFinder final : public Finder {
public:
    MeshFinder(const NavMesh& mesh, const MeshOptions& options)
        : query_(mesh), options_(options), bounds_(mesh.bounds()), level_(level_of(mesh)) {
        if (bounds_.empty()) bounds_.include({});
    }

    Result<> read_points(std::string_view from, std::string_view to) {
        const Result<Vec3> start = parse_point("--from", from, level_);
        if (!start) return start.error();
        const Result<Vec3> goal = parse_point("--to", to, level_);
        if (!goal) return goal.error();
        queries_ = {.width = 6, .values = {start->x, start->y, start->z, goal->x, goal->y, goal->z}};
        return {};
    }

    Result<> read_file(const Path& file) {
        Result<Table> table = read_mesh_queries(file, level_.has_value());
        if (!table) return table.error();
        print_warnings(table->warnings);

        // A scenario has no heights, so the ground is looked for at all of them.
        if (table->width == 4) options_.reach.vertical = bounds_.max.y - middle().y + 1;
        queries_ = std::move(*table);
        return {};
    }

    [[nodiscard]] std::size_t query_count() const override { return queries_.row_count(); }

    void find(std::size_t query, Route& route) override {
        const Query asked = ends_of(query);
        query_.find_path(asked.from, asked.to, route, options_);
    }

    // Straight lines between the corners would pass through hills, so the lines are those of the same path
    // found again to follow the ground.
    void draw(std::size_t query, const Route& route, DebugDraw& out) override {
        const Query asked = ends_of(query);
        if (route.empty()) {
            mark(asked.from, Feature::start, out);
            mark(asked.to, Feature::end, out);
            return;
        }
        const std::span<const RoutePoint> corners = route.points();
        MeshOptions draping = options_;
        draping.follow_ground = true;
        draping.budget = {};
        draping.max_points = 0;
        query_.find_path(asked.from, asked.to, draped_, draping);
        const std::span<const RoutePoint> points = draped_.points();
        for (std::size_t i = 1; i < points.size() && points[i - 1].position != corners.back().position; ++i) {
            out.line(points[i - 1].position, points[i].position, {Feature::route});
        }
        for (const RoutePoint& corner : corners) out.point(corner.position, {Feature::route});
        out.point(corners.front().position, {Feature::start});
        const bool arrived = route.status() == PathStatus::complete;
        mark(arrived ? corners.back().position : asked.to, Feature::end, out);
    }

    [[nodiscard]] std::string_view hindrance(std::size_t query) const override {
        if (options_.radius == 0 && options_.height == 0) return Finder::hindrance(query);
        const Query asked = ends_of(query);
        const QueryOptions walker{.reach = options_.reach};
        const Result<bool> joined = query_.reachable(asked.from, asked.to, walker);
        const Result<MeshPoint> goal = query_.nearest(asked.to, walker);
        if (!joined.ok() || !*joined || !goal) return Finder::hindrance(query);
        const Result<MeshPoint> fitted = query_.nearest(
            asked.to, {.reach = options_.reach, .radius = options_.radius, .height = options_.height});
        return fitted && plan_distance(fitted->position, goal->position) < 1e-6
                   ? "the body does not fit through any way to the goal"
                   : "the body does not fit at the goal";
    }

    [[nodiscard]] std::vector<double> coordinates(Vec3 point) const override {
        return {point.x, point.y, point.z};
    }

private:
    [[nodiscard]] Vec3 middle() const { return (bounds_.min + bounds_.max) * 0.5; }

    [[nodiscard]] Query ends_of(std::size_t query) const {
        const std::span<const double> row = queries_.row(query);
        if (row.size() == 4) return {{row[0], middle().y, row[1]}, {row[2], middle().y, row[3]}};
        return {{row[0], row[1], row[2]}, {row[3], row[4], row[5]}};
    }

    /// A point far off the mesh is left out, or the map would shrink to a speck beside it.
    void mark(Vec3 point, Feature feature, DebugDraw& out) const {
        if (distance(point, middle()) <= distance(bounds_.min, bounds_.max)) out.point(point, {feature});
    }

    MeshQuery query_;
    MeshOptions options_;
    Box bounds_;
    std::optional<double> level_;
    Table queries_;
    Route draped_;
};

class MeshMap final : public Map {
public:
    MeshMap(NavMesh mesh, Body body) : mesh_(std::move(mesh)), body_(body) {}

    Result<std::unique_ptr<Finder>> finder(const PathArguments& arguments) override {
        if (auto set = set_rules(mesh_, arguments.rules); !set) return set.error();
        if (auto checked = check_size(mesh_, "--room", {.room = arguments.search.room}); !checked)
            return checked.error();
        MeshOptions search = arguments.search;
        search.radius = body_.radius;
        search.height = body_.height;
        auto made = std::make_unique<MeshFinder>(mesh_, search);
        const Result<> read = arguments.queries ? made->read_file(*arguments.queries)
                                                : made->read_points(arguments.from, arguments.to);
        if (!read) return read.error();
        return std::unique_ptr<Finder>(std::move(made));
    }

    [[nodiscard]] Result<Report> info(const InfoArguments& arguments) const override {
        if (!arguments.at) return describe(mesh_, arguments.map);
        const Result<Vec3> point = parse_point("--at", *arguments.at, level_of(mesh_));
        if (!point) return point.error();
        return describe_point(mesh_, *point, arguments);
    }

    void draw(io::Picture& picture) const override {
        picture.add_caption(describe_size(mesh_));
        picture.add_caption("walker: " + describe_walker(mesh_));
        if (body_.is_given()) {
            const Walker& walker = mesh_.settings().walker;
            picture.add_caption(fmt::format("body: radius {} m, height {} m",
                                            body_.radius == 0 ? walker.radius : body_.radius,
                                            body_.height == 0 ? walker.height : body_.height));
        }
        wend::draw(mesh_, picture, body_.radius, body_.height).value();
    }

    [[nodiscard]] Result<> export_model(const Path& file) const override {
        return io::export_mesh(mesh_, file);
    }

    [[nodiscard]] std::vector<std::string> warnings() const override {
        return warnings_about(body_, mesh_.settings().walker);
    }

private:
    NavMesh mesh_;
    Body body_;
};

}  // namespace

Result<> set_rules(NavMesh& mesh, const MeshRules& rules) {
    Filter filter;
    filter.set_include(rules.include);
    filter.set_exclude(rules.exclude);
    filter.set_allow_unflagged(rules.allow_unflagged);
    for (const auto& [area, cost] : rules.costs) {
        const Result<> set = cost ? filter.set_cost(area, *cost) : filter.ban(area);
        if (!set) return Error(set.error().code(), "--cost: ", set.error().message());
    }
    return mesh.set_filter(0, filter);
}

Result<std::unique_ptr<Map>> open_mesh_map(const Path& file, Body body) {
    Result<NavMesh> mesh = io::load_mesh(file);
    if (!mesh) return mesh.error();
    if (auto checked = check_size(*mesh, "--radius", {.radius = body.radius}); !checked)
        return checked.error();
    if (auto checked = check_size(*mesh, "--height", {.height = body.height}); !checked)
        return checked.error();
    std::unique_ptr<Map> map = std::make_unique<MeshMap>(std::move(*mesh), body);
    print_warnings(map->warnings());
    return map;
}

}  // namespace wend::cli
