// Choosing layers by name. A layer in a group is `group/layer`.
#pragma once

#include <string>
#include <vector>

namespace wend::io::detail {

/// The indices of the paths that have the name as a part, or as several. Case is ignored unless some match
/// exactly. Refuses a name that matches nothing.
std::vector<std::size_t> find_layers(const std::vector<std::string>& paths, std::string_view name);

/// For each path, whether one of the names chooses it.
std::vector<bool> chosen_layers(const std::vector<std::string>& paths, const std::vector<std::string>& names);

/// For each path, whether it has the part `collision`, or `loosely` one such as `Collisions`, `collider_2`
/// or `Collision Layer`.
std::vector<bool> collision_layers(const std::vector<std::string>& paths, bool loosely);

/// The end of a message that says what blocks: a few of the layers, and how to name one.
std::string layer_advice(const std::vector<std::string>& paths);

}  // namespace wend::io::detail
