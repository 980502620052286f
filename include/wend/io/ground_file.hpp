#pragma once

#include <wend/bake/ground.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace wend::io {

enum class UpAxis : std::uint8_t { y, z };

enum class ByteOrder : std::uint8_t { little, big };

/// Gives an area to the triangles of a material, mesh, node, object or group.
struct AreaLabel {
    std::string name{};
    int area = 1;
};

struct HeightmapOptions {
    /// Metres between samples. Default 1; an `.hgt` or a GeoTIFF knows its own.
    std::optional<double> spacing{};
    double height_scale = 1;  ///< Metres for each unit of a sample.
    std::size_t columns = 0;  ///< Of a raw file; 0 means that it is square.
    /// Of a raw file. Unless it is given, the usual order is taken, and a file plainly in the other is
    /// refused.
    std::optional<ByteOrder> byte_order{};
    int bits =
        0;  ///< Of a raw file's samples: 8, 16, or 32 for floats. With 0, its extension and size decide.

    friend bool operator==(const HeightmapOptions&, const HeightmapOptions&) = default;
};

/// An option that is set and read as a plain value, and knows whether it was set.
template <class T>
class Defaulted {
public:
    constexpr Defaulted(T value) : value_(value) {}
    static constexpr Defaulted to(T value) {
        Defaulted option(value);
        option.given_ = false;
        return option;
    }

    constexpr operator T() const { return value_; }
    constexpr Defaulted& operator*=(T factor) { return *this = value_ * factor; }
    constexpr Defaulted& operator/=(T divisor) { return *this = value_ / divisor; }
    [[nodiscard]] constexpr bool given() const { return given_; }

private:
    T value_;
    bool given_ = true;
};

namespace detail {
/// Whose names for the options an error uses.
enum class Caller : std::uint8_t { cpp, command_line, python };
}  // namespace detail

struct GroundOptions {
    /// Metres for each unit of the file. It multiplies a unit that the file states. Unless it is given, an
    /// OBJ, PLY or STL that is plainly not in metres is refused.
    Defaulted<double> scale = Defaulted<double>::to(1);
    /// `y` leaves an FBX the axes that it states, and a heightmap is always upright. Unless it is given, an
    /// OBJ, PLY or STL that is plainly z-up is refused.
    Defaulted<UpAxis> up = Defaulted<UpAxis>::to(UpAxis::y);
    /// Nodes with their children, meshes, objects, groups or materials to leave out.
    std::vector<std::string> exclude{};
    /// When there are any, all that is in none of them is left out too.
    std::vector<std::string> only{};
    /// A material's label beats a mesh's or group's, which beats a node's or object's.
    std::vector<AreaLabel> labels{};
    HeightmapOptions heightmap{};
    std::vector<std::string>* warnings = nullptr;  ///< Receives what was odd but readable.
    std::pmr::memory_resource* memory = std::pmr::get_default_resource();
    /// Makes a warning of the error for geometry that cannot be read as it was meant, such as curved
    /// surfaces.
    bool lenient = false;
    bool undeformed = false;  ///< Ignores skins and morph weights, and reads each mesh as it is stored.
    detail::Caller caller = detail::Caller::cpp;
};

/// Reads a level, a heightmap or a scene, chosen by the file's extension.
/// A name in `exclude`, `only` or `labels` that the file does not have is an error.
Result<Ground> load_ground(const std::filesystem::path& file, const GroundOptions& options = {});

}  // namespace wend::io
