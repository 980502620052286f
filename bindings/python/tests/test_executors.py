import multiprocessing
import os
import pickle
import signal
import time
import warnings
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import wendnav as wn

BOX_FACES = [(0, 1, 3), (0, 3, 2), (4, 6, 7), (4, 7, 5), (0, 4, 5), (0, 5, 1)]
BOX_FACES += [(2, 3, 7), (2, 7, 6), (0, 2, 6), (0, 6, 4), (1, 5, 7), (1, 7, 3)]
SETTINGS = {"tile_size": 8, "max_drop": 3, "max_jump": 1.5, "origin": (0.3, -2)}


def world(seed, side=120):
    """Hills with holes and areas, closed boxes of which one spans many tiles, paints, and links."""
    random = np.random.default_rng(seed)
    ground = wn.Ground()
    x, z = np.meshgrid(np.arange(0, side, 0.7), np.arange(0, side, 0.9))
    heights = np.where(random.random(x.shape) < 0.002, np.nan, np.sin(x / 7) + np.cos(z / 5))
    areas = 1 + (x[1:, 1:] % 31 < 4)
    ground.add_heightmap(heights, spacing=(0.7, 0.9), origin=(-side / 2 + 0.1, 0, -side / 2), areas=areas)

    places = random.uniform(-side / 2 - 2, side / 2 + 2, (4, side, 3)) * (1, 0, 1)
    sizes = np.array([(30, 9, 25), *random.uniform((1, 3, 1), (6, 7, 6), (side - 1, 3))])
    corners = places[0, :, None] - (0, 3, 0) + sizes[:, None] * list(np.ndindex(2, 2, 2))
    faces = np.array(BOX_FACES) + 8 * np.arange(side)[:, None, None]
    ground.add_triangles(corners.reshape(-1, 3), faces.reshape(-1, 3), areas=random.integers(1, 4, side * 12))
    for index, (paint, start, end) in enumerate(places[1:].swapaxes(0, 1)):
        ground.add_cylinder(wn.Cylinder(paint - (0, 3, 0), random.uniform(0.3, 4), 6, area=index % 4))
        ground.add_footprint(wn.Footprint(paint[::2] + np.array([(0, 0), (5, 1), (1, 4)]), -3, 3, area=5))
        if index % 4 == 0:
            ground.add_link(
                wn.Link(start, end, id=index, reach=2, cost=index or None, two_way=index % 8 == 0)
            )
    return ground


