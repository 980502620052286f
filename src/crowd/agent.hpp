// An agent's state, in two parts: what every step touches, and the rest.
#pragma once

#include <wend/crowd/agent.hpp>

#include "crowd/findings.hpp"
#include "crowd/rank.hpp"
#include "mesh/corridor/path_corridor.hpp"
#include "mesh/tile/incline.hpp"

namespace wend::detail {

/// What the game last asked for.
enum class Order : std::uint8_t { absent, stand, go, steer, fixed };

/// A point that is no mesh's corner.
inline constexpr VecXZ no_corner{1e12, 1e12};

/// What an agent is heading for.
enum class Aim : std::uint8_t { nothing, corner, waypoint, link, end };

/// An agent on a link also counts as parked: it has no ground, and no path.
enum class Crossing : std::uint8_t {
    no,
    held,  ///< The game has it.
    along,
    leaving,  ///< At the end, looking for room.
};

/// What has become of the ground under a target.
enum class Cover : std::uint8_t {
    clear,
    displaced,  ///< Something stands on it, so a point beside that stands in for it.
    lost,
};

/// It moves by itself, and is in no layer.
inline bool is_aloft(Crossing crossing) { return crossing >= Crossing::along; }

/// A direction, in half the room.
struct Bearing {
    static Bearing of(VecXZ v) { return {static_cast<float>(v.x), static_cast<float>(v.z)}; }
    [[nodiscard]] VecXZ vec() const { return {x, z}; }

    float x = 0;
    float z = 0;
};

/// How far an agent can walk and be sure that it is still in its polygon, and clear of the walls. The nearest
/// side is kept apart, so that walking along it or away from it uses none of this up.
struct Room {
    [[nodiscard]] Room after(VecXZ step, double metres) const {
        constexpr float rounding = 1e-5F;
        return {inward, to_side + static_cast<float>(dot(inward.vec(), step)) - rounding,
                to_others - static_cast<float>(metres) - rounding};
    }
    [[nodiscard]] bool is_left() const { return std::min(to_side, to_others) > 0; }

    Bearing inward;     ///< From that side.
    float to_side = 0;  ///< Metres.
    float to_others = 0;
};

struct alignas(64) Agent {
    /// Nobody can make it step aside.
    [[nodiscard]] bool is_rooted() const { return order == Order::fixed || parked || speed == 0; }
    [[nodiscard]] bool is_pushed_by_walker() const {
        return yielding && standing_of(claim) > Standing::homing;
    }

    Vec3 position;
    VecXZ velocity;
    VecXZ intent;    ///< The velocity that it wanted in the last step, which others make room for.
    Rank claim = 0;  ///< The right of way behind that intent: its own, or one that it is passing on.

    float radius = 0;
    float opposition = 0;  ///< 1 when it meets oncoming agents, and less the farther behind one who does.
    Bearing course;   ///< Where it is bound, taking in a turn that is near. Zero unless it is on its path.
    float stuck = 0;  ///< Seconds since it, or any that it queues behind, made progress.
    float span = 0;   ///< Metres above it from which another agent is on another floor.
    std::uint32_t layers = 0;
    Order order = Order::absent;
    bool parked = false;
    bool yielding = false;  ///< Its intent is to make room for somebody.
    bool arrived = false;
    bool blocked = false;
    bool halted = false;   ///< It knows that there is no path onward, and has stopped trying.
    bool in_file = false;  ///< The walls here leave no room to pass.
    bool trespassing =
        false;  ///< It stands on ground that it is banned from or too large for, and is walking out.
    Aim aim_kind = Aim::nothing;
    Crossing crossing = Crossing::no;
    std::uint8_t filter : 5 = 0;
    bool is_sized : 1 = false;   ///< Its size is not the mesh's own.
    bool is_wide : 1 = false;    ///< It has a margin to keep from the mesh's walls.
    bool displaced : 1 = false;  ///< It had arrived, and is going back. Snapshots tell by its `homing`.
    std::uint8_t priority = 0;   ///< The setting plus 128.
    std::uint32_t avoids = 0;
    float acceleration = 0;
    float separation = 0;
    float arrival_radius = 0;
    double speed = 0;
    VecXZ aim;
    std::uint64_t ticket = 0;  ///< When it took its order. Between equals, the earlier has the right of way.

