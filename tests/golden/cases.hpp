// Each module's cases. When a change is meant to alter results, copy the new hashes into its list.
#pragma once

#include <wend/wend.hpp>

#include <variant>

#include "base/bytes.hpp"

namespace wend::golden {

struct Case {
    using Serial = void (*)(detail::ByteWriter&);
    /// It is run with 1, 2 and 8 workers.
    using Parallel = void (*)(detail::ByteWriter&, Jobs&);

    const char* name;
    std::variant<Serial, Parallel> run;
    std::uint64_t hash;
};

inline void write(detail::ByteWriter& out, Vec3 point) {
    for (const double value : {point.x, point.y, point.z}) out.f64(value);
}

std::vector<Case> motion_cases();
std::vector<Case> graph_cases();
std::vector<Case> grid_cases();
std::vector<Case> iso_cases();
std::vector<Case> mesh_cases();
std::vector<Case> crowd_cases();

/// A `.wend` file with an index and links, for one platform to hand to another.
std::pmr::vector<std::byte> exchange_file();
/// Loads that file, and finds paths on it.
void use_exchange_file(std::span<const std::byte> file, detail::ByteWriter& out);
inline constexpr std::uint64_t exchange_hash = 0x960600c72ece4167;

}  // namespace wend::golden
