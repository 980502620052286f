#pragma once

#include <deque>

#include "io/grids/tiled/tiled_classes.hpp"
#include "io/grids/tiled/tiled_shapes.hpp"

namespace wend::io::detail {

struct Tileset;

/// What a tileset says of one of its tiles.
struct TileKind {
    const Tileset* set = nullptr;
    VecXZ size;  ///< Of its image, in pixels.
    std::string class_name;
    Marks own;
    Marks inherited;              ///< From its terrain and its tileset. Its class comes before these.
    std::vector<Outline> shapes;  ///< In its image's pixels.

    /// Whether it blocks, given what it and its object say for themselves, and that with all they inherit.
    [[nodiscard]] bool blocks(const Marks& said, const Marks& resolved) const {
        return resolved.solid() || (!shapes.empty() && !said.clear());
    }
};

struct Tileset {
    std::string name;
    std::string missing;  ///< Why its file could not be found, if so.
    ImageStyle style;
    TileKind plain;                           ///< For a tile that it says nothing of.
    std::map<std::uint32_t, TileKind> tiles;  ///< By the id within the set.
};

/// The tilesets that one map or template names, looked up by global tile id.
class TileIds {
public:
    /// `below` is for an id that is below them all.
    explicit TileIds(const Tileset& below) : by_first_id_{{0, &below}} {}

    void add(std::uint32_t first_id, const Tileset& set) { by_first_id_[first_id] = &set; }
    [[nodiscard]] const TileKind& kind(std::uint32_t flipped_id) const;
    [[nodiscard]] std::uint32_t id_in_set(std::uint32_t flipped_id) const;

private:
    std::map<std::uint32_t, const Tileset*, std::greater<>> by_first_id_;
};

/// Reads tilesets, each file once however often it is named, and notes the files that are missing.
class Tilesets {
public:
    /// The options and the classes must outlive it. `cell` is the size of a tile that states none.
    Tilesets(const GridFileOptions& options, TiledClasses& classes, VecXZ cell);

    /// Of a map or a template, which is in `file`.
    TileIds named_by(const TiledNode& holder, const std::filesystem::path& file);
    /// The file that a reference in `from` names, or nothing after noting that the `what` is missing.
    std::optional<std::filesystem::path> find(std::string_view what, const std::filesystem::path& from,
                                              const std::string& reference);
    /// Each as `the tileset "a.tsx" is missing`.
    [[nodiscard]] const std::vector<std::string>& missing() const { return missing_; }

private:
    Tileset& add();
    const Tileset& read(const TiledNode& node);
    const Tileset& read_external(const std::filesystem::path& from, const std::string& reference);
    void read_shapes(const TiledNode& group, const std::optional<GridLook>& grid, TileKind& kind);
    void read_terrains(const TiledNode& node, Tileset& set);

    const GridFileOptions* options_;
    TiledClasses* classes_;
    VecXZ cell_;
    std::deque<Tileset> sets_;  ///< The first is for ids below any that a map names.
    std::map<std::filesystem::path, const Tileset*> by_file_;
    std::vector<std::string> missing_;
};

}  // namespace wend::io::detail
