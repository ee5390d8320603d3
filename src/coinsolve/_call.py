"""The way into the compiled engine, and the keywords that every search takes."""

from __future__ import annotations

import contextlib
import importlib
import math
import numbers
import os
import sys
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Protocol

from coinsolve import _machine
from coinsolve._checks import show, whole_number
from coinsolve._errors import InputError
from coinsolve._naming import futures
from coinsolve._progress import Bar, Progress

ProgressOption = bool | Callable[[Progress], object] | None

MAX_THREADS = 1024
_MOST_BYTES = 1 << 60
_SECONDS_DEFAULTS_LAST = 0.005
_GRACE_SECONDS = 0.25
_LOADED_LATE = ("coinsolve", "fractions", "numpy", "platformdirs", "rich")


def _load_engine() -> object:
    engine = importlib.import_module("coinsolve._core")
    if engine.__file__ is None:  # Python took the folder of its type stubs for a package
        raise ImportError(
            f"coinsolve's engine is not built for this Python in {os.path.dirname(__file__)}; "
            "install the package with pip, and import it from there and not from its source",
            name=engine.__name__,
        )
    return engine


class _MissingEngine:
    """The reference works without an engine, so only its use raises the ImportError."""

    def __getattr__(self, name: str) -> object:
        return getattr(_load_engine(), name)


if TYPE_CHECKING:
    from coinsolve import _core

    core = _core
else:
    try:
        core = _load_engine()
    except ImportError:
        core = _MissingEngine()


def _finish_imports() -> None:
    """A child that is forked while another thread imports a module would wait for it for ever."""
    for name, module in sys.modules.copy().items():
        if module and name.partition(".")[0] in _LOADED_LATE:
            importlib.import_module(name)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_finish_imports)


class DaskClient(Protocol):
    """As much of `dask.distributed.Client` as a search needs."""

    def get_executor(self) -> futures.Executor: ...


class Call:
    """One public call: its checked limits, its clock and its progress bar."""

    nodes = 0  # for progress: the engine's so far, to which an executor's may be added
    _end_of_grace = math.inf
    _forecast: tuple[str, float] | None = None  # the engine's, for the stage that it reports
    _stage_start: Progress | None = None

    def __init__(
        self,
        timeout: float | None = None,
        memory: int | None = None,
        threads: int | None = None,
        progress: ProgressOption = None,
    ) -> None:
        self._start = time.perf_counter()
        self._timeout = math.inf if timeout is None else amount(timeout, "timeout", "seconds")
        self.memory = None if memory is None else int(amount(memory, "memory", "bytes"))
        self.threads = None if threads is None else whole_number(threads, "threads", 1, MAX_THREADS)
        self._bar: Bar | None = None
        self._listener: Callable[[Progress], object] | None = None
        if progress is True:
            self._bar = self._listener = Bar()
        elif callable(progress):
            self._listener = progress
        elif progress is not None and progress is not False:
            raise InputError(f"progress must be True, False or a callable, not {show(progress)}")

    def __enter__(self) -> Call:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar:
            self._bar.close()

    def seconds(self) -> float:
        return time.perf_counter() - self._start

    def seconds_left(self) -> float:
        return math.inf if self._timeout == math.inf else max(0.0, self._timeout - self.seconds())

    def is_past_grace(self) -> bool:
        """Work at hand may be wound up for a moment, from when the timeout is first noticed."""
        if self.seconds_left() > 0:
            return False
        self._end_of_grace = min(self._end_of_grace, self.seconds() + _GRACE_SECONDS)
        return self.seconds() >= self._end_of_grace

    def report(self, stage: str, done: int, total: int) -> None:
        """Tell the listener. The forecast is the engine's, or goes by the stage's pace so far."""
        if self._listener is None:
            return
        now, start = self.seconds(), self._stage_start
        left = self._forecast[1] if self._forecast and self._forecast[0] == stage else None
        if start is None or stage != start.stage or done < start.done:
            self._stage_start = Progress(stage, done, None, seconds=now)
        elif left is None and start.done < done <= total:
            left = (now - start.seconds) * (total - done) / (done - start.done)
        self._forecast = None
        self._listener(Progress(stage, done, total or None, self.nodes, now, left))

    def limits(
        self, report: Callable[[str, int, int], None] | None = None, *, always: bool = False
    ) -> core.Limits:
        """For one engine call. `report` may restate its steps before it calls `self.report`.

        Unless `always`, it is called only if the call has a listener.
        """
        defaults = _Defaults.latest
        if defaults is None or self._start > defaults.expires:
            defaults = _Defaults.latest = _Defaults()
        return core.Limits(
            self.seconds_left(),
            defaults.memory if self.memory is None else self.memory,
            min(self.threads or defaults.threads, defaults.most_threads),
            defaults.portable,
            _find_cache,
            self._engine_listener(report or self.report)
            if always or self._listener is not None
            else None,
        )

    def _engine_listener(self, report: Callable[[str, int, int], None]) -> Callable[..., None]:
        nodes_before = self.nodes

        def listen(stage: str, done: int, total: int, nodes: int, seconds_left: float) -> None:
            self.nodes = nodes_before + nodes
            self._forecast = None if seconds_left < 0 else (stage, seconds_left)
            report(stage, done, total)

        return listen


def release() -> None:
    """Free the tables that are kept in memory between calls. Stored tables stay on disk.

    Later searches load or build what they need again.
    """
    _Defaults.latest = None
    core.release()


class _Defaults:
    """What the machine allows. Asking it costs more than a quick search, so an answer is reused."""

    latest: _Defaults | None = None

    def __init__(self) -> None:
        self.expires = time.perf_counter() + _SECONDS_DEFAULTS_LAST
        self.memory, self.threads = _machine.default_memory(), _machine.usable_cores()
        self.most_threads = _machine.most_threads() or MAX_THREADS
        self.portable = os.environ.get("COINSOLVE_PORTABLE") == "1"


def _find_cache() -> tuple[str | None, int]:
    """The engine asks only once it needs the disk."""
    return _machine.cache_folder(), min(_machine.cache_cap(), _MOST_BYTES)


def amount(thing: float, name: str, unit: str) -> float:
    is_number = type(thing) in (int, float) or isinstance(thing, numbers.Real)
    if isinstance(thing, bool) or not is_number or not thing >= 0:
        raise InputError(f"{name} must be a number of {unit}, 0 or more, not {show(thing)}")
    return float(min(thing, _MOST_BYTES))


@contextlib.contextmanager
def holding(checkpoint: object) -> Iterator[core.Checkpoint | None]:
    """Deletes the file if its search has found the answer, and the block ends without an error.

    A checkpoint that an outer block holds is left to that one, which may still have to print.
    """
    if checkpoint is None or isinstance(checkpoint, core.Checkpoint):
        yield checkpoint
        return
    name = os.fsdecode(checkpoint) if isinstance(checkpoint, (str, bytes, os.PathLike)) else ""
    if not name or "\0" in name:
        raise InputError(f"checkpoint must be the path of a file, not {show(checkpoint)}")
    file = core.Checkpoint(os.path.realpath(name))  # a save would replace a link
    try:
        yield file
    except BaseException:
        file.close(False)
        raise
    file.close(True)
