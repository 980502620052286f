#include "routes.hpp"

#include "motion/route_access.hpp"

namespace wend::python {

void Routes::add(const Route& route) {
    if (const Error* failure = route.failure())
        failures_.emplace_back(summaries_.size(), failure->code(), failure->message());
    points_.insert(points_.end(), route.points().begin(), route.points().end());
    if (const auto wide = detail::RouteAccess::wide_corners(route); !wide.empty())
        wide_corners_.emplace_back(summaries_.size(), List<detail::WideCorner>(wide.begin(), wide.end()));
    const auto [lane, corner, body] =
        detail::RouteAccess::clearance(route).value_or(detail::Clearance{-1, -1});
    summaries_.push_back({points_.size(), route.goal_index(), route.length(), route.cost(), lane, corner,
                          route.status(), route.exact(), body});
    metric_ = route.metric();
}

nb::object write(Routes& routes, Call& call) {
    return nb::make_tuple(
        write(routes.points_, call),
        nb::bytes(routes.summaries_.data(), routes.summaries_.size() * sizeof(Routes::Summary)),
        write(routes.failures_, call), write(routes.wide_corners_, call), write(routes.metric_, call));
}

void define_motion(const Scope& module) {
    module
        .def("route",
             [](std::span<const Vec3> points) {
                 Route route;
                 for (const Vec3 point : points) need(route.push(point));
                 return Routes(route);
             })
        .def("sample",
             [](const Route& route, std::span<const double> alongs) {
                 List<Vec3> places;
                 for (const double along : alongs) places.push_back(need(route.sample(along)));
                 return places;
             })
        .def("project", [](const Route& route, Vec3 position) { return route.project(position); })
        .def("follower", [](const Route& route, const FollowSettings& settings) {
            Follower follower;
            need(follower.set_settings(settings));
            follower.follow(route);
            return follower;
        });
    module.add_class<Follower>("Follower")
        .def("update", &Follower::update)
        .def("advance", &Follower::advance);
}

}  // namespace wend::python
