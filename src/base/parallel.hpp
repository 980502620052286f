#pragma once

#include <wend/base/jobs.hpp>

namespace wend::detail {

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
inline constexpr bool has_threads = false;
#else
inline constexpr bool has_threads = true;
#endif

/// Calls `work(index, worker)` for each index below `count`.
template <class Work>
void parallel_for(Jobs& jobs, std::size_t count, Work work) {
    jobs.run(
        count,
        [](void* context, std::size_t index, std::size_t worker) {
            (*static_cast<Work*>(context))(index, worker);
        },
        &work);
}

}  // namespace wend::detail
