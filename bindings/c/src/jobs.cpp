#include "jobs.hpp"

#include "base/checks.hpp"

using namespace wend;
using namespace wend::c;

CallersJobs::CallersJobs(const wend_jobs_settings& settings, Memory* memory) : settings_(settings) {
    if (settings.run == nullptr) pool_.emplace(settings.workers, memory);
}

std::size_t CallersJobs::worker_count() const { return pool_ ? pool_->worker_count() : settings_.workers; }

void CallersJobs::run(std::size_t count, Task task, void* context) {
    if (pool_) {
        pool_->run(count, task, context);
    } else {
        settings_.run(settings_.user, count, task, context);
    }
}

wend_status wend_jobs_settings_init(wend_jobs_settings* settings, size_t size) {
    return write_struct(settings, size, {});
}

wend_status wend_jobs_create(wend_context* context, const wend_jobs_settings* settings, wend_jobs* jobs) {
    if (!valid(context, settings, jobs)) return rejection();
    const wend_jobs_settings given = filled(settings, {});
    const Result<> checked = detail::check_ranges(
        {{"workers", as<double>(given.workers), given.run != nullptr ? 1.0 : 0.0, ThreadPool::max_workers}});
    return checked ? create(jobs, context, given, memory_of(context)) : report(checked);
}

wend_status wend_jobs_destroy(wend_jobs jobs) { return destroy(jobs); }
