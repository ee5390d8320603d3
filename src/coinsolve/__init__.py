"""Exact solvers for two coin games: `coinsolve.change` and `coinsolve.fight`.

Every search takes these four keywords.

timeout
    Seconds for the whole call. Most calls have no limit by default.
memory
    Bytes for the search's tables. Less memory never changes an exact answer. The default is half
    of what the process may use, and at most 4 GiB.
threads
    How many threads a long search uses. The default is one for each usable core.
progress
    True draws a bar on standard error. A function is called with a `Progress` about 20 times a
    second, and can end the search by raising.

A search that runs out of time or memory raises `SearchLimitError`, unless it says otherwise. Any
function raises `InputError` for an argument that is not valid.

`Coins` are a list of values, or text: `"4x1,3x5"` is four pennies and three nickels, and `"1-15"`
is one coin of each value from 1 to 15.

Values and results are immutable, and can be pickled. A result's `nodes` counts the positions that
the call searched, and `seconds` is how long it took. Those two play no part in comparisons.
"""

from coinsolve import _naming, change, fight
from coinsolve._call import release
from coinsolve._coins import Coins
from coinsolve._errors import (
    CoinsolveError,
    IllegalMoveError,
    InputError,
    SearchLimitError,
    UnsolvableError,
)
from coinsolve._progress import Progress

__version__ = "2.0.0"

__all__ = [
    "Coins",
    "CoinsolveError",
    "IllegalMoveError",
    "InputError",
    "Progress",
    "SearchLimitError",
    "UnsolvableError",
    "change",
    "fight",
    "release",
]

_naming.publish(__name__)
