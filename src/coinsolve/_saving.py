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


@contextlib.contextmanager
def replacing(path: str, *, keep_partial: bool = False) -> Iterator[io.BufferedWriter]:
    """Opens `path.partial`, which becomes `path` only if all goes well. Errors name `path`."""
    partial = partial_name(path)
    try:
        if os.path.isdir(path):
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe
            with open(path, "wb") as file:
                yield file
        else:
            yield from _through(partial, path, keep_partial)
    except OSError as error:
        if error.filename in (None, partial):
            error.filename = path
            del error.filename2
        raise


def _through(partial: str, path: str, keep_partial: bool) -> Iterator[io.BufferedWriter]:
    with contextlib.suppress(FileNotFoundError):
        os.unlink(partial)  # it could be a link to another file
    file = open(partial, "xb")  # noqa: SIM115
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
