#pragma once

#include <wend/base/memory.hpp>

#include <cstddef>

namespace wend {

/// Where Wend sends parallel work. Implement it to use a game's own scheduler.
class Jobs {
public:
    /// `worker` is below `worker_count()`, and no two tasks that run at once share one.
    using Task = void (*)(void* context, std::size_t index, std::size_t worker);

    virtual ~Jobs() = default;

    /// At least 1.
    [[nodiscard]] virtual std::size_t worker_count() const = 0;
    /// Runs `task` once for each index below `count`, in any order, and returns when all have ended.
    virtual void run(std::size_t count, Task task, void* context) = 0;
};

namespace detail {
struct PoolData;
}

/// The default `Jobs`. The thread that calls `run` is one of the workers; calls take turns, so a
/// task must not call `run` on its own pool.
class ThreadPool final : public Jobs {
public:
    static constexpr std::size_t max_workers = 256;

    /// 0 means one worker a core. At most `max_workers` start; in WebAssembly without threads, one.
    explicit ThreadPool(std::size_t workers = 0,
                        std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool() override;

    [[nodiscard]] std::size_t worker_count() const override;
    void run(std::size_t count, Task task, void* context) override;

private:
    detail::Owned<detail::PoolData> data_;
};

}  // namespace wend
