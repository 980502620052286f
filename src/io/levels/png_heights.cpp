#include <span>

#include "io/levels/height_samples.hpp"
#include "io/png_reader.hpp"

namespace wend::io::detail {
namespace {

/// Nothing for a pixel that has colour.
std::optional<float> grey_level(std::span<const png_byte> pixel, std::size_t channels) {
    const bool wide = pixel.size() > channels;
    const auto channel = [&](std::size_t i) {
        return wide ? pixel[2 * i] * 256 + pixel[2 * i + 1] : pixel[i];
    };
    if (channels % 2 == 0 && channel(channels - 1) == 0) return HeightSamples::hole;
    if (channels >= 3 && (channel(0) != channel(1) || channel(0) != channel(2))) return std::nullopt;
    return static_cast<float>(channel(0));
}

}  // namespace

HeightSamples decode_png_heights(std::string_view file) {
    PngReader png(file);
    png.read_header();
    HeightSamples samples{.columns = png.columns(), .rows = png.rows()};
    HeightSamples::check_size(samples.columns, samples.rows);
    const std::span<const png_byte> pixels = png.read_pixels();
    const std::size_t channels = png.channels();
    const std::size_t pixel_bytes = channels * png.channel_bytes();
    samples.values.resize(samples.columns * samples.rows);
    for (std::size_t i = 0; i < samples.values.size(); ++i) {
        const auto level = grey_level(pixels.subspan(i * pixel_bytes, pixel_bytes), channels);
        if (!level) {
            refuse(ErrorCode::bad_data, "the pixel in column ", i % samples.columns, " of row ",
                   i / samples.columns, " has colour; a heightmap must be grey");
        }
        samples.values[i] = *level;
    }
    return samples;
}

}  // namespace wend::io::detail
