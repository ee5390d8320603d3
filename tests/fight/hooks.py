"""The engine's test hooks, with the public types."""

import itertools

from coinsolve import _core
from coinsolve._call import Call
from coinsolve.fight import Move, Outcome
from coinsolve.fight._position import pack
from coinsolve.fight._solve import mask_of


def search(position, team=None, tactics=None, **limits):
    """As `solve`, but never by a tablebase, and with any other `tactics` changed."""
    chosen = _core.testing.fight.Tactics()
    for name, value in {"tablebase": False, **(tactics or {})}.items():
        setattr(chosen, name, value)
    (mask, plies, play), nodes = _core.testing.fight.solve(
        pack(position), mask_of(team), False, chosen, None, "", Call(**limits).limits()
    )
    winners = tuple(seat for seat in range(len(position.hands)) if mask >> seat & 1)
    return Outcome(winners, plies, play and Move(*play), nodes)


def teams_of(position):
    seats = range(len(position.hands))
    return [team for size in seats[1:] for team in itertools.combinations(seats, size)]
