// What a fuzz target is, and the means that all of them share. docs/limits.md says how to run one.
#pragma once

#include <wend/base/result.hpp>

#include <ostream>
#include <span>
#include <string>
#include <vector>

namespace wend::fuzz {

using Seeds = std::vector<std::string>;

struct Target {
    std::string_view name;
    /// Sound inputs for the fuzzer to start from.
    Seeds (*seeds)();
    /// Reads any bytes and uses the result. Gives the refusal if there was one, and aborts on a fault.
    Result<> (*run)(std::string_view input);

    /// For GoogleTest, which would otherwise put addresses in the tests' names.
    friend std::ostream& operator<<(std::ostream& out, const Target& target) { return out << target.name; }
};

std::vector<Target> all_targets();

Target wend_target();
Target snapshot_target();
Target bake_target();
Target obj_target();
Target gltf_target();
Target scene_target();
Target import_target();
Target grid_target();
Target graph_target();
Target table_target();

/// Aborts, naming the promise, unless it is kept.
void insist(bool kept, std::string_view promise);

/// An input's parts have a marker between them and no sizes, so a mutation may lengthen one.
std::vector<std::string_view> parts_of(std::string_view input);
std::string joined(const std::vector<std::string>& parts);

inline std::span<const std::byte> as_bytes(std::string_view text) { return std::as_bytes(std::span(text)); }

inline std::string as_text(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace wend::fuzz