def baked(ground, **options):
    """The bytes and the warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", wn.WendWarning)
        file = wn.bake(ground, **options).save()
    return file, sorted(str(each.message) for each in caught if each.category is wn.WendWarning)


class Wire(Executor):
    """Runs each job at once, from its pickle, and notes how long that was."""

    def __init__(self):
        self.sizes = []

    def submit(self, function, *arguments):
        sent = pickle.dumps((function, arguments))
        self.sizes.append(len(sent))
        function, arguments = pickle.loads(sent)
        future = Future()
        future.set_result(function(*arguments))
        return future


@pytest.fixture(scope="module")
def ground():
    return world(1)


@pytest.fixture(scope="module")
def local(ground):
    return baked(ground, **SETTINGS)


@pytest.mark.parametrize(("seed", "tiles_per_part"), [(2, 1), (3, 5), (4, 1000)])
def test_any_split_gives_the_same_bytes_and_warnings(seed, tiles_per_part):
    ground = world(seed, side=60)
    assert baked(ground, executor=Wire(), tiles_per_part=tiles_per_part, **SETTINGS) == baked(
        ground, **SETTINGS
    )


def test_each_part_is_sent_a_small_share_of_the_ground(ground, local):
    wire = Wire()
    assert baked(ground, executor=wire, tiles_per_part=9, **SETTINGS) == local
    assert len(wire.sizes) > 25
    assert max(wire.sizes) < 0.15 * len(pickle.dumps(ground))
    mesh = wn.NavMesh.load(local[0])
    assert mesh.prepared
    assert {status.link.id >= 2**63 for status in mesh.links()} == {True, False}


def test_a_scene_file(scenes):
    ground = wn.load_ground(scenes / "demo.json")
    assert baked(ground, executor=Wire(), tiles_per_part=3, **SETTINGS) == baked(ground, **SETTINGS)


@pytest.mark.parametrize(
    ("file", "reading", "settings"),
    [
        ("levels/dungeon.obj", {}, SETTINGS),
        ("levels/proto-level.glb", {}, SETTINGS),
        ("heightmaps/alps-montblanc.png", {"spacing": 0.3, "height_scale": 0.0003}, {"cell": 0.5}),
    ],
)
def test_public_levels(data, file, reading, settings):
    ground = wn.load_ground(data / file, **reading)
    assert baked(ground, executor=Wire(), tiles_per_part=4, **settings) == baked(ground, **settings)


def test_empty_country_between_two_towns_costs_no_parts(meadow):
    meadow.add_heightmap(np.zeros((2, 2)), spacing=20, origin=(90_001, 0, -70_001))
    meadow.add_link(wn.Link((5000, 0, 0), (1, 0, 1), id=7))
    wire = Wire()
    shared = baked(meadow, executor=wire)
    assert shared == baked(meadow)
    assert "link 7" in shared[1][0]
    assert len(wire.sizes) == 1


@pytest.mark.parametrize("settings", [{"max_cells": 10}, {"tile_size": 7.1}, {"min_island": 1e4}])
def test_it_refuses_what_a_local_bake_does(meadow, settings):
    messages = []
    for executor in (None, Wire()):
        with pytest.raises(wn.WendError) as caught:
            wn.bake(meadow, executor=executor, **settings)
        messages.append((caught.value.code, caught.value.message))
    assert messages[0] == messages[1]


def test_threads_with_few_parts_in_flight(ground, local):
    sent, done = [], []

    class Counting(ThreadPoolExecutor):
        def submit(self, *job):
            sent.append(len(sent) + 1 - len(done))
            return super().submit(*job)

    with Counting(2) as executor:
        options = {"tiles_per_part": 9, "parts_in_flight": 3, "progress": lambda *told: done.append(told)}
        assert baked(ground, executor=executor, **options, **SETTINGS) == local
    assert max(sent) == 3
    assert done == sorted(done)
    assert done[-1][0] == done[-1][1]


def test_an_exception_cancels_the_parts_that_are_out(ground):
    futures = []

    class Stuck(Wire):
        def submit(self, *job):
            futures.append(Future() if futures else super().submit(*job))
            return futures[-1]

    with pytest.raises(ZeroDivisionError):
        wn.bake(ground, executor=Stuck(), parts_in_flight=3, progress=lambda *_: 1 / 0, **SETTINGS)
    assert [future.cancelled() for future in futures] == [False, True, True]


def test_processes(ground, local):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        assert baked(ground, executor=executor, **SETTINGS) == local
        with pytest.raises(wn.WendError, match="max_tile_polygons") as caught:
            wn.bake(ground, executor=executor, max_tile_polygons=1)
    assert caught.value.code == wn.ErrorCode.over_limit


def test_dask_with_a_worker_killed_midway(ground, local, tmp_path):
    import psutil
    from distributed import Client, LocalCluster

    def busy_worker():
        return next((worker for worker, tasks in client.processing().items() if tasks), None)

    def kill_once(done, total):
        if not killed and done > total / 4 and (worker := busy_worker()):
            # Frozen first, so that it is certain to die with work in hand.
            os.kill(processes[worker], signal.SIGSTOP)
            time.sleep(0.2)
            if client.processing()[worker]:
                killed.append((processes[worker], done / total))
            os.kill(processes[worker], signal.SIGKILL if killed else signal.SIGCONT)

    killed = []
    loopback = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard": False}}
    loopback["scheduler_kwargs"]["dashboard_address"] = "127.0.0.1:0"  # Its plain status pages.
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, local_directory=tmp_path, **loopback) as cluster,
        Client(cluster) as client,
    ):
        processes = client.run(os.getpid)
        sockets = [
            each for pid in (None, *processes.values()) for each in psutil.Process(pid).net_connections()
        ]
        assert {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
        options = {"tiles_per_part": 4, "parts_in_flight": 8, "progress": kill_once}
        assert baked(ground, executor=client.get_executor(), **options, **SETTINGS) == local
    [(_, share_done)] = killed
    assert share_done < 0.9
