#pragma once

#include <limits>
#include <string_view>
#include <vector>

#include "io/refusal.hpp"

namespace wend::io::detail {

/// A heightmap's numbers as its file has them, row by row.
struct HeightSamples {
    static constexpr std::uint64_t max_count = std::uint64_t{16'385} * 16'385;
    static constexpr float hole = std::numeric_limits<float>::quiet_NaN();

    /// Refuses a size that is too small or too large to be read.
    static void check_size(std::uint64_t columns, std::uint64_t rows);

    std::size_t columns = 0;
    std::size_t rows = 0;
    std::vector<float> values;
};

/// Grey levels, untouched by gamma. A wholly transparent pixel is a hole.
HeightSamples decode_png_heights(std::string_view file);

}  // namespace wend::io::detail
