"""FIGHT!: play a coin, take less in change, and be the last with coins.

Seats count from 0, and a ply is one player's turn. A `team` is the seats that play together against
the others; by default each seat plays alone. `help(coinsolve)` describes `timeout`, `memory`,
`threads` and `progress`, sets of `coins`, and the errors that any call may raise.
"""

from coinsolve import _naming
from coinsolve.fight._position import Move, Position, Rule
from coinsolve.fight._results import Advice, Coalitions, Outcome, Tabulation
from coinsolve.fight._solve import advise, analyze, best_line, coalitions, solve, tabulate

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
