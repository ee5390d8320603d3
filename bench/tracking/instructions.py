"""Counts the instructions of each case's timed call, under cachegrind.

A forked process inherits its parent's count. So one slow start of Python serves all cases, and a
child that exits just before the call gives the count to subtract.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import traceback
from pathlib import Path

from bench.cases import CASES
from bench.tracking.measure import COUNTING, ROOT
from coinsolve import change


def count_instructions(caches: dict[str, str], python: str) -> dict[str, int]:
    """`caches` gives each case's cache folder, empty or prepared."""
    if not caches:
        return {}
    if not shutil.which("valgrind"):
        raise SystemExit("counting instructions needs valgrind")
    with tempfile.TemporaryDirectory() as folder:
        command = ["valgrind", "-q", "--tool=cachegrind", "--cache-sim=no"]
        command += [f"--cachegrind-out-file={folder}/%p", f"--log-file={folder}/log"]
        command += [python, "-m", "bench.tracking.instructions", json.dumps(caches)]
        environment = {**os.environ, "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
        lines = subprocess.check_output(command, cwd=ROOT, env=environment, text=True).splitlines()

        def total(process: str) -> int:
            return int(re.findall(r"summary: (\d+)", Path(folder, process).read_text())[0])

        return {name: total(after) - total(before) for name, before, after in map(str.split, lines)}


def _run_case(name: str, cache: str) -> None:
    os.environ["COINSOLVE_CACHE"] = cache
    inputs = CASES[name].inputs()
    if (before := os.fork()) == 0:
        os._exit(0)
    os.waitpid(before, 0)
    CASES[name].run(inputs, COUNTING)
    print(name, before, os.getpid(), flush=True)


def main() -> None:
    # Some work is paced by the clock, such as asking the system for its limits. Under cachegrind
    # it would be counted far too often, and more often on a busy machine. So the clock stands at 0.
    time.perf_counter = float
    change.solve_many(["X"])  # loads the modules that wait for a first call
    for name, cache in json.loads(sys.argv[1]).items():
        print(f"counting the instructions of {name}", file=sys.stderr, flush=True)
        if (child := os.fork()) == 0:
            try:
                _run_case(name, cache)
            except BaseException:
                traceback.print_exc()
                os._exit(1)
            os._exit(0)
        if os.waitpid(child, 0)[1]:
            raise SystemExit(f"{name} failed under cachegrind")


if __name__ == "__main__":
    main()
