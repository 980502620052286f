#include "cli/crowd/agents_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cli/output.hpp"
#include "cli/queries.hpp"
#include "crowd/crowd_data.hpp"

namespace wend::cli {
namespace {

constexpr double widest_agent = 100;

/// Each name alone, after each word that says whose or which it is, and before each unit.
std::vector<std::string> spellings(std::initializer_list<std::string_view> names,
                                   std::initializer_list<std::string_view> kinds,
                                   std::initializer_list<std::string_view> units) {
    std::vector<std::string> all;
    for (const std::string_view name : names) {
        for (const std::string_view owner :
             {"", "agent", "unit", "walker", "npc", "character", "actor", "entity", "person"}) {
            for (const std::string_view kind : kinds) {
                for (const std::string_view unit : units)
                    all.push_back(fmt::format("{}{}{}{}", owner, kind, name, unit));
            }
        }
    }
    return all;
}

/// A flag that was typed says what rows without the column get, so then no other heading is in doubt.
void add_setting_columns(const CrowdArguments& arguments, const AgentSettings& defaults,
                         std::vector<Column>& columns) {
    Column radius{
        "radius", spellings({"radius", "r", "rad"}, {"", "body", "collision"}, {"", "m", "metres", "meters"}),
        defaults.radius,
        spellings({"radius", "radii", "radious", "raduis", "diam"}, {"", "body", "collision"}, {""}),
        "head it radius, in metres, or give --radius to leave it unused"};
    Column speed{"speed",
                 spellings({"speed", "velocity", "spd"},
                           {"", "max", "maximum", "top", "walk", "walking", "move", "movement", "desired",
                            "preferred", "pref"},
                           {"", "ms", "mps", "msec", "max"}),
                 defaults.speed,
                 spellings({"speed", "sped", "spead", "velocityk", "kmh", "kph", "mph"},
                           {"", "max", "walk", "walking", "move"}, {""}),
                 "head it speed, in metres a second, or give --speed to leave it unused"};
    Column height{"height", spellings({"height"}, {"", "body", "collision"}, {"", "m", "metres", "meters"}),
                  defaults.height,
                  spellings({"height", "heigth", "hieght", "hight"}, {"", "body", "collision"}, {""}),
                  "head it height, in metres, or give --height to leave it unused"};
    if (arguments.height) height.hints.clear();
    if (arguments.radius) radius.hints.clear();
    if (arguments.speed) speed.hints.clear();
    columns.insert(columns.end(), {radius,
                                   speed,
                                   {"priority", spellings({"priority", "prio"}, {"", "avoidance"}, {""}), 0,
                                    spellings({"priorit", "priorty", "prioity"}, {""}, {""}),
                                    "head it priority, or give it another name to leave it unused"},
                                   height});
}

std::vector<Column> agent_columns(const CrowdArguments& arguments, const AgentSettings& defaults) {
    std::vector<Column> columns = query_columns("xyz");
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::string letter(1, "xyz"[axis]);
        columns[axis].name = letter;
        columns[axis].aliases.insert(columns[axis].aliases.end(), {"pos" + letter, "position" + letter});
        columns[axis + 3].name = "goal_" + letter;
    }
    add_setting_columns(arguments, defaults, columns);
    return columns;
}

Error about_agent(const Path& file, std::size_t row, const Error& why) {
    return about(file, Error(why.code(), "agent ", row, " (counting from 0): ", why.message()));
}

}  // namespace

Result<AgentsFile> read_agents(const CrowdArguments& arguments, const NavMesh& mesh) {
    const Walker& walker = mesh.settings().walker;
    const double own_radius = std::max(walker.radius, 0.01);
    AgentSettings settings = arguments.defaults;
    settings.radius = arguments.radius.value_or(own_radius);
    settings.speed = arguments.speed.value_or(settings.speed);
    settings.height = arguments.height.value_or(walker.height);
    const Result<Table> table =
        read_table(arguments.agents, agent_columns(arguments, settings), "agents", detail::max_agents);
    if (!table) return table.error();
    AgentsFile file{.warnings = table->warnings};
    file.rows.reserve(table->row_count());
    const double tallest = std::max(walker.height, std::ranges::max(mesh.settings().more_heights));
    std::size_t too_tall = 0;
    for (std::size_t index = 0; index < table->row_count(); ++index) {
        const std::span<const double> row = table->row(index);
        if (row[8] != std::floor(row[8]) || row[8] < INT8_MIN || row[8] > INT8_MAX) {
            return about_agent(
                arguments.agents, index,
                Error(ErrorCode::bad_data, "priority ", row[8], " is not a whole number from -128 to 127"));
        }
        settings.radius = row[6] == 0 ? own_radius : row[6];
        settings.speed = row[7];
        settings.priority = static_cast<int>(row[8]);
        settings.height = row[9];
        file.rows.push_back({{row[0], row[1], row[2]}, {row[3], row[4], row[5]}, settings});
        if (settings.height > tallest) ++too_tall;
    }
    if (too_tall > 0) {
        file.warnings.push_back(
            fmt::format("{}: {} may pass under ceilings that are too low: the mesh knows heights only up to "
                        "{} m; bake it with --more-heights",
                        arguments.agents.string(), counted(too_tall, "agent"), rounded(tallest)));
    }
    return file;
}

Result<Crowd> gather_crowd(const CrowdArguments& arguments, const NavMesh& mesh,
                           std::span<const AgentRow> rows) {
    CrowdSettings settings = arguments.crowd;
    settings.capacity = static_cast<std::uint32_t>(rows.size());
    settings.max_radius = widest_agent;
    Result<Crowd> crowd = Crowd::create(mesh, settings);
    if (!crowd) return about(arguments.agents, crowd.error());
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Result<AgentId> agent = crowd->add(rows[index].start, rows[index].settings);
        const Result<> sent = agent ? crowd->set_target(*agent, rows[index].goal) : agent.error();
        if (!sent) return about_agent(arguments.agents, index, sent.error());
    }
    return crowd;
}

}  // namespace wend::cli
