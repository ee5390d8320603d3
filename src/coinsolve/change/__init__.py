"""Change Change: slide coins until the board mirrors top to bottom, or matches a target."""

from coinsolve.change._board import Board
from coinsolve.change._bulk import solve_file, solve_many
from coinsolve.change._board import Board, Step
from coinsolve.change._bulk import solve_many
from coinsolve.change._census import census
from coinsolve.change._files._tally import Tally
from coinsolve.change._results import Batch, Census, Solution
from coinsolve.change._shuffles import deal, shuffles
from coinsolve.change._solve import analyze, obstacle, prepare, solve

__all__ = [
    "Batch",
    "Board",
    "Census",
    "Solution",
    "Tally",
    "Step",
    "analyze",
    "census",
    "deal",
    "obstacle",
    "prepare",
    "shuffles",
    "solve",
    "solve_file",
    "solve_many",
]
