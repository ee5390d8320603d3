"""Runs one case in a new process: `python -m bench.tracking.measure NAME` prints its figures."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bench.cases import CASES
from bench.cases.case import Limits
from bench.tracking.memory import peak_bytes, reset_peak

ROOT = Path(__file__).parents[2]
ONE_THREAD = {"threads": 1}
# The largest default. With it fixed, no count depends on the machine's memory.
COUNTING = {**ONE_THREAD, "memory": 4 << 30}


class CaseFailedError(Exception):
    """A case ended in an error, as it does on a commit that lacks a function that it calls."""

    def __init__(self, name: str, python: str, output: str) -> None:
        super().__init__(f"{name} failed:\n{output}")
        self.python = python
        self.cause = output.strip().rpartition("\n")[2]


class Runner:
    """Runs a case again and again, each time from the same state of the cache."""

    def __init__(self, name: str, cache: str, limits: Limits, python: str) -> None:
        self.name, self.cache = name, cache
        self._command = [python, "-m", "bench.tracking.measure", name, json.dumps(limits)]
        if CASES[name].prepare:
            self._start("prepare", cache)

    def measure(self) -> dict[str, Any]:
        if CASES[self.name].prepare:
            return json.loads(self._start("run", self.cache))
        with tempfile.TemporaryDirectory(dir=self.cache) as empty:
            return json.loads(self._start("run", empty))

    def _start(self, step: str, cache: str) -> str:
        environment = {**os.environ, "COINSOLVE_CACHE": cache}
        command = [*self._command, step]
        done = subprocess.run(command, cwd=ROOT, env=environment, text=True, capture_output=True)
        if done.returncode:
            output = done.stderr or f"exit status {done.returncode}"
            raise CaseFailedError(self.name, command[0], output)
        return done.stdout


@contextlib.contextmanager
def runner(
    name: str, limits: Limits = ONE_THREAD, python: str = sys.executable
) -> Iterator[Runner]:
    with tempfile.TemporaryDirectory() as cache:
        yield Runner(name, cache, limits, python)


def main(name: str, limits_json: str = json.dumps(ONE_THREAD), step: str = "run") -> None:
    case, limits = CASES[name], json.loads(limits_json)
    inputs = case.inputs()
    if step == "prepare" and case.prepare:
        case.prepare(inputs, limits)
        return
    before, start = reset_peak(), time.perf_counter()
    answer, nodes = case.run(inputs, limits)
    seconds = time.perf_counter() - start
    added = peak_bytes() - before
    print(json.dumps({"answer": answer, "nodes": nodes, "seconds": seconds, "memory": added}))


if __name__ == "__main__":
    main(*sys.argv[1:])
