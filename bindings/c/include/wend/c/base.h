// What every part of the C API shares.
//
// - A call gives a status. After any but WEND_OK, `wend_last_message` says why.
// - Objects are made in a context and named by handles. A null or destroyed handle is refused.
// - A struct that starts with `struct_size` may gain fields. Fill it with its `_init` function first.
//   Where it holds only settings or options, a null pointer means the defaults. Other structs never change.
// - A list goes into the caller's `out`, which has room for `capacity` items. `count` receives the whole
//   number; if that is more, the first are written and the status is WEND_BUFFER_FULL.
// - Pointers that are passed in are not kept, except callbacks and their `user`.
// - Each call means what the C++ call of that name does, and has its rules for threads.
#ifndef WEND_C_BASE_H
#define WEND_C_BASE_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(WEND_C_EXPORTS)
#define WEND_API __declspec(dllexport)
#elif defined(_WIN32)
#define WEND_API __declspec(dllimport)
#else
#define WEND_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
#define WEND_BEGIN extern "C" {
#define WEND_END }
#else
#define WEND_BEGIN
#define WEND_END
#endif

/// Declares a type of handle. It is copied freely, and all zeros is null.
#define WEND_HANDLE(name) \
    typedef struct name { \
        void* slot;       \
        uint64_t serial;  \
    } name

/// For a length or a cost that Wend is to work out.
#define WEND_AUTO (-1.0)
/// For a budget. A budget of 0 means the call's default.
#define WEND_UNLIMITED UINT64_MAX

WEND_BEGIN

/// 0 is false, and anything else true.
typedef int32_t wend_bool;

typedef int32_t wend_status;
enum {
    WEND_OK = 0,       ///< From a search: the route reaches the goal.
    WEND_PARTIAL = 1,  ///< The goal is unreachable, and the route goes as near as it can.
    WEND_BUFFER_FULL = 2,
    WEND_BAD_ARGUMENT = 3,  ///< Null, NaN or out of range.
    WEND_BAD_DATA = 4,
    WEND_UNSUPPORTED = 5,
    WEND_OVER_LIMIT = 6,
    WEND_NO_GROUND = 7,
    WEND_OFF_MAP = 8,
    WEND_STALE = 9,  ///< A handle or an id outlived what it named, or the map changed under a search.
    WEND_CANCELLED = 10,
    WEND_FILE = 11,
    WEND_NOT_RESIDENT = 12,  ///< From a search, the route may lead towards the goal.
    WEND_UNREACHABLE = 13,
    WEND_BUDGET_SPENT = 14
};

/// Such as "1.2.0".
WEND_API const char* wend_version(void);
/// Such as "off_map".
WEND_API const char* wend_status_name(wend_status status);
/// UTF-8 about this thread's last call that did not give WEND_OK. It lasts until the next such call.
WEND_API const char* wend_last_message(void);

/// Metres, y up.
typedef struct wend_vec3 {
    double x, y, z;
} wend_vec3;

typedef struct wend_vec_xz {
    double x, z;
} wend_vec_xz;

typedef struct wend_box {
    wend_vec3 min, max;
} wend_box;

/// Output axis i is rows[i] times (x, y, z, 1).
typedef struct wend_transform {
    double rows[3][4];
} wend_transform;

/// Owns objects and their memory. Any thread may create and destroy objects in it.
typedef struct wend_context wend_context;

typedef struct wend_context_settings {
    size_t struct_size;
    /// Both or neither. They are called from every thread that works for the context, and `allocate` must
    /// not give null, which ends the program.
    void* (*allocate)(void* user, size_t size, size_t alignment);
    void (*deallocate)(void* user, void* block, size_t size, size_t alignment);
    void* user;
} wend_context_settings;

typedef struct wend_memory_use {
    size_t bytes, peak_bytes, allocations;
} wend_memory_use;

/// Like every `_init`, it sets the defaults. `size` is the caller's `sizeof`.
WEND_API wend_status wend_context_settings_init(wend_context_settings* settings, size_t size);
WEND_API wend_status wend_context_create(const wend_context_settings* settings, wend_context** context);
/// Destroys all that is left in it. Neither it nor its handles may be passed to any call afterwards.
WEND_API wend_status wend_context_destroy(wend_context* context);
WEND_API wend_status wend_context_memory(wend_context* context, wend_memory_use* use);

/// Where parallel work goes. A call that is given a null pointer to one works on the calling thread.
WEND_HANDLE(wend_jobs);

/// `worker` is below the number of workers, and no two tasks that run at once may share one.
typedef void (*wend_task)(void* task_data, size_t index, size_t worker);

typedef struct wend_jobs_settings {
    size_t struct_size;
    size_t workers;  ///< Up to 256. For Wend's own pool, 0 is one a core.
    /// The game's scheduler, or null for a pool. It calls `task` once for each index below `count`, in any
    /// order, and returns when all have ended.
    void (*run)(void* user, size_t count, wend_task task, void* task_data);
    void* user;
} wend_jobs_settings;

WEND_API wend_status wend_jobs_settings_init(wend_jobs_settings* settings, size_t size);
WEND_API wend_status wend_jobs_create(wend_context* context, const wend_jobs_settings* settings,
                                      wend_jobs* jobs);
WEND_API wend_status wend_jobs_destroy(wend_jobs jobs);

enum {
    WEND_FEATURE_GROUND = 0,
    WEND_FEATURE_PORTAL = 1,
    WEND_FEATURE_ROAD = 2,
    WEND_FEATURE_WALL = 3,
    WEND_FEATURE_LINK = 4,
    WEND_FEATURE_ROUTE = 5,
    WEND_FEATURE_START = 6,
    WEND_FEATURE_END = 7
};

/// Receives a point, a line or a triangle, as 1, 2 or 3 corners.
typedef void (*wend_draw)(void* user, const wend_vec3* corners, size_t count, int32_t feature, int32_t area);

WEND_END

#endif
