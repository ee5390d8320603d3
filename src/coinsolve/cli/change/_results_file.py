"""Writes a batch's results, so that no ending loses them or harms an older file."""

import contextlib
import csv
import errno
import io
import json
import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from typing import TextIO

from coinsolve.change import Board, obstacle
from coinsolve.change._notation import format_grid
from coinsolve.change._results import UNSOLVABLE

_COLUMNS = ("board", "length", "moves")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_SIGNED_NUMBER = re.compile(r"[+-][0-9.,]+([eE][+-]?[0-9]+)?%?")


def partial_name(path: str) -> str:
    return f"{path}.partial"


@contextlib.contextmanager
def open_output(path: str | None) -> Iterator[TextIO]:
    """Standard output, or `path.partial`, which becomes `path` only if all goes well."""
    if path in (None, "-"):
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        yield sys.stdout
        return
    assert path is not None
    if os.path.isdir(path):
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), path)
    if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe
        with open(path, "w", encoding="utf-8", newline="") as file:
            yield file
        return
    with open(partial_name(path), "w", encoding="utf-8", newline="") as file:
        if os.path.exists(path):
            shutil.copymode(path, file.name)
        try:
            yield file
        except BaseException as error:
            vars(error).setdefault("__notes__", []).append(f"the results so far are in {file.name}")
            raise
    shutil.move(file.name, os.path.realpath(path), shutil.copyfile)


class ResultWriter:
    """Rows of CSV, or one JSON object a line."""

    def __init__(
        self,
        file: TextIO,
        extra_columns: Sequence[str],
        target: Board | str | None,
        *,
        as_json: bool,
    ) -> None:
        self._file = file
        self._target = target
        self._columns = _distinct(extra_columns)
        self._csv = None if as_json else csv.writer(file, lineterminator="\n")
        if self._csv:
            self._csv.writerow([*_COLUMNS, *map(_as_text, self._columns)])

    def write(
        self, grid: Sequence[Sequence[int]], length: int, moves: str | None, extras: Sequence[str]
    ) -> None:
        board = format_grid(grid)
        if self._csv:
            shown = "unsolvable" if length == UNSOLVABLE else length
            self._csv.writerow([board, shown, moves, *map(_as_text, extras)])
            return
        result: dict[str, object] = {"board": board, "length": length, "moves": moves}
        if length == UNSOLVABLE:
            result.update(length=None, reason=obstacle(grid, target=self._target))
        result.update(zip(self._columns, extras, strict=True))
        self._file.write(json.dumps(result) + "\n")

    def flush(self) -> None:
        self._file.flush()


def _as_text(field: str) -> str:
    """Keeps a spreadsheet from running a user's text as a formula."""
    if field.startswith(_FORMULA_STARTS) and not _SIGNED_NUMBER.fullmatch(field):
        return f"'{field}"
    return field


def _distinct(names: Sequence[str]) -> list[str]:
    taken, columns = {*_COLUMNS, "reason"}, []
    for name in names:
        name = name or "unnamed"
        column = first_choice = f"input_{name}" if name.lower() in (*_COLUMNS, "reason") else name
        copies = 1
        while column in taken:
            copies += 1
            column = f"{first_choice}_{copies}"
        taken.add(column)
        columns.append(column)
    return columns
