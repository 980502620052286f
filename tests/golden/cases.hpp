// Each module's cases. When a change is meant to alter results, copy the new hashes into its list.
#pragma once

#include <wend/wend.hpp>

#include "base/bytes.hpp"

namespace wend::golden {

struct Case {
    const char* name;
    void (*run)(detail::ByteWriter&);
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

}  // namespace wend::golden