    Place place;      ///< Not to be used while parked or fixed, or while the mesh has unread changes.
    Incline incline;  ///< On the mesh's lattice. It and `room` only save time, and are in no snapshot.
    Room room;
    Bearing wall;          ///< Away from a wall that it has just met, or zero.
    float veer = 0;        ///< From 0 to 1: how far it bears right to get round a throng.
    float credit = 0;      ///< Metres that it can walk before it must look for its corner again.
    float gain = 0;        ///< Metres made good since progress was last counted.
    float stalled = 0;     ///< Seconds since then.
    float thwarted = 0;    ///< Those of them in which it was giving way to nobody.
    float humbled = 0;     ///< Seconds for which it still gives way to all who walk.
    float possession = 0;  ///< Metres that it has come along a passage with no room to pass.
    float escaping = 0;    ///< Seconds for which it still pushes out of a corner, along its `escape`.
};

static_assert(sizeof(Agent) <= 256, "a step waits for each line of it");

struct Errand {
    static constexpr std::size_t max_waypoints = 16;

    explicit Errand(Memory* memory) : corridor(memory), findings(memory) {}

    AgentSettings settings;  ///< With both its sizes in metres.
    BodySize size;
    PolygonKey polygon;  ///< Names `Agent::place`.
    Vec3 target;
    VecXZ steering;  ///< The velocity of `Order::steer`.
    Bearing escape;
    Bearing onward;  ///< The direction onward from the corner that it is heading for, or zero.
    /// 0 until it first arrives. After that, the seconds for which it still makes for its goal while giving
    /// way to all who walk, or else negative.
    float homing = 0;
    PathCorridor corridor;
    MeshTilePos low_tile;  ///< With `high_tile`, holds the corridor.
    MeshTilePos high_tile;
    VecXZ corner;             ///< On the lattice: the last that could not be cut.
    double drift = 0;         ///< Metres that the target has moved since the path was searched for.
    std::uint8_t strays = 0;  ///< Polygons off its path that it has been in since then.
    bool partial = false;     ///< The path stops short of the target.
    bool beyond = false;      ///< That is only because the rest is not loaded.
    double pace = 1;          ///< On a link, its speed there over its usual speed.
    bool wants_path = false;
    bool wants_bypass = false;
    bool in_search = false;  ///< The search under way is for it.
    std::uint32_t body = 0;  ///< Its number in the step's grid, while it has `settling_mail`.
    std::uint8_t waypoint_count = 0;
    std::array<VecXZ, max_waypoints> waypoints{};  ///< A path round rooted agents, last first.

    // What edits to the mesh have done to it.
    Cover cover = Cover::clear;
    Vec3 stand_in;
    bool covered = false;       ///< It has lost its ground, and has exits in `CrowdData::exits`.
    bool waiting = false;       ///< None of those was free, and the game has been told.
    float break_distance = -1;  ///< Metres to where its path is broken, while that waits to be mended.
    bool mending = false;       ///< The search under way mends its path.
    TileSpan doubt;             ///< Holds the breaks of a path that awaits a mend.
    std::uint8_t setbacks = 0;  ///< Its searches in a row that an edit has spoilt.
    Findings findings;

    /// Where it is to stand: its target, or the nearest ground if that has none.
    [[nodiscard]] Vec3 goal() const { return partial || corridor.ends_at_link() ? target : corridor.end; }
    [[nodiscard]] bool awaits_mend() const { return break_distance >= 0 || mending; }
    [[nodiscard]] bool ends_beside_target() const { return plan(goal()) != plan(target); }
    void include(MeshTilePos tile) {
        low_tile = {std::min(low_tile.x, tile.x), std::min(low_tile.z, tile.z)};
        high_tile = {std::max(high_tile.x, tile.x), std::max(high_tile.z, tile.z)};
    }
    void include_corridor() {
        low_tile = high_tile = polygon.tile;
        for (const PathCorridor::Entry& link : corridor.polygons) include(link.key.tile);
    }
};

/// What an agent asks of the crowd while agents move in parallel. It is dealt with afterwards, by index.
enum Mail : std::uint16_t {
    mail_partial = 1,  // These eight are events, and stay until the step ends.
    mail_blocked = 2,
    mail_arrived = 4,
    mail_at_link = 8,
    mail_displaced = 16,
    mail_parked = 32,
    mail_target_displaced = 64,
    mail_target_lost = 128,
    mail_bypass = 256,
    mail_at_gathering = 512,  ///< It has met others who stand round its target.
    mail_ticket = 1024,
    mail_lawful = 2048,  ///< It has walked off the ground that its filter bans.
    mail_path = 4096,
    mail_board = 8192,
    mail_packed = 16384,  ///< It is off its goal, and has arrived if it is against those who fill that.
    mail_broken = 32768,  ///< It can see where its path is broken.
};

inline constexpr std::uint16_t event_mail = 255;
inline constexpr std::uint16_t settling_mail = mail_at_gathering | mail_packed;

}  // namespace wend::detail
