"""Maps work over an executor a slice at a time, for arrays, files and coalitions alike."""

import contextlib
import heapq
import math
import os
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, wait
from dataclasses import dataclass
from typing import Any, NamedTuple

from coinsolve import _machine
from coinsolve._call import Call, DaskClient
from coinsolve._checks import show, warn
from coinsolve._errors import InputError, SearchLimitError

TASK_SECONDS = 0.3
_POLL_SECONDS = 0.05
_CONNECT_SECONDS = 30
_GRACE_SECONDS = 0.1  # for tasks that meet the deadline to send what they have
_FEWEST_SLICES = 128  # so that the last tasks end at about the same time
# Dask pauses a worker at 80% of its limit, and Python with its libraries needs room too.
_SHARE_OF_DASK_WORKER = 1 / 4


class Done(NamedTuple):
    """What a task gives back. It may do only the first items of its slice."""

    result: Any
    items: int
    limit: SearchLimitError | None = None


Work = Callable[[Call], Done]
_LOST = Done(None, 0)


def map_slices(
    executor: Executor | DaskClient,
    call: Call,
    size: int,
    work_for: Callable[[int, int], Work],
    take: Callable[[int, Any], None],
    report: Callable[[int], None],
    is_wanted: Callable[[int], bool] = lambda start: True,
) -> None:
    """Runs `work_for(start, stop)` on slices of so many items, the earliest first.

    `take` gets each result with its slice's start, and `report` the count of items done. Slices
    grow or shrink to take a moment each. A task's limit is raised once the others have ended.
    """
    waiting, done, limit, items_a_task = [(0, size)] * bool(size), 0, None, 1
    with contextlib.closing(_Tasks(executor, call)) as tasks:
        while tasks.running or (waiting and not limit):
            while waiting and not limit and tasks.has_room():
                start, end = heapq.heappop(waiting)
                stop = min(end, start + items_a_task)
                if stop < end:
                    heapq.heappush(waiting, (stop, end))
                if is_wanted(start):
                    tasks.submit(work_for(start, stop), start, stop)
            for start, stop, outcome, seconds in tasks.wait():
                if outcome is not _LOST:
                    take(start, outcome.result)
                done += outcome.items
                limit = limit or outcome.limit
                if start + outcome.items < stop:
                    heapq.heappush(waiting, (start + outcome.items, stop))
                pace = outcome.items / max(seconds, 1e-6)
                items_a_task = 1 + int(min(pace * TASK_SECONDS, size / _FEWEST_SLICES))
            tasks.keep(is_wanted)
            report(done)
    if limit:
        raise limit


class _Tasks:
    """The tasks of one call."""

    def __init__(self, executor: Executor | DaskClient, call: Call) -> None:
        if hasattr(executor, "get_executor"):
            executor = executor.get_executor()
        if not hasattr(executor, "submit"):
            raise InputError(f"executor must be an Executor or a Dask Client, not {show(executor)}")
        if type(executor).__name__ == "InterpreterPoolExecutor":
            raise InputError("the engine cannot load in a subinterpreter; use threads or processes")
        self.running: dict[Future[Any], tuple[int, int]] = {}
        self._dropped: list[Future[Any]] = []
        self._executor: Executor = executor
        self._call = call
        self._workers: int | None = getattr(executor, "_max_workers", None)  # of a local pool
        self._on_dask = type(executor).__module__.startswith("distributed.")
        self._stop_file = ""
        with contextlib.suppress(FileNotFoundError):  # no folder can be written to
            self._stop_file = os.path.join(tempfile.gettempdir(), f"coinsolve-{uuid.uuid4()}")
        self._deadline = call.seconds() + call.seconds_left() + _GRACE_SECONDS

    def close(self) -> None:
        """Stops the tasks that have not ended."""
        self.keep(lambda start: False)
        if not all(future.done() for future in self._dropped):
            with contextlib.suppress(OSError):
                open(self._stop_file, "x").close()
            for future in self._dropped:
                future.add_done_callback(self._tidy_up)

    def _tidy_up(self, _: object) -> None:
        if all(future.done() for future in self._dropped):
            with contextlib.suppress(OSError):
                os.unlink(self._stop_file)

    def has_room(self) -> bool:
        """A cluster may be of any size, so it gets more tasks as the work proves long."""
        most = 2 * self._workers if self._workers else min(256, 8 + 16 * self._call.seconds())
        return len(self.running) < most

    def submit(self, work: Work, start: int, stop: int) -> None:
        call, memory = self._call, self._call.memory
        if self._workers and memory is None:
            memory = _machine.default_memory() // self._workers
        sent = time.time() if self._workers else None
        task = _Task(work, call.seconds_left(), sent, memory, call.threads or 1, self._stop_file)
        # Dask would give equal tasks one key, so that cancelling one would cancel the other.
        options = {"pure": False, "priority": -start} if self._on_dask else {}
        self.running[self._executor.submit(task.run, self._on_dask, **options)] = start, stop

    def wait(self) -> Iterator[tuple[int, int, Done, float]]:
        """The slices that have ended, with their seconds. It waits a moment for one."""
        wait(self.running, _POLL_SECONDS, FIRST_COMPLETED)
        # `wait` never reports the futures that a pool cancels as it shuts down.
        ended = [future for future in self.running if future.done()]
        if not ended and self._call.seconds() > self._deadline:
            raise SearchLimitError("the timeout passed before every task was done", limit="time")
        for future in ended:
            # Dask takes a result for an error, if its worker dies just as it is fetched.
            is_lost = getattr(future.exception(), "name", None) == "with_traceback"
            outcome, seconds, nodes = (_LOST, 0, 0) if is_lost else future.result()
            self._call.nodes += nodes
            yield *self.running.pop(future), outcome, seconds

    def keep(self, is_wanted: Callable[[int], bool]) -> None:
        for future, (start, _) in list(self.running.items()):
            if not is_wanted(start):
                del self.running[future]
                if not future.cancel():
                    self._dropped.append(future)


