#include <wend/base/jobs.hpp>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <thread>

#include "base/access.hpp"
#include "base/containers.hpp"
#include "base/parallel.hpp"

namespace wend {
namespace {

constexpr std::size_t most_workers = detail::has_threads ? ThreadPool::max_workers : 1;

/// Waking a thread takes tens of microseconds, so one looks again for about a tenth of a millisecond before
/// it sleeps.
template <class Done>
void linger(Done done) {
    for (int looks = 0; looks < 400 && !done(); ++looks) std::this_thread::yield();
}

}  // namespace

struct detail::PoolData {
    explicit PoolData(Memory* memory) : threads(memory) {}

    void drain(std::size_t worker) {
        for (std::size_t index = next++; index < count; index = next++) task(context, index, worker);
    }

    void serve(std::size_t worker) {
        std::uint64_t served = 0;
        while (true) {
            linger([&] { return batch != served; });
            std::unique_lock lock(mutex);
            wake.wait(lock, [&] { return batch != served; });
            if (closing) return;
            served = batch;
            if (!open) continue;
            ++busy;
            lock.unlock();
            drain(worker);
            lock.lock();
            if (--busy == 0) idle.notify_one();
        }
    }

    Vector<std::thread> threads;
    std::mutex turn;  ///< Held for the whole of a `run`.
    std::mutex mutex;
    std::condition_variable wake;
    std::condition_variable idle;
    std::atomic<std::uint64_t> batch = 0;  ///< These two change under `mutex`, but are watched without it.
    std::atomic<std::size_t> busy = 0;
    bool open = false;  ///< A worker may still join the batch. One that wakes too late is not waited for.
    bool closing = false;

    Jobs::Task task = nullptr;
    void* context = nullptr;
    std::size_t count = 0;
    std::atomic<std::size_t> next = 0;
};

ThreadPool::ThreadPool(std::size_t workers, std::pmr::memory_resource* memory)
    : data_(detail::make_owned<detail::PoolData>(memory, memory)) {
    if (workers == 0) workers = std::thread::hardware_concurrency();
    for (std::size_t worker = 1; worker < std::min(workers, most_workers); ++worker) {
        data_->threads.emplace_back([pool = data_.get(), worker] { pool->serve(worker); });
    }
}

ThreadPool::~ThreadPool() {
    {
        const std::scoped_lock lock(data_->mutex);
        data_->closing = true;
        ++data_->batch;
    }
    data_->wake.notify_all();
    for (std::thread& thread : data_->threads) thread.join();
}

std::size_t ThreadPool::worker_count() const { return data_->threads.size() + 1; }

void ThreadPool::run(std::size_t count, Task task, void* context) {
    detail::PoolData& pool = *data_;
    const std::scoped_lock turn(pool.turn);
    std::unique_lock lock(pool.mutex);
    pool.task = task;
    pool.context = context;
    pool.count = count;
    pool.next = 0;
    pool.open = count > 1;
    if (pool.open) ++pool.batch;
    lock.unlock();
    if (count > 1) pool.wake.notify_all();
    pool.drain(0);
    linger([&] { return pool.busy == 0; });
    lock.lock();
    pool.open = false;
    pool.idle.wait(lock, [&] { return pool.busy == 0; });
}

}  // namespace wend
