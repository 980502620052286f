// Playing the base-building script and timing its frames, whichever library does the work.
#pragma once

#include "scenes/base_building.hpp"

namespace wend::bench {

using Script = scenes::BaseBuilding;

inline constexpr double frame_seconds = 1.0 / Script::frames_a_second;

/// One library with its meshes and crowds. Only `play` is timed.
class Player {
public:
    struct Sighting {
        Vec3 position;
        bool waiting = false;  ///< For a path.
    };

    virtual ~Player() = default;

    /// All that the game's thread does for navigation in a frame.
    virtual void play(const Script::Frame& frame) = 0;
    /// May wait for a worker, until `wall_seconds` reaches the start of the next frame.
    virtual void idle(double /*until*/) {}

    [[nodiscard]] virtual Sighting sight(std::size_t unit) = 0;
    /// Frames that have ended since the oldest edit that is not yet in every mesh; 0 if there is none.
    [[nodiscard]] virtual int edit_age() const = 0;
    [[nodiscard]] virtual std::size_t arrivals() const = 0;
    /// Tiles that were baked again for edits of the ground.
    [[nodiscard]] virtual std::size_t rebaked() const = 0;
    /// Whether the narrowest walker has ground at a point.
    [[nodiscard]] virtual bool has_ground(Vec3 point) const = 0;
};

/// What a replay did, which is the same every time. A wait counts both its first frame and its last.
struct Tally {
    static constexpr int path_deadline = 2 * Script::frames_a_second;
    static constexpr int edit_deadline = Script::frames_a_second / 2;

    int path_frames = 0;  ///< The longest wait for a path.
    int edit_frames = 0;  ///< The longest wait for an edit to take effect.
    std::size_t arrivals = 0;
    std::size_t rebaked = 0;
    double metres = 0;             ///< Walked by all the units.
    std::size_t walls_solid = 0;   ///< Of those that stand at the end, the ones with no ground in the middle.
    std::size_t slabs_walked = 0;  ///< Of those that stand at the end, the ones with ground in the middle.

    [[nodiscard]] bool in_time() const {
        return path_frames <= path_deadline && edit_frames <= edit_deadline;
    }
    friend bool operator==(const Tally&, const Tally&) = default;
};

struct Replay {
    std::vector<double> millis;  ///< Of each frame, by the wall clock.
    Tally tally;

    [[nodiscard]] double worst() const;
    /// Keeps each frame's better time. Throws unless both did the same.
    void keep_best(const Replay& other);
};

Replay replay(const Script& script, Player& player);

}  // namespace wend::bench
