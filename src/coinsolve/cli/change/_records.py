"""Splits a batch file into its titles, its header and its records of fields."""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from coinsolve._errors import InputError

Item = TypeVar("Item")

_LOOKAHEAD = 64
_DELIMITERS = "\t;,|"
_WORD = re.compile(r"""[^\s,;|/"'()\[\]{}]+""")
_CELL_LIKE = re.compile(r"[xX_.]|[+-]?[0-9][0-9.eE+]*")
_DATE_OR_TIME = re.compile(
    r"\b(\d\d?[/.]\d\d?[/.]\d{4}|\d{4}[/-]\d\d[/-]\d\d|\d\d?:\d\d(:\d\d)?)\b"
)


class Record(NamedTuple):
    line: int
    fields: list[str]

    def is_blank(self) -> bool:
        return not "".join(self.fields).strip(_DELIMITERS).strip()


class Sheet(NamedTuple):
    titles: list[int]  # the lines before the boards, other than a header
    header: Record | None
    records: Iterator[Record]
    delimiter: str


def peek(items: Iterator[Item]) -> tuple[list[Item], Iterator[Item]]:
    """The first items, and all of them again. A fault among the first waits for its turn."""
    first: list[Item] = []
    try:
        first.extend(itertools.islice(items, _LOOKAHEAD))
    except InputError as error:
        if not first:
            raise
        return first, itertools.chain(first, _raising(error))
    return first, itertools.chain(first, items)


def board_columns(names: Iterable[str]) -> list[int]:
    return [i for i, name in enumerate(names) if name.strip(" \t\n\xa0'").lower() == "board"]


def read_sheet(lines: Iterator[str], *, board_header: bool) -> Sheet:
    """`board_header` allows a header with a column named board."""
    first, lines = peek(lines)
    if board_header and (found := _find_board_header(first)):
        start, delimiter = found
        records = _records(lines, start, delimiter)
        return Sheet(_filled(first[:start]), next(records), records, delimiter)

    start = next((i for i, line in enumerate(first) if _looks_like_cells(line)), -1)
    if start < 0:
        rest = next((n for n, line in enumerate(lines, 1) if _WORD.search(line)), None)
        if rest is None:
            return Sheet([], None, iter(()), ",")
        raise InputError(f"line {rest}: found no board, and no column named board, near the top")
    titles = _filled(first[:start])
    delimiter = next((mark for mark in _DELIMITERS if mark in _unquoted(first[start])), ",")
    header = Record(titles[-1], _split(first[titles[-1] - 1], delimiter)) if titles else None
    return Sheet(titles, header, _records(lines, start, delimiter), delimiter)


def _raising(error: InputError) -> Iterator[Item]:
    raise error
    yield


def _filled(lines: list[str]) -> list[int]:
    return [number for number, line in enumerate(lines, 1) if _WORD.search(line)]


def _unquoted(line: str) -> str:
    return re.sub('"[^"]*"', "", line)


def _looks_like_cells(line: str) -> bool:
    """True for a mistyped board too, which must be an error and never pass for a title."""
    if line.lstrip('" ').startswith("# "):
        return False
    words = _WORD.findall(_DATE_OR_TIME.sub("date", line))
    cells = sum(bool(_CELL_LIKE.fullmatch(word)) for word in words)
    return cells >= 5 or 2 * cells > len(words)


def _find_board_header(lines: list[str]) -> tuple[int, str] | None:
    found = None
    for place, line in enumerate(lines):
        marks = [mark for mark in _DELIMITERS if board_columns(_split(line, mark))]
        if marks:
            found = place, max(marks, key=line.count)
        elif _looks_like_cells(line):
            break
    return found


def _split(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _records(lines: Iterator[str], start: int, delimiter: str) -> Iterator[Record]:
    rest = itertools.islice(lines, start, None)
    # Strict, or a quote that is never closed would swallow the rows after it.
    reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = start + 1
    try:
        for fields in reader:
            yield Record(line, fields)
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line}: the quotes do not pair up ({error})") from None
