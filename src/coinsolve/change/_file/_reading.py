"""A reading says which fields of how many records make a board. It holds for the whole file."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from coinsolve._checks import as_encoding, one_of, show, whole_number
from coinsolve._errors import InputError
from coinsolve.change import _notation
from coinsolve.change._board import Board, BoardLike, Target, as_target, from_parsed, shape_of
from coinsolve.change._file._header import Columns, shape_columns, stated_shape
from coinsolve.change._file._records import DELIMITERS, PAIR_TITLE, Fault
from coinsolve.change._file._words import SIZE_LINE, are_known, form_of, is_comment, is_title
from coinsolve.change._notation import LAYOUTS, MAX_CELLS, Parsed, Shape

BETWEEN_CELLS = "\x1f"  # parts the fields in a board's text


@dataclass(frozen=True)
class ReadOptions:
    """What the caller has said about the file."""

    target: Target = None
    rows: int | None = None
    cols: int | None = None
    gap: str | None = None
    layout: str | None = None
    column: str | None = None
    cells: str | None = None
    target_column: str | None = None
    encoding: str | None = None

    @classmethod
    def checked(
        cls,
        target: BoardLike | None,
        rows: int | None,
        cols: int | None,
        gap: int | str | None,
        layout: str | None,
        column: str | None,
        cells: str | None,
        target_column: str | None,
        encoding: str | None,
    ) -> ReadOptions:
        if layout is not None:
            one_of(layout, "layout", LAYOUTS)
        for name, value in (("column", column), ("cells", cells), ("target_column", target_column)):
            if value is not None and not (isinstance(value, str) and value.strip()):
                raise InputError(f"{name} must be a column's name, not {show(value)}")
        if column and layout not in (None, "column", "json"):
            raise InputError(f"a column of boards does not go with the layout {layout}")
        if cells and (column or layout == "column"):
            raise InputError("columns of cells do not go with a column or key of boards")
        if target_column and layout in ("grids", "pairs"):
            raise InputError(f"a column of targets does not go with the layout {layout}")
        rows = None if rows is None else whole_number(rows, "rows", 1, MAX_CELLS)
        cols = None if cols is None else whole_number(cols, "cols", 1, MAX_CELLS)
        gap = _notation.checked_gap(gap)
        encoding = None if encoding is None else as_encoding(encoding, "the encoding")
        goal = as_target(target, rows, cols, gap)
        return cls(goal, rows, cols, gap, layout, column, cells, target_column, encoding)

    def knows(self, board: Board) -> bool:
        """Whether the board has known coins, which show where it begins and ends."""
        if isinstance(self.target, Board) and sorted(board.cells) == sorted(self.target.cells):
            return True
        return are_known(board.cells)


class Group(NamedTuple):
    """The records of one board."""

    line: int
    rows: list[list[str]]
    title: str = ""  # the size line or the pair's title above it


@dataclass(frozen=True)
class Reading:
    options: ReadOptions
    split: str  # "line", "words", a delimiter, "json" or "json list"
    width: int  # the fields of a record
    names: tuple[str, ...] = ()
    top: int = 0  # the line of the header or the count, up to which nothing is a board
    above: tuple[str, ...] = ()  # the titles above the first board
    cells: Columns = (0,)
    shape: Shape | None = None  # as the names give it
    target: Columns = ()
    height: int = 1  # the records of a board, or 0 for as many as stand together
    must_be_known: bool = False

    @property
    def is_table(self) -> bool:
        """Otherwise the number of fields may vary, and the margins around the cells stay."""
        return bool(self.names) or self.split in DELIMITERS

    @property
    def margins(self) -> slice:
        return slice(self.cells[0], self.cells[-1] + 1 - self.width or None)

    @property
    def joiner(self) -> str:
        return " " if self.split == "words" else BETWEEN_CELLS

    def line_of(self, fields: Sequence[str]) -> str:
        return (self.split if self.split in DELIMITERS else " ").join(fields)

    def pick(self, fields: list[str]) -> list[str]:
        if isinstance(fields, Fault):
            raise InputError(fields.cause)
        if self.is_table and len(fields) != self.width:
            raise InputError(f"the row has {len(fields)} fields, not {self.width}")
        return [fields[at] for at in self.cells] if self.is_table else fields[self.margins]

    def read(self, group: Group) -> tuple[Board, Target]:
        """The board and its target, which may not suit each other."""
        if self.height != 1 and len(group.rows) < max(2, self.height):
            self.pick(group.rows[0])
            raise InputError("the grid lacks a row")
        text = "\n".join(self.joiner.join(self.pick(fields)) for fields in group.rows)
        parsed = self.parse(text, self.options.gap)
        own = None if parsed.flat or not parsed.grid else (len(parsed.grid), len(parsed.grid[0]))
        sides = self.sides(group.rows[0])
        target = self.target_of(group.rows[0], own or sides)
        board = from_parsed(parsed, *sides, shape_of(target))
        if size := SIZE_LINE.fullmatch(group.title):
            is_open = parsed.flat and size[1] != size[2] and not (any(sides) or shape_of(target))
            if is_open or not _notation.states_shape(size.groups(), (board.rows, board.cols)):
                raise InputError(f"the size {group.title} above does not settle the board's shape")
        if len(board.cells) == 1 and parsed.flat:
            raise InputError("the board is missing: there is only a gap")
        if self.must_be_known and not self.options.knows(board):
            raise InputError("the board's coins are not like those above, so it may be misplaced")
        return board, target

    def parse(self, text: str, gap: str | None) -> Parsed:
        """Of several fields, each is a cell or each is a row. An empty one is the gap."""
        if BETWEEN_CELLS not in text:
            return _notation.parse_rows(text, gap)
        rows = [line.split(BETWEEN_CELLS) for line in text.split("\n")]
        fields = [field.strip() for row in rows for field in row]
        if all(re.fullmatch(r"\d+,0+", field) for field in fields if "," in field):
            rows = [[field.partition(",")[0] for field in row] for row in rows]  # decimal commas
        lines = ["\t".join(field.strip() or "X" for field in row) for row in rows]
        parsed = _notation.parse_rows("\n".join(lines), gap)
        if len(fields) not in (len(parsed.grid), sum(map(len, parsed.grid))):
            raise InputError("each of these fields must hold one cell, or each one row")
        return parsed

    def sides(self, fields: list[str]) -> tuple[int | None, int | None]:
        """The rows and columns, as far as the flags, the names or the row's fields give them."""
        if self.options.rows or self.options.cols:
            return self.options.rows, self.options.cols
        return self.shape or stated_shape({self.names[at]: fields[at] for at in self.sized_by})

    @property
    def sized_by(self) -> Columns:
        return shape_columns(self.names)

    def target_of(self, fields: list[str], sides: tuple[int | None, int | None]) -> Target:
        texts = [fields[at].strip() for at in self.target if at < len(fields)]
        if self.options.target or not any(texts):
            return self.options.target
        text = "\t".join(text or "X" for text in texts)
        return as_target(text, *sides, self.options.gap)

    def is_between(self, fields: list[str]) -> bool:
        """Whether a record that holds no board is meant as none, and so is no bad row."""
        text = self.line_of(fields)
        if isinstance(fields, Fault):
            return False
        if self.height != 1:
            has_sizes = self.width > 2 and any(map(SIZE_LINE.fullmatch, self.above))
            return (
                is_title(text)
                or text in self.above
                or bool(has_sizes and SIZE_LINE.fullmatch(text))
            )
        if is_comment(text) or PAIR_TITLE.match(text) or re.match(r"(?i)\W*(totals?\b|$)", text):
            return True
        if 0 in self.cells and _notation.COMMENT.match(text):
            return True
        return form_of(text) in map(form_of, self.above) and is_title(text)


class Grouper:
    """Gathers records into the groups of a reading, and leaves out what stands between grids."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._open: Group | None = None
        self._title = ""

    def add(self, line: int, fields: list[str]) -> Group | None:
        """The group that this record completes, if any."""
        reading, text = self._reading, self._reading.line_of(fields)
        is_title = SIZE_LINE.fullmatch(text) or PAIR_TITLE.match(text)
        if reading.height != 1 and is_comment(text):
            return None
        if line <= reading.top or (
            (is_title or reading.height != 1) and reading.is_between(fields)
        ):
            closed = self.close()
            self._title = text.strip() if is_title else self._title
            return closed
        if self._open is None:
            self._open = Group(line, [], self._title)
            self._title = self._title if SIZE_LINE.fullmatch(self._title) else ""
        self._open.rows.append(fields)
        return self.close() if len(self._open.rows) == reading.height else None

    def close(self) -> Group | None:
        closed, self._open = self._open, None
        return closed
