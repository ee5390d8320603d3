from __future__ import annotations

import numbers
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from coinsolve._checks import at_most, in_order, warn, whole_number
from coinsolve._coins import MAX_VALUE, describe_coins
from coinsolve._errors import InputError
from coinsolve.change import _notation
from coinsolve.change._notation import LETTERS, MAX_CELLS, TOO_MANY_CELLS, Notation, Parsed, Shape

Grid = tuple[tuple[int, ...], ...]

NAMED_TARGETS = ("sorted", "gap-first")
SORTING_HINT = (
    "the goal is a mirror unless a target is given, so for a sliding puzzle "
    'pass --target sorted (in Python, target="sorted")'
)


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """A rectangle of up to 64 cells, with a coin in each but one, which is the gap.

    Up to 26 cells are lettered row by row from A, and a move is the letter of the cell that a coin
    leaves. A larger board has no letters, and a move is the way that the coin goes: U, D, L or R.

    Args:
        grid: Rows of coin values, with 0 for the gap. It is kept as a tuple of tuples. A flat list
            of 12 cells is 3 x 4, and one of 9, 16 or 25 cells is a square.

    Raises:
        InputError: The rows differ in length, there is not just one gap, or a value is not valid.

    Example:
        >>> from coinsolve.change import Board
        >>> board = Board([[1, 5], [5, 0]])
        >>> print(board)
        1 5 / 5 X
        >>> board.cells, board.gap
        ((1, 5, 5, 0), 3)
    """

    grid: Grid

    def __init__(self, grid: Iterable[Iterable[int]] | Iterable[int]) -> None:
        object.__setattr__(self, "grid", _read_grid(_rows_of(grid)))

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        rows: int | None = None,
        cols: int | None = None,
        target: BoardLike | None = None,
        gap: int | str | None = None,
    ) -> Board:
        """Read a board from text, with X for the gap and `/` or a line break between rows.

        Args:
            rows, cols: The shape of a board that is written as one flat row.
            target: A board whose shape a flat row takes, if `rows` and `cols` are not given.
            gap: Another value that stands for the gap, here and in a target given as text. If 0 is
                then a coin, every coin is raised by one, with a warning.

        Example:
            >>> from coinsolve.change import Board
            >>> Board.parse("Q D / P X").grid
            ((25, 10), (1, 0))
            >>> Board.parse("2 3 6 5 1 4", rows=2, gap=6)
            Board.parse('2 3 X / 5 1 4')
        """
        gap = _notation.checked_gap(gap)
        likely = shape_of(as_target(target, gap=gap))
        return cls(_read_grid(_notation.parse_rows(text, gap), rows, cols, likely))

    @property
    def rows(self) -> int:
        """The number of rows."""
        return len(self.grid)

    @property
    def cols(self) -> int:
        """The number of columns."""
        return len(self.grid[0])

    @property
    def cells(self) -> tuple[int, ...]:
        """The values row by row, with 0 for the gap."""
        return sum(self.grid, ())

    @property
    def gap(self) -> int:
        """The gap's index in `cells`."""
        return self.cells.index(0)

    def legal_moves(self) -> tuple[str, ...]:
        """List a move for each coin beside the gap, in the order of their cells."""
        return tuple(_notation.choices(self.gap, self.rows, self.cols))

    def play(self, moves: str | Iterable[str], *, notation: Notation = "cell") -> Board:
        """Give the board after some moves, and leave this one as it is.

        Args:
            moves: Text such as `"KJF"`, `"K, J, F"` or `"up left"`, or a list of moves.
            notation: See `help(coinsolve.change)`.

        Raises:
            IllegalMoveError: A move names no coin beside the gap.
            InputError: The moves cannot be read.

        Example:
            >>> from coinsolve.change import Board
            >>> Board.parse("2 3 / 1 X").play("BA")
            Board.parse('X 2 / 1 3')
            >>> Board.parse("2 3 / 1 X").play("down right", notation="coin")
            Board.parse('X 2 / 1 3')
        """
        cells, gap = list(self.cells), self.gap
        for cell in _notation.read_moves(moves, gap, self.rows, self.cols, notation):
            cells[gap], cells[cell], gap = cells[cell], 0, cell
        return from_cells(cells, self.cols)

    def steps(self, moves: str | Iterable[str], *, notation: Notation = "cell") -> tuple[Step, ...]:
        """Spell out moves one at a time. The arguments and the errors are as for `play`.

        Example:
            >>> from coinsolve.change import Board
            >>> Board.parse("2 3 / 1 X").steps("BA")[0]
            Step(cell='B', coin=3, direction='down', board=Board.parse('2 X / 1 3'))
        """
        cells, gap = list(self.cells), self.gap
        steps = []
        for cell in _notation.read_moves(moves, gap, self.rows, self.cols, notation):
            letter = LETTERS[cell] if _notation.has_letters(self.rows, self.cols) else None
            coin = cells[cell]
            direction = _notation.direction(gap, cell, self.cols)
            cells[gap], cells[cell], gap = coin, 0, cell
            steps.append(Step(letter, coin, direction, from_cells(cells, self.cols)))
        return tuple(steps)

    def is_mirrored(self) -> bool:
        """Say whether each row equals the row that is as far from the other edge."""
        return self.grid == self.grid[::-1]

    def is_solved(self, target: BoardLike | None = None) -> bool:
        """Say whether the board is at its goal: the `target`, or without one a mirror.

        Example:
            >>> from coinsolve.change import Board
            >>> Board.parse("1 2 / 3 X").is_solved("sorted")
            True
        """
        _, goal = as_puzzle(self, target)
        return self == goal if goal else self.is_mirrored()

    def __str__(self) -> str:
        return _notation.format_grid(self.grid)

    def __repr__(self) -> str:
        return f"Board.parse({str(self)!r})"

    def to_svg(self) -> str:
        """Draw the board as the text of an SVG file, as a notebook shows it."""
        from coinsolve.change._picture import draw_board

        return draw_board(self)

    _repr_svg_ = to_svg


