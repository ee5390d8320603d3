from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, TypeVar

from coinsolve._arrays import ArrayResult
from coinsolve._call import core
from coinsolve._checks import whole_number
from coinsolve._naming import NDArray, fractions, np
from coinsolve.change._board import Board

UNSOLVABLE = -1
UNFINISHED = -2
MATCH_GAMES = 7
MATCH_BUDGET = 100
MOST_HARDEST = 100
MAX_GAMES = 100

_Found = TypeVar("_Found", "Solution", "Approximation")


def with_start(found: _Found, start: Board, notation: str = "cell") -> _Found:
    """Only the picture needs these two, so they are no fields. Old pickles have no notation."""
    vars(found).update(_start=start, _notation=notation)
    return found


def _animate(self: Solution | Approximation) -> str:
    """Draw the moves as the text of an animated SVG file, as a notebook shows them."""
    from coinsolve.change._picture import draw_board, draw_solution

    start, notation = vars(self).get("_start"), vars(self).get("_notation", "cell")
    return draw_solution(start, self.moves, notation) if start else draw_board(self.final)


@dataclass(frozen=True)
class Solution:
    """A shortest solution, from `solve`.

    Attributes:
        moves: A letter for each move, in the notation that was asked for.
        length: The number of moves.
        final: The board after the last move.
        nodes, seconds: The work that the call took; see `help(coinsolve)`.
    """

    moves: str
    length: int
    final: Board
    nodes: int = field(default=0, compare=False)
    seconds: float = field(default=0.0, compare=False)

    to_svg = _repr_svg_ = _animate


@dataclass(frozen=True)
class Approximation:
    """The best solution that `approximate` found.

    Attributes:
        moves: A letter for each move, in the notation that was asked for.
        length: The number of moves.
        lower_bound: No solution is shorter than this.
        optimal: Whether `length` equals `lower_bound`, which proves the solution shortest.
        final: The board after the last move.
        nodes, seconds: The work that the call took; see `help(coinsolve)`.
    """

    moves: str
    length: int
    lower_bound: int
    optimal: bool
    final: Board
    nodes: int = field(default=0, compare=False)
    seconds: float = field(default=0.0, compare=False)

    to_svg = _repr_svg_ = _animate


@dataclass(frozen=True, eq=False, repr=False)
class Batch(ArrayResult):
    """The answers of `solve_many`, in the order of its boards, which `len` counts.

    The arrays are read-only.

    Attributes:
        lengths: The length of each shortest solution. It is -1 for a board that is unsolvable,
            and -2 for one that a limit left unfinished.
        moves: None unless moves were asked for. A board without a solution has None in the list.
        lower_bounds: The same as `lengths`, except that an unfinished board has the bound proved
            so far: none of its solutions is shorter.
        nodes, seconds: The work that the call took; see `help(coinsolve)`.
    """

    lengths: NDArray[np.int16]
    moves: list[str | None] | None = None
    nodes: int = field(default=0, compare=False)
    seconds: float = field(default=0.0, compare=False)
    lower_bounds: NDArray[np.int16] = field(default=None, compare=False)  # type: ignore[arg-type]

    def __post_init__(self) -> None:
        if self.lower_bounds is None:  # in a pickle of the first release
            object.__setattr__(self, "lower_bounds", self.lengths * (self.lengths != UNFINISHED))
        super().__post_init__()

    @property
    def solved(self) -> NDArray[np.bool_]:
        """A mask of the boards that have a solution in this batch."""
        return self.lengths >= 0

    def to_dict(self) -> dict[str, Any]:
        """Give the columns `board`, `length` and any `moves`, as for `pandas.DataFrame`.

        A board is its text, or None if the timeout passed before it was read. A batch that was
        pickled before version 2.0 has no `board`.

        Example:
            >>> from coinsolve import change
            >>> change.solve_many(["1 2 / X 3"], target="sorted", moves=True).to_dict()
            {'board': ['1 2 / X 3'], 'length': array([1], dtype=int16), 'moves': ['D']}
        """
        columns = {"board": self._texts(), "length": self.lengths, "moves": self.moves}
        return {name: column.copy() for name, column in columns.items() if column is not None}

    def _texts(self) -> list[str | None] | None:
        """`solve_many` leaves the engine's array here, as few callers need the texts."""
        boards = vars(self).get("_boards")
        if boards is None or isinstance(boards, list):
            return boards
        return [text or None for text in core.change.as_texts(boards)]

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_boards": self._texts()}

    def __len__(self) -> int:
        return len(self.lengths)

    def __repr__(self) -> str:
        moves = "None" if self.moves is None else f"<list of {len(self.moves):,}>"
        return (
            f"Batch(lengths={self.lengths!r}, moves={moves}, "
            f"nodes={self.nodes}, seconds={self.seconds:.6f})"
        )


