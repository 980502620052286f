#include "cli/mesh_info.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/output.hpp"
#include "mesh/setting_names.hpp"

namespace wend::cli {
namespace {

Json settings_json(const MeshSettings& settings) {
    Json json = Json::object({});
    detail::for_each_setting(
        [&]<class Value>(const char* name, Value value) {
            if constexpr (std::is_same_v<Value, VecXZ>) {
                json.set(name, Json::array({value.x, value.z}));
            } else if constexpr (std::is_same_v<Value, decltype(MeshSettings::more_heights)>) {
                json.set(name, Json::array_of(more_heights(settings)));
            } else {
                json.set(name, value);
            }
        },
        settings);
    return json;
}

void add_areas(const NavMesh& mesh, Report& report) {
    Json areas = Json::object({});
    for (int area = 1; area <= max_area; ++area) {
        const double size = mesh.walkable_area(area);
        if (size == 0) continue;
        areas.set(std::to_string(area), size);
        report.text += report_row(fmt::format("area {}", area), fmt::format("{:.1f} square metres", size));
    }
    report.json.set("areas", areas);
}

void add_example(const NavMesh& mesh, Report& report) {
    const auto ends = example_path(mesh);
    report.json.set("example_path", ends ? Json::object({{"from", (*ends)[0]}, {"to", (*ends)[1]}}) : Json());
    if (!ends) return;
    report.text += report_row("example path",
                              fmt::format("--from {} --to {}", rounded((*ends)[0]), rounded((*ends)[1])));
}

void add_unflagged(const NavMesh& mesh, Report& report) {
    if (!mesh.needs_flags()) return;
    std::pmr::vector<PolygonRef> polygons;
    mesh.polygons(polygons);
    std::pmr::vector<LinkStatus> links;
    mesh.links(links);
    const auto shut_polygons = static_cast<std::size_t>(
        std::ranges::count_if(polygons, [&](PolygonRef polygon) { return is_shut(mesh, polygon); }));
    const auto shut_links = static_cast<std::size_t>(
        std::ranges::count_if(links, [](const LinkStatus& link) { return link.flags == 0; }));
    report.json.set("unflagged", Json::object({{"polygons", shut_polygons}, {"links", shut_links}}));
    if (shut_polygons + shut_links == 0) return;
    report.text +=
        report_row("no flags", fmt::format("{} and {}, banned as in Detour",
                                           counted(shut_polygons, "polygon"), counted(shut_links, "link")));
}

std::string height_rows(const NavMesh& mesh) {
    std::string list;
    for (const double height : more_heights(mesh.settings()))
        list += fmt::format("{}{} m", list.empty() ? "" : ", ", height);
    return list.empty() ? list : report_row("more heights", list);
}

/// The least and the most that the links which have a limit let through.
std::string link_size_row(const NavMesh& mesh, std::string_view name, double Link::* size) {
    std::pmr::vector<LinkStatus> links;
    mesh.links(links);
    std::vector<double> limits;
    for (const LinkStatus& status : links) {
        if (status.link.*size != HUGE_VAL) limits.push_back(status.link.*size);
    }
    if (limits.empty()) return {};
    const auto [least, most] = std::ranges::minmax(limits);
    return report_row(
        name, fmt::format("at most {} m{}, on {}", least, least == most ? "" : fmt::format(" to {} m", most),
                          counted(limits.size(), "link")));
}

std::string link_rows(const NavMesh& mesh) {
    const MeshSettings& settings = mesh.settings();
    const LinkCounts links = count_links(mesh);
    std::string rows;
    if (links.all != 0) {
        rows = report_row(
            "links",
            fmt::format("{} given, {} generated{}", links.all - links.generated, links.generated,
                        links.loose == 0 ? "" : fmt::format(", {} with no ground at an end", links.loose)));
    }
    rows += link_size_row(mesh, "link radius", &Link::max_radius);
    rows += link_size_row(mesh, "link height", &Link::max_height);
    if (settings.max_drop == 0 && settings.max_jump == 0) return rows;
    return rows +
           report_row("link limits", fmt::format("drops of {} m, jumps of {} m, in area {}",
                                                 settings.max_drop, settings.max_jump, settings.link_area));
}

std::string bake_rows(const NavMesh& mesh) {
    const MeshSettings& settings = mesh.settings();
    if (settings.cell == 0) return report_row("cells", "none; it was made from polygons");
    return report_row("cells", fmt::format("{} m, in tiles of {:g} m from {},{}", settings.cell,
                                           settings.tile_size, settings.origin.x, settings.origin.z)) +
           report_row("narrowest door", fmt::format("{} m is always open", rounded(narrowest_door(mesh))));
}

}  // namespace

std::vector<double> more_heights(const MeshSettings& settings) {
    return {settings.more_heights.begin(), std::ranges::find(settings.more_heights, 0.0)};
}

bool is_shut(const NavMesh& mesh, PolygonRef polygon) {
    return mesh.needs_flags() && mesh.polygon_flags(polygon).value() == 0;
}

LinkCounts count_links(const NavMesh& mesh) {
    std::pmr::vector<LinkStatus> links;
    mesh.links(links);
    LinkCounts counts{links.size()};
    for (const LinkStatus& status : links) {
        counts.generated += status.link.id >= Link::first_generated_id ? 1 : 0;
        counts.loose += status.attached ? 0 : 1;
    }
    return counts;
}

std::string describe_size(const NavMesh& mesh) {
    return fmt::format("{} in {}, {}, {:.1f} square metres", counted(mesh.polygon_count(), "polygon"),
                       counted(mesh.tile_count(), "tile"), counted(mesh.island_count(), "island"),
                       mesh.walkable_area());
}

std::string describe_walker(const NavMesh& mesh) {
    const Walker& walker = mesh.settings().walker;
    return fmt::format("radius {} m, height {} m, climb {} m, slope {} degrees", walker.radius, walker.height,
                       walker.climb, walker.slope);
}

std::string summary(const NavMesh& mesh) {
    const Box bounds = mesh.bounds();
    return report_row("mesh", describe_size(mesh)) + link_rows(mesh) +
           report_row("bounds", bounds.empty()
                                    ? "none"
                                    : fmt::format("{} to {}", rounded(bounds.min), rounded(bounds.max))) +
           report_row("walker", describe_walker(mesh)) + height_rows(mesh) + bake_rows(mesh);
}

Report describe(const NavMesh& mesh, const Path& file) {
    const MeshSettings& settings = mesh.settings();
    const Box bounds = mesh.bounds();
    const LinkCounts links = count_links(mesh);
    Report report{
        fmt::format("{}: a navmesh\n{}", file.string(), summary(mesh)),
        Json::object(
            {{"kind", "navmesh"},
             {"settings", settings_json(settings)},
             {"tiles", mesh.tile_count()},
             {"polygons", mesh.polygon_count()},
             {"islands", mesh.island_count()},
             {"links", links.all},
             {"generated_links", links.generated},
             {"loose_links", links.loose},
             {"bounds", bounds.empty() ? Json() : Json::object({{"min", bounds.min}, {"max", bounds.max}})},
             {"narrowest_door", narrowest_door(mesh)},
             {"walkable_area", mesh.walkable_area()}})};
    if (settings.cell != 0) {
        report.text += report_row("heights", fmt::format("in steps of {} m, within {} m of the ground",
                                                         settings.cell_height, settings.height_error));
        report.text += report_row("smallest island", fmt::format("{} square metres", settings.min_island));
    }
    add_unflagged(mesh, report);
    add_areas(mesh, report);
    add_example(mesh, report);
    return report;
}

}  // namespace wend::cli
