"""Starting boards: every shuffle in order, or random ones."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator

from coinsolve import _machine
from coinsolve._call import Call, ProgressOption, core
from coinsolve._checks import as_seed, show, whole_number
from coinsolve._coins import Coins, as_coins
from coinsolve._errors import InputError
from coinsolve._naming import NDArray, np
from coinsolve.change._board import (
    Board,
    BoardLike,
    as_target,
    check_mirror_rows,
    from_cells,
    goal_for,
    shape_of,
)
from coinsolve.change._notation import MAX_CELLS, TOO_MANY_CELLS
from coinsolve.change._solve import why_unsolvable


class _Default(int):
    """A default that can be told from an equal number that the caller gave."""


class _DefaultText(str):
    """Likewise. Python may make one object of all equal plain strings."""


USUAL_COINS = _DefaultText("4x1,4x5,2x10,1x25")
USUAL_ROWS, USUAL_COLS = _Default(3), _Default(4)
MAX_LENGTH = 1000
MAX_WALK = 100_000
_BOARDS_AT_ONCE = 1 << 14


class Setup:
    """Coins, rising, that fill a shape but for one cell."""

    def __init__(self, coins: Coins, rows: int, cols: int) -> None:
        self.rows = whole_number(rows, "rows", 1, MAX_CELLS)
        self.cols = whole_number(cols, "cols", 1, MAX_CELLS)
        if (cells := self.rows * self.cols) > MAX_CELLS:
            raise InputError(TOO_MANY_CELLS)
        self.coins = as_coins(coins)
        if len(self.coins) != cells - 1:
            raise InputError(
                f"a {rows} x {cols} board takes {cells - 1} coins, not {len(self.coins)}; "
                "change the coins or the shape"
            )

    def count(self) -> int:
        repeats = math.prod(map(math.factorial, Counter(self.coins).values()))
        return math.factorial(len(self.coins)) // repeats

    def shuffle(self, place: int) -> Board:
        """The shuffle at a place in lexicographic order, which may be past 64 bits."""
        left, orders, cells = Counter(self.coins), self.count(), []
        for remaining in range(len(self.coins), 0, -1):
            for value, count in left.items():
                starting_so = orders * count // remaining
                if place < starting_so:
                    left[value] -= 1
                    cells.append(value)
                    orders = starting_so
                    break
                place -= starting_so
        return from_cells([*cells, 0], self.cols)

    def why_never_mirrored(self) -> str | None:
        """None if some arrangement of the coins is mirrored. The rows are odd in number."""
        odd = sum(count % 2 for count in Counter(self.coins).values())
        if odd < self.cols:
            return None
        return f"no shuffle of these coins can be mirrored: {why_unsolvable(self.shuffle(0), None)}"

    def empty_boards(self, count: int, advice: str) -> NDArray[np.int32]:
        if count * self.rows * self.cols * 4 > _machine.usable_memory() // 2:
            raise InputError(f"{show(count)} boards would take over half of the memory; {advice}")
        return np.empty((count, self.rows, self.cols), np.int32)


def shuffles(
    coins: Coins = USUAL_COINS,
    rows: int = USUAL_ROWS,
    cols: int = USUAL_COLS,
    *,
    start: int = 0,
    stop: int | None = None,
) -> NDArray[np.int32]:
    """List every arrangement of the coins with the gap in the last cell, in lexicographic order.

    They come as an array of the shape `(n, rows, cols)`, with 0 for the gap, which may take at most
    half of the machine's memory. `start` and `stop` pick a part of the list, as in a slice.

    Example:
        >>> from coinsolve import change
        >>> change.shuffles([1, 1, 5], 2, 2).tolist()
        [[[1, 1], [5, 0]], [[1, 5], [1, 0]], [[5, 1], [1, 0]]]
    """
    setup = Setup(coins, rows, cols)
    start = whole_number(start, "start", 0)
    end = setup.count() if stop is None else min(setup.count(), whole_number(stop, "stop", 0))
    boards = setup.empty_boards(max(0, end - start), "take a slice with start and stop")
    if len(boards):
        core.change.fill_shuffles(boards, setup.shuffle(start), Call().limits())
    return boards


def deal(
    n: int,
    coins: Coins = USUAL_COINS,
    rows: int = USUAL_ROWS,
    cols: int = USUAL_COLS,
    *,
    seed: int | None = None,
    target: BoardLike | None = None,
    length: int | None = None,
    walk: int | None = None,
    any_gap: bool = False,
    distinct: bool = False,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> NDArray[np.int32]:
    """Deal random boards, as an array of the shape `(n, rows, cols)` with 0 for the gap.

    The draw is uniform, except with a `walk`, or with a `length` in a game of over 4,194,304
    shuffles that has more than one row and column. There the boards come from random walks.

    Args:
        n: How many boards. Asking for more leaves the first ones as they were.
        seed: A number from 0 to 2**64 - 1. It gives the same boards everywhere, in every release.
        target: Deal only boards that can reach this board, `"sorted"` or `"gap-first"`. A board
            also supplies the coins and the shape, where those are not given. With a name, and a
            shape that the usual coins do not fill, the coins default to 1, 2, 3 and so on.
        length: Deal only boards whose shortest solution has this many moves.
        walk: Make each board by this many random moves from `target`, none of which undoes the
            last. The gap may end anywhere, and a shortest solution may be shorter.
        any_gap: Put the gap in any cell, and not always in the last.
        distinct: Deal no board twice.
        coins, rows, cols, timeout, memory, threads, progress: See `help(coinsolve.change)`.

    Raises:
        InputError: An argument is not valid, or too few such boards exist. A `length` is
            impossible, for example, if it is odd where every solution is even.
        SearchLimitError: Time or memory ran out, or 20,000 tries in a row gave no new board of
            that `length` or `walk`.

    Example:
        >>> from coinsolve import change
        >>> boards = change.deal(2, length=19, seed=1)
        >>> print(change.Board(boards[0]))
        1 1 1 1 / 10 5 10 25 / 5 5 5 X
    """
    with Call(timeout, memory, threads, progress) as call:
        setup, goal = _setup_and_goal(coins, rows, cols, target)
        if walk is not None:
            if length is not None:
                raise InputError("give a walk or a length, not both")
            if goal is None:
                raise InputError('a walk needs a target to start from, such as "sorted"')
            length, any_gap = whole_number(walk, "walk", 0, MAX_WALK), True
        elif length is not None:
            length = whole_number(length, "length", 0, MAX_LENGTH)
            if goal is None:
                check_mirror_rows(setup.rows)
        if goal is None and setup.rows % 2 and (reason := setup.why_never_mirrored()):
            raise InputError(reason)
        boards = setup.empty_boards(whole_number(n, "n", 0), "deal fewer at a time")
        order = (length, as_seed(seed), bool(any_gap), bool(distinct), walk is not None)
        core.change.deal(boards, setup.shuffle(0), goal, *order, call.limits())
        return boards


def as_texts(boards: NDArray[np.int32]) -> Iterator[str]:
    """Dealt boards as they print, without the cost of a `Board` for each."""
    for start in range(0, len(boards), _BOARDS_AT_ONCE):
        array = core.change.BoardArray()
        array.extend(boards[start : start + _BOARDS_AT_ONCE], "sorted")  # a goal for any shape
        yield from core.change.as_texts(array)


def _setup_and_goal(
    coins: Coins, rows: int, cols: int, target: BoardLike | None
) -> tuple[Setup, Board | None]:
    own_rows = None if rows is USUAL_ROWS else whole_number(rows, "rows", 1, MAX_CELLS)
    own_cols = None if cols is USUAL_COLS else whole_number(cols, "cols", 1, MAX_CELLS)
    checked = as_target(target, own_rows, own_cols)
    likely_rows, likely_cols = shape_of(checked) or (USUAL_ROWS, USUAL_COLS)
    rows, cols = own_rows or likely_rows, own_cols or likely_cols
    if coins is USUAL_COINS and isinstance(checked, Board):
        coins = [value for value in checked.cells if value]
    elif coins is USUAL_COINS and checked and rows * cols != USUAL_ROWS * USUAL_COLS:
        coins = range(1, rows * cols)
    setup = Setup(coins, rows, cols)
    return setup, goal_for(setup.shuffle(0), checked) if checked else None
