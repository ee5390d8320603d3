"""Chooses the reading of a file, by the first of these rules that any reading meets on its sample.

1. Flags, or else a header's names, point at the boards.
2. Every record is a board of known coins: the target's, the usual ones, or each tile once.
3. No field that could be a cell is left out.

The largest reading wins, and a tie is refused. A refusal names only flags that it has tried.
"""

from __future__ import annotations

import contextlib
import shlex
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations_with_replacement, islice
from typing import Any, NamedTuple

from coinsolve._errors import InputError
from coinsolve.change._board import Board, Target, shape_of
from coinsolve.change._file import _header
from coinsolve.change._file._reading import Group, Grouper, Reading, ReadOptions
from coinsolve.change._file._sample import SAMPLE, Record, Refusal, Sample, tables
from coinsolve.change._file._words import FEWEST_CELLS, WORD, is_cell, is_title
from coinsolve.change._notation import MAX_CELLS, Shape

Flags = dict[str, Any]

_TALLEST = 8  # of grids that nothing parts


class Trial(NamedTuple):
    """What a reading makes of the sample."""

    reading: Reading
    boards: list[Board]
    faults: list[Refusal]
    known: int  # how many of the boards have known coins
    cuts: bool  # it leaves out what could be a cell

    @property
    def size(self) -> int:
        return sum(len(board.cells) for board in self.boards)

    @property
    def is_sure(self) -> bool:
        return not self.faults and self.known == len(self.boards) > 0

    def flags(self) -> Flags:
        split, cells, names = self.reading.split, self.reading.cells, self.reading.names
        flags: Flags = {} if self.reading.height == 1 else {"layout": "grids"}
        if split == "line":
            return flags or {"layout": "lines"}
        if names and len(cells) == 1 and not flags:
            return {"column": names[cells[0]]}
        return flags | {"cells": f"{min(cells) + 1}-{max(cells) + 1}"}


def choose(sample: Sample, options: ReadOptions) -> Trial:
    try:
        return _Chooser(sample, options).choose()
    except Refusal as refusal:
        working = [*_working(refusal.flags, sample, options)]
        if len(working) < 2:
            guesses = [each for each in _guesses(sample) if each not in refusal.flags]
            working += islice(_working(guesses, sample, options), 2)
        advice = " or ".join(" ".join(map(_as_flag, flags.items())) for flags in working)
        raise InputError(f"{refusal}; pass {advice}" if advice else str(refusal)) from None


def _as_flag(item: tuple[str, object]) -> str:
    return f"--{item[0].replace('_', '-')} {shlex.quote(str(item[1]))}"


def _guesses(sample: Sample) -> list[Flags]:
    texts = (" ".join(fields) for _, fields in next(iter(sample.splits.values())))
    top = " ".join(islice((text for text in texts if not is_title(text)), 4))
    words = sorted({*WORD.findall(top)[:256]}, key=lambda word: word.zfill(9))
    gaps = [word for word in words if not is_cell(word)][:3] + words[-1:]
    guesses: list[Flags] = [{"layout": "lines"}, {"layout": "grids"}]
    return guesses + [{"gap": gap} for gap in gaps] + [{"rows": rows} for rows in range(2, 7)]


def _working(guesses: Iterable[Flags], sample: Sample, options: ReadOptions) -> Iterator[Flags]:
    for flags in {str(each): each for each in guesses}.values():
        with contextlib.suppress(InputError):
            trial = _Chooser(sample, replace(options, **flags)).choose()
            is_sound = trial.boards and not trial.faults and trial.boards[0].cols > 1
            if is_sound and (trial.known or "gap" not in flags):
                yield flags


