"""One job of each kind that lasts long enough to be stopped."""

from coinsolve import change, fight
from coinsolve.fight import Position

FIFTEEN = " ".join(map(str, range(16)))
# The 24-puzzle turned half round: nobody waits for its answer.
ENDLESS = " ".join(map(str, range(24, -1, -1)))
ENDLESS_TARGET = " ".join(map(str, range(25)))
TWO_KINDS = "1 1 / " * 6 + "1 2 / " + "2 2 / " * 5 + "2 X"

LONG_JOBS = {
    "search": lambda **limits: change.solve(ENDLESS, target=ENDLESS_TARGET, **limits),
    "batch": lambda **limits: change.solve_many([ENDLESS] * 9, target=ENDLESS_TARGET, **limits),
    "census": lambda **limits: change.census("6x1,6x5,4x10,1x25", 3, 6, **limits),
    "prepare": lambda **limits: change.prepare(FIFTEEN, target=FIFTEEN, **limits),
    "count": lambda **limits: change.count_solutions(ENDLESS, target=ENDLESS_TARGET, **limits),
    "two kinds": lambda **limits: change.prepare(TWO_KINDS, target=TWO_KINDS, **limits),
    "team": lambda **limits: fight.solve(Position.start(6), team=(0, 1, 2), **limits),
    "duel": lambda **limits: fight.analyze(Position.start(2, "16x1,12x5,8x10,4x25"), **limits),
    "tabulate": lambda **limits: fight.tabulate(Position.start(2, "12x1,9x5,6x10,3x25"), **limits),
}
