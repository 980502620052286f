#include "io/levels/level_source.hpp"

#include <cmath>

#include "io/source_text.hpp"

namespace wend::io::detail {

Transform LevelSource::to_world() const {
    const Transform upright = up == UpAxis::z ? Transform::z_up() : Transform{};
    return upright.then(Transform::scaling(scale)).then(Transform::translation(offset));
}

Format format_of(const std::filesystem::path& file) {
    const std::string extension = lower_case(file.extension().string());
    constexpr auto formats = std::to_array<std::pair<std::string_view, Format>>({{".obj", Format::obj},
                                                                                 {".gltf", Format::gltf},
                                                                                 {".glb", Format::gltf},
                                                                                 {".fbx", Format::fbx},
                                                                                 {".ply", Format::ply},
                                                                                 {".stl", Format::stl},
                                                                                 {".png", Format::png},
                                                                                 {".tif", Format::tiff},
                                                                                 {".tiff", Format::tiff},
                                                                                 {".raw", Format::raw},
                                                                                 {".r8", Format::r8},
                                                                                 {".r16", Format::r16},
                                                                                 {".r32", Format::r32},
                                                                                 {".hgt", Format::hgt},
                                                                                 {".json", Format::scene}});
    for (const auto& [known, format] : formats) {
        if (extension == known) return format;
    }
    refuse(ErrorCode::unsupported, "the extension ", in_quotes(extension),
           " is not that of a level (.obj, .gltf, .glb, .fbx, .ply, .stl), a heightmap (.png, .tif, .tiff, "
           ".raw, .r8, .r16, .r32, .hgt) or a scene (.json)");
}

void check_positive(double value, std::string_view name) {
    if (std::isfinite(value) && value > 0) return;
    refuse(ErrorCode::bad_argument, name, " is ", value, "; it must be a finite number above 0");
}

void check_triangle_count(std::uint64_t triangles) {
    if (triangles <= max_level_triangles) return;
    refuse(ErrorCode::over_limit, "it has more than ", max_level_triangles,
           " triangles, the limit for one file; exclude foliage and other decoration, or split it");
}

Error outside_world(Vec3 point) {
    return Error(ErrorCode::bad_data, "a vertex is at ", point,
                 is_finite(point) ? ", over 10,000 km out; look for a stray vertex or wrong units"
                                  : ", which is not a finite position");
}

void warn_of_loose_edges(const LevelSource& source, std::size_t faces, std::string_view first) {
    if (faces > 0) source.warn(first, ": skipped a face with fewer than 3 corners (", faces, " in all)");
}

TriangleSoup read_level(const LevelSource& source) {
    switch (format_of(source.file)) {
        case Format::obj:
            return read_obj(source);
        case Format::gltf:
            return read_gltf(source);
        case Format::fbx:
            return read_fbx(source);
        case Format::ply:
            return read_ply(source);
        case Format::stl:
            return read_stl(source);
        default:
            refuse(ErrorCode::unsupported,
                   "only .obj, .gltf, .glb, .fbx, .ply and .stl files hold triangles");
    }
}

void add_geometry_file(Ground& ground, const LevelSource& source) {
    const Format format = format_of(source.file);
    if (format == Format::scene) refuse(ErrorCode::unsupported, "a scene cannot be part of another scene");
    if (!holds_triangles(format)) {
        add_heightmap_file(ground, source);
        return;
    }
    if (source.heightmap != HeightmapOptions{})
        source.warn("the heightmap settings are ignored, because this is not a heightmap");
    const TriangleSoup soup = read_level(source);
    // One call, because closed shapes are found only within one.
    require(ground.add_triangles({.positions = std::span<const Vec3>(soup.vertices),
                                  .indices = std::span<const std::uint32_t>(soup.indices),
                                  .areas = soup.areas,
                                  .double_sided = std::span<const std::uint8_t>(soup.double_sided)}));
}

}  // namespace wend::io::detail
