"""What is measured. Each case runs in a new process, with an empty cache unless it is warm.

The answers come from textbook solvers that share no code with coinsolve, but for the small game of
two against two, which both orders of moves confirm.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from bench.inputs import COINS_5X4, COINS_5X5, FIFTEEN, SAMPLE, hands, tile_boards
from coinsolve import change, fight, reference
from coinsolve.fight import Position

Limits = dict[str, int]
Counted = tuple[int, int]  # an answer, and the nodes that it took
Result = TypeVar("Result")
CALLS = 2000


@dataclass(frozen=True)
class Case:
    """`run(inputs(), limits)` is timed, and must give `answer`.

    `prepare` runs first in a process of its own, and leaves its tables in the cache.
    """

    name: str
    run: Callable[[Any, Limits], Counted]
    inputs: Callable[[], Any]
    answer: int
    sets: tuple[str, ...] = ()  # "quick", and "gate" for those that are fit for cachegrind
    prepare: Callable[[Any, Limits], object] | None = None
    interpreted: bool = False  # most of its instructions are Python's


def total_moves(**keywords: Any) -> Callable[[Any, Limits], Counted]:
    def run(boards: Any, limits: Limits) -> Counted:
        batch = change.solve_many(boards, **keywords, **limits)
        return int(batch.lengths.sum()), batch.nodes

    return run


def length(board: Any, limits: Limits, method: str = "auto") -> Counted:
    solution = change.solve(board, method=method, **limits)
    return solution.length, solution.nodes


def census_moves(census: change.Census) -> Counted:
    return sum(moves * count for moves, count in census.histogram.items()), census.nodes


def census(setup: Any, limits: Limits) -> Counted:
    return census_moves(change.census(*setup, **limits))


def plies(position: Position, limits: Limits) -> Counted:
    outcome = fight.solve(position, **limits)
    return outcome.plies or 0, outcome.nodes


def winning_teams(questions: list[tuple[Position, tuple[int, ...]]], limits: Limits) -> Counted:
    outcomes = [(team, fight.solve(position, team=team, **limits)) for position, team in questions]
    return sum(o.winners == team for team, o in outcomes), sum(o.nodes for _, o in outcomes)


def mover_wins(position: Position, limits: Limits) -> Counted:
    table = fight.tabulate(position, **limits)
    return int(table.mover_wins.sum()), table.nodes


def repeated(run: Callable[[Any, Limits], Counted]) -> Callable[[Any, Limits], Counted]:
    def run_often(inputs: Any, limits: Limits) -> Counted:
        answers, nodes = zip(*(run(inputs, limits) for _ in range(CALLS)), strict=True)
        return sum(answers), sum(nodes)

    return run_often


def with_memory(
    run: Callable[[Any, Limits], Result], memory: int
) -> Callable[[Any, Limits], Result]:
    return lambda inputs, limits: run(inputs, {**limits, "memory": memory})


def reference_length(board: Any, _: Limits) -> Counted:
    solution = reference.change.solve(board)
    return solution.length, solution.nodes


def reference_plies(position: Position, _: Limits) -> Counted:
    outcome = reference.fight.solve(position)
    return outcome.plies or 0, outcome.nodes


def prepare_mirror(boards: Any, limits: Limits) -> None:
    change.prepare(boards[0], **limits)


def prepare_fifteen(boards: Any, limits: Limits) -> None:
    change.prepare(boards[0], target=FIFTEEN, **limits)


def deal(count: int, coins: str, rows: int, cols: int) -> Callable[[], Any]:
    return lambda: change.deal(count, coins, rows, cols, seed=1)


def fifteen(count: int) -> Callable[[], Any]:
    return lambda: tile_boards(count, FIFTEEN, seed=1)


def duel(hand_count: int) -> Callable[[], Position]:
    return lambda: Position.start(2, hands(hand_count))


def lone_seats() -> list[tuple[Position, tuple[int, ...]]]:
    return [
        (Position.start(players), (seat,)) for players in range(3, 7) for seat in range(players)
    ]


QUICK, GATE = ("quick",), ("quick", "gate")
CENSUS_3X5, CENSUS_3X6 = ("4x1,4x5,4x10,2x25", 3, 5), ("6x1,6x5,4x10,1x25", 3, 6)
to_fifteen = total_moves(target=FIFTEEN)

# fmt: off
CASES = {case.name: case for case in [
    Case("change-calls", repeated(length), lambda: change.Board.parse(SAMPLE), 10 * CALLS, GATE,
         interpreted=True),
    Case("change-sample", length, lambda: SAMPLE, 10, QUICK),
    Case("change-sample-reference", reference_length, lambda: SAMPLE, 10, QUICK),
    Case("census-3x4", census, tuple, 392_362, GATE),
    Case("census-3x4-reference", lambda *_: census_moves(reference.change.census()), tuple,
         392_362),
    Case("census-3x5", census, lambda: CENSUS_3X5, 45_142_074, GATE),
    Case("census-3x6", census, lambda: CENSUS_3X6, 454_297_352),
    Case("table-3x5", partial(length, method="table"), lambda: deal(1, *CENSUS_3X5)()[0], 10, GATE),
    Case("shuffles-ida", total_moves(method="ida", moves=True), change.shuffles, 392_362, GATE),
    Case("shuffles-table", total_moves(method="table", moves=True), change.shuffles, 392_362, GATE),
    Case("5x4-100", total_moves(), deal(100, COINS_5X4, 5, 4), 2321, QUICK),
    Case("5x4-1000", total_moves(), deal(1000, COINS_5X4, 5, 4), 22_394, GATE),
    Case("5x4-10000", total_moves(), deal(10_000, COINS_5X4, 5, 4), 224_554),
    Case("5x5-1", total_moves(), deal(1, COINS_5X5, 5, 5), 32, QUICK),
    Case("5x5-100", total_moves(), deal(100, COINS_5X5, 5, 5), 2629, QUICK),
    Case("5x5-100-warm", total_moves(), deal(100, COINS_5X5, 5, 5), 2629, (), prepare_mirror),
    Case("fifteen-10", to_fifteen, fifteen(10), 516, GATE),
    Case("fifteen-100", to_fifteen, fifteen(100), 5266, QUICK),
    Case("fifteen-10-warm-64M", with_memory(to_fifteen, 64 << 20), fifteen(10), 516, GATE,
         with_memory(prepare_fifteen, 64 << 20)),
    Case("fifteen-100-warm", to_fifteen, fifteen(100), 5266, (), prepare_fifteen),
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
         lambda: [(Position.start(4, "2x1,2x5,1x10,1x25"), (1, 3))], 1, QUICK),
]}
# fmt: on


def names_in(which: str) -> list[str]:
    return [name for name, case in CASES.items() if which in (*case.sets, "all")]
