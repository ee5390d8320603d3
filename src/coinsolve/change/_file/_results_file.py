"""The files of one output. Its rows go to `OUT.partial`, which becomes `OUT` at the end."""

from __future__ import annotations

import contextlib
import itertools
import os
import shutil
from collections.abc import Iterator
from typing import Any

import filelock

from coinsolve._checks import warn
from coinsolve._errors import InputError
from coinsolve._saving import naming
from coinsolve.change._file._record import hash_of_file, load_record, record_name, save_record
from coinsolve.change._file._write import Output


class ResultsFile:
    def __init__(self, path: str) -> None:
        self.path = path
        # Only a rename within one folder is sure to be atomic.
        self.final = os.path.realpath(path) if os.path.islink(path) else path
        self.partial = f"{self.final}.partial"
        self.kept = f"{self.partial}.kept"  # an earlier run's rows, while this one catches up
        self._lock = f"{self.partial}.lock"

    def names(self) -> list[str]:
        """All that a run may write."""
        rows = [self.final, self.partial]
        return [*rows, *map(record_name, rows), self.kept, self._lock]

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        with naming(self.path, self._lock):
            os.listdir(os.path.dirname(self._lock) or ".")  # filelock would make a missing folder
        try:
            with filelock.FileLock(self._lock, blocking=False):
                try:
                    yield
                finally:
                    with contextlib.suppress(OSError):
                        if not os.path.getsize(self._lock):
                            os.unlink(self._lock)
        except filelock.Timeout:
            raise InputError(f"another run is writing {self.path}") from None

    def move_aside(self) -> None:
        """Before a run that starts afresh."""
        if not (os.path.lexists(self.partial) or os.path.lexists(self.kept)):
            return
        endings = ("", ".kept", record_name(""))
        names = (f"{self.partial}.{number}" for number in itertools.count(1))
        aside = next(name for name in names if not any(os.path.lexists(name + e) for e in endings))
        for ending in endings:
            with contextlib.suppress(FileNotFoundError):
                os.rename(self.partial + ending, aside + ending)
        warn(
            f"moved an earlier run's {self.partial} to {aside}; --resume would have gone on from it"
        )

    def keep_mode(self, name: str) -> None:
        """Rows are no more open to others than the older ones were."""
        if older := next(filter(os.path.exists, [self.final, self.kept, self.partial]), None):
            shutil.copymode(older, name)

    @contextlib.contextmanager
    def writing(self, encoding: str, record: dict[str, Any] | None) -> Iterator[Output]:
        """The caller keeps `record` up to date. After an error the partial file stays."""
        if record is not None:
            load_record(self.final)
            load_record(self.partial)
            save_record(self.partial, record)
        with contextlib.suppress(FileNotFoundError):
            os.unlink(self.partial)  # it could be a link to another file
        try:
            with naming(self.path, self.partial), open(self.partial, "xb", 0) as file:
                self.keep_mode(self.partial)
                yield Output(file, encoding, own=True)
                if os.path.exists(self.final):
                    os.fsync(file.fileno())  # some disks report a failure only now
        except BaseException as error:
            vars(error).setdefault("__notes__", []).append(
                f"the results so far are in {self.partial}"
            )
            raise
        if record is not None:
            save_record(self.partial, record | {"output": hash_of_file(self.partial)})
        os.replace(self.partial, self.final)
        if record is not None:
            os.replace(record_name(self.partial), record_name(self.final))
