from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from coinsolve._core import Checkpoint, Limits

# A coin's value and its change, largest first.
Play: TypeAlias = tuple[int, tuple[int, ...]]
# The winners as bits, the plies, and a move.
Verdict: TypeAlias = tuple[int, int | None, Play | None]

class Splits:
    nodes: int
    def __init__(self, position: Position, /) -> None: ...
    def open_checkpoint(self, checkpoint: Checkpoint, limits: Limits, /) -> None: ...
    def decide(self, limits: Limits, /) -> None: ...
    def open(self) -> list[int]: ...
    def record(self, team: int, wins: bool, /) -> None: ...
    def wins(self) -> list[bool | None]: ...

class Position:
    def __init__(
        self, hands: Sequence[Sequence[int]], table: Sequence[int], turn: int, rule: str, /
    ) -> None: ...
    def legal_moves(self) -> Sequence[Play]: ...
    def solve(
        self, team: int, winner_only: bool, checkpoint: Checkpoint | None, limits: Limits, /
    ) -> tuple[Verdict, int]: ...
    def analyze(
        self, team: int, winner_only: bool, limits: Limits, /
    ) -> tuple[Sequence[Verdict], int]: ...
    def best_line(self, limits: Limits, /) -> Sequence[Play]: ...
    def advise(
        self, team: int, seed: int, playouts: int | None, limits: Limits, /
    ) -> tuple[Play, bool, int]: ...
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
