"""How the public names appear in pickles, tracebacks, help and `typing.get_type_hints`."""

import importlib
from collections.abc import Callable
from typing import TYPE_CHECKING, ForwardRef, TypeVar

__all__ = ["NDArray", "fractions", "futures", "np", "public_in"]

Class = TypeVar("Class", bound=type)

_BUILT_IN = frozenset(["bool", "float", "int", "str", "None", "|"])  # found from any module


def public_in(module: str) -> Callable[[Class], Class]:
    """Name a class after the module that exports it, so its pickles outlive a moved file."""

    def rename(cls: Class) -> Class:
        # `typing.get_type_hints` must still look up names where the class was written.
        for name, hint in cls.__annotations__.items():
            if isinstance(hint, str) and not _BUILT_IN.issuperset(hint.split()):
                cls.__annotations__[name] = ForwardRef(hint, module=cls.__module__)
        cls.__module__ = module
        return cls

    return rename


class _Module:
    """Stands for a slow module in signatures, which must be readable without loading it first."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> object:
        return getattr(importlib.import_module(self._name), name)


if TYPE_CHECKING:
    import fractions
    from concurrent import futures

    import numpy as np
    from numpy.typing import NDArray
else:
    fractions, futures, np = map(_Module, ["fractions", "concurrent.futures", "numpy"])

    # Not `npt.NDArray`: from Python 3.15 on, a dataclass would look that up, and so load NumPy.
    class NDArray:
        def __class_getitem__(cls, item):
            return importlib.import_module("numpy.typing").NDArray[item]
