"""What the names of a table's columns say about its boards."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from coinsolve.change._notation import USUAL_ROWS, Shape

_CELL_NAME = re.compile(r"[a-z]|([a-z _]*)([0-9]{1,3})(?:(?:[ _]?c|_)([0-9]{1,3}))?")
_TARGET_NAME = re.compile(r"(target|goal)([ _]?(board|state))?")


class CellColumns(NamedTuple):
    places: list[int]  # in the order of the board's cells
    shape: Shape | None = None


def plain_name(name: str) -> str:
    return name.strip(" \t\n\xa0'").lower()


def columns_named(names: Sequence[str], wanted: str) -> list[int]:
    exact = [place for place, name in enumerate(names) if name.strip() == wanted]
    alike = [place for place, name in enumerate(names) if plain_name(name) == plain_name(wanted)]
    return exact if exact and wanted != "board" else alike


def target_columns(names: Sequence[str]) -> list[int]:
    return [place for place, name in enumerate(names) if _TARGET_NAME.fullmatch(plain_name(name))]


def numbered_columns(names: Sequence[str]) -> list[int]:
    """The columns 0, 1, 2 and so on, as a data frame names them."""
    places = [place for place, name in enumerate(names) if name.strip().isdecimal()]
    counted = [names[place].strip() for place in places] == [*map(str, range(len(places)))]
    return places if counted and len(places) >= 4 else []


def cell_columns(names: Sequence[str]) -> CellColumns | None:
    """The columns named like `a`, `c1`, `B2`, `r1c2` or `0`."""
    if places := numbered_columns(names):
        return CellColumns(places)
    matches = {
        place: match
        for place, name in enumerate(names)
        if (match := _CELL_NAME.fullmatch(name.removeprefix("#").strip().lower()))
    }
    if len(matches) < 2:
        return None
    # Beside c1 to c12, a column `n` or `run1` is no cell.
    stem, count = Counter(match[1] for match in matches.values()).most_common(1)[0]
    if len(matches) not in USUAL_ROWS and count > 2 * len(matches) / 3:
        matches = {place: match for place, match in matches.items() if match[1] == stem}
    if count < len(matches):
        return CellColumns(list(matches), _shape([(m[1], m[2]) for m in matches.values()]))
    # The names are one sequence, so they give the order.
    keys = {
        place: (int(match[2] or 0), int(match[3] or 0), match[0] * (stem is None))
        for place, match in matches.items()
    }
    places = sorted(keys, key=keys.__getitem__)
    return CellColumns(places, _shape([(matches[i][2], matches[i][3]) for i in places]))


def _shape(names: list[tuple[str | None, str | None]]) -> Shape | None:
    """Of names in two parts that fill a grid, where the part that changes first is the column."""
    if any(None in name for name in names):
        return None
    if names[0][0] != names[1][0]:
        names = [(second, first) for first, second in names]
    rows, cols = (list(dict.fromkeys(part)) for part in zip(*names, strict=True))
    fills = names == [(row, col) for row in rows for col in cols]
    return (len(rows), len(cols)) if fills and len(rows) > 1 else None
