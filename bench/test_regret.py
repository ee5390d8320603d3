"""How well the engine chooses its tables: its time over that of the best fixed tier, from cold."""

import contextlib
import time

import numpy as np
import pytest

import coinsolve
from bench.inputs import COINS_5X4, COINS_5X5, tile_boards
from coinsolve import _core, change
from coinsolve._engine import Call

MOST_REGRET = 1.5


def mirror(coins, rows, cols):
    return lambda count: (change.deal(count, coins, rows, cols, seed=1), None)


def tiles(rows, cols):
    target = change.Board(np.arange(rows * cols).reshape(rows, cols))
    return lambda count: (tile_boards(count, target, seed=1), target.cells)


def like_coins(coins, rows, cols):
    target = change.shuffles(coins, rows, cols, stop=1).ravel().tolist()
    return lambda count: (change.deal(count, coins, rows, cols, seed=1), target)


PUZZLES = {
    "3x4": (mirror("4x1,4x5,2x10,1x25", 3, 4), [1000, 100_000]),
    "3x5": (mirror("4x1,4x5,4x10,2x25", 3, 5), [100, 10_000, 200_000]),
    "3x5-pairs": (mirror(sorted([*range(1, 8)] * 2), 3, 5), [10, 1000]),
    "7x2": (mirror("4x1,4x5,3x10,2x25", 7, 2), [10, 1000]),
    "5x4": (mirror(COINS_5X4, 5, 4), [1, 100, 10_000]),
    "5x5": (mirror(COINS_5X5, 5, 5), [1, 10, 100]),
    "eight": (tiles(3, 3), [100, 10_000]),
    "3x4-tiles": (tiles(3, 4), [10, 1000]),
    "fifteen": (tiles(4, 4), [1, 10, 100]),
    "4x4-four-kinds": (like_coins("4x1,4x5,4x10,3x25", 4, 4), [10, 1000]),
    "4x5-two-kinds": (like_coins("10x1,9x5", 4, 5), [1, 100]),
}
# One board says little, so the smallest jobs are run on so many boards in turn, each from cold.
FEWEST_BOARDS = 8


def seconds_from_cold(questions, tier, timeout=None):
    call = Call(timeout, threads=1)
    spent = 0.0
    for question in questions:
        coinsolve.release()
        start = time.process_time()
        _core.testing.change.solve_on_tier(*question, tier, call.limits())
        spent += time.process_time() - start
    return spent, call.seconds()


@pytest.mark.parametrize(
    ("puzzle", "count"), [(name, n) for name, (_, counts) in PUZZLES.items() for n in counts]
)
def test_regret(puzzle, count, monkeypatch, capsys, pytestconfig):
    if not pytestconfig.getoption("all"):
        pytest.skip("slow; pass --all")
    monkeypatch.setenv("COINSOLVE_CACHE", "off")
    boards, target = PUZZLES[puzzle][0](max(count, FEWEST_BOARDS))
    parts = np.split(boards, len(boards) // count)
    questions = [(*boards.shape[1:], part.ravel().tolist(), target) for part in parts]
    chosen, longest = min(seconds_from_cold(questions, None) for _ in range(2))
    fixed = {}
    costs = _core.testing.change.tier_seconds(*questions[0], Call().limits())
    for tier, cost in reversed(list(enumerate(costs))):
        if cost * len(parts) < 3 * chosen:
            with contextlib.suppress(coinsolve.SearchLimitError):
                fixed[tier], wall = seconds_from_cold(questions, tier, 1.2 * longest)
                longest = min(longest, wall)
    best = min(fixed, key=fixed.get, default=None)
    regret = chosen / fixed.get(best, chosen)
    line = f"{puzzle:16}{count:8,} boards{1e3 * chosen:9.1f} ms, {regret:.2f} of tier {best}"
    with capsys.disabled():
        print(f"\n{line}", end=" ")
    assert regret <= MOST_REGRET
