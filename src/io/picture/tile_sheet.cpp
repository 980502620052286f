#include "io/picture/tile_sheet.hpp"

#include "base/geometry.hpp"
#include "io/picture/palette.hpp"

namespace wend::io::drawing {

Color TileSheet::color_of(TilePos tile) const {
    return camera_->range().contains(tile) ? palette_[shades_[index(tile)]].color : white;
}

/// Of so many samples each way, over one pixel.
Color TileSheet::average(Pixel corner, int samples) const {
    std::array<int, 3> sum{};
    for (int row = 0; row < samples; ++row) {
        for (int column = 0; column < samples; ++column) {
            const TilePos tile = camera_->tile_at(corner + Pixel{column + 0.5, row + 0.5} * (1.0 / samples));
            const Color color = color_of(tile);
            sum = {sum[0] + color.red, sum[1] + color.green, sum[2] + color.blue};
        }
    }
    const auto mean = [&](int total) { return static_cast<std::uint8_t>(total / (samples * samples)); };
    return {mean(sum[0]), mean(sum[1]), mean(sum[2])};
}

std::vector<Color> TileSheet::pixels() const {
    // Where tiles are smaller than pixels, more samples keep thin walls from vanishing.
    const int samples = camera_->aligned()
                            ? 1
                            : wend::detail::floor_within(1 + 1 / std::max(camera_->tile_pixels(), 0.1), 3, 8);
    const auto width = static_cast<int>(camera_->size().x);
    const auto height = static_cast<int>(camera_->size().y);
    std::vector<Color> image;
    image.reserve(static_cast<std::size_t>(width) * height);
    const auto place = [&](int x, int y) { return camera_->corner() + Pixel{1.0 * x, 1.0 * y}; };
    std::vector<TilePos> above(width + 1);  // The tiles at the corners of a row of pixels.
    std::vector<TilePos> below(width + 1);
    for (int y = 0; y <= height; ++y) {
        above.swap(below);
        for (int x = 0; x <= width; ++x) below[x] = camera_->tile_at(place(x, y));
        for (int x = 0; y > 0 && x < width; ++x) {
            const bool within_one =
                above[x] == above[x + 1] && above[x] == below[x] && above[x] == below[x + 1];
            image.push_back(within_one ? color_of(above[x]) : average(place(x, y - 1), samples));
        }
    }
    return image;
}

std::optional<std::vector<TileSheet::Patch>> TileSheet::patches(std::size_t most_shapes) const {
    const TileRange& range = camera_->range();
    const bool squares = camera_->geometry().layout().shape == GridLayout::Shape::square;
    std::vector<Patch> patches = palette_;
    for (std::int32_t y = range.y0; y < range.y1; ++y) {
        for (std::int32_t x = range.x0; x < range.x1; ++x) {
            if (most_shapes-- == 0) return std::nullopt;
            const std::uint8_t shade = shades_[index({x, y})];
            Polyline outline = camera_->outline({x, y});
            if (squares) {  // A run of them is one shape.
                while (x + 1 < range.x1 && shades_[index({x + 1, y})] == shade) ++x;
                const Polyline last = camera_->outline({x, y});
                outline[1] = last[1];
                outline[2] = last[2];
            }
            patches[shade].outlines.push_back(std::move(outline));
        }
    }
    std::erase_if(patches, [](const Patch& patch) { return patch.outlines.empty(); });
    return patches;
}

}  // namespace wend::io::drawing
