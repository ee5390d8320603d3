"""What is measured. Each case runs in a new process, with an empty cache unless it is warm.

Every module here that has a list `CASES` adds to the cases.
"""

import importlib
import pkgutil

CASES = {
    case.name: case
    for module in pkgutil.iter_modules(__path__)
    for case in getattr(importlib.import_module(f"{__name__}.{module.name}"), "CASES", ())
}


def names_in(which: str) -> list[str]:
    return [name for name, case in CASES.items() if which in (*case.sets, "all")]
