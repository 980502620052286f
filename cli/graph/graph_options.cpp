// The options that say how a graph's file is read.
#include "cli/reading_options.hpp"

namespace wend::cli {

void add_graph_reading(const Options& command, MapOptions& out) {
    Options options = command.under("On a graph").only({MapKind::graph}, out);
    options.text("--one-way", "PROPERTY", "The GeoJSON property that marks one-way lines, such as oneway",
                 out.graph.one_way_property);
    options.choice("--coordinates", "Metres on a plane, or longitude and latitude", out.graph.planar,
                   {{"planar", true}, {"lon-lat", false}});
    options.text("--co", "FILE", "A .gr's coordinates, if they are not beside it",
                 out.graph.coordinates_file);
}

}  // namespace wend::cli
