// An LDtk project's worlds and levels (ldtk.io/json).
#pragma once

#include <map>

#include "io/grids/grid_source.hpp"
#include "io/json_value.hpp"

namespace wend::io::detail {

struct LdtkLevel {
    std::string name;
    VecXZ corner;  ///< Pixels.
    VecXZ size;
    std::filesystem::path file;     ///< That its layers are in.
    std::vector<JsonValue> layers;  ///< From the bottom up.
};

/// The levels that the options choose, placed in their world. None overlap.
class LdtkLevels {
public:
    /// Of a project, or of a level's own file.
    explicit LdtkLevels(const GridSource& source);

    /// The project's `defs`. They are absent for a level whose project is not beside its folder.
    [[nodiscard]] const JsonValue& definitions() const { return definitions_; }
    [[nodiscard]] const std::vector<LdtkLevel>& all() const { return levels_; }

private:
    JsonValue open(const std::filesystem::path& file);
    void add(const JsonValue& level, VecXZ corner);
    void add_world(const JsonValue& world, std::optional<int> depth);
    void add_named(const std::vector<JsonValue>& worlds, const GridFileOptions& options);

    std::filesystem::path file_;
    std::map<std::filesystem::path, JsonDocument> documents_;
    JsonValue definitions_{nullptr, "defs"};
    std::vector<LdtkLevel> levels_;
};

/// A number within 1e9 of 0, or `absent`.
double ldtk_number(const JsonValue& value, std::optional<double> absent = {});

}  // namespace wend::io::detail
