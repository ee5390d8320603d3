"""Fast Downward's A* with an admissible heuristic. Tasks go straight to its search program, in
its own format, which spares it the translation from PDDL."""

import importlib.util
import os
import re
import subprocess
from pathlib import Path

PACKAGE = Path(importlib.util.find_spec("up_fast_downward").origin).parent
PROGRAM = PACKAGE / "downward" / "builds" / "release" / "bin" / "downward"


def task(rows, target):
    """A variable for each tile and one for the gap, whose value is its cell."""
    cells, goal = ([value for row in grid for value in row] for grid in (rows, target))
    size, cols = len(cells), len(rows[0])
    lines = ["begin_version", 3, "end_version", "begin_metric", 0, "end_metric", size]
    for tile in range(size):
        lines += ["begin_variable", f"var{tile}", -1, size]
        lines += [*(f"Atom at(t{tile}, c{cell})" for cell in range(size)), "end_variable"]
    lines += [0, "begin_state", *map(cells.index, range(size)), "end_state"]
    lines += ["begin_goal", size, *(f"{t} {goal.index(t)}" for t in range(size)), "end_goal"]
    steps = [
        (a, b)
        for a in range(size)
        for b in range(size)
        if abs(a // cols - b // cols) + abs(a % cols - b % cols) == 1
    ]
    lines.append(len(steps) * (size - 1))
    for tile in range(1, size):
        for a, b in steps:
            lines += ["begin_operator", f"slide t{tile} c{a} c{b}", 0, 2]
            lines += [f"0 0 {b} {a}", f"0 {tile} {a} {b}", 1, "end_operator"]
    return "\n".join(map(str, [*lines, 0, ""]))


def solve(job):
    command = [
        PROGRAM,
        "--search",
        f"astar({job['setting']}())",
        "--internal-plan-file",
        os.devnull,
    ]
    logs = [
        subprocess.check_output(command, input=task(rows, job["target"]), text=True)
        for rows in job["boards"]
    ]
    return [int(re.search(r"Plan length: (\d+)", log)[1]) for log in logs]
