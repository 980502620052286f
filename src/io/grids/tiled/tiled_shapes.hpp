// Where Tiled draws an object, a tile's image and the collision shapes on it, in the map's pixels.
#pragma once

#include "io/grids/tile_cover.hpp"
#include "io/grids/tiled/tiled_node.hpp"

namespace wend::io::detail {

struct Outline {
    std::vector<VecXZ> points;
    bool closed = true;  ///< A line or a point otherwise.
};

/// What an object says of where it lies. Its pixels are those that `TileGeometry::project` takes.
struct ObjectBody {
    VecXZ place;
    VecXZ size;
    double rotation = 0;  ///< Degrees clockwise on screen, about `place`.
    std::shared_ptr<const ObjectForm> form = std::make_shared<ObjectForm>();

    /// What the node does not say stays as it is, except the place.
    [[nodiscard]] ObjectBody overridden(const TiledNode& node) const;
    /// Of one that is not a tile, in a layer that is drawn at `offset`.
    [[nodiscard]] Outline outline(const TileGeometry& geometry, VecXZ offset) const;
};

/// How a tileset's images are drawn.
struct ImageStyle {
    VecXZ offset;
    bool keeps_aspect = false;
    bool fills_cell = false;      ///< In a tile layer.
    std::optional<VecXZ> anchor;  ///< Of a tile object, in parts of its size from the top left.
};

/// An affine map from an image's own pixels.
struct ImagePlace {
    VecXZ size;  ///< Of the image.
    VecXZ centre;
    VecXZ across{1, 0};
    VecXZ down{0, 1};

    /// In a cell of a tile layer, flipped as the top bits of its id say.
    static ImagePlace in_cell(const TileGeometry& geometry, TilePos cell, VecXZ size, const ImageStyle& style,
                              std::uint32_t flipped_id);
    static ImagePlace of_object(const TileGeometry& geometry, const ObjectBody& body, VecXZ size,
                                const ImageStyle& style, std::uint32_t flipped_id);

    [[nodiscard]] VecXZ at(VecXZ pixel) const {
        return centre + across * (pixel.x - size.x / 2) + down * (pixel.z - size.z / 2);
    }
    [[nodiscard]] Outline frame() const { return {{at({}), at({size.x, 0}), at(size), at({0, size.z})}}; }
};

/// From the map's pixels to the grid's positions.
Outline in_positions(Outline outline, const TileGeometry& geometry);
/// Visits the tiles that an outline in positions overlaps, or passes through.
void visit_under(const Outline& outline, const TileCover& cover, const TileCover::Visit& visit);

/// The tiles that an image's collision shapes block. Shapes are drawn by hand and often stray over the edge
/// of their tile, so beyond `footprint` only a deep overlap counts.
std::vector<TilePos> tiles_under_shapes(const std::vector<Outline>& shapes, const ImagePlace& image,
                                        std::vector<TilePos> footprint, const TileCover& cover);

}  // namespace wend::io::detail
