"""Change Change: slide coins until the board mirrors top to bottom, or matches a target.

`BoardLike` is the type of whatever is taken as a board: a `Board`, text such as `"1 5 / 5 X"`, rows
such as `[[1, 5], [5, 0]]`, or a flat list of cells. NumPy arrays count as lists, and 0 is the gap.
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
