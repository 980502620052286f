"""Runs the core's long calls so that Ctrl-C stops them, and passes on what they say."""

import sys
import threading
import warnings
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from typing import Any, Self, TypeAlias, TypeVar

from . import _core
from ._types import WendWarning

Progress: TypeAlias = Callable[[int, int], object]
Outcome = TypeVar("Outcome")

POLL_SECONDS = 0.05


class Wrapper:
    """Holds one of the core's objects."""

    _core: Any

    @classmethod
    def _around(cls, core: object) -> Self:
        wrapper = cls.__new__(cls)
        wrapper._core = core
        return wrapper

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(f"a {type(self).__name__} cannot be pickled or copied")


def core_of(wrapper: object, kind: type[Wrapper]) -> Any:
    if not isinstance(wrapper, kind):
        raise TypeError(f"expected a {kind.__name__}, not {type(wrapper).__name__}")
    return wrapper._core


def warn(messages: Iterable[str]) -> None:
    """Warns of each once, at the line that called into the package."""
    level, frame = 1, sys._getframe()
    while frame.f_globals.get("__package__") == __package__ and frame.f_back is not None:
        level, frame = level + 1, frame.f_back
    for message in dict.fromkeys(messages):
        warnings.warn(message, WendWarning, stacklevel=level)


def watched(work: Callable[[], Outcome], watch: _core.Watch, progress: Progress | None = None) -> Outcome:
    """Runs `work`, which heeds `watch`, on another thread. Any exception on this one cancels it.

    So `progress` and signal handlers run on the caller's thread, which holds none of the core's locks.
    """
    if progress is None and threading.current_thread() is not threading.main_thread():
        return work()  # No signal comes to this thread.
    future: Future[Outcome] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    thread = threading.Thread(target=run, name="wendnav")
    try:
        thread.start()
        finished, told = False, 0
        while not finished:
            finished = bool(wait([future], POLL_SECONDS).done)
            done, total = watch.progress()
            if progress is not None and done > told:
                told = done
                progress(done, total)
    except BaseException:
        watch.cancel()
        if thread.is_alive():
            thread.join()
        raise
    return future.result()
