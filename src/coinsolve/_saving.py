"""Writes a file so that no failure harms an older one."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from typing import BinaryIO


def is_replaceable(path: str) -> bool:
    """Not so a folder, a device or a pipe."""
    return os.path.isfile(path) or not os.path.exists(path)


@contextlib.contextmanager
def naming(path: str, *helpers: str) -> Iterator[None]:
    """Makes errors name `path`, where they name no file or one of its helpers."""
    try:
        yield
    except OSError as error:
        if error.errno and error.filename in (None, *helpers):
            error.filename = path
            del error.filename2
        raise


@contextlib.contextmanager
def replacing(path: str) -> Iterator[BinaryIO]:
    """Opens a draft, which becomes `path` only if all goes well."""
    if not is_replaceable(path):
        with naming(path), open(path, "wb") as file:
            yield file
        return
    real = os.path.realpath(path)  # only a rename within one folder is sure to be atomic
    draft = f"{real}.draft{os.urandom(4).hex()}"
    try:
        with naming(path, draft):
            with open(draft, "xb") as file:
                if os.path.exists(real):
                    shutil.copymode(real, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())  # some disks report a failure only now
            os.replace(draft, real)
    finally:
        with contextlib.suppress(OSError):
            os.unlink(draft)
