#include <utility>

#include "base/names.hpp"
#include "io/grids/tiled/tiled_map.hpp"
#include "io/output.hpp"

namespace wend::io {
namespace {

using namespace io::detail;

enum class GridFormat : std::uint8_t { plain, tiled, ldtk };

void check_options(const GridFileOptions& options, GridFormat format) {
    for (const auto* names : {&options.blocked, &options.layers}) {
        if (names->empty() || format != GridFormat::plain) continue;
        refuse(ErrorCode::bad_argument, "there is no layer ", in_quotes(names->front()),
               ": only Tiled and LDtk maps have layers");
    }
    if (format != GridFormat::ldtk && (!options.level.empty() || options.depth))
        refuse(ErrorCode::bad_argument, "only an LDtk project has levels and depths to choose from");
    if (format != GridFormat::tiled && !options.project.empty())
        refuse(ErrorCode::bad_argument, "only a Tiled map takes a project file");
}

GridFile read_grid(const GridSource& source) {
    const std::string extension = format_extension(source.file);
    const bool is_mask = extension == ".png";
    if (is_mask || extension == ".map") {
        check_options(source.options, GridFormat::plain);
        GridFile read = is_mask ? read_mask(source) : read_moving_ai_map(source);
        const TileRange range = read.weights.range();
        warn_if_uniform(
            read, std::cmp_less(read.weights.passable_count(), range.width() * range.height()), source,
            is_mask ? "dark pixels block and light ones are passable" : "the letters @, O, T and W block");
        return read;
    }
    if (extension == ".tmx" || extension == ".tmj" || extension == ".json") {
        const TiledNode::Pointer root = open_tiled_file(source.file);
        if (!root->field("jsonVersion") && !root->field("pxWid")) {
            check_options(source.options, GridFormat::tiled);
            return read_tiled_map(*root, source);
        }
    } else if (extension != ".ldtk" && extension != ".ldtkl") {
        refuse(ErrorCode::unsupported, "the extension ", in_quotes(extension),
               " is not that of a grid (.map, .png, .tmx, .tmj, .json, .ldtk, .ldtkl)");
    }
    check_options(source.options, GridFormat::ldtk);
    return read_ldtk_map(source);
}

}  // namespace

std::string_view to_string(Orientation orientation) {
    return wend::detail::name_of(orientation,
                                 {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"});
}

Result<GridFile> load_grid(const std::filesystem::path& file, const GridFileOptions& options) {
    return guarded(file, [&] { return read_grid({file, options}); });
}

}  // namespace wend::io
