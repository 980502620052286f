#pragma once

#include "mesh/mesh_data.hpp"

namespace wend::detail {

/// Hashes a mesh's settings, tiles, flags and links, in whatever order they came. It reads each shape only
/// once.
class Fingerprint {
public:
    explicit Fingerprint(Memory* memory) : tiles_(memory), bytes_(memory) {}

    std::uint64_t of(const MeshData& mesh);

private:
    struct Known {
        std::uint32_t generation = 0;
        std::uint64_t hash = 0;
    };

    Vector<Known> tiles_;  ///< For each slot.
    Vector<std::byte> bytes_;
};

std::uint64_t hash_of(const MeshSettings& settings);
/// Differs between rules that could give different ways.
std::uint64_t hash_of(const Rules& rules);

}  // namespace wend::detail
