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
from coinsolve import _core
from coinsolve._call import Call

HEADER = Path(__file__).parents[2] / "native/change/planner/cost_model.hpp"
BOARDS = 30
FEWEST_NODES = 20_000  # a shorter search is mostly overhead
STIFFNESS = 0.05  # keeps a price that the timings do not settle near its present value


def timed_search(question: tuple, tier: int, timeout: float) -> tuple[float, int, bool]:
    """The nanoseconds and nodes of a search, and whether it finished."""
    reports = []
    start = time.process_time_ns()
    limits = Call(timeout, threads=1, progress=reports.append).limits()
    try:
        _core.testing.change.solve_on_tier(*question, tier, limits)
        finished = True
    except coinsolve.SearchLimitError:
        finished = False
    return time.process_time_ns() - start, reports[-1].nodes if reports else 0, finished


def timed_build(question: tuple, tier: int) -> float:
    """The search is stopped as it begins."""

    def stop(progress: coinsolve.Progress) -> None:
        if progress.stage == "boards":
            raise StopIteration

    coinsolve.release()
    start = time.process_time_ns()
    try:
        _core.testing.change.solve_on_tier(*question, tier, Call(threads=1, progress=stop).limits())
    except StopIteration:
        return time.process_time_ns() - start
    raise RuntimeError("the search never began")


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
    prices = np.array(_core.testing.change.prices)
    work, nanoseconds, powers = [], [], []
    for make_boards, _ in PUZZLES.values():
        boards, target = make_boards(BOARDS)
        question = (*boards.shape[1:], boards.ravel().tolist(), target)
        searches = []
        planning = timed_build(question, 0)  # the first tier has no tables
        tiers = _core.testing.change.tier_work(*question, Call().limits())
        for tier, (builds, node, strength) in enumerate(tiers):
            build = sum(map(np.array, builds), np.zeros(len(prices)))
            if build @ prices > seconds * 1e9:
                continue
            spent = timed_build(question, tier) - planning
            if builds and spent > planning:
                work.append(build)
                nanoseconds.append(spent)
            spent, nodes, finished = timed_search(question, tier, seconds)
            if nodes >= FEWEST_NODES:
                work.append(np.array(node) * nodes)
                nanoseconds.append(spent)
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
