// The options that say how a graph's file is read.
#include "cli/reading_options.hpp"

namespace wend::cli {

void add_graph_reading(const Options& command, MapOptions& out) {
    Options options = command.under("On a graph").only({MapKind::graph}, out);
    const Option where = options.repeated(
        "--where", "KEY[=VALUE]", "Read the GeoJSON lines that fit any of these, not just roads",
        [&out](Text /*name*/, Text typed) { out.graph.where.push_back(typed); });
    options.flag("--all-lines", "Read every GeoJSON line, road or not", out.graph.all_lines).excludes(where);
    const Option one_way =
        options.text("--one-way", "PROPERTY", "A GeoJSON property that marks one-way lines, besides oneway",
                     out.graph.one_way_property);
    options.flag("--two-way", "Ignore GeoJSON's one-way marks", out.graph.two_way).excludes(one_way);
    options.flag("--ignore-heights", "Join GeoJSON lines at any height or layer", out.graph.ignore_heights);
    options.choice("--coordinates", "Metres on a plane, or longitude and latitude", out.graph.planar,
                   {{"planar", true}, {"lon-lat", false}});
    options.text("--co", "FILE", "A .gr's coordinates, if they are not beside it",
                 out.graph.coordinates_file);
    options.choice("--snap", "Move a position to the nearest point of a road, or the nearest node",
                   out.snap_to_nodes, {{"road", false}, {"node", true}});
}

}  // namespace wend::cli
