#include "base/names.hpp"
#include "io/grids/grid_source.hpp"
#include "io/output.hpp"

namespace wend::io {
namespace {

using namespace io::detail;

void warn_if_uniform(const GridFile& read, const GridSource& source, std::string_view rule) {
    const TileRange range = read.weights.range();
    const auto passable = static_cast<std::int64_t>(read.weights.passable_count());
    if (passable == 0) source.warn("every tile is blocked; ", rule);
    if (passable == range.width() * range.height()) source.warn("nothing marks any tile as blocked; ", rule);
}

std::string tiled_rule(const GridFile& read, const GridFileOptions& options) {
    std::string rule = "a tile is blocked by ";
    rule += options.blocked.empty() ? "a layer named collision or given as blocked"
                                    : "the layers given as blocked";
    rule += ", or by the property walkable false or collides true";
    const std::vector<std::string_view> names(read.layer_names.begin(), read.layer_names.end());
    if (!names.empty()) rule.append("; the layers are ").append(nearest_names("collision", names));
    return rule;
}

GridFile read_grid(const GridSource& source) {
    const std::string extension = format_extension(source.file);
    if (extension == ".tmx" || extension == ".tmj" || extension == ".json") {
        GridFile read = read_tiled_map(source);
        warn_if_uniform(read, source, tiled_rule(read, source.options));
        return read;
    }
    const bool is_mask = extension == ".png";
    if (!is_mask && extension != ".map") {
        refuse(ErrorCode::unsupported, "the extension ", in_quotes(extension),
               " is not that of a grid (.map, .png, .tmx, .tmj, .json)");
    }
    for (const auto* names : {&source.options.blocked, &source.options.layers}) {
        if (names->empty()) continue;
        refuse(ErrorCode::bad_argument, "there is no layer ", in_quotes(names->front()),
               ": only Tiled maps have layers");
    }
    GridFile read = is_mask ? read_mask(source) : read_moving_ai_map(source);
    warn_if_uniform(
        read, source,
        is_mask ? "dark pixels block and light ones are passable" : "the letters @, O, T and W block");
    return read;
}

}  // namespace

std::string_view to_string(Orientation orientation) {
    return wend::detail::name_of(orientation, {"orthogonal", "isometric", "staggered", "hexagonal"});
}

Result<GridFile> load_grid(const std::filesystem::path& file, const GridFileOptions& options) {
    return guarded(file, [&] { return read_grid({file, options}); });
}

}  // namespace wend::io
