"""Fits the prices in `cost_model.hpp` to this machine: `python -m bench.studies.fit_costs`.

It times the build and the search of each affordable tier, for each of the `PUZZLES`.
"""

import argparse
import os
import re
import time
from pathlib import Path

import numpy as np

import coinsolve
from bench.cases.inputs import PUZZLES
from bench.studies.tiers import PRICES, engine_array, hooks, tiers_of, timed_search
from coinsolve._call import Call

HEADER = Path(__file__).parents[2] / "native/change/planner/cost_model.hpp"
BOARDS = 30
FEWEST_NODES = 20_000  # a shorter search is mostly overhead
STIFFNESS = 0.05  # keeps a price that the timings do not settle near its present value


def timed_build(array, tier: int) -> float:
    coinsolve.release()
    limits = Call(threads=1).limits()
    hooks.build_tier(array, 0, limits)  # which has no tables, and so only plans
    start = time.process_time()
    hooks.build_tier(array, tier, limits)
    return time.process_time() - start


def fit(work: np.ndarray, nanoseconds: np.ndarray, prices: np.ndarray) -> np.ndarray:
    """The prices with the least relative error. They are fitted as logarithms, to stay positive."""
    logs = np.zeros(len(prices))
    for _ in range(100):
        parts = work * prices * np.exp(logs)
        totals = parts.sum(axis=1)
        slopes = np.vstack([parts / totals[:, None], STIFFNESS**0.5 * np.eye(len(prices))])
        errors = np.concatenate([np.log(nanoseconds / totals), -(STIFFNESS**0.5) * logs])
        logs += 0.3 * np.linalg.lstsq(slopes, errors, rcond=None)[0]
    return prices * np.exp(logs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.3, help="for one build or search")
    seconds = parser.parse_args().seconds
    os.environ["COINSOLVE_CACHE"] = "off"
    prices = PRICES
    work, nanoseconds, powers = [], [], []
    for make_boards, _ in PUZZLES.values():
        array = engine_array(*make_boards(BOARDS))
        searches = []
        for tier, (build, node, strength) in enumerate(tiers_of(array)):
            if build @ prices > seconds * 1e9:
                continue
            spent = timed_build(array, tier)
            if build.any():
                work.append(build)
                nanoseconds.append(1e9 * spent)
            timed_search(array, tier, seconds)  # which pays for the pruning of moves
            spent, nodes, finished = timed_search(array, tier, seconds)
            if nodes >= FEWEST_NODES:
                work.append(node * nodes)
                nanoseconds.append(1e9 * spent)
            if nodes >= FEWEST_NODES and finished:
                searches.append((strength, np.log(nodes)))
        if len(searches) > 2:
            powers.append(-np.polyfit(*zip(*searches, strict=True), 1)[0])

    fitted = fit(np.array(work), np.array(nanoseconds), prices)
    listed = HEADER.read_text("utf-8").partition("Work step{")[2].partition("}")[0]
    for name, old, new in zip(re.findall(r"\.(\w+) =", listed), prices, fitted, strict=True):
        print(f".{name} = {new:.3g},  // now {old:.3g}")
    for label, each in (("present", prices), ("fitted", fitted)):
        error = np.median(np.abs(np.log(np.array(work) @ each / nanoseconds)))
        print(f"With the {label} prices, the median error is a factor of {np.exp(error):.2f}.")
    print(f"Nodes fall by powers from {min(powers):.2f} to {max(powers):.2f}.")


if __name__ == "__main__":
    main()
