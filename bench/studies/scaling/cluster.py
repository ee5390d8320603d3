"""How a file scales from one Dask worker to two.

Run it as `python -m bench.studies.scaling.cluster [BOARDS]`.
"""

import io
import logging
import sys
import time

from distributed import Client, LocalCluster

from coinsolve import change

TARGET = "sorted"


def solve_on(workers: int, boards: str) -> tuple[float, str]:
    """The seconds, without the cluster's start, and the output."""
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with (
        LocalCluster(n_workers=workers, silence_logs=logging.ERROR, **options) as cluster,
        Client(cluster) as client,
    ):
        output, start = io.StringIO(), time.perf_counter()
        change.solve_file(io.StringIO(boards), output, target=TARGET, executor=client)
        return time.perf_counter() - start, output.getvalue()


def main(count: str = "17000") -> None:
    grids = change.deal(int(count), range(1, 16), 4, 4, seed=1, target=TARGET)
    change.prepare(grids[0], target=TARGET)
    boards = "".join(f"{change.Board(grid)}\n" for grid in grids)
    one, expected = solve_on(1, boards)
    two, output = solve_on(2, boards)
    if output != expected:
        raise SystemExit("the outputs differ")
    print(f"one worker {one:.1f} s, two workers {two:.1f} s: {one / two:.2f} times as fast")


if __name__ == "__main__":
    main(*sys.argv[1:])
