#pragma once

#include <condition_variable>
#include <thread>

#include "bake/tile_job.hpp"

namespace wend::detail {

/// The tiles that are being baked again. One thread owns it, and any number may `run` it meanwhile.
class JobBatch {
public:
    explicit JobBatch(Memory* memory) : jobs_(memory), in_hand_(memory) {}
    JobBatch(const JobBatch&) = delete;
    JobBatch& operator=(const JobBatch&) = delete;
    ~JobBatch();

    /// Of each, the owner may read only what never changes, until `finish`.
    [[nodiscard]] std::span<const Owned<TileJob>> jobs() const { return jobs_; }

    /// From now on a thread of its own runs each batch. False where none can be started.
    bool start_thread();
    /// Ends the jobs that it has, once their steps in hand are taken, and gives them back for these.
    Vector<Owned<TileJob>> exchange(Vector<Owned<TileJob>> jobs);

    /// False if the budget ran out first.
    bool run(std::uint64_t budget);
    /// Runs what is left, and waits for what others have in hand.
    void finish();
    /// A job that is in hand counts as it was when it was taken.
    [[nodiscard]] std::uint64_t steps_left() const;

private:
    using Lock = std::unique_lock<std::mutex>;

    [[nodiscard]] std::size_t next_job() const;
    bool work(Lock& lock, std::uint64_t budget);

    mutable std::mutex mutex_;
    std::condition_variable work_came_;
    std::condition_variable job_left_;
    Vector<Owned<TileJob>> jobs_;
    Vector<bool> in_hand_;        ///< For each job.
    std::size_t first_open_ = 0;  ///< Those before it are done.
    std::size_t hands_ = 0;       ///< Jobs in hand.
    std::uint64_t steps_left_ = 0;
    std::atomic<bool> halting_ = false;
    bool closing_ = false;
    std::thread thread_;
};

}  // namespace wend::detail
