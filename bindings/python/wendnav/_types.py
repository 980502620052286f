"""The values that cross to and from the core. src/records.hpp knows them by name."""

import enum
import functools
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, Literal, NamedTuple, Self, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

Point: TypeAlias = Sequence[float] | NDArray[Any]
"""(x, y, z) in metres with y up, or (x, z) in plan."""
Tile: TypeAlias = Sequence[int] | NDArray[Any]
Vec3: TypeAlias = tuple[float, float, float]
VecXZ: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[Vec3, Vec3]
TileRange: TypeAlias = tuple[int, int, int, int]
"""The low corner and then the high one, which is not included."""
Path: TypeAlias = str | os.PathLike[str]
Floats: TypeAlias = NDArray[np.float64]
Found: TypeAlias = tuple[bytes, bytes, list[tuple[int, "ErrorCode", str]], list[tuple[int, bytes]], Any]
"""Routes' points, their summaries, their failures and their metric."""

NO_LINK: Final = 2**64 - 1
"""In place of a link's id, where none is taken."""

# Members are in the order of the C++ enumerations.


class ErrorCode(enum.StrEnum):
    """Why a call was refused."""

    bad_argument = enum.auto()
    bad_data = enum.auto()
    unsupported = enum.auto()
    over_limit = enum.auto()
    no_ground = enum.auto()
    off_map = enum.auto()
    stale = enum.auto()
    cancelled = enum.auto()
    file = enum.auto()
    not_resident = enum.auto()
    unreachable = enum.auto()
    budget_spent = enum.auto()


class PathStatus(enum.StrEnum):
    """How a search ended. Only `complete` reaches the goal."""

    complete = enum.auto()
    partial = enum.auto()
    unreachable = enum.auto()
    off_map = enum.auto()
    budget_spent = enum.auto()
    buffer_full = enum.auto()
    stale = enum.auto()
    not_resident = enum.auto()


class Verdict(enum.StrEnum):
    """What a bake made of the ground at a point."""

    walkable = enum.auto()
    no_ground = enum.auto()
    slope = enum.auto()
    headroom = enum.auto()
    blocked = enum.auto()
    inside_solid = enum.auto()
    wall = enum.auto()
    island = enum.auto()


class AgentState(enum.StrEnum):
    """What an agent is doing."""

    idle = enum.auto()
    planning = enum.auto()
    moving = enum.auto()
    arrived = enum.auto()
    blocked = enum.auto()
    steered = enum.auto()
    fixed = enum.auto()
    parked = enum.auto()
    at_link = enum.auto()
    crossing = enum.auto()


class CrowdEventKind(enum.StrEnum):
    """What happened to an agent in a step."""

    partial_path = enum.auto()
    blocked = enum.auto()
    arrived = enum.auto()
    link = enum.auto()
    displaced = enum.auto()
    parked = enum.auto()
    target_displaced = enum.auto()
    target_lost = enum.auto()


class FollowState(enum.StrEnum):
    """How far a follower has come."""

    no_route = enum.auto()
    following = enum.auto()
    arrived = enum.auto()
    ended_short = enum.auto()


class GridShape(enum.StrEnum):
    """How tiles lie against each other."""

    square = enum.auto()
    staggered = enum.auto()
    hexagonal = enum.auto()


class Orientation(enum.StrEnum):
    """How a grid looks on screen."""

    orthogonal = enum.auto()
    isometric = enum.auto()
    staggered = enum.auto()
    hexagonal = enum.auto()
    oblique = enum.auto()


class ByteOrder(enum.StrEnum):
    little = enum.auto()
    big = enum.auto()


class EmptyTiles(enum.StrEnum):
    by_map = enum.auto()
    open = enum.auto()
    blocked = enum.auto()


class UpAxis(enum.StrEnum):
    y = enum.auto()
    z = enum.auto()


class Feature(enum.StrEnum):
    ground = enum.auto()
    portal = enum.auto()
    road = enum.auto()
    wall = enum.auto()
    link = enum.auto()
    route = enum.auto()
    start = enum.auto()
    end = enum.auto()
    cramped = enum.auto()


