"""The first records of a file, split in each way that might suit it, and the tables in them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, islice, takewhile
from typing import Any, NamedTuple

from coinsolve._checks import MAX_TEXT, show
from coinsolve._errors import InputError
from coinsolve.change._file import _header
from coinsolve.change._file._reading import Reading, ReadOptions
from coinsolve.change._file._records import DELIMITERS, PAIR_TITLE, Fault, Records, split_lines
from coinsolve.change._file._words import FEWEST_CELLS, SIZE_LINE, WORD, is_title
from coinsolve.change._notation import GAP_MARKS, GAP_WORDS

SAMPLE = 64  # records, from the first that is no title
_TITLES = 128  # the last so many above it may be a header


class Record(NamedTuple):
    line: int
    fields: list[str]


class Sample(NamedTuple):
    splits: dict[str, list[Record]]
    is_whole: bool  # the file has no more records
    is_full: bool  # no more are needed
    has_pairs: bool


class Refusal(InputError):
    """The file cannot be read with these flags. One of `flags` might settle it."""

    def __init__(self, line: int, cause: str, *flags: dict[str, Any]) -> None:
        super().__init__(f"line {line}: {cause}")
        self.flags = flags


def take_sample(head: str, has_ended: bool, options: ReadOptions) -> Sample:
    lines = head.split("\n")
    if not has_ended and len(lines[-1]) <= MAX_TEXT:
        lines.pop()
    first = len([*takewhile(lambda line: len(line) <= MAX_TEXT and is_title(line), lines)])
    start, stop = max(0, first - _TITLES), first + 4 * SAMPLE
    top = "\n".join(lines[start:stop])
    titles = filter(None, map(PAIR_TITLE.match, lines[start:stop]))
    has_pairs = options.layout == "pairs" or any(not title["start"] for title in titles)

    splits = {}
    batches: Iterator[Records]
    for split in _splits(head.lstrip()[:1], top, options):
        if split.startswith("json"):
            from coinsolve.change._file._json import split_json

            batches = islice(split_json([head], split == "json list"), None if has_ended else 2)
        else:
            batches = split_lines([top], split, start + 1, pairs=has_pairs)
        splits[split] = _first_records(batches, split)
    is_cut = any(len(records) >= SAMPLE for records in splits.values()) or stop < len(lines)
    return Sample(splits, has_ended and not is_cut, has_ended or is_cut, has_pairs)


def _splits(first_mark: str, top: str, options: ReadOptions) -> list[str]:
    if options.layout == "json" or (first_mark == "{" and not re.match(r'\s*\{\s*[^\s"]', top)):
        return ["json list", "json"] if first_mark == "[" else ["json"]
    by_lines = ["line", *(mark for mark in DELIMITERS if mark in top), "words"]
    return ["json list", *by_lines, "json"] if first_mark == "[" else by_lines


def _first_records(batches: Iterator[Records], split: str) -> list[Record]:
    records = chain.from_iterable(map(Record, *batch) for batch in batches)
    sample = []
    for record in records:
        sample.append(record)
        if not _is_title(record, split) or len(sample) > _TITLES:
            break
    return [*sample, *islice(records, SAMPLE - 1)]


def _is_title(record: Record, split: str) -> bool:
    if split.startswith("json"):
        return record.line == 0
    return not isinstance(record.fields, Fault) and is_title(_text(record, split))


def _text(record: Record, split: str) -> str:
    return (split if split in DELIMITERS else " ").join(record.fields)


def tables(split: str, records: list[Record], options: ReadOptions) -> Iterator[Reading]:
    """A reading for each place where the boards may start. It does not yet say where they lie."""
    for start in _starts(split, records, options):
        above = [record for record in records[:start] if record.fields]
        width = len(records[start].fields)
        line, names = _header_among(above, width, split, options)
        target = _header.target_columns(names)
        if options.target_column:
            target = _header.find(names, options.target_column, width)
        elif len(target) > 1 and not options.target:
            flags = [{"target_column": names[at]} for at in target]
            raise Refusal(line, "more than one column holds targets", *flags)
        if [name.lower() for name in names].count((options.column or "board").lower()) > 1:
            raise Refusal(line, f"two columns are named {show(options.column or 'board')}")
        if not (start == 0 or _is_title(records[start - 1], split)):
            line = records[start - 1].line  # it is a count, a size or a header of numbers
        if target or not options.target_column:
            texts = tuple(_text(record, split) for record in above)
            yield Reading(options, split, len(names) or width, names, line, texts, target=target)


def _header_among(
    above: list[Record], width: int, split: str, options: ReadOptions
) -> tuple[int, tuple[str, ...]]:
    """The header is the fullest line above the first board that has as many fields."""
    headers: list[tuple[bool, int, int, tuple[str, ...]]] = [(False, 0, 0, ())]
    for line, fields in above:
        names = [name.strip().lstrip("# ") for name in fields if (name, split) != ("#", "words")]
        is_named = bool(
            _header.find(names, options.column or "board") or _header.cell_columns(names)
        )
        if is_named and len(names) == width - 1:
            names.insert(0, "")  # R gives the rows' names no column name
        used = sum(map(bool, names))
        fits = len(names) == width and (is_named or 1 < width <= 2 * used)
        if fits or line == 0 or (is_named and split in DELIMITERS):
            headers.append((is_named, used, -line, tuple(names)))
    *_, minus_line, header = max(headers)
    return -minus_line, header


def _starts(split: str, records: list[Record], options: ReadOptions) -> list[int]:
    """The first record with cells holds a board, unless it is a count, a size or a header."""
    first = len([*takewhile(lambda record: _is_title(record, split), records)])
    following = [at for at in range(first + 1, len(records)) if not _is_title(records[at], split)]
    if not following or split.startswith("json"):
        return [first] if first < len(records) else []
    text, second = _text(records[first], split), following[0]
    if re.fullmatch(r"\s*\d{1,7}[\s,;]*", text) or SIZE_LINE.fullmatch(text):
        is_narrow = len(WORD.findall(_text(records[second], split))) <= 2
        return [first, second] if is_narrow or len(text) == 3 else [second]
    is_header = _is_header(records[first], records[second], split, options)
    return {True: [second], False: [first], None: [first, second]}[is_header]


def _is_header(first: Record, second: Record, split: str, options: ReadOptions) -> bool | None:
    """For a line that may count its columns, as pandas does. None leaves it to the readings."""
    ours, theirs = ([field.strip() for field in record.fields] for record in (first, second))
    if split == "line":  # it must come to the same end as the splits that show its fields
        ours, theirs = (re.split(r"\s*[,;\t|]\s*| +", fields[0]) for fields in (ours, theirs))
    numbers = [int(field) for field in ours if field.isdecimal() and len(field) < 3]
    counts = (
        len(numbers) > 1 and numbers[0] < 2 and numbers == [*range(numbers[0], numbers[-1] + 1)]
    )
    if not counts or {*ours} & {*GAP_MARKS, *GAP_WORDS} or options.layout == "lines":
        return False
    gap = options.gap or "0"
    if len(numbers) < FEWEST_CELLS or gap not in ours:
        return None
    if len(ours) == len(theirs) and not any(mark in _text(first, split) for mark in DELIMITERS):
        return False
    below = [field for name, field in zip(ours, theirs, strict=False) if name.isdecimal()]
    names_a_number = any(
        field and not re.search(r"\d", name) and (not name or re.search(r"\d", field))
        for name, field in zip(ours, theirs, strict=False)
    )
    if names_a_number or {*below} != {*map(str, numbers)} or options.layout == "cells":
        return True
    raise Refusal(
        first.line, "this could be a header or a board", {"layout": "cells"}, {"layout": "lines"}
    )