class _Unwanted(Exception):
    """The call that this task belongs to has ended."""


@dataclass(frozen=True)
class _Task:
    work: Work
    seconds: float
    sent: float | None  # by the wall clock, which only tasks on this machine share
    memory: int | None
    threads: int
    stop_file: str  # a pool has no line to its running tasks, but those here can see a file

    def run(self, on_dask: bool) -> tuple[Done, float, int] | None:
        """The work can be stopped whenever it reports progress to its call, as the engine does."""
        memory, worker = self.memory, sys.modules["distributed"].get_worker() if on_dask else None
        if worker and memory is None:
            share = (worker.memory_manager.memory_limit or math.inf) * _SHARE_OF_DASK_WORKER
            memory = min(share, _machine.default_memory()) // worker.state.nthreads

        def heed_stop(_: object) -> None:
            if os.path.exists(self.stop_file) or (worker and _is_cancelled(worker)):
                raise _Unwanted

        queued = time.time() - self.sent if self.sent else 0
        call = Call(max(0, self.seconds - queued), memory, self.threads, heed_stop)
        with contextlib.suppress(_Unwanted):
            heed_stop(None)
            return self.work(call), call.seconds(), call.nodes
        return None


def _is_cancelled(worker: Any) -> bool:
    """Dask cannot interrupt a task, but marks it when it is cancelled or its client is gone."""
    task = worker.state.tasks.get(worker.get_current_task())
    return task is None or task.state == "cancelled"


@contextlib.contextmanager
def dask_client(address: str, call: Call) -> Iterator[DaskClient]:
    """A client of a running cluster. A failure of the cluster becomes a ConnectionError."""
    if not (isinstance(address, str) and address.strip()):
        raise InputError(f"scheduler must be an address like tcp://host:8786, not {show(address)}")
    try:
        from distributed import Client, KilledWorker
        from distributed.comm import resolve_address
    except ImportError:
        raise InputError('a scheduler needs Dask: pip install "coinsolve[dask]"') from None
    try:
        resolve_address(address)  # a client that is given a bad one hangs as it closes
    except (OSError, ValueError) as error:
        raise InputError(f"cannot use the scheduler's address {show(address)}: {error}") from None
    patience = max(1, min(_CONNECT_SECONDS, call.seconds_left()))
    with Client(address, timeout=patience, set_as_default=False) as client:
        if not client.nthreads():
            warn(f"the cluster at {address} has no workers yet; waiting for one")
        try:
            yield client
        except KilledWorker as error:
            raise ConnectionError("the cluster's workers died on one task, repeatedly") from error
        except CancelledError as error:
            raise ConnectionError(f"lost the scheduler at {address}") from error
