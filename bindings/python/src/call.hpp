// What lets any Python thread make any call. A call converts its arguments, releases the GIL, locks each
// object that it was given, runs, and copies its result before it unlocks them. No thread that holds a lock
// ever waits for the GIL, and locks are taken in one order, so none waits for ever.
#pragma once

#include <nanobind/nanobind.h>
#include <wend/base/result.hpp>

#include <map>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <shared_mutex>

namespace wend::python {

namespace nb = nanobind;

/// Thrown in place of the abort that `Result::value` would make. Python sees a `WendError`.
struct Failure {
    Error error;
};

template <class T>
T need(Result<T> result) {
    if (!result.ok()) throw Failure{result.error()};
    return std::move(result).value();
}

/// Admits many readers or one editor. An editor that waits holds up new readers, so it is never starved.
class Gate {
public:
    void enter(bool edits);
    void leave(bool edits);

private:
    std::mutex queue_;
    std::shared_mutex room_;
};

struct Guard {
    Gate gate;
    nb::object map;  ///< What a query or a crowd reads, which it keeps alive.
    Gate* map_gate = nullptr;
};

/// One of Wend's objects, as Python holds it.
template <class T>
struct Held : Guard {
    explicit Held(T&& made) : value(std::make_unique<T>(std::move(made))) {}
    Held(const Held&) = delete;
    Held& operator=(const Held&) = delete;
    ~Held() {
        if (map_gate == nullptr) return;
        map_gate->enter(false);  // An edit of a mesh goes through the list that a crowd now leaves.
        value.reset();
        map_gate->leave(false);
    }

    std::unique_ptr<T> value;
};

/// What one call's arguments need while it runs.
struct Call {
    void claim(nb::handle object, Guard& guard, bool edits);

    std::pmr::monotonic_buffer_resource memory;
    std::map<Gate*, bool> gates;  ///< With whether the call edits.
    nb::handle map;               ///< The object that was claimed last, and its gate.
    Gate* map_gate = nullptr;
};

/// For as long as it lives, the GIL is released and the call's objects are locked.
class Running {
public:
    explicit Running(const Call& call);
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
    ~Running();

private:
    const Call& call_;
    PyThreadState* thread_;
};

}  // namespace wend::python
