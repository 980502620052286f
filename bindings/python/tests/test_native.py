"""The same bits as the command, and the published lengths."""

import numpy as np
import pytest

import wendnav as wn


def assert_same_routes(routes, answers, points=lambda route: route.points, costs=True):
    assert routes.statuses.tolist() == [answer["status"] for answer in answers]
    assert routes.lengths.tolist() == [answer["length"] for answer in answers]
    assert [points(route).tolist() for route in routes] == [answer["points"] for answer in answers]
    assert [route.failure and route.failure.message for route in routes] == [
        a.get("message") for a in answers
    ]
    assert not costs or routes.costs.tolist() == [answer["cost"] for answer in answers]


@pytest.mark.parametrize(
    ("flags", "settings"),
    [
        ("", {}),
        ("--walker person", {"walker": wn.Walker.person()}),
        ("--walker small --cell 0.125", {"walker": wn.Walker.small_creature(), "cell": 0.125}),
        ("--walker large --tile 16", {"walker": wn.Walker.large_creature(), "tile_size": 16}),
        ("--max-drop 3 --max-jump 2 --tiles 0,0,2,1", {"max_drop": 3, "max_jump": 2, "tiles": (0, 0, 2, 1)}),
    ],
)
def test_a_bake_has_the_bytes_of_the_command(native, scenes, tmp_path, flags, settings):
    [said] = native("bake", scenes / "demo.json", "-o", tmp_path / "demo.wend", *flags.split())
    mesh = wn.bake(wn.load_ground(scenes / "demo.json"), **settings)
    assert mesh.save() == (tmp_path / "demo.wend").read_bytes()
    assert (mesh.tile_count, mesh.polygon_count) == (said["tiles"], said["polygons"])


def test_arrays_bake_as_the_file_that_holds_them(native, tmp_path):
    z_up_centimetres = np.array([(0, 0, 0), (2000, 0, 0), (2000, 1000, 150), (0, 1000, 150)], np.float32)
    lines = [f"v {x} {y} {z}" for x, y, z in z_up_centimetres]
    (tmp_path / "ramp.obj").write_text("\n".join([*lines, "f 1 2 3", "f 1 3 4\n"]))
    native("bake", tmp_path / "ramp.obj", "-o", tmp_path / "ramp.wend", "--up", "z", "--scale", 0.01)
    ground = wn.Ground()
    upright = [(0.01, 0, 0, 0), (0, 0, 0.01, 0), (0, -0.01, 0, 0), (0, 0, 0, 1)]
    ground.add_triangles(np.asfortranarray(z_up_centimetres), [(0, 1, 2), (0, 2, 3)], transform=upright)
    with pytest.raises(wn.WendError, match='give up="z"'):
        wn.load_ground(tmp_path / "ramp.obj")
    wn.load_ground(tmp_path / "ramp.obj", up="y")
    loaded = wn.load_ground(tmp_path / "ramp.obj", up="z", scale=0.01)
    assert wn.bake(ground).save() == wn.bake(loaded).save() == (tmp_path / "ramp.wend").read_bytes()


@pytest.mark.parametrize("exact", [False, True])
def test_paths_on_a_mesh(native, scenes, tmp_path, exact):
    mesh = wn.bake(wn.load_ground(scenes / "demo.json"))
    wn.save_mesh(mesh, tmp_path / "demo.wend")
    ends = np.random.default_rng(1).uniform(*mesh.bounds, (600, 2, 3)) * (1, 0.4, 1)
    np.savetxt(tmp_path / "trips.csv", ends.reshape(-1, 6), delimiter=",", fmt="%.17g")
    flags = ["--cost", "3=4", *["--exact"] * exact]
    answers = native("path", tmp_path / "demo.wend", "--queries", tmp_path / "trips.csv", *flags)

    mesh.set_filter(0, wn.Filter(costs={3: 4}))
    query = wn.MeshQuery(mesh)
    routes = query.find_paths(ends[:, 0], ends[:, 1], exact=exact, threads=2)
    assert set(routes.statuses) >= {"complete", "off_map"}
    assert_same_routes(routes, answers)
    assert [route.exact for route in routes] == [answer["exact"] for answer in answers]
    assert [query.find_path(*trip, exact=exact).points.tolist() for trip in ends] == [
        points.tolist() for points in np.split(routes.points, routes.offsets[1:-1])
    ]


def test_a_crowd_ends_with_the_hash_of_the_command(native, scenes, tmp_path):
    mesh = wn.bake(wn.load_ground(scenes / "door.json"))
    wn.save_mesh(mesh, tmp_path / "door.wend")
    [said] = native("crowd", tmp_path / "door.wend", "--agents", scenes / "door.csv", "--seconds", 5)
    rows = np.loadtxt(scenes / "door.csv", delimiter=",", skiprows=1)
    crowd = wn.Crowd(mesh, capacity=len(rows), max_radius=100)
    for row in rows:
        crowd.set_target(crowd.add(row[:3], radius=row[6], speed=row[7]), row[3:6])
    for _ in range(said["ticks"]):
        crowd.step(1 / 30, threads=2)
    assert f"{crowd.hash():016x}" == said["hash"]


def test_a_public_grid(native, data):
    starts, goals, lengths = wn.load_scenarios(data / "grids/den520d.map.scen")
    query = wn.GridQuery(wn.load_grid(data / "grids/den520d.map").weights)
    routes = query.find_paths(starts, goals, precise=True)
    np.testing.assert_allclose(routes.lengths, lengths, atol=0.01)
    answers = native("path", data / "grids/den520d.map", "--queries", data / "grids/den520d.map.scen")
    assert_same_routes(routes, answers, lambda route: route.tiles, costs=False)


def test_a_public_hexagonal_grid(native, data):
    file = data / "tiled/tiled/hexagonal-mini.tmx"
    [answer] = native("path", file, "--from", "1,2", "--to", "17,15")
    with pytest.warns(wn.WendWarning):
        town = wn.load_grid(file, layers="Ground")
    route = wn.GridQuery(town.weights).find_path((1, 2), (17, 15), precise=True)
    assert (route.tiles.tolist(), route.length) == (answer["points"], answer["length"])
    assert (town.look.orientation, town.weights.layout.shape) == ("hexagonal", "hexagonal")
    assert town.layer_names == ["Ground"]
    assert town.layers[0].to_array().max() > 1


def test_a_public_mesh_of_polygons(data):
    starts, goals, lengths = wn.load_scenarios(data / "polymeshes/arena.euclid.scen")
    query = wn.MeshQuery(wn.load_mesh(data / "polymeshes/arena.mesh"))
    routes = query.find_paths(np.insert(starts, 1, 0, axis=1), np.insert(goals, 1, 0, axis=1), exact=True)
    np.testing.assert_allclose(routes.lengths, lengths, atol=1e-3)


def test_public_roads(native, data):
    [answer] = native("path", data / "roads/andorra.gr", "--from", 100, "--to", 20_000)
    roads = wn.load_graph(data / "roads/andorra.gr")
    route = wn.GraphQuery(roads.graph).find_path(99, 19_999)
    assert ((route.nodes + 1).tolist(), route.cost) == (answer["nodes"], answer["cost"])
    place = roads.coordinates[99] / 1e6
    assert roads.projection.to_position(place) == pytest.approx(route.points[0])
    assert roads.projection.to_lon_lat(route.points[0]) == pytest.approx(place)
