#include "io/grids/layer_names.hpp"

#include "io/refusal.hpp"
#include "io/source_text.hpp"

namespace wend::io::detail {
namespace {

std::vector<std::size_t> paths_with(const std::vector<std::string>& paths, std::string_view name,
                                    bool any_case) {
    const auto key = [&](std::string_view text) {
        return "/" + (any_case ? lower_case(text) : std::string(text)) + "/";
    };
    const std::string wanted = key(name);
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        if (key(paths[i]).find(wanted) != std::string::npos) found.push_back(i);
    }
    return found;
}

std::string nearest_layers(std::string_view name, const std::vector<std::string>& paths) {
    return nearest_names(name, std::vector<std::string_view>(paths.begin(), paths.end()));
}

}  // namespace

std::vector<bool> collision_layers(const std::vector<std::string>& paths, bool loosely) {
    std::vector<std::string> keys = paths;
    for (std::size_t i = 0; loosely && i < keys.size(); ++i) {
        std::string& key = keys[i] = lower_case(keys[i]);
        std::erase_if(key, [](char letter) {
            return std::string_view(" _-0123456789").find(letter) != std::string_view::npos;
        });
    }
    std::vector<bool> chosen(paths.size());
    for (const char* name :
         {"collision", "collisions", "collisionlayer", "collisionslayer", "collider", "colliders"}) {
        for (const std::size_t i : paths_with(keys, name, true)) chosen[i] = true;
        if (!loosely) break;
    }
    return chosen;
}

std::vector<std::size_t> find_layers(const std::vector<std::string>& paths, std::string_view name) {
    for (const bool any_case : {false, true}) {
        std::vector<std::size_t> found = paths_with(paths, name, any_case);
        if (!found.empty()) return found;
    }
    refuse(ErrorCode::bad_argument, "there is no layer of tiles or objects named ", in_quotes(name), "; ",
           paths.empty() ? "it has none" : "the nearest are ", nearest_layers(name, paths));
}

std::vector<bool> chosen_layers(const std::vector<std::string>& paths,
                                const std::vector<std::string>& names) {
    std::vector<bool> chosen(paths.size());
    for (const std::string& name : names) {
        for (const std::size_t i : find_layers(paths, name)) chosen[i] = true;
    }
    return chosen;
}

std::string layer_advice(const std::vector<std::string>& paths) {
    if (paths.empty()) return "";
    return "; the layers are " + nearest_layers("collision", paths) + "; name one with --blocked LAYER";
}

}  // namespace wend::io::detail
