"""Work in bulk beside the search: checking moves, spelling them, and dealing walks.

`verify-many` should take a tenth of the time of `verify-loop`, and `eights-coin` at most 1.3 times
that of `eights-cell`. `deal-walks` should take under a second.
"""

from functools import partial
from typing import Any

from bench.cases.case import QUICK, Case, Counted, Limits
from bench.cases.change import total_moves
from coinsolve import change

EIGHT = change.Board.parse("1 2 3 / 4 5 6 / 7 8 X")
BOARDS = 50_000


def eights() -> Any:
    return change.deal(BOARDS, target=EIGHT, seed=1)


def eights_and_moves() -> tuple[Any, Any]:
    boards = eights()
    return boards, change.solve_many(boards, target=EIGHT, moves=True).moves


def verify_loop(inputs: Any, _: Limits) -> Counted:
    ends = (change.Board(board).play(moves) for board, moves in zip(*inputs, strict=True))
    return sum(board.is_solved(EIGHT) for board in ends), 0


def verify_many(inputs: Any, _: Limits) -> Counted:
    return int(change.verify_many(*inputs, target=EIGHT).solved.sum()), 0


def deal_walks(_: Any, limits: Limits) -> Counted:
    """The answer stands for the boards that the seed gives."""
    boards = change.deal(100_000, rows=4, cols=4, target="sorted", walk=50, seed=1, **limits)
    return int(boards[:, 0].sum()), 0


solve_eights = partial(total_moves, target=EIGHT, moves=True)

CASES = [
    Case("verify-loop", verify_loop, eights_and_moves, BOARDS, interpreted=True),
    Case("verify-many", verify_many, eights_and_moves, BOARDS, QUICK),
    Case("eights-cell", solve_eights(), eights, 1_106_628, QUICK),
    Case("eights-coin", solve_eights(notation="coin"), eights, 1_106_628, QUICK),
    Case("deal-walks", deal_walks, tuple, 1_975_592, QUICK),
]
