#pragma once

#include <wend/bake/ground.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace wend::io {

enum class UpAxis : std::uint8_t { y, z };

/// Gives an area to the triangles of a material, node, object or group.
struct AreaLabel {
    std::string name;
    int area = 1;
};

struct HeightmapOptions {
    std::optional<double> spacing;  ///< Metres between samples. Default 1; an `.hgt` knows its own.
    double height_scale = 1;        ///< Metres for each unit of a sample.
    std::size_t columns = 0;        ///< Of a raw file; 0 means that it is square.
};

struct GroundOptions {
    double scale = 1;  ///< Metres for each unit of the file.
    UpAxis up = UpAxis::y;
    std::vector<std::string> exclude;  ///< Nodes, objects or groups to leave out, with their children.
    std::vector<AreaLabel> labels;
    HeightmapOptions heightmap;
    std::vector<std::string>* warnings = nullptr;  ///< Receives what was odd but readable.
    std::pmr::memory_resource* memory = std::pmr::get_default_resource();
};

/// Reads a level, a heightmap or a scene, chosen by the file's extension.
Result<Ground> load_ground(const std::filesystem::path& file, const GroundOptions& options = {});

}  // namespace wend::io
