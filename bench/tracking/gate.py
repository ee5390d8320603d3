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


def take_run(names: list[str]) -> Run:
    with contextlib.ExitStack() as stack:
        cases, caches = {}, {}
        for name in names:
            print(f"running {name}", file=sys.stderr, flush=True)
            case_runner = stack.enter_context(runner(name, COUNTING))
            cases[name], caches[name] = case_runner.measure(), case_runner.cache
        instructions = count_instructions(caches)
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
        change = new["instructions"] / old["instructions"] - 1
        if _same_tools(baseline, run, old) and abs(change) > INSTRUCTION_TOLERANCE:
            (failures if change > 0 else remarks).append(f"{name}: instructions {change:+.1%}")
    return failures, remarks


def _same_tools(baseline: Run, run: Run, case: dict[str, Any]) -> bool:
    tools = ["compiler", "python"] if case["interpreted"] else ["compiler"]
    return all(baseline[tool] == run[tool] for tool in tools)


def with_cases_renewed(baseline: Run, run: Run) -> Run:
    if not all(_same_tools(baseline, run, case) for case in run["cases"].values()):
        raise SystemExit("the baseline is from another compiler or Python, so renew all of it")
    return baseline | {"cases": baseline["cases"] | run["cases"]}


def only(names: list[str], run: Run) -> Run:
    return run | {"cases": {name: case for name, case in run["cases"].items() if name in names}}


def write(path: Path, run: Run) -> None:
    path.write_text(json.dumps(run, indent=1) + "\n")


def read(path: Path) -> Run:
    return json.loads(path.read_text())


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--case", action="append", choices=names_in("gate"), help="check or renew only this one"
    )
    parser.add_argument("--renew", action="store_true", help="make this run the baseline")
    parser.add_argument("--baseline", type=Path, default=BASELINE)
    parser.add_argument("--save", type=Path, help="also write this run's figures here")
    flags = parser.parse_args(arguments)

    run = take_run(list(dict.fromkeys(flags.case or names_in("gate"))))
    if flags.save:
        write(flags.save, run)
    failures = [
        f"{name}: the answer {case['answer']:,} is wrong"
        for name, case in run["cases"].items()
        if case["answer"] != CASES[name].answer
    ]
    if flags.renew and not failures:
        write(flags.baseline, with_cases_renewed(read(flags.baseline), run) if flags.case else run)
    baseline = read(flags.baseline)
    changes, remarks = judge(only(flags.case, baseline) if flags.case else baseline, run)
    failures += changes
    for line in [*(f"note: {remark}" for remark in remarks), *(f"FAIL: {f}" for f in failures)]:
        print(line)
    advice = "fails; if that is meant, renew it with --renew" if failures else "holds"
    scope = ", ".join(run["cases"]) if flags.case else f"{len(run['cases'])} cases"
    print(f"The baseline of {scope} {advice}.")
    return int(bool(failures))


if __name__ == "__main__":
    raise SystemExit(main())
