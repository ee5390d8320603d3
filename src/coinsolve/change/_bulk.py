"""Many boards at once."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from coinsolve._checks import one_of, show
from coinsolve._engine import Call, ProgressOption
from coinsolve._errors import InputError, SearchLimitError
from coinsolve._imports import late_import
from coinsolve.change._board import BoardLike, as_target
from coinsolve.change._results import Batch
from coinsolve.change._solve import METHODS

if TYPE_CHECKING:
    from concurrent.futures import Executor


def solve_many(
    boards: Iterable[BoardLike],
    *,
    target: BoardLike | None = None,
    method: str = "auto",
    moves: bool = False,
    executor: Executor | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> Batch:
    """Solve an array `(n, rows, cols)` or `(n, cells)`, a data frame of cells, or any boards.

    With an `executor`, slices of the batch become its tasks; `memory` and `threads` then hold
    for each task, and `threads` defaults to 1. SearchLimitError carries a `partial` batch.
    """
    with late_import:
        from coinsolve.change._batch_run import BatchRun

    with Call(timeout, memory, threads, progress) as call:
        one_of(method, "method", METHODS)
        if executor is not None and not hasattr(executor, "submit"):
            raise InputError(
                f"executor must be a concurrent.futures.Executor, not {show(executor)}"
            )
        run = BatchRun.of(boards, as_target(target), method, bool(moves), call)
        try:
            if executor is None:
                run.solve(call)
            else:
                with late_import:
                    from coinsolve.change._scatter import scatter

                scatter(run, executor, call)
        except SearchLimitError as error:
            error.partial = run.batch(call)
            raise
        return run.batch(call)
