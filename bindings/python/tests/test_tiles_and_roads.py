import heapq
import json
import math
import pickle

import numpy as np
import pytest

import wendnav as wn


def dijkstra(start, steps_from):
    costs, heap = {}, [(0, start)]
    while heap:
        cost, place = heapq.heappop(heap)
        if place not in costs:
            costs[place] = cost
            for onward, step in steps_from(place):
                heapq.heappush(heap, (cost + step, onward))
    return costs


@pytest.mark.parametrize("seed", range(4))
def test_grid_searches_cost_what_dijkstra_does(seed):
    values = np.random.default_rng(seed).choice([0, 1, 1, 2, 300], (9, 14))
    values[2, 5] = 1
    weights = {(x - 5, y + 3): values[y, x] for y, x in np.ndindex(values.shape) if values[y, x] > 0}
    grid, start = wn.TileGrid(values, origin=(-5, 3), bits=16), (0, 5)

    def steps_from(tile):
        beside = [(tile[0] + x, tile[1] + y) for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))]
        return [(each, 10 * weights[each]) for each in beside if each in weights]

    costs, query = dijkstra(start, steps_from), wn.GridQuery(grid)
    routes = query.find_paths(start, list(weights), diagonals=False)
    ends = {tuple(route.tiles[-1]): route.cost for route in routes if route.status == "complete"}
    assert ends == costs
    tiles, reached = query.reach(start, 60, diagonals=False)
    assert dict(zip(map(tuple, tiles), reached, strict=True)) == {t: c for t, c in costs.items() if c <= 60}
    field = wn.FlowField(grid, [start], diagonals=False)
    for (x, y), cost in costs.items():
        assert field.costs()[y - 3, x + 5] == field.cost_at((x, y)) == cost + 10 * (1 - weights[x, y])
        assert field.directions()[y - 3, x + 5] == field.dir_at((x, y))
        assert field.step((x, y)) in ([None] if cost == 0 else dict(steps_from((x, y))))


def test_edits_of_a_grid_reach_its_query():
    grid = wn.TileGrid(np.ones((5, 9), bool))
    query = wn.GridQuery(grid)
    grid.prepare()
    assert grid.prepared()
    assert query.simplify(query.find_path((0, 0), (8, 3))).tiles.tolist() == [[0, 0], [8, 3]]
    grid.fill(0, part=(4, 0, 5, 5))
    assert query.find_path((0, 0), (8, 0)).status == "unreachable"
    assert not query.line_of_sight((0, 0), (8, 0))
    assert query.find_path_to_any((0, 0), [(5, 0), (3, 4)]).goal_index == 1
    grid.set((4, 2), 7)
    assert query.find_path((0, 0), (8, 0), budget=1).status == "budget_spent"
    assert [4, 2] in query.resume(999).tiles.tolist()
    assert (grid.get((4, 2)), grid.to_array()[2, 4], grid.passable_count) == (7, 7, 41)
    version = grid.version
    grid.assign(np.zeros((5, 9)))
    assert (grid.passable_count, grid.version) == (0, version + 1)


def test_a_grid_is_pickled():
    grid = wn.TileGrid([[1, 70_000]], origin=(3, 4), bits=32, outside=-1, layout=wn.GridLayout("hexagonal"))
    other = pickle.loads(pickle.dumps(grid))
    assert (other.to_array().tolist(), other.range, other.get((0, 0))) == ([[1, 70_000]], (3, 4, 5, 5), -1)
    assert (other.bits, other.layout) == (32, wn.GridLayout(wn.GridShape.hexagonal))


@pytest.mark.parametrize("prepared", [False, True])
def test_graph_searches_cost_what_dijkstra_does(prepared):
    random = np.random.default_rng(5)
    nodes, edges = random.random((40, 3)), random.permuted(np.tile(range(40), (70, 1)), axis=1)[:, :2]
    costs, two_way = random.integers(2, 50, 70), random.random(70) < 0.5
    graph = wn.Graph(nodes, edges, costs=costs, two_way=two_way)
    if prepared:
        graph.prepare()
    graph.set_open(0, False)
    graph.set_cost(1, 99)
    costs = [math.inf, 99, *costs[2:]]
    assert (graph.costs().tolist(), graph.prepared, graph.is_open(0)) == (costs, prepared, False)
    assert (graph.edges().tolist(), graph.two_way().tolist()) == (edges.tolist(), two_way.tolist())

    arcs = [(*edges[i], costs[i]) for i in range(1, 70)]
    arcs += [(*edges[i, ::-1], costs[i]) for i in range(1, 70) if two_way[i]]
    best = dijkstra(3, lambda node: [(to, cost) for start, to, cost in arcs if start == node])
    query = wn.GraphQuery(graph)
    routes = query.find_paths(3, np.arange(40))
    assert {goal: routes.costs[goal] for goal in np.flatnonzero(routes.statuses == "complete")} == best
    farthest = max(best, key=best.get)
    assert query.find_path_to_any(3, [farthest], budget=1).status == "budget_spent"
    route = query.resume(999)
    assert graph.costs()[route.edges].sum() == best[farthest]
    assert route.points.tolist() == graph.positions()[route.nodes].tolist()


