"""What the results that hold NumPy arrays have in common."""

import dataclasses
from typing import Any

from coinsolve._naming import np


@dataclasses.dataclass(frozen=True, eq=False)
class ArrayResult:
    """Its arrays are read-only, even once unpickled, and are compared as wholes."""

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        names = [field.name for field in dataclasses.fields(self) if field.compare]
        pairs = [(getattr(self, name), getattr(other, name)) for name in names]
        return all(np.array_equal(a, b) if isinstance(a, np.ndarray) else a == b for a, b in pairs)
