"""Good solutions in a given time, counting solutions, and boards to order.

To see how good the solutions are:

    python -c "from bench.cases.puzzles import report; report(threads=1)"
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

import coinsolve
from bench.cases.case import QUICK, Case, Counted, Limits
from bench.cases.inputs import COINS_5X4, FIFTEEN
from coinsolve import change

# Shortest solutions of random 24-puzzles take hours to find. On the 50 that Korf and Felner solved
# (2002) they exceed the Manhattan distance by this much on average, which gives the total for
# another 50 to within about 1%.
MEAN_EXCESS = 25.28
MOST_TIMES_THE_SHORTEST = {0.1: 1.20, 1: 1.07}  # by the seconds for a board


def twenty_fours() -> np.ndarray:
    return change.deal(50, range(1, 25), 5, 5, target="gap-first", seed=1)


def estimate_shortest(boards: np.ndarray) -> float:
    rows, cols = np.indices((5, 5))
    manhattan = (abs(boards // 5 - rows) + abs(boards % 5 - cols))[boards > 0].sum()
    return float(manhattan + MEAN_EXCESS * len(boards))


def approximations(boards: Any, seconds: float, limits: Limits) -> list[change.Approximation]:
    return [change.approximate(b, target="gap-first", timeout=seconds, **limits) for b in boards]


def percent_past_the_target(seconds: float) -> Callable[[Any, Limits], Counted]:
    def run(boards: Any, limits: Limits) -> Counted:
        found = approximations(boards, seconds, limits)
        ratio = sum(each.length for each in found) / estimate_shortest(boards)
        missed_by = max(0, math.ceil(100 * (ratio - MOST_TIMES_THE_SHORTEST[seconds])))
        return missed_by, sum(each.nodes for each in found)

    return run


def every_shuffle() -> list[change.Board]:
    return [change.Board(cells) for cells in change.shuffles()]


def count_each(boards: Any, limits: Limits) -> Counted:
    return sum(change.count_solutions(board, **limits) for board in boards), 0


def solve_each(boards: Any, limits: Limits) -> Counted:
    return sum(change.solve(board, **limits).length for board in boards), 0


def deal_twenty(*setup: Any, **order: Any) -> Callable[[Any, Limits], Counted]:
    """The answer stands for the boards that the seed gives."""

    def run(_: Any, limits: Limits) -> Counted:
        return int(change.deal(20, *setup, **order, seed=1, **limits)[:, 0].sum()), 0

    return run


CASES = [
    Case("approximate-0.1s", percent_past_the_target(0.1), twenty_fours, 0),
    Case("approximate-1s", percent_past_the_target(1), twenty_fours, 0),
    Case("shuffles-count-loop", count_each, every_shuffle, 62_634, QUICK, interpreted=True),
    Case("shuffles-solve-loop", solve_each, every_shuffle, 392_362, QUICK, interpreted=True),
    Case("deal-3x4-19", deal_twenty(length=19), tuple, 348, QUICK),
    Case("deal-5x4-3", deal_twenty(COINS_5X4, 5, 4, length=3), tuple, 646, QUICK),
    Case("deal-fifteen-30", deal_twenty(target=FIFTEEN, length=30), tuple, 376, QUICK),
]


def report(threads: int) -> None:
    boards = twenty_fours()
    for seconds in MOST_TIMES_THE_SHORTEST:
        coinsolve.release()
        found = approximations(boards, seconds, {"threads": threads})
        total = sum(each.length for each in found)
        ratio = total / estimate_shortest(boards)
        print(
            f"{seconds:g} s a board: {total:,} moves, about {ratio:.3f} times the shortest; "
            f"the slowest call took {max(each.seconds for each in found):.3f} s"
        )
