// Many agents on a navmesh: path following with local avoidance.
#ifndef WEND_C_CROWD_H
#define WEND_C_CROWD_H

#include <wend/c/mesh_query.h>

WEND_BEGIN

/// Use one from one thread at a time.
WEND_HANDLE(wend_crowd);

/// Names an agent until it is removed.
typedef struct wend_agent {
    uint32_t index, generation;
} wend_agent;

typedef struct wend_crowd_settings {
    size_t struct_size;
    double max_radius;
    uint64_t plan_budget;
    wend_reach reach;
    uint32_t capacity;
} wend_crowd_settings;

typedef struct wend_agent_settings {
    size_t struct_size;
    double radius, height;  ///< 0, the default, is that of the mesh's walker.
    double speed, acceleration;
    double separation;
    double arrival_radius;  ///< The stopping distance.
    int32_t filter, priority;
    uint32_t layers, avoids;  ///< Its avoidance layers, and the mask of those that it avoids.
    wend_bool fixed, crosses_links;
} wend_agent_settings;

enum {
    WEND_AGENT_IDLE = 0,
    WEND_AGENT_PLANNING = 1,
    WEND_AGENT_MOVING = 2,
    WEND_AGENT_ARRIVED = 3,
    WEND_AGENT_BLOCKED = 4,
    WEND_AGENT_STEERED = 5,
    WEND_AGENT_FIXED = 6,
    WEND_AGENT_PARKED = 7,
    WEND_AGENT_AT_LINK = 8,
    WEND_AGENT_CROSSING = 9
};

typedef struct wend_agent_status {
    wend_vec3 position;
    wend_vec_xz velocity;
    uint64_t link;
    wend_vec3 link_end;
    int32_t state;
    wend_bool partial;
} wend_agent_status;

enum {
    WEND_EVENT_PARTIAL_PATH = 0,
    WEND_EVENT_BLOCKED = 1,
    WEND_EVENT_ARRIVED = 2,
    WEND_EVENT_LINK = 3,
    WEND_EVENT_DISPLACED = 4,
    WEND_EVENT_PARKED = 5,
    WEND_EVENT_TARGET_DISPLACED = 6,
    WEND_EVENT_TARGET_LOST = 7
};

typedef struct wend_crowd_event {
    wend_agent agent;
    int32_t kind;
} wend_crowd_event;

WEND_API wend_status wend_crowd_settings_init(wend_crowd_settings* settings, size_t size);
WEND_API wend_status wend_agent_settings_init(wend_agent_settings* settings, size_t size);
WEND_API wend_status wend_crowd_create(wend_mesh mesh, const wend_crowd_settings* settings,
                                       wend_crowd* crowd);
WEND_API wend_status wend_crowd_destroy(wend_crowd crowd);

WEND_API wend_status wend_crowd_add(wend_crowd crowd, wend_vec3 position, const wend_agent_settings* settings,
                                    wend_agent* agent);
WEND_API wend_status wend_crowd_remove(wend_crowd crowd, wend_agent agent);
/// Sets its destination.
WEND_API wend_status wend_crowd_set_target(wend_crowd crowd, wend_agent agent, wend_vec3 target);
WEND_API wend_status wend_crowd_clear_target(wend_crowd crowd, wend_agent agent);
WEND_API wend_status wend_crowd_set_velocity(wend_crowd crowd, wend_agent agent, wend_vec_xz velocity);
WEND_API wend_status wend_crowd_set_speed(wend_crowd crowd, wend_agent agent, double speed);
WEND_API wend_status wend_crowd_set_settings(wend_crowd crowd, wend_agent agent,
                                             const wend_agent_settings* settings);
WEND_API wend_status wend_crowd_set_position(wend_crowd crowd, wend_agent agent, wend_vec3 position);
/// Warps it to the nearest walkable point.
WEND_API wend_status wend_crowd_teleport(wend_crowd crowd, wend_agent agent, wend_vec3 position);
/// Puts one that waits at an off-mesh link at its far end.
WEND_API wend_status wend_crowd_finish_link(wend_crowd crowd, wend_agent agent);

WEND_API wend_status wend_crowd_step(wend_crowd crowd, double dt, const wend_jobs* jobs);
/// Up to 64 crowds, whose agents then avoid each other.
WEND_API wend_status wend_crowd_step_together(const wend_crowd* crowds, size_t crowd_count, double dt,
                                              const wend_jobs* jobs);
/// Those of the last step.
WEND_API wend_status wend_crowd_events(wend_crowd crowd, wend_crowd_event* out, size_t capacity,
                                       size_t* count);

WEND_API wend_status wend_crowd_get_status(wend_crowd crowd, wend_agent agent, wend_agent_status* status);
/// `settings` must have been through `wend_agent_settings_init`.
WEND_API wend_status wend_crowd_get_settings(wend_crowd crowd, wend_agent agent,
                                             wend_agent_settings* settings);
WEND_API wend_status wend_crowd_get_route(wend_crowd crowd, wend_agent agent, wend_route route);
// One item an agent, all in the same order.
WEND_API wend_status wend_crowd_agents(wend_crowd crowd, wend_agent* out, size_t capacity, size_t* count);
WEND_API wend_status wend_crowd_positions(wend_crowd crowd, wend_vec3* out, size_t capacity, size_t* count);
WEND_API wend_status wend_crowd_velocities(wend_crowd crowd, wend_vec_xz* out, size_t capacity,
                                           size_t* count);
WEND_API wend_status wend_crowd_states(wend_crowd crowd, int32_t* out, size_t capacity, size_t* count);

WEND_API wend_status wend_crowd_snapshot(wend_crowd crowd, void* out, size_t capacity, size_t* count);
WEND_API wend_status wend_crowd_restore(wend_crowd crowd, const void* snapshot, size_t size);
WEND_API wend_status wend_crowd_hash(wend_crowd crowd, uint64_t* hash);

WEND_END

#endif
