#pragma once

#include <wend/motion/route.hpp>

#include "base/containers.hpp"
#include "base/parallel.hpp"
#include "motion/meter.hpp"

namespace wend::detail {

/// What is behind each query's `find_paths`: a query for each worker, kept for the next call.
template <class Query>
class Batch {
public:
    explicit Batch(Memory* memory) : helpers_(memory) {}

    /// `make(memory)` gives a new query of the same map. The helpers' work is added to `meter`.
    template <class Place, class Options, class Make>
    Result<> run(std::span<const Trip<Place>> trips, std::span<Route> routes, const Options& options,
                 Jobs* jobs, Meter& meter, Make make) {
        if (routes.size() != trips.size()) {
            return Error(ErrorCode::bad_argument, "each trip needs a route of its own; trips: ", trips.size(),
                         ", routes: ", routes.size());
        }
        const std::size_t workers = jobs != nullptr ? jobs->worker_count() : 1;
        while (helpers_.size() < workers) helpers_.push_back(make(helpers_.get_allocator().resource()));
        for (Query& helper : helpers_) {
            helper.reset_counters();
            helper.set_timing(meter.timing);
        }
        const auto find = [&](std::size_t index, std::size_t worker) {
            helpers_[worker].find_path(trips[index].start, trips[index].goal, routes[index], options);
        };
        if (jobs != nullptr) {
            parallel_for(*jobs, trips.size(), find);
        } else {
            for (std::size_t index = 0; index < trips.size(); ++index) find(index, 0);
        }
        for (const Query& helper : helpers_) meter.add(helper.counters());
        return {};
    }

private:
    Vector<Query> helpers_;
};

}  // namespace wend::detail
