"""FIGHT!: play a coin, take less in change, and be the last with coins."""

from coinsolve.fight._position import Move, Position
from coinsolve.fight._results import Coalitions, Outcome, Tabulation
from coinsolve.fight._solve import analyze, best_line, coalitions, solve, tabulate

__all__ = [
    "Coalitions",
    "Move",
    "Outcome",
    "Position",
    "Tabulation",
    "analyze",
    "best_line",
    "coalitions",
    "solve",
    "tabulate",
]
