#include <wend/motion/route.hpp>

#include <algorithm>

#include "base/geometry.hpp"

namespace wend {

Metric Metric::space() { return {}; }

Metric Metric::plan() { return {{{{{1, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 1, 0}}}}}; }

double Metric::length(Vec3 step) const {
    const auto axis = [&](const std::array<double, 4>& row) {
        return detail::dot({row[0], row[1], row[2]}, step);
    };
    return detail::length(Vec3{axis(map.rows[0]), axis(map.rows[1]), axis(map.rows[2])});
}

Route::Route(std::pmr::memory_resource* memory) : points_(memory) {}

Route::Route(const Metric& metric, std::pmr::memory_resource* memory) : points_(memory), metric_(metric) {}

Result<Vec3> Route::sample(double along) const {
    if (points_.empty()) {
        return Error(ErrorCode::bad_argument, "the route is empty", failure_ ? ": " : "",
                     failure_ ? failure_->message() : "");
    }
    if (std::isnan(along)) return Error(ErrorCode::bad_argument, "the arc length is NaN");
    if (along <= 0) return points_.front().position;
    const auto after = std::ranges::upper_bound(points_, along, {}, &RoutePoint::along);
    if (after == points_.end()) return points_.back().position;
    const RoutePoint& before = *(after - 1);
    const double part = (along - before.along) / (after->along - before.along);
    return before.position + (after->position - before.position) * part;
}

void Route::set_metric(const Metric& metric) {
    metric_ = metric;
    for (std::size_t i = 1; i < points_.size(); ++i) {
        points_[i].along =
            points_[i - 1].along + metric_.length(points_[i].position - points_[i - 1].position);
    }
    ++version_;
}

void Route::clear() {
    points_.clear();
    failure_.reset();
    finish(PathStatus::unreachable, 0);
}

Result<> Route::push(Vec3 position, std::uint8_t area, std::uint64_t link) {
    if (!is_finite(position))
        return Error(ErrorCode::bad_argument, "route point ", position, " is not finite");
    double along = 0;
    if (points_.empty()) {
        points_.reserve(32);
        failure_.reset();
        status_ = PathStatus::complete;
    } else {
        along = length() + metric_.length(position - points_.back().position);
    }
    points_.push_back({.position = position, .along = along, .link = link, .area = area});
    ++version_;
    return {};
}

PathStatus Route::finish(PathStatus status, double cost) {
    status_ = status;
    cost_ = cost;
    ++version_;
    return status;
}

PathStatus Route::fail(PathStatus status, const Error& why) {
    points_.clear();
    failure_ = why;
    return finish(status, 0);
}

void draw(const Route& route, DebugDraw& out) {
    const std::span<const RoutePoint> points = route.points();
    if (points.empty()) return;
    for (std::size_t i = 1; i < points.size(); ++i) {
        out.line(points[i - 1].position, points[i].position, {Feature::route, points[i - 1].area});
    }
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        out.point(points[i].position, {Feature::route, points[i].area});
    }
    out.point(points.front().position, {Feature::start, points.front().area});
    out.point(points.back().position, {Feature::end, points.back().area});
}

}  // namespace wend
