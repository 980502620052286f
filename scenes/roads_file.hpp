#pragma once

#include <filesystem>

#include "scenes/roads.hpp"

namespace wend::scenes {

/// Reads `STEM.co.bin`, pairs of x and y, and `STEM.gr.bin`, pairs of node ids from 1 that are joined both
/// ways. All are little-endian 32-bit integers. The public map of Seattle is stored so.
Result<Roads> read_binary_roads(const std::filesystem::path& stem);

}  // namespace wend::scenes
