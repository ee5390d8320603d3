"""Runs today's cases on two versions by turns, and prints the ratios of their times."""

import argparse
import math
import statistics

from bench.cases import CASES, names_in
from bench.tracking.builds import python_with
from bench.tracking.measure import CaseFailedError, runner


def time_ratios(
    name: str, old_python: str, new_python: str, rounds: int, threads: int = 1
) -> list[float]:
    ratios = []
    limits = {"threads": threads}
    with runner(name, limits, old_python) as old, runner(name, limits, new_python) as new:
        for round_number in range(rounds):
            order = (new, old) if round_number % 2 else (old, new)
            runs = {side: side.measure() for side in order}
            if any(run["answer"] != CASES[name].answer for run in runs.values()):
                raise SystemExit(f"{name}: a wrong answer")
            ratios.append(runs[new]["seconds"] / runs[old]["seconds"])
    return ratios


def verdict(ratios: list[float]) -> str:
    """A sign test: between equal versions, so lopsided a result comes at most one time in 20."""
    fewer = min(sum(ratio >= 1 for ratio in ratios), sum(ratio <= 1 for ratio in ratios))
    chance = 2 * sum(math.comb(len(ratios), i) for i in range(fewer + 1)) / 2 ** len(ratios)
    if chance > 0.05:
        return "within noise"
    return "faster" if statistics.median(ratios) < 1 else "slower"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for side in ("old", "new"):
        parser.add_argument(side, help="a commit, or the path of a Python that has coinsolve")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--threads", type=int, default=1, help="threads for each search")
    parser.add_argument("--case", action="append", choices=CASES, help="default: the quick set")
    flags = parser.parse_args(arguments)
    compared = 0
    with python_with(flags.old) as old, python_with(flags.new) as new:
        print(f"{'new time / old time':26}  median  lowest  highest")
        for name in flags.case or names_in("quick"):
            try:
                ratios = time_ratios(name, old, new, max(1, flags.rounds), flags.threads)
            except CaseFailedError as failure:
                if failure.python == new:
                    raise
                print(f"{name:26}  skipped: the old version cannot run it ({failure.cause})")
                continue
            median, lowest, highest = statistics.median(ratios), min(ratios), max(ratios)
            figures = f"{median:8.3f}{lowest:8.3f}{highest:9.3f}"
            print(f"{name:26}{figures}  {verdict(ratios)}", flush=True)
            compared += 1
    if not compared:
        raise SystemExit("nothing was compared")


if __name__ == "__main__":
    main()
