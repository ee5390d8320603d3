"""A reading says which fields of how many records make a board. It holds for the whole file."""

import contextlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from coinsolve._checks import show
from coinsolve._errors import InputError
from coinsolve.change import _notation
from coinsolve.change._board import Board, Target, as_target, from_parsed, shape_of
from coinsolve.change._file import _words
from coinsolve.change._file._header import Columns, shape_columns, stated_shape, target_columns
from coinsolve.change._file._records import BETWEEN_CELLS, DELIMITERS, Fault, Fields, line_of
from coinsolve.change._file._words import FEWEST_CELLS, PAIR_TITLE, SIZE_LINE, is_title
from coinsolve.change._notation import Parsed, Shape

Sides = tuple[int | None, int | None]  # the rows and the columns, where they are known
_KEY = re.compile(r"""\b([^\W\d]\w*)["']? ?[:=]""")
_USUAL_COINS = [0, 1, 1, 1, 1, 5, 5, 5, 5, 10, 10, 25]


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

    def __post_init__(self) -> None:
        for name in ("column", "cells", "target_column"):
            value = getattr(self, name)
            if value is not None and not (isinstance(value, str) and value.strip()):
                raise InputError(f"{name} must be a column's name, not {show(value)}")
        if self.column and self.layout not in (None, "column", "json"):
            raise InputError(f"a column of boards does not go with the layout {self.layout}")
        if self.cells and (self.column or self.layout == "column"):
            raise InputError("columns of cells do not go with a column or key of boards")
        if self.target_column and self.layout in ("grids", "pairs"):
            raise InputError(f"a column of targets does not go with the layout {self.layout}")

    @property
    def height(self) -> int | None:
        return self.rows or (self.target.rows if isinstance(self.target, Board) else None)

    def knows(self, board: Board) -> bool:
        """Whether its coins are the target's, the usual ones, or each tile once."""
        coins = sorted(board.cells)
        is_like_target = isinstance(self.target, Board) and coins == sorted(self.target.cells)
        return is_like_target or coins in (_USUAL_COINS, [*range(max(len(coins), FEWEST_CELLS))])


class Group(NamedTuple):
    """The records of one board."""

    line: int
    rows: list[Fields]
    title: str = ""  # the size line or the pair's title above it
    title_line: int = 0


