#include "call.hpp"

#include <thread>

namespace wend::python {

void Gate::enter(bool edits) {
    const std::scoped_lock turn(queue_);
    edits ? room_.lock() : room_.lock_shared();
}

void Gate::leave(bool edits) { edits ? room_.unlock() : room_.unlock_shared(); }

void Call::claim(nb::handle object, Guard& guard, bool edits) {
    // Even a query's const calls use its scratch memory.
    gates[&guard.gate] |= edits || guard.map_gate != nullptr;
    if (guard.map_gate != nullptr) gates.emplace(guard.map_gate, false);
    map = object;
    map_gate = &guard.gate;
}

Running::Running(const Call& call) : call_(call), thread_(PyEval_SaveThread()) {
    for (const auto& [gate, edits] : call_.gates) gate->enter(edits);
}

Running::~Running() {
    for (const auto& [gate, edits] : call_.gates) gate->leave(edits);
    try {
        PyEval_RestoreThread(thread_);
    } catch (...) {
        // An interpreter that is exiting ends a daemon thread by unwinding it, which would abort here.
        while (true) std::this_thread::sleep_for(std::chrono::hours(1));
    }
}

}  // namespace wend::python
