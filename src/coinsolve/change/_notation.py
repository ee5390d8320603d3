"""Boards and moves as text."""

import functools
import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, get_args

from coinsolve._checks import check_text_length, in_order, one_of, show, whole_number
from coinsolve._coins import INITIALS, MAX_VALUE
from coinsolve._errors import IllegalMoveError, InputError

Shape = tuple[int, int]
Layout = Literal["lines", "cells", "column", "grids", "pairs", "json"]  # of boards in a file
LAYOUTS = get_args(Layout)
# A move is the cell that a coin leaves, or the way that the coin or the gap goes.
Notation = Literal["cell", "coin", "gap"]
NOTATIONS: tuple[Notation, ...] = get_args(Notation)

MAX_CELLS = 64
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
TOO_MANY_CELLS = f"a board has at most {MAX_CELLS} cells"
USUAL_ROWS = {12: 3, 9: 3, 16: 4, 25: 5}  # by the number of cells in a flat row
GAP_MARKS = frozenset(["X", "x", "_", ".", "-", "*"])
# Alone, these more likely stand for a missing board.
GAP_WORDS = frozenset(
    ["B", "b", "__", "--", "-1", "-1.0", "nan", "NaN", "None", "null", "NA", "<NA>"]
)
RAISED = "0 is a coin here, so every coin is raised by one"

# For the gap's neighbours in alphabetical order: above, left, right and below.
_OFFSETS = ((-1, 0), (0, -1), (0, 1), (1, 0))
_ARROWS = {"gap": "ULRD", "coin": "DRLU"}
_PRINTED = {str(value or "X"): value for value in range(101)}
_WAYS = {"UP": "U", "DOWN": "D", "LEFT": "L", "RIGHT": "R"}
_CAPITALS = str.maketrans(LETTERS.lower() + ",;.", LETTERS + "   ")

_CELL = r"([^\s,;|/()\[\]{}]+)"
_BRACKET = re.compile(r"[()\[\]{}]")
_QUOTED = re.compile(r"""(["'])([^"']*)\1""")
_SEPARATOR = re.compile(r"([\s,;]+)")
_EMPTY_CELL = re.compile(r"[,;]\s*[,;]")
# A spreadsheet's #REF! or #N/A is a broken cell, as is a # that stands between separators.
COMMENT = re.compile(r"(?:^|(?<=[\s0-9X_\])]))#(?![A-Z/0]+[!?]|N/A| ?[,;|\t]).*")
_FILE_NAME = re.compile(r"\w\.(txt|csv|tsv|dat|in|json|xlsx?)$", re.IGNORECASE)
# Few inputs need these, so they are not compiled on import.
_BRACKETED = rf"\(\s*{_CELL}\s*\)|\[\s*{_CELL}\s*\]|\{{\s*{_CELL}\s*\}}"
_LIST = r"\([^()\[\]{}]*\)|\[[^()\[\]{}]*\]|\{[^()\[\]{}]*\}"
_NESTED = r"([(\[{])\s*\1"
_ARRAY = r"(?s)(?:(?:np\.)?array|tensor)\((.*\])(?:,?\s*dtype=[\w.]+)?\)"
_NUMPY_SCALAR = r"np\.\w+\(([^()]*)\)"
_BARE_POINT = r"(?<=[0-9])\.(?![0-9])"
_NUMBER = r"[0-9]{1,20}(\.[0-9]{1,30})?([eE][+-]?[0-9]{1,2})?"
_CENTS = r"([0-9]{1,20})[cC\N{CENT SIGN}]"
_PACKED = r"[0-9PNDQ]*([0BX_.*-])[1-9PNDQ]*"
_REPEATED = r"(UP|DOWN|LEFT|RIGHT|[UDLR])([1-9][0-9]?)"


class Parsed(NamedTuple):
    grid: Sequence[Sequence[int]]
    flat: bool  # it is one row, which says nothing of its shape
    raised: bool = False  # 0 was a coin, so each value is one more than its text


