"""Keeps private module names out of pickles, tracebacks and help."""

from collections.abc import Callable
from typing import TypeVar

Class = TypeVar("Class", bound=type)


def public_in(module: str) -> Callable[[Class], Class]:
    """Name a class after the module that exports it, so its pickles outlive a moved file."""

    def rename(cls: Class) -> Class:
        cls.__module__ = module
        return cls

    return rename
