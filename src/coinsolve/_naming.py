"""How the public names appear in pickles, tracebacks, help and `typing.get_type_hints`."""

import importlib
import sys
from typing import TYPE_CHECKING, ForwardRef

__all__ = ["NDArray", "fractions", "futures", "np", "publish"]

_BUILT_IN = frozenset(["bool", "float", "int", "str", "None", "|"])  # found from any module


def publish(package: str) -> None:
    """Names its classes after the package, so that their pickles outlive a moved file."""
    module = sys.modules[package]
    for thing in [getattr(module, name) for name in module.__all__]:
        if isinstance(thing, type):
            # `typing.get_type_hints` must still look up names where the class was written.
            for name, hint in thing.__annotations__.items():
                if isinstance(hint, str) and not _BUILT_IN.issuperset(hint.split()):
                    thing.__annotations__[name] = ForwardRef(hint, module=thing.__module__)
            thing.__module__ = package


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
