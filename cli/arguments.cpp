// Each command and its options.
#include "cli/arguments.hpp"

#include "cli/reading_options.hpp"

namespace wend::cli {
namespace {

constexpr const char* any_map =
    "A navmesh (.wend .mesh .bin), grid (.map .tmx .tmj .json .ldtk .png) or graph (.gr .geojson)";
constexpr const char* any_point = "X,Y,Z on a navmesh; tile X,Y; a .gr's node id; LON,LAT on GeoJSON";

Options add_drawing(const Options& command, io::PictureSettings& out, MapOptions& opening) {
    const auto crop = [&out]() -> Box& {
        constexpr double far = io::Picture::max_coordinate;
        return out.crop ? *out.crop : out.crop.emplace(Box{{-far, -far, -far}, {far, far, far}});
    };
    Options options = command.under("Pictures");
    Options of_mesh = options.only({MapKind::navmesh}, opening);
    of_mesh.choice("--view", "A navmesh from above (the default), or from a corner", out.view,
                   {{"plan", io::View::plan}, {"oblique", io::View::oblique}});
    options.count("--size", "Pixels along the map's longer side (default 1200)", out.size,
                  io::PictureSettings::min_size, io::PictureSettings::max_size);
    options.value("--crop", "X0,Z0,X1,Z1", "Show only this rectangle; on a grid, these tiles",
                  [crop](Text flag, Text value) {
                      const std::vector<double> corners = numbers(flag, value, 4);
                      if (corners[0] == corners[2] || corners[1] == corners[3])
                          refuse(flag, value, "two opposite corners");
                      std::tie(crop().min.x, crop().max.x) = std::minmax(corners[0], corners[2]);
                      std::tie(crop().min.z, crop().max.z) = std::minmax(corners[1], corners[3]);
                  });
    of_mesh.value("--below", "Y", "Cut away all of a navmesh that is higher, to uncover a storey",
                  [crop](Text flag, Text value) { crop().max.y = number(flag, value); });
    return options;
}

// The preset is added first, so that it never undoes what else was typed.
void add_walker(const Options& command, MeshSettings& out) {
    Options options = command.under("The walker");
    options.choice("--walker", "A preset for these (default person)", out.walker,
                   {{"person", Walker::person()},
                    {"large", Walker::large_creature()},
                    {"small", Walker::small_creature()}});
    options.real("--radius", "M", "Kept from walls and ledges", out.walker.radius);
    options.real("--height", "M", "Headroom needed", out.walker.height);
    options.value("--more-heights", "M,M", "Up to 7 greater heights that queries can keep headroom for",
                  [&out](Text flag, Text value) {
                      const std::vector<double> heights = positives(flag, value, out.more_heights.size());
                      std::ranges::copy(heights, out.more_heights.begin());
                  });
    options.real("--climb", "M", "Tallest step", out.walker.climb);
    options.real("--slope", "DEG", "Steepest ground", out.walker.slope);
}

void add_sampling(const Options& command, MeshSettings& out) {
    Options options = command.under("The mesh");
    options.real("--cell", "M", "A side of the columns that ground is sampled in (default by the radius)",
                 out.cell, positive);
    options.real("--cell-height", "M", "Between the heights that can be stored", out.cell_height, positive);
    options.real("--height-error", "M", "That stored heights may stray from the ground", out.height_error);
    options.real("--tile", "M", "A side of a tile; whole cells (default 128 cells)", out.tile_size, positive);
    options.real("--min-island", "M2", "Square metres of the smallest piece that is kept", out.min_island);
    options.value("--origin", "X,Z", "The low corner of tile (0, 0)", [&out](Text flag, Text value) {
        const std::vector<double> corner = numbers(flag, value, 2);
        out.origin = {corner[0], corner[1]};
    });
    options.count("--max-tiles", "The mesh's capacity in tiles", out.max_tiles, 1, UINT32_MAX);
    options.count("--max-tile-polygons", "Each tile's capacity", out.max_tile_polygons, 1, UINT32_MAX);
}

void add_generated_links(const Options& command, MeshSettings& out) {
    Options options = command.under("Generated links");
    options.real("--max-drop", "M", "Link one way down ledges up to this tall", out.max_drop);
    options.real("--max-jump", "M", "Link across gaps up to this wide", out.max_jump);
    options.count("--link-area", "Their area, for --cost and --ban (default 1)", out.link_area, 1, max_area);
}

void add_reachable_from(Options& options, std::vector<Vec3>& out) {
    options.repeated("--reachable-from", "X,Y,Z", "Keep only what can be got to from here",
                     [&out](Text flag, Text value) {
                         const std::vector<double> point = numbers(flag, value, 3);
                         out.push_back({point[0], point[1], point[2]});
                     });
}

void add_polygons(Options& command, BakeArguments& out) {
    const Option polygons =
        command.flag("--polygons", "Take the source's faces as the mesh, with no voxels", out.polygons);
    for (const char* heading : {"The mesh", "Generated links"}) command.under(heading).exclude(polygons);
    Options options = command.under("With --polygons");
    options.real("--weld", "M", "Corners and sides this near meet (default 0.001)", out.weld);
    options.flag("--no-merge", "Keep faces of one plane apart", out.merge_faces, false);
    options.need(polygons);
}

void add_bake(CommandLine& app, BakeArguments& out) {
    Options options = app.add_command("bake", "Bake a level into a navmesh", out.json);
    options
        .text("SOURCE", "", "OBJ, glTF, FBX, PLY, STL, a heightmap, a scene, or a navmesh to convert",
              out.source)
        .required();
    options.text("-o,--output", "OUT.wend", "Where the mesh goes", out.output).required();
    options.count("--threads", "To bake on; 0, the default, is one a core", out.running.threads, 0,
                  ThreadPool::max_workers);
    options.count("--max-cells", "Refuse a level of more cells (default 2e9)", out.running.max_cells, 1,
                  1e18);
    options.value("--tiles", "X0,Z0,X1,Z1", "Bake a part for wend merge; X1 and Z1 are outside",
                  [&out](Text flag, Text value) {
                      const TileRange range = tile_range(flag, value, 'Z');
                      out.running.tiles = MeshTileRange{{range.x0, range.y0}, {range.x1, range.y1}};
                  });
    add_reachable_from(options, out.reachable_from);
    add_walker(options, out.settings);
    add_sampling(options, out.settings);
    add_generated_links(options, out.settings);
    add_polygons(options, out);
    add_level_reading(options, out.reading);
}

void add_rebake(CommandLine& app, RebakeArguments& out) {
    Options options = app.add_command(
        "rebake", "Add pieces to a baked level, and bake only the tiles they touch", out.json);
    options.text("SOURCE", "", "The level that the mesh was baked from", out.source).required();
    options.text("MESH", "", "A .wend file", out.mesh).required();
    options.text("-o,--output", "OUT.wend", "Where the new mesh goes", out.output).required();
    options
        .repeated("--add", "FILE=X,Y,Z", "A file of triangles, and where its origin goes",
                  [&out](Text flag, Text value) {
                      const auto [file, place] = halves(flag, value, "FILE=X,Y,Z, such as ramp.glb=4,0,9");
                      const std::vector<double> at = numbers(flag, place, 3);
                      out.additions.push_back({file, {at[0], at[1], at[2]}});
                  })
        .required();
    add_level_reading(options, out.reading);
}

void add_merge(CommandLine& app, MergeArguments& out) {
    Options options = app.add_command("merge", "Join parts that were baked with --tiles", out.json);
    options
        .repeated("PART", "", "A .wend file",
                  [&out](Text /*flag*/, Text file) { out.parts.emplace_back(file); })
        .greedy()
        .required();
    options.text("-o,--output", "OUT.wend", "Where the mesh goes", out.output).required();
    options.flag("--partial", "Join parts that leave some of the world out", out.partial);
    add_reachable_from(options, out.reachable_from);
}

AreaCost area_cost(Text flag, Text value) {
    const auto [area, cost] = halves(flag, value, "AREA=COST, such as 3=10");
    const bool banned = lower_case(cost) == "ban" || lower_case(cost) == "inf";
    return {whole<int>(flag, area, 1, max_area), banned ? std::nullopt : std::optional(number(flag, cost))};
}

Reach reach(Text flag, Text value) {
    const std::vector<double> read = parse_numbers(value);
    if (read.empty() || read.size() > 2 || std::ranges::min(read) < 0) {
        refuse(flag, value, "one or two distances of 0 or more, such as 2,4");
    }
    return {read[0], read.size() == 2 ? read[1] : Reach{}.vertical};
}

void add_mesh_rules(Options& options, MeshRules& rules, Reach& snap) {
    std::vector<AreaCost>& costs = rules.costs;
    options.repeated("--cost", "AREA=COST", "What a metre of an area costs; inf or ban keeps out",
                     [&costs](Text flag, Text value) { costs.push_back(area_cost(flag, value)); });
    options.repeated("--ban", "AREA", "Keep out of an area, whatever its cost",
                     [&costs](Text flag, Text value) {
                         costs.push_back({whole<int>(flag, value, 1, max_area), std::nullopt});
                     });
    Option include =
        options.value("--include-flags", "MASK", "Use only polygons and links with one of these flags",
                      [&rules](Text flag, Text value) { rules.include = bit_mask(flag, value, 1); });
    options.value("--exclude-flags", "MASK", "Keep off those with any of these, such as 0x10",
                  [&rules](Text flag, Text value) { rules.exclude = bit_mask(flag, value, 0); });
    include.excludes(options.flag(
        "--allow-unflagged", "Use what has no flags on Detour's mesh, which it bans", rules.allow_unflagged));
    options.value("--reach", "M[,M]", "How far to look for the mesh: across, and up or down (default 2,4)",
                  [&snap](Text flag, Text value) { snap = reach(flag, value); });
}

void add_body(Options& options, Body& out) {
    options.real("--radius", "M", "The body's, if wider than the mesh was baked for", out.radius);
    options.real("--height", "M", "The body's, up to the tallest of the bake's --more-heights", out.height);
}

void add_mesh_search(const Options& command, PathArguments& out) {
    Options options = command.under("On a navmesh").only({MapKind::navmesh}, out.opening);
    add_body(options, out.opening.body);
    options.real("--room", "M", "Keep this far from walls where there is space", out.search.room);
    add_mesh_rules(options, out.rules, out.search.reach);
    options.flag("--exact", "Find the truly shortest path, which takes longer", out.search.exact);
    options.flag("--follow-ground", "Add points wherever the ground bends", out.search.follow_ground);
}

void add_moves(Options& options, GridOptions& out) {
    options.flag("--no-diagonals", "Step only across the sides of tiles", out.diagonals, false);
    options.flag("--cut-corners", "Step diagonally even past a blocked tile", out.cut_corners);
    options.count("--unit-size", "The unit covers N by N tiles, towards +x and +y", out.unit_size, 1,
                  GridOptions::max_unit_size);
    options.value("--bounds", "X0,Y0,X1,Y1", "Keep to these tiles; column X1 and row Y1 are outside",
                  [&out](Text flag, Text value) { out.bounds = tile_range(flag, value); });
    options.count("--min-weight", "No passable tile weighs less, which speeds a search", out.min_weight, 1,
                  UINT32_MAX);
}

void add_grid_and_graph_search(const Options& command, PathArguments& out) {
    Options of_grid = add_grid_reading(command, out.opening);
    add_moves(of_grid, out.moves);
    add_graph_reading(command, out.opening);
    Options options =
        command.under("On a grid or a graph").only({MapKind::grid, MapKind::graph}, out.opening);
    options.flag("--partial", "When the goal is not reached, go as near as can be", out.moves.partial);
    options.flag("--prepare", "Spend time first to make many searches faster", out.prepare);
}

void add_path(CommandLine& app, PathArguments& out) {
    Options options = app.add_command("path", "Find the path between two points, or many pairs", out.json);
    options.text("MAP", "", any_map, out.map).required();
    Option from = options.text("--from", "P", std::string("The start: ") + any_point, out.from);
    Option to = options.text("--to", "P", "The goal", out.to);
    from.needs(to);
    to.needs(from);
    options.text("--queries", "FILE", "CSV rows of from then to, or a .scen", out.queries)
        .excludes(from)
        .excludes(to);
    options.count("--max-points", "A path with more is buffer_full; 0 is no limit", out.search.max_points, 0,
                  1e9);
    options.budget("A search that expands more nodes is budget_spent", out.search.budget);
    const Option picture =
        options.text("--picture", "OUT.png|svg", "Draw the map and the paths", out.picture);
    add_mesh_search(options, out);
    add_grid_and_graph_search(options, out);
    add_drawing(options, out.drawing, out.opening).need(picture);
}

/// `--goal` takes all the words after it, so a MAP that is typed there has to be taken back.
void find_map_among_goals(FlowArguments& out) {
    if (!out.map.empty()) return;
    const auto map = std::ranges::find_if(out.goals, [](Text word) { return parse_numbers(word).empty(); });
    if (map == out.goals.end()) throw BadValue("MAP is required");
    out.map = *map;
    out.goals.erase(map);
    if (out.goals.empty()) throw BadValue("--goal", "it needs a tile, X,Y");
}

void add_flow(CommandLine& app, FlowArguments& out) {
    Options options =
        app.add_command("flow", "Find the path from every tile of a grid to the nearest goal", out.json);
    options.text("MAP", "", "A grid (.map .tmx .tmj .json .ldtk .png)", out.map);
    options.finally([&out] { find_map_among_goals(out); });
    options
        .repeated("--goal", "X,Y", "A tile to head for",
                  [&out](Text /*flag*/, Text tile) { out.goals.push_back(tile); })
        .greedy()
        .required();
    const Option picture =
        options.text("--picture", "OUT.png|svg", "Draw the map and the field", out.picture);
    Options of_grid = add_grid_reading(options, out.opening);
    add_moves(of_grid, out.moves);
    add_drawing(options, out.drawing, out.opening).need(picture);
}

void add_crowd(CommandLine& app, CrowdArguments& out) {
    Options options = app.add_command("crowd", "Walk agents to their goals on a navmesh", out.json);
    options.text("MAP", "", "A navmesh (.wend .mesh .bin)", out.map).required();
    options
        .text("--agents", "FILE.csv", "Rows of x,y,z,goal_x,goal_y,goal_z[,radius,speed,priority,height]",
              out.agents)
        .required();
    options.real("--seconds", "S", "Simulate no more than this (default 600)", out.seconds, positive);
    options.real("--hz", "N", "Steps a second (default 30)", out.hz, positive);
    options.count("--threads", "To step on; 0, the default, is one a core", out.threads, 0,
                  ThreadPool::max_workers);
    options.text("--trace", "OUT.csv", "Write tick,agent,x,y,z for every step", out.trace);
    const Option picture = options.text("--picture", "OUT.svg|png", "Draw the run, animated", out.picture);
    Options agents = options.under("The agents");
    agents.real("--radius", "M", "Where the file gives none (default: the mesh's walker's)", out.radius);
    agents.real("--height", "M", "Likewise", out.height);
    agents.real("--speed", "M/S", "Where the file gives none (default 1.4)", out.speed);
    agents.real("--acceleration", "M/S2", "(default 8)", out.defaults.acceleration);
    agents.real("--separation", "M", "Room that each likes to keep (default 0.1)", out.defaults.separation);
    agents.real("--arrival-radius", "M", "How near a goal is there (default 0.2)",
                out.defaults.arrival_radius);
    Options paths = options.under("Their paths");
    add_mesh_rules(paths, out.rules, out.crowd.reach);
    paths.budget("Search nodes a step (default: enough for every path within 2 s)", out.crowd.plan_budget);
    add_drawing(options, out.drawing, out.opening).need(picture);
}

void add_info(CommandLine& app, InfoArguments& out) {
    Options options = app.add_command("info", "Describe a map, or what is at a point of it", out.json);
    options.text("MAP", "", any_map, out.map).required();
    const Option at = options.text("--at", "P", std::string("The point: ") + any_point, out.at);
    add_grid_reading(options, out.opening);
    add_graph_reading(options, out.opening);
    Options of_mesh = options.under("On a navmesh").only({MapKind::navmesh}, out.opening);
    Option source =
        of_mesh.text("--source", "LEVEL", "What was baked, to tell why ground was dropped", out.source);
    source.needs(at);
    add_level_reading(of_mesh, out.reading).need(source);
}

void add_export(CommandLine& app, ExportArguments& out) {
    Options options = app.add_command("export", "Write a map as a model or a picture", out.json);
    options.text("MAP", "", any_map, out.map).required();
    options
        .text("-o,--output", "OUT.obj|glb|png|svg", "What to write; only a navmesh makes a model", out.output)
        .required();
    add_grid_reading(options, out.opening);
    add_graph_reading(options, out.opening);
    Options of_mesh = add_drawing(options, out.drawing, out.opening).only({MapKind::navmesh}, out.opening);
    add_body(of_mesh, out.opening.body);
}

}  // namespace

Arguments parse_arguments(int count, const char* const* words) {
    CommandLine app(
        "Wend finds paths across navigation meshes, tile grids and graphs, and bakes levels into meshes.");
    BakeArguments bake;
    RebakeArguments rebake;
    MergeArguments merging;
    PathArguments path;
    FlowArguments flow;
    CrowdArguments crowd;
    InfoArguments info;
    ExportArguments exporting;
    add_bake(app, bake);
    add_rebake(app, rebake);
    add_merge(app, merging);
    add_path(app, path);
    add_flow(app, flow);
    add_crowd(app, crowd);
    add_info(app, info);
    add_export(app, exporting);
    if (const std::optional<Exit> decided = app.parse(count, words)) return *decided;
    if (app.got_command("bake")) return bake;
    if (app.got_command("rebake")) return rebake;
    if (app.got_command("merge")) return merging;
    if (app.got_command("path")) return path;
    if (app.got_command("flow")) return flow;
    if (app.got_command("crowd")) return crowd;
    if (app.got_command("info")) return info;
    return exporting;
}

}  // namespace wend::cli
