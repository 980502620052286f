#include <fmt/format.h>
#include <wend/base/maths.hpp>

#include <algorithm>
#include <cmath>

#include "bench/mesh/measures.hpp"
#include "bench/peer/levels.hpp"
#include "bench/timing.hpp"

namespace wend::bench {
namespace {

using peer::Arrival;
using peer::Navigator;

struct Query {
    Vec3 from;
    Vec3 to;
};

/// A query, with its start as one side snapped it.
struct Prepared {
    Query query;
    peer::Spot start;
};

/// One kind of query.
struct Contest {
    /// Gives nothing when it finds no query of the kind.
    std::function<std::optional<Query>(Random&)> draw;
    /// The timed call. False when the side did not complete the query.
    bool (*ask)(Navigator&, const Prepared&) = nullptr;
    /// A number that shows, just after `ask`, that both sides gave much the same answer.
    double (*answer)(Navigator&, const Prepared&) = nullptr;
    std::string answer_name;
    int batch = 1;                 ///< Calls in one reading of the clock.
    std::size_t share = 1;         ///< Slow kinds are asked one query in this many.
    std::string answer_condition;  ///< When given, Wend's mean answer must be no greater.
    bool exact = false;
    bool by_tail = false;  ///< The 99th percentile is compared, and not the median.
};

/// What one side made of the queries that every side completed.
struct Record {
    std::vector<Prepared> queries;
    std::vector<double> answers;
    std::vector<double> micros;  ///< The best of each query over the rounds.
    double stream_micros = std::numeric_limits<double>::infinity();
    std::size_t completed = 0;  ///< Of all the queries drawn, whatever the other sides did.
};

void keep_if_all_complete(const Query& query, const Contest& contest, std::span<const Side> sides,
                          std::span<Record> records) {
    std::vector<std::pair<Prepared, double>> done;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        Navigator& navigator = *sides[side].navigator;
        const std::optional<peer::Spot> start = navigator.nearest(query.from);
        if (!start || !contest.ask(navigator, {query, *start})) continue;
        ++records[side].completed;
        done.emplace_back(Prepared{query, *start}, contest.answer(navigator, {query, *start}));
    }
    if (done.size() < sides.size()) return;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        records[side].queries.push_back(done[side].first);
        records[side].answers.push_back(done[side].second);
    }
}

/// Times each query alone. A batch repeats one query, so its data is in cache on both sides.
void time_each(const Contest& contest, Navigator& navigator, Record& record) {
    const double clock_cost = thread_clock_cost();
    record.micros.resize(record.queries.size(), std::numeric_limits<double>::infinity());
    for (std::size_t at = 0; at < record.queries.size(); ++at) {
        const double seconds = seconds_of([&] {
            for (int call = 0; call < contest.batch; ++call) contest.ask(navigator, record.queries[at]);
            return 0;
        });
        record.micros[at] = std::min(record.micros[at], (seconds - clock_cost) * 1e6 / contest.batch);
    }
}

/// Times the queries one after another, which shows the cache misses and slow cases that medians hide.
void time_stream(const Contest& contest, Navigator& navigator, Record& record) {
    const double seconds = seconds_of([&] {
        return std::ranges::count_if(record.queries,
                                     [&](const auto& one) { return contest.ask(navigator, one); });
    });
    const auto count = static_cast<double>(record.queries.size());
    record.stream_micros = std::min(record.stream_micros, seconds * 1e6 / count);
}

Outcome judge(const Contest& contest, std::span<const Side> sides, std::span<const Record> records) {
    Outcome outcome;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        const Record& record = records[side];
        outcome.entries.push_back({sides[side].name,
                                   {{"median_micros", median(record.micros)},
                                    {"mean_micros", record.stream_micros},
                                    {"p99_micros", percentile(record.micros, 0.99)},
                                    {contest.answer_name, mean(record.answers)},
                                    {"completed", static_cast<double>(record.completed)},
                                    {"timed", static_cast<double>(record.queries.size())}}});
    }
    const auto figure = [&](const Record& one) {
        return contest.by_tail ? percentile(one.micros, 0.99) : median(one.micros);
    };
    const auto rival = std::ranges::min_element(records.subspan(1), {}, figure);
    outcome.ratio = figure(*rival) / figure(records[0]);
    outcome.against = sides[rival - records.subspan(1).begin() + 1].name;
    if (!contest.answer_condition.empty()) {
        const double ratio = mean(records[0].answers) / mean(rival->answers);
        outcome.entries[0].figures.push_back({contest.answer_name + "_ratio", ratio});
        outcome.condition = {contest.answer_condition, ratio <= 1};
    }
    return outcome;
}