@dataclass(frozen=True)
class Step:
    """One move, as `Board.steps` spells it out.

    Attributes:
        cell: The letter of the cell that the coin leaves, or None on a board of over 26 cells.
        coin: The coin's value.
        direction: The way that the coin goes: `"up"`, `"down"`, `"left"` or `"right"`.
        board: The board after the move.
    """

    cell: str | None
    coin: int
    direction: str
    board: Board


BoardLike = Board | str | Iterable[Iterable[int]] | Iterable[int]
"""A `Board`, its text, its rows or a flat list of its cells. In a list, 0 is the gap."""

Target = Board | str | None  # once checked: a board, one of NAMED_TARGETS, or the mirror goal


def as_board(board: BoardLike, target: Target = None) -> Board:
    if isinstance(board, Board):
        return board
    if isinstance(board, str) and (grid := _notation.printed_grid(board)):
        return from_grid(grid)
    parsed = _notation.parse_rows(board) if isinstance(board, str) else _rows_of(board)
    return from_grid(_read_grid(parsed, likely=shape_of(target)))


def as_target(
    target: BoardLike | None,
    rows: int | None = None,
    cols: int | None = None,
    gap: str | None = None,
) -> Target:
    """`rows`, `cols` and `gap` are for text alone."""
    try:
        if not isinstance(target, str):
            return None if target is None else as_board(target)
        if (name := target.strip().lower()) in NAMED_TARGETS:
            return name
        return Board.parse(target, rows=rows, cols=cols, gap=gap)
    except InputError as error:
        names = "; the named targets are sorted and gap-first"
        is_word = isinstance(target, str) and target[:2].isalpha()
        raise InputError(f"the target: {error}{names * is_word}") from None


def as_puzzle(board: BoardLike, target: BoardLike | None) -> tuple[Board, Board | None]:
    """A board and its goal, which is None for the mirror."""
    if target is None and type(board) is Board and len(board.grid) % 2:
        return board, None
    checked = as_target(target)
    start = as_board(board, checked)
    return start, goal_for(start, checked)


def shape_of(target: Target) -> Shape | None:
    return (len(target.grid), len(target.grid[0])) if isinstance(target, Board) else None


def from_grid(grid: Grid) -> Board:
    """For a grid that is known to be sound."""
    board = object.__new__(Board)
    board.__dict__["grid"] = grid
    return board


def from_cells(cells: Iterable[int], cols: int) -> Board:
    """For cells that are known to be sound."""
    return from_grid(tuple(zip(*[iter(cells)] * cols, strict=True)))


