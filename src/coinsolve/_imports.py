"""Heavy modules load on first use, under a lock that a fork waits for.

A child forked while another thread imports a module would wait for that import for ever.
"""

import contextlib
import functools
import os
import threading

late_import = threading.RLock()

if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=late_import.acquire,
        after_in_parent=late_import.release,
        after_in_child=late_import.release,
    )

# The reference works without the engine; anything else then fails at its own import of it.
with contextlib.suppress(ImportError):
    import coinsolve._core  # noqa: F401


@functools.cache
def load_numpy() -> None:
    """Load NumPy, and the engine's link to it."""
    from coinsolve._core.change import Answers

    with late_import:
        Answers(0, False).length_array()
