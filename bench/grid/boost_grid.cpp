#include "bench/grid/boost_grid.hpp"

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>

namespace wend::bench {
namespace {

using Vertex = std::uint32_t;
using Cost = std::uint32_t;
constexpr Cost never = UINT32_MAX;

struct Step {
    Cost cost;
};
using Steps = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Step,
                                                 boost::no_property, Vertex, Vertex>;

/// Boost's way to stop a search.
struct Arrived : std::exception {};

struct Watcher : boost::default_astar_visitor {
    Vertex goal;
    std::vector<Vertex>* touched;

    void discover_vertex(Vertex vertex, const Steps& /*graph*/) const { touched->push_back(vertex); }
    void examine_vertex(Vertex vertex, const Steps& /*graph*/) const {
        if (vertex == goal) throw Arrived();
    }
};

}  // namespace

struct BoostGrid::Data {
    [[nodiscard]] Vertex vertex_of(TilePos tile) const {
        return vertices[(tile.y - range.y0) * range.width() + tile.x - range.x0];
    }

    [[nodiscard]] Steps make_graph(const TileGrid& grid, bool backwards) const {
        std::vector<std::pair<Vertex, Vertex>> ends;
        std::vector<Step> steps;
        const auto open = [&](int x, int y) { return grid.has({x, y}) && grid.get({x, y}) > 0; };
        for (const TilePos from : tiles) {
            for (int code = 1; code <= 8; ++code) {
                const TilePos to{from.x + direction_dx[code], from.y + direction_dy[code]};
                if (!open(to.x, to.y) || !open(to.x, from.y) || !open(from.x, to.y)) continue;
                ends.emplace_back(vertex_of(from), vertex_of(to));
                steps.push_back(
                    {static_cast<Cost>(grid.get(backwards ? from : to) * (code % 2 == 0 ? 99 : 70))});
            }
        }
        return {boost::edges_are_sorted, ends.begin(), ends.end(), steps.begin(),
                static_cast<Vertex>(tiles.size())};
    }

    TileRange range;
    std::vector<Vertex> vertices;  ///< By tile; only passable ones have a vertex.
    std::vector<TilePos> tiles;
    Steps forward;
    Steps backward;
    std::vector<Cost> costs;
    std::vector<Cost> estimates;
    std::vector<Cost> swept;
    std::vector<Vertex> parents;
    std::vector<boost::default_color_type> colors;
    std::vector<Vertex> touched;
};

BoostGrid::BoostGrid(const TileGrid& grid) : data_(std::make_unique<Data>()) {
    Data& data = *data_;
    data.range = grid.range();
    grid.for_each(grid.range(), [&](TilePos tile, TileValue weight) {
        data.vertices.push_back(weight > 0 ? static_cast<Vertex>(data.tiles.size()) : never);
        if (weight > 0) data.tiles.push_back(tile);
    });
    data.forward = data.make_graph(grid, false);
    data.backward = data.make_graph(grid, true);
    data.costs.assign(data.tiles.size(), never);
    data.estimates = data.swept = data.parents = data.costs;
    data.colors.assign(data.tiles.size(), boost::white_color);
}

BoostGrid::~BoostGrid() = default;

std::int64_t BoostGrid::find_path(TilePos start, TilePos goal, std::vector<TilePos>& tiles) {
    Data& data = *data_;
    for (const Vertex vertex : data.touched) {
        data.costs[vertex] = never;
        data.colors[vertex] = boost::white_color;
    }
    data.touched.clear();
    tiles.clear();
    const auto octile = [goal, places = data.tiles.data()](Vertex vertex) {
        const int across = std::abs(places[vertex].x - goal.x);
        const int down = std::abs(places[vertex].y - goal.y);
        return static_cast<Cost>(70 * std::max(across, down) + 29 * std::min(across, down));
    };
    const Vertex first = data.vertex_of(start);
    const Vertex last = data.vertex_of(goal);
    if (first == never || last == never) return -1;
    data.costs[first] = 0;
    data.estimates[first] = octile(first);
    try {
        boost::astar_search_no_init(
            data.forward, first, octile, Watcher{{}, last, &data.touched}, data.parents.data(),
            data.estimates.data(), data.costs.data(), get(&Step::cost, data.forward), data.colors.data(),
            get(boost::vertex_index, data.forward), std::less<>(), std::plus<>(), never, Cost{0});
    } catch (const Arrived&) {
        for (Vertex vertex = last; vertex != first; vertex = data.parents[vertex])
            tiles.push_back(data.tiles[vertex]);
        tiles.push_back(start);
        std::ranges::reverse(tiles);
        return data.costs[last];
    }
    return -1;
}

void BoostGrid::sweep(TilePos goal) {
    Data& data = *data_;
    boost::dijkstra_shortest_paths_no_color_map(
        data.backward, data.vertex_of(goal), data.parents.data(), data.swept.data(),
        get(&Step::cost, data.backward), get(boost::vertex_index, data.backward), std::less<>(),
        std::plus<>(), never, Cost{0}, boost::default_dijkstra_visitor());
}

std::int64_t BoostGrid::cost_at(TilePos tile) const {
    const Cost cost = data_->swept[data_->vertex_of(tile)];
    return cost == never ? -1 : std::int64_t{cost};
}

}  // namespace wend::bench
