#pragma once

#include <wend/bake/ground.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace wend::io {

enum class UpAxis : std::uint8_t { y, z };

/// Gives an area to the triangles of a material, mesh, node, object or group.
struct AreaLabel {
    std::string name{};
    int area = 1;
};

struct HeightmapOptions {
    std::optional<double> spacing{};  ///< Metres between samples. Default 1; an `.hgt` knows its own.
    double height_scale = 1;          ///< Metres for each unit of a sample.
    std::size_t columns = 0;          ///< Of a raw file; 0 means that it is square.

    friend bool operator==(const HeightmapOptions&, const HeightmapOptions&) = default;
};

struct GroundOptions {
    double scale = 1;       ///< Metres for each unit of the file.
    UpAxis up = UpAxis::y;  ///< A heightmap is upright whatever this says.
    /// Nodes with their children, meshes, objects, groups or materials to leave out.
    std::vector<std::string> exclude{};
    /// When there are any, all that is in none of them is left out too.
    std::vector<std::string> only{};
    /// A material's label beats a mesh's or group's, which beats a node's or object's.
    std::vector<AreaLabel> labels{};
    HeightmapOptions heightmap{};
    std::vector<std::string>* warnings = nullptr;  ///< Receives what was odd but readable.
    std::pmr::memory_resource* memory = std::pmr::get_default_resource();
};

/// Reads a level, a heightmap or a scene, chosen by the file's extension.
/// A name in `exclude`, `only` or `labels` that the file does not have is an error.
Result<Ground> load_ground(const std::filesystem::path& file, const GroundOptions& options = {});

}  // namespace wend::io