@functools.lru_cache(maxsize=1024)
def parse_cell(text: str) -> int:
    """A coin's value, or 0 for the gap."""
    if text in GAP_MARKS or text in GAP_WORDS:
        return 0
    if text.isdecimal() and len(text) <= 20:
        return int(text)
    if text.upper() in INITIALS:
        return INITIALS[text.upper()]
    if cents := re.fullmatch(_CENTS, text):
        return int(cents[1])
    if text.isdecimal():
        raise InputError(f"{show(text)} is above the limit of {MAX_VALUE:,} for a coin")
    if not re.fullmatch(_NUMBER, text):
        raise InputError(f"cannot read {show(text)}: a cell is a positive whole number, or X")
    if re.fullmatch(r"[1-9][0-9]{0,2}\.000", text):
        raise InputError(f"{text} could mean {text[:-4]} or {text[:-4]}000; leave out the point")
    from fractions import Fraction

    value = Fraction(text)
    if value.denominator != 1:
        raise InputError(f"{text} is a fraction; give values as whole numbers, such as cents")
    return int(value)


def parse_coin(word: str, gap: str | None) -> int | None:
    """None for the gap. Where another value stands for that, 0 is a coin."""
    if word == gap or word in GAP_MARKS or word in GAP_WORDS:
        return None
    value = parse_cell(word)
    return None if str(value) == (gap or "0") else value


def checked_gap(gap: int | str | None) -> str | None:
    """The text that stands for the gap, or None for the usual ones."""
    if gap is None:
        return None
    text = gap.strip() if isinstance(gap, str) else str(whole_number(gap, "gap", -(2**31)))
    if not re.fullmatch(_CELL, text):
        raise InputError(f"gap must be one cell's value, such as 16, not {show(gap)}")
    return None if text == "0" else text


def parse_cells(words: list[list[str]], flat: bool, gap: str | None) -> Parsed:
    for ending in (".", ".000"):  # in doubt on a coin, but a printed float where the gap has it
        if any("0" + ending in row for row in words):
            words = [[word.removesuffix(ending) for word in row] for row in words]
    if gap is None:
        return Parsed([[parse_cell(word) for word in row] for row in words], flat)
    values = [[parse_coin(word, gap) for word in row] for row in words]
    raised = any(0 in row for row in values)
    grid = [[0 if value is None else value + raised for value in row] for row in values]
    return Parsed(grid, flat, raised)


def parse_rows(text: str, gap: str | None = None) -> Parsed:
    if not isinstance(text, str):
        raise InputError(f"a board's text must be a string, not {show(text)}")
    check_text_length(text, "the board's text")
    if _FILE_NAME.search(text) and "#" not in text:
        raise InputError(
            f"{show(text)} looks like a file's name; "
            "solve a file with change batch, or change.solve_file in Python"
        )
    text = without_comments(text)
    if text.strip() in GAP_WORDS:
        raise InputError(f"the board is missing: there is only {show(text.strip())}")
    if not _BRACKET.search(text):
        text = _QUOTED.sub(r"(\2)", text)  # quotes group cells as brackets do
    if _BRACKET.search(text):
        text = _without_brackets(text.strip())
    lines = text.replace("|", ";").replace("/", "\n").splitlines()
    lines = [line for line in lines if line.strip()]
    alone = len(lines) == 1 and "/" not in text
    words = [row for line in lines for row in _rows_in(line, alone)]
    if not alone and len(words) > len(lines) and len({*map(len, words)}) > 1:
        words = [_SEPARATOR.sub(" ", line).split() for line in lines]  # a stray ; ends no row
    if len(words) > 2 and len(words[0]) <= 2 and "/" not in text:
        below = unpack(words[1:]) or words[1:]
        if len(words[0]) < len(below[0]) and states_shape(words[0], (len(below), len(below[0]))):
            words = below
    words = unpack(words, gap) or words
    return parse_cells(words, len(words) == 1 and "/" not in text, gap)


def without_comments(text: str) -> str:
    return COMMENT.sub("", text) if "#" in text else text


def states_shape(words: Sequence[str], shape: Shape) -> bool:
    """Whether a size line, such as `3` or `3 4`, is true of a shape."""
    return 0 < len(words) <= 2 and sorted([words[0], words[-1]]) == sorted(map(str, shape))


def unpack(rows: list[list[str]], gap: str | None = None) -> list[list[str]] | None:
    """The rows of a board with a character a cell, as in `236048517` or `236/048/517`.

    None unless the words can be nothing else, such as coins whose gap was left out.
    """
    words = [word for row in rows for word in row]
    if len({*map(len, words)}) != 1 or len(words[0]) == 1:
        return None
    text = "".join(words).upper()
    if gap and len(gap) == 1 and "0" not in text:
        text = text.replace(gap.upper(), "0")
    match = re.fullmatch(_PACKED, text) if 4 <= len(text) <= len(LETTERS) else None
    if not match or text.count("0") > (match[1] == "0") or 1 < len(rows) < len(words):
        return None
    tiles = sorted(text.replace(match[1], "")) == [str(tile) for tile in range(1, len(text))]
    spaced = len(rows) < len(words)
    could_be_numbers = match[1] in ".-" or (match[1] == "0" and (spaced or "10" in text))
    if tiles or not (could_be_numbers or len(words[0]) < 3):
        return [list(word) for word in words]
    return None