def all_differ(board: Board) -> bool:
    return len(set(board.cells)) == len(board.cells)


def check_mirror_rows(rows: int, advice: str = "change the shape or give a target") -> None:
    if rows % 2 == 0:
        raise InputError(f"the mirror goal needs an odd number of rows, not {rows}; {advice}")


def goal_for(board: Board, target: Target) -> Board | None:
    """Refuses a board that makes no sense for the goal, whether or not it can be solved."""
    if target is None:
        if board.rows % 2 == 0 and all_differ(board):
            check_mirror_rows(board.rows, SORTING_HINT)
        check_mirror_rows(board.rows)
        return None
    if isinstance(target, str):
        gap, *coins = sorted(board.cells)
        return from_cells([*coins, gap] if target == "sorted" else [gap, *coins], board.cols)
    if shape_of(board) != shape_of(target):
        raise InputError(
            f"the board is {board.rows} x {board.cols} but the target is "
            f"{target.rows} x {target.cols}; give both one shape"
        )
    if sorted(board.cells) != sorted(target.cells):
        ours, theirs = (describe_coins(filter(None, each.cells)) for each in (board, target))
        raise InputError(f"the target must hold the board's coins, {ours}, not {theirs}")
    return target


def frame_cells(values: Iterable[object]) -> list[int]:
    """A row of a data frame, read as in a file: an empty cell is the gap."""
    return [_notation.parse_cell(str(value).strip() or "X") for value in values]


def _rows_of(grid: Any) -> Parsed:
    """The rows of a nested or a flat sequence."""
    is_frame = hasattr(grid, "to_numpy")  # it would iterate over its columns' names
    if is_frame:
        grid = grid.to_numpy()
    rows = at_most(in_order(grid, "a board must be rows of values"), MAX_CELLS, TOO_MANY_CELLS)
    has_nan = getattr(getattr(grid, "dtype", None), "kind", "") == "f" and (grid != grid).any()
    if is_frame or has_nan:
        return Parsed([*map(frame_cells, rows if grid.ndim > 1 else [rows])], grid.ndim == 1)
    if rows and isinstance(rows[0], numbers.Number):
        return Parsed([rows], flat=True)
    return Parsed(rows, flat=False)


def _read_grid(
    parsed: Parsed, rows: int | None = None, cols: int | None = None, likely: Shape | None = None
) -> Grid:
    checked = from_parsed(parsed, rows, cols, likely).grid
    if parsed.raised:
        warn(f"{_notation.RAISED}: {_notation.format_grid(checked)}")
    return checked


def from_parsed(parsed: Parsed, rows: int | None, cols: int | None, likely: Shape | None) -> Board:
    sound = parsed._replace(grid=checked_grid(parsed.grid))
    return from_grid(tuple(map(tuple, _notation.fit_shape(sound, rows, cols, likely))))


def checked_grid(rows: Iterable[Iterable[int]]) -> Grid:
    checked = tuple([_checked_row(row) for row in rows])
    if not any(checked):
        raise InputError("the board is empty; write it as in 1 5 / 5 X / 1 5")
    for number, row in enumerate(checked, 1):
        if len(row) != len(checked[0]):
            raise InputError(
                f"row {number} has {len(row)} cells but row 1 has {len(checked[0])}; "
                "all rows must be equally long"
            )
    if len(checked) * len(checked[0]) > MAX_CELLS:
        raise InputError(TOO_MANY_CELLS)
    gaps = sum([row.count(0) for row in checked])
    if gaps != 1:
        cells = sorted(sum(checked, ()))
        advice = "--gap names the value that stands for it"
        if cells == [*range(1, len(cells) + 1)]:
            advice = f"if it is {cells[-1]}, pass --gap {cells[-1]}"
        raise InputError(
            f"a board needs exactly one gap (X or 0), and this has {gaps or 'none'}; {advice}"
        )
    return checked


def _checked_row(row: Iterable[int]) -> tuple[int, ...]:
    if type(row) not in (list, tuple):
        row = in_order(row, "each row of a board must be a list of values")
    return tuple(
        [
            value
            if type(value) is int and 0 <= value <= MAX_VALUE
            else whole_number(value, "a cell's value", 0, MAX_VALUE)
            for value in at_most(row, MAX_CELLS, TOO_MANY_CELLS)
        ]
    )
