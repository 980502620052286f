#include "fuzz/target.hpp"

#include <cstdio>
#include <cstdlib>

namespace wend::fuzz {
namespace {

constexpr std::string_view part_marker = "\n~~\n";

}  // namespace

std::vector<Target> all_targets() {
    return {wend_target(),  snapshot_target(), bake_target(), obj_target(),   gltf_target(),
            scene_target(), import_target(),   grid_target(), graph_target(), table_target()};
}

void insist(bool kept, std::string_view promise) {
    if (kept) return;
    std::fprintf(stderr, "broken promise: %s\n", std::string(promise).c_str());
    std::abort();
}

std::vector<std::string_view> parts_of(std::string_view input) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = input.find(part_marker)) != std::string_view::npos;) {
        parts.push_back(input.substr(0, end));
        input.remove_prefix(end + part_marker.size());
    }
    parts.push_back(input);
    return parts;
}

std::string joined(const std::vector<std::string>& parts) {
    std::string input;
    for (const std::string& part : parts) input.append(&part == parts.data() ? "" : part_marker).append(part);
    return input;
}

}  // namespace wend::fuzz
