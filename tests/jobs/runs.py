"""Files of boards, and ways to end a run at a chosen row whatever the machine's speed."""

import contextlib
import time

from bench.cases.long_jobs import ENDLESS, ENDLESS_TARGET
from coinsolve.change import Board

PATIENCE = 60
HARD = str(Board.parse(ENDLESS))
NEAR = str(Board.parse(ENDLESS_TARGET).play("B"))


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def text_of(path):
    with contextlib.suppress(FileNotFoundError):
        return path.read_text()
    return ""


def files_in(folder, pattern="*"):
    return {path.name: path.read_bytes() for path in folder.glob(pattern) if path.is_file()}