class WendError(Exception):
    """A call was refused, and changed nothing. Act on `code`; the wording of `message` may change."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.code, self.message), self.__dict__


class ArgumentError(WendError, ValueError):
    """The code is `bad_argument`."""


class FileError(WendError, OSError):
    """The code is `file`: the system could not read or write it."""


class WendWarning(UserWarning):
    """Something in a file or a bake looks like a mistake."""


@functools.cache
def _members(enumeration: str) -> list[Any]:
    return list(globals()[enumeration])


def member_of(enumeration: str, index: int) -> Any:
    return _members(enumeration)[index]


def index_of(enumeration: str, member: object) -> int:
    members = _members(enumeration)
    if member not in members:
        raise bad_argument(f"{member!r} is not one of {', '.join(members)}")
    return members.index(member)


def error_of(index: int, message: str) -> WendError:
    code = member_of("ErrorCode", index)
    kind = {ErrorCode.bad_argument: ArgumentError, ErrorCode.file: FileError}.get(code, WendError)
    return kind(code, message)


def bad_argument(message: str) -> ArgumentError:
    return ArgumentError(ErrorCode.bad_argument, message)


@dataclass(frozen=True, kw_only=True)
class Walker:
    """The agent size (agent type) that a mesh is baked for: metres, and a slope in degrees."""

    radius: float = 0.35
    height: float = 1.8
    climb: float = 0.55
    slope: float = 45

    @classmethod
    def person(cls) -> Self:
        """The default."""
        return cls()

    @classmethod
    def large_creature(cls) -> Self:
        """0.8 m in radius and 2.2 m tall."""
        return cls(radius=0.8, height=2.2, climb=0.7, slope=40)

    @classmethod
    def small_creature(cls) -> Self:
        """0.15 m in radius and 0.5 m tall."""
        return cls(radius=0.15, height=0.5, climb=0.3, slope=55)


@dataclass(frozen=True)
class Cylinder:
    """An upright cylinder on the centre of its bottom. Area 0 is solid, and any other paints the ground."""

    base: Point
    radius: float
    height: float
    area: int = 0


@dataclass(frozen=True)
class Block:
    """A box obstacle: upright, and turned `angle` radians about y. Solid or painting, like a `Cylinder`."""

    base: Point
    size: Point
    angle: float = 0
    area: int = 0


@dataclass(frozen=True)
class Footprint:
    """A convex volume: an upright prism over points (x, z). It is solid or paints, like a `Cylinder`."""

    points: Sequence[Point] | NDArray[Any]
    y_min: float
    y_max: float
    area: int = 0


@dataclass(frozen=True)
class Link:
    """An off-mesh link (off-mesh connection): a ladder, door or teleporter.

    By default it costs its length.
    """

    from_: Point
    to: Point
    id: int = 0
    two_way: bool = True
    cost: float | None = None
    area: int = 1
    reach: float = 1


@dataclass(frozen=True, kw_only=True)
class Filter:
    """A query filter: a cost a metre for each area that does not cost 1, and a test of flags.

    An infinite cost bans.
    """

    costs: Mapping[int, float] = field(default_factory=dict)
    include: int = 0
    exclude: int = 0


@dataclass(frozen=True)
class GridLayout:
    """Unless it is square, the odd rows are shifted by half a tile; or else `columns`, or the `even` ones."""

    shape: GridShape | Literal["square", "staggered", "hexagonal"] = GridShape.square
    columns: bool = False
    even: bool = False


class MeshSettings(TypedDict, total=False):
    """What a mesh is baked for and how it is tiled; see docs/baking.md."""

    walker: Walker
    cell: float
    cell_height: float
    height_error: float
    tile_size: float
    min_island: float
    max_drop: float
    max_jump: float
    link_area: int
    origin: Point
    max_tiles: int
    max_tile_polygons: int
    more_heights: Sequence[float]


class QueryOptions(TypedDict, total=False):
    """Which of the mesh's filters, and how far to look for the mesh: metres (across, vertical)."""

    filter: int
    reach: tuple[float, float]


class MeshOptions(QueryOptions, total=False):
    """For one search of a mesh; see docs/queries.md."""

    exact: bool
    follow_ground: bool
    budget: int | None
    max_points: int


class GraphOptions(TypedDict, total=False):
    """For one search of a graph; see docs/graphs.md."""

    budget: int | None
    partial: bool
    max_points: int


class GridOptions(GraphOptions, total=False):
    """How a unit moves over a grid; see docs/grids.md."""

    diagonals: bool
    cut_corners: bool
    precise: bool
    unit_size: int
    bounds: TileRange | None


