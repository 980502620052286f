// The reader of each format of grid, and what they share. All of them throw `Refusal`.
#pragma once

#include <wend/io/grid_file.hpp>

#include "io/grids/tile_index.hpp"
#include "io/refusal.hpp"

namespace wend::io::detail {

/// One file, and how to read it.
struct GridSource {
    const std::filesystem::path& file;
    const GridFileOptions& options;

    template <class... Parts>
    void warn(const Parts&... parts) const {
        add_warning(options.warnings, file, parts...);
    }
};

/// Refuses a size that has no tiles or too many.
void check_grid_size(std::int64_t width, std::int64_t height);

/// Bounds the time that a small file of large things can take.
class WorkLimit {
public:
    explicit WorkLimit(const TileRange& map) : left_(200'000'000 + 16 * map.width() * map.height()) {}

    /// In tiles visited, or the like.
    void spend(std::int64_t work) {
        left_ -= work;
        if (left_ < 0)
            refuse(ErrorCode::over_limit, "its objects and large tiles cover the map too many times over");
    }

private:
    std::int64_t left_;
};

/// The smallest range that holds both. An empty one adds nothing.
TileRange enclosing(const TileRange& a, const TileRange& b);

/// A value for each tile of a range, while a file is being read.
class TileValues {
public:
    TileValues(const TileRange& range, std::uint32_t initial);

    [[nodiscard]] const TileRange& range() const { return range_; }
    std::uint32_t& operator[](TilePos tile) { return values_[tile_index(range_, tile)]; }
    std::span<std::uint32_t> values() { return values_; }
    /// In as few bits as fit.
    [[nodiscard]] TileGrid to_grid(const GridLayout& layout, std::pmr::memory_resource* memory) const;

private:
    TileRange range_;
    std::vector<std::uint32_t> values_;
};

/// Warns if nothing is `marked` as blocked, or nothing is passable. `rule` says what blocks.
void warn_if_uniform(const GridFile& read, bool marked, const GridSource& source, std::string_view rule);

GridFile read_moving_ai_map(const GridSource& source);
GridFile read_mask(const GridSource& source);
GridFile read_ldtk_map(const GridSource& source);

}  // namespace wend::io::detail
