#pragma once

#include <wend/bake/bake.hpp>

#include <atomic>
#include <mutex>
#include <string>
#include <vector>

namespace wend::python {

/// Lets one thread follow and cancel work on another. The work never calls Python, which polls this instead.
class Watch final : public BakeObserver {
public:
    bool progress(std::size_t done_now, std::size_t total_now) override {
        total = total_now;
        done = done_now;
        return !cancelled;
    }
    void warning(std::string_view message) override {
        const std::scoped_lock lock(mutex_);
        warnings_.emplace_back(message);
    }
    std::vector<std::string> warnings() {
        const std::scoped_lock lock(mutex_);
        return warnings_;
    }

    std::atomic<std::size_t> done = 0;
    std::atomic<std::size_t> total = 0;
    std::atomic<bool> cancelled = false;

private:
    std::mutex mutex_;
    std::vector<std::string> warnings_;
};

}  // namespace wend::python
