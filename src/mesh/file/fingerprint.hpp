#pragma once

#include "mesh/world/mesh_data.hpp"

namespace wend::detail {

/// Hashes a mesh's settings, tiles, flags and links, in whatever order they came. Each hash reads a shape
/// only once.
class Fingerprint {
public:
    explicit Fingerprint(Memory* memory) : tiles_(memory), records_(memory), bytes_(memory) {}

    /// As queries see them: cut, and snapped.
    std::uint64_t of(const MeshData& mesh);
    /// As they are stored, so that it is the same in every release. docs/wend-format.md defines it.
    std::uint64_t of_inputs(const MeshData& mesh);
    /// Whether that is the hash, or was before a mesh from Detour kept its bans and its links' flags.
    bool has_inputs(const MeshData& mesh, std::uint64_t hash);

private:
    struct Known {
        std::uint32_t generation = 0;
        std::uint64_t hash = 0;
    };

    Vector<Known> tiles_;    ///< For each slot.
    Vector<Known> records_;  ///< Likewise.
    Vector<std::byte> bytes_;
};

std::uint64_t hash_of(const MeshSettings& settings);

}  // namespace wend::detail
