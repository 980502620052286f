// What the layers of an LDtk project, and their values, do to a walker.
#pragma once

#include <set>

#include "io/grids/ldtk/ldtk_levels.hpp"
#include "io/grids/ldtk/ldtk_words.hpp"

namespace wend::io::detail {

struct LdtkValue {
    std::string name;
    std::string group;
    bool used = false;
    Meaning meaning = Meaning::unknown;
};

/// One layer, in all the levels.
struct LdtkLayer {
    std::string name;
    bool holds_values = false;  ///< It is an IntGrid.
    double cell = 1;            ///< Pixels.
    bool blocking = false;      ///< As a whole.
    std::map<std::uint32_t, LdtkValue> values;
};

class LdtkLayers {
public:
    /// Refuses a value in use when nothing says whether it blocks.
    LdtkLayers(const LdtkLevels& levels, const GridFileOptions& options);

    /// From the bottom up.
    [[nodiscard]] const std::vector<LdtkLayer>& all() const { return layers_; }
    /// Of the layer that an instance is of.
    [[nodiscard]] std::size_t index_of(const JsonValue& instance) const;
    /// Pixels along a tile of the grid: the finest cell of the layers that block, or failing those of any.
    [[nodiscard]] double tile_size() const;
    [[nodiscard]] bool tags_any_solid() const { return !solid_tiles_.empty(); }
    /// Whether the tileset's enum tags the tile as solid.
    [[nodiscard]] bool is_solid(std::uint64_t tileset, std::uint64_t tile) const {
        return solid_tiles_.contains({tileset, tile});
    }

private:
    void add_instance(const JsonValue& instance, WorkLimit& work);
    void read_definitions(const JsonValue& definitions);
    void block_named(const std::vector<std::string>& names);
    void block_by_words();

    std::vector<LdtkLayer> layers_;
    std::map<std::string, std::size_t, std::less<>> by_name_;
    std::set<std::pair<std::uint64_t, std::uint64_t>> solid_tiles_;
};

/// An IntGrid instance's, row by row.
std::vector<std::uint32_t> ldtk_values(const JsonValue& instance);

}  // namespace wend::io::detail
