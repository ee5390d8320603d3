"""How well the engine chooses its tables: its time over that of the best fixed tier, from cold."""

import contextlib
import time

import numpy as np
import pytest

import coinsolve
from bench.cases.inputs import PUZZLES
from coinsolve import _core
from coinsolve._call import Call

MOST_REGRET = 1.5
UNNOTICED_SECONDS = 0.02  # for one job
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
    assert regret <= MOST_REGRET or (chosen - fixed[best]) / len(parts) < UNNOTICED_SECONDS
