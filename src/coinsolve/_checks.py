"""Checks on plain arguments, with messages that say what to change."""

import codecs
import operator
import os
import reprlib
import sys
import warnings
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import IO, Any, TypeVar

from coinsolve._errors import InputError

MAX_TEXT = 65_536

PathOrFile = str | os.PathLike[str] | IO[Any]
_Choice = TypeVar("_Choice", bound=str)


def show(thing: object) -> str:
    """A short form of anything, on one line."""
    if isinstance(thing, int) and thing.bit_length() > 128:
        return "a number of over 38 digits"
    return " ".join(reprlib.repr(thing).splitlines())


def warn(message: str) -> None:
    """A UserWarning that points at the caller's own line."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "coinsolve":
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def whole_number(thing: Any, name: str, lowest: int, highest: int | None = None) -> int:
    if type(thing) is int and highest is not None and lowest <= thing <= highest:
        return thing
    try:
        # Older NumPy booleans pass for integers too.
        if type(thing).__name__ in ("bool", "bool_"):
            raise TypeError
        number = operator.index(thing)
    except TypeError:
        raise InputError(f"{name} must be a whole number, not {show(thing)}") from None
    if number < lowest or (highest is not None and number > highest):
        span = f"{lowest} or more" if highest is None else f"from {lowest} to {highest:,}"
        raise InputError(f"{name} must be {span}, not {show(number)}")
    return number


def as_seed(seed: int | None) -> int:
    drawn = int.from_bytes(os.urandom(8), "little") if seed is None else seed
    return whole_number(drawn, "seed", 0, 2**64 - 1)


def one_of(thing: object, name: str, choices: tuple[_Choice, ...]) -> _Choice:
    if not isinstance(thing, str) or thing not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {show(thing)}")
    return choices[choices.index(thing)]


def in_order(thing: Any, wanted: str) -> Iterable[Any]:
    """The items of a list, tuple, array or iterator. `wanted` opens the complaint."""
    if not isinstance(thing, (str, bytes, bytearray, Set, Mapping)):
        try:
            items: Iterable[Any] = iter(thing)
        except TypeError:
            pass
        else:
            return items
    raise InputError(f"{wanted}, not {show(thing)}")


def at_most(items: Iterable[Any], most: int, complaint: str) -> list[Any]:
    """The items as a list, without reading on past the limit."""
    listed = list(islice(items, most + 1))
    if len(listed) > most:
        raise InputError(complaint)
    return listed


def as_path(file: object, name: str, method: str) -> str | None:
    """None for an open file, which has the method."""
    if isinstance(file, (str, bytes, os.PathLike)):
        return os.fsdecode(file)
    if not hasattr(file, method):
        raise InputError(f"{name} must be a path or an open file, not {show(file)}")
    return None


def as_encoding(encoding: str, name: str) -> str:
    try:
        "".encode(encoding)
    except (LookupError, TypeError, ValueError):
        raise InputError(
            f"{name} must be one such as utf-8 or cp1252, not {show(encoding)}"
        ) from None
    return codecs.lookup(encoding).name


def check_text_length(text: str, name: str) -> None:
    if len(text) > MAX_TEXT:
        raise InputError(f"{name} is longer than the limit of {MAX_TEXT:,} characters")
