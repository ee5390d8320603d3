"""Runs the engine on one fixed tier, for the studies of its planner."""

import time

import numpy as np

import coinsolve
from coinsolve import _core
from coinsolve._call import Call
from coinsolve.change import Board
from coinsolve.change._board_array import read_boards

hooks = _core.testing.change
PRICES = np.array(hooks.prices)


def engine_array(boards: np.ndarray, target) -> _core.change.BoardArray:
    array = _core.change.BoardArray()
    goal = None if target is None else Board(np.reshape(target, boards.shape[1:]))
    read_boards(boards, goal, Call(), array)
    return array


def tiers_of(array) -> list[tuple[np.ndarray, np.ndarray, float]]:
    """For each tier: the work of building it, the work of one node, and its strength."""
    return [
        (sum(map(np.array, builds), 0 * PRICES), np.array(node), strength)
        for builds, node, strength in hooks.tier_work(array, Call().limits())
    ]


def timed_search(array, tier: int | None, timeout: float | None = None) -> tuple[float, int, bool]:
    """The seconds, the nodes and whether it finished. Tier None lets the engine pick."""
    reports = []
    start = time.process_time()
    try:
        hooks.solve_on_tier(array, tier, Call(timeout, threads=1, progress=reports.append).limits())
        finished = True
    except coinsolve.SearchLimitError:
        finished = False
    return time.process_time() - start, reports[-1].nodes if reports else 0, finished
