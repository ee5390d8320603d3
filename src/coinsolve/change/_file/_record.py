"""The record of a job, in a file beside its rows, by which a later run knows whose rows they are.

Format version 1 is one JSON object:

    format    1
    job       whatever else decides the rows: the target, and the flags for solving and writing
    rows      how many of the first rows it covers
    input     a hash of those rows as they were read: the boards, their goals and the other columns
    output    once the run has ended, a hash of the file of rows
"""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
from typing import Any

from coinsolve._call import core
from coinsolve._errors import InputError

FORMAT = 1
_SIZE = 1024  # a record is padded to this, so that one small write replaces it whole


def record_name(rows_name: str) -> str:
    return f"{rows_name}.job"


class InputHash:
    """Of a file's first rows, however they are cut into blocks."""

    def __init__(self) -> None:
        self.rows = 0
        self._boards, self._tails = hashlib.sha256(), hashlib.sha256()

    def add(self, boards: core.change.BoardArray, tails: list[str], rows: range) -> None:
        self.rows += len(rows)
        self._boards.update(boards.dump(rows.start, rows.stop))
        self._tails.update("".join(tails[rows.start : rows.stop]).encode())

    def __str__(self) -> str:
        return hashlib.sha256(self._boards.digest() + self._tails.digest()).hexdigest()


def hash_of_file(name: str) -> str:
    digest = hashlib.sha256()
    with open(name, "rb") as file:
        while data := file.read(1 << 18):
            digest.update(data)
    return digest.hexdigest()


def load_record(rows_name: str) -> dict[str, Any] | None:
    """None if there is none. Another file of that name is refused, so that it is never replaced."""
    name = record_name(rows_name)
    if not os.path.exists(name) or not os.path.getsize(name):
        return None
    with open(name, "rb") as file, contextlib.suppress(ValueError, TypeError, KeyError):
        record: dict[str, Any] = json.loads(file.read(64 * _SIZE))
        if record["format"] == FORMAT and record["rows"] >= 0 and {*record["job"], record["input"]}:
            return record
    raise InputError(f"{name} is not a record of a job that this release can read; move it away")


def save_record(rows_name: str, record: dict[str, Any], *, sync: bool = False) -> None:
    flags = os.O_WRONLY | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_BINARY", 0)
    with open(os.open(record_name(rows_name), flags, 0o666), "wb", 0) as file:
        file.write(json.dumps({"format": FORMAT, **record}).ljust(_SIZE - 1).encode() + b"\n")
        file.truncate()
        if sync:
            os.fsync(file.fileno())
