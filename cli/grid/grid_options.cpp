// The options that say how a grid's file is read.
#include "cli/reading_options.hpp"

namespace wend::cli {

Options add_grid_reading(const Options& command, MapOptions& out) {
    Options options = command.under("On a grid").only({MapKind::grid}, out);
    options.repeated("--blocked", "LAYER", "A Tiled layer or group that blocks, in place of collision",
                     [&out](Text /*flag*/, Text name) { out.grid.blocked.push_back(name); });
    return options;
}

}  // namespace wend::cli