@dataclass(frozen=True, eq=False)
class Verification(ArrayResult):
    """What came of each board's moves, from `verify_many`. The arrays are read-only.

    Attributes:
        played: How many moves were made, before their end or the first illegal one.
        legal: Whether that was all of them.
        solved: Whether they were all legal, and end on a goal.
    """

    played: NDArray[np.int32]
    legal: NDArray[np.bool_]
    solved: NDArray[np.bool_]


@dataclass(frozen=True)
class Census:
    """How long the shortest solutions of all shuffles are, from `census`.

    Attributes:
        shuffles: How many shuffles there are.
        unsolvable: How many of them cannot be solved.
        histogram: For each length, how many shuffles need that many moves.
        mean: The mean length of the solvable shuffles, or None if there are none.
        hardest: The shuffles that need the most moves, or the first 100 of them.
        nodes, seconds: The work that the call took; see `help(coinsolve)`.
    """

    shuffles: int
    unsolvable: int
    histogram: dict[int, int]
    mean: float | None
    hardest: tuple[Board, ...]
    nodes: int = field(default=0, compare=False)
    seconds: float = field(default=0.0, compare=False)

    def win_probability(
        self, games: int = MATCH_GAMES, budget: int = MATCH_BUDGET
    ) -> fractions.Fraction:
        """Work out the exact chance that perfect play wins a match of random shuffles.

        Args:
            games: How many shuffles the match has, up to 100. An unsolvable one loses it.
            budget: The most moves that they may take in all.

        Example:
            >>> from coinsolve import change
            >>> round(float(change.census().win_probability()), 6)
            0.999255
        """
        games = whole_number(games, "games", 0, MAX_GAMES)
        budget = whole_number(budget, "budget", 0)
        totals = Counter({0: 1})  # the ways in which the games so far add up to each total
        for _ in range(games):
            earlier, totals = totals, Counter()
            for total, ways in earlier.items():
                for length, count in self.histogram.items():
                    totals[total + length] += ways * count
        wins = sum(ways for total, ways in totals.items() if total <= budget)
        return fractions.Fraction(wins, self.shuffles**games)


@dataclass(frozen=True)
class Tally:
    """How the rows of a file ended, from `solve_file`.

    Attributes:
        solved: Rows that got a solution.
        unsolvable: Rows whose board cannot reach its goal.
        unfinished: Rows that a limit left without an answer.
        invalid: Bad rows, which `keep_going` passed over.
    """

    solved: int = 0
    unsolvable: int = 0
    unfinished: int = 0
    invalid: int = 0


def summarize(
    shuffles: int, histogram: dict[int, int], hardest: list[Board], nodes: int, seconds: float
) -> Census:
    solvable = sum(histogram.values())
    moves = sum(length * count for length, count in histogram.items())
    mean = moves / solvable if solvable else None
    return Census(shuffles, shuffles - solvable, histogram, mean, tuple(hardest), nodes, seconds)
