// OBJ, PLY and STL state no up axis and no unit. Where the caller has not either, the level must not be
// plainly at odds with y and the metre.
#pragma once

#include "bake/survey/survey.hpp"
#include "io/levels/level_source.hpp"

namespace wend::io::detail {

/// Which of the two were taken for granted in reading a file.
struct Assumed {
    bool up = false;
    bool scale = false;
};

/// For a file that is the whole level.
void check_axis_and_unit(const wend::detail::LevelPart& level, const LevelSource& source);

/// The same, for what `read_triangles` gave.
void check_axis_and_unit(const TriangleSoup& soup, const std::filesystem::path& file,
                         const GroundOptions& options);

/// A scene's files, as they are read into a ground.
class SceneCheck {
public:
    explicit SceneCheck(const Ground& ground) : ground_(ground) {}

    /// Judges the file that was just added, if it can be judged apart.
    void add(const LevelSource& source);
    /// Judges all of them together.
    void finish(const LevelSource& scene) const;

private:
    const Ground& ground_;
    std::vector<Assumed> assumed_;  ///< For each of the ground's sets of triangles.
};

/// The triangles that were added last.
wend::detail::LevelPart last_part_of(const Ground& ground);

}  // namespace wend::io::detail
