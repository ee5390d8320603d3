"""Sets of coins, as both games read and print them."""

import re
from collections import Counter
from collections.abc import Iterable

from coinsolve._checks import at_most, check_text_length, in_order, show, whole_number
from coinsolve._errors import InputError

Coins = str | Iterable[int]

INITIALS = {"P": 1, "N": 5, "D": 10, "Q": 25}
MAX_COINS = 2000
MAX_VALUE = 2**31 - 1
TOO_MANY_COINS = f"there are more coins than the limit of {MAX_COINS:,}"

_TIMES = re.compile(r"(?<!\s)\s*[x\xd7*]\s*")  # \xd7 is the multiplication sign
_TERM = re.compile(r"(?:([0-9]{1,30})x)?([0-9]{1,30})")
_RANGE = re.compile(r"([0-9]{1,30})-([0-9]{1,30})")


def as_coins(coins: Coins, highest: int = MAX_VALUE) -> tuple[int, ...]:
    """The values, rising, from a list or from text such as `4x1,3x5` or `1-15`."""
    values: Iterable[object]
    if isinstance(coins, str):
        values = _parse(coins)
    else:
        wanted = "coins must be a list of values or text such as 4x1,3x5"
        values = at_most(in_order(coins, wanted), MAX_COINS, TOO_MANY_COINS)
    return tuple(sorted(whole_number(value, "a coin's value", 1, highest) for value in values))


def describe_coins(values: Iterable[int]) -> str:
    return ",".join(f"{count}x{value}" for value, count in sorted(Counter(values).items()))


def _parse(text: str) -> list[int]:
    check_text_length(text, "the list of coins")
    values: list[int] = []
    for term in re.split(r"[\s,;]+", _TIMES.sub("x", text.lower().strip().removesuffix("."))):
        if term not in ("", "and"):
            values += at_most(_values_in(term), MAX_COINS - len(values), TOO_MANY_COINS)
    return values


def _values_in(term: str) -> Iterable[int]:
    if match := _TERM.fullmatch(term):
        return (int(match[2]) for _ in range(int(match[1] or 1)))
    if not (match := _RANGE.fullmatch(term)):
        raise InputError(
            f"cannot read {show(term)} as coins; write positive whole values, "
            "count x value, as in 4x1,3x5, or a range, as in 1-15"
        )
    if int(match[1]) > int(match[2]):
        raise InputError(f"the range of coins {term} runs backward; write {match[2]}-{match[1]}")
    return range(int(match[1]), int(match[2]) + 1)
