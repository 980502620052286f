// The options that say how a grid's file is read.
#include "cli/reading_options.hpp"

namespace wend::cli {

Options add_grid_reading(const Options& command, MapOptions& out) {
    Options options = command.under("On a grid").only({MapKind::grid}, out);
    io::GridFileOptions& grid = out.grid;
    options.repeated("--blocked", "LAYER",
                     "A layer, a group or LDtk's LAYER/VALUE that blocks, in place of collision",
                     [&grid](Text /*flag*/, Text name) { grid.blocked.push_back(name); });
    options.choice("--empty", "Places with nothing drawn, and a ROS map's unknown (default by the map)",
                   grid.empty, {{"open", io::EmptyTiles::open}, {"blocked", io::EmptyTiles::blocked}});
    options.flag("--no-bridges", "A walkable tile does not open a blocked one under it", grid.bridges, false);
    options.text("--project", "FILE", "Tiled's project, if it is not at or above the map", grid.project);
    options.flag("--no-tile-shapes", "The collision shapes of Tiled's tiles do not block", grid.tile_shapes,
                 false);
    options.flag("--basic-marks", "Read only a collision layer and tiles' own collides, walkable and cost",
                 grid.basic_marks);
    options.flag("--as-stored", "Count each tile in its own cell, wherever Tiled draws it", grid.as_stored);
    options.flag("--allow-missing", "Do without a tileset or template that is not there", grid.allow_missing);
    options.text("--level", "NAME", "One level or world of an LDtk project", grid.level);
    options.value("--depth", "N", "Only LDtk's levels at this world depth",
                  [&grid](Text flag, Text value) { grid.depth = whole<int>(flag, value, -1e9, 1e9); });
    return options;
}

}  // namespace wend::cli
