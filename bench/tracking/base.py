"""Compares a change's instructions with those of its base, built by the same compiler."""

import json
import os

from bench.tracking.builds import full_hash, git
from bench.tracking.counts import Run, same_tools

HEADER = [
    "| case | nodes, base | nodes | instructions, base | instructions | change | |",
    "|---|--:|--:|--:|--:|--:|---|",
]


def renewed_since(base: str, baseline: Run) -> set[str]:
    """The cases whose baseline the change renews, and so accepts as they now are."""
    text = "" if os.path.isfile(base) else git("show", f"{full_hash(base)}:bench/baseline.json")
    old_cases = json.loads(text)["cases"] if text else baseline["cases"]
    return {name for name, case in baseline["cases"].items() if case != old_cases.get(name)}


def judge(base: Run, run: Run, renewed: set[str], tolerance: float) -> tuple[list[str], str]:
    """The failures, and a table in Markdown."""
    if not base["cases"]:
        return ["the base can run none of the cases"], ""
    failures, rows = [], []
    for name, new in run["cases"].items():
        old = base["cases"].get(name)
        if old is None:
            rows.append(f"| `{name}` | | {new['nodes']:,} | | {new['instructions']:,} | | new |")
            continue
        change = new["instructions"] / old["instructions"] - 1
        verdict = ""
        if not same_tools(base, run, new):
            verdict = "built with other tools"
        elif change > tolerance and name in renewed:
            verdict = "renewed"
        elif change > tolerance:
            verdict = "**fails**"
            failures.append(f"{name}: instructions {change:+.1%} against the base")
        counts = [f"{case[key]:,}" for key in ("nodes", "instructions") for case in (old, new)]
        rows.append(f"| `{name}` | {' | '.join(counts)} | {change:+.1%} | {verdict} |")
    return failures, "\n".join([*HEADER, *rows, ""])
