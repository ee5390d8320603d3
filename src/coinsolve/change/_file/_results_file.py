"""The files of one output. Its rows go to `OUT.partial`, which becomes `OUT` at the end.

Beside each is the record of its job, with `.job` added to the name, by which a later run knows
whose rows they are.
"""

from __future__ import annotations

import contextlib
import hashlib
import io
import itertools
import json
import os
import shutil
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import filelock

from coinsolve._checks import warn
from coinsolve._errors import InputError
from coinsolve._saving import naming
from coinsolve.change._file._rows import Block
from coinsolve.change._file._write import Output, whole_rows

_RECORD_SIZE = 1024  # a record is padded to this, so that one small write replaces it whole
_SYNC_SECONDS = 0.25
_MOST_BYTES_SYNCED = 1 << 16  # rows that come faster are as quick to solve again as to sync


@dataclass
class JobRecord:
    """It is stored as one JSON object."""

    job: dict[str, Any] | None  # the target and the `Format`; without them, it is never saved
    rows: int = 0  # how many of the first rows it covers
    input: str = ""  # their `InputHash`
    output: str = ""  # once the run has ended, a hash of the file of rows
    tally: dict[str, int] | None = None  # likewise
    format: int = 1

    @classmethod
    def load(cls, rows_name: str) -> JobRecord:
        """Another file of the record's name is refused, so that it is never replaced."""
        name = f"{rows_name}.job"
        if not os.path.exists(name) or not os.path.getsize(name):
            return cls(None)
        with open(name, "rb") as file, contextlib.suppress(ValueError, TypeError):
            record = cls(**json.loads(file.read(64 * _RECORD_SIZE)))
            if record.format == cls.format and type(record.job) is dict and record.rows >= 0:
                return record
        raise InputError(f"{name} is not a record of a job that this release reads; move it away")

    def save(self, rows_name: str, *, sync: bool = False) -> None:
        if self.job is None:
            return
        flags = os.O_WRONLY | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_BINARY", 0)
        with open(os.open(f"{rows_name}.job", flags, 0o666), "wb", 0) as file:
            file.write(json.dumps(vars(self)).ljust(_RECORD_SIZE - 1).encode() + b"\n")
            file.truncate()
            if sync:
                os.fsync(file.fileno())


class InputHash:
    """Of the boards, goals and other columns of the first rows, however they are cut up."""

    def __init__(self) -> None:
        self.rows = 0
        self._boards, self._tails = hashlib.sha256(), hashlib.sha256()

    def add(self, block: Block, tails: list[str], rows: range) -> None:
        self.rows += len(rows)
        self._boards.update(block.boards.dump(rows.start, rows.stop))
        self._tails.update("".join(tails[rows.start : rows.stop]).encode())

    def __str__(self) -> str:
        return hashlib.sha256(self._boards.digest() + self._tails.digest()).hexdigest()


def hash_of_file(name: str) -> str:
    digest = hashlib.sha256()
    with open(name, "rb") as file:
        while data := file.read(1 << 18):
            digest.update(data)
    return digest.hexdigest()


class ResultsFile:
    def __init__(self, path: str, job: dict[str, Any] | None = None) -> None:
        self.path = path
        # Only a rename within one folder is sure to be atomic.
        self.final = os.path.realpath(path) if os.path.islink(path) else path
        self.partial = f"{self.final}.partial"
        self.kept = f"{self.partial}.kept"  # an earlier run's rows, while this one catches up
        self.lock = f"{self.partial}.lock"
        self.record = JobRecord(job)

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        folder = os.path.dirname(self.lock) or "."
        try:
            with naming(self.path, folder, self.lock):
                os.stat(folder)  # filelock would make a missing one
                held = filelock.FileLock(self.lock, blocking=False).acquire()
        except filelock.Timeout:
            raise InputError(f"another run is writing {self.path}") from None
        with held:
            try:
                yield
            finally:
                with contextlib.suppress(OSError):
                    if not os.path.getsize(self.lock):
                        os.unlink(self.lock)

    def move_aside(self) -> None:
        """Before a run that starts afresh."""
        if not (os.path.lexists(self.partial) or os.path.lexists(self.kept)):
            return
        endings = ("", ".kept", ".job")
        names = (f"{self.partial}.{number}" for number in itertools.count(1))
        aside = next(name for name in names if not any(os.path.lexists(name + e) for e in endings))
        for ending in endings:
            with contextlib.suppress(FileNotFoundError):
                os.rename(self.partial + ending, aside + ending)
        warn(f"moved an earlier run's {self.partial} to {aside}; --resume would have used it")

    def keep_mode(self, name: str) -> None:
        """Rows are no more open to others than the older ones were."""
        if older := next(filter(os.path.exists, [self.final, self.kept, self.partial]), None):
            shutil.copymode(older, name)

    @contextlib.contextmanager
    def writing(self, encoding: str) -> Iterator[Output]:
        """After an error, the rows stay in the partial file."""
        for name in (self.final, self.partial) if self.record.job else ():
            JobRecord.load(name)
        with contextlib.suppress(FileNotFoundError):
            os.unlink(self.partial)  # it could be a link to another file
        self.record.save(self.partial)
        try:
            with naming(self.path, self.partial), open(self.partial, "xb", 0) as file:
                self.keep_mode(self.partial)
                yield _Partial(file, encoding, self.record)
                if os.path.exists(self.final):
                    os.fsync(file.fileno())  # some disks report a failure only now
        except BaseException as error:
            note = f"the results so far are in {self.partial}"
            vars(error).setdefault("__notes__", []).append(note)
            raise
        self.record.output = hash_of_file(self.partial)
        self.record.save(self.partial)
        os.replace(self.partial, self.final)
        if self.record.job:
            os.replace(f"{self.partial}.job", f"{self.final}.job")


class _Partial(Output):
    """It holds whole rows even after a failed write, and its record covers them all."""

    def __init__(self, file: Any, encoding: str, record: JobRecord) -> None:
        super().__init__(file, encoding)
        self._record = record
        self._seen = InputHash()
        self._synced, self._last_sync = 0, time.monotonic()

    def write(self, text: str) -> None:
        size = self._file.tell()
        try:
            super().write(text)
        except (OSError, InputError):
            self._file.seek(self._file.truncate(size))
            rows = [*whole_rows(io.StringIO(text))]
            for row in rows if len(rows) > 1 else ():  # as many as still fit
                self.write(row)
            raise

    def cover(self, block: Block, tails: list[str], rows: range) -> None:
        self._seen.add(block, tails, rows)
        if self._seen.rows > self._record.rows:  # it may already cover an earlier run's
            self._record.rows, self._record.input = self._seen.rows, str(self._seen)
            self._record.save(self._file.name)

    def sync(self) -> None:
        """Has the system write the latest rows out, in case the machine fails."""
        if time.monotonic() >= self._last_sync + _SYNC_SECONDS:
            if 0 < self._file.tell() - self._synced <= _MOST_BYTES_SYNCED:
                os.fsync(self._file.fileno())
                self._record.save(self._file.name, sync=True)
            self._synced, self._last_sync = self._file.tell(), time.monotonic()
