"""Boards generated from seeds."""

import random

import numpy as np

from bench.cases.walks import wander
from coinsolve import change
from coinsolve.change import Board
from coinsolve.change._solve import why_unsolvable

SAMPLE = "25 10 1 10 / 1 5 5 10 / 1 10 1 X"
FIFTEEN = Board(np.arange(16).reshape(4, 4))
TWENTY_FOUR = Board(np.arange(25).reshape(5, 5))
COINS_5X4 = "6x1,6x5,4x10,3x25"
COINS_5X5 = "8x1,6x5,6x10,4x25"
SEVEN_PAIRS = "2x1,2x2,2x3,2x4,2x5,2x6,2x7"


def tile_boards(count: int, target: Board, seed: int) -> np.ndarray:
    """Random boards of distinct coins that can reach `target`."""
    size = target.rows * target.cols
    cells = change.deal(count, range(1, size), 1, size, seed=seed).reshape(-1, size)
    for row in cells:
        if why_unsolvable(Board(row.reshape(target.rows, target.cols)), target):
            row[[0, 1]] = row[[1, 0]]
    return cells.reshape(count, target.rows, target.cols)


def twenty_four_puzzles() -> list[Board]:
    """Of some random walks, the first ten that end 60 to 70 moves away."""
    rng = random.Random(1)
    walks = [wander(TWENTY_FOUR, 88, rng) for _ in range(24)]
    return [walks[number] for number in (0, 2, 6, 14, 15, 16, 18, 19, 21, 23)]


def near_twenty_fours() -> list[Board]:
    rng = random.Random(1)
    return [wander(TWENTY_FOUR, 60, rng) for _ in range(5)]


def hands(count: int) -> str:
    """The coins of several usual FIGHT hands."""
    return f"{4 * count}x1,{3 * count}x5,{2 * count}x10,{count}x25"


def mirror(coins, rows, cols):
    return lambda count: (change.deal(count, coins, rows, cols, seed=1), None)


def tiles(rows, cols):
    target = change.Board(np.arange(rows * cols).reshape(rows, cols))
    return lambda count: (tile_boards(count, target, seed=1), target.cells)


def like_coins(coins, rows, cols):
    target = change.shuffles(coins, rows, cols, stop=1).ravel().tolist()
    return lambda count: (change.deal(count, coins, rows, cols, target="sorted", seed=1), target)


# Boards of many shapes, coins and numbers, by which the choice of tables is fitted and judged.
PUZZLES = {
    "3x4": (mirror("4x1,4x5,2x10,1x25", 3, 4), [1000, 100_000]),
    "3x5": (mirror("4x1,4x5,4x10,2x25", 3, 5), [100, 10_000, 200_000]),
    "3x5-pairs": (mirror(SEVEN_PAIRS, 3, 5), [10, 1000]),
    "7x2": (mirror("4x1,4x5,3x10,2x25", 7, 2), [10, 1000]),
    "5x4": (mirror(COINS_5X4, 5, 4), [1, 100, 10_000]),
    "5x5": (mirror(COINS_5X5, 5, 5), [1, 10, 100]),
    "eight": (tiles(3, 3), [100, 10_000]),
    "3x4-tiles": (tiles(3, 4), [10, 1000]),
    "fifteen": (tiles(4, 4), [1, 10, 100]),
    "4x4-four-kinds": (like_coins("4x1,4x5,4x10,3x25", 4, 4), [10, 1000]),
    "5x4-pairs": (mirror([*range(1, 9)] * 2 + [9, 10, 11], 5, 4), [1]),
    "6x3-three-kinds": (like_coins("6x1,6x5,5x10", 6, 3), [1, 10]),
    "4x5-two-kinds": (like_coins("10x1,9x5", 4, 5), [1, 100]),
}
