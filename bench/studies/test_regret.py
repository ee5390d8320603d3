"""How well the engine chooses its tables: its time over that of the best fixed tier, from cold."""

import math

import numpy as np
import pytest

import coinsolve
from bench.cases.inputs import PUZZLES
from bench.studies.tiers import PRICES, engine_array, tiers_of, timed_search

MOST_REGRET = 1.5
ROUNDS = 3
UNNOTICED_SECONDS = 0.02  # for one job
# One board says little, so the smallest jobs are run on so many boards in turn, each from cold.
FEWEST_BOARDS = 8


def seconds_from_cold(arrays, tier, most=math.inf):
    """Infinite if that is more than `most`."""
    spent = 0.0
    for array in arrays:
        coinsolve.release()
        # The timeout goes by the clock, which runs ahead of the processor's time on a busy machine.
        seconds, _, finished = timed_search(array, tier, 2 * (most - spent))
        spent += seconds
        if not finished or spent > most:
            return math.inf
    return spent


@pytest.mark.parametrize(
    ("puzzle", "count"), [(name, n) for name, (_, counts) in PUZZLES.items() for n in counts]
)
def test_regret(puzzle, count, monkeypatch, capsys, pytestconfig):
    if not pytestconfig.getoption("all"):
        pytest.skip("slow; pass --all")
    monkeypatch.setenv("COINSOLVE_CACHE", "off")
    boards, target = PUZZLES[puzzle][0](max(count, FEWEST_BOARDS))
    arrays = [engine_array(part, target) for part in np.split(boards, len(boards) // count)]
    chosen = seconds_from_cold(arrays, None)
    fixed = {}
    for tier, (build, _, _) in reversed(list(enumerate(tiers_of(arrays[0])))):
        # One that is far slower than the engine's choice need not run to its end.
        most = min(3 * chosen, *fixed.values(), math.inf)
        if build @ PRICES * len(arrays) < 3e9 * most:
            fixed[tier] = seconds_from_cold(arrays, tier, most)
    best = min(fixed, key=fixed.get)
    assert math.isfinite(fixed[best]), "no fixed tier finished, so there is nothing to compare"
    # The machine's speed drifts, so the two that are compared are timed by turns.
    rounds = [[seconds_from_cold(arrays, tier) for tier in (None, best)] for _ in range(ROUNDS)]
    chosen, least = np.min(rounds, axis=0)
    regret = chosen / least
    line = f"{puzzle:16}{count:8,} boards{1e3 * chosen:9.1f} ms, {regret:.2f} of tier {best}"
    with capsys.disabled():
        print(f"\n{line}", end=" ")
    assert regret <= MOST_REGRET or (chosen - least) / len(arrays) < UNNOTICED_SECONDS
