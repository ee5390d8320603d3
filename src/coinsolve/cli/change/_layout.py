"""Tells the layout of a batch file from its header and its first records."""

import itertools
import re
from dataclasses import dataclass, field

from coinsolve._errors import InputError
from coinsolve.change._notation import MAX_CELLS
from coinsolve.cli.change._cells import cells_within, has_gap, used_columns, words
from coinsolve.cli.change._records import Record, Sheet, board_columns

_CELL_NAME = re.compile(r"[a-z]|[a-z _]*[0-9]{1,3}([ _]?c[0-9]{1,3})?")


@dataclass(frozen=True)
class Layout:
    grids: bool = False  # a board is a block of records, not one
    board_columns: list[int] = field(default_factory=list)  # if a header names them
    extra_columns: dict[int, str] = field(default_factory=dict)


def tell_layout(sheet: Sheet, sample: list[Record], asked_for: str | None) -> Layout:
    names = [name.strip() for name in sheet.header.fields] if sheet.header else []
    while names and not names[-1]:
        names.pop()
    if sheet.header and sheet.header.line not in sheet.titles:
        if len(board_columns(names)) > 1:
            raise InputError(f"line {sheet.header.line}: two columns are named board")
        return _by_header(names, board_columns(names), sample)
    if asked_for == "column":
        raise InputError("--layout column needs a header with a column named board")
    if asked_for == "grids" or (not asked_for and _starts_with_a_grid(sample)):
        return Layout(grids=True)
    if asked_for != "lines" and (cell_columns := _cell_columns(names, sample)):
        return _by_header(names, cell_columns, sample)
    if not asked_for:
        _refuse_numbered_header(sample)
    return Layout()


def _by_header(names: list[str], columns: list[int], sample: list[Record]) -> Layout:
    def is_used(place: int) -> bool:
        fields = [record.fields[place] for record in sample if place < len(record.fields)]
        return bool(names[place] or "".join(fields).strip())

    extras = {i: name for i, name in enumerate(names) if i not in columns and is_used(i)}
    return Layout(board_columns=columns, extra_columns=extras)


def _starts_with_a_grid(sample: list[Record]) -> bool:
    """Each line of a list has a gap, while a grid has one among all its lines."""
    block = [record.fields for record in itertools.takewhile(lambda r: not r.is_blank(), sample)]
    text = "".join(map("".join, block))
    if (
        len(block) < 2
        or "/" in text
        or "\n" in text
        or sum(map(len, map(words, block))) > MAX_CELLS
    ):
        return False
    columns = used_columns(block)
    return sum(has_gap(cells_within(fields, columns)) for fields in block) < 2


def _cell_columns(names: list[str], sample: list[Record]) -> list[int]:
    """The columns named like `a` or `c1`, in the order of their names, if each is one cell."""
    named = [place for place, name in enumerate(names) if _CELL_NAME.fullmatch(name.lower())]
    if len(named) < 2:
        return []
    first = sample[0].fields
    if "".join(first[len(names) :]).strip() or any(len(words(first[i : i + 1])) > 1 for i in named):
        return []
    return sorted(named, key=lambda i: re.sub(r"\d+", lambda n: n[0].zfill(3), names[i].lower()))


def _refuse_numbered_header(sample: list[Record]) -> None:
    """Data frames number their columns 0, 1, 2, which is also a board."""
    if len(sample) < 2 or len(sample[0].fields) < 4:
        return
    first, second = words(sample[0].fields), words(sample[1].fields)
    if first == [str(place) for place in range(len(first))] and len(set(second)) < len(second):
        raise InputError(
            f"line {sample[0].line} could be a header or a board; "
            "remove it, or pass --layout cells to solve it"
        )
