// From a Tiled map's layers to weights.
#include "io/grids/tiled/tiled_map.hpp"

#include <algorithm>

#include "io/grids/layer_names.hpp"
#include "io/grids/tiled/tiled_frame.hpp"
#include "io/grids/tiled/tiled_objects.hpp"
#include "io/grids/tiled/tiled_tile_layers.hpp"
#include "io/source_text.hpp"

namespace wend::io::detail {
namespace {

using Layers = std::vector<TiledLayer>;

void check_is_map(const TiledNode& root) {
    const std::string kind = root.kind();
    if (kind == "map") return;
    if (kind == "tileset" || kind == "template")
        refuse(ErrorCode::bad_data, "it is a Tiled ", kind, "; open a map that uses it");
    if (kind == "featurecollection")
        refuse(ErrorCode::bad_data, "it is GeoJSON; give it the extension .geojson");
    if (root.field("geometry"))
        refuse(ErrorCode::bad_data, "it is a scene, not a Tiled map; bake it into a navmesh first");
    refuse(ErrorCode::bad_data, "it is not a Tiled map");
}

/// Marks the blocking layers, and gives the order to lay all in. That is from the bottom up, except for
/// masks, which come last so that nothing bridges them: a blocking layer that is hidden, and a collision
/// layer that is under all the map's tiles.
std::vector<std::size_t> arrange(Layers& layers, const std::vector<std::string>& names,
                                 const GridFileOptions& options) {
    const std::vector<bool> collision = collision_layers(names, !options.basic_marks);
    const std::vector<bool> blocking =
        options.blocked.empty() ? collision : chosen_layers(names, options.blocked);
    for (std::size_t i = 0; i < layers.size(); ++i) {
        layers[i].named_blocking = blocking[i];
        if (blocking[i]) layers[i].bridging = collision[i] ? Bridging::some : Bridging::some_unless_fill;
    }
    std::size_t ground = 0;
    while (ground < layers.size() && (collision[ground] || layers[ground].holds_objects)) ++ground;
    std::vector<std::size_t> order;
    std::vector<std::size_t> masks;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const bool is_mask =
            blocking[i] && (!layers[i].node->flag("visible", true) || (collision[i] && i < ground));
        (is_mask ? masks : order).push_back(i);
    }
    order.insert(order.end(), masks.begin(), masks.end());
    return order;
}

/// An image under all the tiles is the ground that they stand on.
void lay_images(const TiledNode& map, const Layers& images, const TileCover& cover, GridDraft& draft) {
    constexpr double endless = 1e10;
    const TileGeometry& geometry = cover.geometry();
    for (const TiledLayer& layer : images) {
        std::optional<VecXZ> size = layer.node->image_size();
        if (!size) continue;
        VecXZ centre = layer.offset + layer.node->pair("x", "y") + *size * 0.5;
        if (geometry.isometric()) centre.x -= map.number("height").value_or(0) * geometry.tile_size().x / 2;
        if (size->x == 0 || layer.node->flag("repeatx")) size->x = endless;
        if (size->z == 0 || layer.node->flag("repeaty")) size->z = endless;
        cover.centred(in_positions(ImagePlace{*size, centre}.frame(), geometry).points,
                      [&](TilePos tile, bool /*deep*/) { draft.lay(tile, {Floor::underlay}); });
    }
}

void report_missing(const std::vector<std::string>& files, bool decided, const GridSource& source) {
    for (const std::string& missing : files) {
        if (!decided && !source.options.allow_missing) {
            refuse(ErrorCode::bad_data, missing,
                   ", and it may say what blocks; restore it, name the layers that block with --blocked, or "
                   "pass --allow-missing");
        }
        source.warn(missing, ", so nothing in it counts");
    }
}

TileGrid merged_ids(const Layers& layers, const std::vector<std::size_t>& chosen,
                    const TileGeometry& geometry, const TileRange& range, std::pmr::memory_resource* memory) {
    if (std::ranges::all_of(chosen, [&](std::size_t i) { return layers[i].holds_objects; }))
        refuse(ErrorCode::bad_argument, "the layer ", in_quotes(layers[chosen[0]].name),
               " holds objects, not tiles");
    TileValues ids(range, 0);
    for (const std::size_t i : chosen) {
        for_each_tile(layers[i], [&](TilePos stored, std::uint32_t flipped_id) {
            const TilePos tile =
                layers[i].offset == VecXZ{} ? stored : drawn_cell(geometry, stored, layers[i].offset);
            if (range.contains(tile)) ids[tile] = flipped_id & tile_id_mask;
        });
    }
    return ids.to_grid(geometry.layout(), memory);
}

/// Of a map that has no chunks. An infinite one grows to hold its objects.
TileRange unchunked_range(const TiledNode& map, const Layers& layers, ObjectLayerReader& objects) {
    TileRange range = stated_range(map);
    if (!map.flag("infinite")) return range;
    WorkLimit work({});
    for (const TiledLayer& layer : layers) range = enclosing(range, objects.extent(layer, work));
    return range;
}

}  // namespace

GridFile read_tiled_map(const TiledNode& map, const GridSource& source) {
    check_is_map(map);
    const GridFileOptions& options = source.options;
    const GridLook look = read_look(map);
    const TileGeometry geometry = read_geometry(map, look);
    MissingFiles missing;
    TiledClasses classes(source, missing);
    TiledLayers all = list_layers(map, classes, options);
    Layers& layers = all.marked;
    std::vector<std::string> names(layers.size());
    std::ranges::transform(layers, names.begin(), &TiledLayer::name);
    const std::vector<std::size_t> order = arrange(layers, names, options);
    Tilesets tilesets(options, classes, missing, geometry.tile_size());
    const TileIds ids = tilesets.named_by(map, source.file);
    ObjectLayerReader objects(source, ids, tilesets, classes, missing, geometry);

    const TileRange chunks = chunk_range(map, layers, geometry);
    const TileRange range = chunks.empty() ? unchunked_range(map, layers, objects) : chunks;
    check_layer_sizes(layers, range);
    const bool padded = !chunks.empty() && options.empty != EmptyTiles::open;
    GridDraft draft(range, padded ? Floor::outside : Floor::empty, options);
    WorkLimit work(range);
    lay_images(map, all.images, {geometry, range, work}, draft);
    TileLayerReader tiles(ids, classes, geometry, draft, work);
    bool decided = false;
    for (std::size_t i = 0; i < order.size(); ++i) {
        const TiledLayer& layer = layers[order[i]];
        draft.enter_layer(i, layer.bridging);
        const bool had_say = layer.holds_objects ? objects.lay(layer, draft, work) : tiles.lay(layer);
        decided = decided || (had_say && layer.named_blocking);
    }
    report_missing(missing.all(), decided, source);
    if (padded) for_each_in(draft.filled_range(), [&](TilePos tile) { draft.lay(tile, {Floor::empty}); });
    draft.drop_void(range);

    GridFile read = draft.weigh(geometry.layout());
    read.look = look;
    read.layer_names = names;
    for (const std::string& name : options.layers)
        read.layers.push_back(merged_ids(layers, find_layers(names, name), geometry, range, options.memory));
    warn_if_uniform(
        read, draft.marked(), source,
        "a tile is blocked by a layer named collision or given as blocked, by a collision shape, or by "
        "the property walkable false or collides true" +
            layer_advice(names));
    return read;
}

}  // namespace wend::io::detail
