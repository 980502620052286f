// What surrounds the map: caption, axes, scale bar and legend.
#pragma once

#include "io/picture/canvas.hpp"

namespace wend::io::drawing {

/// A kind of line or point, as the legend shows it.
struct Symbol {
    std::string_view name;
    Pen pen;  ///< For a point, its colour and diameter.
    bool is_point = false;
};

struct Legend {
    std::vector<std::uint8_t> areas;
    std::vector<Symbol> symbols;
    HeightBands bands;
};

/// The caption with its long lines broken.
std::vector<std::string> wrap_caption(const std::vector<std::string>& caption);

/// Where the map's frame goes, under a caption of so many lines.
Pixel frame_corner(std::size_t caption_lines);
Pixel page_size(const Camera& camera, const Legend& legend, const std::vector<std::string>& caption);

void draw_caption(Canvas& canvas, const std::vector<std::string>& caption);
/// The floor, grid and coordinates, which go under the map.
void draw_axes(Canvas& canvas, const Camera& camera);
void draw_scale_bar(Canvas& canvas, const Camera& camera);
void draw_legend(Canvas& canvas, const Camera& camera, const Legend& legend);
/// A point with a rim that sets it off from any ground.
void draw_marker(Canvas& canvas, Pixel at, const Symbol& symbol);

}  // namespace wend::io::drawing
