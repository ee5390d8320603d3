"""Questions about one board."""

from __future__ import annotations

import math
import os
from collections import Counter
from collections.abc import Iterator
from typing import Any, Literal, get_args

from coinsolve._call import Call, ProgressOption, core, holding
from coinsolve._checks import one_of
from coinsolve._errors import SearchLimitError, UnsolvableError
from coinsolve.change._board import SORTING_HINT, Board, BoardLike, all_differ, as_puzzle, from_grid
from coinsolve.change._notation import Notation, as_notation, choices
from coinsolve.change._results import Approximation, Solution, with_start

Method = Literal["auto", "ida", "table"]
METHODS: tuple[Method, ...] = get_args(Method)

_APPROXIMATE_HINT = (
    "for a good solution in the time, use solve --approximate (in Python, change.approximate)"
)
_REASONS = {
    "fixed order": "in a single row or column the coins keep their order, "
    "and the goal needs another",
    "cyclic order": "on a 2 x 2 board the coins keep their order around the ring, "
    "and the target has another",
    "parity": "all coins differ, and the board has the wrong parity for the target",
}


def solve(
    board: BoardLike,
    *,
    target: BoardLike | None = None,
    method: Method = "auto",
    notation: Notation = "cell",
    checkpoint: str | os.PathLike[str] | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> Solution:
    """Find a shortest solution, with its `moves`, its `length` and the `final` board.

    Of several, it is always the one whose cells come first in the alphabet, or row by row, whatever
    the method, notation, threads or memory.

    Args:
        method: `"ida"` searches. `"table"` builds a table of every arrangement's distance from the
            goal, and takes at most 26 cells. `"auto"` picks whichever is cheaper.
        checkpoint: A file in which the search is saved as it goes and when it stops. If the file
            exists, the search goes on from it. It is deleted once the answer is known.
        board, target, notation, timeout, memory, threads, progress: See `help(coinsolve.change)`.

    Raises:
        UnsolvableError: No moves lead to the goal.
        SearchLimitError: Time or memory ran out. No solution is shorter than its `lower_bound`.
        InputError: An argument is not valid, or the checkpoint is damaged, is in use, is for
            another question or cannot be written.

    Example:
        >>> from coinsolve import change
        >>> change.solve("25 10 1 10 / 1 5 5 10 / 1 10 1 X").moves
        'HGCBAEFBCG'
        >>> change.solve([[1, 2, 3], [0, 4, 5]], target="sorted").length
        2
    """
    with Call(timeout, memory, threads, progress) as call:
        one_of(method, "method", METHODS)
        start, goal = as_puzzle(board, target)
        asked = (start, goal, method, as_notation(notation))
        try:
            if checkpoint is None:  # spares a quick search the cost of the `with`
                found = core.change.solve(*asked, None, call.limits())
            else:
                with holding(checkpoint) as file:
                    found = core.change.solve(*asked, file, call.limits())
        except SearchLimitError as error:
            if call.seconds_left() == 0:
                error.args = (f"{error}; {_APPROXIMATE_HINT}",)
            raise
        if found is None:
            raise UnsolvableError(why_unsolvable(start, goal))
        moves, final, nodes = found
        solution = Solution(moves, len(moves), from_grid(final), nodes, call.seconds())
        return with_start(solution, start, notation)


def approximate(
    board: BoardLike,
    *,
    target: BoardLike | None = None,
    notation: Notation = "cell",
    timeout: float | None = 1.0,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> Approximation:
    """Find a good solution in a given time, and prove a `lower_bound` on the shortest.

    It returns early once the solution is proved shortest. Running out of time is no error. The
    result depends on the clock, so two calls may differ.

    Args:
        timeout: Seconds to spend. Even 0 gives a solution, and None waits for a shortest one.
        board, target, notation, memory, threads, progress: See `help(coinsolve.change)`.

    Example:
        >>> from coinsolve import change
        >>> board = change.deal(1, range(1, 36), 6, 6, target="sorted", seed=1)[0]
        >>> found = change.approximate(board, target="sorted", timeout=0.05)
        >>> found.final.is_solved("sorted"), found.lower_bound < found.length
        (True, True)
    """
    with Call(timeout, memory, threads, progress) as call:
        start, goal = as_solvable(board, target)
        moves, final, lower_bound, nodes = core.change.approximate(
            start, goal, as_notation(notation), call.limits()
        )
        found = Approximation(
            moves=moves,
            length=len(moves),
            lower_bound=lower_bound,
            optimal=lower_bound == len(moves),
            final=from_grid(final),
            nodes=nodes,
            seconds=call.seconds(),
        )
        return with_start(found, start, notation)


def analyze(
    board: BoardLike,
    *,
    target: BoardLike | None = None,
    notation: Notation = "cell",
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> dict[str, int]:
    """Give each legal move the length of the shortest solution that starts with it.

    The best move comes first. The arguments and the errors are as for `solve`.

    Example:
        >>> from coinsolve import change
        >>> change.analyze("25 10 1 10 / 1 5 5 10 / 1 10 1 X")
        {'H': 10, 'K': 12}
    """
    with Call(timeout, memory, threads, progress) as call:
        start, goal = as_solvable(board, target)
        letters = choices(start.gap, start.rows, start.cols, as_notation(notation))
        if not letters:
            return {}
        after, answers = core.change.BoardArray(), core.change.Answers(len(letters), False)
        for place, letter in enumerate(letters):
            after.put(place, start.play(letter, notation=notation), goal)
        try:
            answers.solve(after, "auto", math.inf, 0, call.limits())
        except SearchLimitError as error:
            error.lower_bound = 0 if start.is_solved(goal) else 1 + min(answers.lower_bounds())
            raise
        lengths = answers.lengths(0, len(letters))
        ranked = sorted(zip(lengths, letters, strict=True), key=lambda pair: pair[0])
        return {letter: 1 + length for length, letter in ranked}


def prepare(
    board: BoardLike,
    *,
    target: BoardLike | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> list[dict[str, Any]]:
    """Build the strongest tables that fit `memory`, and store them on disk.

    Later searches with the same shape, coins and goal load them, in any process. The arguments are
    as for `solve`, and any board of that kind will do, if it has at most 26 cells.

    Returns:
        A dict for each table, with its `name`, its size in `bytes`, and whether it is `stored`.

    Example:
        >>> from coinsolve import change
        >>> tables = change.prepare("1 2 3 / 4 5 6 / 7 8 X", target="sorted")
        >>> sorted(tables[0])
        ['bytes', 'name', 'stored']
    """
    with Call(timeout, memory, threads, progress) as call:
        return core.change.prepare(*as_puzzle(board, target), call.limits())


def obstacle(board: BoardLike, *, target: BoardLike | None = None) -> str | None:
    """Say why a board cannot reach its goal, or give None if it can. It does not search.

    Example:
        >>> from coinsolve import change
        >>> change.obstacle("2 1 3 / 4 5 X", target="sorted")
        'all coins differ, and the board has the wrong parity for the target'
    """
    return why_unsolvable(*as_puzzle(board, target))


def count_solutions(
    board: BoardLike,
    *,
    target: BoardLike | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> int:
    """Count the shortest solutions, without listing them. A solved board has one, of no moves.

    The arguments and the errors are as for `solve`.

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
    notation: Notation = "cell",
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> Iterator[str]:
    """Iterate over the moves of every shortest solution, in the alphabetical order of their cells.

    The first costs as much as `solve`. The second needs a search that may be several times longer,
    which also finds the rest. The arguments and the errors are as for `solve`, but the iterator
    raises any `SearchLimitError`, and the time that you take between solutions does not count.

    Example:
        >>> from coinsolve import change
        >>> list(change.solutions("X 1 / 1 1", target="sorted"))
        ['BD', 'CD']
    """
    limits: dict[str, Any] = {"memory": memory, "threads": threads, "progress": progress}
    Call(timeout, **limits)  # to refuse a bad one now, and not in the iterator
    as_notation(notation)
    start, goal = as_solvable(board, target)

    def search() -> Iterator[str]:
        first = solve(start, target=goal, notation=notation, timeout=timeout, **limits)
        yield first.moves
        seconds_left = None if timeout is None else max(0, timeout - first.seconds)
        with Call(seconds_left, **limits) as call:
            found = core.change.find_solutions(start, goal, first.length, call.limits())
        yield from (found.at(place, start, notation) for place in range(1, found.count()))

    return search()


def as_solvable(board: BoardLike, target: BoardLike | None) -> tuple[Board, Board | None]:
    start, goal = as_puzzle(board, target)
    if reason := why_unsolvable(start, goal):
        raise UnsolvableError(reason)
    return start, goal


def why_unsolvable(board: Board, goal: Board | None) -> str | None:
    kind = core.change.obstacle(board, goal)
    if kind != "odd counts":
        return _REASONS.get(kind)
    odd = sum(count % 2 for count in Counter(filter(None, board.cells)).values())
    reason = (
        f"each value with an odd count needs a cell of the middle row, which has {board.cols - 1} "
        f"beside the gap, and there are {odd} such values"
    )
    return f"{reason}; {SORTING_HINT}" if all_differ(board) else reason
