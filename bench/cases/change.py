"""Shortest solutions of Change Change. Textbook solvers that share no code gave the answers, but
for the 24-puzzles, two kinds and many kinds, which an earlier release confirms with other tables.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from bench.cases.case import CALLS, GATE, QUICK, Case, Counted, Limits, repeated, with_memory
from bench.cases.inputs import (
    COINS_5X4,
    COINS_5X5,
    FIFTEEN,
    SAMPLE,
    SEVEN_PAIRS,
    TWENTY_FOUR,
    near_twenty_fours,
    tile_boards,
    twenty_four_puzzles,
)
from coinsolve import change, reference


def total_moves(**keywords: Any) -> Callable[[Any, Limits], Counted]:
    def run(boards: Any, limits: Limits) -> Counted:
        batch = change.solve_many(boards, **keywords, **limits)
        return int(batch.lengths.sum()), batch.nodes

    return run


def length(board: Any, limits: Limits, method: str = "auto") -> Counted:
    solution = change.solve(board, method=method, **limits)
    return solution.length, solution.nodes


def census_moves(census: change.Census) -> Counted:
    return sum(moves * count for moves, count in census.histogram.items()), census.nodes


def census(setup: Any, limits: Limits) -> Counted:
    return census_moves(change.census(*setup, **limits))


def reference_length(board: Any, _: Limits) -> Counted:
    solution = reference.change.solve(board)
    return solution.length, solution.nodes


def prepare_mirror(boards: Any, limits: Limits) -> None:
    change.prepare(boards[0], **limits)


def prepare_fifteen(boards: Any, limits: Limits) -> None:
    change.prepare(boards[0], target=FIFTEEN, **limits)


def deal(count: int, coins: str, rows: int, cols: int) -> Callable[[], Any]:
    return lambda: change.deal(count, coins, rows, cols, seed=1)


def fifteen(count: int) -> Callable[[], Any]:
    return lambda: tile_boards(count, FIFTEEN, seed=1)


def to_sorted(boards: Any, limits: Limits) -> Counted:
    cells = [*sorted(boards[0].ravel().tolist())[1:], 0]
    target = np.reshape(cells, boards[0].shape)
    return total_moves(target=target, moves=True)(boards, limits)


CENSUS_3X5, CENSUS_3X6 = ("4x1,4x5,4x10,2x25", 3, 5), ("6x1,6x5,4x10,1x25", 3, 6)
to_fifteen = total_moves(target=FIFTEEN)

# fmt: off
CASES = [
    Case("change-calls", repeated(length), lambda: change.Board.parse(SAMPLE), 10 * CALLS, GATE,
         interpreted=True),
    Case("change-sample", length, lambda: SAMPLE, 10, QUICK),
    Case("change-sample-reference", reference_length, lambda: SAMPLE, 10, QUICK),
    Case("census-3x4", census, tuple, 392_362, GATE),
    Case("census-3x4-reference", lambda *_: census_moves(reference.change.census()), tuple,
         392_362),
    Case("census-3x5", census, lambda: CENSUS_3X5, 45_142_074, GATE),
    Case("census-3x6", census, lambda: CENSUS_3X6, 454_297_352),
    Case("table-3x5", partial(length, method="table"), lambda: deal(1, *CENSUS_3X5)()[0], 10, GATE),
    Case("shuffles", total_moves(moves=True), change.shuffles, 392_362, GATE),
    Case("shuffles-ida", total_moves(method="ida", moves=True), change.shuffles, 392_362, GATE),
    Case("shuffles-table", total_moves(method="table", moves=True), change.shuffles, 392_362, GATE),
    Case("5x4-100", total_moves(), deal(100, COINS_5X4, 5, 4), 2321, QUICK),
    Case("5x4-1000", total_moves(), deal(1000, COINS_5X4, 5, 4), 22_394, GATE),
    Case("5x4-10000", total_moves(), deal(10_000, COINS_5X4, 5, 4), 224_554),
    Case("5x5-1", total_moves(), deal(1, COINS_5X5, 5, 5), 32, QUICK),
    Case("5x5-100", total_moves(), deal(100, COINS_5X5, 5, 5), 2629, QUICK),
    Case("5x5-100-warm", total_moves(), deal(100, COINS_5X5, 5, 5), 2629, (), prepare_mirror),
    Case("fifteen-10", to_fifteen, fifteen(10), 516, GATE),
    Case("fifteen-100", to_fifteen, fifteen(100), 5266, QUICK),
    Case("fifteen-10-warm-64M", with_memory(to_fifteen, 64 << 20), fifteen(10), 516, GATE,
         with_memory(prepare_fifteen, 64 << 20)),
    Case("fifteen-100-warm", to_fifteen, fifteen(100), 5266, (), prepare_fifteen),
    Case("twenty-four-10", total_moves(target=TWENTY_FOUR, moves=True), twenty_four_puzzles, 640),
    Case("twenty-four-near", total_moves(target=TWENTY_FOUR, moves=True), near_twenty_fours, 234,
         GATE),
    Case("many-kinds", total_moves(), deal(10, SEVEN_PAIRS, 3, 5), 191, GATE),
    Case("two-kinds-5x5", to_sorted, deal(1, "12x1,12x2", 5, 5), 62),
    Case("two-kinds-13x2", to_sorted, deal(1, "13x1,12x2", 13, 2), 124),
]
# fmt: on
