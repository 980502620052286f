#pragma once

#include <wend/motion/route.hpp>

#include <cstdint>
#include <string_view>

namespace wend {

/// Names an agent of one crowd until it is removed; after that it is refused as stale.
struct AgentId {
    std::uint32_t index = 0;       ///< Below the crowd's capacity. A new agent takes the lowest that is free.
    std::uint32_t generation = 0;  ///< 0 names nothing.

    explicit operator bool() const { return generation != 0; }
    friend bool operator==(const AgentId&, const AgentId&) = default;
};

struct AgentSettings {
    /// Metres that it keeps from walls and other agents: from 0.01 to the crowd's `max_radius`, or 0 for the
    /// radius that the mesh was baked for. It never keeps less than that from walls.
    double radius = 0;
    /// Metres of headroom that it needs, as far as the mesh knows heights; 0 is the walker's. It ignores
    /// agents that are farther above or below.
    double height = 0;
    double speed = 1.4;           ///< Metres a second in plan, up to 1,000. At 0 it cannot be moved.
    double acceleration = 8;      ///< Metres a second squared. It brakes harder only to avoid a collision.
    double separation = 0.1;      ///< Metres that it likes to keep between itself and others as it walks.
    double arrival_radius = 0.2;  ///< Stopping distance: metres from its target at which it has arrived.
    int filter = 0;               ///< Which of the mesh's filters.
    int priority = 0;             ///< In avoidance, -128 to 127. Where two cannot pass, the lower gives way.
    std::uint32_t layers = 1;     ///< A bit for each avoidance layer that it is in.
    std::uint32_t avoids = ~0U;   ///< The avoidance mask: a bit for each layer that it keeps clear of.
    /// Kinematic: the game moves it, with `set_position` and `set_velocity`, and the others give way.
    bool fixed = false;
    /// It takes itself over off-mesh links. Otherwise it waits at one until the game calls `finish_link`.
    bool crosses_links = true;

    friend bool operator==(const AgentSettings&, const AgentSettings&) = default;
};

enum class AgentState : std::uint8_t {
    idle,      ///< It has no target. It steps aside for others.
    planning,  ///< It is waiting for a path to its target.
    moving,
    arrived,  ///< At its target, or packed against those who fill it. Pushed off, it is `moving` again.
    blocked,  ///< It can get no nearer for now. It goes on when it can.
    steered,  ///< It follows a velocity from `set_velocity`.
    fixed,
    parked,    ///< The ground under it has left the mesh. It stays put, and goes on when that returns.
    at_link,   ///< It waits for the game to take it over an off-mesh link.
    crossing,  ///< On a link, or at its end until there is room. Others ignore it.
};

/// The state as it is spelled above.
std::string_view to_string(AgentState state);

struct AgentStatus {
    Vec3 position;
    VecXZ velocity;  ///< Metres a second.
    AgentState state = AgentState::idle;
    bool partial = false;  ///< Its target is unreachable, and its path goes as near as it can.
    std::uint64_t link = RoutePoint::no_link;  ///< While it is `at_link` or `crossing`.
    Vec3 link_end;
};

struct CrowdEvent {
    enum class Kind : std::uint8_t {
        partial_path,  ///< Its target turned out to be unreachable. It will end `blocked`, not `arrived`.
        blocked,
        arrived,           ///< For the first time at this target.
        link,              ///< It has come to an off-mesh link, and is now `at_link` or `crossing`.
        displaced,         ///< Something has taken its ground, and it was put on free ground nearby.
        parked,            ///< Its ground is gone and there was no such place, so it is now `parked`.
        target_displaced,  ///< Something has taken its target's ground, and it makes for a place beside that.
        target_lost,  ///< Its target's ground is gone and there is no such place, so its path is partial.
    };

    AgentId agent;
    Kind kind{};

    friend bool operator==(const CrowdEvent&, const CrowdEvent&) = default;
};

}  // namespace wend
