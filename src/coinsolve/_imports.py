"""Heavy modules load on first use, under a lock that a fork waits for.

A child forked while another thread imports a module would wait for that import for ever.
"""

import functools
import importlib
import os
import threading
from typing import TYPE_CHECKING

late_import = threading.RLock()

if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=late_import.acquire,
        after_in_parent=late_import.release,
        after_in_child=late_import.release,
    )


def _load_engine() -> object:
    engine = importlib.import_module("coinsolve._core")
    if engine.__file__ is None:  # Python took the folder of its type stubs for a package
        raise ImportError(
            f"coinsolve's engine is not built for this Python in {os.path.dirname(__file__)}; "
            "install the package with pip, and import it from there and not from its source",
            name=engine.__name__,
        )
    return engine


class _Missing:
    """Stands for an engine that does not load. The reference works without one."""

    def __getattr__(self, name: str) -> object:
        return getattr(_load_engine(), name)  # raises the cause


class _Deferred:
    """Stands for a heavy module until it is used, as by `typing.get_type_hints`."""

    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> object:
        with late_import:
            return getattr(importlib.import_module(self._module), name)


class _DeferredTyping(_Deferred):
    """From Python 3.15 on, a dataclass looks up the dotted name that starts each annotation."""

    class NDArray:
        def __class_getitem__(cls, item: object) -> object:
            return _Deferred("numpy.typing").NDArray[item]  # type: ignore[index]


if TYPE_CHECKING:
    import fractions
    from concurrent import futures

    import numpy as np
    import numpy.typing as npt

    from coinsolve import _core as core
else:
    fractions, futures = _Deferred("fractions"), _Deferred("concurrent.futures")
    np, npt = _Deferred("numpy"), _DeferredTyping("numpy.typing")
    try:
        core = _load_engine()
    except ImportError:
        core = _Missing()

__all__ = ["core", "fractions", "futures", "late_import", "load_numpy", "np", "npt"]


@functools.cache
def load_numpy() -> None:
    """Load NumPy, and the engine's link to it."""
    with late_import:
        core.change.Answers(0, False).as_arrays()
