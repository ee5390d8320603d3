"""FIGHT. The answers come from textbook solvers that share no code with coinsolve, but for the
small game of two against two, which two orders of moves confirm.
"""

from collections.abc import Callable

from bench.cases.case import CALLS, GATE, QUICK, Case, Counted, Limits, repeated, with_memory
from bench.cases.inputs import hands
from coinsolve import fight, reference
from coinsolve.fight import Position


def plies(position: Position, limits: Limits) -> Counted:
    outcome = fight.solve(position, **limits)
    return outcome.plies or 0, outcome.nodes


def winning_teams(questions: list[tuple[Position, tuple[int, ...]]], limits: Limits) -> Counted:
    outcomes = [(team, fight.solve(position, team=team, **limits)) for position, team in questions]
    return sum(o.winners == team for team, o in outcomes), sum(o.nodes for _, o in outcomes)


def mover_wins(position: Position, limits: Limits) -> Counted:
    table = fight.tabulate(position, **limits)
    return int(table.mover_wins.sum()), table.nodes


def reference_plies(position: Position, _: Limits) -> Counted:
    outcome = reference.fight.solve(position)
    return outcome.plies or 0, outcome.nodes


def duel(hand_count: int) -> Callable[[], Position]:
    return lambda: Position.start(2, hands(hand_count))


def lone_seats() -> list[tuple[Position, tuple[int, ...]]]:
    return [
        (Position.start(players), (seat,)) for players in range(3, 7) for seat in range(players)
    ]


# fmt: off
CASES = [
    Case("fight-calls", repeated(plies), lambda: Position([[1], [1]]), CALLS, GATE,
         interpreted=True),
    Case("duel-1", plies, duel(1), 49, QUICK),
    Case("duel-1-reference", reference_plies, duel(1), 49),
    Case("duel-2", plies, duel(2), 139, GATE),
    Case("duel-2-search", with_memory(plies, 8 << 20), duel(2), 139, GATE),
    Case("duel-3", plies, duel(3), 263, QUICK),
    Case("tabulate-1", mover_wins, duel(1), 26_739, GATE),
    Case("lone-seats", winning_teams, lone_seats, 0, GATE),
    Case("two-against-two-small", winning_teams,
         lambda: [(Position.start(4, "2x1,2x5,1x10,1x25"), (1, 3))], 1, GATE),
]
# fmt: on
