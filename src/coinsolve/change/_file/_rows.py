"""Turns a file's text into blocks of boards, by the reading of its first records."""

import contextlib
import functools
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from operator import itemgetter
from typing import Any

from coinsolve._call import core
from coinsolve._checks import warn
from coinsolve._coins import MAX_VALUE
from coinsolve._errors import InputError
from coinsolve.change import _notation
from coinsolve.change._board import Target, from_parsed, goal_for, shape_of
from coinsolve.change._file import _header, _words
from coinsolve.change._file._choice import Trial, choose, counts_up
from coinsolve.change._file._json import split_json
from coinsolve.change._file._reading import Group, Grouper, Reading, ReadOptions, Sides
from coinsolve.change._file._records import Fields, Records, line_of, split_lines
from coinsolve.change._file._sample import Sample, take_sample
from coinsolve.change._file._text import Text
from coinsolve.change._file._words import FEWEST_CELLS, NUMBERING, PAIR_TITLE, WORD, is_title

_LONGEST_HEAD = 1 << 20  # characters above the first board, but for those of one JSON value
_WORD_IN_FORM, _GAP, _NO_CELL = "\x01", -1, MAX_VALUE  # as the engine's parser has them


@dataclass
class Block:
    """Consecutive rows of a file. The place of a bad row is empty."""

    boards: core.change.BoardArray
    lines: Sequence[int]
    carried: list[list[str]] = field(default_factory=list)  # by column
    faults: dict[int, tuple[str, str]] = field(default_factory=dict)  # the text and the cause
    kept: dict[int, str] = field(default_factory=dict)  # an earlier run's rows of output
    to_come: int = 0  # a guess at how many rows follow


