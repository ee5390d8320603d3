"""What a piece of text looks like, before any reading is chosen."""

import functools
import re
from collections.abc import Iterable
from itertools import groupby

from coinsolve._errors import InputError
from coinsolve.change import _notation

FEWEST_CELLS = 6  # that do not make a board, or known coins, by chance
WORD = re.compile(r"""[^\s,;|/()\[\]{}"']+""")
SIZE_LINE = re.compile(r"\s*(\d\d?) *[ \t,;x] *(\d\d?)\s*")
_USUAL_COINS = [0, 1, 1, 1, 1, 5, 5, 5, 5, 10, 10, 25]


@functools.lru_cache(maxsize=4096)
def is_cell(word: str) -> bool:
    try:
        _notation.parse_cell(re.sub(r"(?<=\d)[.,]0*$", "", word))
    except InputError:
        return False
    return True


def is_comment(text: str) -> bool:
    """Not so `#7,`, which may be an id."""
    return "#" in text and not (
        _notation.without_comments(text).strip() or re.match(r"#\w+[,;\t]", text)
    )


@functools.lru_cache(maxsize=4096)
def is_title(text: str) -> bool:
    """Whether a line is no board or row, nor a damaged one: mostly words, or a small number."""
    if is_comment(text) or not any(map(str.isalnum, text)):
        return True
    bare = _notation.without_comments(text)
    if bare != text and not is_title(bare):
        return False
    words = [word for word in WORD.findall(text) if not word.startswith("np.")]
    if any(len(word) >= FEWEST_CELLS and _notation.unpack([[word]]) for word in words):
        return False
    if len(words) == 1:
        return len(words[0]) < 3 or not re.fullmatch(r"[\dX_*.-]+", words[0])
    runs = [len([*run]) for are_cells, run in groupby(words, is_cell) if are_cells]
    return max(runs, default=0) < 4 and 2 * sum(runs) <= len(words)


def is_board(text: str) -> bool:
    try:
        cells = [cell for row in _notation.parse_rows(text).grid for cell in row]
    except InputError:
        return False
    return cells.count(0) == 1 and len(cells) >= FEWEST_CELLS


def are_known(cells: Iterable[int]) -> bool:
    """The usual coins, or each tile once."""
    coins = sorted(cells)
    return coins == _USUAL_COINS or coins == [*range(max(len(coins), FEWEST_CELLS))]


def form_of(text: str) -> str:
    """The same for `Puzzle 1` and `Puzzle 20`."""
    return re.sub(r"\d+", "#", text.strip())
