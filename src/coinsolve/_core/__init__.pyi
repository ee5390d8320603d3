# The compiled module. Its submodule `testing` has no stub, as only tests call it.

from collections.abc import Callable
from pathlib import Path

from coinsolve._core import change as change
from coinsolve._core import fight as fight

compiler: str
has_fast_instructions: bool
capi_1: object

class Limits:
    def __init__(
        self,
        seconds: float,
        memory: int,
        threads: int,
        portable: bool,
        find_cache: Callable[[], tuple[str | None, int]],
        listener: Callable[[str, int, int, int, float], None] | None,
        /,
    ) -> None: ...
    def find_cache_now(self) -> None: ...

class Checkpoint:
    def __init__(self, path: str, /) -> None: ...
    def close(self, has_arrived: bool, /) -> None: ...

def release() -> None: ...
def stored_files(folder: str, /) -> list[tuple[Path, int]]: ...
