#include <wend/io/ground_file.hpp>

#include <cstring>

#include "io/levels/axis_and_unit.hpp"

namespace wend::io {
namespace {

using namespace io::detail;

LevelSource source_for(const std::filesystem::path& file, const GroundOptions& options, NameRules& names) {
    check_positive(options.scale, "the scale");
    names.choose(options.only);
    return {.file = file,
            .scale = options.scale,
            .up = options.up,
            .heightmap = options.heightmap,
            .names = &names,
            .warnings = options.warnings,
            .lenient = options.lenient,
            .undeformed = options.undeformed,
            .scale_given = options.scale.given(),
            .up_given = options.up.given(),
            .caller = options.caller};
}

void check_not_empty(std::size_t triangles) {
    if (triangles == 0) refuse(ErrorCode::no_ground, "every triangle in it is excluded");
}

}  // namespace

Result<Ground> load_ground(const std::filesystem::path& file, const GroundOptions& options) {
    return guarded(file, [&] {
        NameRules names(options.exclude, options.labels);
        const LevelSource source = source_for(file, options, names);
        Ground ground(options.memory);
        if (format_of(file) == Format::scene) {
            add_scene_file(ground, source);
        } else {
            add_geometry_file(ground, source);
        }
        names.check_all_matched();
        check_not_empty(ground.triangle_count());
        check_axis_and_unit(last_part_of(ground), source);
        return ground;
    });
}

Result<TriangleSoup> detail::read_triangles(const std::filesystem::path& file, const GroundOptions& options) {
    return guarded(file, [&] {
        NameRules names(options.exclude, options.labels);
        TriangleSoup soup = read_level(source_for(file, options, names));
        names.check_all_matched();
        check_not_empty(soup.areas.size());
        return soup;
    });
}

void detail::check_axis_and_unit(const TriangleSoup& soup, const std::filesystem::path& file,
                                 const GroundOptions& options) {
    NameRules names(options.exclude, options.labels);
    std::vector<wend::detail::IndexTriple> faces(soup.areas.size());
    std::memcpy(faces.data(), soup.indices.data(), std::span(faces).size_bytes());
    check_axis_and_unit({soup.vertices, faces}, source_for(file, options, names));
}

}  // namespace wend::io
