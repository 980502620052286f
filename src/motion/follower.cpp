#include <wend/motion/follower.hpp>

#include <wend/base/maths.hpp>

#include "base/checks.hpp"
#include "base/names.hpp"
#include "motion/projection.hpp"

namespace wend {
namespace {

using detail::Projection;

/// A route of two points or more, read near a known segment so that its size does not matter.
struct Line {
    explicit Line(const Route& route) : points(route.points()), metric(route.metric()) {}

    /// The segment that holds an arc length, found by walking from another.
    [[nodiscard]] std::size_t segment_at(double along, std::size_t segment) const {
        while (segment > 0 && points[segment].along > along) --segment;
        while (segment + 2 < points.size() && points[segment + 1].along <= along) ++segment;
        return segment;
    }

    /// The point of a segment that is nearest an arc length.
    [[nodiscard]] RoutePoint point_at(double along, std::size_t segment) const {
        const RoutePoint& from = points[segment];
        const RoutePoint& to = points[segment + 1];
        if (along >= to.along) return to;
        if (along <= from.along) return from;
        return {lerp(from.position, to.position, (along - from.along) / (to.along - from.along)), along};
    }

    [[nodiscard]] Projection project(std::size_t segment, Vec3 position) const {
        return detail::project(metric, points[segment], points[segment + 1], position);
    }

    std::span<const RoutePoint> points;
    const Metric& metric;
};

/// The arc lengths that an agent may have reached since it was at `last`.
struct Window {
    double low;
    double last;
    double high;