class CrowdSettings(TypedDict, total=False):
    """See docs/crowds.md."""

    capacity: int
    max_radius: float
    plan_budget: int | None
    reach: tuple[float, float]


class AgentSettings(TypedDict, total=False):
    """See docs/crowds.md. A `radius` or `height` that is left out is that of the mesh's walker."""

    radius: float
    height: float
    speed: float
    acceleration: float
    separation: float
    arrival_radius: float
    filter: int
    priority: int
    layers: int
    avoids: int
    fixed: bool
    crosses_links: bool


class FollowSettings(TypedDict, total=False):
    """See docs/motion.md."""

    lookahead: float
    arrival_radius: float
    rescan_distance: float | None


class GroundOptions(TypedDict, total=False):
    """How a level is read; see docs/levels.md. The last five are for heightmaps."""

    scale: float
    up: Literal["y", "z"]
    exclude: Iterable[str]
    only: Iterable[str]
    labels: Mapping[str, int]
    lenient: bool
    undeformed: bool
    spacing: float | None
    height_scale: float
    columns: int
    byte_order: Literal["little", "big"] | None
    bits: int


class GridFileOptions(TypedDict, total=False):
    """How a grid's file is read; see docs/grid-files.md."""

    empty: Literal["by_map", "open", "blocked"]
    bridges: bool
    project: Path
    tile_shapes: bool
    basic_marks: bool
    as_stored: bool
    allow_missing: bool
    level: str
    depth: int | None


class GridSettings(NamedTuple):
    width: int
    height: int
    origin: tuple[int, int]
    bits: int
    outside: int
    layout: GridLayout


class GridLook(NamedTuple):
    """How a grid looks on screen, in pixels."""

    orientation: Orientation
    tile_width: int
    tile_height: int
    hex_side: int


class Explanation(NamedTuple):
    """The verdict on the surface at `height`. `measured` is degrees for `slope` and metres for `headroom`."""

    verdict: Verdict
    height: float
    measured: float


class LinkStatus(NamedTuple):
    """A link of a mesh. It is `attached` when both ends have ground in reach."""

    link: Link
    baked: bool
    open: bool
    attached: bool


class PolygonSide(NamedTuple):
    """One side of a polygon. At a wall, `neighbor` is 0."""

    from_: Vec3
    to: Vec3
    neighbor: int


class Residency(NamedTuple):
    """How much of a mesh is in memory."""

    resident_tiles: int
    resident_bytes: int
    total_tiles: int
    index_bytes: int


class TileChanges(NamedTuple):
    """What one round of streaming did. `faults` has the tiles that could not be read."""

    loaded: int
    evicted: int
    waiting: int
    faults: list[tuple[tuple[int, int], WendError]]


class MeshPoint(NamedTuple):
    """A walkable position, with its polygon and area."""

    position: Vec3
    polygon: int
    area: int


class NextCorner(NamedTuple):
    """The first corner of a path, and the off-mesh link to take from it, or `NO_LINK`."""

    position: Vec3
    status: PathStatus
    last: bool
    link: int
    link_end: Vec3


class StraightLine(NamedTuple):
    """A raycast's hit: how far a line is walkable. `normal` points away from the wall that it meets."""

    clear: bool
    stop: MeshPoint
    fraction: float
    normal: VecXZ


class WallDistance(NamedTuple):
    """The nearest wall, if one is `found` within the radius."""

    found: bool
    distance: float
    position: Vec3
    normal: VecXZ


class AgentStatus(NamedTuple):
    """Where an agent is and what it is doing. It is `partial` when its target is unreachable."""

    position: Vec3
    velocity: VecXZ
    state: AgentState
    partial: bool
    link: int
    link_end: Vec3


class CrowdEvent(NamedTuple):
    """Something that happened in a step."""

    agent: int
    kind: CrowdEventKind


class Guidance(NamedTuple):
    """An agent's `place` on its route, where to `aim`, and the arc lengths behind and ahead."""

    state: FollowState
    aim: Vec3
    place: Vec3
    progress: float
    remaining: float

    @property
    def done(self) -> bool:
        """There is nothing more to follow."""
        return self.state != FollowState.following


class EdgePoint(NamedTuple):
    """A point on an edge of a graph, `fraction` of the way from its first node."""

    edge: int
    position: Vec3
    fraction: float
