#pragma once

#include "arguments.hpp"

namespace wend::c {

/// The caller's scheduler, or else a pool.
class CallersJobs final : public Jobs {
public:
    CallersJobs(const wend_jobs_settings& settings, Memory* memory);

    [[nodiscard]] std::size_t worker_count() const override;
    void run(std::size_t count, Task task, void* context) override;

private:
    wend_jobs_settings settings_;
    std::optional<ThreadPool> pool_;
};

template <>
struct Named<wend_jobs> {
    using Object = CallersJobs;
    static constexpr const char* noun = "job system";
};

inline Jobs* jobs_of(const wend_jobs* jobs) { return jobs != nullptr ? &object(*jobs) : nullptr; }

}  // namespace wend::c
