"""Finds the cells among a spreadsheet's fields, where an empty one may be the gap."""

import re

from coinsolve.change._notation import GAP_TEXT

_SEPARATOR = re.compile(r"[\s,;/()\[\]{}]+")
_DECIMAL_COMMA = re.compile(r"([0-9]+),0{1,2}")


def words(fields: list[str]) -> list[str]:
    return [word for word in _SEPARATOR.split(" ".join(fields)) if word]


def has_gap(fields: list[str]) -> bool:
    return not GAP_TEXT.isdisjoint(words(fields))


def without_decimal_commas(fields: list[str]) -> list[str]:
    return [match[1] if (match := _DECIMAL_COMMA.fullmatch(f.strip())) else f for f in fields]


def used_columns(rows: list[list[str]]) -> range:
    """If the gap is nowhere among the filled columns, it is the empty one at their edge."""
    filled = [place for fields in rows for place, field in enumerate(fields) if field.strip()]
    if not filled:
        return range(0)
    first, end = min(filled), max(filled) + 1
    if any(has_gap(fields) or not all(map(str.strip, fields[first:end])) for fields in rows):
        return range(first, end)
    if any(len(fields) > end for fields in rows):
        return range(first, end + 1)
    return range(max(0, first - 1), end)


def cells_within(fields: list[str], columns: range) -> list[str]:
    cells = [field.strip() for field in fields]
    return [cell or "X" for place, cell in enumerate(cells) if cell or place in columns]