def _without_brackets(text: str) -> str:
    """Brackets go around single cells, around rows, or around the whole."""
    if array := re.fullmatch(_ARRAY, text):
        text = array[1]
    text = re.sub(_BARE_POINT, "", re.sub(_NUMPY_SCALAR, r"\1", text))
    text = text.replace("'", "").replace('"', "")
    if not re.match(_NESTED, text):
        text = re.sub(_BRACKETED, r" \1\2\3 ", text).strip()
    if not _BRACKET.search(text):
        return text
    if re.fullmatch(_LIST, text):
        return text[1:-1]
    for rows in (text, text[1:-1] if re.fullmatch(_LIST, text[0] + text[-1]) else text):
        if not re.sub(_LIST, "", rows).strip(" \t\r\n,;/"):
            lists = [" ".join(row[1:-1].split()) for row in re.findall(_LIST, rows)]
            # An array that holds one flat board prints as a lone row, which is not short.
            is_flat = len(lists) == 1 and len(re.findall(_CELL, lists[0])) > 5
            return " / ".join(lists) + " /" * (not is_flat)
    raise InputError("the brackets do not pair up around cells, rows or the whole board")


def _rows_in(line: str, alone: bool) -> list[list[str]]:
    """Where a line has two kinds of separator, one may end rows. `alone`: nothing else does."""
    if _EMPTY_CELL.search(line):
        raise InputError("a cell is empty; write X for the gap")
    cells = line.replace(",", " ").replace(";", " ").split()
    if "," not in line and ";" not in line and "\t" not in line:
        return [cells]
    between = _SEPARATOR.findall(line.strip().strip(",;").strip())
    marks = [next((mark for mark in ";,\t" if mark in each), " ") for each in between]
    kinds = set(marks)
    if len(kinds) < 2:
        return [cells] if cells else []
    ends = {kind: [at for at, mark in enumerate(marks, 1) if mark == kind] for kind in kinds}
    row_ends = ends.get(";", [])
    for places in ends.values() if alone else ():
        width = places[0]
        if width > 1 and [*places, len(cells)] == [*range(width, len(cells) + 1, width)]:
            row_ends = places
    return [cells[a:b] for a, b in zip([0, *row_ends], [*row_ends, len(cells)], strict=True)]


def fit_shape(
    parsed: Parsed, rows: int | None, cols: int | None, likely: Shape | None
) -> Sequence[Sequence[int]]:
    """The grid in its shape. `likely` shapes only a flat row."""
    grid = parsed.grid
    if parsed.flat:
        cells = grid[0]
        if rows is None and cols is None and likely:
            rows, cols = likely
        width = flat_shape(len(cells), rows, cols)[1]
        return [cells[start : start + width] for start in range(0, len(cells), width)]
    rows, cols = checked_side(rows, "rows"), checked_side(cols, "cols")
    if grid and (rows not in (None, len(grid)) or cols not in (None, len(grid[0]))):
        raise InputError(f"the board is {len(grid)} x {len(grid[0])}, not {_wanted(rows, cols)}")
    return grid


