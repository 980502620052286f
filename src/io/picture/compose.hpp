#pragma once

#include "io/picture/canvas.hpp"

namespace wend::io::drawing {

/// Lays out the whole page on the canvas, and gives the file's bytes.
Result<std::string> compose(const Sketch& sketch, const PictureSettings& options, Canvas& canvas);
/// The same for a sketch that has a grid.
Result<std::string> compose_grid(const Sketch& sketch, const PictureSettings& options, Canvas& canvas);

}  // namespace wend::io::drawing
