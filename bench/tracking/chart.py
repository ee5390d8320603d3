"""Draws the history as lines over commits, or saved benchmark runs as dots."""

import argparse
import json
import math
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from bench.tracking import history

MOST_RUNS = 10
MOST_COMMITS = 100
MOST_TICKS = 12
# Each figure, its heading, its unit, and what must be the same for two points to share a line.
COLUMNS = [("instructions", "instructions", "", "compiler"), ("seconds", "time", "s", "processor")]


def draw_history(entries: list[history.Entry], names: list[str] | None = None) -> Figure:
    """A row for each case. A commit's later entry replaces its earlier one, case by case."""
    commits = list(dict.fromkeys(entry["commit"] for entry in entries))[-MOST_COMMITS:]
    entries = [entry for entry in entries if entry["commit"] in commits]
    known = list(dict.fromkeys(name for entry in entries for name in entry["cases"]))
    if unknown := [name for name in names or () if name not in known]:
        raise SystemExit(f"the history has no case {unknown[0]}")
    names = names or known
    figure = Figure(figsize=(11, 1.4 + 1.4 * len(names)), layout="constrained")
    grid = figure.subplots(len(names), len(COLUMNS), squeeze=False)
    legend: dict[str, Any] = {}
    for name, row in zip(names, grid, strict=True):
        for (key, heading, unit, tool), axes in zip(COLUMNS, row, strict=True):
            lines: dict[str, dict[int, float]] = {}
            for entry in entries:
                if key in (case := entry["cases"].get(name, {})):
                    lines.setdefault(entry[tool], {})[commits.index(entry["commit"])] = case[key]
            if not lines:
                axes.set_axis_off()
                continue
            for label, points in lines.items():
                colour = legend[label].get_color() if label in legend else f"C{len(legend)}"
                (legend[label],) = axes.plot(list(points), list(points.values()), ".-", c=colour)
            highest = max(max(points.values()) for points in lines.values())
            axes.set(xlim=(-0.5, len(commits) - 0.5), ylim=(0, 1.15 * highest))
            axes.set_title(f"{name}: {heading}", loc="left", fontsize="medium")
            axes.yaxis.set_major_formatter(EngFormatter(unit))
            ticks = range(len(commits) - 1, -1, -math.ceil(len(commits) / MOST_TICKS))
            axes.set_xticks(ticks, [commits[tick][:7] for tick in ticks], fontsize=6)
            axes.grid(alpha=0.3)
    figure.legend(legend.values(), legend, loc="outside upper center", ncols=2, frameon=False)
    return figure


def draw_runs(runs: list[dict[str, Any]]) -> Figure:
    """A row for each case, and a dot for each run."""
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
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        help="a history (.jsonl) or saved runs; default: the history in .benchmarks/, or its runs",
    )
    parser.add_argument("--case", action="append", help="draw only this case of the history")
    parser.add_argument("--output", type=Path, default=Path(".benchmarks", "chart.png"))
    flags = parser.parse_args(arguments)
    paths = flags.files or list(Path(".benchmarks").glob("*/*.json"))
    if not flags.files and history.DEFAULT_PATH.exists():
        paths = [history.DEFAULT_PATH]
    if missing := [path for path in paths if not path.is_file()]:
        parser.error(f"there is no file {missing[0]}")
    if any(path.suffix == ".jsonl" for path in paths):
        if len(paths) > 1:
            parser.error("a history is drawn alone")
        entries = history.read(paths[0])
        if not entries:
            raise SystemExit("the history is empty; add to it with: python3 run.py record")
        figure = draw_history(entries, flags.case)
    elif flags.case:
        parser.error("--case needs a history")
    elif paths:
        figure = draw_runs([json.loads(path.read_bytes()) for path in paths])
    else:
        raise SystemExit("there is nothing to draw; first: python3 run.py record, or bench")
    flags.output.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(flags.output, dpi=100)
    print(f"wrote {flags.output}")


if __name__ == "__main__":
    main()
