from typing import Any, Literal


class CoinsolveError(Exception):
    """The base of every error that coinsolve raises."""


class InputError(CoinsolveError, ValueError):
    """An argument cannot be read, or is past a limit."""


class IllegalMoveError(InputError):
    """The rules do not allow this move here.

    Attributes:
        index: How many of the call's moves were played before this one. It is None in a pickle
            from before version 2.0.
    """

    def __init__(self, message: str = "", *, index: int | None = None) -> None:
        super().__init__(message)
        self.index = index


class UnsolvableError(CoinsolveError):
    """No moves lead to the goal. The message says why."""


class SearchLimitError(CoinsolveError):
    """Time or memory ran out before the answer was proved.

    Attributes:
        limit: `"time"` or `"memory"`. It is None in a pickle from before version 1.0.
        lower_bound: For a search on one board, a length that no solution is below. Otherwise None.
        partial: The answers so far: a `Batch` from `solve_many`, a `Tally` from `solve_file`, or
            an array from `lower_bounds` and `analyze_many`. Otherwise None.
    """

    def __init__(
        self,
        message: str,
        *,
        limit: Literal["time", "memory"] | None = None,
        lower_bound: int | None = None,
        partial: Any = None,
    ) -> None:
        super().__init__(message)
        self.limit = limit
        self.lower_bound = lower_bound
        self.partial = partial
