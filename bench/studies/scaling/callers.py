"""How `solve` calls scale over two Python threads: `python -m bench.studies.scaling.callers`."""

import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from bench.cases.inputs import COINS_5X4
from coinsolve import change, fight

ROUNDS = 5

Workload = Callable[[], int]


def boards_job(count: int, *setup: object) -> Workload:
    grids = change.deal(count, *setup, seed=1).tolist()
    boards = [change.Board(grid) for grid in grids]
    return lambda: sum(change.solve(board, threads=1).length for board in boards)


def fight_job(count: int) -> Workload:
    position = fight.Position.start(3)
    return lambda: sum(
        fight.solve(position, team=(0,), threads=1).winners == (0,) for _ in range(count)
    )


JOBS = {
    "change.solve, 3 x 4": lambda: boards_job(20_000),
    "change.solve, 5 x 4": lambda: boards_job(2000, COINS_5X4, 5, 4),
    "fight.solve, 3 players": lambda: fight_job(500),
}


def seconds_for_both(pool: ThreadPoolExecutor, jobs: list[Workload], answer: int) -> float:
    start = time.perf_counter()
    if list(pool.map(lambda job: job(), jobs)) != [answer] * len(jobs):
        raise SystemExit("a wrong answer")
    return time.perf_counter() - start


def main() -> None:
    gil = "on" if getattr(sys, "_is_gil_enabled", lambda: True)() else "off"
    print(f"Python {sys.version.split()[0]}, GIL {gil}")
    print(f"{'speed on two threads / one':28}  median  lowest  highest")
    with ThreadPoolExecutor(1) as one, ThreadPoolExecutor(2) as two:
        for name, make_job in JOBS.items():
            jobs = [make_job(), make_job()]
            answer = jobs[0]()  # builds the tables too
            gains = [
                seconds_for_both(one, jobs, answer) / seconds_for_both(two, jobs, answer)
                for _ in range(ROUNDS)
            ]
            print(f"{name:28}{statistics.median(gains):8.2f}{min(gains):8.2f}{max(gains):9.2f}")


if __name__ == "__main__":
    main()
