"""Starting boards: every shuffle in order, or random ones."""

from __future__ import annotations

import math
import os
from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from coinsolve import _machine
from coinsolve._checks import show, whole_number
from coinsolve._coins import Coins, as_coins
from coinsolve._engine import Call
from coinsolve._errors import InputError
from coinsolve._imports import load_numpy
from coinsolve.change._board import Board, from_cells
from coinsolve.change._notation import MAX_CELLS, TOO_MANY_CELLS

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

USUAL_COINS = "4x1,4x5,2x10,1x25"


@dataclass(frozen=True)
class Setup:
    """Coins, rising, that fill a shape but for one cell."""

    coins: tuple[int, ...]
    rows: int
    cols: int

    @classmethod
    def checked(cls, coins: Coins, rows: int, cols: int) -> Setup:
        rows = whole_number(rows, "rows", 1, MAX_CELLS)
        cols = whole_number(cols, "cols", 1, MAX_CELLS)
        if rows * cols > MAX_CELLS:
            raise InputError(TOO_MANY_CELLS)
        values = as_coins(coins)
        if len(values) != rows * cols - 1:
            raise InputError(
                f"a {rows} x {cols} board takes {rows * cols - 1} coins, not {len(values)}; "
                "change the coins or the shape"
            )
        return cls(values, rows, cols)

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

    def empty_boards(self, count: int, advice: str) -> NDArray[np.int32]:
        load_numpy()
        import numpy as np

        if count * self.rows * self.cols * 4 > _machine.usable_memory() // 2:
            raise InputError(f"{show(count)} boards would take over half of the memory; {advice}")
        return np.empty((count, self.rows, self.cols), np.int32)


def shuffles(
    coins: Coins = USUAL_COINS,
    rows: int = 3,
    cols: int = 4,
    *,
    start: int = 0,
    stop: int | None = None,
) -> NDArray[np.int32]:
    """Every shuffle in lexicographic order, or those from `start` up to `stop`."""
    from coinsolve import _core

    setup = Setup.checked(coins, rows, cols)
    start = whole_number(start, "start", 0)
    end = setup.count() if stop is None else min(setup.count(), whole_number(stop, "stop", 0))
    boards = setup.empty_boards(max(0, end - start), "take a slice with start and stop")
    if len(boards):
        _core.change.fill_shuffles(boards, setup.shuffle(start).cells, None, Call().limits())
    return boards


def deal(
    n: int, coins: Coins = USUAL_COINS, rows: int = 3, cols: int = 4, *, seed: int | None = None
) -> NDArray[np.int32]:
    """`n` uniformly random shuffles. A seed gives the same ones everywhere, in every release."""
    from coinsolve import _core

    setup = Setup.checked(coins, rows, cols)
    if seed is None:
        seed = int.from_bytes(os.urandom(8), "little")
    seed = whole_number(seed, "seed", 0, 2**64 - 1)
    boards = setup.empty_boards(whole_number(n, "n", 0), "deal fewer at a time")
    _core.change.fill_shuffles(boards, [*setup.coins, 0], seed, Call().limits())
    return boards
