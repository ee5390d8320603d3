"""Builds two commits, runs today's cases on each by turns, and prints the ratios of their times."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.cases import CASES, names_in
from bench.measure import ROOT, runner


def install(commit: str, folder: Path) -> str:
    """The Python of a new environment that has this commit installed."""
    revision = ["git", "rev-parse", "--verify", "--end-of-options", f"{commit}^{{commit}}"]
    found = subprocess.run(revision, cwd=ROOT, text=True, capture_output=True)
    if found.returncode:
        raise SystemExit(f"{commit} is not a commit")
    print(f"building {commit}", file=sys.stderr)
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    python = str(folder / ("Scripts" if os.name == "nt" else "bin") / "python")
    source = f"git+{ROOT.as_uri()}@{found.stdout.strip()}"
    subprocess.run([python, "-m", "pip", "install", "-q", source], check=True)
    return python


def time_ratios(name: str, old_python: str, new_python: str, rounds: int) -> list[float]:
    ratios = []
    with runner(name, python=old_python) as old, runner(name, python=new_python) as new:
        for round_number in range(rounds):
            order = (old, new) if round_number % 2 else (new, old)
            runs = {side: side.measure() for side in order}
            if any(run["answer"] != CASES[name].answer for run in runs.values()):
                raise SystemExit(f"{name}: a wrong answer")
            ratios.append(runs[new]["seconds"] / runs[old]["seconds"])
    return ratios


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old")
    parser.add_argument("new")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--case", action="append", choices=CASES, help="default: the quick set")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        old, new = install(flags.old, Path(folder, "old")), install(flags.new, Path(folder, "new"))
        print(f"{'new time / old time':26}  median  lowest  highest")
        for name in flags.case or names_in("quick"):
            ratios = time_ratios(name, old, new, max(1, flags.rounds))
            print(f"{name:26}{statistics.median(ratios):8.2f}{min(ratios):8.2f}{max(ratios):9.2f}")


if __name__ == "__main__":
    main()
