"""Draws a map with Matplotlib, which is imported only here and only when it is needed."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import unpacked
from ._graph import Graph
from ._grid import TileGrid
from ._mesh import NavMesh
from ._routes import Route
from ._types import Feature, GridShape, PathStatus

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot(
    map: NavMesh | TileGrid | Graph, routes: Route | Iterable[Route] = (), *, ax: "Axes | None" = None
) -> "Axes":
    """Draws a map from above, with a route or several, on `ax` or a new figure, and gives the axes.

    x runs to the right, and z or a grid's y down the page. A route that is not complete is dashed.
    """
    if not isinstance(map, NavMesh | TileGrid | Graph):
        raise TypeError(f"expected a NavMesh, a TileGrid or a Graph, not {type(map).__name__}")
    ax = _new_axes() if ax is None else ax
    if isinstance(map, TileGrid):
        _draw_grid(ax, map)
        ax.set(xlabel="x (tiles)", ylabel="y (tiles)")
    else:
        if isinstance(map, NavMesh):
            _draw_ground(ax, map)
        for feature, width in ((Feature.road, 0.6), (Feature.wall, 0.6), (Feature.link, 1)):
            _draw_lines(ax, map, feature, width)
        ax.set(xlabel="x (m)", ylabel="z (m)")
    _draw_routes(ax, [routes] if isinstance(routes, Route) else routes)
    ax.autoscale_view()
    ax.set_aspect("equal")
    ax.yaxis.set_inverted(True)
    return ax


def _new_axes() -> "Axes":
    try:
        from matplotlib import pyplot
    except ModuleNotFoundError as error:
        error.add_note("wendnav.plot needs Matplotlib, which the extra wendnav[plot] installs")
        raise
    return pyplot.subplots(layout="constrained")[1]


def _color(feature: Feature, area: int = 0) -> tuple[float, float, float]:
    red, green, blue = _core.default_color(feature, area)
    return red / 255, green / 255, blue / 255


def _draw_ground(ax: "Axes", mesh: NavMesh) -> None:
    """Higher ground is lighter, and is drawn over lower."""
    from matplotlib.collections import PolyCollection

    corners, areas = mesh.triangles()
    if len(areas) == 0:
        return
    heights = corners[:, :, 1].mean(axis=1)
    order = np.argsort(heights, kind="stable")
    light = 0.5 * (heights - heights.min()) / max(np.ptp(heights), 4)
    colors = np.array([_color(Feature.ground, area) for area in range(int(areas.max()) + 1)])[areas]
    colors += (1 - colors) * light[:, None]
    ax.add_collection(
        PolyCollection(
            list(corners[order][:, :, ::2]), facecolors=colors[order], linewidths=0, antialiased=False
        )
    )


def _draw_lines(ax: "Axes", map: NavMesh | Graph, feature: Feature, width: float) -> None:
    from matplotlib.collections import LineCollection

    lines = unpacked(map._core.drawn(feature)[0], np.float64, 2, 3)[:, :, ::2]
    if len(lines) > 0:
        ax.add_collection(LineCollection(list(lines), colors=[_color(feature)], linewidths=width))


def _draw_grid(ax: "Axes", grid: TileGrid) -> None:
    """Dearer tiles are browner."""
    weights = grid.to_array()
    dearness = np.log(np.maximum(weights, 1), dtype=np.float32)
    dearness /= max(dearness.max(), np.log(4))
    plain, dear, wall = np.array(
        [_color(Feature.ground, 1), _color(Feature.ground, 3), _color(Feature.wall)], np.float32
    )
    image = np.where(weights[..., None] > 0, plain + (dear - plain) * dearness[..., None], wall)
    x0, y0, x1, y1 = (edge - 0.5 for edge in grid.range)
    layout = grid.layout
    if layout.shape != GridShape.square and layout.columns:
        image = _staggered(image.swapaxes(0, 1), grid.range[0], layout.even).swapaxes(0, 1)
        y1 += 0.5
    elif layout.shape != GridShape.square:
        image = _staggered(image, grid.range[1], layout.even)
        x1 += 0.5
    ax.imshow(image, extent=(x0, x1, y1, y0), origin="upper")


def _staggered(image: NDArray[np.float32], first_row: int, even: bool) -> NDArray[np.float32]:
    """Two pixels a tile, with every other row a pixel further on."""
    wide = np.pad(image.repeat(2, axis=1), ((0, 0), (0, 1), (0, 0)), constant_values=1)
    shifted = (np.arange(len(image)) + first_row) % 2 != even
    wide[shifted] = np.roll(wide[shifted], 1, axis=1)
    return wide


def _draw_routes(ax: "Axes", routes: Iterable[Route]) -> None:
    ends = []
    for route in routes:
        points = route.points[:, ::2]
        if len(points) > 0:
            style = "-" if route.status == PathStatus.complete else "--"
            ax.plot(*points.T, style, color=_color(Feature.route), linewidth=1.8)
            ends.append(points[[0, -1]])
    for feature, places in zip((Feature.start, Feature.end), zip(*ends, strict=True), strict=False):
        ax.scatter(*np.transpose(places), color=_color(feature), edgecolors="white", label=feature, zorder=3)
