"""Turns a file's text into blocks of boards, by the reading of its first records."""

from __future__ import annotations

import contextlib
import functools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby
from operator import itemgetter

from coinsolve._call import Call, core
from coinsolve._checks import warn
from coinsolve._coins import MAX_VALUE
from coinsolve._errors import InputError
from coinsolve.change import _notation
from coinsolve.change._board import Board, Target, from_parsed, goal_for, shape_of
from coinsolve.change._file._choice import Trial, choose, counts_up
from coinsolve.change._file._reading import BETWEEN_CELLS, Group, Grouper, Reading, ReadOptions
from coinsolve.change._file._records import PAIR_TITLE, Records, split_lines
from coinsolve.change._file._sample import Sample, take_sample
from coinsolve.change._file._text import InputTimeout, Text
from coinsolve.change._file._words import FEWEST_CELLS, SIZE_LINE, is_title

_LONGEST_HEAD = 1 << 20  # characters above the first board, but for those of one JSON value
_WORD_IN_FORM, _GAP, _NO_CELL = "\x01", -1, -2  # as the engine's parser has them


@dataclass
class Block:
    """Consecutive rows of a file. The place of a bad row is empty."""

    boards: core.change.BoardArray
    lines: Sequence[int]
    carried: list[list[str]] = field(default_factory=list)  # by column
    faults: dict[int, tuple[str, str]] = field(default_factory=dict)  # the text and the cause
    kept: dict[int, str] = field(default_factory=dict)  # an earlier run's rows of output
    next_line: int = 1
    to_come: int = 0  # a guess at how many rows follow


