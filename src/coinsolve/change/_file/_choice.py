"""Chooses the reading of a file, by the first of these rules that any reading meets on its sample.

1. Flags, or else a header's names, point at the boards.
2. Every record is a board of known coins: the target's, the usual ones, or each tile once.
3. No field that could be a cell is left out.

The largest reading wins, and a tie is refused. A refusal names only flags that it has tried.
"""

import contextlib
import re
import shlex
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, combinations_with_replacement, islice
from typing import Any, NamedTuple

from coinsolve._errors import InputError
from coinsolve.change._board import Board
from coinsolve.change._file import _header
from coinsolve.change._file._reading import Group, Grouper, Reading, ReadOptions
from coinsolve.change._file._sample import Refusal, Sample, tables
from coinsolve.change._file._words import FEWEST_CELLS, NUMBERING, WORD, is_cell, is_title

Flags = dict[str, Any]

# Without names or flags, readings are tried only so far.
_TALLEST, _WIDEST, _MOST_LABELS = 8, 80, 8  # a grid's rows; a row's fields; those before its cells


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
        return Chooser(sample, options).choose()
    except Refusal as refusal:
        working = [*_working(refusal.flags, sample, options)]
        is_narrow = all(len(row) <= _WIDEST for _, row in chain(*sample.splits.values()))
        if len(working) < 2 and is_narrow:
            working += islice(_working(_guesses(sample), sample, options), 2)
        if not working:
            raise InputError(str(refusal)) from None
        cause = str(refusal).partition("; ")[0]  # the rest is advice that was not tried
        raise InputError(f"{cause}; pass {' or '.join(dict.fromkeys(working))}") from None


def _guesses(sample: Sample) -> list[Flags]:
    texts = (" ".join(fields) for _, fields in next(iter(sample.splits.values())))
    top = " ".join(islice((text for text in texts if not is_title(text)), 4))
    words = sorted({*WORD.findall(top)[:256]}, key=lambda word: word.zfill(9))
    gaps = [word for word in words if not is_cell(word)][:3] + words[-1:]
    guesses: list[Flags] = [{"layout": "lines"}, {"layout": "grids"}]
    return guesses + [{"gap": gap} for gap in gaps] + [{"rows": rows} for rows in range(2, 7)]


def _working(guesses: Iterable[Flags], sample: Sample, options: ReadOptions) -> Iterator[str]:
    for flags in guesses:
        with contextlib.suppress(InputError):
            trial = Chooser(sample, replace(options, **flags)).choose()
            is_sound = trial.boards and not trial.faults and trial.boards[0].cols > 1
            if is_sound and (trial.known or "gap" not in flags):
                words = ((f"--{name.replace('_', '-')}", str(flags[name])) for name in flags)
                yield " ".join(map(shlex.join, words))


