"""Arrays cross to and from the core as bytes. Here their shapes and values are checked."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._types import Floats, bad_argument

Shape = tuple[int | None, ...]
"""None stands for any length."""


def checked(values: ArrayLike, name: str, dtype: DTypeLike, shape: Shape) -> NDArray[Any]:
    """The values in that type and shape. Whole numbers are never rounded or wrapped."""
    if np.ma.is_masked(values):
        raise bad_argument(f"{name} has masked values; fill them first")
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise bad_argument(f"{name} has rows of different lengths") from error
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name}: expected numbers, not {array.dtype}")
    if array.shape == (0,) and len(shape) == 2:
        array = array.reshape(0, shape[1] or 0)
    if array.ndim != len(shape) or any(
        wanted not in (None, length) for wanted, length in zip(shape, array.shape, strict=True)
    ):
        wanted = ", ".join("any" if length is None else str(length) for length in shape)
        raise bad_argument(f"{name} has the shape {array.shape}, not ({wanted})")
    if np.dtype(dtype).kind in "iu" and not np.can_cast(array.dtype, dtype):
        _check_whole(array, name, np.iinfo(np.dtype(dtype).name))
    return array.astype(dtype, copy=False)


def _check_whole(array: NDArray[Any], name: str, limits: np.iinfo[Any]) -> None:
    if array.dtype.kind == "f":
        wide = array.astype(np.float64, copy=False)
        fits = (wide == np.floor(wide)) & (wide >= limits.min) & (wide < float(limits.max + 1))
    else:
        own = np.iinfo(array.dtype)
        fits = (array >= max(limits.min, own.min)) & (array <= min(limits.max, own.max))
    if not fits.all():
        place = np.argwhere(~fits)[0].tolist()
        raise bad_argument(
            f"{name}{place} is {array[tuple(place)]}, not a whole number from {limits.min} to {limits.max}"
        )


def packed(values: ArrayLike, name: str, dtype: DTypeLike, shape: Shape) -> bytes:
    return checked(values, name, dtype, shape).tobytes()


def packed_points(values: ArrayLike, name: str) -> bytes:
    return packed(values, name, np.float64, (None, 3))


def packed_trips(starts: ArrayLike, goals: ArrayLike, dtype: DTypeLike, place: tuple[int, ...]) -> bytes:
    """Each start and then its goal. One start may serve all the goals, and one goal all the starts."""
    ends = [
        checked(values, name, dtype, place if _is_one(values, place) else (None, *place))
        for name, values in (("starts", starts), ("goals", goals))
    ]
    if ends[0].ndim == ends[1].ndim and ends[0].shape != ends[1].shape:
        raise bad_argument(f"there are {len(ends[0])} starts and {len(ends[1])} goals")
    return np.stack(np.broadcast_arrays(*ends), axis=-1 - len(place)).tobytes()


def _is_one(values: ArrayLike, place: tuple[int, ...]) -> bool:
    try:
        return np.shape(values) == place
    except ValueError:
        return False


def unpacked(data: bytes, dtype: DTypeLike, *row: int) -> NDArray[Any]:
    """A new array, which the caller owns."""
    return np.frombuffer(data, dtype).reshape(-1, *row).copy()


def unpacked_points(data: bytes) -> Floats:
    return unpacked(data, np.float64, 3)


def areas_field(areas: ArrayLike, shape: tuple[int, ...]) -> dict[str, Any]:
    """One area for all, or one for each."""
    if np.ndim(areas) == 0:
        return {"area": areas}
    return {"areas": packed(areas, "areas", np.uint8, shape)}


def transform_field(transform: ArrayLike | None) -> dict[str, Any]:
    """From a matrix of 3 by 4, or an affine one of 4 by 4."""
    if transform is None:
        return {}
    rows = checked(transform, "transform", np.float64, (None, 4)).tolist()
    if len(rows) < 3 or rows[3:] not in ([], [[0, 0, 0, 1]]):
        raise bad_argument("transform must be 3 by 4, or 4 by 4 with a last row of 0, 0, 0, 1")
    return {"transform": rows[:3]}
