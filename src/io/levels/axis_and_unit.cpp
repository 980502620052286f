#include "io/levels/axis_and_unit.hpp"

#include "bake/survey/facets.hpp"
#include "base/access.hpp"

namespace wend::io::detail {
namespace {

using wend::detail::LevelPart;

/// How a user writes the two settings.
struct SettingWords {
    std::string_view z_up;
    std::string_view y_up;
    std::string_view scale;  ///< The number follows.
};

constexpr SettingWords scene_keys{R"("up": "z")", R"("up": "y")", R"("scale": )"};

SettingWords words_of(Caller caller) {
    if (caller == Caller::command_line) return {"--up z", "--up y", "--scale "};
    if (caller == Caller::python) return {R"(up="z")", R"(up="y")", "scale="};
    return {".up = UpAxis::z", ".up = UpAxis::y", ".scale = "};
}

/// Whether it is mostly ground that faces +y, however small.
bool is_upright_ground(const LevelPart& part) {
    double balance = 0;
    wend::detail::for_each_facet({&part, 1}, false, [&](const wend::detail::LevelTriangle& facet) {
        balance += 2 * facet.normal().y - wend::detail::length(facet.normal());
    });
    return balance > 0;
}

/// `where` follows the advice.
void refuse_if_plainly_wrong(std::span<const LevelPart> level, Assumed assumed, bool among_others,
                             const SettingWords& words, std::string_view where) {
    const bool on_side =
        assumed.up && lies_on_its_side(level, among_others, std::pmr::get_default_resource());
    const auto unit = assumed.scale ? other_unit(level, on_side) : std::nullopt;
    if (on_side && unit) {
        refuse(ErrorCode::bad_data, "the level seems to be z-up and in ", unit->name, "; give ", words.z_up,
               " and ", words.scale, unit->metres, where, ", or ", words.y_up, " to read it as it is");
    }
    if (on_side) {
        refuse(ErrorCode::bad_data, "the level seems to be z-up, since its floors face +z; give ", words.z_up,
               where, ", or ", words.y_up, " to read it as it is");
    }
    if (unit) {
        refuse(ErrorCode::bad_data, "the level seems to be in ", unit->name,
               ", since in metres its rooms would be vast; give ", words.scale, unit->metres, where, ", or ",
               words.scale, "1 to read it as it is");
    }
}

Assumed assumed_of(const LevelSource& source) {
    const Format format = format_of(source.file);
    if (format != Format::obj && format != Format::ply && format != Format::stl) return {};
    // To give either as its default is to ask for the file as it is.
    if ((source.up_given && source.up == UpAxis::y && !source.scale_given) ||
        (source.scale_given && source.scale == 1 && !source.up_given))
        return {};
    return {.up = !source.up_given, .scale = !source.scale_given};
}

}  // namespace

LevelPart last_part_of(const Ground& ground) {
    const auto& sets = wend::detail::Access::data(ground).sets;
    return sets.empty() ? LevelPart{} : LevelPart{sets.back().vertices, sets.back().faces};
}

void check_axis_and_unit(const LevelPart& level, const LevelSource& source) {
    refuse_if_plainly_wrong({&level, 1}, assumed_of(source), false, words_of(source.caller), "");
}

void SceneCheck::add(const LevelSource& source) {
    if (wend::detail::Access::data(ground_).sets.size() == assumed_.size()) return;
    assumed_.push_back(assumed_of(source));
    const LevelPart part = last_part_of(ground_);
    refuse_if_plainly_wrong({&part, 1}, assumed_.back(), true, scene_keys, " in its entry");
}

void SceneCheck::finish(const LevelSource& scene) const {
    const wend::detail::GroundData& data = wend::detail::Access::data(ground_);
    // A heightmap is upright ground, and a file that is vouched for may be the ground that the rest stand on.
    Assumed all{.up = data.grids.empty(), .scale = data.grids.empty()};
    for (const Assumed file : assumed_) all = {.up = all.up && file.up, .scale = all.scale && file.scale};
    all.up = all.up && std::ranges::none_of(parts_of(data), is_upright_ground);
    const SettingWords caller = words_of(scene.caller);
    const Error where(ErrorCode::bad_data,
                      " in each entry of its geometry (for its offsets and shapes too, use ", caller.z_up,
                      " or ", caller.scale, "K)");
    refuse_if_plainly_wrong(parts_of(data), all, false, scene_keys, where.message());
}

}  // namespace wend::io::detail
