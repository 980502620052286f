#include <wend/base/maths.hpp>

#include "bench/mesh/contest.hpp"
#include "bench/mesh/measures.hpp"
#include "bench/over_maps.hpp"
#include "bench/peer/levels.hpp"

namespace wend::bench {
namespace {

using peer::Arrival;
using peer::Navigator;

template <Arrival Wanted>
bool ask_path(Navigator& navigator, const Prepared& one) {
    return navigator.find_path(one.query.from, one.query.to) == Wanted;
}

/// In plan, since the heights of corners are only as good as each mesh's.
double path_length(Navigator& navigator, const Prepared& /*one*/) {
    const std::vector<Vec3> corners = navigator.corners();
    double length = 0;
    for (std::size_t at = 1; at < corners.size(); ++at) length += plan_distance(corners[at - 1], corners[at]);
    return length;
}

Query any_two(const peer::GroundPoints& points, Random& random) {
    return {points.draw(random), points.draw(random)};  // Braces fix the order.
}

Outcome hold_paths(Site& site, Contest contest) {
    contest.ask = ask_path<Arrival::complete>;
    contest.answer = path_length;
    contest.answer_name = "length";
    contest.share = 2;
    return hold(contest, site);
}

Outcome held_to_length(Outcome outcome) {
    if (!outcome.skipped.empty()) return outcome;
    const double ratio =
        value_of(outcome.entries[0].figures, "length") / value_of(outcome.rival().figures, "length");
    outcome.figures.push_back({"length_ratio", ratio});
    outcome.condition = {"mean length no greater", ratio <= 1};
    return outcome;
}

}  // namespace

Outcome race_paths(Site& site, Contest contest) {
    return held_to_length(hold_paths(site, std::move(contest)));
}

Outcome race_long_paths(Site& site, bool exact, Statistic judged) {
    const auto draw = [&](Random& random) { return any_two(site.points(), random); };
    const Outcome& raced = site.once(exact ? "exact paths" : "long paths",
                                     [&] { return hold_paths(site, {.draw = draw, .exact = exact}); });
    return held_to_length(judged_by(raced, judged));
}

Contest cheap_paths_between(const peer::GroundPoints& points) {
    return {.draw = [&](Random& random) { return any_two(points, random); },
            .ask = ask_path<Arrival::complete>,
            .answer = [](Navigator& navigator, const Prepared& /*one*/) { return navigator.cost(); },
            .answer_name = "cost",
            .share = 4};
}

Outcome measure_nearest(Site& site) {
    const auto draw = [&](Random& random) {
        const Vec3 ground = site.points().draw(random);
        return Query{ground + Vec3{0, random.unit(), 0}, ground};
    };
    const auto ask = [](Navigator& navigator, const Prepared& one) {
        return navigator.nearest(one.query.from).has_value();
    };
    const auto off_ground = [](Navigator& /*navigator*/, const Prepared& one) {
        return distance(one.start.position, one.query.to);
    };
    return hold({.draw = draw, .ask = ask, .answer = off_ground, .answer_name = "off_ground"}, site);
}

Outcome measure_raycast(Site& site) {
    const auto draw = [&](Random& random) {
        const Vec3 from = site.points().draw(random);
        const double angle = random.between(0, tau);
        return Query{from, from + Vec3{wend::maths::cos(angle), 0, wend::maths::sin(angle)} * 20};
    };
    const auto ask = [](Navigator& navigator, const Prepared& one) {
        return navigator.raycast(one.start, one.query.to).has_value();
    };
    const auto fraction = [](Navigator& navigator, const Prepared& one) {
        return navigator.raycast(one.start, one.query.to).value_or(0);
    };
    return hold({.draw = draw, .ask = ask, .answer = fraction, .answer_name = "fraction"}, site);
}

Outcome measure_short_paths(Site& site) {
    const auto draw = [&](Random& random) -> std::optional<Query> {
        const Vec3 from = site.points().draw(random);
        const std::optional<Vec3> to = site.points().draw_near(random, from, 5, 30);
        if (!to) return std::nullopt;
        return Query{from, *to};
    };
    return hold(
        {.draw = draw, .ask = ask_path<Arrival::complete>, .answer = path_length, .answer_name = "length"},
        site);
}

Outcome measure_long_paths(Site& site) { return race_long_paths(site, false); }

Outcome measure_exact_paths(Site& site) { return race_long_paths(site, true); }

Outcome measure_exact_tail(Site& site) { return race_long_paths(site, true, Statistic::p99); }

Outcome measure_public_paths(const Options& options) {
    if (options.data.empty()) return skip_without_data();
    std::vector<MapOutcome> levels;
    for (const peer::PublicLevel& level : peer::public_levels) {
        Site site(level.read(options.data), options);
        levels.push_back({level.name(), measure_long_paths(site)});
        levels.back().outcome.condition.reset();
    }
    return over_maps(levels, "Detour's best on each level");
}

Outcome measure_unreachable(Site& site) {
    const auto draw = [&](Random& random) -> std::optional<Query> {
        const std::optional<scenes::Forest>& forest = site.forest();
        if (!forest) return any_two(site.points(), random);
        const std::optional<Vec3> to =
            site.points().draw_near(random, forest->island(), 0, forest->island_radius() - 1);
        if (!to) return std::nullopt;
        return Query{site.points().draw(random), *to};
    };
    const auto gap = [](Navigator& navigator, const Prepared& one) {
        return plan_distance(navigator.corners().back(), one.query.to);
    };
    return hold({.draw = draw,
                 .ask = ask_path<Arrival::partial>,
                 .answer = gap,
                 .answer_name = "short_of_goal",
                 .share = 10},
                site);
}

}  // namespace wend::bench
