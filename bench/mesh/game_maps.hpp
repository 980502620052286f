// Moving AI maps from games, of rooms and of a city, each laid out as a level.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "bench/peer/recast_mesh.hpp"
#include "bench/row.hpp"

namespace wend::bench {

inline constexpr double metres_a_tile = 1.5;

/// All seven; or for `--quick`, the first.
std::span<const std::string_view> game_maps(const Options& options);
/// Three of them, for rows that are slower: caves, a long dungeon and a city. `--quick` has the first.
std::span<const std::string_view> few_game_maps(const Options& options);

/// Throws when it cannot be read.
scenes::Level read_game_map(std::string_view map, const Options& options);

/// Recast's settings for flat floors with no walls. `radius` is in metres, and 0 is the walker's.
std::vector<peer::RecastVariant> flat_variants(const Options& options, double radius = 0);

}  // namespace wend::bench
