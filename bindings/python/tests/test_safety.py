"""No program crashes the interpreter, hangs, or has a value changed behind its back."""

import contextlib
import gc
import inspect
import pickle
import random
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import wendnav as wn

WEST, EAST = (2, 0, 20), (38, 0, 20)
CORNERS = [(0, 0, 0), (0, 0, 9), (9, 0, 0)]


def small_grid():
    return wn.TileGrid(np.ones((4, 4)))


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: wn.TileGrid([[1, 1.5]]), wn.ArgumentError, r"weights\[0, 1\] is 1.5"),
        (lambda: wn.TileGrid([[1, np.nan]]), wn.ArgumentError, "nan"),
        (lambda: wn.TileGrid([[256]]), wn.ArgumentError, "from 0 to 255"),
        (lambda: wn.TileGrid(np.int8([[-1]]), bits=32), wn.ArgumentError, "is -1"),
        (lambda: wn.TileGrid([[1], [1, 2]]), wn.ArgumentError, "different lengths"),
        (lambda: wn.TileGrid(np.ma.masked_equal([[1, 2]], 2)), wn.ArgumentError, "masked"),
        (lambda: wn.TileGrid([["1"]]), TypeError, "expected numbers"),
        (lambda: wn.TileGrid([[1]], layout=wn.GridLayout("round")), wn.ArgumentError, "not one of square"),
        (lambda: small_grid().set((0, 0), 2.5), wn.ArgumentError, "whole number, not 2.5"),
        (lambda: small_grid().get((2**32, 0)), wn.ArgumentError, "not 4294967296"),
        (lambda: small_grid().assign(np.ones((2, 8))), wn.ArgumentError, r"not \(4, 4\)"),
        (lambda: wn.FlowField(small_grid(), [(9, 9)]), wn.WendError, "outside the field"),
        (lambda: wn.GridQuery(small_grid()).find_path((0, 0), (1, 1), unit_size=99), wn.ArgumentError, "99"),
        (
            lambda: wn.GridQuery(small_grid()).find_path((0, 0), (1, 1), diagonals="no"),
            TypeError,
            "diagonals",
        ),
        (lambda: wn.GridQuery(small_grid()).find_paths([(0, 0)], [(1, 1)] * 2), ValueError, "1 starts and 2"),
        (lambda: wn.MeshQuery(small_grid()), TypeError, "expected a NavMesh"),
        (lambda: wn.MeshQuery(wn.NavMesh()).find_path((0, 0), EAST), wn.ArgumentError, "3 values"),
        (lambda: wn.MeshQuery(wn.NavMesh()).find_paths(WEST, EAST, filter=16), wn.ArgumentError, "trip 0"),
        (lambda: wn.MeshQuery(wn.NavMesh()).find_paths(WEST, EAST, threads=999), wn.ArgumentError, "999"),
        (lambda: wn.bake(wn.Ground(), radius=1), TypeError, "'radius'; expected one of walker, cell"),
        (lambda: wn.bake(wn.Ground(), link_area=1.5), wn.ArgumentError, "link_area"),
        (lambda: wn.bake(wn.Ground()), wn.WendError, "no walkable ground"),
        (lambda: wn.Ground().add_triangles(CORNERS, [(0, 1, -1)]), wn.ArgumentError, "is -1"),
        (lambda: wn.Ground().add_triangles(CORNERS, [(0, 1, 3)]), wn.WendError, "has index 3"),
        (
            lambda: wn.Ground().add_triangles(CORNERS, [(0, 1, 2)], transform=np.ones((4, 4))),
            ValueError,
            "row",
        ),
        (lambda: wn.load_ground("absent.obj"), OSError, "^absent.obj: cannot read"),
        (lambda: wn.load_ground("level.obj", scales=2), TypeError, "scales"),
        (lambda: wn.NavMesh.load("level.wend"), TypeError, "load_mesh"),
        (lambda: wn.NavMesh.load(wn.NavMesh().save()[:-1]), wn.WendError, "."),
        (lambda: pickle.dumps(wn.Crowd(wn.NavMesh())), TypeError, "a Crowd cannot be pickled"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


def test_an_error_is_pickled_whole():
    with pytest.raises(wn.FileError) as caught:
        wn.load_mesh("absent.wend")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (type(error), error.code, str(error)) == (wn.FileError, wn.ErrorCode.file, caught.value.message)


def test_a_damaged_pickle_of_ground_is_refused(meadow):
    load, (data,) = meadow.__reduce__()
    for at in range(len(data)):
        for damaged in (data[:at], data[:at] + bytes([data[at] ^ 16]) + data[at + 1 :]):
            with pytest.raises(wn.WendError, match="damaged"):
                load(damaged)


def test_a_warning_names_the_callers_line(meadow):
    with pytest.warns(wn.WendWarning, match="narrowest door") as caught:
        wn.bake(meadow, cell=0.5)
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.filterwarnings("ignore")
def test_any_method_survives_any_arguments(meadow, mesh):
    grid, graph, crowd = small_grid(), wn.Graph(CORNERS, [(0, 1)]), wn.Crowd(mesh)
    route = wn.MeshQuery(mesh).find_path(WEST, EAST)
    objects = [meadow, mesh, grid, graph, crowd, route, wn.Follower(route), wn.FlowField(grid, [(0, 0)])]
    objects += [wn.MeshQuery(mesh), wn.GridQuery(grid), wn.GraphQuery(graph)]
    numbers = [
        0,
        1,
        -1,
        2**31 - 1,
        2**64 - 1,
        0.5,
        1e300,
        np.nan,
        np.inf,
        crowd.add(WEST),
        mesh.polygons()[0],
    ]
    values = [
        None,
        "x",
        b"xy",
        [],
        WEST,
        EAST,
        [WEST],
        mesh.bounds,
        route,
        wn.Random(1),
        wn.Filter(),
        *numbers,
    ]
    for number in numbers:
        point = (number, 0, number)
        values += [point, point[::2], [point], wn.Cylinder(WEST, number, 2), wn.Link(WEST, point)]
    methods = [
        method
        for each in objects
        for name, method in inspect.getmembers(each, inspect.ismethod)
        if name[0] != "_"
    ]
    choose, returned = random.Random(1), set()
    for method in methods:
        parameters = inspect.signature(method).parameters.values()
        count = sum(each.kind == each.POSITIONAL_OR_KEYWORD for each in parameters)
        for _ in range(1 + 150 * count):
            with contextlib.suppress(wn.WendError, TypeError, ValueError):
                method(*choose.choices(values, k=count))
                returned.add(method)
    assert len(returned) > len(methods) / 2


def test_queries_and_crowds_keep_their_maps_alive(meadow):
    mesh = wn.bake(meadow)
    query, crowd = wn.MeshQuery(mesh), wn.Crowd(mesh)
    mesh.__init__()
    del mesh, meadow
    gc.collect()
    assert query.find_path(WEST, EAST).status == "complete"
    del query
    crowd.set_target(crowd.add(WEST), EAST)
    crowd.step(40)
    assert crowd.states().tolist() == ["arrived"]


def test_edits_take_turns_with_searches_and_crowds(mesh):
    shared, stop = wn.MeshQuery(mesh), threading.Event()

    def search(query):
        seen = set()
        while not stop.is_set():
            [status] = set(query.find_paths(WEST, [EAST] * 20, threads=2).statuses)
            seen |= {status, shared.find_path(WEST, EAST).status}
            crowd = wn.Crowd(mesh, capacity=1)
            crowd.set_target(crowd.add(WEST), EAST)
            crowd.step(0.1)
        return seen

    with ThreadPoolExecutor() as pool:
        searches = [pool.submit(search, query) for query in (shared, shared, wn.MeshQuery(mesh))]
        try:
            for _ in range(100):
                wall = mesh.add_obstacle(wn.Block((10, -1, 20), (1, 4, 50)))
                mesh.update()
                time.sleep(0.001)
                mesh.remove_obstacle(wall)
                mesh.update()
                time.sleep(0.001)
        finally:
            stop.set()
    assert set().union(*(each.result() for each in searches)) == {"complete", "partial"}


@pytest.fixture(scope="module")
def plain():
    """It takes many seconds to bake."""
    ground = wn.Ground()
    ground.add_heightmap(np.zeros((1001, 1001)), spacing=10)
    return ground


def test_the_gil_is_released():
    grid = wn.TileGrid(np.random.default_rng(1).integers(1, 9, (700, 700)))
    query, ticks = wn.GridQuery(grid), []
    interval = sys.getswitchinterval()
    sys.setswitchinterval(100)  # From now on a thread runs until it gives up the GIL itself.
    try:
        search = threading.Thread(target=lambda: ticks.append(query.find_path((0, 0), (699, 699)).status))
        search.start()
        ticks.append("meanwhile")
        search.join()
    finally:
        sys.setswitchinterval(interval)
    assert ticks == ["meanwhile", "complete"]


def test_an_exception_from_progress_cancels_a_bake(plain):
    told = []

    def progress(done, total):
        told.append((threading.current_thread(), done < total))
        raise LookupError

    started = time.process_time()
    with pytest.raises(LookupError):
        wn.bake(plain, threads=2, progress=progress)
    assert told == [(threading.current_thread(), True)]
    assert time.process_time() - started < 2


def test_progress_may_edit_the_ground_that_is_being_baked(meadow):
    told = []

    def progress(done, total):
        meadow.add_cylinder(wn.Cylinder(WEST, 1, 1))
        told.append((done, total))

    wn.bake(meadow, progress=progress)
    assert told[-1] == (4, 4)


@pytest.mark.parametrize("work", ["bake", "find_paths"])
def test_ctrl_c_cancels(plain, work):
    query = wn.GridQuery(wn.TileGrid(np.random.default_rng(1).integers(1, 9, (60, 60))))
    trips = np.tile((59, 59), (100_000, 1))
    calls = {"bake": lambda: wn.bake(plain), "find_paths": lambda: query.find_paths((0, 0), trips, threads=1)}
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    started = time.process_time()
    with pytest.raises(KeyboardInterrupt):
        calls[work]()
    signal.signal(signal.SIGINT, handler)
    assert time.process_time() - started < 2


def test_the_interpreter_exits_cleanly_while_daemons_search():
    program = """
import threading, time, numpy, wendnav
grid = wendnav.TileGrid(numpy.random.default_rng(1).integers(1, 9, (60, 60)))
def search(query):
    while True: query.find_path((0, 0), (59, 59))
for _ in range(3): threading.Thread(target=search, args=[wendnav.GridQuery(grid)], daemon=True).start()
def outlive_the_main_thread():
    threading.main_thread().join()
    print(wendnav.GridQuery(grid).find_paths((0, 0), (9, 9)))
threading.Thread(target=outlive_the_main_thread).start()
time.sleep(0.1)
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stdout.strip(), ended.stderr) == (0, b"<Routes: 1 complete>", b"")
