#pragma once

#include <array>
#include <filesystem>
#include <string_view>

#include "scenes/level.hpp"

namespace wend::peer {

/// The triangles of an OBJ, glTF or GLB file, in metres. Throws when it cannot be read.
scenes::Level read_level(const std::filesystem::path& file, double scale);

struct PublicLevel {
    std::string_view file;
    double scale = 1;

    [[nodiscard]] std::string name() const { return std::filesystem::path(file).stem().string(); }
    /// `data` is the folder of public maps, which holds `levels/`.
    [[nodiscard]] scenes::Level read(const std::filesystem::path& data) const {
        return read_level(data / "levels" / file, scale);
    }
};

inline constexpr std::array<PublicLevel, 7> public_levels{{{"nav_test.obj"},
                                                           {"dungeon.obj"},
                                                           {"undulating.obj"},
                                                           {"proto-level.glb"},
                                                           {"zdm2.glb"},
                                                           {"dutility.obj", 0.05},
                                                           {"trespass.obj", 0.05}}};

}  // namespace wend::peer
