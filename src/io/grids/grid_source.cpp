#include "io/grids/grid_source.hpp"

#include <algorithm>

namespace wend::io::detail {

void check_grid_size(std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1)
        refuse(ErrorCode::bad_data, "a map of ", width, " by ", height, " has no tiles");
    if (std::max(width, height) <= GridSettings::max_side && width * height <= GridFile::max_tiles) return;
    refuse(ErrorCode::over_limit, width, " by ", height, " tiles is over the limit of ",
           GridSettings::max_side, " a side and ", GridFile::max_tiles, " in all");
}

TileRange enclosing(const TileRange& a, const TileRange& b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    return {std::min(a.x0, b.x0), std::min(a.y0, b.y0), std::max(a.x1, b.x1), std::max(a.y1, b.y1)};
}

void warn_if_uniform(const GridFile& read, bool marked, const GridSource& source, std::string_view rule) {
    if (read.weights.passable_count() == 0) source.warn("every tile is blocked; ", rule);
    if (!marked) source.warn("nothing marks any tile as blocked; ", rule);
}

TileValues::TileValues(const TileRange& range, std::uint32_t initial) : range_(range) {
    check_grid_size(range.width(), range.height());
    values_.assign(range.width() * range.height(), initial);
}

TileGrid TileValues::to_grid(const GridLayout& layout, std::pmr::memory_resource* memory) const {
    int bytes = 1;
    for (const std::uint64_t most = std::ranges::max(values_); most >> (8 * bytes) != 0;) bytes *= 2;
    TileGrid grid = require(TileGrid::create({.width = static_cast<std::int32_t>(range_.width()),
                                              .height = static_cast<std::int32_t>(range_.height()),
                                              .origin = {range_.x0, range_.y0},
                                              .bits = 8 * bytes,
                                              .layout = layout},
                                             memory));
    std::vector<std::byte> storage(values_.size() * bytes);
    for (std::size_t i = 0; i < values_.size(); ++i) {
        for (int byte = 0; byte < bytes; ++byte)
            storage[i * bytes + byte] = static_cast<std::byte>(values_[i] >> (8 * byte));
    }
    require(grid.assign(storage));
    return grid;
}

}  // namespace wend::io::detail
