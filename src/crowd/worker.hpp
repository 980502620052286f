#pragma once

#include "crowd/agent_grid.hpp"
#include "mesh/corridor/wide_corridor.hpp"
#include "mesh/search/wide_path.hpp"

namespace wend::detail {

struct Worker;

inline constexpr std::uint32_t agents_a_batch = 32;

/// All that a step of one agent may write is its own.
struct Stride {
    std::span<CrowdData* const> crowds;  ///< All that step together. The first holds the grid.
    const CrowdData& crowd;
    std::uint32_t number;  ///< Of its body in the grid.
    const Body& body;
    Agent& agent;
    Errand& errand;
    std::uint16_t& mail;
    Worker& worker;
    double dt;
    double per_dt;
};

/// What each thread of a step has to itself.
struct alignas(64) Worker {
    explicit Worker(Memory* memory) : raycaster(memory), wide_path(memory), seen(memory), strides(memory) {
        strides.reserve(agents_a_batch);
    }

    Raycaster raycaster;
    WidePath wide_path;
    Vector<std::uint32_t> seen;  ///< Room for a list of all the grid's bodies.
    Vector<Stride> strides;
};

}  // namespace wend::detail
