#pragma once

#include <cstdint>
#include <optional>

namespace wend::io::detail {

/// What coordinates count. `mercator` is metres at the equator, and ever less towards the poles.
enum class CrsUnit : std::uint8_t { degrees, microdegrees, metres, feet, mercator };

/// Metres, on the WGS 84 ellipsoid.
inline constexpr double equator_radius = 6'378'137;
/// The survey feet of the US and others differ from it by under 10 parts in a million.
inline constexpr double metres_a_foot = 0.3048;

/// Of a coordinate system. Nothing for one that is unknown, or in none of those units.
std::optional<CrsUnit> unit_of_code(std::int64_t code);

}  // namespace wend::io::detail
