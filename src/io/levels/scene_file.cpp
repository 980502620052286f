// A scene: JSON that names geometry files and what stands on them. docs/levels.md gives the keys.
#include <wend/mesh/filter.hpp>

#include <charconv>

#include "io/json_value.hpp"
#include "io/levels/axis_and_unit.hpp"
#include "io/source_text.hpp"

namespace wend::io::detail {
namespace {

std::uint8_t area_of(const JsonValue& value) {
    const double area = value.number();
    if (area < 0 || area > max_area) value.reject("is ", area, "; an area is from 0 to ", max_area);
    return static_cast<std::uint8_t>(value.whole());
}

std::uint8_t area_or(const JsonValue& value, std::uint8_t absent) { return value ? area_of(value) : absent; }

double positive(const JsonValue& value) {
    check_positive(value.number(), value.place());
    return value.number();
}

UpAxis up_axis(const JsonValue& value) {
    const std::string axis = lower_case(value.text());
    if (axis != "y" && axis != "z") value.reject(R"(must be "y" or "z", not )", in_quotes(value.text()));
    return axis == "y" ? UpAxis::y : UpAxis::z;
}

ByteOrder byte_order_of(const JsonValue& value) {
    const std::string order = lower_case(value.text());
    if (order != "little" && order != "big")
        value.reject(R"(must be "little" or "big", not )", in_quotes(value.text()));
    return order == "little" ? ByteOrder::little : ByteOrder::big;
}

int bits_of(const JsonValue& value) {
    const std::uint64_t bits = value.whole();
    if (bits != 8 && bits != 16 && bits != 32) value.reject("must be 8, 16 or 32, not ", bits);
    return static_cast<int>(bits);
}

NameRules names_of(const JsonValue& entry, const LevelSource& scene) {
    std::vector<std::string> exclude;
    const JsonValue listed = entry["exclude"];
    for (const JsonValue& name : listed.is_text() ? std::vector{listed} : listed.items())
        exclude.emplace_back(name.text());
    std::vector<AreaLabel> labels;
    for (const std::string_view name : entry["labels"].keys())
        labels.push_back({std::string(name), area_of(entry["labels"][name])});
    return {exclude, labels, scene.names};
}

/// The caller's heightmap settings are defaults for the scene's heightmaps, and nothing to its levels.
HeightmapOptions heightmap_of(const JsonValue& entry, const LevelSource& scene, Format format) {
    HeightmapOptions options;
    if (!holds_triangles(format)) options = scene.heightmap;
    if (entry["spacing"]) options.spacing = positive(entry["spacing"]);
    if (entry["height_scale"]) options.height_scale = positive(entry["height_scale"]);
    options.columns = entry["columns"].whole_or(options.columns);
    if (entry["byte_order"]) options.byte_order = byte_order_of(entry["byte_order"]);
    if (entry["bits"]) options.bits = bits_of(entry["bits"]);
    return options;
}

LevelSource source_of(const JsonValue& entry, const LevelSource& scene, NameRules& names) {
    const std::filesystem::path file = path_beside(scene.file, entry["file"].text());
    const Format format = require(guarded(file, [&] { return format_of(file); }), entry.place(), ": ");
    return {.file = file,
            .scale = scene.scale * (entry["scale"] ? positive(entry["scale"]) : 1),
            .up = entry["up"] ? up_axis(entry["up"]) : scene.up,
            .offset = scene.to_world().apply(entry["offset"] ? entry["offset"].point() : Vec3{}),
            .area = area_or(entry["area"], 1),
            .heightmap = heightmap_of(entry, scene, format),
            .names = &names,
            .warnings = scene.warnings,
            .lenient = scene.lenient,
            .undeformed = scene.undeformed,
            .scale_given = scene.scale_given || entry["scale"],
            .up_given = scene.up_given || entry["up"]};
}

void add_geometry(Ground& ground, const JsonValue& entry, const LevelSource& scene, SceneCheck& check) {
    entry.allow_only({"file", "area", "scale", "up", "offset", "exclude", "labels", "spacing", "height_scale",
                      "columns", "byte_order", "bits", "name"});
    NameRules names = names_of(entry, scene);
    const LevelSource source = source_of(entry, scene, names);
    const auto read = [&] {
        add_geometry_file(ground, source);
        names.check_all_matched();
        check.add(source);
    };
    require(guarded(source.file, read), entry.place(), ": ");
}

void add_cylinder(Ground& ground, const JsonValue& entry, const LevelSource& scene) {
    entry.allow_only({"base", "radius", "height", "area", "name"});
    require(ground.add_cylinder({.base = scene.to_world().apply(entry["base"].point()),
                                 .radius = positive(entry["radius"]) * scene.scale,
                                 .height = positive(entry["height"]) * scene.scale,
                                 .area = area_or(entry["area"], 0)}),
            entry.place(), ": ");
}

void add_footprint(Ground& ground, const JsonValue& entry, const LevelSource& scene) {
    entry.allow_only({"points", "y_min", "y_max", "area", "name"});
    std::vector<VecXZ> points;
    for (const JsonValue& point : entry["points"].items()) {
        const std::vector<double> pair = point.numbers(2);
        points.push_back(VecXZ{pair[0], scene.up == UpAxis::z ? -pair[1] : pair[1]} * scene.scale);
    }
    require(ground.add_footprint({.points = points,
                                  .y_min = entry["y_min"].number() * scene.scale,
                                  .y_max = entry["y_max"].number() * scene.scale,
                                  .area = area_or(entry["area"], 0)}),
            entry.place(), ": ");
}

/// Read from its digits, since a double would round a large one.
std::uint64_t link_id(const JsonValue& value) {
    const std::string digits = value.spelling();
    const char* const end = digits.data() + digits.size();
    std::uint64_t id = 0;
    const auto read = std::from_chars(digits.data(), end, id);
    if (read.ec == std::errc{} && read.ptr == end) return id;
    if (value.is_text() || value.number() > UINT32_MAX)
        value.reject("must be a whole number below 2^63, in digits");
    return value.whole();
}

void add_link(Ground& ground, const JsonValue& entry, std::uint64_t place, const LevelSource& scene) {
    entry.allow_only(
        {"from", "to", "two_way", "cost", "id", "area", "reach", "max_radius", "max_height", "name"});
    Link link{.from = scene.to_world().apply(entry["from"].point()),
              .to = scene.to_world().apply(entry["to"].point()),
              .id = entry["id"] ? link_id(entry["id"]) : place,
              .two_way = !entry["two_way"] || entry["two_way"].flag(),
              .area = area_or(entry["area"], 1)};
    if (entry["cost"]) link.cost = entry["cost"].number();
    if (entry["reach"]) link.reach = entry["reach"].number() * scene.scale;
    if (entry["max_radius"]) link.max_radius = entry["max_radius"].number() * scene.scale;
    if (entry["max_height"]) link.max_height = entry["max_height"].number() * scene.scale;
    require(ground.add_link(link), entry.place(), ": ");
}

}  // namespace

void add_scene_file(Ground& ground, const LevelSource& source) {
    const JsonDocument document(as_utf8(read_source(source.file)), RepeatedKeys::refused);
    const JsonValue scene = document.root();
    scene.allow_only({"geometry", "cylinders", "footprints", "links", "name"});
    if (scene["geometry"].size() == 0)
        scene["geometry"].reject(R"(must list at least one file, as in [{"file": "ground.obj"}])");
    SceneCheck check(ground);
    for (const JsonValue& entry : scene["geometry"].items()) add_geometry(ground, entry, source, check);
    check.finish(source);
    for (const JsonValue& entry : scene["cylinders"].items()) add_cylinder(ground, entry, source);
    for (const JsonValue& entry : scene["footprints"].items()) add_footprint(ground, entry, source);
    std::uint64_t place = 0;
    for (const JsonValue& entry : scene["links"].items()) add_link(ground, entry, place++, source);
}

}  // namespace wend::io::detail
