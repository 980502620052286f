#pragma once

#include <wend/iso.hpp>

#include <filesystem>
#include <string_view>
#include <vector>

struct Colour {
    int red, green, blue;
};

/// Anything that is drawn as a box.
struct Thing {
    std::string_view name;
    Colour colour;
    wend::iso::Footprint footprint;
    double height_px = 0;
    double base_px = 0;

    [[nodiscard]] std::array<wend::iso::Point, 6> silhouette(const wend::iso::Camera& camera) const {
        return box_silhouette(
            camera, footprint.gx, footprint.gy,
            {.w = footprint.w, .d = footprint.d, .base_px = base_px, .height_px = height_px});
    }
};

struct Level {
    wend::TileGrid ground;  ///< 0 where nobody can walk.
    std::vector<Thing> things;
};

/// A walled yard with an arch, a tower and piles of crates.
Level make_level();
/// Any square grid that Wend reads. In a Flare level, the `collision` layer says how tall each obstacle is.
wend::Result<Level> load_level(const std::filesystem::path& file);
