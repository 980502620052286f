#include "io/grids/ldtk/ldtk_levels.hpp"

#include <algorithm>
#include <cmath>

#include "io/source_text.hpp"

namespace wend::io::detail {
namespace {

constexpr std::size_t max_levels = 16'384;

void check_apart(const std::vector<LdtkLevel>& levels) {
    for (auto a = levels.begin(); a != levels.end(); ++a) {
        for (auto b = levels.begin(); b != a; ++b) {
            const VecXZ step = a->corner - b->corner;
            if (step.x >= b->size.x || -step.x >= a->size.x || step.z >= b->size.z || -step.z >= a->size.z)
                continue;
            refuse(ErrorCode::bad_argument, "the levels ", in_quotes(b->name), " and ", in_quotes(a->name),
                   " overlap; choose one with --level NAME, or those of one depth with --depth N");
        }
    }
}

}  // namespace

double ldtk_number(const JsonValue& value, std::optional<double> absent) {
    const double number = !value && absent ? *absent : value.number();
    if (std::abs(number) > 1e9) value.reject("is ", number, "; it must be within 1e9 of 0");
    return number;
}

LdtkLevels::LdtkLevels(const GridSource& source) : file_(source.file) {
    const JsonValue root = open(file_);
    std::vector<JsonValue> worlds = root["worlds"].items();
    if (root["layerInstances"]) {
        const std::string_view name = root["identifier"].text_or("");
        if (source.options.depth || (!source.options.level.empty() && source.options.level != name))
            refuse(ErrorCode::bad_argument, "it holds only the level ", in_quotes(name),
                   "; open its project");
        std::filesystem::path project = absolute(file_).lexically_normal().parent_path();
        project += ".ldtk";
        if (is_regular_file(project))
            definitions_ = require(guarded(project, [&] { return open(project)["defs"]; }));
        add(root, {});
        return;
    }
    if (!root["levels"] && worlds.empty()) refuse(ErrorCode::bad_data, "it is not an LDtk project or level");
    definitions_ = root["defs"];
    if (worlds.empty() || root["levels"].size() > 0) worlds = {root};
    if (source.options.level.empty() && worlds.size() == 1) {
        add_world(worlds[0], source.options.depth);
    } else {
        add_named(worlds, source.options);
    }
    if (levels_.empty())
        refuse(ErrorCode::bad_data, "it has no level", source.options.depth ? " at that depth" : "");
    check_apart(levels_);
}

JsonValue LdtkLevels::open(const std::filesystem::path& file) {
    const std::filesystem::path key = weakly_canonical(file);
    auto found = documents_.find(key);
    if (found == documents_.end())
        found = documents_.try_emplace(key, as_utf8(read_source(file)), RepeatedKeys::refused).first;
    return found->second.root();
}

void LdtkLevels::add(const JsonValue& level, VecXZ corner) {
    LdtkLevel added{std::string(level["identifier"].text_or("")),
                    corner,
                    {ldtk_number(level["pxWid"]), ldtk_number(level["pxHei"])},
                    file_};
    if (added.size.x < 1 || added.size.z < 1)
        level.reject("is ", added.size.x, " by ", added.size.z, " pixels");
    if (!level["layerInstances"]) added.file = path_beside(file_, level["externalRelPath"].text());
    added.layers = require(guarded(added.file, [&] {
        const JsonValue layers = (level["layerInstances"] ? level : open(added.file))["layerInstances"];
        if (!layers) refuse(ErrorCode::bad_data, "it is not an LDtk level");
        return layers.items();
    }));
    std::ranges::reverse(added.layers);
    levels_.push_back(std::move(added));
}

void LdtkLevels::add_world(const JsonValue& world, std::optional<int> depth) {
    if (world["levels"].size() > max_levels)
        refuse(ErrorCode::over_limit, "it has more than ", max_levels, " levels");
    const std::string_view layout = world["worldLayout"].text_or("");
    const VecXZ along{layout == "LinearHorizontal" ? 1.0 : 0, layout == "LinearVertical" ? 1.0 : 0};
    VecXZ next;  // A linear world's levels state no place, and follow each other.
    for (const JsonValue& level : world["levels"].items()) {
        if (depth && ldtk_number(level["worldDepth"], 0) != *depth) continue;
        add(level, along != VecXZ{}
                       ? next
                       : VecXZ{ldtk_number(level["worldX"], 0), ldtk_number(level["worldY"], 0)});
        next = next + VecXZ{along.x * levels_.back().size.x, along.z * levels_.back().size.z};
    }
}

void LdtkLevels::add_named(const std::vector<JsonValue>& worlds, const GridFileOptions& options) {
    // A level is `level` or `world/level`.
    std::vector<std::string> names;
    std::vector<JsonValue> found;
    const auto offer = [&](const std::string& name, const JsonValue& holder) {
        if (!name.empty() && lower_case(name) == lower_case(options.level)) found.push_back(holder);
    };
    for (const JsonValue& world : worlds) {
        const std::string world_name(world["identifier"].text_or(""));
        if (!world_name.empty()) names.push_back(world_name);
        offer(world_name, world);
        for (const JsonValue& level :
             options.level.empty() ? std::vector<JsonValue>{} : world["levels"].items()) {
            names.emplace_back(level["identifier"].text());
            offer(names.back(), level);
            offer(world_name + "/" + names.back(), level);
        }
    }
    if (found.size() > 1)
        refuse(ErrorCode::bad_argument, "several levels are named ", in_quotes(options.level),
               "; say WORLD/LEVEL");
    if (found.empty()) {
        refuse(ErrorCode::bad_argument,
               options.level.empty() ? "it has several worlds"
                                     : "it has no level or world " + in_quotes(options.level),
               "; choose with --level from ",
               nearest_names(options.level, std::vector<std::string_view>(names.begin(), names.end())));
    }
    if (found[0]["levels"]) {
        add_world(found[0], options.depth);
    } else if (!options.depth || ldtk_number(found[0]["worldDepth"], 0) == *options.depth) {
        add(found[0], {});
    }
}

}  // namespace wend::io::detail
