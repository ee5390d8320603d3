"""The way into the compiled engine, and the keywords that every search takes."""

from __future__ import annotations

import functools
import math
import numbers
import os
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from coinsolve import _machine
from coinsolve._checks import show, whole_number
from coinsolve._errors import InputError
from coinsolve._progress import Bar, Progress

if TYPE_CHECKING:
    from coinsolve import _core

ProgressOption = bool | Callable[[Progress], object] | None

MAX_THREADS = 1024
_MOST_BYTES = 1 << 60
_LOOKS_A_SECOND = 200


class Call:
    """One public call: its checked limits, its clock and its progress bar.

    The compiled module is imported only where it is used, as the reference works without it.
    """

    def __init__(
        self,
        timeout: float | None = None,
        memory: int | None = None,
        threads: int | None = None,
        progress: ProgressOption = None,
    ) -> None:
        self._start = time.perf_counter()
        self._timeout = math.inf if timeout is None else _amount(timeout, "timeout", "seconds")
        self.memory = None if memory is None else int(_amount(memory, "memory", "bytes"))
        self.threads = None if threads is None else whole_number(threads, "threads", 1, MAX_THREADS)
        self._bar = Bar() if progress is True else None
        if not (progress is None or isinstance(progress, bool) or callable(progress)):
            raise InputError(f"progress must be True, False or a callable, not {show(progress)}")
        self._listener = progress if callable(progress) else self._bar

    def __enter__(self) -> Call:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar:
            self._bar.close()

    def seconds(self) -> float:
        return time.perf_counter() - self._start

    def seconds_left(self) -> float:
        return max(0.0, self._timeout - self.seconds())

    def report(self, stage: str, done: int, total: int) -> None:
        if self._listener is not None:
            self._listener(Progress(stage, done, total or None))

    def limits(self, report: Callable[[str, int, int], None] | None = None) -> _core.Limits:
        from coinsolve import _core

        memory, cores = _machine_defaults(int(self._start * _LOOKS_A_SECOND))
        return _core.Limits(
            self.seconds_left(),
            memory if self.memory is None else self.memory,
            self.threads or cores,
            os.environ.get("COINSOLVE_PORTABLE") == "1",
            _find_cache,
            None if self._listener is None else report or self.report,
        )


def release() -> None:
    """Free the tables that are kept in memory between calls. Stored tables stay on disk."""
    from coinsolve import _core

    _core.release()


@functools.lru_cache(maxsize=1)
def _machine_defaults(moment: int) -> tuple[int, int]:
    """Asking the system costs more than a quick search, so calls in one moment share the answer."""
    return _machine.default_memory(), _machine.usable_cores()


def _find_cache() -> tuple[str | None, int]:
    """The engine asks only once it needs the disk."""
    return _machine.cache_folder(), min(_machine.cache_cap(), _MOST_BYTES)


def _amount(thing: float, name: str, unit: str) -> float:
    if isinstance(thing, bool) or not isinstance(thing, numbers.Real) or not thing >= 0:
        raise InputError(f"{name} must be a number of {unit}, 0 or more, not {show(thing)}")
    return float(min(thing, _MOST_BYTES))