def flat_shape(cells: int, rows: int | None = None, cols: int | None = None) -> Shape:
    """The rows and columns of a board that is given as one flat row."""
    rows, cols = checked_side(rows, "rows"), checked_side(cols, "cols")
    if cells > MAX_CELLS:
        raise InputError(TOO_MANY_CELLS)
    # A flat board that lost a coin must not pass for one row, which is its own mirror.
    if not (rows or cols or cells in (1, *USUAL_ROWS)):
        raise InputError(
            f"{cells} cells make no usual shape, as 9, 12, 16 or 25 would; if no coin is missing, "
            "pass --rows (in Python, give the board's rows), or end a board of one row with /"
        )
    height = rows or (cells // cols if cols else USUAL_ROWS.get(cells, 1))
    width = cols or cells // height
    if height * width != cells:
        raise InputError(f"{cells} cells do not make a board of {_wanted(rows, cols)}")
    return height, width


def format_grid(grid: Sequence[Sequence[int]]) -> str:
    text = " / ".join([" ".join([str(value or "X") for value in row]) for row in grid])
    return text + " /" if len(grid) == 1 else text


def printed_grid(text: str) -> tuple[tuple[int, ...], ...] | None:
    """A short cut for sound boards just as `format_grid` writes them, since bulk work has many."""
    rows = text.split(" / ")
    try:
        grid = tuple([tuple([_PRINTED[word] for word in row.split(" ")]) for row in rows])
    except KeyError:
        return None
    is_rectangle = len(grid) > 1 and len({*map(len, grid)}) == 1
    is_sound = is_rectangle and text.count("X") == 1 and len(grid) * len(grid[0]) <= MAX_CELLS
    return grid if is_sound else None


def checked_side(count: int | None, name: str) -> int | None:
    return None if count is None else whole_number(count, name, 1, MAX_CELLS)


def _wanted(rows: int | None, cols: int | None) -> str:
    if rows and cols:
        return f"{rows} x {cols}"
    return f"{rows} rows" if rows else f"{cols} columns"


def as_notation(notation: object) -> Notation:
    return one_of(notation, "notation", NOTATIONS)


def has_letters(rows: int, cols: int) -> bool:
    return rows * cols <= len(LETTERS)


def _usable(notation: str, rows: int, cols: int) -> str:
    """Where cells have no letters, `cell` means `coin`."""
    return "coin" if notation == "cell" and not has_letters(rows, cols) else notation


def choices(gap: int, rows: int, cols: int, notation: str = "cell") -> dict[str, int]:
    """Each legal move, with the cell that its coin leaves."""
    notation = _usable(notation, rows, cols)
    row, col = divmod(gap, cols)
    moves = {}
    for side, (down, right) in enumerate(_OFFSETS):
        if 0 <= row + down < rows and 0 <= col + right < cols:
            cell = gap + down * cols + right
            moves[LETTERS[cell] if notation == "cell" else _ARROWS[notation][side]] = cell
    return moves


def read_moves(
    moves: str | Iterable[str], gap: int, rows: int, cols: int, notation: str
) -> list[int]:
    """The cells that the coins leave, one after another."""
    moves = moves_as_text(moves)
    notation = _usable(as_notation(notation), rows, cols)
    letters = tidy_moves(moves, notation == "cell")
    if stray := re.search("[^A-Z]" if notation == "cell" else "[^UDLR]", letters):
        wanted = "a cell's letter" if notation == "cell" else f"the {notation}'s way: U, D, L or R"
        raise InputError(
            f"cannot read {stray[0]!r} as a move; a move is {wanted}{_hint(moves, notation)}"
        )
    cells: list[int] = []
    for number, letter in enumerate(letters, 1):
        legal = choices(gap, rows, cols, notation)
        if letter not in legal:
            fault = "is not beside" if notation == "cell" else "finds no coin beside"
            place = f"row {gap // cols + 1}, column {gap % cols + 1}"
            place = LETTERS[gap] if has_letters(rows, cols) else place
            raise IllegalMoveError(
                f"move {number}, {letter}, {fault} the gap at {place}; "
                f"the legal moves there are {', '.join(legal) or 'none'}"
                f"{_hint(moves, notation)}",
                index=len(cells),
            )
        gap = legal[letter]
        cells.append(gap)
    return cells


def direction(gap: int, cell: int, cols: int) -> str:
    """The way that the coin in a cell goes into the gap beside it."""
    if gap // cols == cell // cols:
        return "left" if gap < cell else "right"
    return "up" if gap < cell else "down"


def _hint(moves: str, notation: str) -> str:
    if notation != "cell" or not re.fullmatch(r"\W*[UDLR][UDLR\W]*", tidy_moves(moves, False)):
        return ""
    return (
        "; if the letters are directions, pass --notation coin or --notation gap "
        '(in Python, notation="coin")'
    )


def moves_as_text(moves: str | Iterable[str]) -> str:
    if isinstance(moves, str):
        return moves
    return " ".join(map(str, in_order(moves, "moves must be letters, as in KJF")))


def tidy_moves(moves: str, by_cell: bool) -> str:
    """A capital for each move of `K, j, F.`, `up left` or `LU2`. Whatever is no move stays."""
    words = moves.translate(_CAPITALS).split()
    if by_cell:
        return "".join(words)
    text = "".join(map(_WAYS.get, words, words))
    return text if text.isalpha() else re.sub(_REPEATED, lambda run: run[1][0] * int(run[2]), text)
