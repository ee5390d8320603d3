"""Runs `batch --resume` in child processes, and kills each at a seeded point. Prints the statuses.

A point is a count of calls, so it falls anywhere in the command, however busy the machine is.
"""

import functools
import os
import random
import re
import signal
import sys
from pathlib import Path

from coinsolve.cli import main

KILLS = 20

is_about_files = functools.cache(
    re.compile(r"coinsolve/(change/_file/_(run|write|results_file|resume)|_saving)").search
)


def run(arguments, last_call=None, signal_number=None):
    """Gives the status, and the count of calls that deal with rows and files."""
    calls = 0

    def count_call(frame, event, _):
        nonlocal calls
        if event == "c_call" and is_about_files(frame.f_code.co_filename):
            calls += 1
            if calls == last_call:
                os.kill(os.getpid(), signal_number)

    sys.setprofile(count_call)
    status = main(arguments)
    sys.setprofile(None)
    return status, calls


def run_in_a_child(*given):
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    os._exit(run(*given)[0])


def finished_rows(folder):
    paths = (path for path in folder.glob("out*") if path.suffix != ".job")
    lines = (line for path in paths for line in path.read_text().splitlines(True))
    return {line for line in lines if line.endswith("\n") and "unfinished" not in line}


def kill_repeatedly(folder, flags):
    out, rng = folder / "out", random.Random(20)
    arguments = ["change", "batch", str(folder / "in"), "--output", str(out), "--threads=1", *flags]
    assert main(arguments) == 0
    whole = out.read_text()
    out.unlink()
    assert main([*arguments, "--board-timeout=0", "--memory=0"]) == 3
    rows = zip(whole.splitlines(True), out.read_text().splitlines(True), strict=True)
    with_gaps, record = "".join(map(rng.choice, rows)), (folder / "out.job").read_text()
    arguments.append("--resume")

    def start_over():
        out.unlink()
        (folder / "out.partial").write_text(with_gaps)
        (folder / "out.partial.job").write_text(record)

    start_over()
    _, calls = run(arguments)
    for _ in range(KILLS):
        if rng.random() < 0.3 or out.exists():
            assert main(arguments) == 0
            names = [name for name in sorted(os.listdir(folder)) if ".draft" not in name]
            assert (out.read_text(), names) == (whole, ["in", "out", "out.job"])
            start_over()
        before = finished_rows(folder)
        signal_number = rng.choice([signal.SIGKILL, signal.SIGTERM])
        status = run_in_a_child(arguments, rng.randint(1, calls), signal_number)
        assert before <= finished_rows(folder) <= set(whole.splitlines(True))
        assert status != 0 or out.read_text() == whole
        print(status)


if __name__ == "__main__":
    kill_repeatedly(Path(sys.argv[1]), sys.argv[2:])
