#pragma once

#include "io/grids/grid_source.hpp"
#include "io/grids/tiled_node.hpp"

namespace wend::io::detail {

/// What a tile's properties say of walking on it.
struct TileRule {
    bool blocks = false;
    std::uint32_t cost = 0;  ///< 0 when it has none.
    std::string fault;       ///< A property that makes no sense, which matters once the tile is used.
};

/// The tilesets of one map, looked up by global tile id.
class Tilesets {
public:
    /// A tileset whose file is missing is a warning, and its tiles have no properties.
    Tilesets(const TiledNode& map, const GridSource& source);

    /// Null for a tile with none of the properties.
    [[nodiscard]] const TileRule* rule(std::uint32_t id) const;
    /// The `objectalignment` of the tile's set.
    [[nodiscard]] std::string_view alignment(std::uint32_t id) const;

private:
    struct Tileset {
        std::string alignment;
        std::map<std::uint32_t, TileRule> rules;  ///< By the id within the set.
    };

    static Tileset read(const TiledNode& tileset);
    static Tileset read_external(const std::string& reference, const GridSource& source);

    std::map<std::string, Tileset> sets_;  ///< So that a file is read once, however often it is named.
    std::map<std::uint32_t, const Tileset*, std::greater<>> by_first_id_;
};

/// The file that a map refers to, if there is one on this machine.
std::optional<std::filesystem::path> find_referred_file(const std::filesystem::path& map,
                                                        std::string_view reference);
/// Why there was none, to follow the reference in a warning.
std::string_view why_not_found(std::string_view reference);

}  // namespace wend::io::detail
