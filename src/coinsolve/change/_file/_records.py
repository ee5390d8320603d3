"""Splits lines into records of fields: whole lines, words, or fields between delimiters."""

import csv
import functools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from coinsolve._checks import MAX_TEXT

Fields = Sequence[str]

DELIMITERS = ("\t", ";", ",", "|")
BETWEEN_CELLS = "\x1f"  # parts the fields in a board's text
_UNPRINTABLE = re.compile("[\0\ud800-\udfff]")
_WORD_FIELD = re.compile(
    r"""  "[^"]*"                            # in quotes
        | \[ (?: [^\[\]] | \[[^\[\]]*\] )* \]  # a list, which may hold lists
        | \( (?: [^()] | \([^()]*\) )* \)      # a tuple, likewise
        | [^\s\[\](){},] [^\s\[\]()]*          # up to a space; a lone bracket is dropped""",
    re.VERBOSE,
)
_csv = functools.partial(csv.reader, skipinitialspace=True)


class Fault(list[str]):
    """Stands for a record that cannot be split, and so has no fields."""

    def __init__(self, cause: str) -> None:
        self.cause = cause


class Records(NamedTuple):
    lines: Sequence[int]  # where each record begins
    rows: list[Fields]


def split_lines(pieces: Iterable[str], split: str, first_line: int = 1) -> Iterator[Records]:
    """`split` is "line", "words" or a delimiter."""
    held: list[str] = []  # lines within an open quote
    for lines in _whole_lines(pieces):
        is_last, lines = not lines, held + lines
        starts: Sequence[int] = range(first_line, first_line + len(lines))
        rows, texts, end = _split(lines, split), lines, len(lines)
        if len(rows) < len(lines):
            places, rows, end = _split_with_care(lines, split, is_last)
            starts, texts = [starts[at] for at in places], [lines[at] for at in places]
        held, first_line = lines[end:], first_line + end
        yield Records(starts, with_faults(rows, texts))


def with_faults(rows: list[Fields], texts: list[str]) -> list[Fields]:
    """Replaces each row whose text is too long, or is no text."""
    whole = "".join(texts)
    if "\0" not in whole and whole.isascii() and max(map(len, texts), default=0) <= MAX_TEXT:
        return rows
    for at, text in enumerate(texts):
        if len(text) > MAX_TEXT:
            rows[at] = Fault(f"the row is longer than the limit of {MAX_TEXT:,} characters")
        elif _UNPRINTABLE.search(text):
            rows[at] = Fault("the row is not text; --encoding names another encoding, as in cp1252")
    return rows


def _whole_lines(pieces: Iterable[str]) -> Iterator[list[str]]:
    """The last list alone is empty. A line that is too long comes at once, and is cut short."""
    rest, is_cut = "", False
    for piece in pieces:
        if is_cut:
            _, newline, piece = piece.partition("\n")
            is_cut = not newline
        *lines, rest = (rest + piece).split("\n")
        if len(rest) > MAX_TEXT:
            lines.append(rest)
            rest, is_cut = "", True
        if lines:
            yield lines
    if rest:
        yield [rest]
    yield []


def _split(lines: list[str], split: str) -> list[Fields]:
    """There are fewer rows than lines unless each line is a sound record."""
    if split == "line":
        return [*zip(lines)]
    if split != "words":
        try:
            return [*_csv(lines, delimiter=split, strict=True)]
        except csv.Error:
            return []
    if any(map("".join(lines).__contains__, '"[]()')):
        return [[field.strip('"') for field in _WORD_FIELD.findall(line)] for line in lines]
    return [*map(str.split, lines)]


def _split_with_care(
    lines: list[str], delimiter: str, is_last: bool
) -> tuple[list[int], list[Fields], int]:
    """Where each record begins, its fields, and where the lines begin that must wait for more.

    A quoted field may hold line breaks. One that does not close spoils only its own line.
    """
    starts, rows, at = [], list[Fields](), 0
    while at < len(lines):
        line = lines[at][:MAX_TEXT].replace("\0", "")  # `with_faults` will see to these
        row, size = next(_csv([line + "\n"], delimiter=delimiter)), 1
        if row and row[-1].endswith("\n") and not lines[at].startswith("# "):
            following = (lines[each] + "\n" for each in range(at, len(lines)))
            reader = _csv(following, delimiter=delimiter, strict=True)
            try:
                row, size = next(reader), reader.line_num
            except csv.Error:  # which a field's length raises too, so that the wait is bounded
                if at + reader.line_num == len(lines) and not is_last:
                    break
                row = Fault("the quotes do not close")
        starts.append(at)
        rows.append(row)
        at += size
    return starts, rows, at


def line_of(fields: Fields, split: str) -> str:
    return (split if split in DELIMITERS else " ").join(fields)
