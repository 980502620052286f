import numpy as np
import pytest
from matplotlib.figure import Figure

import wendnav as wn

GREEN, DARK, RED, WHITE = (126, 184, 122), (28, 32, 40), (226, 44, 52), (255, 255, 255)


def colors(map, routes, *places):
    """Of the pixels that are drawn at places (x, z)."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    canvas = FigureCanvasAgg(Figure())
    ax = wn.plot(map, routes, ax=canvas.figure.subplots())
    canvas.draw()
    assert ax.yaxis_inverted()
    pixels = np.asarray(canvas.buffer_rgba())[::-1, :, :3]
    return [
        pytest.approx(tuple(pixels[int(y), int(x)].tolist()), abs=2)
        for x, y in ax.transData.transform(places)
    ]


def test_a_mesh_with_its_path(mesh):
    route = wn.MeshQuery(mesh).find_path((2, 0, 5), (38, 0, 9))
    assert colors(mesh, route, (30, 30), (20, 20), (20, 7)) == [GREEN, WHITE, RED]


def test_a_grid_with_several_paths():
    grid = wn.TileGrid([[1, 1, 1, 1], [1, 0, 1, 1], [1, 1, 1, 1]], origin=(10, 20))
    routes = wn.GridQuery(grid).find_paths((10, 20), [(13, 20), (11, 21)])
    assert colors(grid, routes, (11, 21), (13, 22), (12, 20)) == [DARK, GREEN, RED]


@pytest.mark.parametrize("even", [False, True])
@pytest.mark.parametrize("columns", [False, True])
def test_shifted_tiles_lie_under_their_points(columns, even):
    weights = np.zeros((3, 3))
    weights[1, 1] = 1
    grid = wn.TileGrid(weights, origin=(3, -2), layout=wn.GridLayout("hexagonal", columns, even))
    center = wn.GridQuery(grid).find_path((4, -1), (4, -1)).points[0, ::2]
    assert colors(grid, (), center - 0.4, center + 0.4, center + 0.6) == [GREEN, GREEN, DARK]


def test_a_graph_and_an_empty_mesh():
    graph = wn.Graph([(0, 0, 0), (4, 0, 0), (4, 0, 3)], [(0, 1), (1, 2)])
    assert colors(graph, wn.GraphQuery(graph).find_path(0, 2), (2, 0), (2, 2)) == [RED, WHITE]
    assert colors(wn.NavMesh(), (), (0.01, 0.01)) == [WHITE]