def read_blocks(text: Text, options: ReadOptions) -> tuple[list[str], Iterator[Block]]:
    """The names of the carried columns, and the blocks. It reads until it has chosen a reading."""
    head, wanted = "", 0
    for piece in text.pieces:
        head += piece
        if len(head) < wanted and not text.has_ended:
            continue
        wanted = 2 * len(head) * (len(head) > _LONGEST_HEAD // 8)  # or it would take quadratic time
        if text.has_ended and _is_empty(head, options):
            return [], iter([])
        sample = take_sample(head, text.has_ended, options)
        if sample.is_full or (len(head) > _LONGEST_HEAD and next(iter(sample.splits)) == "line"):
            trial = choose(sample, options)
            break
        with contextlib.suppress(InputError):
            if text.size is None and _is_settled(trial := choose(sample, options)):
                break
    reader = _Reader(text, trial, sample)
    return reader.names, reader.blocks(chain([head], text.pieces))


def _is_empty(text: str, options: ReadOptions) -> bool:
    stripped = (line.strip(" \t,;") for line in text.split("\n"))
    lines = (line for line in stripped if line and not _words.is_comment(line))
    first, *more = [*islice(lines, 2)] or ["[]"]
    is_header = is_title(first) and _header.names_boards(WORD.findall(first), options.column)
    return not more and (first == "[]" or (is_header and "{" not in first))


def _is_settled(trial: Trial) -> bool:
    """Whether a pipe that has paused may be answered, since no later line could tell more."""
    reading, options = trial.reading, trial.reading.options
    if not trial.boards or trial.faults or (trial.cuts and not reading.names):
        return False
    if reading.height != 1:
        return reading.height in (0, options.height)
    cells = trial.boards[0].cells
    may_be_header = len(trial.boards) == 1 and cells == (*range(len(cells)),)
    may_be_row = (options.rows or options.cols) and len(cells) < 2 * FEWEST_CELLS
    return bool(reading.names) or not (may_be_header or (may_be_row and not trial.known))


class _Reader:
    """The engine parses what it can. The rest goes to the reading, which names any fault."""

    def __init__(self, text: Text, trial: Trial, sample: Sample) -> None:
        reading = trial.reading
        self._text, self._reading, self._has_pairs = text, reading, reading.has_pairs
        self._like = trial.boards[0] if trial.known else None
        self._parser = functools.cache(self._new_parser)
        self._warn = functools.cache(warn)
        self._padding = [at for at in reading.padding if at not in reading.cells]
        self._carried: list[int] = []
        self.names: list[str] = []  # of the carried columns
        if reading.height == 1 and not sample.has_pairs:
            rows = [row for line, row in sample.splits[reading.split] if line >= reading.first]
            self._name_columns([row[0] for row in rows if not is_title(" ".join(row))])

    def _name_columns(self, first_column: list[str]) -> None:
        reading = self._reading
        for at in sorted({*range(reading.width)} - {*reading.cells, *self._padding}):
            name = reading.names[at] if reading.names else f"column_{at + 1}"
            self.names.append(name or "unnamed")
            is_from_start = reading.is_table or at < reading.cells[0]
            self._carried.append(at if is_from_start else at - reading.width)
        are_numbers = all(re.fullmatch(NUMBERING, value) for value in first_column)
        is_numbered = are_numbers and (reading.split == "words" or counts_up(first_column))
        if self.names[:1] == ["column_1"] and is_numbered:
            self.names[0] = "number"

    def blocks(self, pieces: Iterable[str]) -> Iterator[Block]:
        reading, text, rows_read = self._reading, self._text, 0
        if reading.split.startswith("json"):
            batches = split_json(pieces, reading.split == "json list", reading.names)
        else:
            batches = split_lines(pieces, reading.split)
        blocks = map(self._of_records, batches)
        if reading.height != 1 or reading.has_sizes or self._has_pairs:
            blocks = map(self._of_groups, self._grouped(batches))
        for block in blocks:
            rows_read += len(block.lines)
            block.to_come = rows_read * max(0, (text.size or 0) - text.size_read) // text.size_read
            if block.lines:
                yield block

    def _grouped(self, batches: Iterable[Records]) -> Iterator[list[Group]]:
        grouper, groups = Grouper(self._reading), list[Group]()
        for records in batches:
            groups += grouper.add(zip(*records, strict=True))
            end = len(groups) - len(groups) % 2 * self._has_pairs  # a start waits for its goal
            yield groups[:end]
            del groups[:end]
        yield groups + grouper.close()

    def _of_records(self, records: Records) -> Block:
        """A record for each board."""
        start = bisect_left(records.lines, self._reading.first)
        lines, rows = records.lines[start:], records.rows[start:]
        block, declined = self._parse(lines, rows, self._texts(rows))
        if between := {at for at in declined if self._reading.is_between(rows[at])}:
            kept = [at for at in range(len(rows)) if at not in between]
            return self._of_records(Records([lines[at] for at in kept], [rows[at] for at in kept]))
        for at in declined:
            self._read_slowly(block, at, [Group(lines[at], [rows[at]])])
        return block

    def _of_groups(self, groups: list[Group]) -> Block:
        step, height = 1 + self._has_pairs, max(2, self._reading.height)
        starts, texts = groups[::step], []
        each_row = iter(self._texts([row for group in starts for row in group.rows]))
        for group in starts:
            own = [*islice(each_row, len(group.rows))]
            is_plain = all(own) and len(own) >= height and not (group.title or self._has_pairs)
            texts.append("\n".join(own) if is_plain else "")
        block, declined = self._parse([g.line for g in starts], [g.rows[0] for g in starts], texts)
        for at in declined:
            self._read_slowly(block, at, groups[step * at : step * (at + 1)])
        return block

    def _texts(self, rows: list[Fields]) -> list[str]:
        """The text of each record's cells. It is empty where a record is unlike the first."""
        reading, join = self._reading, self._reading.joiner.join
        if not (reading.is_table or reading.split == "line" or reading.target):
            return [*map(join, map(itemgetter(reading.margins), rows))]
        first = rows[0] if rows else ()
        if {*map(len, rows)} != {reading.width}:
            rows = [row if len(row) == reading.width else [""] * reading.width for row in rows]
        picked: Iterable[Any] = map(itemgetter(*reading.cells), rows)
        if reading.cells[1:]:  # an empty field is then the gap
            picked = (join(row if all(row) else [f or "X" for f in row]) for row in picked)
        texts = [*picked]
        targets = () if reading.options.target else reading.target
        for at in (*self._padding, *targets, *_header.shape_columns(reading.names)):
            same = "" if at in self._padding else "".join(first[at : at + 1])
            texts = [text if row[at] == same else "" for text, row in zip(texts, rows, strict=True)]
        return texts

    def _parse(
        self, lines: Sequence[int], rows: list[Fields], texts: list[str]
    ) -> tuple[Block, Sequence[int]]:
        """The block, and its places that the engine has left empty for a closer look."""
        reading, block = self._reading, Block(core.change.BoardArray(), lines, self._carry(rows))
        block.boards.resize(len(texts))
        like = self._like if reading.must_be_known else None
        if texts and self._like and len(texts[0]) == len(self._like.cells):  # a character a cell
            texts, like = [" ".join(text) if text.isalnum() else "" for text in texts], self._like
        try:
            reading.refuse_keys(map(" ".join, zip(*block.carried, strict=True)))
            sides = reading.sides(rows[0])
            target = reading.target_of(rows[0], sides)
        except (InputError, IndexError):
            return block, range(len(texts))
        return block, self._parser(sides, shape_of(target)).parse(texts, target, like, block.boards)

    def _new_parser(self, sides: Sides, likely: _notation.Shape | None) -> core.change.BoardParser:
        """The engine asks our own parser what each new word and each new form of text means."""

        def value_of(word: str) -> int:
            try:
                value = _notation.parse_coin(word, self._reading.options.gap)
            except InputError:
                return _NO_CELL
            if value == 0:
                self._warn(_notation.RAISED)
            return _GAP if value is None else min(value, _NO_CELL)

        @functools.lru_cache(maxsize=1024)
        def shape_of_form(form: str) -> _notation.Shape:
            cells = (*range(1, form.count(_WORD_IN_FORM)), 0)
            text = form.replace(_WORD_IN_FORM, "%d") % cells[: form.count(_WORD_IN_FORM)]
            with contextlib.suppress(InputError):
                board = from_parsed(self._reading.parse(text, None), *sides, likely)
                if board.cells == cells and len(cells) > 1:
                    return board.rows, board.cols
            return 0, 0

        return core.change.BoardParser(value_of, shape_of_form)

    def _read_slowly(self, block: Block, at: int, groups: list[Group]) -> None:
        """`groups` has the board's own, and then any goal's."""
        self._text.check_time()
        reading, rows = self._reading, groups[0].rows
        try:
            with contextlib.suppress(InputError):
                rows = [*map(reading.pick, rows)]  # a bad row shows its cells, if they can be told
            board, target = reading.read(groups[0])
            if self._has_pairs:
                target = _second_of_pair(groups, reading)
            goal_for(board, target)
            block.boards.put(at, board, target)
        except InputError as error:
            block.faults[at] = "\n".join(line_of(row, reading.split) for row in rows), str(error)

    def _carry(self, rows: list[Fields]) -> list[list[str]]:
        width = max((at + 1 if at >= 0 else -at for at in self._carried), default=0)
        if width and min(map(len, rows), default=width) < width:
            rows = [[*row, *[""] * (width - len(row))] for row in rows]
        columns = [[*map(itemgetter(at), rows)] for at in self._carried]
        if self.names[:1] == ["number"]:
            columns[0] = [number.rstrip(".):") for number in columns[0]]
        return columns


def _second_of_pair(pair: list[Group], reading: Reading) -> Target:
    if len(pair) < 2:
        raise InputError("no target follows this board")
    first, second = (PAIR_TITLE.match(g.title or line_of(g.rows[0], reading.split)) for g in pair)
    is_goal = not second["start"] if second else reading.options.layout == "pairs"
    if not is_goal or (first and not first["start"]):
        raise InputError("each start must be followed by its goal")
    return reading.options.target or reading.read(pair[1])[0]
