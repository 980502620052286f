#pragma once

#include <wend/mesh/settings.hpp>

namespace wend::detail {

/// Calls `visit(name, value...)` for each setting, with its value in each of the structures.
template <class Visit, class... Settings>
void for_each_setting(Visit visit, const Settings&... settings) {
    visit("radius", settings.walker.radius...);
    visit("height", settings.walker.height...);
    visit("more_heights", settings.more_heights...);
    visit("climb", settings.walker.climb...);
    visit("slope", settings.walker.slope...);
    visit("cell", settings.cell...);
    visit("cell_height", settings.cell_height...);
    visit("height_error", settings.height_error...);
    visit("tile_size", settings.tile_size...);
    visit("min_island", settings.min_island...);
    visit("max_drop", settings.max_drop...);
    visit("max_jump", settings.max_jump...);
    visit("link_area", settings.link_area...);
    visit("origin", settings.origin...);
    visit("max_tiles", std::size_t{settings.max_tiles}...);
    visit("max_tile_polygons", std::size_t{settings.max_tile_polygons}...);
}

}  // namespace wend::detail
