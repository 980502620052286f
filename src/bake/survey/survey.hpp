// Tells from its triangles alone that a level is on its side, or not in metres. Where a level in metres with
// y up could have the same shape, it is taken for one.
#pragma once

#include <optional>
#include <span>

#include "bake/input/ground_data.hpp"

namespace wend::detail {

/// Triangles that are judged with others, as one level.
struct LevelPart {
    std::span<const Vec3> vertices;
    std::span<const IndexTriple> faces;
};

/// Its triangles, a part for each set.
inline Vector<LevelPart> parts_of(const GroundData& ground) {
    Vector<LevelPart> parts(ground.memory);
    for (const TriangleSet& set : ground.sets) parts.push_back({set.vertices, set.faces});
    return parts;
}

/// Whether the level plainly has z up. One that is `among_others` may be a wall or a prop, so it must also
/// have the room to walk about in.
bool lies_on_its_side(std::span<const LevelPart> level, bool among_others, Memory* memory);

struct LengthUnit {
    std::string_view name;
    double metres = 1;
};

/// The likeliest unit of a level that is plainly not in metres.
std::optional<LengthUnit> other_unit(std::span<const LevelPart> level, bool z_up);

}  // namespace wend::detail