def test_places_on_a_graph():
    graph = wn.Graph([(0, 0, 0), (4, 0, 0), (9, 0, 9)], [(0, 1)])
    assert (graph.nearest_node((3, 0, 1)), graph.components().tolist()) == (1, [0, 0, 1])
    assert graph.nearest_on_edge((1, 0, 2)) == wn.EdgePoint(edge=0, position=(1, 0, 0), fraction=0.25)
    assert wn.GraphQuery(graph).find_paths([], []).offsets.tolist() == [0]


def test_a_route_is_measured_and_followed():
    route = wn.Route([(0, 0, 0), (3, 0, 0), (3, 0, 4)])
    assert (route.along.tolist(), route.length, route.project((5, 0, 1))) == ([0, 3, 7], 7, 4)
    assert route.sample(5).tolist() == [3, 0, 2]
    assert route.sample([-1, 1.5]).tolist() == [[0, 0, 0], [1.5, 0, 0]]
    follower = wn.Follower(lookahead=3)
    assert follower.update((0, 0, 0)).state == "no_route"
    follower.follow(route)
    assert follower.update((1, 0, 0.2)).aim == pytest.approx((3, 0, 1))
    assert follower.advance(9).state == wn.FollowState.arrived


def test_a_follower_cuts_a_corner_only_where_there_is_room():
    def aim(weights, goal, at, **options):
        route = wn.GridQuery(wn.TileGrid(weights)).find_path((0, 0), goal, diagonals=False, **options)
        follower = wn.Follower(route, lookahead=4)
        return follower.update(route.sample(at)).aim, route

    assert aim([[1, 1, 1], [0, 0, 1], [0, 0, 1]], (2, 2), 0)[0][2] < 0.5
    bend = np.ones((6, 6), int)
    bend[2:, :4] = 0
    assert aim(bend, (4, 4), 3, unit_size=2)[0] == (4, 0, 0)
    ahead, route = aim(np.ones((6, 6), int), (4, 4), 3, unit_size=2)
    assert route.project(ahead) > 4


def test_a_partial_route_cannot_pass_for_success():
    route = wn.GridQuery(wn.TileGrid([[1, 1, 0, 1]])).find_path((0, 0), (3, 0), partial=True)
    assert wn.Follower(route).advance(9).state == "ended_short"
    with pytest.raises(TypeError, match="status"):
        bool(route)


def test_geojson_gives_its_roads_with_their_directions(tmp_path):
    def line(height, **tags):
        geometry = {"type": "LineString", "coordinates": [[8, 50, height], [8.001, 50, height]]}
        return {"type": "Feature", "properties": tags, "geometry": geometry}

    file = tmp_path / "town.geojson"
    lines = [line(9, highway="motorway"), line(0, waterway="river")]
    file.write_text(json.dumps({"type": "FeatureCollection", "features": lines}))
    with pytest.warns(wn.WendWarning, match="not roads"):
        assert wn.load_graph(file).graph.two_way().tolist() == [False]
    assert wn.load_graph(file, where="waterway").graph.two_way().tolist() == [True]
    graph = wn.load_graph(file, all_lines=True, two_way=True, ignore_heights=True).graph
    assert (graph.node_count, graph.two_way().tolist()) == (2, [True, True])


def test_a_tiled_map_takes_options_and_gives_its_scale(tmp_path):
    file = tmp_path / "a.tmx"
    file.write_text(
        """<map orientation="oblique" skewx="4" width="4" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1"><tile id="0" type="solid"/>
        <tile id="1"><properties><property name="cost" value="1.5"/></properties></tile></tileset>
        <layer><data encoding="csv">1,2,3,0</data></layer></map>"""
    )
    read = wn.load_grid(file)
    assert (read.weights.to_array().tolist(), read.weight_scale) == ([[0, 3, 2, 0]], 2)
    assert read.look.orientation == "oblique"
    assert wn.load_grid(file, empty="open").weights.to_array().tolist() == [[0, 3, 2, 2]]