class _Chooser:
    def __init__(self, sample: Sample, options: ReadOptions) -> None:
        self._sample = sample
        self._options = options
        self._tables = [t for item in sample.splits.items() for t in tables(*item, options)]
        given = options.rows or (shape_of(options.target) or (0, 0))[0]
        grids = [given] if given > 1 else [0, *range(2, _TALLEST + 1)]
        by_layout = {"grids": [grids], "lines": [[1]], "cells": [[1]], "column": [[1]]}
        self._heights = by_layout.get(options.layout or "", [[1], grids])  # lines come first

    def choose(self) -> Trial:
        options = self._options
        if not self._tables:
            missing = (
                f"no column {options.target_column!r}" if options.target_column else "no board"
            )
            raise Refusal(1, f"found {missing}")
        named = [reading for table in self._tables for reading in self._named(table)]
        if trial := self._by_names(named):
            return trial
        # No other reading may go against a flag, or against names that are plainly names.
        is_flagged = bool(options.cells or options.column)
        is_said = is_flagged or any(
            each.split != "words" and is_title(each.above[-1]) for each in named
        )

        trials, free = [], []
        for heights in self._heights:
            tried = [*self._by_values(heights)]
            trials += tried
            free += [] if (is_said if heights == [1] else is_flagged) else tried
            if sure := [trial for trial in free if trial.is_sure]:
                return self._by_known_coins(sure)

        most_known = max((trial.known for trial in trials), default=0)
        uncut = [t for t in free if not t.cuts and (t.known == most_known or options.layout)]
        vouched = [t for t in uncut if t.known == len(t.boards) or options.layout]
        whole = [t for t in uncut if not t.faults] or [t for t in vouched if t.reading.height < 2]
        if whole:
            return self._largest(whole)
        if is_said and named and not trials:
            return self._try(named[0])  # every row is bad, and each will say why
        raise self._refusal(trials, named if is_said else [])

    def _named(self, table: Reading) -> Iterator[Reading]:
        options, families = self._options, _header.cell_columns(table.names)
        if options.cells:
            cells = _header.find(table.names, options.cells, table.width)
            cells = next((family for family in families if {*family} == {*cells}), cells)
        else:
            cells = _header.find(table.names, options.column or "board")
        if cells:
            yield replace(table, cells=cells, shape=families.get(cells))
        elif not (options.cells or options.column):
            for cells, shape in families.items():
                if (len(cells) >= FEWEST_CELLS or shape) and not {*cells} & {*table.target}:
                    yield replace(table, cells=cells, shape=shape)

    def _by_names(self, named: list[Reading]) -> Trial | None:
        for heights in self._heights:
            tried = [
                self._try(replace(each, height=height)) for height in heights for each in named
            ]
            # A line of numbers is a header only if it makes sense of every row.
            if trials := [
                t for t in tried if t.boards and not (t.faults and _is_doubtful(t.reading))
            ]:
                best = min(trials, key=lambda trial: len(trial.faults))
                alike = (best.reading.split, len(best.faults))
                return self._largest(
                    [t for t in trials if (t.reading.split, len(t.faults)) == alike]
                )
        return None

    def _by_values(self, heights: list[int]) -> Iterator[Trial]:
        """Each run of fields that finds a board among its first few groups."""
        for table in self._tables:
            for cells in self._runs(table, heights == [1]):
                for height in heights:
                    reading = replace(table, cells=cells, height=height)
                    if not self._try(reading, most=3).boards:
                        continue
                    trial = self._try(reading)
                    # Otherwise it is more likely a column of ids, or a board on each line.
                    is_grid = all(1 < board.cols < 9 for board in trial.boards)
                    if trial.boards and (height == 1 or is_grid or self._options.layout):
                        yield trial
                    if trial.is_sure and height == 1 and table.split == "line":
                        return  # it takes all there is, so no other can be larger

    def _runs(self, table: Reading, for_lines: bool) -> Iterator[tuple[int, ...]]:
        records = self._sample.splits[table.split]
        rows = [row for _, row in records if len(row) == table.width][-3:]
        for first, last in combinations_with_replacement(range(min(table.width, 2 * MAX_CELLS)), 2):
            cells = range(first, last + 1)
            if self._options.layout == ("column" if first < last else "cells"):
                continue
            if any(at in table.target or table.names[at : at + 1] == ("",) for at in cells):
                continue
            if not for_lines and max(first, table.width - 1 - last) > 2:
                continue
            if (
                first == last
                or not for_lines
                or any(self._has_one_gap(row[first : last + 1]) for row in rows)
            ):
                yield tuple(cells)

    def _has_one_gap(self, fields: list[str]) -> bool:
        """Only a quick test, which spares most trials in a wide table."""
        return (
            len(fields) <= 2 * MAX_CELLS
            and sum(field.strip() in ("0", "X") for field in fields) < 2
        )

    def _by_known_coins(self, sure: list[Trial]) -> Trial:
        best, options = self._largest(sure), self._options
        is_grid = best.reading.height != 1
        is_aimed = options.target or options.layout or self._sample.has_pairs
        if is_grid and not is_aimed and len(best.boards) == 2 and max(best.boards[0].cells) != 25:
            cause = "these tiles need a target, which may be the second grid"
            raise Refusal(self._first_line(), cause, {"layout": "pairs"}, {"target": "sorted"})
        # Where only the coins show a board's ends, every later board must have such coins too.
        is_loose = best.cuts or (is_grid and not options.layout and best.reading.height > 1)
        return best._replace(reading=replace(best.reading, must_be_known=is_loose))

    def _largest(self, trials: list[Trial]) -> Trial:
        best = max(trials, key=lambda trial: trial.size)
        cells = [board.cells for board in best.boards]
        rivals = [t for t in trials if t.size == best.size and [b.cells for b in t.boards] != cells]
        if rivals:
            flags = [trial.flags() for trial in [best, *rivals]]
            raise Refusal(self._first_line(), "there is more than one way to read this", *flags)
        return best

    def _refusal(self, trials: list[Trial], named: list[Reading]) -> Refusal:
        """The first fault of the likeliest reading, with the flags of those that come near."""
        options, plain = self._options, self._tables[0]
        near = sorted(trials, key=lambda trial: (-trial.known, len(trial.faults), -trial.size))
        flags = [t.flags() for t in near if (t.known, t.size) == (near[0].known, near[0].size)]
        if (wanted := options.cells or options.column) and not named:
            return Refusal(self._first_line(), f"found no column {wanted!r}", *flags[:6])
        likely = [replace(t.reading, must_be_known=True) for t in near[:1] if t.known]
        plains = [
            replace(t, cells=tuple(range(t.width))) for t in self._tables if t.split == plain.split
        ]
        text = next(
            " ".join(row)
            for line, row in self._sample.splits[plain.split]
            if line >= self._first_line()
        )
        is_short = len(WORD.findall(text)) < FEWEST_CELLS and "/" not in text
        readings = named or [*likely, replace(plains[-1], height=0 if is_short else 1)]
        faults = (fault for reading in readings for fault in self._try(reading).faults)
        fault = next(
            faults, Refusal(self._first_line(), "the boards could be read in several ways")
        )
        fault.flags = tuple(flags[:6])
        return fault

    def _first_line(self) -> int:
        table = self._tables[0]
        records = [record for record in self._sample.splits[table.split] if record.fields]
        return records[min(len(table.above), len(records) - 1)].line

    def _try(self, reading: Reading, most: int | None = None) -> Trial:
        boards, faults, used = [], [], []
        for group in self._groups(reading):
            try:
                boards.append(reading.read(group)[0])
                used.append(group)
            except InputError as error:
                if reading.height != 1 or not reading.is_between(group.rows[0]):
                    faults.append(Refusal(group.line, str(error)))
            if most and (boards or len(faults) == most):
                return Trial(reading, boards, faults, 0, False)
        known = sum(map(self._options.knows, boards))
        return Trial(reading, boards, faults, known, bool(used) and _cuts(reading, used))

    def _groups(self, reading: Reading) -> Iterator[Group]:
        grouper = Grouper(reading)
        for record in self._sample.splits[reading.split]:
            if group := grouper.add(*record):
                yield group
        if self._sample.is_whole and (group := grouper.close()):
            yield group


