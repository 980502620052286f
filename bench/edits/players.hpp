#pragma once

#include "bench/edits/replay.hpp"
#include "bench/obstacles/tile_cache.hpp"

namespace wend::bench {

/// Bakes the meshes and plays the script once, with every setting at its default.
Replay replay_in_wend(const Script& script);

/// The most that Detour may do in a frame besides moving its crowds. It does one or the other.
struct DetourPace {
    int tiles = 1;       ///< Carved or baked again.
    int iterations = 1;  ///< Of sliced searches.
};

/// The script's land as Recast bakes it for each walker, from which every replay starts.
class DetourStage {
public:
    DetourStage(const Script& script, double tile_size);

    /// The search iterations that the first frame's orders take.
    [[nodiscard]] int opening_iterations() const;
    [[nodiscard]] Replay replay(DetourPace pace) const;

    struct Baked {
        peer::Tiling tiling;
        std::vector<std::pair<MeshTilePos, TileLayers>> tiles;
    };

private:
    const Script& script_;
    std::vector<Baked> baked_;  ///< One a walker.
};

}  // namespace wend::bench
