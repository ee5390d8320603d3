"""What a piece of text looks like, before any reading is chosen."""

import functools
import re
from itertools import groupby

from coinsolve._errors import InputError
from coinsolve.change import _notation

FEWEST_CELLS = 6  # that do not make a board, or known coins, by chance
WORD = re.compile(r"""[^\s,;|/()\[\]{}"']+""")
NUMBERING = r" *\d{1,18}[.):]? *"
SIZE_LINE = re.compile(r"\s*(\d\d?) *[ \t,;x] *(\d\d?)\s*")
PAIR_TITLE = re.compile(
    r"\A\s*(?:(?P<start>start|initial)|goal|target|final|end(?=.*:))"
    r"([ _](state|board))?\s*(:[,;\s]*|[,;\s]*\Z)",
    re.IGNORECASE,
)
_DATE = re.compile(r"\b(\d\d?[/.-]\d\d?[/.-](19|20)\d\d|(19|20)\d\d[/.-]\d\d?[/.-]\d\d?)\b")


@functools.lru_cache(maxsize=4096)
def is_cell(word: str) -> bool:
    try:
        _notation.parse_cell(re.sub(r"(?<=\d)[.,]0*$", "", word))
    except InputError:
        return False
    return True


def is_comment(text: str) -> bool:
    """Not so a row whose id is `#7`."""
    if "#" not in text or _notation.without_comments(text).strip():
        return False
    row = re.match(r"#\w+([,;\t]?)(.*)", text)
    return not row or not (row[1] or is_board(row[2]) or _longest_run(row[2]) > FEWEST_CELLS)


@functools.lru_cache(maxsize=4096)
def is_title(text: str) -> bool:
    """Whether a line is no board or row, nor a damaged one: mostly words, or a small number."""
    if is_comment(text) or not any(map(str.isalnum, text)):
        return True
    bare = _notation.without_comments(text)
    if bare != text and not is_title(bare):
        return False
    text = re.sub(r"np\.\w+|(?<=\d)-(?=\d)", " ", _DATE.sub("date", text))
    words = WORD.findall(text)
    if any(len(word) >= FEWEST_CELLS and _notation.unpack([[word]]) for word in words):
        return False
    if len(words) == 1:
        return len(words[0]) < 3 or not re.fullmatch(r"[\dX_*.-]+", words[0])
    return _longest_run(text) < 4 and 2 * sum(map(is_cell, words)) <= len(words)


def _longest_run(text: str) -> int:
    runs = groupby(WORD.findall(text), is_cell)
    return max((len([*run]) for are_cells, run in runs if are_cells), default=0)


def is_board(text: str) -> bool:
    try:
        cells = [cell for row in _notation.parse_rows(text).grid for cell in row]
    except InputError:
        return False
    return cells.count(0) == 1 and len(cells) >= FEWEST_CELLS


def form_of(text: str) -> str:
    """The same for `Puzzle 1` and `Puzzle 20`."""
    return re.sub(r"\d+", "#", text.strip())
