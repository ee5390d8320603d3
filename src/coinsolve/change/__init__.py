"""Change Change: slide coins until the board mirrors top to bottom, or matches a target.

These arguments mean the same everywhere. `help(coinsolve)` describes `timeout`, `memory`, `threads`
and `progress`, sets of `coins`, and the errors that any call may raise.

board
    A `BoardLike`: a `Board`, text such as `"1 5 / 5 X"`, rows such as `[[1, 5], [5, 0]]`, or a flat
    list of cells. NumPy arrays count as lists, and 0 is the gap. A search on one board raises
    `UnsolvableError` if no moves lead to the goal.
boards
    An integer array of the shape `(n, rows, cols)` or `(n, cells)`, which is the fastest form, a
    data frame with a column for each cell, or any iterable of boards.
target
    The goal: a board, or `"sorted"` or `"gap-first"` for the coins in rising order with the gap
    last or first. Without one, the goal is a mirror, which needs an odd number of rows.
notation
    A `Notation` for moves. With `"cell"`, a move is the letter of the cell that a coin leaves. With
    `"coin"` or `"gap"`, it is the way that the coin or the gap goes: U, D, L or R. On a board of
    over 26 cells, `"cell"` means the same as `"coin"`.
coins, rows, cols
    A set of coins, and a shape that has one cell more than there are coins.
"""

from coinsolve import _naming
from coinsolve.change._batch import analyze_many, census, lower_bounds, solve_many, verify_many
from coinsolve.change._board import Board, BoardLike, Step
from coinsolve.change._deal import deal, shuffles
from coinsolve.change._notation import Notation
from coinsolve.change._results import Approximation, Batch, Census, Solution, Tally, Verification
from coinsolve.change._solve import (
    analyze,
    approximate,
    count_solutions,
    obstacle,
    prepare,
    solutions,
    solve,
)
from coinsolve.change._solve_file import solve_file

__all__ = [
    "Approximation",
    "Batch",
    "Board",
    "BoardLike",
    "Census",
    "Notation",
    "Solution",
    "Step",
    "Tally",
    "Verification",
    "analyze",
    "analyze_many",
    "approximate",
    "census",
    "count_solutions",
    "deal",
    "lower_bounds",
    "obstacle",
    "prepare",
    "shuffles",
    "solutions",
    "solve",
    "solve_file",
    "solve_many",
    "verify_many",
]

_naming.publish(__name__)
