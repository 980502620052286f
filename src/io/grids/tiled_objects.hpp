#pragma once

#include "io/grids/shape_stamp.hpp"
#include "io/grids/tiled_layers.hpp"
#include "io/grids/tiled_tilesets.hpp"

namespace wend::io::detail {

/// Blocks the tiles that lie under the objects of a map's layers.
class ObjectBlocker {
public:
    /// All four must outlive it.
    ObjectBlocker(const GridSource& source, const Tilesets& tilesets, const TileGeometry& geometry,
                  TileValues& weights)
        : source_(&source), tilesets_(&tilesets), geometry_(&geometry), stamp_(geometry, weights) {}

    void block(const TiledLayer& layer);

private:
    /// Pixels. Those of an isometric map run along its rows and columns, a tile's height to each tile.
    struct Object {
        VecXZ place;
        VecXZ size;
        double rotation = 0;  ///< Degrees clockwise on screen, about `place`.
        bool is_tile = false;
        std::string_view alignment;
        std::shared_ptr<const ObjectForm> form = std::make_shared<ObjectForm>();
    };

    /// What the node does not say stays as it is in `object`.
    static Object overridden(Object object, const TiledNode& node);
    const Object& from_template(const std::string& reference);
    [[nodiscard]] std::vector<VecXZ> outline(const Object& object) const;
    [[nodiscard]] VecXZ on_screen(VecXZ offset) const;

    const GridSource* source_;
    const Tilesets* tilesets_;
    const TileGeometry* geometry_;
    ShapeStamp stamp_;
    std::map<std::string, Object> templates_;
};

}  // namespace wend::io::detail
