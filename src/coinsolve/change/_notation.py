"""Boards and moves as text."""

import functools
import re
from collections.abc import Iterable, Sequence

from coinsolve._checks import check_text_length, in_order, show, whole_number
from coinsolve._errors import InputError
from coinsolve._imports import late_import

MAX_CELLS = 26
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
TOO_MANY_CELLS = f"a board has at most {MAX_CELLS} cells, one for each letter"
USUAL_ROWS = {12: 3, 9: 3, 16: 4, 25: 5}  # by the number of cells in a flat row
GAP_TEXT = frozenset(["X", "x", "_", ".", "0", "0.0", "0.00"])

_CELL = r"([^\s,;/()\[\]{}]+)"
_BRACKETED = re.compile(rf"\(\s*{_CELL}\s*\)|\[\s*{_CELL}\s*\]|\{{\s*{_CELL}\s*\}}")
_BRACKET = re.compile(r"[()\[\]{}]")
_EMPTY_CELL = re.compile(r"[,;]\s*[,;]")
_NUMBER = re.compile(r"[0-9]{1,20}(\.[0-9]{1,30})?([eE][+-]?[0-9]{1,2})?")


@functools.lru_cache(maxsize=1024)
def parse_cell(text: str) -> int:
    """A coin's value, or 0 for the gap."""
    if text in GAP_TEXT:
        return 0
    if text.isdecimal() and len(text) <= 20:
        return int(text)
    if not _NUMBER.fullmatch(text):
        raise InputError(f"cannot read {show(text)}: a cell is a positive whole number, or X")
    if re.fullmatch(r"[1-9][0-9]{0,2}\.000", text):
        raise InputError(f"{text} could mean {text[:-4]} or {text[:-4]}000; leave out the point")
    with late_import:
        from fractions import Fraction

    value = Fraction(text)
    if value.denominator != 1:
        raise InputError(f"{text} is a fraction; give values as whole numbers, such as cents")
    return int(value)


def split_rows(text: str) -> list[list[str]]:
    """The cells of each row, still as text."""
    if _BRACKET.search(text):
        text = _BRACKETED.sub(r" \1\2\3 ", text)
        if _BRACKET.search(text):
            raise InputError("brackets go around single cells; end each row with /")
    rows = []
    for line in text.replace("/", "\n").splitlines():
        if _EMPTY_CELL.search(line):
            raise InputError("a cell is empty; write X for the gap")
        if cells := line.replace(",", " ").replace(";", " ").split():
            rows.append(cells)
    return rows


def parse_grid(text: str, rows: int | None, cols: int | None) -> list[list[int]]:
    if not isinstance(text, str):
        raise InputError(f"a board's text must be a string, not {show(text)}")
    check_text_length(text, "the board's text")
    grid = [[parse_cell(cell) for cell in row] for row in split_rows(text)]
    if len(grid) == 1 and "/" not in text:
        cells = grid[0]
        width = guess_shape(len(cells), rows, cols)[1]
        return [cells[start : start + width] for start in range(0, len(cells), width)]
    rows, cols = _checked(rows, "rows"), _checked(cols, "cols")
    if grid and (rows not in (None, len(grid)) or cols not in (None, len(grid[0]))):
        raise InputError(f"the board is {len(grid)} x {len(grid[0])}, not {_wanted(rows, cols)}")
    return grid


def guess_shape(cells: int, rows: int | None = None, cols: int | None = None) -> tuple[int, int]:
    """The rows and columns of a board that is given as one flat row."""
    rows, cols = _checked(rows, "rows"), _checked(cols, "cols")
    height = rows or (cells // cols if cols else USUAL_ROWS.get(cells, 1))
    width = cols or cells // height
    if height * width != cells:
        raise InputError(f"{cells} cells do not make a board of {_wanted(rows, cols)}")
    return height, width


def format_grid(grid: Sequence[Sequence[int]]) -> str:
    text = " / ".join([" ".join([str(value or "X") for value in row]) for row in grid])
    return text + " /" if len(grid) == 1 else text


def parse_moves(moves: str | Iterable[str]) -> str:
    """Capital letters alone, from `KJF`, `K, J, F.`, `k j f` or a list of letters."""
    if not isinstance(moves, str):
        moves = " ".join(map(str, in_order(moves, "moves must be letters, as in KJF")))
    letters = re.sub(r"[\s,;.]", "", moves)
    if stray := re.search("[^A-Za-z]", letters):
        raise InputError(f"cannot read {stray[0]!r} as a move; a move is a cell's letter")
    return letters.upper()


def _checked(count: int | None, name: str) -> int | None:
    return None if count is None else whole_number(count, name, 1, MAX_CELLS)


def _wanted(rows: int | None, cols: int | None) -> str:
    if rows and cols:
        return f"{rows} x {cols}"
    return f"{rows} rows" if rows else f"{cols} columns"
