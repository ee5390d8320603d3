"""Change Change by breadth-first search."""

import time
from collections import Counter, deque
from collections.abc import Iterator

from coinsolve._coins import Coins
from coinsolve._errors import UnsolvableError
from coinsolve.change import Board, Census, Solution
from coinsolve.change._board import BoardLike, as_puzzle, check_mirror_rows, from_cells
from coinsolve.change._deal import USUAL_COINS, Setup
from coinsolve.change._notation import LETTERS
from coinsolve.change._results import MOST_HARDEST, summarize, with_start

__all__ = ["census", "count_solutions", "solutions", "solve"]

_Cells = tuple[int, ...]


def solve(board: BoardLike, *, target: BoardLike | None = None) -> Solution:
    """Find the alphabetically first shortest solution, as `coinsolve.change.solve` does.

    Example:
        >>> from coinsolve import reference
        >>> reference.change.solve("X 1 / 1 1", target="sorted").moves
        'BD'
    """
    began = time.perf_counter()
    start, goal = as_puzzle(board, target)
    # Boards leave the queue by length, and in alphabetical order within a length.
    paths = {start.cells: ""}
    queue = deque(paths)
    while queue:
        cells = queue.popleft()
        if _is_goal(cells, start.cols, goal):
            moves, final = paths[cells], from_cells(cells, start.cols)
            seconds = time.perf_counter() - began
            return with_start(Solution(moves, len(moves), final, len(paths), seconds), start)
        for letter, after in _slides(cells, start.cols):
            if after not in paths:
                paths[after] = paths[cells] + letter
                queue.append(after)
    raise UnsolvableError(f"none of the {len(paths):,} boards that can be reached is the goal")


def solutions(board: BoardLike, *, target: BoardLike | None = None) -> Iterator[str]:
    """List every shortest solution, as `coinsolve.change.solutions` does."""
    start, goal = as_puzzle(board, target)
    # The boards at each depth, down to the first layer that holds a goal.
    layers = [{start.cells}]
    seen = {start.cells}
    while not (ends := {cells for cells in layers[-1] if _is_goal(cells, start.cols, goal)}):
        layers.append(_neighbours(layers[-1], start.cols) - seen)
        seen |= layers[-1]
        if not layers[-1]:
            raise UnsolvableError(
                f"none of the {len(seen):,} boards that can be reached is the goal"
            )
    # Keep those that lead on to a goal.
    layers[-1] = ends
    for depth in reversed(range(len(layers) - 1)):
        layers[depth] &= _neighbours(layers[depth + 1], start.cols)

    def finish(cells: _Cells, moves: str) -> Iterator[str]:
        if cells in ends:
            yield moves
            return
        for letter, after in _slides(cells, start.cols):
            if after in layers[len(moves) + 1]:
                yield from finish(after, moves + letter)

    return finish(start.cells, "")


def count_solutions(board: BoardLike, *, target: BoardLike | None = None) -> int:
    """Count the shortest solutions, as `coinsolve.change.count_solutions` does."""
    return sum(1 for _ in solutions(board, target=target))


def census(coins: Coins = USUAL_COINS, rows: int = 3, cols: int = 4) -> Census:
    """Do as `coinsolve.change.census` does, by a search backward from every mirrored board."""
    began = time.perf_counter()
    setup = Setup(coins, rows, cols)
    check_mirror_rows(rows)
    distance = {cells: 0 for cells in _orders((0, *setup.coins)) if _is_mirrored(cells, cols)}
    queue = deque(distance)
    while queue:
        cells = queue.popleft()
        for _, after in _slides(cells, cols):
            if after not in distance:
                distance[after] = distance[cells] + 1
                queue.append(after)

    shuffles = [(*order, 0) for order in _orders(setup.coins)]
    solvable = [cells for cells in shuffles if cells in distance]
    histogram = dict(sorted(Counter(distance[cells] for cells in solvable).items()))
    hardest = [cells for cells in solvable if distance[cells] == max(histogram)]
    boards = [from_cells(cells, cols) for cells in hardest[:MOST_HARDEST]]
    return summarize(len(shuffles), histogram, boards, len(distance), time.perf_counter() - began)


def _is_goal(cells: _Cells, cols: int, goal: Board | None) -> bool:
    return cells == goal.cells if goal else _is_mirrored(cells, cols)


def _neighbours(boards: set[_Cells], cols: int) -> set[_Cells]:
    return {after for cells in boards for _, after in _slides(cells, cols)}


def _is_mirrored(cells: _Cells, cols: int) -> bool:
    rows = [cells[start : start + cols] for start in range(0, len(cells), cols)]
    return rows == rows[::-1]


def _slides(cells: _Cells, cols: int) -> Iterator[tuple[str, _Cells]]:
    gap = cells.index(0)
    for cell in sorted({gap - cols, gap - 1, gap + 1, gap + cols}):  # in one column some coincide
        in_line = cell // cols == gap // cols or cell % cols == gap % cols
        if 0 <= cell < len(cells) and in_line:
            after = list(cells)
            after[gap], after[cell] = after[cell], 0
            way = {-1: "R", 1: "L", -cols: "D", cols: "U"}[cell - gap]
            yield LETTERS[cell] if len(cells) <= len(LETTERS) else way, tuple(after)


def _orders(values: _Cells) -> Iterator[_Cells]:
    """Every different order of the values, lexicographically."""
    if not values:
        yield ()
    for first in sorted(set(values)):
        place = values.index(first)
        for rest in _orders(values[:place] + values[place + 1 :]):
            yield (first, *rest)
