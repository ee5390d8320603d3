from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Cells: TypeAlias = Sequence[int]
# The winners as bits, the plies, and a coin with its change.
Verdict: TypeAlias = tuple[int, int | None, tuple[int, list[int]] | None]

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
        cache: str | None,
        cache_cap: int,
        listener: Callable[[str, int, int], None] | None,
        /,
    ) -> None: ...

def release() -> None: ...
def bytes_kept() -> int: ...
def stored_files(folder: str, /) -> list[tuple[Path, int]]: ...

class Answers:
    def __init__(self, count: int, with_moves: bool, /) -> None: ...
    def solve_list(
        self,
        rows: int,
        cols: int,
        cells: Cells,
        target: Cells | None,
        method: str,
        limits: Limits,
        /,
    ) -> None: ...
    def solve_array(
        self, boards: NDArray[np.int32], target: Cells | None, method: str, limits: Limits, /
    ) -> None: ...
    def lengths(self) -> list[int]: ...
    def length_array(self) -> NDArray[np.int16]: ...
    def moves(self) -> list[str | None]: ...
    def least_bound(self) -> int: ...
    @property
    def nodes(self) -> int: ...

def obstacle(rows: int, cols: int, cells: Cells, target: Cells | None, /) -> str: ...
def prepare(
    rows: int, cols: int, cells: Cells, target: Cells | None, limits: Limits, /
) -> list[tuple[str, int, bool]]: ...
def probe_rungs(
    rows: int, cols: int, cells: Cells, target: Cells | None, most_cost: float, limits: Limits, /
) -> list[tuple[int, str]]: ...
def census(
    rows: int, cols: int, counts: Sequence[int], most_hardest: int, limits: Limits, /
) -> tuple[list[int], list[list[int]], int]: ...
def fill_shuffles(
    boards: NDArray[np.int32], first: Cells, seed: int | None, limits: Limits, /
) -> None: ...

class Position:
    def __init__(
        self, hands: Sequence[Sequence[int]], table: Sequence[int], turn: int, rule: str, /
    ) -> None: ...
    def solve(
        self,
        team: int,
        winner_only: bool,
        limits: Limits,
        sweep: bool = True,
        second_order: bool = False,
    ) -> tuple[Verdict, int]: ...
    def analyze(
        self, team: int, most_moves: int, limits: Limits, /
    ) -> tuple[list[Verdict], int]: ...
    def coalitions(self, limits: Limits, /) -> tuple[list[bool | None], int]: ...
    def tabulate(
        self, limits: Limits, /
    ) -> tuple[
        NDArray[np.int32],
        NDArray[np.int16],
        NDArray[np.int16],
        NDArray[np.bool_],
        NDArray[np.int32],
        int,
    ]: ...
    def count_lines(self, plies: int, limits: Limits, /) -> int: ...
