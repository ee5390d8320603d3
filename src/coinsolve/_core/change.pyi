from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from coinsolve._core import Checkpoint, Limits
from coinsolve._core.rows import Block

Cells: TypeAlias = Sequence[int]
Grid: TypeAlias = tuple[tuple[int, ...], ...]

class Answers:
    seconds_for_bounds: float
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
        self,
        boards: NDArray[np.int32] | Block,
        target: Cells | None,
        method: str,
        board_seconds: float,
        boards_to_come: int,
        limits: Limits,
        /,
    ) -> None: ...
    def solve_neighbours(
        self,
        boards: NDArray[np.int32],
        target: Cells | None,
        boards_to_come: int,
        limits: Limits,
        /,
    ) -> None: ...
    def finished(self) -> int: ...
    def at(self, place: int, /) -> tuple[int, str | None, int]: ...
    def lengths_between(self, start: int, stop: int, /) -> list[int]: ...
    def lengths(self) -> list[int]: ...
    def length_array(self) -> NDArray[np.int16]: ...
    def bound_array(self) -> NDArray[np.int16]: ...
    def moves(self) -> list[str | None]: ...
    def bounds(self) -> list[int]: ...
    @property
    def nodes(self) -> int: ...

def solve(
    start: Grid, target: Grid | None, method: str, checkpoint: Checkpoint | None, limits: Limits, /
) -> tuple[str, Grid, int] | None: ...
def lower_bounds(
    boards: NDArray[np.int32], target: Cells | None, limits: Limits, /
) -> NDArray[np.int16]: ...
def obstacle(rows: int, cols: int, cells: Cells, target: Cells | None, /) -> str: ...
def prepare(
    rows: int, cols: int, cells: Cells, target: Cells | None, limits: Limits, /
) -> list[tuple[str, int, bool]]: ...
def census(
    rows: int, cols: int, counts: Sequence[int], most_hardest: int, limits: Limits, /
) -> tuple[list[int], list[list[int]], int]: ...
def fill_shuffles(
    boards: NDArray[np.int32], first: Cells, seed: int | None, limits: Limits, /
) -> None: ...
