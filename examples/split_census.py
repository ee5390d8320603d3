"""Splits a census between processes. Each makes its own slice, so no boards are sent anywhere.

For a cluster, use `dask.distributed.Client(address).get_executor()` in place of the pool.
"""

from collections import Counter
from concurrent.futures import Executor, ProcessPoolExecutor

from coinsolve import change

SHUFFLES = 34_650
SLICE = 5000


def count_lengths(start: int) -> Counter[int]:
    boards = change.shuffles(start=start, stop=start + SLICE)
    return Counter(change.solve_many(boards, threads=1).lengths.tolist())


def split_census(executor: Executor) -> Counter[int]:
    return sum(executor.map(count_lengths, range(0, SHUFFLES, SLICE)), Counter())


if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        histogram = split_census(pool)
    moves = sum(length * count for length, count in histogram.items())
    print(f"{histogram.total():,} shuffles take {moves:,} moves")
