// DIMACS and GeoJSON.
#include <wend/graph/graph_query.hpp>
#include <wend/io/graph_file.hpp>

#include <tuple>

#include "fuzz/input_files.hpp"

namespace wend::fuzz {
namespace {

void use_graph(Graph& graph) {
    const auto last = static_cast<NodeIndex>(graph.node_count() - 1);
    std::ignore = graph.nearest_node(graph.positions()[last]);
    const EdgePoint beside =
        graph.nearest_on_edge(graph.positions()[0] + Vec3{1, 0, 1}).value_or(EdgePoint{});
    Route route;
    const PathStatus plain = GraphQuery(graph).find_path(0, last, route);
    const PathStatus from_edge = GraphQuery(graph).find_path(beside, last, route, {.partial = true});
    graph.prepare();
    insist(GraphQuery(graph).find_path(beside, last, route, {.partial = true}) == from_edge,
           "preparing a graph changes no status from an edge");
    insist(GraphQuery(graph).find_path(0, last, route) == plain, "preparing a graph changes no status");
}

Result<> run_graph(std::string_view input) {
    const InputFiles files(input);
    std::vector<std::string> warnings;
    io::GraphFileOptions options{.warnings = &warnings};
    if (files.says("planar")) options.planar = !files.says("not");
    if (files.says("oneway")) options.one_way_property = "oneway";
    if (files.says("where")) options.where = {"highway=path", "layer"};
    Result<io::GraphFile> read = io::load_graph(files.first(), options);
    if (read) use_graph(read->graph);
    return files.outcome(read);
}

Seeds graph_seeds() {
    const std::string arcs =
        "c roads\np sp 4 6\na 1 2 7\na 2 3 2.5\na 3 4 1\na 1 3 20\na 4 1 0\na 2 4 9 # toll\n";
    const std::string roads = R"({"type": "FeatureCollection", "features": [
 {"type": "Feature", "properties": {"oneway": "yes"},
  "geometry": {"type": "LineString", "coordinates": [[1.5, 42.5], [1.6, 42.5, 900], [1.6, 42.6]]}},
 {"type": "Feature", "properties": [], "geometry": {"type": "GeometryCollection", "geometries": [
  {"type": "Point"}, {"type": "MultiLineString", "coordinates": [[[1.6, 42.6], [1.5, 42.5], [2, 43]], []]}]}}]})";
    const std::string tagged = R"json({"type": "FeatureCollection",
 "crs": {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::3857"}}, "features": [
 {"type": "Feature", "properties": {"highway": ["path", "motorway"], "other_tags": "\"layer\"=>\"1\""},
  "geometry": {"type": "LineString", "coordinates": [[0, 0, 5], [9, 0, 5], [9, 9]]}},
 {"type": "Feature", "properties": {"tags": {"highway": "(2:path,steps)", "oneway": "-1;no"}},
  "geometry": {"type": "LineString", "coordinates": [[9, -9], [9, 0, 0], [9, 9]]}},
 {"type": "Feature", "properties": {"highway": "path",
   "access_restrictions": [{"access_type": "denied", "when": {"heading": "forward"}}]},
  "geometry": {"type": "LineString", "coordinates": [[9, 9], [0, 0]]}}]})json";
    return {
        joined({"a.gr\n" + arcs, "a.co\np aux sp co 4\nv 1 0 0\nv 2 5 0\nv 4 0 5\nv 3 5 5\n"}),
        joined({"a.gr not planar\n" + arcs,
                "a.co\nv 1 -73000000 41000000\nv 2 -73000100 41000000\nv 3 -73000100 41000100\nv 4 0 0\n"}),
        "a.geojson oneway\n" + roads,
        "a.json planar\n" + roads,
        "a.geojson\n" + tagged,
        "a.geojson where\n" + tagged};
}

}  // namespace

Target graph_target() { return {"graph", graph_seeds, run_graph}; }

}  // namespace wend::fuzz