Outcome hold(const Contest& contest, Site& site) {
    const std::vector<Side> sides = site.sides({.exact = contest.exact});
    std::vector<Record> records(sides.size());
    const std::size_t wanted = std::max<std::size_t>(site.options().queries / contest.share, 10);
    Random random(2);
    for (std::size_t drawn = 0; drawn < 20 * wanted && records[0].queries.size() < wanted; ++drawn) {
        if (const auto query = contest.draw(random)) keep_if_all_complete(*query, contest, sides, records);
    }
    if (records[0].queries.empty()) return skip("found no such query that every side completes");
    // A round of short queries is over within one busy spell of the machine, so they get more.
    for (int round = 0; round < site.options().rounds * contest.batch; ++round) {
        for (std::size_t side = 0; side < sides.size(); ++side) {
            time_stream(contest, *sides[side].navigator, records[side]);
            time_each(contest, *sides[side].navigator, records[side]);
        }
    }
    return judge(contest, sides, records);
}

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

Query any_two(const Site& site, Random& random) {
    return {site.points().draw(random), site.points().draw(random)};  // Braces fix the order.
}

Contest long_paths(const Site& site) {
    return {.draw = [&site](Random& random) { return any_two(site, random); },
            .ask = ask_path<Arrival::complete>,
            .answer = path_length,
            .answer_name = "length",
            .share = 2,
            .answer_condition = "mean length no greater"};
}

}  // namespace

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
    return hold({.draw = draw, .ask = ask, .answer = off_ground, .answer_name = "off_ground", .batch = 16},
                site);
}

Outcome measure_straight(Site& site) {
    const auto draw = [&](Random& random) {
        const Vec3 from = site.points().draw(random);
        const double angle = random.between(0, tau);
        return Query{from, from + Vec3{wend::maths::cos(angle), 0, wend::maths::sin(angle)} * 20};
    };
    const auto ask = [](Navigator& navigator, const Prepared& one) {
        return navigator.straight(one.start, one.query.to).has_value();
    };
    const auto fraction = [](Navigator& navigator, const Prepared& one) {
        return navigator.straight(one.start, one.query.to).value_or(0);
    };
    return hold({.draw = draw, .ask = ask, .answer = fraction, .answer_name = "fraction", .batch = 16}, site);
}

Outcome measure_short_paths(Site& site) {
    const auto draw = [&](Random& random) -> std::optional<Query> {
        const Vec3 from = site.points().draw(random);
        const std::optional<Vec3> to = site.draw_near(random, from, 5, 30);
        if (!to) return std::nullopt;
        return Query{from, *to};
    };
    return hold({.draw = draw,
                 .ask = ask_path<Arrival::complete>,
                 .answer = path_length,
                 .answer_name = "length",
                 .batch = 4},
                site);
}

Outcome measure_long_paths(Site& site) { return hold(long_paths(site), site); }

Outcome measure_exact_paths(Site& site) {
    Contest contest = long_paths(site);
    contest.exact = true;
    return hold(contest, site);
}

Outcome measure_exact_tail(Site& site) {
    Contest contest = long_paths(site);
    contest.exact = true;
    contest.by_tail = true;
    return hold(contest, site);
}

Outcome measure_public_paths(const Options& options) {
    if (options.data.empty()) return skip("set WEND_DATA or --data to the folder of public maps");
    Outcome outcome{.against = "Detour's best on each level"};
    std::vector<double> logs;
    for (const peer::PublicLevel& level : peer::public_levels) {
        Site site(level.read(options.data), options);
        Contest contest = long_paths(site);
        contest.answer_condition.clear();
        const Outcome one = hold(contest, site);
        if (!one.skipped.empty()) return skip(level.name() + ": " + one.skipped);
        logs.push_back(std::log(one.ratio));
        for (const Entry& entry :
             {one.entries[0], *std::ranges::find(one.entries, one.against, &Entry::name)})
            outcome.entries.push_back({level.name() + ": " + entry.name, entry.figures});
    }
    outcome.ratio = std::exp(mean(logs));
    return outcome;
}

Outcome measure_unreachable(Site& site) {
    const auto draw = [&](Random& random) -> std::optional<Query> {
        const std::optional<scenes::Forest>& forest = site.forest();
        if (!forest) return any_two(site, random);
        const std::optional<Vec3> to =
            site.draw_near(random, forest->island(), 0, forest->island_radius() - 1);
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
