"""Draws saved benchmark runs: a row for each case, and a dot for each run."""

import argparse
import json
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

MOST_RUNS = 10


def draw(runs: list[dict[str, Any]]) -> Figure:
    runs = sorted(runs, key=lambda run: run["datetime"])[-MOST_RUNS:]
    names = list(dict.fromkeys(case["param"] for run in runs for case in run["benchmarks"]))
    figure = Figure(figsize=(9, 1.5 + 0.24 * len(names) + 0.2 * len(runs)), layout="constrained")
    axes = figure.subplots()
    for number, run in enumerate(runs):
        stats = [case["stats"] for case in run["benchmarks"]]
        offset = 0.6 * (number + 0.5) / len(runs) - 0.3
        rows = [names.index(case["param"]) + offset for case in run["benchmarks"]]
        spread = [[s["median"] - s["min"] for s in stats], [s["max"] - s["median"] for s in stats]]
        axes.errorbar([s["median"] for s in stats], rows, xerr=spread, fmt="o", label=_label(run))
    axes.set(xscale="log", xlabel="seconds (median, with lowest and highest)")
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.grid(alpha=0.3)
    figure.legend(loc="outside upper center", frameon=False)
    return figure


def _label(run: dict[str, Any]) -> str:
    machine = run["machine_info"]
    return (
        f"{run['datetime'][:10]}, commit {run['commit_info']['id'][:7]}, "
        f"{machine['cpu'].get('brand_raw', 'unknown processor')}, "
        f"threads: {machine['coinsolve_threads']}"
    )


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="*", type=Path, help="default: the latest in .benchmarks/")
    parser.add_argument("--output", default=".benchmarks/chart.png")
    flags = parser.parse_args(arguments)
    paths = flags.runs or list(Path(".benchmarks").glob("*/*.json"))
    if not paths:
        raise SystemExit("there are no saved runs; make one with: python3 run.py bench")
    draw([json.loads(path.read_text()) for path in paths]).savefig(flags.output, dpi=100)
    print(f"wrote {flags.output}")


if __name__ == "__main__":
    main()
