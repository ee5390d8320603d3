"""The file in which one long search keeps its work."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator

from coinsolve._call import core
from coinsolve._checks import show
from coinsolve._errors import InputError


@contextlib.contextmanager
def holding(checkpoint: object) -> Iterator[core.Checkpoint | None]:
    """Deletes the file if its search has found the answer, and the block ends without an error.

    A checkpoint that an outer block holds is left to that one, which may still have to print.
    """
    if checkpoint is None or isinstance(checkpoint, core.Checkpoint):
        yield checkpoint
        return
    name = os.fsdecode(checkpoint) if isinstance(checkpoint, (str, bytes, os.PathLike)) else ""
    if not name or "\0" in name:
        raise InputError(f"checkpoint must be the path of a file, not {show(checkpoint)}")
    file = core.Checkpoint(os.path.realpath(name))  # a save would replace a link
    try:
        yield file
    except BaseException:
        file.close(False)
        raise
    file.close(True)