@dataclass(frozen=True)
class Reading:
    options: ReadOptions
    split: str  # "line", "words", a delimiter, "json" or "json list"
    width: int  # the fields of a record
    names: tuple[str, ...] = ()
    first: int = 1  # the line of the first row
    above: tuple[str, ...] = ()  # the lines before that
    padding: Columns = ()  # with no name and no values
    target: Columns = ()
    has_pairs: bool = False  # each board is followed by its target
    cells: Columns = (0,)
    shape: Shape | None = None  # as the names give it
    height: int = 1  # the records of a board, or 0 for as many as stand together
    must_be_known: bool = False

    @property
    def is_table(self) -> bool:
        """Otherwise the number of fields may vary, and the margins around the cells stay."""
        return bool(self.names) or self.split in DELIMITERS

    @property
    def has_sizes(self) -> bool:
        return any(map(SIZE_LINE.fullmatch, self.above))

    @property
    def joiner(self) -> str:
        return " " if self.split == "words" else BETWEEN_CELLS

    @property
    def margins(self) -> slice:
        return slice(self.cells[0], self.cells[-1] + 1 - self.width or None)

    def pick(self, fields: Fields) -> Fields:
        if isinstance(fields, Fault):
            raise InputError(fields.cause)
        if not self.is_table:
            return fields[self.margins]
        padding = {*self.padding, *range(self.width, len(fields))} - {*self.cells}
        if not padding.issuperset(range(len(fields), self.width)):
            raise InputError(f"the row has {len(fields)} fields, not {self.width}")
        if stray := [at for at in padding if at < len(fields) and fields[at].strip()]:
            raise InputError(f"column {min(stray) + 1} has no name, and is empty in the first rows")
        return [fields[at] for at in self.cells]

    def read(self, group: Group) -> tuple[Board, Target]:
        """The board and its target, which may not suit each other."""
        self.refuse_keys(line_of(row, self.split) for row in group.rows)
        text = "\n".join(self.joiner.join(self.pick(fields)) for fields in group.rows)
        parsed = self.parse(PAIR_TITLE.sub("", text), self.options.gap)
        if self.height != 1 and not max(2, self.height) <= len(group.rows) == len(parsed.grid):
            raise InputError("the grid lacks a row, or a line of it is not one row")
        own = None if parsed.flat or not parsed.grid else (len(parsed.grid), len(parsed.grid[0]))
        sides = self.sides(group.rows[0])
        target = self.target_of(group.rows[0], own or sides)
        size = SIZE_LINE.fullmatch(group.title)
        if size and size[1] != size[2] and not (own or any(sides) or shape_of(target)):
            raise InputError(f"the size on line {group.title_line} may give the rows first or last")
        board = from_parsed(parsed, *sides, shape_of(target))
        if size and not _notation.states_shape(size.groups(), (board.rows, board.cols)):
            raise InputError(f"the board is not of the size on line {group.title_line}")
        if len(board.cells) == 1 and parsed.flat:
            raise InputError("the board is missing: there is only a gap")
        if self.must_be_known and not self.options.knows(board):
            raise InputError("the board's coins are not like the others', so it may be misplaced")
        return board, target

    def refuse_keys(self, lines: Iterable[str]) -> None:
        """To carry `target=sorted` along as mere text would answer another question."""
        keys = [] if self.names else _KEY.findall(_notation.without_comments("\n".join(lines)))
        goals = () if self.options.target or self.target or self.has_pairs else target_columns(keys)
        shapes = () if self.options.height or self.options.cols else shape_columns(keys)
        for at in goals + shapes:
            raise InputError(f"{show(keys[at])} is read only from a header, or a file of pure JSON")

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

    def sides(self, fields: Fields) -> Sides:
        """As far as the flags, the names or the row's own fields give them."""
        if self.options.rows or self.options.cols:
            return self.options.rows, self.options.cols
        stated = {self.names[at]: fields[at] for at in shape_columns(self.names)}
        return self.shape or stated_shape(stated)

    def target_of(self, fields: Fields, sides: Sides) -> Target:
        texts = [fields[at].strip() for at in self.target if at < len(fields)]
        if self.options.target or not any(texts):
            return self.options.target
        return as_target("\t".join(text or "X" for text in texts), *sides, self.options.gap)

    def is_between(self, fields: Fields) -> bool:
        """Whether a record is meant as no row. Any other that holds no board is a bad row."""
        text = line_of(fields, self.split)
        if isinstance(fields, Fault) or self.split.startswith("json"):
            return False
        if ("#" in text and self.is_comment(text)) or not text:
            return True
        if len(text) < 8 and SIZE_LINE.fullmatch(text) and self.has_sizes and self.width != 2:
            return True
        if self.height != 1:
            return is_title(text) or text in self.above
        is_repeated = is_title(text) and _words.form_of(text) in map(_words.form_of, self.above)
        if is_repeated or PAIR_TITLE.fullmatch(text) or re.match(r"(?i)\W*(totals?\b|$)", text):
            with contextlib.suppress(InputError):
                return not self.read(Group(0, [fields]))
            return True
        return False

    def is_comment(self, text: str) -> bool:
        """Where a line starts with a cell, a # cannot be part of an id."""
        return _words.is_comment(text) or bool(0 in self.cells and _notation.COMMENT.match(text))


class Grouper:
    """Gathers records into the groups of a reading, and leaves out what stands between them."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._open: Group | None = None
        self._title = "", 0

    def add(self, records: Iterable[tuple[int, Fields]]) -> Iterator[Group]:
        """The groups that these records complete."""
        reading = self._reading
        for line, fields in records:
            if line < reading.first or reading.is_between(fields):
                text = line_of(fields, reading.split)
                if not reading.is_comment(text):
                    yield from self.close()
                if SIZE_LINE.fullmatch(text) or PAIR_TITLE.match(text):
                    self._title = text.strip(), line
                continue
            if self._open is None:
                self._open = Group(line, [], *self._title)
                if not self._open.title[:1].isdigit():  # a size holds for the later grids too
                    self._title = "", 0
            self._open.rows.append(fields)
            if len(self._open.rows) == reading.height:
                yield from self.close()

    def close(self) -> list[Group]:
        closed, self._open = self._open, None
        return [closed] if closed else []
