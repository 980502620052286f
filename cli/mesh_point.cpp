// What is at a point of a navmesh, and why.
#include <fmt/core.h>

#include <cmath>

#include "cli/mesh_info.hpp"
#include "cli/output.hpp"

namespace wend::cli {
namespace {

/// Metres within which the nearest wall and the nearest walkable point are looked for.
constexpr double search_radius = 100;

Result<Explanation> explain_from_source(const NavMesh& mesh, Vec3 point, const Path& source,
                                        io::GroundOptions reading) {
    std::vector<std::string> warnings;
    reading.warnings = &warnings;
    const Result<Ground> ground = io::load_ground(source, reading);
    print_warnings(warnings);
    if (!ground) return ground.error();
    const Result<Explanation> explanation = explain(mesh, *ground, point);
    return explanation ? explanation : about(source, explanation.error());
}

std::string in_words(const Explanation& why, const MeshSettings& settings) {
    const Walker& walker = settings.walker;
    const std::string ground = fmt::format("the ground at y {}", rounded(why.height));
    switch (why.verdict) {
        case Verdict::walkable:
            return ground + " suits the walker";
        case Verdict::no_ground:
            return "the level has no surface within 4 m above or below";
        case Verdict::slope:
            return fmt::format("{} slopes at {:.1f} degrees, and the walker's limit is {}{}", ground,
                               why.measured, walker.slope, why.measured > 90 ? "; it faces down" : "");
        case Verdict::headroom:
            return fmt::format("{} has {} m clear above it, and the walker needs {} m", ground,
                               rounded(why.measured), walker.height);
        case Verdict::blocked:
            return ground + " is labelled area 0, or is in a solid cylinder or footprint";
        case Verdict::inside_solid:
            return ground + " is inside a closed shape";
        case Verdict::wall:
            return fmt::format("{} is nearer a wall or a ledge than the walker's radius, {} m", ground,
                               walker.radius);
        case Verdict::island:
            return fmt::format("{} is on an island smaller than --min-island, {} square metres", ground,
                               settings.min_island);
    }
    return {};
}

void add_floor(MeshQuery& query, const MeshPoint& floor, Report& report) {
    const Result<WallDistance> wall = query.distance_to_wall(floor, search_radius);
    const bool near = wall && wall->found;
    report.json.set("height", floor.position.y);
    report.json.set("area", int{floor.area});
    report.json.set("wall_distance", near ? Json(wall->distance) : Json());
    report.text +=
        fmt::format("  floor at y {}, area {}\n  the mesh's edge is {} m away\n", rounded(floor.position.y),
                    floor.area, near ? rounded(wall->distance) : fmt::format("over {}", search_radius));
}

void add_nearest(const Result<MeshPoint>& nearest, Vec3 point, bool walkable, Report& report) {
    report.json.set("nearest", nearest ? Json(nearest->position) : Json());
    if (walkable) return;
    report.text += nearest
                       ? fmt::format("  the nearest walkable point is {}, {} m away\n",
                                     rounded(nearest->position), rounded(distance(point, nearest->position)))
                       : fmt::format("  nothing is walkable within {} m\n", search_radius);
}

void add_reason(const Explanation& why, const MeshSettings& settings, bool on_mesh, Report& report) {
    report.json.set("reason", to_string(why.verdict));
    if (why.verdict != Verdict::no_ground) report.json.set("ground_height", why.height);
    if (why.verdict == Verdict::slope || why.verdict == Verdict::headroom) {
        report.json.set("measured", why.measured);
        report.json.set("limit",
                        why.verdict == Verdict::slope ? settings.walker.slope : settings.walker.height);
    }
    report.text += fmt::format("  {}: {}\n", to_string(why.verdict), in_words(why, settings));
    if ((why.verdict == Verdict::walkable) != on_mesh) {
        report.text += "  was the mesh baked from this level, with the same reading options?\n";
    }
}

/// Whether the source shows that the surface at the point was dropped, and `floor` lies above or below it.
bool is_another_storey(double floor, const Explanation& why, const Walker& walker) {
    const bool dropped = why.verdict != Verdict::walkable && why.verdict != Verdict::no_ground;
    return dropped && std::abs(floor - why.height) > walker.climb;
}

/// Within the usual reach if possible, so that it is where a path from the point would start.
Result<MeshPoint> nearest_point(const MeshQuery& query, Vec3 point) {
    const Result<MeshPoint> near = query.nearest(point);
    return near ? near : query.nearest(point, {.reach = {search_radius, search_radius}});
}

}  // namespace

Result<Report> describe_point(const NavMesh& mesh, Vec3 point, const InfoArguments& arguments) {
    const bool baked = mesh.settings().cell != 0;
    const Result<MeshTilePos> tile = baked ? mesh.tile_at(point) : MeshTilePos{};
    if (!tile) return Error(tile.error().code(), "--at: ", tile.error().message());
    std::optional<Explanation> why;
    if (arguments.source) {
        const Result<Explanation> found =
            explain_from_source(mesh, point, *arguments.source, arguments.reading);
        if (!found) return found.error();
        why = *found;
    }
    MeshQuery query(mesh);
    const Result<double> height = query.height_at(point);
    const bool walkable = height && !(why && is_another_storey(*height, *why, mesh.settings().walker));
    const Result<MeshPoint> nearest =
        nearest_point(query, walkable ? Vec3{point.x, *height, point.z} : point);

    Report report{fmt::format("{} is {}walkable (tile {},{})\n", rounded(point), walkable ? "" : "not ",
                              tile->x, tile->z),
                  Json::object({{"kind", "navmesh"},
                                {"at", point},
                                {"walkable", walkable},
                                {"tile", Json::array({tile->x, tile->z})}})};
    if (walkable && nearest) add_floor(query, *nearest, report);
    add_nearest(nearest, point, walkable, report);
    if (!baked) return report;
    if (why) {
        add_reason(*why, mesh.settings(), walkable, report);
    } else if (!walkable) {
        report.text += "  add --source LEVEL, with the options that it was read with, to be told why\n";
    } else if (std::abs(*height - point.y) > mesh.settings().walker.height / 2) {
        report.text += "  if you meant a floor nearer the point, --source LEVEL tells why it was dropped\n";
    }
    return report;
}

}  // namespace wend::cli
