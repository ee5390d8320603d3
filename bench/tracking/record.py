"""Measures commits, and adds their times and instructions to the history."""

import argparse
import platform
import re
import statistics
import sys
from pathlib import Path
from typing import Any

from bench.cases import CASES, names_in
from bench.measure import CaseFailedError, runner
from bench.tracking import history
from bench.tracking.builds import full_hash, git, python_with
from bench.tracking.counts import take_run

SOURCES = ["CMakeLists.txt", "native", "pyproject.toml", "src"]


def processor() -> str:
    listing = Path("/proc/cpuinfo")
    names = re.findall(r"model name\s*: (.*)", listing.read_text()) if listing.exists() else []
    return names[0] if names else platform.machine()


def time_case(name: str, python: str, rounds: int) -> dict[str, Any]:
    print(f"timing {name}", file=sys.stderr, flush=True)
    with runner(name, python=python) as case:
        runs = [case.measure() for _ in range(rounds)]
    if any(run["answer"] != CASES[name].answer for run in runs):
        raise SystemExit(f"{name}: a wrong answer")
    return {
        key: statistics.median(run[key] for run in runs) for key in ("seconds", "nodes", "memory")
    }


def measure(commit: str, python: str, names: list[str], rounds: int) -> history.Entry:
    cases = {}
    for name in names:
        try:
            cases[name] = time_case(name, python, rounds)
        except CaseFailedError as failure:
            print(f"note: {name} is skipped: {commit[:7]} cannot run it ({failure.cause})")
    if not cases:
        raise SystemExit(f"{commit[:7]} can run none of the cases")
    counted = take_run([name for name in names_in("gate") if name in cases], python)
    for name, case in counted["cases"].items():
        cases[name]["instructions"] = case["instructions"]
    return {
        "commit": commit,
        "committed": int(git("show", "--no-patch", "--format=%ct", commit)),
        "ancestors": int(git("rev-list", "--count", commit)) - 1,
        "processor": processor(),
        "compiler": counted["compiler"],
        "python": counted["python"],
        "cases": cases,
    }


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commits", nargs="*", help="to build; default: the one checked out")
    parser.add_argument("--history", type=Path, default=history.DEFAULT_PATH)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--case", action="append", choices=CASES, help="default: the quick set")
    flags = parser.parse_args(arguments)
    if not flags.commits and git("status", "--porcelain", "--", *SOURCES):
        raise SystemExit("the sources differ from the commit; commit them, or name a commit")
    versions = {full_hash(commit): commit for commit in flags.commits}
    for commit, version in (versions or {full_hash("HEAD"): sys.executable}).items():
        with python_with(version) as python:
            entry = measure(commit, python, flags.case or names_in("quick"), max(1, flags.rounds))
        history.append(flags.history, entry)
        print(f"added {commit[:7]} to {flags.history}", flush=True)


if __name__ == "__main__":
    main()