class Reader:
    """Making one reads as much text as it takes to choose the reading."""

    def __init__(self, text: Text, options: ReadOptions, call: Call) -> None:
        self.names: list[str] = []  # of the carried columns
        self._text, self._call = text, call
        self._head = ""
        self._carried: list[int] = []
        self._padding: list[int] = []
        self._like: Board | None = None
        self._parsers: dict[object, core.change.BoardParser] = {}
        self._reading, self._has_pairs = self._choose(options)

    def _choose(self, options: ReadOptions) -> tuple[Reading | None, bool]:
        while True:
            wanted = 2 * len(self._head) * (len(self._head) > _LONGEST_HEAD // 8)
            self._head += next(self._text)
            if len(self._head) < wanted and not self._text.has_ended:
                continue
            sample = take_sample(self._head, self._text.has_ended, options)
            texts = (" ".join(row) for rows in sample.splits.values() for line, row in rows if line)
            is_json = next(iter(sample.splits)).startswith("json")
            if self._text.has_ended and not is_json and all(map(_is_blank, texts)):
                return None, False
            if sample.is_full or (len(self._head) > _LONGEST_HEAD and not is_json):
                return self._adopt(choose(sample, options), sample)
            if self._text.size is None:
                with contextlib.suppress(InputError):
                    if _is_settled(trial := choose(sample, options)):
                        return self._adopt(trial, sample)

    def _adopt(self, trial: Trial, sample: Sample) -> tuple[Reading, bool]:
        reading = trial.reading
        if trial.boards and (reading.must_be_known or trial.known):
            self._like = trial.boards[0]
        records = sample.splits[reading.split]
        rows = [row for line, row in records if line > reading.top and len(row) == reading.width]
        rows = [row for row in rows if not is_title(reading.line_of(row))] or rows
        for at in range(reading.width) if reading.height == 1 and not sample.has_pairs else ():
            if at in reading.cells:
                continue
            values, name = [row[at] for row in rows], "".join(reading.names[at : at + 1])
            if not (name or "".join(values).strip()):
                self._padding += [at] * reading.is_table
                continue
            is_number = all(re.fullmatch(r"\d+[.):]?", value) for value in values)
            if (
                at == 0
                and not reading.names
                and is_number
                and (reading.split == "words" or counts_up(values))
            ):
                name = "number"
            self.names.append(name or ("unnamed" if reading.names else f"column_{at + 1}"))
            self._carried.append(
                at if reading.is_table or at < reading.cells[0] else at - reading.width
            )
        return reading, sample.has_pairs

    def blocks(self) -> Iterator[Block]:
        if not (reading := self._reading):
            return
        pieces = chain([self._head], self._text)
        if reading.split.startswith("json"):
            from coinsolve.change._file._json import split_json

            batches = split_json(pieces, reading.split == "json list", reading.names)
        else:
            batches = split_lines(pieces, reading.split, pairs=self._has_pairs)
        if self._has_pairs:
            blocks = self._of_pairs(_grouped(batches, reading), reading)
        elif reading.height != 1 or any(map(SIZE_LINE.fullmatch, reading.above)):
            blocks = (self._of_groups(groups, reading) for groups in _grouped(batches, reading))
        else:
            blocks = (self._of_records(records, reading) for records in batches)
        rows_read = 0
        for block in blocks:
            rows_read += len(block.lines)
            unread = max(0, (self._text.size or 0) - self._text.size_read)
            block.to_come = rows_read * unread // max(1, self._text.size_read)
            if block.lines:
                yield block

    def _of_records(self, records: Records, reading: Reading) -> Block:
        """A record for each board."""
        lines, rows = records
        if lines and (lines[0] <= reading.top or [""] in rows or [] in rows):
            kept = [
                at
                for at, row in enumerate(rows)
                if lines[at] > reading.top and row not in ([], [""])
            ]
            lines, rows = [lines[at] for at in kept], [rows[at] for at in kept]
        block = Block(core.change.BoardArray(), lines)
        between = set()
        for at in self._parse(block, self._texts(rows, reading), rows, reading):
            self._read_slowly(block, at, Group(lines[at], [rows[at]]), reading)
            if at in block.faults and reading.is_between(rows[at]):
                between.add(at)
        if between:
            kept = [at for at in range(len(rows)) if at not in between]
            others = Records([lines[at] for at in kept], [rows[at] for at in kept])
            return self._of_records(others, reading)
        self._carry(block, rows)
        block.next_line = lines[-1] + (not reading.split.startswith("json")) if lines else 1
        return block

    def _of_groups(self, groups: list[Group], reading: Reading) -> Block:
        block = Block(core.change.BoardArray(), [group.line for group in groups])
        texts = self._texts([row for group in groups for row in group.rows], reading)
        joined, firsts = [], [group.rows[0] for group in groups]
        for group in reversed(groups):
            own = [texts.pop() for _ in group.rows]
            is_plain = all(own) and len(own) >= max(2, reading.height) and not group.title
            joined.append("\n".join(reversed(own)) if is_plain else "")
        for at in self._parse(block, joined[::-1], firsts, reading):
            self._read_slowly(block, at, groups[at], reading)
        self._carry(block, firsts)
        block.next_line = groups[-1].line + len(groups[-1].rows) if groups else 1
        return block

    def _of_pairs(self, batches: Iterable[list[Group]], reading: Reading) -> Iterator[Block]:
        groups: list[Group] = []
        for batch in chain(batches, [None]):
            groups += [
                group
                for group in batch or ()
                if reading.height != 1 or not reading.is_between(group.rows[0])
            ]
            count = (len(groups) + (batch is None)) // 2
            block = Block(
                core.change.BoardArray(), [group.line for group in groups[: 2 * count : 2]]
            )
            block.boards.resize(count)
            for at in range(count):
                self._read_slowly(
                    block, at, groups[2 * at], reading, groups[2 * at + 1 : 2 * at + 2]
                )
                block.next_line = groups[2 * at].line + 1
            del groups[: 2 * count]
            yield block

    def _texts(self, rows: list[list[str]], reading: Reading) -> list[str]:
        """The text of each record's cells, which is empty where a record does not fit."""
        join, cells, width = reading.joiner.join, reading.cells, reading.width
        if len(cells) == 1 and (reading.is_table or reading.split == "line"):
            texts = [row[cells[0]] if len(row) == width else "" for row in rows]
        elif reading.is_table:
            pick = itemgetter(*cells)
            texts = [join(pick(row)) if len(row) == width else "" for row in rows]
        else:
            texts = [*map(join, map(itemgetter(reading.margins), rows))]
        for at in self._padding:
            texts = [
                text if not (text and row[at].strip()) else ""
                for text, row in zip(texts, rows, strict=True)
            ]
        return texts

    def _parse(
        self, block: Block, texts: list[str], rows: list[list[str]], reading: Reading
    ) -> list[int]:
        """Has the engine parse the texts, and gives the places that need a closer look."""
        like = self._like if reading.must_be_known else None
        if texts and self._like and len(texts[0]) == len(self._like.cells):  # a character a cell
            texts, like = [" ".join(text) if text.isalnum() else "" for text in texts], self._like
        if texts and BETWEEN_CELLS in texts[0]:
            texts = _with_gaps(texts)
        block.boards.resize(len(texts))
        deciding = (*reading.sized_by, *(() if reading.options.target else reading.target))
        runs = [len(texts)] if texts else []
        if deciding:
            keys = ([row[at] for at in deciding if at < len(row)] for row in rows)
            runs = [len([*run]) for _, run in groupby(keys)]
        declined: list[int] = []
        start = 0
        for size in runs:
            try:
                if deciding:
                    reading.pick(rows[start])
                sides = reading.sides(rows[start])
                target = reading.target_of(rows[start], sides)
            except InputError:
                declined += range(start, start + size)
            else:
                parser = self._parser(reading, sides, shape_of(target))
                declined += parser.parse(texts, start, start + size, target, like, block.boards)
            start += size
        return declined

    def _parser(
        self, reading: Reading, sides: tuple[int | None, int | None], likely: _notation.Shape | None
    ) -> core.change.BoardParser:
        """The engine asks our own parser what each new word and each new form of text means."""

        def value_of(word: str) -> int:
            try:
                value = _notation.parse_coin(word, reading.options.gap)
            except InputError:
                return _NO_CELL
            if value == 0 and not warned:
                warned.append(True)
                warn(_notation.RAISED)
            return _GAP if value is None else value if value < MAX_VALUE else _NO_CELL

        @functools.lru_cache(maxsize=1024)
        def shape_of_form(form: str) -> _notation.Shape:
            cells = (*range(1, form.count(_WORD_IN_FORM)), 0)
            words = iter(cells)
            text = re.sub(_WORD_IN_FORM, lambda _: str(next(words)), form)
            with contextlib.suppress(InputError):
                board = from_parsed(reading.parse(text, None), *sides, likely)
                if board.cells == cells and len(cells) > 1:
                    return board.rows, board.cols
            return 0, 0

        warned: list[bool] = []
        if (sides, likely) not in self._parsers:
            self._parsers[sides, likely] = core.change.BoardParser(value_of, shape_of_form)
        return self._parsers[sides, likely]

    def _read_slowly(
        self,
        block: Block,
        at: int,
        group: Group,
        reading: Reading,
        goals: list[Group] | None = None,
    ) -> None:
        if self._call.is_past_grace():
            raise InputTimeout
        try:
            board, target = reading.read(group)
            if goals is not None:
                target = _second_of_pair(group, goals, reading)
            for column in self._padding:
                if group.rows[0][column].strip():
                    raise InputError(f"column {column + 1} has no name")
            goal_for(board, target)
        except InputError as error:
            picked = (
                row if len(row) != reading.width else reading.pick(row)
                for row in group.rows
                if row != [""]
            )
            block.faults[at] = "\n".join(map(reading.line_of, picked)), str(error)
        else:
            block.boards.put(at, board, target)

    def _carry(self, block: Block, rows: list[list[str]]) -> None:
        if block.faults and self._carried:
            width = 1 + max(map(abs, self._carried))
            rows = [row + [""] * (width - len(row)) for row in rows]
        block.carried = [[*map(itemgetter(at), rows)] for at in self._carried]
        if self.names[:1] == ["number"]:
            block.carried[0] = [number.rstrip(".):") for number in block.carried[0]]


def _is_blank(text: str) -> bool:
    return is_title(text) and not re.search(r"\d", text)


def _is_settled(trial: Trial) -> bool:
    """Whether a pipe that has paused may be answered, since no later line could tell more."""
    reading, first = trial.reading, trial.boards[0] if trial.boards else None
    if not first or trial.faults or (trial.cuts and not reading.names):
        return False
    if reading.height != 1:
        return reading.height == 0 or bool(reading.options.rows or shape_of(reading.options.target))
    may_be_header = len(trial.boards) == 1 and first.cells == (*range(len(first.cells)),)
    may_be_row = (reading.options.rows or reading.options.cols) and len(
        first.cells
    ) < 2 * FEWEST_CELLS
    return bool(reading.names) or not (may_be_header or (may_be_row and not trial.known))


def _grouped(batches: Iterable[Records], reading: Reading) -> Iterator[list[Group]]:
    grouper = Grouper(reading)
    for records in batches:
        yield [*filter(None, map(grouper.add, *records))]
    yield [*filter(None, [grouper.close()])]


def _with_gaps(texts: list[str]) -> list[str]:
    """Puts an X in each empty field, in all the texts at once."""
    whole, cell, end = "\0".join(["", *texts, ""]), BETWEEN_CELLS, "\0"
    for before, after in ((cell, cell), (end, cell), (cell, end)):
        whole = whole.replace(before + after, f"{before}X{after}")
    return whole.split(end)[1:-1]


def _second_of_pair(start: Group, goals: list[Group], reading: Reading) -> Target:
    if not goals:
        raise InputError("no target follows this board")
    first, second = PAIR_TITLE.match(start.title), PAIR_TITLE.match(goals[0].title)
    is_goal = not second["start"] if second else reading.options.layout == "pairs"
    if not is_goal or (first and not first["start"]):
        raise InputError("each start must be followed by its goal")
    return reading.options.target or reading.read(goals[0])[0]
