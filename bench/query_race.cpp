#include "bench/query_race.hpp"

#include <array>
#include <limits>
#include <ranges>

#include "bench/timing.hpp"

namespace wend::bench {
namespace {

constexpr double untimed = std::numeric_limits<double>::infinity();
/// In the order of `Statistic`.
constexpr std::array<std::string_view, 3> statistic_names{"mean", "median", "p99"};

/// One contender's best times over its passes.
class Stopwatch {
public:
    Stopwatch(const Contender& contender, std::size_t count)
        : contender_(&contender), micros_(count, untimed) {}

    /// Reads no clock between queries, which would cost as much as a short one.
    void time_whole_pass() {
        const double start = thread_seconds();
        for (std::size_t query = 0; query < micros_.size(); ++query) contender_->ask(query);
        end_pass(start);
    }

    /// The thread's clock is a system call, so short queries are timed by the wall clock, which is not. A
    /// short query is seldom interrupted, and its best time is kept.
    void time_each_query() {
        constexpr double short_micros = 10;
        const Clock clock = mean_micros_ < short_micros ? wall_seconds : thread_seconds;
        const double reading = cost_of(clock);
        const double start = thread_seconds();
        double before = clock();
        for (std::size_t query = 0; query < micros_.size(); ++query) {
            contender_->ask(query);
            const double after = clock();
            micros_[query] = std::min(micros_[query], (after - before - reading) * 1e6);
            before = after;
        }
        end_pass(start);  // The readings only add to it, so it counts where they are lost in the noise.
    }

    [[nodiscard]] Entry entry() const {
        return {contender_->name,
                {{"mean_micros", mean_micros_},
                 {"median_micros", median(micros_)},
                 {"p99_micros", percentile(micros_, 0.99)}}};
    }

private:
    void end_pass(double start) {
        const double micros = (thread_seconds() - start) * 1e6;
        mean_micros_ = std::min(mean_micros_, micros / static_cast<double>(micros_.size()));
    }

    const Contender* contender_;
    std::vector<double> micros_;
    double mean_micros_ = untimed;
};

/// A pass of short queries is over within one busy spell of the machine, so those get more passes.
void take_turns(std::span<Stopwatch> watches, int rounds) {
    constexpr double seconds_a_round = 0.1;
    const double until = thread_seconds() + seconds_a_round * rounds;
    for (int pass = 0; pass <= rounds || thread_seconds() < until; ++pass) {
        // Wend goes last, since it may just have been through the queries to draw them or build its tables.
        for (Stopwatch& watch : watches | std::views::reverse) {
            if (pass % 2 == 0) {
                watch.time_whole_pass();
            } else {
                watch.time_each_query();
            }
        }
    }
}

}  // namespace

Outcome race_queries(std::span<const Contender> contenders, std::size_t count, int rounds, Statistic judged) {
    std::vector<Stopwatch> watches;
    for (const Contender& contender : contenders) watches.emplace_back(contender, count);
    take_turns(watches, rounds);

    Outcome outcome;
    std::ranges::transform(watches, std::back_inserter(outcome.entries), &Stopwatch::entry);
    return judged_by(std::move(outcome), judged);
}

Outcome judged_by(Outcome raced, Statistic judged) {
    if (!raced.skipped.empty()) return raced;
    for (std::size_t statistic = 0; statistic < statistic_names.size(); ++statistic) {
        const auto micros = [&](const Entry& entry) { return entry.figures[statistic].value; };
        const Entry& best = *std::ranges::min_element(std::span(raced.entries).subspan(1), {}, micros);
        const Figure ratio{std::string(statistic_names[statistic]) + "_ratio",
                           micros(best) / micros(raced.entries[0])};
        std::erase_if(raced.figures, [&](const Figure& old) { return old.name == ratio.name; });
        if (static_cast<Statistic>(statistic) == judged) {
            raced.ratio = ratio.value;
            raced.against = best.name;
        } else {
            raced.figures.push_back(ratio);
        }
    }
    return raced;
}

}  // namespace wend::bench
