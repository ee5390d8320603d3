"""Files of boards, and single calls in a loop. Those of lines and of CSV also run on the first
release.

A file's answer is the checksum of its output, as release 1.0 writes it.
"""

import contextlib
import io
import json
import os
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bench.cases.case import GATE, QUICK, Case, Counted, Limits
from coinsolve import change, cli

ID_AND_BOARD = "id,board", "{0},{1} {2} {3} {4} / {5} {6} {7} {8} / {9} {10} {11} X"
LINES = "", ID_AND_BOARD[1].removeprefix("{0},")
NUMBERED = "", "{0}. " + LINES[1]
NAMED_GAP = "", LINES[1].replace("X", "99")
CELLS = ",".join(f"c{n}" for n in range(1, 13)), ",".join(f"{{{n}}}" for n in range(1, 13))
GRIDS = "", "{1} {2} {3} {4}\n{5} {6} {7} {8}\n{9} {10} {11} X\n"
JSON_LINES = "", '{{"id": {0}, "board": "' + LINES[1] + '"}}'


class Command:
    """A command's arguments, and a folder for its files that goes with the case's cache."""

    def __init__(self, *arguments: str) -> None:
        cache = os.environ.get("COINSOLVE_CACHE", "")
        self.folder = tempfile.TemporaryDirectory(dir=cache if os.path.isdir(cache) else None)
        self.output = os.path.join(self.folder.name, "results.csv")
        self.arguments = ["change", *arguments, "--output", self.output]

    def with_limits(self, limits: Limits) -> list[str]:
        return [*self.arguments, *(f"--{name}={value}" for name, value in limits.items())]

    def checksum(self) -> int:
        total = 0
        with open(self.output, "rb") as file:
            while data := file.read(1 << 18):
                total = zlib.crc32(data, total)
        return total


def batch(form: tuple[str, str], rows: int, *flags: str) -> Callable[[], Command]:
    def write() -> Command:
        command, (header, row) = Command("batch", *flags), form
        command.arguments.append(os.path.join(command.folder.name, "boards.csv"))
        with open(command.arguments[-1], "w") as file:
            print(header, file=file)
            for number, cells in enumerate(change.deal(rows, seed=1).reshape(rows, -1)):
                file.write(row.format(number, *cells.tolist()) + "\n")
        return command

    return write


def json_dump(rows: int, indent: int | None) -> Callable[[], Command]:
    def write() -> Command:
        command = batch(JSON_LINES, rows)()
        path = Path(command.arguments[-1])
        objects = [*map(json.loads, path.read_text().strip().splitlines())]
        path.write_text(json.dumps(objects, indent=indent))
        return command

    return write


def long_line() -> Command:
    command = batch(LINES, 1)()
    Path(command.arguments[-1]).write_text("1 " * 5_000_000)
    return command


def refused(command: Command, limits: Limits) -> Counted:
    """The answer is the exit status."""
    with contextlib.redirect_stderr(io.StringIO()):
        return cli.main(command.with_limits(limits)), 0


def whole_command(command: Command, limits: Limits) -> Counted:
    """Python's start and the imports count too."""
    arguments = [sys.executable, "-m", "coinsolve", *command.with_limits(limits)]
    subprocess.run(arguments, check=True, stdout=subprocess.DEVNULL)
    return command.checksum(), 0


def in_this_process(command: Command, limits: Limits) -> Counted:
    """So that its memory and instructions are counted."""
    if cli.main(command.with_limits(limits)):
        raise SystemExit("the command failed")
    return command.checksum(), 0


def solve_each(boards: Any, limits: Limits) -> Counted:
    moves = nodes = 0
    for board in boards:
        solution = change.solve(board, **limits)
        moves += solution.length
        nodes += solution.nodes
    return moves, nodes


def usual_boards() -> list[change.Board]:
    return [change.Board(grid) for grid in change.shuffles().tolist()]


# fmt: off
CASES = [
    Case("file-lines", whole_command, batch(LINES, 200_000), 0x0287BF91),
    Case("file-column", whole_command, batch(ID_AND_BOARD, 200_000), 0x662C51A0),
    Case("file-cells", whole_command, batch(CELLS, 200_000), 0x0287BF91),
    Case("file-numbered", whole_command, batch(NUMBERED, 200_000), 0xD044AC60),
    Case("file-gap", whole_command, batch(NAMED_GAP, 200_000, "--gap=99"), 0x0287BF91),
    Case("file-json-lines", whole_command, batch(JSON_LINES, 200_000), 0x662C51A0),
    Case("file-json-dump", whole_command, json_dump(200_000, None), 0x662C51A0),
    Case("file-json-indented", whole_command, json_dump(200_000, 2), 0x662C51A0),
    Case("file-long-line", refused, long_line, 2),
    Case("batch-boards", in_this_process, batch(ID_AND_BOARD, 100_000), 0x911B9D39, GATE,
         interpreted=True),
    Case("batch-cells", in_this_process, batch(CELLS, 100_000), 0xC99C4E60, GATE,
         interpreted=True),
    Case("batch-boards-500k", in_this_process, batch(ID_AND_BOARD, 500_000), 0xCAE9B809),
    Case("batch-grids-500k", in_this_process, batch(GRIDS, 500_000), 0xA6D5613A),
    Case("batch-json-500k", in_this_process, batch(JSON_LINES, 500_000), 0xCAE9B809),
    Case("batch-directions-500k", in_this_process, batch(ID_AND_BOARD, 500_000, "--notation=coin"),
         0x8B513526),
    Case("census-command", whole_command, lambda: Command("census"), 0x7F6B06A5, QUICK),
    Case("shuffles-one-by-one", solve_each, usual_boards, 392_362, QUICK),
]
# fmt: on
