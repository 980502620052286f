// LDtk gives an IntGrid value no meaning but its name.
#pragma once

#include <cstdint>
#include <string_view>

namespace wend::io::detail {

enum class Meaning : std::uint8_t {
    unknown,
    wall,     ///< Solid wherever it is named, on a tile or an entity too.
    barrier,  ///< Solid as a value or a layer.
    surface,  ///< Passable, except in a layer of walls, where it is what they are made of.
    ground,   ///< The same, and a sign that the map's ground is drawn.
    way,      ///< Passable in any layer.
    floor,    ///< The same, and such a sign.
    bridge,
    cost  ///< Of a layer whose values are costs.
};

inline bool is_solid_meaning(Meaning meaning) {
    return meaning == Meaning::wall || meaning == Meaning::barrier;
}

/// That of the last word that has one, as in `stone_wall`, `wall_left` and `WoodenBridge2`.
Meaning meaning_of(std::string_view value);

/// Of a layer, an entity or a tag, where only the last word counts: a `Wall_torch` is no wall.
Meaning kind_of(std::string_view name);

}  // namespace wend::io::detail
