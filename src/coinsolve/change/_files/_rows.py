"""Applies one reading to every record. The engine's parser only repeats this for plain rows."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from coinsolve._checks import show
from coinsolve._errors import InputError
from coinsolve.change._board import Board, Target, as_target, checked_grid, from_grid, shape_of
from coinsolve.change._files import _cells
from coinsolve.change._files._cells import is_comment, looks_like_cells, pick, size_in, words
from coinsolve.change._files._hints import Hints
from coinsolve.change._files._names import SHAPE, plain_name
from coinsolve.change._files._reading import LINE_NUMBER, PAIR_TITLE, Reading
from coinsolve.change._files._records import (
    DELIMITERS,
    Line,
    Record,
    csv_records,
    json_records,
    split_line,
)
from coinsolve.change._notation import (
    MAX_CELLS,
    TOO_MANY_CELLS,
    USUAL_ROWS,
    Parsed,
    Shape,
    fit_shape,
    parse_cells,
    parse_rows,
    without_comments,
)

_TOTAL = re.compile(r"\s*(([Gg]rand )?[Tt]otals?|(GRAND )?TOTALS?):?\s*")
_HASH_NAME = re.compile(r"#(\S*\d| \d+)\s*")
_SIDE = re.compile(r"(?<![.0-9])[0-9]{1,9}")


class Group(NamedTuple):
    """The records of one board."""

    records: list[Record]  # those since the last board, such as blank lines too
    rows: list[Record]  # those with its cells
    size: Record | None  # the latest size line


class BadRow(NamedTuple):
    text: str
    extras: list[str]
    message: str


@dataclass
class Row:
    groups: list[Group]  # the board's, and in pairs the target's
    line: int
    extras: list[str]
    text: str = ""
    board: Board | None = None  # or else there is a fault
    target: Target = None
    fault: str | None = None
    doubt: str | None = None  # whether it is a whole board
    note: str | None = None
    is_raised: bool = False
    is_total: bool = False


class Rows:
    def __init__(self, reading: Reading, hints: Hints) -> None:
        self._reading = reading
        self._hints = hints
        self._shape_columns = reading.shape_columns()
        self._extras = len(reading.extra_names())

    def read(self, lines: Iterable[Line | None]) -> Iterator[Row | None]:
        """Gives None where the lines do."""
        reading = self._reading
        own = (line for line in lines if line is None or line.number >= reading.start)
        if reading.delimiter:
            records = csv_records(own, reading.delimiter, self._clean)
        else:
            records = json_records(own, reading.in_a_list)
        groups = []
        for group in self._groups(records):
            if group is None:
                yield None
                continue
            groups.append(group)
            if len(groups) > reading.pairs:
                yield self._row(groups)
                groups = []
        if groups:
            yield self._row(groups)

    def name(self, row: Row) -> str:
        """Its lines, and how they were read."""
        first, last = row.groups[0].rows[0], row.groups[-1].rows[-1]
        if self._reading.pairs:
            return f"line {row.line} to line {last.line}, read as a board and its target"
        if PAIR_TITLE.match(first.text) and not self._reading.names:
            return f"line {row.line}, which looks like the title of a pair (see --layout pairs)"
        if last is not first:
            return f"line {row.line} to line {last.line}, read as one grid (see --layout)"
        return f"line {row.line}"

    def _clean(self, line: str) -> str | None:
        reading = self._reading
        if reading.pairs and (title := PAIR_TITLE.match(line)):
            line = line[title.end() :] or "\n"
        if "#" not in line:
            return line
        if not is_comment(line):
            has_fields = reading.names and reading.delimiter != " "
            is_quoted = line.partition("#")[0].count('"') % 2
            return line if has_fields or is_quoted else without_comments(line)
        # Where the first column is carried through, a row may start with a name such as #7.
        fields = split_line(line, reading.delimiter)
        if 0 not in reading.carried or (reading.delimiter == " " and fields[0] == "#"):
            return None
        is_named = len(fields) >= len(reading.names) and _HASH_NAME.fullmatch(fields[0])
        return line if is_named or looks_like_cells(" ".join(pick(fields, reading.cells))) else None

    def _groups(self, records: Iterator[Record | None]) -> Iterator[Group | None]:
        """A grid ends at a blank line, or once it has as many rows as it is known to need."""
        reading = self._reading
        taken: list[Record] = []
        rows: list[Record] = []
        size, height, has_heading = None, 1, True
        for record in records:
            if record is None:
                yield None
                continue
            taken.append(record)
            # A grid's first row may be like the heading that it follows.
            is_heading = (
                not rows and not has_heading and record.text.strip(" \n") == reading.heading
            )
            has_heading = is_heading or (has_heading and record.is_blank())
            is_row = not record.is_blank() and not is_heading
            if not rows and self._is_size_line(record, size):
                size = record
            elif is_row:
                if reading.grids and not rows:
                    height = self._height(record, size)
                rows.append(record)
            if not rows:
                del taken[:-4]
            elif not is_row or len(rows) == height:
                yield Group(taken, rows, size)
                taken, rows = [], []
        if rows:
            yield Group(taken, rows, size)

    def _is_size_line(self, record: Record, last: Record | None) -> bool:
        """It has as many fields as the last, unlike a first row whose gap is an empty field."""
        if not self._reading.size_words or (last and len(last.fields) != len(record.fields)):
            return False
        numbers = words(*record.fields)
        size = size_in(numbers) if len(numbers) == self._reading.size_words else None
        if size and last and size != _stated_by(last) and len(numbers) < len(record.fields):
            return min(size) <= len(record.fields)  # a sheet is as wide as its widest grid
        return bool(size)

    def _height(self, first: Record, size: Record | None) -> int:
        width = len(self._reading.cells or words(*first.fields))
        shape = _stated_by(size) or self._reading.shape or self._hints.shape()
        if size and shape and width == shape[0]:  # a size line may give the columns first
            return shape[1]
        return shape[0] if shape and width <= shape[1] else MAX_CELLS + 1

    def _row(self, groups: list[Group]) -> Row:
        reading, first = self._reading, groups[0].rows[0]
        row = Row(groups, first.line, [""] * self._extras)
        row.fault = next((r.fault for group in groups for r in group.rows if r.fault), None)
        if row.fault:
            return row
        fields = first.fields if reading.delimiter else first.values_of(reading.names)
        row.extras[: len(reading.carried)] = pick(fields, reading.carried)
        try:
            start = self._columns(row, fields) if reading.names else self._lines(row, fields)
            row.board = self._board(row, start, fields)
        except InputError as error:
            row.fault = f"{self.name(row)}: {error}"
        if (row.fault or len(reading.cells) > 1) and "otal" in first.text.lower():
            row.is_total = any(map(_TOTAL.fullmatch, fields))
        if unknown := [key for key in first.keys if key not in reading.names]:
            row.note = f"the key {show(unknown[0])} is left out, as the first object lacks it"
        return row

    def _columns(self, row: Row, fields: list[str]) -> Parsed:
        reading = self._reading
        cells = _cells.without_decimal_commas(pick(fields, reading.cells), reading.delimiter)
        if reading.cells[-1] == len(fields) - 1 and len(cells) > 1:
            cells[-1] = cells[-1][:1] + without_comments(cells[-1][1:])
        is_text = len(cells) == 1 or _cells.are_rows(cells)
        if not is_text:
            cells = [cell.strip() or "X" for cell in cells]
        row.text = (" / " if is_text else " ").join(cells)
        if strays := {*_cells.filled(fields)} - {*reading.carried, *reading.cells}:
            raise InputError(
                f"column {min(strays) + 1} has no name in the header; "
                "name it, or put quotes around a field that holds the separator"
                if reading.has_header
                else f"column {min(strays) + 1} is filled here, but not in the first rows"
            )
        if is_text:
            return parse_rows(row.text, self._hints.gap)
        if len(row.text.split()) != len(cells):
            raise InputError("a column of cells holds more than one")
        if len(fields) <= max(reading.cells + reading.carried):
            if not reading.has_header:
                raise InputError("the row has fewer fields than the first rows")
            row.note = "the row is a field short or more, and was read as if its last were empty"
        return parse_cells([cells], True, self._hints.gap)

    def _lines(self, row: Row, fields: list[str]) -> Parsed:
        if self._reading.numbered and (number := LINE_NUMBER.match(fields[0])):
            rest = fields[0][number.end() :]
            row.extras[0], fields = number[1], [rest] * bool(rest) + fields[1:]
        row.text = self._text([fields, *(record.fields for record in row.groups[0].rows[1:])])
        return parse_rows(row.text, self._hints.gap)

    def _text(self, rows: list[list[str]]) -> str:
        """The board that whole lines hold. A line's delimiter stays, as it may end rows."""
        reading, is_grid = self._reading, len(rows) > 1
        if len(rows) > MAX_CELLS:
            raise InputError(f"{TOO_MANY_CELLS}; part the grids by blank lines")
        if reading.cells:
            end = reading.cells[-1] + 1 if self._hints.cells else None
            rows = [fields[reading.cells[0] : end] for fields in rows]
        rows = [_cells.without_decimal_commas(fields, reading.delimiter) for fields in rows]
        if max(map(len, rows)) > 1 and "/" not in "".join(rows[0]):
            if not is_grid and _cells.are_rows(texts := [*filter(None, rows[0])]):
                return " / ".join(texts)
            if not _cells.shows_gap(rows, self._hints.gap):
                used = _cells.used_columns(rows, MAX_CELLS if is_grid else reading.margin)
                rows = [[field.strip() or "X" for field in fields[used]] for fields in rows]
        delimiter = " " if is_grid else reading.delimiter
        return "\n".join(delimiter.join(fields).strip(DELIMITERS + " ") for fields in rows)

    def _board(self, row: Row, start: Parsed, fields: list[str]) -> Board:
        """Shapes the cells, and takes the row's target."""
        hints, size = self._hints, row.groups[0].size
        sides = [*map(int, _SIDE.findall(" ".join(pick(fields, self._shape_columns))))]
        stated = _stated_by(size) or self._reading.shape
        if start.flat and len(sides) == 2 and math.prod(sides) == len(start.grid[0]):
            stated = stated or (sides[0], sides[1])
        own = (len(start.grid), len(start.grid[0])) if start.grid and not start.flat else None
        row.target = self._target(row, fields, own or stated)
        aim = shape_of(row.target)
        if size and stated and stated[::-1] == aim:
            stated = aim
        likely = stated or aim
        cells = len(start.grid[0]) if start.flat else 1
        if not (likely or hints.rows or hints.cols or cells in (1, *USUAL_ROWS)):
            likely = (1, cells)
            row.doubt = f"{cells} cells are read as one row; end each row with /"
        grid = fit_shape(start, hints.rows, hints.cols, likely)
        board = from_grid(checked_grid(grid))
        row.is_raised = start.raised
        if start.flat and board.cells == (0,):
            row.doubt = "a gap alone is read as a board, but may stand for a missing one"
        is_open = not (own or aim or hints.rows or hints.cols)
        if is_open and not stated and self._is_unlike(board, sides):
            row.note = (
                f"the board was read as {board.rows} x {board.cols}, though its columns say "
                f"{' x '.join(map(str, sides))}; --rows or --cols gives another shape"
            )
        if not size or not stated:
            return board
        if sorted(stated) != sorted([board.rows, board.cols]):
            raise InputError(
                f"the board is {board.rows} x {board.cols}, "
                f"but the size line above it says {' '.join(words(*size.fields))}"
            )
        if is_open and board.rows != board.cols and size in row.groups[0].records:
            row.note = (
                f"the size on line {size.line} was read as {board.rows} rows of {board.cols}; "
                f"if it gives the width first, pass --rows {board.cols}"
            )
        return board

    def _is_unlike(self, board: Board, sides: list[int]) -> bool:
        """Whether the numbers in the row's columns of sizes speak against the board's shape."""
        if len(sides) != 1:
            return len(sides) == 2 and sides != [board.rows, board.cols]
        name = plain_name(self._reading.names[self._shape_columns[0]])
        if SHAPE[1].fullmatch(name):
            return sides != [board.cols]
        return name.endswith(("rows", "height")) and sides != [board.rows]

    def _target(self, row: Row, fields: list[str], likely: Shape | None) -> Target:
        reading, hints = self._reading, self._hints
        parts = [part.strip() for part in pick(fields, reading.target)]
        text = " ".join([part or "X" for part in parts]) if any(parts) else ""
        if reading.pairs:
            text = self._second_of_pair(row)
        if hints.target or not text:
            return hints.target
        if text[:2].isalpha() and not looks_like_cells(text):
            return as_target(text)
        try:
            grid = fit_shape(parse_rows(text, hints.gap), hints.rows, hints.cols, likely)
            return from_grid(checked_grid(grid))
        except InputError as error:
            raise InputError(f"the target: {error}") from None

    def _second_of_pair(self, row: Row) -> str:
        if len(row.groups) == 1:
            raise InputError("no target follows the board")
        for is_goal, group in enumerate(row.groups):
            above = (record.text for record in group.records if record.line <= group.rows[0].line)
            for title in filter(None, map(PAIR_TITLE.match, above)):
                if bool(title["start"]) == is_goal:
                    raise InputError(f"the title {title[0].strip()!r} is out of turn")
        text = self._text([record.fields for record in row.groups[1].rows])
        row.extras[-1] = text.replace("\n", " / ")
        return text


def _stated_by(size: Record | None) -> Shape | None:
    return size_in(words(*size.fields)) if size else None