    /// Lower is better. Where the line runs over itself, the first place onwards beats the others.
    [[nodiscard]] double score(const Projection& place) const {
        const double onwards = place.along - last;
        const double width = high - low;
        const double detour = onwards < -1e-9 * width ? width - onwards : onwards;
        return std::sqrt(place.gap_squared) + 1e-8 * detour;
    }
};

/// Goes on from a place, forwards or back, for as long as the line comes nearer.
Projection slide(const Line& line, std::size_t segment, bool forwards, Vec3 position) {
    const std::size_t last = forwards ? line.points.size() - 2 : 0;
    Projection place = line.project(segment, position);
    while (segment != last && place.along == line.points[segment + (forwards ? 1 : 0)].along) {
        segment = forwards ? segment + 1 : segment - 1;
        place = line.project(segment, position);
    }
    return place;
}

Projection locate(const Line& line, const Window& window, std::size_t known, Vec3 position) {
    const std::size_t first = line.segment_at(window.low, known);
    const std::size_t last = line.segment_at(window.high, known);
    Projection best{window.last};
    double best_score = detail::infinity;
    for (std::size_t segment = first; segment <= last; ++segment) {
        const Projection place = detail::project(line.metric, line.point_at(window.low, segment),
                                                 line.point_at(window.high, segment), position);
        const double score = window.score(place);
        if (score < best_score) best = place;
        best_score = std::min(best_score, score);
    }
    if (best.along >= window.high) return slide(line, last, true, position);
    if (best.along <= window.low && window.low < window.last) return slide(line, first, false, position);
    return best;
}

/// Where the line doubles back, the point a lookahead on can be the agent's own place, which would hold it
/// there. It then aims at the turn.
Vec3 choose_aim(const Line& line, std::size_t segment, const RoutePoint& place, double lookahead) {
    const std::size_t last = line.segment_at(place.along + lookahead, segment);
    Vec3 aim = line.point_at(place.along + lookahead, last).position;
    double furthest = line.metric.length(aim - place.position);
    if (furthest > lookahead / 20) return aim;
    for (const RoutePoint& corner : line.points.subspan(segment + 1, last - segment)) {
        const double gap = line.metric.length(corner.position - place.position);
        if (gap > furthest) aim = corner.position;
        furthest = std::max(furthest, gap);
    }
    return aim;
}

}  // namespace

std::string_view to_string(FollowState state) {
    return detail::name_of(state, {"no_route", "following", "arrived", "ended_short"});
}

Follower::Follower(std::pmr::memory_resource* memory) : route_(memory) {}

Result<> Follower::set_settings(const FollowSettings& settings) {
    if (auto checked = detail::check_positive("the lookahead", settings.lookahead); !checked) return checked;
    if (auto checked = detail::check_not_negative("the arrival radius", settings.arrival_radius); !checked)
        return checked;
    const double rescan = settings.rescan_distance.value_or(0);
    if (std::isnan(rescan) || rescan < 0)
        return Error(ErrorCode::bad_argument, "the rescan distance is ", rescan, "; it must be 0 or more");
    settings_ = settings;
    return {};
}

void Follower::follow(const Route& route) {
    route_ = route;
    progress_ = 0;
    segment_ = 0;
    rescanned_at_.reset();
    if (!route.empty()) position_ = route.points().front().position;
    aim_ = position_;
}

void Follower::clear() {
    route_.clear();
    follow(route_);
}

/// `gap` is the agent's distance from the place found nearby, and `moved` how far it has just come.
void Follower::rescan_if_far(Vec3 position, double gap, double moved) {
    const Metric& metric = route_.metric();
    const double far_off = settings_.rescan_distance.value_or(3 * settings_.lookahead);
    if (gap <= far_off) {
        rescanned_at_.reset();
        return;
    }
    // An agent that stays far away does not pay for a scan at every update.
    if (rescanned_at_ && metric.length(position - *rescanned_at_) < far_off / 2) return;
    rescanned_at_ = position;
    const double along = route_.project(position).value();
    // One that has wandered off keeps its own leg, unless another is much nearer.
    if (moved > far_off || metric.length(position - route_.sample(along).value()) < gap / 2)
        progress_ = along;
}

Result<Guidance> Follower::update(Vec3 position) {
    if (!is_finite(position))
        return Error(ErrorCode::bad_argument, "the agent's position ", position, " is not finite");
    const double moved = route_.metric().length(position - position_);
    // One that heads for its aim loses no progress, or in a sharp turn it could go to and fro for ever.
    const double aim_gap = route_.metric().length(aim_ - position_);
    const bool on_course = aim_gap <= 2 * settings_.lookahead &&
                           aim_gap - route_.metric().length(aim_ - position) >= 0.9 * moved;
    position_ = position;
    if (!active()) return guide(true);
    // The line may bend, so the agent's place can move further than the agent. And one that cuts a corner
    // must be found as far on as its aim.
    const Line line(route_);
    const double reach = std::min(length(), 2 * moved);
    const Window window{progress_ - (on_course ? 0 : reach), progress_,
                        progress_ + std::max(reach, settings_.lookahead)};
    const Projection place = locate(line, window, segment_, position);
    progress_ = place.along;
    rescan_if_far(position, std::sqrt(place.gap_squared), moved);
    segment_ = line.segment_at(progress_, segment_);
    const double to_end = line.metric.length(line.points.back().position - position);
    return guide(std::max(to_end, length() - progress_) <= settings_.arrival_radius);
}

Result<Guidance> Follower::advance(double distance) {
    if (std::isnan(distance)) return Error(ErrorCode::bad_argument, "the distance to advance is NaN");
    if (!active()) return guide(true);
    const Line line(route_);
    progress_ = clamp(progress_ + distance, 0, length());
    segment_ = line.segment_at(progress_, segment_);
    position_ = line.point_at(progress_, segment_).position;
    return guide(progress_ == length());
}

Guidance Follower::guide(bool at_end) {
    const bool complete = route_.status() == PathStatus::complete && !route_.empty();
    if (!active()) return {complete ? FollowState::arrived : FollowState::no_route, position_, position_};
    const Line line(route_);
    const RoutePoint place = line.point_at(progress_, segment_);
    aim_ = choose_aim(line, segment_, place, settings_.lookahead);
    const FollowState ending = complete ? FollowState::arrived : FollowState::ended_short;
    return {.state = at_end ? ending : FollowState::following,
            .aim = aim_,
            .place = place.position,
            .progress = progress_,
            .remaining = length() - progress_};
}

}  // namespace wend
