#include "mesh/search/route_writer.hpp"

#include "motion/route_access.hpp"

namespace wend::detail {

/// The ground under a stretch, at both ends and about every cell between, up to a million of them.
void RouteWriter::sample_ground(const MeshView& view, const Spot& from, const Spot& to,
                                Raycaster& raycaster) {
    raycaster.cast_centre(view, from.place, from.at, to.at);
    std::span<const Raycaster::Step> steps = raycaster.steps();
    constexpr double most_samples = 1U << 20U;
    const std::int32_t count =
        ceil_to_int(std::min(length(to.at - from.at) / view.layout().cell_quanta, most_samples));
    profile_.assign(1, {from.position, 0, from.place.face().area});
    for (std::int32_t i = 1; i < count; ++i) {
        const double fraction = 1.0 * i / count;
        while (steps.size() > 1 && steps[1].enter <= fraction) steps = steps.subspan(1);
        const Place place = steps[0].place;
        profile_.push_back(
            {view.mesh.position(place, lerp(from.at, to.at, fraction)), fraction, place.face().area});
    }
    profile_.push_back({to.position, 1, to.place.face().area});
}

/// Emits, in order, the inner samples that Douglas and Peucker's method keeps.
template <class Emit>
void RouteWriter::emit_bends(double tolerance, Emit emit) {
    std::uint32_t first = 0;
    pending_.assign(1, count_of(profile_) - 1);
    while (true) {
        const Sample& a = profile_[first];
        const Sample& b = profile_[pending_.back()];
        const double grade = (b.position.y - a.position.y) / (b.fraction - a.fraction);
        std::uint32_t worst = none;
        double most = tolerance;
        for (std::uint32_t i = first + 1; i < pending_.back(); ++i) {
            const double off =
                std::abs(a.position.y + grade * (profile_[i].fraction - a.fraction) - profile_[i].position.y);
            if (off > most) worst = i;
            most = std::max(most, off);
        }
        if (worst != none) {
            pending_.push_back(worst);
            continue;
        }
        if (pending_.size() == 1) return;
        first = pending_.back();
        pending_.pop_back();
        emit(profile_[first].position, profile_[first].area);
    }
}

PathStatus RouteWriter::write(const MeshView& view, std::span<const Waypoint> corners, const FarLink& onward,
                              PathStatus status, const MeshOptions& options, Raycaster& raycaster,
                              Route& route) {
    const MeshSettings& settings = view.layout().settings;
    double cost = 0;
    double rate = 0;
    double link_cost = 0;  // Of the link that leads to the next point.
    const auto emit = [&](Vec3 position, std::uint8_t area, std::uint64_t link = RoutePoint::no_link) {
        if (options.max_points != 0 && route.size() == options.max_points) {
            status = PathStatus::buffer_full;
            return;
        }
        if (!route.empty()) cost += link_cost + rate * length(position - route.points().back().position);
        route.push(position, area, link).value();
    };
    route.clear();
    for (std::size_t i = 0; i < corners.size() && status != PathStatus::buffer_full; ++i) {
        if (const LinkArc* const link = corners[i].link) {
            emit(corners[i].position, link->area, link->id);
            link_cost = link->cost * view.layout().quantum * view.filter.rate(link->area);
            rate = 0;
            continue;
        }
        if (onward.exists() && i + 1 == corners.size()) {
            emit(corners[i].position, onward.area, onward.id);
            link_cost = onward.cost * view.layout().quantum * view.filter.rate(onward.area);
            rate = 0;
            emit(onward.landing, onward.landing_area);
            break;
        }
        const std::uint8_t area = corners[i].place.face().area;
        emit(corners[i].position, area);
        link_cost = 0;
        rate = view.filter.rate(area);
        if (!options.follow_ground || i + 1 == corners.size()) continue;
        sample_ground(view, corners[i], corners[i + 1], raycaster);
        emit_bends(std::max(settings.height_error / 2, settings.cell_height), emit);
    }
    RouteAccess::set_clearance(route, Clearance{});  // A taut path touches what it bends round.
    return route.finish(status, cost);
}

}  // namespace wend::detail
