from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from coinsolve._core import Limits

# The winners as bits, the plies, and a coin with its change.
Verdict: TypeAlias = tuple[int, int | None, tuple[int, list[int]] | None]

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
