#include "bench/edits/replay.hpp"

#include <algorithm>
#include <deque>
#include <stdexcept>
#include <utility>

#include "bench/timing.hpp"

namespace wend::bench {
namespace {

/// Looks in the meshes for the walls and slabs that the script leaves standing.
void survey(const Script& script, const Player& player, Tally& tally) {
    std::deque<Vec3> walls;
    std::deque<Vec3> slabs;
    for (const Script::Frame& frame : script.frames) {
        for (const scenes::BaseEdit& edit : frame.edits) {
            if (const auto* wall = std::get_if<Block>(&edit)) walls.push_back(wall->base + Vec3{0, 1, 0});
            if (const auto* slab = std::get_if<scenes::Slab>(&edit)) {
                const Vec3 middle = (slab->min + slab->max) * 0.5;
                slabs.push_back({middle.x, slab->max.y + slab->rise / 2, middle.z});
            }
            if (std::holds_alternative<scenes::RemoveOldestWall>(edit)) walls.pop_front();
            if (std::holds_alternative<scenes::RemoveOldestSlab>(edit)) slabs.pop_front();
        }
    }
    for (const Vec3 wall : walls) tally.walls_solid += player.has_ground(wall) ? 0 : 1;
    for (const Vec3 slab : slabs) tally.slabs_walked += player.has_ground(slab) ? 1 : 0;
}

}  // namespace

double Replay::worst() const { return std::ranges::max(millis); }

void Replay::keep_best(const Replay& other) {
    if (tally != other.tally) throw std::runtime_error("two replays of the base-building script differ");
    for (std::size_t frame = 0; frame < millis.size(); ++frame)
        millis[frame] = std::min(millis[frame], other.millis[frame]);
}

Replay replay(const Script& script, Player& player) {
    Replay made;
    Tally& tally = made.tally;
    std::vector<int> waited(script.units.size());
    std::vector<Vec3> places(script.units.size());
    for (std::size_t unit = 0; unit < places.size(); ++unit) places[unit] = player.sight(unit).position;
    for (const Script::Frame& frame : script.frames) {
        const double start = wall_seconds();
        player.play(frame);
        made.millis.push_back((wall_seconds() - start) * 1e3);
        for (std::size_t unit = 0; unit < places.size(); ++unit) {
            const Player::Sighting seen = player.sight(unit);
            tally.metres += plan_distance(std::exchange(places[unit], seen.position), seen.position);
            waited[unit] = seen.waiting ? waited[unit] + 1 : 0;
            tally.path_frames = std::max(tally.path_frames, waited[unit] + 1);
        }
        tally.edit_frames = std::max(tally.edit_frames, player.edit_age() + 1);
        player.idle(start + frame_seconds);
    }
    tally.arrivals = player.arrivals();
    tally.rebaked = player.rebaked();
    survey(script, player, tally);
    return made;
}

}  // namespace wend::bench
