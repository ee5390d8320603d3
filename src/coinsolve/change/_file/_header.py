"""What the names of a table's columns say."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, product

from coinsolve.change._file._words import form_of
from coinsolve.change._notation import Shape

Columns = tuple[int, ...]
_Place = tuple[int, ...]  # of a cell: its number, or its row and column

_TARGET = re.compile(r"(target|goal)([ _-]?(board|state))?", re.IGNORECASE)
_SHAPE_NAMES = ("shape", "size", "rows", "height", "cols", "width")
_COLUMN_FIRST = re.compile(r"(x|c|col)_?\d+_?[yr]", re.IGNORECASE)


def names_boards(names: Sequence[str], column: str | None) -> bool:
    return bool(find(names, column or "board") or cell_columns(names))


def target_columns(names: Sequence[str]) -> Columns:
    return tuple(at for at, name in enumerate(names) if _TARGET.fullmatch(name))


def shape_columns(names: Sequence[str]) -> Columns:
    return tuple(at for at, name in enumerate(names) if name.lower() in _SHAPE_NAMES)


def stated_shape(fields: dict[str, str]) -> tuple[int | None, int | None]:
    """The rows and columns that a row's fields give, by their names."""
    said = {name.lower(): re.findall(r"\d{1,9}", text) for name, text in fields.items()}
    both = said.get("shape") or said.get("size") or []
    rows = both[:1] if both[1:] else said.get("rows") or said.get("height")
    cols = both[1:] or said.get("cols") or said.get("width")
    return int(rows[0]) if rows else None, int(cols[0]) if cols else None


def find(names: Sequence[str], wanted: str, numbered: int = 0) -> Columns:
    """The columns that `ONE` or `FIRST-LAST` means: by name, or up to `numbered` by number."""
    wanted, names = wanted.strip().lower(), [name.lower() for name in names]
    places = {name: at for at, name in enumerate(names) if name}
    places |= {str(at + 1): at for at in range(numbered)}
    first, _, last = wanted.partition("-")
    if wanted in places:
        return (places[wanted],)
    return tuple(range(places[first], places[last] + 1)) if {first, last} <= {*places} else ()


def cell_columns(names: Sequence[str]) -> dict[Columns, Shape | None]:
    """Each set of columns whose names fill a sequence or a grid, in the order of those names."""
    found = {}
    for family in _families(names):
        places = [place for place, _ in family]
        axes = [range(min(axis), max(axis) + 1) for axis in zip(*places, strict=True)]
        if len(places) < 3 or any(axis[0] > 1 or not 1 < len(axis) <= len(places) for axis in axes):
            continue
        if sorted(places) == [*product(*axes)]:
            shape = (len(axes[0]), len(axes[1])) if axes[1:] else None
            found[tuple(at for _, at in sorted(family))] = shape
    return found


def _families(names: Sequence[str]) -> Iterator[list[tuple[_Place, int]]]:
    """The columns whose names differ only in numbers or in a letter, each with its place."""
    numbered = defaultdict[object, list[tuple[_Place, int]]](list)
    lettered = defaultdict[object, list[tuple[_Place, int]]](list)
    for at, name in enumerate(names):
        numbers = tuple(map(int, re.findall(r"\d{1,9}", name)))
        if 0 < len(numbers) < 3:
            place = numbers[::-1] if _COLUMN_FIRST.match(name) else numbers
            numbered[form_of(name), len(place)].append((place, at))
            numbered[form_of(name), "as in c23"].append((divmod(numbers[0], 10), at))
        if re.fullmatch(r"[A-Za-z]\d{0,9}", name):
            letter = ord(name[0].lower()) - ord("a")
            lettered[name.isupper(), len(numbers)].append(((letter, *numbers), at))
    yield from numbered.values()
    for family in lettered.values():
        end = min({*range(27)} - {place[0] for place, _ in family})
        family = [(place, at) for place, at in family if place[0] < end]  # letters run on from A
        # In B1 the letter is the column, as in a spreadsheet, unless the names run a1, a2, a3.
        is_row = len([*groupby(place[0] for place, _ in family)]) == end
        yield family if is_row else [(place[::-1], at) for place, at in family]
