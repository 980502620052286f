// A fixed-width font of pen strokes, and the measures that SVG text is held to.
#pragma once

#include <string>

#include "io/picture/polyline.hpp"

namespace wend::io::drawing {

inline constexpr double letter_width = 9;  ///< Pixels from one letter to the next.
inline constexpr double title_scale = 4.0 / 3;

/// The characters of UTF-8 text, each as its bytes. A control character or a malformed byte becomes `?`.
std::vector<std::string_view> letters(std::string_view text);

/// The strokes of the text, starting at `at`, which is half way up a capital letter.
std::vector<Polyline> lettering(Pixel at, std::string_view text, double scale);

}  // namespace wend::io::drawing
