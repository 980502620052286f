#pragma once

#include <recastnavigation/DetourCrowd.h>

#include <deque>

#include "bench/edits/replay.hpp"

namespace wend::bench {

/// The script's units in a DetourCrowd for each size; those of different sizes do not avoid each other.
///
/// The crowd's own queue of searches does 100 iterations a frame, and leaves cross-map orders waiting for
/// over a minute. So orders, and the new plans that the crowd cannot make at once, go to one queue of sliced
/// searches whose budget the caller chooses.
class DetourUnits {
public:
    /// One mesh for each of the script's walkers.
    DetourUnits(const Script& script, std::span<dtNavMesh* const> meshes);

    void order(std::size_t unit, Vec3 target);
    /// Serves the queue, first come first, and gives the iterations that it used.
    int search(int iterations);
    void step();

    [[nodiscard]] Player::Sighting sight(std::size_t unit);
    [[nodiscard]] std::size_t arrivals() const { return arrivals_; }

private:
    struct Size {
        dtCrowd crowd;
        dtNavMeshQuery query;
    };

    struct Unit {
        Size* size = nullptr;
        int index = 0;  ///< In its crowd.
        AgentSettings settings;
        Vec3 target;
        bool queued = false;

        [[nodiscard]] dtCrowdAgent& agent() const { return *size->crowd.getEditableAgent(index); }
    };

    void enqueue(Unit& unit);
    /// False when the unit or its target has no ground.
    bool begin_search(const Unit& unit);
    /// False when the unit has left the path's start meanwhile.
    static bool give_path(const Unit& unit);

    std::array<Size, Script::walkers.size()> sizes_;
    std::vector<Unit> units_;
    std::deque<Unit*> queue_;
    bool searching_ = false;  ///< For the front of the queue.
    dtQueryFilter filter_;
    std::size_t arrivals_ = 0;
};

}  // namespace wend::bench
