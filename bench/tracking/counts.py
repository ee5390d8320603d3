"""Takes the figures that are the same in every run: answers, nodes, memory and instructions."""

import contextlib
import json
import os
import platform
import subprocess
import sys
from typing import Any

from bench.cases import CASES
from bench.tracking.instructions import count_instructions
from bench.tracking.measure import COUNTING, ROOT, CaseFailedError, runner
from coinsolve import _core

FORMAT = 1

Run = dict[str, Any]


def take_run(names: list[str], python: str = sys.executable, *, is_old: bool = False) -> Run:
    """The cases that an old version cannot run are left out."""
    with contextlib.ExitStack() as stack:
        cases, caches = {}, {}
        for name in names:
            print(f"running {name}", file=sys.stderr, flush=True)
            try:
                case_runner = stack.enter_context(runner(name, COUNTING, python))
                cases[name], caches[name] = case_runner.measure(), case_runner.cache
            except CaseFailedError as failure:
                if not is_old:
                    raise
                print(f"note: {name} is skipped: this version cannot run it ({failure.cause})")
        instructions = count_instructions(caches, python)
    for name, case in cases.items():
        del case["seconds"]
        case.update(instructions=instructions[name], interpreted=CASES[name].interpreted)
    tools = subprocess.check_output([python, "-m", "bench.tracking.counts"], cwd=ROOT)
    return {"format": FORMAT, **json.loads(tools), "cases": cases}


def same_tools(old: Run, new: Run, case: dict[str, Any]) -> bool:
    """Whether this case's instructions can be compared between two runs."""
    tools = ["compiler", "python"] if case["interpreted"] else ["compiler"]
    return all(old[tool] == new[tool] for tool in tools)


def _tools() -> dict[str, str]:
    fast = _core.has_fast_instructions and os.environ.get("COINSOLVE_PORTABLE") != "1"
    return {
        "compiler": f"{_core.compiler}, {platform.machine()}, {'AVX2' if fast else 'portable'}",
        "python": sys.version,
    }


if __name__ == "__main__":
    print(json.dumps(_tools()))
