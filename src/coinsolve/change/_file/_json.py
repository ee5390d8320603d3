"""Splits JSON into records. The first record holds the keys, as a table's header would."""

import json
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain
from typing import Any

from coinsolve._checks import MAX_TEXT, show, warn
from coinsolve._errors import InputError
from coinsolve.change._file._header import has_meaning
from coinsolve.change._file._records import TOO_LONG, Fault, Records
from coinsolve.change._file._words import is_board

_LARGEST_VALUE = 1 << 25  # characters; a list at the top is read an item at a time
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_NOT_NUMBERS = re.compile("[A-Za-z']")
_UNPRINTABLE = re.compile("[\0\ud800-\udfff]")
_decode = json.JSONDecoder(parse_float=Decimal).raw_decode  # which keeps every digit
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=float).encode

Rows = list[tuple[int, Any]]  # each with its line


def split_json(
    pieces: Iterable[str], in_list: bool, names: Iterable[str] | None = None
) -> Iterator[Records]:
    """With `in_list`, a list at the top holds the rows, and otherwise it is one.

    Without `names`, the keys are those of the rows in the first piece.
    """
    late: set[str] = set()
    for rows in _rows(pieces, in_list):
        if names is None:
            names = dict.fromkeys(chain(*[row for _, row in rows if isinstance(row, dict)]))
            yield Records([0], [[*names]])
        blank = dict.fromkeys(names, "")
        yield Records([line for line, _ in rows], [_fields(row, blank, late) for _, row in rows])


def _rows(pieces: Iterable[str], in_list: bool) -> Iterator[Rows]:
    text, line, is_open, wanted = "", 1, False, 0
    for piece in chain(pieces, [None]):
        text += piece or ""
        if piece is not None and len(text) < wanted:
            continue
        rows: Rows = []
        at = counted = 0
        while (at := _BETWEEN_VALUES.match(text, at).end()) < len(text):  # type: ignore[union-attr]
            line, counted = line + text.count("\n", counted, at), at
            if in_list and text[at] == "[]"[is_open]:
                is_open, at = not is_open, at + 1
                continue
            value, end = _next_value(text, at, line, is_last=piece is None)
            if end == at:
                break
            rows += [(line, row) for row in ([value] if is_open else _table_in(value))]
            at = end
        line, text = line + text.count("\n", counted, at), text[at:]
        wanted = 2 * len(text) * (len(text) > MAX_TEXT)  # or a long value would take quadratic time
        yield rows
    if is_open:
        yield [(line, Fault("the JSON is broken: its list does not end"))]


def _next_value(text: str, at: int, line: int, is_last: bool) -> tuple[Any, int]:
    """The value and its end, or `at` if it needs more text. A broken one ends with its line."""
    try:
        value, end = _decode(text, at)
        return value, at if end == len(text) and text[-1].isdigit() and not is_last else end
    except json.JSONDecodeError as error:
        may_go_on = text.find("\n", error.pos) < 0 and (
            len(text) - error.pos < 16 or error.msg.startswith("Unterminated")
        )
        if len(text) - at > _LARGEST_VALUE and may_go_on:
            raise InputError(
                f"line {line}: a JSON value is longer than the limit of {_LARGEST_VALUE:,} "
                "characters; save the boards as a list, or one a line"
            ) from None
        if may_go_on and not is_last:
            return None, at
        cause = f"the JSON is broken: {error.msg}"
    except RecursionError:
        cause = "the JSON is broken: it is nested too deeply"
    except ValueError:
        cause = "a number has more digits than the limit of 4,300"
    return Fault(cause), text.find("\n", at) + 1 or len(text)


def _table_in(value: Any) -> list[Any]:
    """An object may hold a whole table: by columns, by rows, or as its one list of boards."""
    members = [*value.values()] if isinstance(value, dict) else []
    if not any(isinstance(member, (dict, list)) for member in members):
        return [value]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        names = [*map(str, value["columns"])]
        return [
            dict(zip(names, row, strict=False)) if type(row) is list else row
            for row in value["data"]
        ]
    if all(isinstance(member, dict) for member in members):
        if not all(map(str.isdecimal, members[0])):
            return members
        indexes = dict.fromkeys(chain(*members))
        return [{name: column.get(at) for name, column in value.items()} for at in indexes]
    tables = [key for key, member in value.items() if _is_table(member)]
    if len(tables) == 1 and not any(is_board(_text(member)) for member in members):
        return [row if isinstance(row, dict) else {tables[0]: row} for row in value[tables[0]]]
    return [value]


def _is_table(value: Any) -> bool:
    """A list of objects or of boards. A short list is only a row of one board."""
    first = value[0] if isinstance(value, list) and value else None
    if isinstance(first, list) and len(first) < 6 and not isinstance(first[:1] and first[0], list):
        return not first
    return isinstance(first, dict) or (isinstance(first, (list, str)) and is_board(_text(first)))


def _fields(row: Any, blank: dict[str, str], late: set[str]) -> list[str]:
    if isinstance(row, Fault):
        return row
    if isinstance(row, dict):
        values = [*(blank | row).values()]
        for key in row.keys() - blank.keys() if len(values) > len(blank) else ():
            if has_meaning(key):
                return Fault(f"the key {show(key)} is not in the first objects; add it there")
            if key not in late:
                late.add(key)
                warn(f"the key {show(key)} is not in the first objects, so the output lacks it")
        del values[len(blank) :]
    else:
        values = row if isinstance(row, list) else [row]
    fields = [value if type(value) is str else _text(value) for value in values]
    whole = "".join(fields)
    if len(whole) > MAX_TEXT:
        return Fault(TOO_LONG)
    return Fault("the row is not text") if _UNPRINTABLE.search(whole) else fields


def _text(value: Any) -> str:
    if type(value) in (str, int, Decimal):
        return str(value)
    if type(value) is list and not _NOT_NUMBERS.search(text := repr(value)):
        return text  # far quicker, and the same but for spaces
    return "" if value is None else _encode(value)
