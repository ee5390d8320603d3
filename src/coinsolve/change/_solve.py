"""Questions about one board."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from coinsolve._checks import one_of
from coinsolve._engine import Call, ProgressOption
from coinsolve._errors import SearchLimitError, UnsolvableError
from coinsolve.change._board import Board, BoardLike, as_board, as_target, check_goal, is_goal
from coinsolve.change._results import Solution

if TYPE_CHECKING:
    from coinsolve import _core

METHODS = ("auto", "ida", "table")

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
    method: str = "auto",
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> Solution:
    """The alphabetically first shortest solution.

    `method` is `ida` to search, `table` to look up in a full distance table, or `auto` for
    whichever is cheaper. Raises UnsolvableError, or SearchLimitError with a `lower_bound`.
    """
    with Call(timeout, memory, threads, progress) as call:
        one_of(method, "method", METHODS)
        start, goal = _solvable(board, target)
        answers = _search([start], goal, method, call, with_moves=True)
        (moves,) = answers.moves()
        assert moves is not None
        return Solution(moves, len(moves), start.play(moves), answers.nodes, call.seconds(), start)


def analyze(
    board: BoardLike,
    *,
    target: BoardLike | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> dict[str, int]:
    """For each legal move, the length of the shortest solution that starts with it; best first."""
    with Call(timeout, memory, threads, progress) as call:
        start, goal = _solvable(board, target)
        letters = start.legal_moves()
        if not letters:
            return {}
        try:
            answers = _search([start.play(letter) for letter in letters], goal, "auto", call)
        except SearchLimitError as error:
            error.lower_bound = 0 if is_goal(start, goal) else 1 + (error.lower_bound or 0)
            raise
        ranked = sorted(zip(answers.lengths(), letters, strict=True))
        return {letter: 1 + length for length, letter in ranked}


def prepare(
    board: BoardLike,
    *,
    target: BoardLike | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> None:
    """Build and store the strongest tables that fit `memory`, for this shape and these coins."""
    with Call(timeout, memory, threads, progress) as call:
        prepare_tables(as_board(board), as_target(target), call)


def prepare_tables(board: Board, target: Board | None, call: Call) -> list[tuple[str, int, bool]]:
    """Each table's name and size, and whether it is now on disk."""
    from coinsolve import _core

    check_goal(board, target)
    goal = target.cells if target else None
    return _core.change.prepare(board.rows, board.cols, board.cells, goal, call.limits())


def why_unsolvable(board: Board, target: Board | None) -> str | None:
    from coinsolve import _core

    obstacle = _core.change.obstacle(
        board.rows, board.cols, board.cells, target.cells if target else None
    )
    if obstacle != "odd counts":
        return _REASONS.get(obstacle)
    odd = sum(count % 2 for count in Counter(filter(None, board.cells)).values())
    return (
        f"each value with an odd count needs a cell of the middle row, which has {board.cols - 1} "
        f"beside the gap, and there are {odd} such values"
    )


def _solvable(board: BoardLike, target: BoardLike | None) -> tuple[Board, Board | None]:
    start, goal = as_board(board), as_target(target)
    check_goal(start, goal)
    if reason := why_unsolvable(start, goal):
        raise UnsolvableError(reason)
    return start, goal


def _search(
    boards: list[Board], target: Board | None, method: str, call: Call, *, with_moves: bool = False
) -> _core.change.Answers:
    from coinsolve import _core

    answers = _core.change.Answers(len(boards), with_moves)
    cells = [value for board in boards for value in board.cells]
    goal = target.cells if target else None
    try:
        answers.solve_list(boards[0].rows, boards[0].cols, cells, goal, method, call.limits())
    except SearchLimitError as error:
        error.lower_bound = answers.least_bound()
        raise
    return answers
