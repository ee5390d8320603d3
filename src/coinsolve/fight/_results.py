from __future__ import annotations

from dataclasses import dataclass, field

from coinsolve._arrays import ArrayResult
from coinsolve._naming import NDArray, np
from coinsolve.fight._position import Move, Seats


@dataclass(frozen=True)
class Outcome:
    """Who can force a win, from `solve` or `analyze`.

    Attributes:
        winners: With a team, either that team or all the other seats. Without one, the seat that
            can beat everyone, or `()` if there is none.
        plies: The turns to the end of the game, when the winner hurries and the loser stalls. It is
            0 in a finished game. Otherwise it is None if `winner_only` was set, or unless just two
            opponents hold coins.
        move: From `analyze`, the move that this outcome follows. From `solve` with plies, the
            first best move in the order of `legal_moves`. Without plies it is any winning move,
            or None if the mover has none.
        nodes, seconds: The work that the call took; see `help(coinsolve)`.
    """

    winners: Seats
    plies: int | None
    move: Move | None
    nodes: int = field(default=0, compare=False)
    seconds: float = field(default=0.0, compare=False)


@dataclass(frozen=True)
class Advice:
    """A move to play, from `advise`.

    Attributes:
        move: A legal move.
        proved: Whether it is proved to win for the mover, or for the mover's team.
        nodes, seconds: The work that the call took; see `help(coinsolve)`.
    """

    move: Move
    proved: bool
    nodes: int = field(default=0, compare=False)
    seconds: float = field(default=0.0, compare=False)


@dataclass(frozen=True)
class Coalitions:
    """Which teams can force a win, from `coalitions`.

    Attributes:
        wins: For each team, a tuple of seats, whether it beats the other seats. It is None where
            the time ran out before a proof.
        smallest: The winning teams in which every smaller team is proved to lose.
        nodes, seconds: The work that the call took; see `help(coinsolve)`.
    """

    wins: dict[Seats, bool | None]
    smallest: tuple[Seats, ...]
    nodes: int = field(default=0, compare=False)
    seconds: float = field(default=0.0, compare=False)


@dataclass(frozen=True, eq=False)
class Tabulation(ArrayResult):
    """The `n` positions that `tabulate` found, as read-only arrays.

    Attributes:
        values: The game's `d` different coin values.
        hands: How many coins of each value the mover and the opponent hold, in the shape
            `(n, 2, d)`. The mover comes first.
        table: How many of each lie on the table, in the shape `(n, d)`.
        mover_wins: Whether the mover can force a win.
        plies: The turns to the end of the game, when the winner hurries and the loser stalls.
        nodes, seconds: The work that the call took; see `help(coinsolve)`.
    """

    values: NDArray[np.int32]
    hands: NDArray[np.int16]
    table: NDArray[np.int16]
    mover_wins: NDArray[np.bool_]
    plies: NDArray[np.int32]
    nodes: int = field(default=0, compare=False)
    seconds: float = field(default=0.0, compare=False)
