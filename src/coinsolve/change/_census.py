from __future__ import annotations

from collections import Counter

from coinsolve._call import Call, ProgressOption, core
from coinsolve._checks import PathOrFile, warn
from coinsolve._coins import Coins
from coinsolve.change._board import check_mirror_rows, from_cells
from coinsolve.change._deal import USUAL_COINS, Setup
from coinsolve.change._results import MOST_HARDEST, Census, summarize


def census(
    coins: Coins = USUAL_COINS,
    rows: int = 3,
    cols: int = 4,
    *,
    output: PathOrFile | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> Census:
    """Solve every shuffle to a mirror, and count the shuffles by their number of moves.

    A shuffle is an arrangement of the coins with the gap in the last cell.

    Args:
        coins: A list of values, or text such as `"4x1,3x5"` for four pennies and three nickels.
        rows, cols: The shape, which must have one cell more than there are coins.
        output: A path or an open file that gets each shuffle's solution as CSV.
        timeout, memory, threads, progress: The limits of the search; see `help(coinsolve)`.

    Returns:
        A `Census`, with the `histogram` of lengths and the `hardest` shuffles.

    Raises:
        SearchLimitError: Time ran out, or the table would not fit `memory`. That is known at
            once, and the message says how much it needs.
        InputError: The coins do not fill the shape, or it has an even number of rows or more
            than 26 cells.
        OSError: `output` cannot be written.

    Example:
        >>> from coinsolve import change
        >>> result = change.census()
        >>> result.shuffles, max(result.histogram), len(result.hardest)
        (34650, 19, 8)
    """
    with Call(timeout, memory, threads, progress) as call:
        setup = Setup.checked(coins, rows, cols)
        check_mirror_rows(setup.rows)
        if reason := setup.why_never_mirrored():
            warn(reason)
        result = _count_lengths(setup, call)
        if output is not None:
            from coinsolve.change._file._run import solve_shuffles

            solve_shuffles(setup, output, call)
        return result


def _count_lengths(setup: Setup, call: Call) -> Census:
    total = setup.count()
    if setup.rows == 1:  # one row is its own mirror
        first = [setup.shuffle(place) for place in range(min(total, MOST_HARDEST))]
        return summarize(total, {0: total}, first, 0, call.seconds())

    counts = Counter(setup.coins)
    by_length, by_kind, nodes = core.change.census(
        setup.rows, setup.cols, list(counts.values()), MOST_HARDEST, call.limits()
    )
    values = list(counts)
    hardest = [from_cells([*(values[kind] for kind in kinds), 0], setup.cols) for kinds in by_kind]
    histogram = {length: count for length, count in enumerate(by_length) if count}
    return summarize(total, histogram, hardest, nodes, call.seconds())
