"""Splits lines into records of fields: whole lines, words, or fields between delimiters."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from coinsolve._checks import MAX_TEXT

DELIMITERS = ("\t", ";", ",", "|")
TOO_LONG = f"the row is longer than the limit of {MAX_TEXT:,} characters"
PAIR_TITLE = re.compile(
    r"\s*(?:(?P<start>start|initial)|goal|target|final|end(?=.*:))"
    r"([ _](state|board))?\s*(:|[,;\s]*$)",
    re.IGNORECASE,
)
_WORD_FIELD = re.compile(
    r"""  "[^"]*"                            # in quotes
        | \[ (?: [^\[\]] | \[[^\[\]]*\] )* \]  # a list, which may hold lists
        | \( (?: [^()] | \([^()]*\) )* \)      # a tuple, likewise
        | [^\s\[\](){},] [^\s\[\]()]*          # up to a space; a lone bracket is dropped""",
    re.VERBOSE,
)


class Fault(list[str]):
    """Stands for a record that cannot be split."""

    def __init__(self, cause: str) -> None:
        super().__init__(["?"])  # not blank, or it would be left out
        self.cause = cause


class Records(NamedTuple):
    lines: Sequence[int]  # where each record begins
    rows: list[list[str]]


def split_lines(
    pieces: Iterable[str], split: str, first_line: int = 1, *, pairs: bool = False
) -> Iterator[Records]:
    """`split` is "line", "words" or a delimiter. With `pairs`, a title is a record of its own."""
    held: list[str] = []  # lines within an open quote
    for lines in _whole_lines(pieces):
        is_last, lines = not lines, held + lines
        numbers: Sequence[int] = range(first_line, first_line + len(lines))
        if pairs:
            numbers, lines = _titles_apart(numbers, lines)
        records, held = _split(numbers, lines, split, is_last or pairs)
        first_line = numbers[-1] + 1 - len(held) if numbers else first_line
        yield records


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


def _titles_apart(numbers: Sequence[int], lines: list[str]) -> tuple[list[int], list[str]]:
    new_numbers, parts = [], []
    for number, line in zip(numbers, lines, strict=True):
        title = PAIR_TITLE.match(line)
        both = [title[0], line[title.end() :]] if title and line[title.end() :] else [line]
        new_numbers += [number] * len(both)
        parts += both
    return new_numbers, parts


def _split(
    numbers: Sequence[int], lines: list[str], split: str, is_last: bool
) -> tuple[Records, list[str]]:
    """The records, and the lines that must wait for more."""
    text, faults = "".join(lines), {}
    if "\0" in text or max(map(len, lines), default=0) > MAX_TEXT:
        for at, line in enumerate(lines):
            if len(line) > MAX_TEXT or "\0" in line:
                cause = "the row is not text; pass --encoding" if "\0" in line else TOO_LONG
                faults[at], lines[at] = Fault(cause), ""
    if split == "line":
        rows = [[line] for line in lines]
    elif split != "words":
        rows = [*_csv(lines, split)] if '"' not in text else []
    elif any(mark in text for mark in '"[]()'):
        rows = [[field.strip('"') for field in _WORD_FIELD.findall(line)] for line in lines]
    else:
        rows = [*map(str.split, lines)]
    if len(rows) < len(lines):
        return _split_quoted(numbers, lines, faults, split, is_last)
    for at, fault in faults.items():
        rows[at] = fault
    return Records(numbers, rows), []


def _csv(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _split_quoted(
    numbers: Sequence[int], lines: list[str], faults: dict[int, Fault], split: str, is_last: bool
) -> tuple[Records, list[str]]:
    """A quoted field may hold line breaks. One that does not close spoils only its own line."""
    firsts, rows, at = [], [], 0
    while at < len(lines):
        row, end = faults.get(at) or next(_csv([lines[at] + "\n"], split)), at + 1
        if row and row[-1].endswith("\n") and not lines[at].startswith("# "):
            row, end = _with_line_breaks(lines, at, split)
            if end > len(lines) and not is_last:
                break
        firsts.append(numbers[at])
        rows.append(row)
        at = at + 1 if isinstance(row, Fault) else end
    return Records(firsts, rows), lines[at:]


def _with_line_breaks(lines: list[str], first: int, split: str) -> tuple[list[str], int]:
    """The record, and where it ends. That is past the lines if it needs more of them."""
    end, size = first, 0

    def following() -> Iterator[str]:
        nonlocal end, size
        while (end := end + 1) <= len(lines) and (
            size := size + len(lines[end - 1]) + 1
        ) <= MAX_TEXT:
            yield lines[end - 1] + "\n"

    try:
        return next(_csv(following(), split, strict=True)), end
    except csv.Error:
        return Fault("the quotes do not close"), end
