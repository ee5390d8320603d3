"""Fails when the committed baseline no longer holds. It compares counts, never times."""

import argparse
import contextlib
import json
import os
import platform
import sys
from pathlib import Path
from typing import Any

from bench.cases import CASES, names_in
from bench.measure import COUNTING, ROOT, runner
from bench.tracking.instructions import count_instructions
from coinsolve import _core

BASELINE = ROOT / "bench" / "baseline.json"
FORMAT = 1
INSTRUCTION_TOLERANCE = 0.03
MEMORY_TOLERANCE = 0.10
MEMORY_SLACK = 4 << 20  # two huge pages

Run = dict[str, Any]


def take_run() -> Run:
    names = names_in("gate")
    with contextlib.ExitStack() as stack:
        runners = {name: stack.enter_context(runner(name, COUNTING)) for name in names}
        cases = {name: runners[name].measure() for name in names}
        instructions = count_instructions({name: runners[name].cache for name in names})
    for name, case in cases.items():
        del case["seconds"]
        case.update(instructions=instructions[name], interpreted=CASES[name].interpreted)
    fast = _core.has_fast_instructions and os.environ.get("COINSOLVE_PORTABLE") != "1"
    return {
        "format": FORMAT,
        "compiler": f"{_core.compiler}, {platform.machine()}, {'AVX2' if fast else 'portable'}",
        "python": sys.version,
        "cases": cases,
    }


def judge(baseline: Run, run: Run) -> tuple[list[str], list[str]]:
    """The failures, and remarks that are none."""
    old_cases, new_cases = baseline["cases"], run["cases"]
    failures = [f"{name}: missing or renamed" for name in old_cases if name not in new_cases]
    failures += [f"{name}: not in the baseline" for name in new_cases if name not in old_cases]
    remarks = [
        f"instruction counts{scope} cannot be compared: the baseline is from "
        f"{baseline[tool]}, and this run from {run[tool]}"
        for tool, scope in (("compiler", ""), ("python", " of call overhead"))
        if baseline[tool] != run[tool]
    ]
    for name in sorted(old_cases.keys() & new_cases.keys()):
        old, new = old_cases[name], new_cases[name]
        for key in ("answer", "nodes"):
            if old[key] != new[key]:
                failures.append(f"{name}: {key} changed from {old[key]:,} to {new[key]:,}")
        if new["memory"] > old["memory"] * (1 + MEMORY_TOLERANCE) + MEMORY_SLACK:
            failures.append(
                f"{name}: memory rose from {old['memory']:,} to {new['memory']:,} bytes"
            )
        tools = ["compiler", "python"] if old["interpreted"] else ["compiler"]
        change = new["instructions"] / old["instructions"] - 1
        if (
            all(baseline[tool] == run[tool] for tool in tools)
            and abs(change) > INSTRUCTION_TOLERANCE
        ):
            (failures if change > 0 else remarks).append(f"{name}: instructions {change:+.1%}")
    return failures, remarks


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--renew", action="store_true", help="make this run the baseline")
    parser.add_argument("--baseline", type=Path, default=BASELINE)
    parser.add_argument("--save", type=Path, help="also write this run's figures here")
    flags = parser.parse_args(arguments)

    run = take_run()
    text = json.dumps(run, indent=1) + "\n"
    if flags.save:
        flags.save.write_text(text)
    failures = [
        f"{name}: the answer {case['answer']:,} is wrong"
        for name, case in run["cases"].items()
        if case["answer"] != CASES[name].answer
    ]
    if flags.renew and not failures:
        flags.baseline.write_text(text)
    changes, remarks = judge(json.loads(flags.baseline.read_text()), run)
    failures += changes
    for line in [*(f"note: {remark}" for remark in remarks), *(f"FAIL: {f}" for f in failures)]:
        print(line)
    advice = "fails; if that is meant, renew it with --renew" if failures else "holds"
    print(f"The baseline of {len(run['cases'])} cases {advice}.")
    return int(bool(failures))


if __name__ == "__main__":
    raise SystemExit(main())
