"""FIGHT!: play a coin, take less in change, and be the last with coins.

Seats count from 0. A ply is one player's turn. Coins are given as a list of values, or as text such
as `"4x1,3x5"` for four pennies and three nickels.
"""

from coinsolve import _naming
from coinsolve.fight._coalitions import coalitions
from coinsolve.fight._position import Move, Position, Rule
from coinsolve.fight._results import Advice, Coalitions, Outcome, Tabulation
from coinsolve.fight._solve import advise, analyze, best_line, solve, tabulate

__all__ = [
    "Advice",
    "Coalitions",
    "Move",
    "Outcome",
    "Position",
    "Rule",
    "Tabulation",
    "advise",
    "analyze",
    "best_line",
    "coalitions",
    "solve",
    "tabulate",
]

_naming.publish(__name__)
