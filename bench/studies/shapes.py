"""Times single boards of each shape and number of kinds, for the table in docs/limits.md.

Run it as `python -m bench.studies.shapes`. Each board is solved on one thread, from cold.
"""

import argparse
import math
import os
import statistics
import time

import coinsolve
from coinsolve import change

SHAPES = {
    "mirror": [(3, 4), (3, 7), (5, 4), (7, 3), (5, 5)],
    "sorted": [(3, 4), (4, 4), (5, 4), (7, 3), (5, 5)],
}
KINDS = [2, 3, 4, 6, None]  # the last is as many as the goal allows


def coins_for(goal: str, rows: int, cols: int, kinds: int | None) -> list[int]:
    """The kinds have counts as even as the goal allows."""
    pairs = rows // 2 * cols if goal == "mirror" else 0
    numbers = [*range(pairs), *range(rows * cols - 1 - pairs)]
    return [1 + number % (kinds or rows * cols) for number in numbers]


def seconds_from_cold(board: change.Board, target: str | None, timeout: float) -> float:
    coinsolve.release()
    start = time.perf_counter()
    try:
        change.solve(board, target=target, threads=1, timeout=timeout)
    except coinsolve.SearchLimitError:
        return math.inf
    return time.perf_counter() - start


def median_and_worst(boards: list, target: str | None, timeout: float) -> str:
    times: list[float] = []
    for board in boards:
        times.append(seconds_from_cold(board, target, timeout))
        if times.count(math.inf) > len(boards) / 2:
            return f"over {timeout:g}"
    median, worst = (f"{float(f'{t:.2g}'):g}" for t in (statistics.median(times), max(times)))
    return f"{median} / {worst}".replace("inf", f"over {timeout:g}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=5)
    parser.add_argument("--timeout", type=float, default=10)
    flags = parser.parse_args()
    os.environ["COINSOLVE_CACHE"] = "off"
    print("| goal | shape | " + " | ".join(f"{kinds or 'most'} kinds" for kinds in KINDS) + " |")
    print("|---" * (2 + len(KINDS)) + "|")
    for goal, shapes in SHAPES.items():
        target = None if goal == "mirror" else goal
        for rows, cols in shapes:
            cells = [goal, f"{rows} x {cols}"]
            for kinds in KINDS:
                coins = coins_for(goal, rows, cols, kinds)
                boards = change.deal(flags.boards, coins, rows, cols, target=target, seed=1)
                cells.append(median_and_worst(list(boards), target, flags.timeout))
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
