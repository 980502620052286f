#pragma once

#include <wend/base/debug_draw.hpp>

#include "io/grids/tile_index.hpp"
#include "io/picture/tile_camera.hpp"

namespace wend::io::drawing {

/// A colour for each tile that a camera sees, as pixels or as shapes.
class TileSheet {
public:
    struct Patch {
        std::string_view role;
        Color color;
        std::vector<Polyline> outlines;
    };

    /// The camera must outlive it.
    explicit TileSheet(const TileCamera& camera)
        : camera_(&camera), shades_(camera.range().width() * camera.range().height()) {}

    [[nodiscard]] const TileCamera& camera() const { return *camera_; }

    /// Shades are numbered from 0 as they are added, to at most 255.
    void add_shade(std::string_view role, Color color) { palette_.push_back({role, color}); }
    void paint(TilePos tile, std::size_t shade) { shades_[index(tile)] = static_cast<std::uint8_t>(shade); }

    /// The camera's frame, row by row. It is white where there is no tile.
    [[nodiscard]] std::vector<Color> pixels() const;
    /// One for each shade in use; nothing if that takes more than `most_shapes` outlines.
    [[nodiscard]] std::optional<std::vector<Patch>> patches(std::size_t most_shapes) const;

private:
    [[nodiscard]] std::size_t index(TilePos tile) const {
        return io::detail::tile_index(camera_->range(), tile);
    }
    [[nodiscard]] Color color_of(TilePos tile) const;
    [[nodiscard]] Color average(Pixel corner, int samples) const;

    const TileCamera* camera_;
    std::vector<Patch> palette_;
    std::vector<std::uint8_t> shades_;
};

}  // namespace wend::io::drawing
