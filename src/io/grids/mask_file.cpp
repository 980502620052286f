// A PNG as a grid: light pixels are passable.
#include "io/grids/grid_source.hpp"
#include "io/png_reader.hpp"
#include "io/source_text.hpp"

namespace wend::io::detail {
namespace {

enum class Tone : std::uint8_t { dark, light, clear, unknown };

/// A 16-bit channel is judged by its high byte, which comes first.
Tone tone_of(const png_byte* pixel, std::size_t channels, std::size_t channel_bytes) {
    constexpr int half = 128;
    const auto channel = [&](std::size_t i) -> int { return pixel[i * channel_bytes]; };
    if (channels % 2 == 0 && channel(channels - 1) < half) return Tone::clear;
    const int luma =
        channels < 3 ? 1000 * channel(0) : 299 * channel(0) + 587 * channel(1) + 114 * channel(2);
    return luma >= 1000 * half ? Tone::light : Tone::dark;
}

/// A ROS occupancy map has only the greys for occupied, unknown and free, which are 0, 205 and 254. Its
/// unknown pixels get their own tone.
void find_unknown(std::span<const png_byte> pixels, std::size_t channels, std::vector<Tone>& tones) {
    constexpr png_byte unknown = 205;
    constexpr png_byte free = 254;
    const std::size_t stride = pixels.size() / tones.size();
    bool any_free = false;
    for (std::size_t i = 0; i < tones.size(); ++i) {
        const png_byte* pixel = &pixels[i * stride];
        const bool grey = channels < 3 ||
                          (pixel[0] == pixel[stride / channels] && pixel[0] == pixel[2 * stride / channels]);
        if (tones[i] != Tone::clear && (!grey || (*pixel != 0 && *pixel != unknown && *pixel != free)))
            return;
        any_free = any_free || (tones[i] == Tone::light && *pixel == free);
    }
    for (std::size_t i = 0; any_free && i < tones.size(); ++i) {
        if (tones[i] == Tone::light && pixels[i * stride] == unknown) tones[i] = Tone::unknown;
    }
}

struct Tones {
    std::int32_t width;
    std::int32_t height;
    std::vector<Tone> values;  ///< Row by row.
};

Tones read_tones(std::string_view file, EmptyTiles empty) {
    PngReader png(file);
    png.read_header();
    const auto width = static_cast<std::int32_t>(png.columns());
    const auto height = static_cast<std::int32_t>(png.rows());
    check_grid_size(width, height);
    const std::span<const png_byte> pixels = png.read_pixels();
    const std::size_t channels = png.channels();
    const std::size_t channel_bytes = png.channel_bytes();
    std::vector<Tone> tones(png.columns() * png.rows());
    for (std::size_t i = 0; i < tones.size(); ++i)
        tones[i] = tone_of(&pixels[i * channels * channel_bytes], channels, channel_bytes);
    if (empty != EmptyTiles::open) find_unknown(pixels, channels, tones);
    return {width, height, std::move(tones)};
}

}  // namespace

GridFile read_mask(const GridSource& source) {
    const auto [width, height, tones] = read_tones(read_source(source.file), source.options.empty);
    // With no light pixel, the picture is of walls on a clear background.
    const Tone open = std::ranges::find(tones, Tone::light) == tones.end() ? Tone::clear : Tone::light;
    TileValues weights({0, 0, width, height}, 0);
    auto tone = tones.begin();
    for (std::int32_t y = 0; y < height; ++y) {
        for (std::int32_t x = 0; x < width; ++x) weights[{x, y}] = *tone++ == open ? 1 : 0;
    }
    return {weights.to_grid({}, source.options.memory)};
}

}  // namespace wend::io::detail
