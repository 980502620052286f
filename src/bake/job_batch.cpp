#include "bake/job_batch.hpp"

#include "base/parallel.hpp"

namespace wend::detail {

JobBatch::~JobBatch() {
    exchange(Vector<Owned<TileJob>>(jobs_.get_allocator()));
    {
        const Lock lock(mutex_);
        closing_ = true;
    }
    work_came_.notify_all();
    if (thread_.joinable()) thread_.join();
}

bool JobBatch::start_thread() {
    if (!has_threads || thread_.joinable()) return has_threads;
    thread_ = std::thread([this] {
        Lock lock(mutex_);
        while (!closing_) {
            work(lock, unlimited);
            work_came_.wait(lock, [&] { return closing_ || next_job() != jobs_.size(); });
        }
    });
    return true;
}

Vector<Owned<TileJob>> JobBatch::exchange(Vector<Owned<TileJob>> jobs) {
    Lock lock(mutex_);
    halting_ = true;
    job_left_.wait(lock, [&] { return hands_ == 0; });
    halting_ = false;
    jobs_.swap(jobs);
    in_hand_.assign(jobs_.size(), false);
    first_open_ = 0;
    steps_left_ = 0;
    for (const Owned<TileJob>& job : jobs_) steps_left_ += job->steps_left();
    lock.unlock();
    if (!jobs_.empty()) work_came_.notify_one();
    return jobs;
}

/// The first that has steps left and is in nobody's hand, or else the number of jobs.
std::size_t JobBatch::next_job() const {
    std::size_t index = halting_ ? jobs_.size() : first_open_;
    while (index < jobs_.size() && (in_hand_[index] || jobs_[index]->steps_left() == 0)) ++index;
    return index;
}

bool JobBatch::work(Lock& lock, std::uint64_t budget) {
    for (std::size_t index = next_job(); index != jobs_.size(); index = next_job()) {
        if (budget == 0) return false;
        TileJob& job = *jobs_[index];
        const int before = job.steps_left();
        in_hand_[index] = true;
        ++hands_;
        lock.unlock();
        for (; budget > 0 && job.steps_left() > 0 && !halting_; --budget) job.step();
        lock.lock();
        in_hand_[index] = false;
        --hands_;
        steps_left_ -= before - job.steps_left();
        while (first_open_ < jobs_.size() && !in_hand_[first_open_] && jobs_[first_open_]->steps_left() == 0)
            ++first_open_;
        job_left_.notify_all();
    }
    return true;
}

bool JobBatch::run(std::uint64_t budget) {
    Lock lock(mutex_);
    return work(lock, budget);
}

void JobBatch::finish() {
    Lock lock(mutex_);
    for (work(lock, unlimited); steps_left_ != 0; work(lock, unlimited)) job_left_.wait(lock);
}

std::uint64_t JobBatch::steps_left() const {
    const Lock lock(mutex_);
    return steps_left_;
}

}  // namespace wend::detail