class Chooser:
    def __init__(self, sample: Sample, options: ReadOptions) -> None:
        self._sample = sample
        self._options = options
        self._tables = [t for split in sample.splits for t in tables(split, sample, options)]
        self._line = self._tables[0].first if self._tables else 1
        given = options.height or 1
        grids = [given, 0] if given > 1 else [0, *range(2, _TALLEST + 1)]
        by_layout = {"grids": [grids], "lines": [[1]], "cells": [[1]], "column": [[1]]}
        self._heights = by_layout.get(options.layout or "", [[1], grids])  # lines come first

    def choose(self) -> Trial:
        options = self._options
        if not self._tables:
            wanted = options.target_column
            raise Refusal(1, f"found no column {wanted!r}" if wanted else "found no board")
        named = [reading for table in self._tables for reading in self._named(table)]
        if trial := self._by_names(named):
            return trial
        # No other reading may go against a flag, or against names that are plainly names.
        is_flagged = bool(options.cells or options.column)
        is_said = is_flagged or any(t.split != "words" and is_title(t.above[-1]) for t in named)

        trials, free = [], []
        for heights in self._heights:
            tried = [*self._by_values(heights)]
            trials += tried
            if not (is_said if heights == [1] else is_flagged):
                free += tried
            if sure := [trial for trial in free if trial.is_sure]:
                return self._by_known_coins(sure)

        most_known = max((trial.known for trial in trials), default=0)
        free = [t for t in free if t.known == most_known or options.layout]
        if whole := [t for t in free if not (t.cuts or t.faults)]:
            return self._largest(whole)
        if damaged := [*filter(self._holds_despite_faults, free)]:
            return _guarded(best := self._largest(damaged), best.cuts)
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
            tried = [self._try(replace(t, height=height)) for height in heights for t in named]
            if found := [t for t in tried if t.boards and not (t.faults and _is_weak(t.reading))]:
                best = min(found, key=lambda trial: len(trial.faults))
                found = [t for t in found if t.reading.split == best.reading.split]
                return self._largest([t for t in found if len(t.faults) == len(best.faults)])
        return None

    def _by_values(self, heights: list[int]) -> Iterator[Trial]:
        """Each run of fields that finds a board among its first few groups."""
        options = self._options
        for table in self._tables:
            for cells, height in self._runs(table, heights):
                reading = replace(table, cells=cells, height=height)
                if not self._try(reading, most=3).boards:
                    continue
                trial = self._try(reading)
                # Otherwise it is more likely a column of ids, or a board on each line.
                is_grid = all(1 < board.cols < 9 for board in trial.boards) or table.has_sizes
                if is_grid or options.layout or height in (1, options.height):
                    yield trial
                if trial.is_sure and height == 1 and table.split == "line":
                    return  # it takes all there is, so no other can be larger

    def _runs(self, table: Reading, heights: list[int]) -> Iterator[tuple[tuple[int, ...], int]]:
        rows = [row for _, row in self._sample.splits[table.split] if len(row) == table.width][-3:]
        gaps = [[field.strip() in ("0", "X") for field in row[:_WIDEST]] for row in rows]
        for first, last in combinations_with_replacement(range(min(table.width, _WIDEST)), 2):
            cells = tuple(range(first, last + 1))
            is_too_far = first < last and (first > _MOST_LABELS or table.width > _WIDEST)
            if is_too_far or self._options.layout == ("column" if first < last else "cells"):
                continue
            if {*cells} & {*table.target} or "" in table.names[first : last + 1]:
                continue
            if heights != [1] and max(first, table.width - 1 - last) <= 2:
                yield from ((cells, height) for height in heights)
            elif heights == [1] and any(sum(row[first : last + 1]) < 2 for row in gaps):
                yield cells, 1  # the quick count of gaps spares most trials in a wide table

    def _by_known_coins(self, sure: list[Trial]) -> Trial:
        best, options = self._largest(sure), self._options
        is_aimed = options.target or options.layout or self._sample.has_pairs
        are_two_grids = best.reading.height != 1 and len(best.boards) == 2
        if are_two_grids and not is_aimed and max(best.boards[0].cells) != 25:
            cause = "these tiles need a target, which may be the second grid"
            raise Refusal(self._line, cause, {"layout": "pairs"}, {"target": "sorted"})
        return _guarded(best, best.cuts or (best.reading.height > 1 and not options.layout))

    def _holds_despite_faults(self, trial: Trial) -> bool:
        """Whether the faults are bad rows, and no sign that the reading is wrong."""
        height, boards = trial.reading.height, len(trial.boards)
        if height > 1:  # a row that is missing would shift all the grids below it
            return False
        if trial.cuts:
            return trial.known == boards > len(trial.faults)
        is_plain = height == 0 or self._options.layout or "/" in self._first_text()
        return bool(is_plain or trial.known == boards or boards >= len(trial.faults))

    def _largest(self, trials: list[Trial]) -> Trial:
        best = max(trials, key=lambda trial: trial.size)
        cells = [board.cells for board in best.boards]
        rivals = [t for t in trials if t.size == best.size and [b.cells for b in t.boards] != cells]
        if rivals:
            flags = [trial.flags() for trial in [best, *rivals]]
            raise Refusal(self._line, "there is more than one way to read this", *flags)
        return best

    def _refusal(self, trials: list[Trial], named: list[Reading]) -> Refusal:
        """The first fault of the likeliest reading, with the flags of those that come near."""
        trials = [t for t in trials if t.known or (t.reading.height == 1 and not named)]
        most = max(((t.known, len(t.boards[0].cells)) for t in trials), default=(0, 0))
        near = [t for t in trials if (t.known, len(t.boards[0].cells)) == most]
        flags = [t.flags() for t in near] if most[0] or len(near) < 3 else []
        if (wanted := self._options.cells or self._options.column) and not named:
            return Refusal(self._line, f"found no column {wanted!r}", *flags)
        plain, text = self._tables[0], self._first_text()
        is_short = 0 < len(WORD.findall(text)) < FEWEST_CELLS and "/" not in text
        height = self._heights[-1][0] if is_short else self._heights[0][0]
        likely = [_guarded(t, t.cuts).reading for t in near[:1] if t.known]
        likely.append(replace(plain, cells=tuple(range(plain.width)), height=height))
        faults = (fault for reading in named or likely for fault in self._try(reading).faults)
        fault = next(faults, Refusal(self._line, "the boards could be read in several ways"))
        fault.flags = tuple(flags)
        return fault

    def _first_text(self) -> str:
        records = self._sample.splits[self._tables[0].split]
        return next(" ".join(fields) for line, fields in records if line >= self._line)

    def _try(self, reading: Reading, most: int | None = None) -> Trial:
        """With `most`, it stops at the first board or at so many faults."""
        boards, faults, used = [], [], []
        for group in self._groups(reading):
            try:
                boards.append(reading.read(group)[0])
                used.append(group)
            except InputError as error:
                faults.append(Refusal(group.line, str(error)))
            if most and (boards or len(faults) == most):
                break
        known = sum(map(self._options.knows, boards))
        return Trial(reading, boards, faults, known, bool(used) and _cuts(reading, used))

    def _groups(self, reading: Reading) -> Iterator[Group]:
        grouper = Grouper(reading)
        yield from grouper.add(self._sample.splits[reading.split])
        if self._sample.is_whole:
            yield from grouper.close()


