#include <wend/motion/route.hpp>

#include <algorithm>

#include "motion/projection.hpp"
#include "motion/route_access.hpp"

namespace wend {
namespace {

Error emptiness(const Route& route) {
    const Error* why = route.failure();
    return Error(ErrorCode::bad_argument, "the route is empty", why != nullptr ? ": " : "",
                 why != nullptr ? why->message() : "");
}

}  // namespace

Metric Metric::space() { return {}; }

Metric Metric::plan() { return detail::in_plan; }

Metric Metric::isometric(double tile_width, double tile_height) {
    const double across = tile_width / 2;
    const double down = tile_height / 2;
    return {{{{{across, 0, -across, 0}, {0, 0, 0, 0}, {down, 0, down, 0}}}}};
}

double Metric::length(Vec3 step) const { return detail::length(detail::image(*this, step)); }

Route::Route(std::pmr::memory_resource* memory) : points_(memory), wide_corners_(memory) {}

Route::Route(const Metric& metric, std::pmr::memory_resource* memory)
    : points_(memory), metric_(metric), wide_corners_(memory) {}

Result<RoutePoint> Route::point(std::size_t index) const {
    if (points_.empty()) return emptiness(*this);
    if (index >= size())
        return Error(ErrorCode::bad_argument, "there is no point ", index, " in a route of ", size());
    return points_[index];
}

Result<Vec3> Route::sample(double along) const {
    if (points_.empty()) return emptiness(*this);
    if (std::isnan(along)) return Error(ErrorCode::bad_argument, "the arc length is NaN");
    if (along <= 0) return points_.front().position;
    const auto after = std::ranges::upper_bound(points_, along, {}, &RoutePoint::along);
    if (after == points_.end()) return points_.back().position;
    const RoutePoint& before = *(after - 1);
    const double part = (along - before.along) / (after->along - before.along);
    return before.position + (after->position - before.position) * part;
}

Result<double> Route::project(Vec3 position) const {
    if (points_.empty()) return emptiness(*this);
    if (!is_finite(position)) return Error(ErrorCode::bad_argument, "position ", position, " is not finite");
    detail::Projection best;
    for (std::size_t i = 1; i < points_.size(); ++i) {
        const detail::Projection here = detail::project(metric_, points_[i - 1], points_[i], position);
        // Rounding must not decide between places that are equally near.
        if (here.gap_squared < best.gap_squared * (1 - 1e-12) - 1e-24) best = here;
    }
    return best.along;
}

Result<> Route::keep(std::span<const std::size_t> indices) {
    for (std::size_t i = 0; i < indices.size(); ++i) {
        if (indices[i] >= size()) return point(indices[i]).error();
        if (i > 0 && indices[i] <= indices[i - 1]) {
            return Error(ErrorCode::bad_argument, "the indices to keep must rise, but ", indices[i],
                         " follows ", indices[i - 1]);
        }
    }
    if (indices.empty()) {
        if (!empty()) clear();
        return {};
    }
    if (clearance_ && indices.size() < size()) {  // The new lines are not those that were measured.
        clearance_->lane = 0;
        wide_corners_.clear();
    }
    for (std::size_t i = 0; i < indices.size(); ++i) points_[i] = points_[indices[i]];
    points_.resize(indices.size());
    points_.front().along = 0;
    set_metric(metric_);
    return {};
}

void Route::set_metric(const Metric& metric) {
    metric_ = metric;
    for (std::size_t i = 1; i < points_.size(); ++i) {
        points_[i].along =
            points_[i - 1].along + metric_.length(points_[i].position - points_[i - 1].position);
    }
    ++version_;
}

void Route::reserve(std::size_t points) {
    points_.reserve(points);
    wide_corners_.reserve(points);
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
        detail::RouteAccess::set_clearance(*this, std::nullopt);
        failure_.reset();
        status_ = PathStatus::complete;
    } else {
        along = length() + metric_.length(position - points_.back().position);
    }
    // Field by field, since copying a whole point would wait for the stores that had just made it.
    RoutePoint& point = points_.emplace_back();
    point.position = position;
    point.along = along;
    point.link = link;
    point.area = area;
    finding_.exact = false;
    ++version_;
    return {};
}

PathStatus Route::finish(PathStatus status, double cost, const Finding& finding) {
    status_ = status;
    cost_ = cost;
    finding_ = {finding.exact && status == PathStatus::complete, finding.goal_index};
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
