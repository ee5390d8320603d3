"""Measures commits, and adds their times and instructions to the history."""

import argparse
import platform
import re
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

from bench.cases import CASES, names_in
from bench.tracking import history
from bench.tracking.builds import full_hash, git, python_with
from bench.tracking.counts import take_run
from bench.tracking.measure import CaseFailedError, runner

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


def unrecorded(path: Path) -> list[str]:
    """The commits between the last one recorded and the one checked out, oldest first."""
    recorded = {entry["commit"] for entry in history.read(path)} if path.exists() else set()
    newest_first = git("rev-list", "--first-parent", "HEAD").split()
    for count, commit in enumerate(newest_first):
        if commit in recorded:
            return newest_first[:count][::-1]
    return newest_first[:1]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commits", nargs="*", help="to build; default: the one checked out")
    parser.add_argument(
        "--catch-up", action="store_true", help="record every commit since the last one recorded"
    )
    parser.add_argument("--history", type=Path, default=history.DEFAULT_PATH)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--case", action="append", choices=CASES, help="default: the quick set")
    flags = parser.parse_args(arguments)
    if flags.commits and flags.catch_up:
        parser.error("--catch-up finds the commits itself")
    if not flags.commits and git("status", "--porcelain", "--", *SOURCES):
        raise SystemExit("the sources differ from the commit; commit them, or name a commit")
    if flags.commits:
        versions = {full_hash(commit): commit for commit in flags.commits}
    else:
        head = full_hash("HEAD")
        commits = unrecorded(flags.history) if flags.catch_up else [head]
        versions = {commit: sys.executable if commit == head else commit for commit in commits}
    names = flags.case or names_in("quick")
    for commit, version in versions.items():
        try:
            with python_with(version) as python:
                entry = measure(commit, python, names, max(1, flags.rounds))
        except (subprocess.CalledProcessError, SystemExit) as failure:
            if not flags.catch_up or version == sys.executable:
                raise
            # One broken commit must not keep all later ones out of the history.
            print(f"note: {commit[:7]} is skipped: {failure}", flush=True)
            continue
        history.append(flags.history, entry)
        print(f"added {commit[:7]} to {flags.history}", flush=True)


if __name__ == "__main__":
    main()
