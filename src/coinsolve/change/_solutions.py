"""Every shortest solution of one board."""

from __future__ import annotations

from collections.abc import Iterator

from coinsolve._call import Call, ProgressOption, core
from coinsolve._errors import UnsolvableError
from coinsolve.change._board import BoardLike, as_puzzle
from coinsolve.change._solve import as_solvable, solve, why_unsolvable


def count_solutions(
    board: BoardLike,
    *,
    target: BoardLike | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> int:
    """Count the shortest solutions, without listing them.

    Args:
        board: A `Board`, its text, its rows or a flat list of its cells.
        target: A board, `"sorted"` or `"gap-first"`. Without one, the goal is a mirror.
        timeout, memory, threads, progress: The limits of the search; see `help(coinsolve)`.

    Returns:
        Their number. A solved board has one, of no moves.

    Raises:
        UnsolvableError: No moves lead to the goal.
        SearchLimitError: Time or memory ran out. No solution is shorter than its `lower_bound`.
        InputError: The board, the target or another argument is not valid.

    Example:
        >>> from coinsolve import change
        >>> change.count_solutions("1 5 1 1 / 1 5 5 5 / 10 10 25 X")
        12
    """
    with Call(timeout, memory, threads, progress) as call:
        start, goal = as_puzzle(board, target)
        count = core.change.find_solutions(start, goal, None, call.limits()).count()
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
    """List every shortest solution.

    The first costs as much as `solve`. The second needs a search that may be several times longer,
    which also finds the rest.

    Args:
        board: A `Board`, its text, its rows or a flat list of its cells.
        target: A board, `"sorted"` or `"gap-first"`. Without one, the goal is a mirror.
        timeout: Seconds for searching. The time that you take between solutions does not count.
        memory, threads, progress: The other limits of the search; see `help(coinsolve)`.

    Returns:
        An iterator over the solutions' moves, in alphabetical order.

    Raises:
        UnsolvableError: No moves lead to the goal.
        SearchLimitError: Time or memory ran out. The iterator raises this, and not the call.
        InputError: The board, the target or another argument is not valid.

    Example:
        >>> from coinsolve import change
        >>> list(change.solutions("X 1 / 1 1", target="sorted"))
        ['BD', 'CD']
    """
    Call(timeout, memory, threads, progress)
    start, goal = as_solvable(board, target)

    def search() -> Iterator[str]:
        first = solve(
            start, target=goal, timeout=timeout, memory=memory, threads=threads, progress=progress
        )
        yield first.moves
        seconds_left = None if timeout is None else max(0, timeout - first.seconds)
        with Call(seconds_left, memory, threads, progress) as call:
            found = core.change.find_solutions(start, goal, first.length, call.limits())
        yield from map(found.at, range(1, found.count()))

    return search()
