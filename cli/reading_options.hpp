// The options that say how each kind of file is read, which several commands share.
#pragma once

#include "cli/options.hpp"

namespace wend::cli {

Options add_level_reading(const Options& command, io::GroundOptions& out);
Options add_grid_reading(const Options& command, MapOptions& out);
void add_graph_reading(const Options& command, MapOptions& out);

}  // namespace wend::cli
