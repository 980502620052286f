#include "bench/graph/rows.hpp"

#include <wend/io/graph_file.hpp>

#include <algorithm>
#include <cmath>

#include "bench/graph/boost_graph.hpp"
#include "bench/peer/or_throw.hpp"
#include "bench/timing.hpp"
#include "scenes/roads_file.hpp"

namespace wend::bench {
namespace {

using peer::or_throw;

constexpr double most_prepare_seconds = 2;

struct Trip {
    NodeIndex start;
    NodeIndex goal;
};

/// What one map's race showed.
struct Lap {
    double ratio;
    bool sound;
};

Graph load_roads(const std::string& name, const Options& options) {
    const std::filesystem::path folder = options.data / "roads";
    if (name == "andorra") return or_throw(io::load_graph(folder / "andorra.gr")).graph;
    const scenes::Roads roads = or_throw(scenes::read_binary_roads(folder / "seattle-roads"));
    return or_throw(Graph::create(roads.nodes, roads.edges));
}

/// Between nodes drawn at random. Those with no way are left out, since Wend answers most of them at once.
std::vector<Trip> draw_trips(const Graph& graph, GraphQuery& query, std::size_t count) {
    const auto nodes = static_cast<std::uint32_t>(graph.node_count());
    Random random(1);
    Route route;
    std::vector<Trip> trips;
    while (trips.size() < count) {
        const Trip trip{random.below(nodes), random.below(nodes)};
        if (query.find_path(trip.start, trip.goal, route) == PathStatus::complete) trips.push_back(trip);
    }
    return trips;
}

Lap race_on(const std::string& name, bool prepared, const Options& options, std::vector<Entry>& entries) {
    Graph graph = load_roads(name, options);
    const double prepare_seconds = seconds_of([&] {
        if (prepared) graph.prepare();
        return 0;
    });
    GraphQuery query(graph);
    BoostGraph boost(graph);
    const std::vector<Trip> trips = draw_trips(graph, query, options.queries / 4);
    Route route;
    std::vector<NodeIndex> nodes;
    std::vector<double> costs(trips.size());
    std::vector<double> boost_costs(trips.size());
    const auto timed = [&](std::vector<double>& found, auto find) -> Trial {
        return [&, find] {
            return seconds_of([&] { return std::ranges::transform(trips, found.begin(), find); });
        };
    };
    const auto ours = [&](Trip trip) {
        return query.find_path(trip.start, trip.goal, route) == PathStatus::complete ? route.cost() : -1;
    };
    const auto theirs = [&](Trip trip) { return boost.find_path(trip.start, trip.goal, nodes); };
    query.reset_counters();
    std::vector<Trial> trials;
    trials.push_back(timed(costs, ours));
    trials.push_back(timed(boost_costs, theirs));
    const std::vector<double> seconds = best_seconds(trials, options.rounds);

    const double scale = 1e6 / static_cast<double>(trips.size());
    const double expanded =
        static_cast<double>(query.counters().expanded) / static_cast<double>(query.counters().paths);
    const double ratio = seconds[1] / seconds[0];
    entries.push_back({name,
                       {{"micros", seconds[0] * scale},
                        {"boost_micros", seconds[1] * scale},
                        {"ratio", ratio},
                        {"expanded", expanded}}});
    if (prepared) entries.back().figures.push_back({"prepare_seconds", prepare_seconds});
    const auto same = [](double a, double b) { return std::abs(a - b) <= 1e-12 * a; };
    return {ratio, std::ranges::equal(costs, boost_costs, same) && prepare_seconds < most_prepare_seconds};
}

Outcome measure_roads(bool prepared, const Options& options) {
    if (options.data.empty() || !exists(options.data / "roads"))
        return skip("needs the public road maps; give --data");
    std::vector<std::string> names{"andorra", "seattle"};
    if (options.queries <= 100) names.pop_back();  // A check is wanted, and not a figure.
    Outcome outcome{.against = "Boost's A*"};
    double product = 1;
    bool sound = true;
    for (const std::string& name : names) {
        const Lap lap = race_on(name, prepared, options, outcome.entries);
        product *= lap.ratio;
        sound = sound && lap.sound;
    }
    outcome.ratio = std::pow(product, 1 / static_cast<double>(names.size()));
    outcome.condition = {prepared ? "equal costs, and prepared in under 2 s" : "equal costs", sound};
    return outcome;
}

}  // namespace

std::vector<Row> graph_rows(const Options& options) {
    return {
        {"roads", "A* on Andorra and Seattle, geometric mean", 1.1, 2.5,
         [=] { return measure_roads(false, options); }},
        {"roads-prepared", "the same, prepared in under 2 s", 8, 50,
         [=] { return measure_roads(true, options); }},
    };
}

}  // namespace wend::bench
