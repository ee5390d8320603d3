"""Every shortest solution of one board."""

from __future__ import annotations

from collections.abc import Iterator

from coinsolve._engine import Call, ProgressOption
from coinsolve._errors import SearchLimitError, UnsolvableError
from coinsolve._imports import core
from coinsolve.change._board import Board, BoardLike, as_puzzle
from coinsolve.change._solve import as_solvable, why_unsolvable


def count_solutions(
    board: BoardLike,
    *,
    target: BoardLike | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> int:
    """How many shortest solutions there are. A solved board has one, of no moves.

    Raises UnsolvableError, or SearchLimitError with a `lower_bound`.
    """
    with Call(timeout, memory, threads, progress) as call:
        start, goal = as_puzzle(board, target)
        count = _find_all(start, goal, core.change.Answers(1, False), call).count()
        if count == 0:
            raise UnsolvableError(why_unsolvable(start, goal))
        return count


def solutions(
    board: BoardLike,
    *,
    target: BoardLike | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> Iterator[str]:
    """The shortest solutions in alphabetical order. The first costs no more than `solve`.

    Bad or unsolvable boards are refused at once. `timeout` counts only the time spent searching.
    """
    Call(timeout, memory, threads, progress)
    start, goal = as_solvable(board, target)

    def search() -> Iterator[str]:
        first = core.change.Answers(1, True)
        with Call(timeout, memory, threads, progress) as call:
            target_cells = goal.cells if goal else None
            try:
                first.solve_list(
                    start.rows, start.cols, start.cells, target_cells, "auto", call.limits()
                )
            except SearchLimitError as error:
                (error.lower_bound,) = first.bounds()
                raise
            seconds_left = call.seconds_left()
        yield first.moves()[0] or ""
        with Call(seconds_left, memory, threads, progress) as call:
            found = _find_all(start, goal, first, call)
        yield from map(found.at, range(1, found.count()))

    return search()


def _find_all(
    start: Board, goal: Board | None, length: core.change.Answers, call: Call
) -> core.puzzles.Solutions:
    target_cells = goal.cells if goal else None
    try:
        return core.puzzles.find_solutions(
            start.rows, start.cols, start.cells, target_cells, length, call.limits()
        )
    except SearchLimitError as error:
        (error.lower_bound,) = length.bounds()
        raise
