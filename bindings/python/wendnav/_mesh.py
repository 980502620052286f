"""The navmesh, and changes to it."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import areas_field, packed, packed_points, transform_field, unpacked
from ._ground import box_or_none
from ._running import Wrapper, warn
from ._types import (
    Block,
    Box,
    Cylinder,
    Feature,
    Filter,
    Floats,
    Footprint,
    Link,
    LinkStatus,
    MeshSettings,
    Point,
    PolygonSide,
    Residency,
    Tile,
    TileChanges,
    Walker,
)


def file_bytes(data: bytes | bytearray | memoryview) -> bytes:
    if isinstance(data, str | os.PathLike):
        raise TypeError(f"expected the bytes of a file, not its path; try load_mesh({os.fspath(data)!r})")
    return data if isinstance(data, bytes) else memoryview(data).tobytes()


class NavMesh(Wrapper):
    """A navigation mesh: the walkable surface for one kind of walker. `bake` and `load_mesh` make one.

    `NavMesh(**settings)` is an empty one, for `bake_tile` to fill. Polygons and obstacles are named by
    integers. A pickle holds the tiles, and also the filters, obstacles, flags and links.
    """

    _core: _core.NavMesh

    def __init__(self, **settings: Unpack[MeshSettings]) -> None:
        self._core = _core.mesh(settings)

    @classmethod
    def from_polygons(
        cls,
        positions: ArrayLike,
        faces: Iterable[Sequence[int]] | NDArray[Any],
        *,
        areas: ArrayLike = 1,
        flags: ArrayLike | None = None,
        transform: ArrayLike | None = None,
        links: Iterable[Link] = (),
        walker: Walker = Walker(),
        weld: float = 0.001,
        merge: bool = True,
    ) -> Self:
        """The faces themselves as a mesh, with no voxels. Each lists indices into (n, 3) `positions`."""
        rings = faces.tolist() if isinstance(faces, np.ndarray) else list(faces)
        polygons = {
            "positions": packed_points(positions, "positions"),
            "indices": packed([index for ring in rings for index in ring], "corners", np.uint32, (None,)),
            "sizes": packed([len(ring) for ring in rings], "faces", np.uint32, (None,)),
            "flags": b"" if flags is None else packed(flags, "flags", np.uint16, (len(rings),)),
            "links": links,
        }
        core, said = _core.mesh_from_polygons(
            polygons | areas_field(areas, (len(rings),)) | transform_field(transform),
            {"walker": walker, "weld": weld, "merge": merge},
        )
        warn(said)
        return cls._around(core)

    @classmethod
    def load(cls, data: bytes | bytearray | memoryview) -> Self:
        """From the bytes of a `.wend` file. `load_mesh` takes a path."""
        return cls._around(_core.mesh_from_bytes(file_bytes(data)))

    def save(self) -> bytes:
        """The bytes of a `.wend` file, with the edits and the filters. `save_mesh` takes a path."""
        return self._core.save()

    @property
    def settings(self) -> MeshSettings:
        """With `cell` and `tile_size` resolved. `bake(ground, **mesh.settings)` uses them again."""
        return self._core.settings()

    @property
    def version(self) -> int:
        """Moves with every edit."""
        return self._core.version()

    @property
    def tile_count(self) -> int:
        """Tiles that hold polygons. Like the other counts and lists, it covers only resident ones."""
        return self._core.tile_count()

    @property
    def polygon_count(self) -> int:
        """Convex polygons."""
        return self._core.polygon_count()

    @property
    def island_count(self) -> int:
        """Connected components: pieces that no walk joins."""
        return self._core.island_count()

    @property
    def bounds(self) -> Box | None:
        """The low and high corners of all that is walkable, if anything is."""
        return box_or_none(self._core.bounds())

    @property
    def prepared(self) -> bool:
        """Whether it has a search index or landmarks. A small mesh has neither."""
        return self._core.prepared()

    def prepare(self, *, threads: int = 0) -> None:
        """Does now the work on the index that searches would do as they come to it."""
        self._core.prepare(threads)

    def hash(self) -> int:
        """Of all that queries see. The same on every platform."""
        return self._core.hash()

    def walkable_area(self, area: int = 0) -> float:
        """Square metres in plan: of one area, or of all for 0."""
        return self._core.walkable_area(area)

    def triangles(self) -> tuple[Floats, NDArray[np.uint8]]:
        """The surface, cut finely enough to follow its heights: (n, 3, 3) corners, and each one's area."""
        corners, areas = self._core.drawn(Feature.ground)
        return unpacked(corners, np.float64, 3, 3), unpacked(areas, np.uint8)

    def polygons(self) -> NDArray[np.uint64]:
        """Every polygon, by tile. Each is named until its tile is carved, replaced, removed or evicted."""
        return unpacked(self._core.polygons(), np.uint64)

    def polygon_sides(self, polygon: int) -> list[PolygonSide]:
        """Counter-clockwise seen from above."""
        return self._core.polygon_sides(polygon)

    def polygon_area(self, polygon: int) -> int:
        """Its label, from 1 to 62."""
        return self._core.polygon_area(polygon)

    def polygon_flags(self, polygon: int) -> int:
        """Sixteen switches, which filters test."""
        return self._core.polygon_flags(polygon)

    def set_flags(self, polygon: int, flags: int) -> None:
        """At once. They last through a rebake."""
        self._core.set_flags(polygon, flags)

    def set_flags_in(self, box: Sequence[Point], area: int, flags: int) -> int:
        """The same for each polygon of an area that touches a box (low, high). Gives how many there were."""
        return self._core.set_flags_in(box, area, flags)

    def filter(self, index: int) -> Filter:
        """One of the 16."""
        costs, include, exclude = self._core.filter(index)
        return Filter(costs=dict(costs), include=include, exclude=exclude)

    def set_filter(self, index: int, filter: Filter) -> None:
        """Later queries that name filter `index` use it. They name 0 unless told otherwise."""
        if not isinstance(filter, Filter):
            raise TypeError(f"expected a Filter, not {type(filter).__name__}")
        self._core.set_filter(index, dict(filter.costs).items(), filter.include, filter.exclude)

    def add_obstacle(self, obstacle: Cylinder | Block | Footprint) -> int:
        """Queues a dynamic obstacle for `update` to carve into the mesh, and gives its id."""
        return self._core.add_obstacle(obstacle)

    def move_obstacle(self, id: int, obstacle: Cylinder | Block | Footprint) -> None:
        """Queues a new place, shape or area for `update`."""
        self._core.move_obstacle(id, obstacle)

    def remove_obstacle(self, id: int) -> None:
        """Queues its removal for `update`."""
        self._core.remove_obstacle(id)

    def update(self, tiles: int | None = None) -> int:
        """Makes queued changes, within a budget of tiles to carve. Gives how many are still queued."""
        return self._core.update(tiles)

    def add_link(self, link: Link) -> None:
        """Adds an off-mesh link at once. An id that an added link already has is refused."""
        self._core.add_links([link])

    def add_links(self, links: Iterable[Link]) -> None:
        """All or none. Much quicker for many."""
        self._core.add_links(links)

    def remove_link(self, id: int) -> None:
        """One that was added; a baked link can only be closed."""
        self._core.remove_link(id)

    def set_link_open(self, id: int, open: bool) -> None:
        """Switches every link with that id."""
        self._core.set_link_open(id, open)

    def links(self) -> list[LinkStatus]:
        """The added links and those of the resident tiles, by id."""
        return self._core.links()

    def snapshot(self) -> bytes:
        """All that has changed since the mesh was made, queued changes included."""
        return self._core.snapshot()

    def restore(self, snapshot: bytes) -> None:
        """Goes back to a snapshot of this mesh or of a copy."""
        self._core.restore(memoryview(snapshot).tobytes())

    def tile_at(self, point: Point) -> tuple[int, int]:
        """The tile (x, z) that a point falls in."""
        return self._core.tile_at(point)

    def remove_tile(self, tile: Tile) -> bool:
        """False when there was no such tile."""
        return self._core.remove_tile(tile)

    def keep_tiles(
        self, points: ArrayLike, load_radius: float, evict_radius: float, tiles: int | None = None
    ) -> TileChanges:
        """For a mesh from `open_mesh`: loads up to `tiles` near (n, 3) points, and evicts those far off."""
        return TileChanges(
            *self._core.keep_tiles(packed_points(points, "points"), load_radius, evict_radius, tiles)
        )

    def is_resident(self, tile: Tile) -> bool:
        """Whether tile (x, z) is in memory."""
        return self._core.is_resident(tile)

    @property
    def residency(self) -> Residency:
        """How much of it is in memory."""
        return self._core.residency()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.save(), self.snapshot())

    def __repr__(self) -> str:
        return f"<NavMesh: {self.polygon_count} polygons in {self.tile_count} tiles>"


def _unpickled(file: bytes, snapshot: bytes) -> NavMesh:
    mesh = NavMesh.load(file)
    mesh.restore(snapshot)
    return mesh
