// From a Tiled map's layers to weights.
#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "base/counted.hpp"
#include "io/grids/tiled_ids.hpp"
#include "io/grids/tiled_objects.hpp"
#include "io/source_text.hpp"
#include "io/typed_text.hpp"

namespace wend::io::detail {
namespace {

using Layers = std::vector<TiledLayer>;

/// The index of the field's value among `words`. The first is the default.
std::size_t one_of(const TiledNode& map, const char* name, std::initializer_list<std::string_view> words) {
    const std::optional<std::string> value = map.field(name);
    if (!value) return 0;
    const auto found = std::ranges::find(words, lower_case(trim(*value)));
    if (found == words.end())
        map.reject(name, " is ", in_quotes(*value), "; it may be ", nearest_names(*value, words));
    return static_cast<std::size_t>(found - words.begin());
}

GridLook read_look(const TiledNode& map) {
    constexpr int most_pixels = 1 << 20;
    GridLook look;
    look.orientation = static_cast<Orientation>(
        one_of(map, "orientation", {"orthogonal", "isometric", "staggered", "hexagonal"}));
    look.tile_width = static_cast<int>(map.whole("tilewidth", 1, most_pixels));
    look.tile_height = static_cast<int>(map.whole("tileheight", 1, most_pixels));
    if (look.orientation == Orientation::hexagonal)
        look.hex_side = static_cast<int>(map.whole("hexsidelength", 0, most_pixels, 0));
    return look;
}

GridLayout read_layout(const TiledNode& map, Orientation orientation) {
    if (orientation != Orientation::staggered && orientation != Orientation::hexagonal) return {};
    return {.shape = orientation == Orientation::staggered ? GridLayout::Shape::staggered
                                                           : GridLayout::Shape::hexagonal,
            .columns = one_of(map, "staggeraxis", {"y", "x"}) == 1,
            .even = one_of(map, "staggerindex", {"odd", "even"}) == 1};
}

/// An infinite map's is the box round its chunks, if it has any.
TileRange read_range(const TiledNode& map, const Layers& layers, bool infinite) {
    TileRange box{INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (const TiledLayer& layer : layers) {
        for (const auto& [node, range] : layer.blocks) {
            box = {std::min(box.x0, range.x0), std::min(box.y0, range.y0), std::max(box.x1, range.x1),
                   std::max(box.y1, range.y1)};
        }
    }
    if (infinite && !box.empty()) return box;
    return {0, 0, static_cast<std::int32_t>(map.whole("width", 1, INT32_MAX)),
            static_cast<std::int32_t>(map.whole("height", 1, INT32_MAX))};
}

std::vector<std::size_t> find_layers(const Layers& layers, const std::string& name,
                                     const std::vector<std::string>& all_names) {
    for (const NameCase match : {NameCase::exact, NameCase::any}) {
        std::vector<std::size_t> found = layers_named(layers, name, match);
        if (!found.empty()) return found;
    }
    const std::vector<std::string_view> names(all_names.begin(), all_names.end());
    refuse(ErrorCode::bad_argument, "there is no layer of tiles or objects named ", in_quotes(name), "; ",
           names.empty() ? "it has none" : "the nearest are ", nearest_names(name, names));
}

std::set<std::size_t> blocking_layers(const Layers& layers, const std::vector<std::string>& wanted,
                                      const std::vector<std::string>& all_names) {
    std::set<std::size_t> blocking;
    const auto add = [&](const std::vector<std::size_t>& found) {
        blocking.insert(found.begin(), found.end());
    };
    if (wanted.empty()) add(layers_named(layers, "collision", NameCase::any));
    for (const std::string& name : wanted) add(find_layers(layers, name, all_names));
    return blocking;
}

/// Old maps may have a layer that sticks out, but one far larger would only be work to unpack.
void check_layer_sizes(const Layers& layers, const TileRange& range) {
    constexpr std::int64_t most_times_over = 16;
    constexpr std::int64_t chunk_tiles = 256;
    check_grid_size(range.width(), range.height());
    for (const TiledLayer& layer : layers) {
        std::int64_t tiles = 0;
        for (const TileBlock& block : layer.blocks) tiles += block.range.width() * block.range.height();
        if (tiles <= std::max(most_times_over * range.width() * range.height(), chunk_tiles)) continue;
        layer.node->reject("the layer ", in_quotes(layer.name()), " has ", tiles, " tiles, over ",
                           most_times_over, " times as many as its map of ", range.width(), " by ",
                           range.height());
    }
}

/// Calls `visit(tile, id)` for what is not empty within `range`.
template <class Visit>
void for_each_tile(const TiledLayer& layer, const TileRange& range, const Visit& visit) {
    for (const TileBlock& block : layer.blocks) {
        const std::int64_t width = block.range.width();
        const std::int64_t expected = width * block.range.height();
        std::int64_t count = 0;
        block.node->read_ids([&](std::span<const std::uint32_t> ids) {
            std::int64_t index = std::exchange(count, count + std::ssize(ids));
            if (count > expected) return false;
            for (const std::uint32_t flipped : ids) {
                const std::int64_t at = index++;
                if ((flipped & tile_id_mask) == 0) continue;
                const TilePos tile{block.range.x0 + static_cast<std::int32_t>(at % width),
                                   block.range.y0 + static_cast<std::int32_t>(at / width)};
                if (range.contains(tile)) visit(tile, flipped & tile_id_mask);
            }
            return true;
        });
        if (count == expected) continue;
        block.node->reject(
            "the layer ", in_quotes(layer.name()), " has ",
            count > expected ? "more tiles" : std::string(wend::detail::Counted(count, "tile")), " where ",
            width, " by ", block.range.height(), " needs ", expected);
    }
}

/// Nothing reopens a blocked tile, and the topmost cost counts. Returns whether the layer had any say.
bool weigh_tiles(const TiledLayer& layer, bool blocks, const Tilesets& tilesets, TileValues& weights) {
    bool had_say = false;
    for_each_tile(layer, weights.range(), [&](TilePos tile, std::uint32_t id) {
        const TileRule* rule = tilesets.rule(id);
        if (rule == nullptr && !blocks) return;
        if (rule != nullptr && !rule->fault.empty()) {
            refuse(ErrorCode::bad_data, rule->fault, "; it is used at ", tile.x, ",", tile.y,
                   " in the layer ", in_quotes(layer.name()));
        }
        had_say = true;
        std::uint32_t& weight = weights[tile];
        weight = blocks || rule->blocks || weight == 0 ? 0 : rule->cost;
    });
    return had_say;
}

void warn_of_offset(const TiledLayer& layer, const GridLook& look, const GridSource& source) {
    if (2 * std::abs(layer.offset.x) < look.tile_width && 2 * std::abs(layer.offset.z) < look.tile_height)
        return;
    source.warn("the layer ", in_quotes(layer.name()), " is drawn ", layer.offset.x, ",", layer.offset.z,
                " pixels out of place; its tiles count where they are stored");
}

TileValues merged_ids(const Layers& layers, const std::vector<std::size_t>& chosen, const TileRange& range) {
    if (std::ranges::all_of(chosen, [&](std::size_t i) { return layers[i].holds_objects; }))
        refuse(ErrorCode::bad_argument, "the layer ", in_quotes(layers[chosen[0]].name()),
               " holds objects, not tiles");
    TileValues ids(range, 0);
    for (const std::size_t i : chosen)
        for_each_tile(layers[i], range, [&](TilePos tile, std::uint32_t id) { ids[tile] = id; });
    return ids;
}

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

}  // namespace

GridFile read_tiled_map(const GridSource& source) {
    const TiledNode::Pointer map = open_tiled_file(source.file);
    check_is_map(*map);
    const GridLook look = read_look(*map);
    const TileGeometry geometry(read_layout(*map, look.orientation), look);
    const bool infinite = one_of(*map, "infinite", {"0", "false", "1", "true"}) >= 2;
    const Layers layers = list_layers(*map, infinite);
    std::vector<std::string> names(layers.size());
    std::ranges::transform(layers, names.begin(), &TiledLayer::name);
    const std::set<std::size_t> blocking = blocking_layers(layers, source.options.blocked, names);
    const Tilesets tilesets(*map, source);

    const TileRange range = read_range(*map, layers, infinite);
    check_layer_sizes(layers, range);
    TileValues weights(range, 1);
    ObjectBlocker objects(source, tilesets, geometry, weights);
    for (std::size_t i = 0; i < layers.size(); ++i) {
        if (layers[i].holds_objects && blocking.contains(i)) objects.block(layers[i]);
        if (weigh_tiles(layers[i], blocking.contains(i), tilesets, weights))
            warn_of_offset(layers[i], look, source);
    }
    GridFile read{weights.to_grid(geometry.layout(), source.options.memory), look, names};
    for (const std::string& name : source.options.layers) {
        const TileValues ids = merged_ids(layers, find_layers(layers, name, names), range);
        read.layers.push_back(ids.to_grid(geometry.layout(), source.options.memory));
    }
    return read;
}

}  // namespace wend::io::detail
