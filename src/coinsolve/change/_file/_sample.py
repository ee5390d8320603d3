"""The first records of a file, split in each way that might suit it, and the tables in them."""

import re
from collections.abc import Iterator
from itertools import chain, islice, takewhile
from typing import Any, NamedTuple

from coinsolve._checks import MAX_TEXT, show
from coinsolve._errors import InputError
from coinsolve.change._file import _header
from coinsolve.change._file._json import split_json
from coinsolve.change._file._reading import Reading, ReadOptions
from coinsolve.change._file._records import DELIMITERS, Fault, Fields, line_of, split_lines
from coinsolve.change._file._words import FEWEST_CELLS, PAIR_TITLE, SIZE_LINE, WORD, is_title
from coinsolve.change._notation import GAP_MARKS, GAP_WORDS

SAMPLE = 64  # records, from the first that is no title
_TITLES = 128  # the last so many above it may be a header


class Record(NamedTuple):
    line: int  # 0 for the keys of JSON
    fields: Fields


class Sample(NamedTuple):
    splits: dict[str, list[Record]]
    is_whole: bool = True  # the file has no more records
    is_full: bool = True  # no more are needed
    has_pairs: bool = False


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
    top = "".join(line + "\n" for line in lines[start:stop])
    titles = filter(None, map(PAIR_TITLE.match, lines[start:stop]))
    has_pairs = options.layout == "pairs" or any(not title["start"] for title in titles)

    splits, is_cut = {}, stop < len(lines)
    for split in _splits(head, top, options):
        # The last batches of a text that has not ended hold what more text would complete.
        if split.startswith("json"):
            batches = islice(split_json([head], split == "json list"), None if has_ended else 2)
        else:
            batches = islice(split_lines([top], split, start + 1), None if has_ended else 1)
        records = [*chain.from_iterable(map(Record, *batch) for batch in batches)]
        end = _first_row(records, split) + SAMPLE
        splits[split] = records[:end]
        is_cut |= end < len(records)
    return Sample(splits, has_ended and not is_cut, has_ended or is_cut, has_pairs)


def _splits(head: str, top: str, options: ReadOptions) -> list[str]:
    is_list = bool(re.match(r"\s*\[", head))
    if options.layout == "json" or re.match(r'\s*\{\s*("|$)', head):
        return ["json list", "json"] if is_list else ["json"]
    by_lines = ["line", *(mark for mark in DELIMITERS if mark in top), "words"]
    is_printed = re.match(r"[\s\[]*[\d.]+ +\w", head)  # as NumPy does, without commas
    return ["json list", *by_lines, "json"] if is_list and not is_printed else by_lines


def _first_row(records: list[Record], split: str, start: int = 0) -> int:
    """The place of the next record that is no title."""
    for at, (line, fields) in enumerate(records[start:], start):
        is_row = split.startswith("json") or isinstance(fields, Fault)
        if line and (is_row or not is_title(line_of(fields, split))):
            return at
    return len(records)


def tables(split: str, sample: Sample, options: ReadOptions) -> Iterator[Reading]:
    """A reading for each place where the boards may start. It does not yet say where they lie."""
    records = sample.splits[split]
    for start in _starts(split, records, options):
        rows = [fields for _, fields in records[start:] if fields]
        width = len(rows[0]) if rows else 1
        header, names = _header_among(records[:start], width, split, options)
        target = _header.target_columns(names)
        if options.target_column:
            target = _header.find(names, options.target_column, width)
            if not target:
                continue
        elif len(target) > 1 and not options.target:
            flags = [{"target_column": names[at]} for at in target]
            raise Refusal(header, "more than one column holds targets", *flags)
        if [name.lower() for name in names].count((options.column or "board").lower()) > 1:
            raise Refusal(header, f"two columns are named {show(options.column or 'board')}")
        width, first = len(names) or width, records[start].line
        if names and start == _first_row(records, split):  # below a header, a title is a bad row
            first = min([first, *(at for at, row in records if at > header and len(row) == width)])
        above = tuple(line_of(fields, split) for line, fields in records if fields and line < first)
        used = {at for row in [names, *rows] for at, field in enumerate(row) if field.strip()}
        padding = tuple(at for at in range(width) if at not in used)
        yield Reading(options, split, width, names, first, above, padding, target, sample.has_pairs)


def _header_among(
    above: list[Record], width: int, split: str, options: ReadOptions
) -> tuple[int, tuple[str, ...]]:
    """The line that names the boards, or else the fullest that has as many fields as they do."""
    best, header = (False, False, 0), (0, tuple[str, ...]())
    for line, fields in above:
        names = [name.strip().lstrip("# ") for name in fields if (name, split) != ("#", "words")]
        is_named = _header.names_boards(names, options.column)
        if is_named and len(names) == width - 1:
            names.insert(0, "")  # R gives the rows' names no column name
        used = sum(map(bool, names))
        fits = len(names) == width and (is_named or 1 < width <= 2 * used)
        rank = (is_named, not re.search(r"\d", "".join(names)), used)
        if (fits or line == 0 or (is_named and split in DELIMITERS)) and rank > best:
            best, header = rank, (line, tuple(names))
    return header


def _starts(split: str, records: list[Record], options: ReadOptions) -> list[int]:
    """The first record with cells holds a board, unless it is a count, a size or a header."""
    first = _first_row(records, split)
    second = _first_row(records, split, first + 1)
    if second == len(records) or split.startswith("json") or not records[first].fields:
        return [first] if first < len(records) else []
    text = line_of(records[first].fields, split).strip(" \t,;")
    if re.fullmatch(r"\d{1,7}", text) or SIZE_LINE.fullmatch(text):
        is_narrow = len(WORD.findall(line_of(records[second].fields, split))) <= 3
        return [second, first] if is_narrow else [second]
    is_header = _is_header(records[first], records[second], split, options)
    return {True: [second], False: [first], None: [second, first]}[is_header]


def _is_header(first: Record, second: Record, split: str, options: ReadOptions) -> bool | None:
    """For a line that may count its columns, as pandas does. None leaves it to the readings."""
    ours, theirs = ([field.strip() for field in record.fields] for record in (first, second))
    if split == "line":  # it must come to the same end as the splits that show its fields
        ours, theirs = (re.split(r"\s*[,;\t|]\s*| +", "".join(each)) for each in (ours, theirs))
    numbers = [int(field) for field in ours if field.isdecimal() and len(field) < 3]
    if len(numbers) < 2 or numbers[0] > 1 or numbers != [*range(numbers[0], numbers[-1] + 1)]:
        return False
    if {*ours} & {*GAP_MARKS, *GAP_WORDS} or options.layout == "lines":
        return False
    if len(numbers) < FEWEST_CELLS or (options.gap or "0") not in ours:
        return None
    if len(ours) == len(theirs) and not {*DELIMITERS} & {*line_of(first.fields, split)}:
        return False
    columns = [*zip(ours, theirs, strict=False)]
    below = {field for name, field in columns if name.isdecimal()}
    names_a_number = any(
        field and not re.search(r"\d", name) and (not name or re.search(r"\d", field))
        for name, field in columns
    )
    if names_a_number or below != {*map(str, numbers)} or options.layout == "cells":
        return True
    flags = {"layout": "cells"}, {"layout": "lines"}
    raise Refusal(first.line, "this could be a header or a board", *flags)
