"""Splits JSON into records. The first record holds the keys, as a table's header would."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, groupby, repeat
from typing import Any

from coinsolve._checks import MAX_TEXT, show, warn
from coinsolve._errors import InputError
from coinsolve.change._file._header import shape_columns, target_columns
from coinsolve.change._file._records import Fault, Fields, Records, with_faults
from coinsolve.change._file._words import is_board

_LARGEST_VALUE = 1 << 25  # characters; a list at the top is read an item at a time
_next_mark = re.compile(r"[^\s,]").search
_decode = json.JSONDecoder(parse_float=Decimal).raw_decode  # which keeps every digit
_encode = json.JSONEncoder(ensure_ascii=False, default=float, check_circular=False).encode
_MARK = os.urandom(16).hex()  # a string that no file holds


def split_json(
    pieces: Iterable[str], in_list: bool, names: Sequence[str] | None = None
) -> Iterator[Records]:
    """With `in_list`, a list at the top holds the rows, and otherwise it is one.

    Without `names`, the keys are those of the rows in the first piece.
    """
    late: set[str] = set()
    has_tables = None
    for lines, rows in _values(pieces, in_list):
        if has_tables is None and rows:
            has_tables = not in_list and _table_in(rows[0]) != rows[:1]
        if has_tables:
            tables = [*map(_table_in, rows)]
            lines = [line for line, table in zip(lines, tables, strict=True) for _ in table]
            rows = [*chain(*tables)]
        if names is None:
            names = [*dict.fromkeys(chain(*[row for row in rows if type(row) is dict]))]
            yield Records([0], [names])
        yield Records(lines, _as_fields(rows, [*names], late))


def _values(pieces: Iterable[str], in_list: bool) -> Iterator[tuple[list[int], list[Any]]]:
    """The values that each piece completes, and their lines. A broken one ends with its line."""
    text, line, is_open, wanted = "", 1, False, 0
    for piece in chain(pieces, [None]):
        text += piece or ""
        if piece is not None and len(text) < wanted:
            continue
        lines, values, at, end = [], [], 0, 0
        while mark := _next_mark(text, end):
            last, at = at, mark.start()
            line += text.count("\n", last, at)
            if in_list and text[at] == "[]"[is_open]:
                is_open, end = not is_open, at + 1
                continue
            try:
                value, end = _decode(text, at)
            except (ValueError, RecursionError) as error:
                value = _fault_of(error, line, len(text) - at, piece is None)
                end = at if value is None else text.find("\n", at) + 1 or len(text)
                if value is None:
                    break
            lines.append(line)
            values.append(value)
        line, text = line + text.count("\n", at, end), text[end:]
        wanted = 2 * len(text) * (len(text) > MAX_TEXT)  # or a long value would take quadratic time
        yield lines, values
    if is_open:
        yield [line], [Fault("the JSON is broken: its list does not end")]


def _fault_of(error: Exception, line: int, size: int, is_last: bool) -> Fault | None:
    """None if the fault may be only that the piece ends within the value."""
    if isinstance(error, RecursionError):
        return Fault("the JSON is broken: it is nested too deeply")
    if not isinstance(error, json.JSONDecodeError):
        return Fault("a number has more digits than the limit of 4,300")
    if size > _LARGEST_VALUE:
        raise InputError(
            f"line {line}: a JSON value is longer than the limit of {_LARGEST_VALUE:,} "
            "characters; save the boards as a list, or one a line"
        ) from None
    is_at_end = len(error.doc) - error.pos < 16 or error.msg.startswith("Unterminated")
    may_go_on = is_at_end and not is_last and error.doc.find("\n", error.pos) < 0
    return None if may_go_on else Fault(f"the JSON is broken: {error.msg}")


def _table_in(value: Any) -> list[Any]:
    """An object may hold a whole table: by columns, by rows, or as its one list of boards."""
    if not (type(value) is dict and value):
        return [value]
    members = [*value.values()]
    if type(value.get("columns")) is type(value.get("data")) is list:
        names, rows = [*map(str, value["columns"])], value["data"]
        return [dict(zip(names, row, strict=False)) if type(row) is list else row for row in rows]
    if all(type(member) is dict for member in members):
        if not all(map(str.isdecimal, members[0])):
            return members
        indexes = dict.fromkeys(chain(*members))
        return [{name: column.get(at) for name, column in value.items()} for at in indexes]
    firsts = {key: member[0] for key, member in value.items() if member and type(member) is list}
    tables = [key for key, first in firsts.items() if type(first) is dict or is_board(_text(first))]
    if len(tables) == 1 and not any(is_board(_text(member)) for member in members):
        return [row if type(row) is dict else {tables[0]: row} for row in value[tables[0]]]
    return [value]


def _as_fields(rows: list[Any], names: list[str], late: set[str]) -> list[Fields]:
    """Values become text a column at a time, which is far quicker than a row at a time."""
    lists = [
        row.values() if type(row) is dict and [*row] == names else _in_order(row, names, late)
        for row in rows
    ]
    fields: list[Any] = []
    for run in [[*alike] for _, alike in groupby(lists, len)]:
        fields += zip(*map(_texts, zip(*run, strict=True)), strict=True) if run[0] else run
    return with_faults(fields, [*map("".join, fields)])


def _in_order(row: Any, names: list[str], late: set[str]) -> list[Any]:
    if type(row) is not dict:
        return row if isinstance(row, list) else [row]
    for key in sorted(row.keys() - names - late):
        if target_columns([key]) or shape_columns([key]):  # these change an answer
            return Fault(f"the key {show(key)} is not in the first objects; add it there")
        late.add(key)
        warn(f"the key {show(key)} is not in the first objects, so the output lacks it")
    return [*map(row.get, names)]


def _texts(column: Sequence[Any]) -> Sequence[str]:
    kinds = {*map(type, column)}
    if kinds == {list}:  # one call of the encoder is three times as quick as one for each
        marked = _encode([*chain.from_iterable(zip(column, repeat(_MARK)))][:-1])
        return marked[1:-1].split(f', "{_MARK}", ')
    return column if kinds == {str} else [*map(repr if kinds == {int} else _text, column)]


def _text(value: Any) -> str:
    if type(value) in (str, int, Decimal):
        return str(value)
    return "" if value is None else _encode(value)