def _guarded(trial: Trial, is_loose: bool) -> Trial:
    """Where only the coins show a board's ends, every later board must have such coins too."""
    return trial._replace(reading=replace(trial.reading, must_be_known=is_loose))


def _is_weak(reading: Reading) -> bool:
    """A line of numbers, or of labels above a grid, is a header only if it suits every row."""
    is_plain = reading.options.cells or len(reading.cells) == 1 or is_title(" ".join(reading.names))
    return reading.height != 1 or not is_plain


def _cuts(reading: Reading, groups: list[Group]) -> bool:
    """Whether a reading leaves out what could be a cell. A line's own number could not."""
    before, after = min(reading.cells), max(reading.cells) + 1 - reading.width
    margins = [(row[:before], row[len(row) + after :]) for row in groups[0].rows]
    if reading.height != 1:
        return any(map(str.isdecimal, "".join("".join([*a, *b]) for a, b in margins)))
    left, right = margins[0]
    if before == 1 and counts_up([group.rows[0][0] for group in groups]):
        left = []
    beside = [field.strip() for field in [*left[-1:], *right[:1]]]
    return len(reading.cells) > 1 and any("/" in field or is_cell(field) for field in beside)


def counts_up(fields: list[str]) -> bool:
    numbers = [int(field.strip(" .):")) for field in fields if re.fullmatch(NUMBERING, field)]
    return len(numbers) > 1 and numbers == [*range(numbers[0], numbers[0] + len(fields))]
