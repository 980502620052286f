// Routes cross to Python as flat arrays, however many there are, and each query is searched in the same way.
#pragma once

#include "scope.hpp"

namespace wend::python {

class Routes {
public:
    Routes() = default;
    explicit Routes(const Route& route) { add(route); }

    void add(const Route& route);
    friend nb::object write(Routes& routes, Call& call);

private:
    /// wendnav/_routes.py has its layout, and that of `RoutePoint`.
    struct Summary {
        std::uint64_t end;  ///< Of its points.
        std::uint64_t goal_index;
        double length;
        double cost;
        double lane;  ///< With `corner` and `body`, its clearance. Negative if it has none.
        double corner;
        PathStatus status;
        bool exact;
        bool body;
    };
    static_assert(sizeof(Summary) == 56 && sizeof(RoutePoint) == 48);

    List<RoutePoint> points_;
    List<Summary> summaries_;
    std::vector<std::tuple<std::size_t, ErrorCode, std::string>> failures_;        ///< By the route's index.
    std::vector<std::tuple<std::size_t, List<detail::WideCorner>>> wide_corners_;  ///< Likewise.
    Metric metric_;
};

/// The route that `search` leaves. A search that is refused is an exception.
template <class Search>
Routes searched(const Metric& metric, Search search) {
    Route route(metric);
    if (search(route) == PathStatus::refused) throw Failure{*route.failure()};
    return Routes(route);
}

template <class Query>
Routes resume(Query& query, Budget budget, const Metric& metric) {
    return searched(metric, [&](Route& route) { return query.resume(route, budget); });
}

/// Works through the trips a few at a time, so that the observer can cancel and few `Route`s are held.
template <class Place, class Query, class Options, class GivenPlace = Place>
Routes find_paths(Query& query, std::span<const Trip<GivenPlace>> trips, const Options& options,
                  const Metric& metric, std::size_t threads, BakeObserver* observer) {
    ThreadPool pool(checked_threads(threads));
    const std::size_t at_once = std::min(trips.size(), 256 * pool.worker_count());
    std::vector<Route> routes(at_once, Route(metric));
    std::vector<Trip<Place>> some;
    Routes all;
    for (std::size_t done = 0; done < trips.size();) {
        some.clear();
        for (const auto& trip : trips.subspan(done, std::min(at_once, trips.size() - done)))
            some.push_back({trip.start, trip.goal});
        const std::span<Route> found(routes.data(), some.size());
        need(query.find_paths(some, found, options, &pool));
        for (const Route& route : found) {
            if (route.status() == PathStatus::refused)
                throw Failure{
                    Error(route.failure()->code(), "trip ", done, ": ", route.failure()->message())};
            all.add(route);
            ++done;
        }
        if (!observer->progress(done, trips.size())) throw Failure{Error(ErrorCode::cancelled, "cancelled")};
    }
    return all;
}

}  // namespace wend::python
