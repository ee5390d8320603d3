"""Fails when the committed baseline no longer holds. It compares counts, never times."""

import argparse
import json
from pathlib import Path

from bench.cases import CASES, names_in
from bench.tracking import base
from bench.tracking.builds import python_with
from bench.tracking.counts import Run, same_tools, take_run
from bench.tracking.measure import ROOT

BASELINE = ROOT / "bench" / "baseline.json"
INSTRUCTION_TOLERANCE = 0.03
MEMORY_TOLERANCE = 0.10
MEMORY_SLACK = 4 << 20  # two huge pages


def judge(baseline: Run, run: Run) -> tuple[list[str], list[str]]:
    """The failures, and remarks that are none."""
    old_cases, new_cases = baseline["cases"], run["cases"]
    failures = [f"{name}: missing or renamed" for name in old_cases if name not in new_cases]
    failures += [f"{name}: not in the baseline" for name in new_cases if name not in old_cases]
    remarks = [
        f"instruction counts{scope} cannot be compared with the baseline: it is from "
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
        if same_tools(baseline, run, old) and abs(change) > INSTRUCTION_TOLERANCE:
            (failures if change > 0 else remarks).append(f"{name}: instructions {change:+.1%}")
    return failures, remarks


def with_cases_renewed(baseline: Run, run: Run) -> Run:
    if not all(same_tools(baseline, run, case) for case in run["cases"].values()):
        raise SystemExit("the baseline is from another compiler or Python, so renew all of it")
    return baseline | {"cases": baseline["cases"] | run["cases"]}


def only(names: list[str], run: Run) -> Run:
    return run | {"cases": {name: case for name, case in run["cases"].items() if name in names}}


def write(path: Path, run: Run) -> None:
    path.write_text(json.dumps(run, indent=1) + "\n")


def read(path: Path) -> Run:
    return json.loads(path.read_text())


def check_against_base(version: str, run: Run, baseline: Run, summary: Path | None) -> list[str]:
    with python_with(version) as python:
        base_run = take_run(list(run["cases"]), python, is_old=True)
    renewed = base.renewed_since(version, baseline)
    failures, table = base.judge(base_run, run, renewed, INSTRUCTION_TOLERANCE)
    print(table)
    if summary:
        with summary.open("a", encoding="utf-8") as file:
            print(table, file=file)
    return failures


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--case", action="append", choices=names_in("gate"), help="check or renew only this one"
    )
    parser.add_argument("--renew", action="store_true", help="make this run the baseline")
    parser.add_argument("--baseline", type=Path, default=BASELINE)
    parser.add_argument("--save", type=Path, help="also write this run's figures here")
    parser.add_argument("--base", help="also compare with this commit, or this Python's coinsolve")
    parser.add_argument("--summary", type=Path, help="append the table of --base to this file")
    flags = parser.parse_args(arguments)
    if flags.summary and not flags.base:
        parser.error("--summary needs --base")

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
    if flags.base:
        failures += check_against_base(flags.base, run, baseline, flags.summary)
    for line in [*(f"note: {remark}" for remark in remarks), *(f"FAIL: {f}" for f in failures)]:
        print(line)
    advice = "fails; if that is meant, renew it with --renew" if failures else "holds"
    scope = ", ".join(run["cases"]) if flags.case else f"{len(run['cases'])} cases"
    print(f"The baseline of {scope} {advice}.")
    return int(bool(failures))


if __name__ == "__main__":
    raise SystemExit(main())
