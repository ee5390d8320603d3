"""Writes a file so that no failure harms an older one."""

import contextlib
import errno
import io
import os
import stat
from collections.abc import Iterator


def partial_name(path: str) -> str:
    """Beside the file itself, since only a rename within one folder is sure to be atomic."""
    return f"{os.path.realpath(path) if os.path.islink(path) else path}.partial"


def is_replaceable(path: str) -> bool:
    """Not so a folder, a device or a pipe."""
    return os.path.isfile(path) or not os.path.exists(path)


@contextlib.contextmanager
def replacing(
    path: str, *, keep_partial: bool = False, bytes_kept: int = 0
) -> Iterator[io.BufferedWriter]:
    """Opens a file beside `path`, which becomes `path` only if all goes well. Errors name `path`.

    Writing goes on after `bytes_kept` of an old partial file.
    """
    partial = partial_name(path) + ("" if keep_partial else f"-{os.urandom(4).hex()}")
    try:
        if os.path.isdir(path):
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        if not is_replaceable(path):
            with open(path, "wb") as file:
                yield file
        else:
            yield from _through(partial, path, keep_partial, bytes_kept)
    except OSError as error:
        if error.filename in (None, partial):
            error.filename = path
            del error.filename2
        raise


def _through(
    partial: str, path: str, keep_partial: bool, bytes_kept: int
) -> Iterator[io.BufferedWriter]:
    if bytes_kept:
        os.truncate(partial, bytes_kept)
    else:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(partial)  # it could be a link to another file
    file = open(partial, "ab" if bytes_kept else "xb")  # noqa: SIM115
    try:
        with file:
            replaces = os.path.exists(path)
            if replaces:
                os.chmod(partial, stat.S_IMODE(os.stat(path).st_mode))
            yield file
            if replaces:  # some disks report a failure only now
                file.flush()
                os.fsync(file.fileno())
        os.replace(partial, os.path.realpath(path))
    except BaseException as error:
        if keep_partial:
            vars(error).setdefault("__notes__", []).append(f"the results so far are in {partial}")
        else:
            with contextlib.suppress(OSError):
                os.unlink(partial)
        raise
