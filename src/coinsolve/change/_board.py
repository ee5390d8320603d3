from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from coinsolve._checks import at_most, in_order, whole_number
from coinsolve._coins import MAX_VALUE, describe_coins
from coinsolve._errors import IllegalMoveError, InputError
from coinsolve._imports import late_import
from coinsolve._naming import public_in
from coinsolve.change import _notation
from coinsolve.change._notation import LETTERS, MAX_CELLS, TOO_MANY_CELLS

Grid = tuple[tuple[int, ...], ...]


@public_in("coinsolve.change")
@dataclass(frozen=True, init=False, repr=False)
class Board:
    """Rows of coin values, with 0 for the one gap. Cells are lettered row by row from A."""

    grid: Grid

    def __init__(self, grid: Iterable[Iterable[int]]) -> None:
        object.__setattr__(self, "grid", _checked_grid(grid))

    @classmethod
    def parse(cls, text: str, *, rows: int | None = None, cols: int | None = None) -> Board:
        """Read text such as `1 5 / 5 X`. `rows` or `cols` gives the shape of a flat row."""
        return cls(_notation.parse_grid(text, rows, cols))

    @property
    def rows(self) -> int:
        return len(self.grid)

    @property
    def cols(self) -> int:
        return len(self.grid[0])

    @property
    def cells(self) -> tuple[int, ...]:
        return sum(self.grid, ())

    def legal_moves(self) -> tuple[str, ...]:
        """The letters of the coins beside the gap, in alphabetical order."""
        return tuple(LETTERS[cell] for cell in self._beside(self.cells.index(0)))

    def play(self, moves: str | Iterable[str]) -> Board:
        """The board after the moves. A move is the letter of the cell that a coin leaves."""
        cells = list(self.cells)
        gap = cells.index(0)
        for number, letter in enumerate(_notation.parse_moves(moves), 1):
            cell = LETTERS.index(letter)
            if cell not in self._beside(gap):
                choices = ", ".join(LETTERS[other] for other in self._beside(gap)) or "none"
                raise IllegalMoveError(
                    f"move {number}, {letter}, is not beside the gap at {LETTERS[gap]}; "
                    f"the legal moves there are {choices}"
                )
            cells[gap], cells[cell], gap = cells[cell], 0, cell
        return from_cells(cells, self.cols)

    def is_mirrored(self) -> bool:
        return self.grid == self.grid[::-1]

    def __str__(self) -> str:
        return _notation.format_grid(self.grid)

    def __repr__(self) -> str:
        return f"Board.parse({str(self)!r})"

    def _repr_svg_(self) -> str:
        with late_import:
            from coinsolve.change._picture import draw_board

        return draw_board(self)

    def _beside(self, gap: int) -> list[int]:
        row, col = divmod(gap, self.cols)
        around = ((row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col))
        return [r * self.cols + c for r, c in around if 0 <= r < self.rows and 0 <= c < self.cols]


BoardLike = Board | str | Iterable[Iterable[int]]


def as_board(board: BoardLike, rows: int | None = None, cols: int | None = None) -> Board:
    """`rows` and `cols` are for text alone."""
    if isinstance(board, Board):
        return board
    return Board.parse(board, rows=rows, cols=cols) if isinstance(board, str) else Board(board)


def as_target(
    target: BoardLike | None, rows: int | None = None, cols: int | None = None
) -> Board | None:
    try:
        return None if target is None else as_board(target, rows, cols)
    except InputError as error:
        raise InputError(f"the target: {error}") from None


def from_cells(cells: Iterable[int], cols: int) -> Board:
    return Board(zip(*[iter(cells)] * cols, strict=True))


def is_goal(board: Board, target: Board | None) -> bool:
    return board == target if target else board.is_mirrored()


def check_mirror_rows(rows: int) -> None:
    if rows % 2 == 0:
        raise InputError(
            f"the mirror goal needs an odd number of rows, not {rows}; "
            "change the shape or give a target"
        )


def check_goal(board: Board, target: Board | None) -> None:
    """Refuse a board that makes no sense for the goal, whether or not it can be solved."""
    if target is None:
        check_mirror_rows(board.rows)
    elif (board.rows, board.cols) != (target.rows, target.cols):
        raise InputError(
            f"the board is {board.rows} x {board.cols} but the target is "
            f"{target.rows} x {target.cols}; give both one shape"
        )
    elif sorted(board.cells) != sorted(target.cells):
        ours, theirs = (describe_coins(filter(None, each.cells)) for each in (board, target))
        raise InputError(f"the target must hold the board's coins, {ours}, not {theirs}")


def _checked_grid(grid: Iterable[Iterable[int]]) -> Grid:
    rows = at_most(in_order(grid, "a board must be rows of values"), MAX_CELLS, TOO_MANY_CELLS)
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
        raise InputError(f"a board needs exactly one gap (X or 0), and this has {gaps or 'none'}")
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
