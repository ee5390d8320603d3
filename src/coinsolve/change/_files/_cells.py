"""Finds the cells among a spreadsheet's fields, where an empty one may be the gap."""

import re

from coinsolve.change._files._lines import DELIMITERS
from coinsolve.change._notation import GAP_TEXT, INITIALS, unpack, without_comments

_WORD = re.compile(r"""[^\s,;|/"'()\[\]{}]+""")
_CELL_LIKE = re.compile(r"[xX_.]|[+-]?[0-9][0-9.eE+]*[cC\N{CENT SIGN}]?")
_DATE_OR_TIME = re.compile(
    r"\b(\d\d?[/.]\d\d?[/.]\d{4}|\d{4}[/-]\d\d[/-]\d\d|\d\d?:\d\d(:\d\d)?)\b"
)
_DECIMAL_COMMA = re.compile(r"([0-9]+),0{1,2}")
_LINE_NUMBER = re.compile(r"\s*([0-9]{1,18})(?:\.0)?([.:)]?)(?:\s+|$)")


def words(fields: list[str]) -> list[str]:
    """A board with a character a cell counts as its characters."""
    found = _WORD.findall(" ".join(fields))
    packed = unpack([found]) if len(found) == 1 else None
    return packed[0] if packed else found


def has_gap(fields: list[str]) -> bool:
    return not GAP_TEXT.isdisjoint(words(fields))


def is_comment(line: str) -> bool:
    return "#" in line and not without_comments(line.lstrip('" \t')).strip()


def looks_like_cells(line: str) -> bool:
    """True for a mistyped board too, which must be an error and never pass for a title."""
    if is_comment(line):
        return False
    found = words([_DATE_OR_TIME.sub("date", without_comments(line))])
    if unpack([[word] for word in found]):
        return True
    numbers = sum(bool(_CELL_LIKE.fullmatch(word)) for word in found)
    # Letters, dashes and stars are also common in headers and titles.
    coins = numbers + sum(len(word) for word in found if {*word.upper()} <= {*INITIALS})
    marks = sum(word in ("-", "*") for word in found)
    return numbers >= 5 or 2 * coins > len(found) or 0 < coins == len(found) - marks


def without_decimal_commas(fields: list[str], delimiter: str) -> list[str]:
    """`5,0` is 5, unless another field shows that commas part cells."""
    with_commas = [field.strip() for field in fields if "," in field]
    if delimiter == "," or not with_commas or not all(map(_DECIMAL_COMMA.fullmatch, with_commas)):
        return fields
    return [field.partition(",")[0] for field in fields]


def split_number(fields: list[str]) -> tuple[str, bool, list[str]]:
    """A line's own number, whether it is marked as in `7.`, and the fields after it."""
    match = _LINE_NUMBER.match(fields[0]) if fields else None
    if not match:
        return "", False, fields
    rest = fields[0][match.end() :]
    return match[1], bool(match[2]), [rest] * bool(rest) + fields[1:]


def used_columns(rows: list[list[str]]) -> range:
    """If the gap is nowhere among the filled columns, it is the empty one at their edge."""
    filled = [place for fields in rows for place, field in enumerate(fields) if field.strip()]
    if not filled:
        return range(0)
    first, end = min(filled), max(filled) + 1
    found = [_WORD.findall(" ".join(fields)) for fields in rows]
    if (
        not all(map(GAP_TEXT.isdisjoint, found))
        or unpack(found)
        or any(has_gap(fields) or not all(map(str.strip, fields[first:end])) for fields in rows)
    ):
        return range(first, end)
    if any(len(fields) > end for fields in rows):
        return range(first, end + 1)
    return range(max(0, first - 1), end)


def cells_within(fields: list[str], columns: range) -> list[str]:
    cells = [field.strip() for field in fields]
    return [cell or "X" for place, cell in enumerate(cells) if cell or place in columns]


def line_text(fields: list[str], delimiter: str, used: range) -> str:
    """The board that a whole line holds. Its delimiter stays, as it may be what ends rows."""
    if "/" in "".join(fields) or has_gap(fields):
        return delimiter.join(fields).strip(DELIMITERS + " ")
    return delimiter.join(cells_within(fields, used))


def grid_text(rows: list[list[str]]) -> str:
    is_full = all(fields and all(map(str.strip, fields)) for fields in rows)
    columns = range(0) if is_full else used_columns(rows)
    return "\n".join(" ".join(cells_within(fields, columns)) for fields in rows)
