"""What commands share: exit statuses, JSON, tables and grids."""

from __future__ import annotations

import dataclasses
import enum
import os
import re
import shutil
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, TextIO

from coinsolve.change import Board
from coinsolve.change._notation import LETTERS, has_letters

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

_SPACING = " " * 4  # between grids


class Status(enum.IntEnum):
    DONE = 0
    NOT_SOLVED = 1
    BAD_INPUT = 2
    LIMIT = 3
    INTERRUPTED = 130
    PIPE_CLOSED = 141
    TERMINATED = 143


def fields_of(result: Any) -> dict[str, Any]:
    return {field.name: getattr(result, field.name) for field in dataclasses.fields(result)}


def say(text: str, stream: TextIO | None = None) -> None:
    """Print sentences. On a terminal, which would break a line anywhere, break between words."""
    stream = stream or sys.stdout
    if stream.isatty():
        from textwrap import fill

        width = shutil.get_terminal_size().columns
        lines = text.split("\n")
        text = "\n".join(
            fill(line, width, break_long_words=False, break_on_hyphens=False) for line in lines
        )
    print(text, file=stream, flush=True)


def print_json(result: object) -> None:
    import json

    print(json.dumps(result, default=lambda x: str(x) if isinstance(x, Board) else fields_of(x)))


def console() -> Console:
    from rich.console import Console

    class QuietOnClosedPipe(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    width = None if sys.stdout.isatty() else 200
    return QuietOnClosedPipe(markup=False, highlight=False, emoji=False, width=width)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[RenderableType]]) -> None:
    """A heading that starts with `>` is for a column of numbers."""
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for heading in headings:
        table.add_column(
            heading.lstrip(">"),
            justify="right" if heading.startswith(">") else "left",
            overflow="fold",
        )
    for row in rows:
        table.add_row(*row)
    console().print(table)


def count_of(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def describe_size(size: float) -> str:
    for unit in ("bytes", "KiB", "MiB"):
        if size < 1024:
            return f"{size:.4g} {unit}"
        size /= 1024
    return f"{size:.4g} GiB"


def print_grids(panels: Sequence[tuple[str, Board]]) -> None:
    """Titled boards side by side, as many as fit, each cell with its letter if it has one."""
    drawn = [[title, *_lines(board)] for title, board in panels]
    width = max(len(line) for lines in drawn for line in lines)
    across = max(1, (shutil.get_terminal_size().columns + 3) // (width + len(_SPACING)))
    for start in range(0, len(drawn), across):
        for parts in zip(*drawn[start : start + across], strict=True):
            _print_line(_SPACING.join(part.ljust(width) for part in parts).rstrip())
        print()


def _lines(board: Board) -> list[str]:
    width = len(str(max(board.cells)))
    letters = LETTERS if has_letters(board.rows, board.cols) else [""] * len(board.cells)
    cells = [
        f"{letter}({value:>{width}})" if value else f"{letter} {'.':>{width}} "
        for letter, value in zip(letters, board.cells, strict=False)
    ]
    return [" ".join(cells[at : at + board.cols]) for at in range(0, len(cells), board.cols)]


def _print_line(line: str) -> None:
    # Plain escapes, as loading rich would take longer than all the rest of a quick command.
    terminal = sys.stdout.isatty() and os.environ.get("TERM", "dumb") != "dumb"
    if terminal and not os.environ.get("NO_COLOR"):
        line = re.sub(r"(?<=\() *\d+(?=\))", "\x1b[1;33m\\g<0>\x1b[0m", line)
    print(line)
