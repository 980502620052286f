// The reader of each format, and what they share. All of them throw `Refusal`.
#pragma once

#include <cmath>

#include "io/levels/name_rules.hpp"
#include "io/refusal.hpp"
#include "io/triangle_soup.hpp"

namespace wend::io::detail {

/// For one file, with every instance counted.
inline constexpr std::uint64_t max_level_triangles = 50'000'000;

/// One file, and how to read it.
struct LevelSource {
    std::filesystem::path file;
    double scale = 1;  ///< Metres for each unit of the file.
    UpAxis up = UpAxis::y;
    Vec3 offset;            ///< Where the file's origin goes, in metres, y up.
    std::uint8_t area = 1;  ///< Of whatever has no label.
    HeightmapOptions heightmap;
    NameRules* names = nullptr;
    std::vector<std::string>* warnings = nullptr;
    bool lenient = false;
    bool undeformed = false;
    bool scale_given = false;  ///< By the caller or by a scene.
    bool up_given = false;
    Caller caller = Caller::cpp;

    /// From the file's coordinates to the world's.
    [[nodiscard]] Transform to_world() const;

    template <class... Parts>
    void warn(const Parts&... parts) const {
        add_warning(warnings, file, parts...);
    }

    /// For geometry that would be lost or misplaced: a refusal, or a warning when `lenient`.
    template <class... Parts>
    void doubt(const Parts&... parts) const {
        if (!lenient) refuse(ErrorCode::unsupported, parts..., " (--lenient reads the file all the same)");
        warn(parts...);
    }
};

/// Those that hold triangles come first.
enum class Format : std::uint8_t { obj, gltf, fbx, ply, stl, png, tiff, raw, r8, r16, r32, hgt, scene };

constexpr bool holds_triangles(Format format) { return format <= Format::stl; }

/// By the extension, in either case.
Format format_of(const std::filesystem::path& file);

/// Refuses a setting that is not finite and above 0.
void check_positive(double value, std::string_view name);
void check_triangle_count(std::uint64_t triangles);
inline bool within_world(Vec3 point) {
    constexpr double limit = Ground::max_coordinate;
    return std::abs(point.x) <= limit && std::abs(point.y) <= limit && std::abs(point.z) <= limit;
}
/// Says why a point is not `within_world`, and what may have put it there.
Error outside_world(Vec3 point);
/// Warns of the faces with one or two corners, if there were any. `first` says where one is.
void warn_of_loose_edges(const LevelSource& source, std::size_t faces, std::string_view first);

TriangleSoup read_obj(const LevelSource& source);
TriangleSoup read_gltf(const LevelSource& source);
/// These three need a build with assimp.
TriangleSoup read_fbx(const LevelSource& source);
TriangleSoup read_ply(const LevelSource& source);
TriangleSoup read_stl(const LevelSource& source);
/// Any format that holds triangles.
TriangleSoup read_level(const LevelSource& source);

void add_heightmap_file(Ground& ground, const LevelSource& source);
/// A level or a heightmap.
void add_geometry_file(Ground& ground, const LevelSource& source);
void add_scene_file(Ground& ground, const LevelSource& source);

}  // namespace wend::io::detail
