#include "bench/mesh/contest.hpp"

#include "bench/timing.hpp"

namespace wend::bench {
namespace {

/// What one side made of the queries that every side completed.
struct Record {
    std::vector<Prepared> queries;
    std::vector<double> answers;
    std::size_t completed = 0;  ///< Of all the queries drawn, whatever the other sides did.
};

/// Gives the number of sides that completed it.
std::size_t keep_if_all_complete(const Query& query, const Contest& contest, std::span<const Side> sides,
                                 std::span<Record> records) {
    std::vector<std::pair<Prepared, double>> done;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        peer::Navigator& navigator = *sides[side].navigator;
        const std::optional<peer::Spot> start = navigator.nearest(query.from);
        if (!start || !contest.ask(navigator, {query, *start})) continue;
        ++records[side].completed;
        done.emplace_back(Prepared{query, *start}, contest.answer(navigator, {query, *start}));
    }
    if (done.size() < sides.size()) return done.size();
    for (std::size_t side = 0; side < sides.size(); ++side) {
        records[side].queries.push_back(done[side].first);
        records[side].answers.push_back(done[side].second);
    }
    return done.size();
}

/// Fills the records, and gives the number of queries that only some sides completed.
std::size_t draw_queries(const Contest& contest, std::size_t wanted, std::span<const Side> sides,
                         std::span<Record> records) {
    Random random(2);
    std::size_t dropped = 0;
    for (std::size_t drawn = 0; drawn < 20 * wanted && records[0].queries.size() < wanted; ++drawn) {
        const std::optional<Query> query = contest.draw(random);
        const std::size_t completed = query ? keep_if_all_complete(*query, contest, sides, records) : 0;
        if (completed > 0 && completed < sides.size()) ++dropped;
    }
    return dropped;
}

}  // namespace

Outcome hold(const Contest& contest, Site& site) {
    return hold(contest, site.sides({.exact = contest.exact, .radius = contest.radius}), site.options());
}

Outcome hold(const Contest& contest, std::span<const Side> sides, const Options& options) {
    std::vector<Record> records(sides.size());
    const std::size_t wanted = std::max<std::size_t>(options.queries / contest.share, 10);
    const std::size_t dropped = draw_queries(contest, wanted, sides, records);
    const std::size_t timed = records[0].queries.size();
    if (timed == 0) return skip("found no such query that every side completes");
    if (contest.timed != nullptr)
        std::ranges::transform(records[0].queries, std::back_inserter(*contest.timed), &Prepared::query);

    std::vector<Contender> contenders;
    contenders.reserve(sides.size());
    for (std::size_t side = 0; side < sides.size(); ++side) {
        contenders.push_back({sides[side].name, [&, side](std::size_t query) {
                                  contest.ask(*sides[side].navigator, records[side].queries[query]);
                              }});
    }
    Outcome outcome = race_queries(contenders, timed, options.rounds);
    for (std::size_t side = 0; side < sides.size(); ++side) {
        std::vector<Figure>& figures = outcome.entries[side].figures;
        figures.push_back({contest.answer_name, mean(records[side].answers)});
        figures.push_back({"completed", static_cast<double>(records[side].completed)});
        figures.push_back({"polygons", static_cast<double>(sides[side].polygons)});
    }
    outcome.figures.push_back({"timed", static_cast<double>(timed)});
    outcome.figures.push_back({"dropped", static_cast<double>(dropped)});
    return outcome;
}

bool drops_few(const Outcome& outcome) {
    const double dropped = value_of(outcome.figures, "dropped");
    return dropped <= same_work * (value_of(outcome.figures, "timed") + dropped);
}

}  // namespace wend::bench
