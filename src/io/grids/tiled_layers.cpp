#include "io/grids/tiled_layers.hpp"

#include "io/grids/grid_source.hpp"
#include "io/source_text.hpp"

namespace wend::io::detail {
namespace {

constexpr std::size_t max_layers = 16'384;
constexpr std::size_t max_group_depth = 64;
constexpr std::size_t max_path_bytes = 4096;
constexpr std::int64_t max_layer_tiles = std::int64_t{1} << 29;  ///< Of all layers together.

TileBlock read_block(const TiledNode::Pointer& node, std::optional<std::int64_t> map_width,
                     std::optional<std::int64_t> map_height) {
    constexpr std::int64_t farthest = 1'000'000'000;
    const std::int64_t width = node->whole("width", 0, INT32_MAX, map_width);
    const std::int64_t height = node->whole("height", 0, INT32_MAX, map_height);
    check_grid_size(width, height);
    const auto x = static_cast<std::int32_t>(node->whole("x", -farthest, farthest, 0));
    const auto y = static_cast<std::int32_t>(node->whole("y", -farthest, farthest, 0));
    return {node, {x, y, static_cast<std::int32_t>(x + width), static_cast<std::int32_t>(y + height)}};
}

bool has_ids(const TiledNode& layer) {
    bool any = false;
    layer.read_ids([&](std::span<const std::uint32_t> ids) {
        any = !ids.empty();
        return false;
    });
    return any;
}

std::vector<TileBlock> read_blocks(const TiledNode::Pointer& layer, const TiledNode& map, bool infinite) {
    std::vector<TileBlock> blocks;
    for (const TiledNode::Pointer& chunk : layer->children("chunk"))
        blocks.push_back(read_block(chunk, {}, {}));
    // An infinite map's layer has no chunks while it is empty.
    if (blocks.empty() && (!infinite || has_ids(*layer))) {
        blocks.push_back(
            read_block(layer, map.whole("width", 0, INT32_MAX, 0), map.whole("height", 0, INT32_MAX, 0)));
    }
    return blocks;
}

/// Puts the layers in `group` on the stack, so that the lowest comes off first.
void push_layers(const TiledNode& group, const TiledLayer& outer, std::vector<TiledLayer>& stack,
                 std::size_t& seen) {
    if (outer.path.size() > max_group_depth)
        refuse(ErrorCode::over_limit, "its groups are nested more than ", max_group_depth, " deep");
    const TiledNode::List nodes = group.children("layer");
    seen += nodes.size();
    if (seen > max_layers) refuse(ErrorCode::over_limit, "it has more than ", max_layers, " layers");
    for (std::size_t i = nodes.size(); i-- > 0;) {
        const TiledNode& node = *nodes[i];
        const VecXZ offset{node.number("offsetx").value_or(0), node.number("offsety").value_or(0)};
        TiledLayer layer{nodes[i], outer.path, outer.offset + offset};
        layer.path.push_back(node.text("name"));
        if (layer.name().size() > max_path_bytes)
            node.reject("the layer's name, with its groups', is over ", max_path_bytes, " bytes long");
        stack.push_back(std::move(layer));
    }
}

}  // namespace

std::string TiledLayer::name() const {
    std::string joined;
    for (const std::string& part : path) joined.append(&part == path.data() ? "" : "/").append(part);
    return joined;
}

std::vector<TiledLayer> list_layers(const TiledNode& map, bool infinite) {
    std::vector<TiledLayer> layers;
    std::vector<TiledLayer> stack;
    std::size_t seen = 0;
    std::int64_t tiles = 0;
    push_layers(map, {}, stack, seen);
    while (!stack.empty()) {
        TiledLayer layer = std::move(stack.back());
        stack.pop_back();
        const std::string kind = layer.node->kind();
        if (kind == "group") {
            push_layers(*layer.node, layer, stack, seen);
        } else if (kind == "objectgroup") {
            layer.holds_objects = true;
            layers.push_back(std::move(layer));
        } else if (kind == "tilelayer") {
            layer.blocks = read_blocks(layer.node, map, infinite);
            for (const TileBlock& block : layer.blocks) tiles += block.range.width() * block.range.height();
            layers.push_back(std::move(layer));
        } else if (kind != "imagelayer") {
            layer.node->reject("the layer's type is ", in_quotes(kind),
                               ", not tilelayer, objectgroup, imagelayer or group");
        }
    }
    if (tiles > max_layer_tiles)
        refuse(ErrorCode::over_limit, "its layers hold ", tiles, " tiles; the limit is ", max_layer_tiles);
    return layers;
}

std::vector<std::size_t> layers_named(const std::vector<TiledLayer>& layers, std::string_view name,
                                      NameCase match) {
    const auto key = [&](std::string_view text) {
        return "/" + (match == NameCase::any ? lower_case(text) : std::string(text)) + "/";
    };
    const std::string wanted = key(name);
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        if (key(layers[i].name()).find(wanted) != std::string::npos) found.push_back(i);
    }
    return found;
}

}  // namespace wend::io::detail