def _is_doubtful(reading: Reading) -> bool:
    return reading.height != 1 or not (
        reading.options.cells or is_title(" ".join(reading.names)) or len(reading.cells) == 1
    )


def _cuts(reading: Reading, groups: list[Group]) -> bool:
    """Whether a reading leaves out what could be a cell. A line's own number could not."""
    before, after = min(reading.cells), max(reading.cells) + 1 - reading.width
    margins = [(row[:before], row[len(row) + after :]) for row in groups[0].rows]
    if reading.height != 1:
        return any(
            map(str.isdecimal, "".join(field for left, right in margins for field in left + right))
        )
    left, right = margins[0]
    if before == 1 and counts_up([group.rows[0][0] for group in groups]):
        left = []
    beside = [field.strip() for field in left[-1:] + right[:1]]
    return len(reading.cells) > 1 and any("/" in field or is_cell(field) for field in beside)


def counts_up(fields: list[str]) -> bool:
    numbers = [int(field) for field in fields if field.strip().isdecimal() and len(field) < 20]
    return len(fields) > 1 and numbers == [
        *range(numbers[0] if numbers else 0, 10**20)[: len(fields)]
    ]


def columns_of_frame(frame: Any, target: Target) -> tuple[list[int], Shape | None]:
    """The columns of a data frame that hold the cells, and their shape if the names give it."""
    names = [*map(str, frame.columns)]
    if target is None and (goals := _header.target_columns(names)):
        raise InputError(
            f"only solve_file reads a column of targets, such as {names[goals[0]]!r}; "
            "pass a target, or leave that column out"
        )
    rows = [[*map(str, row)] for row in frame.head(SAMPLE).to_numpy().tolist()]
    has_names = _header.cell_columns(names) and names != [*map(str, range(len(names)))]
    records = [Record(0, names if has_names else []), *map(Record, range(1, SAMPLE + 1), rows)]
    with contextlib.suppress(Refusal):
        sample = Sample({"json": records}, True, True, False)
        reading = _Chooser(sample, ReadOptions(target, layout="cells")).choose().reading
        return [*reading.cells], reading.shape
    return [*range(len(names))], None
