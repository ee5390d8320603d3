"""Many boards in one call."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice

from coinsolve._call import Call, DaskClient, ProgressOption, core
from coinsolve._checks import PathOrFile, in_order, one_of, warn
from coinsolve._coins import Coins
from coinsolve._errors import InputError, SearchLimitError
from coinsolve._naming import NDArray, futures, np
from coinsolve.change import _results
from coinsolve.change._board import (
    SORTING_HINT,
    BoardLike,
    as_target,
    check_mirror_rows,
    from_cells,
)
from coinsolve.change._deal import USUAL_COINS, Setup
from coinsolve.change._notation import Notation, as_notation, moves_as_text, tidy_moves
from coinsolve.change._results import UNFINISHED, Batch, Census, Verification
from coinsolve.change._search import Search, board_seconds
from coinsolve.change._solve import METHODS, Method

_SHUFFLES_A_BLOCK = 1 << 14


def solve_many(
    boards: Iterable[BoardLike],
    *,
    target: BoardLike | None = None,
    method: Method = "auto",
    moves: bool = False,
    notation: Notation = "cell",
    executor: futures.Executor | DaskClient | None = None,
    board_timeout: float | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> Batch:
    """Solve many boards in one call. Their shapes and coins may differ.

    Args:
        method: As for `solve`.
        moves: Whether to give the moves too. Lengths alone may be quicker.
        executor: A `concurrent.futures.Executor` or a Dask `Client` that does the solving.
            `memory` and `threads` then hold for each of its tasks, and `threads` defaults to 1.
        board_timeout: Seconds for one board's own search, not counting the building of tables.
            A board that takes longer gets the length -2, and the others go on.
        boards, target, notation, timeout, memory, threads, progress: See `help(coinsolve.change)`.

    Returns:
        A `Batch`, whose `lengths` are in the order of the boards, with -1 for an unsolvable one.

    Raises:
        SearchLimitError: Time or memory ran out. Its `partial` is the `Batch` so far. All boards
            are read before any is solved; if an iterator was still being read, the batch covers
            only the boards taken from it.

    Example:
        >>> from coinsolve import change
        >>> batch = change.solve_many(["1 2 / X 3", "2 1 / 3 X"], target="sorted", moves=True)
        >>> batch.lengths.tolist(), batch.moves
        ([1, -1], ['D', None])
    """
    with Call(timeout, memory, threads, progress) as call:
        method, notation = one_of(method, "method", METHODS), as_notation(notation)
        search = Search(method, bool(moves), board_seconds(board_timeout))
        array, answers = core.change.BoardArray(), None

        def batch() -> Batch:
            found = answers or core.change.Answers(len(array), search.moves)
            lengths, bounds = found.as_arrays()
            spelled = found.moves(array, notation) if moves else None
            result = Batch(lengths, spelled, found.nodes, call.seconds(), bounds)
            vars(result)["_boards"] = array
            return result

        try:
            _read(boards, target, call, array)
            answers = core.change.Answers(len(array), search.moves)
            search.fill(answers, array, executor, call)
        except SearchLimitError as error:
            error.partial = batch()
            raise
        call.report("boards", len(array), len(array))
        return batch()


def lower_bounds(
    boards: Iterable[BoardLike],
    *,
    target: BoardLike | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> NDArray[np.int16]:
    """Give each board a length that no solution is below, or -1 if it is unsolvable.

    It does not search, but uses the strongest tables that are in memory or stored, so `prepare` can
    raise the bounds. With a target, a bound is never below the Manhattan distance. The arguments
    are as for `solve_many`.

    Raises:
        SearchLimitError: Its `partial` is the array, with -2 for the boards that were not reached.

    Example:
        >>> from coinsolve import change
        >>> change.lower_bounds(["1 2 3 / X 4 5", "2 1 3 / 4 5 X"], target="sorted").tolist()
        [2, -1]
    """
    with Call(timeout, memory, threads, progress) as call:
        return _label(core.change.bound_each, (), boards, target, call)


def analyze_many(
    boards: Iterable[BoardLike],
    *,
    target: BoardLike | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> NDArray[np.int16]:
    """Find the value of every first move of many boards. The arguments are as for `solve_many`.

    Returns:
        An array of the shape `(n, 4)`. Its columns are the lengths of the shortest solutions whose
        first coin goes up, down, left and right, or -1 where there is no such move or no solution.
        Mask the negative values before you take a minimum.

    Raises:
        SearchLimitError: Its `partial` is the array, with -2 where a length is not known.

    Example:
        >>> from coinsolve import change
        >>> change.analyze_many(["25 10 1 10 / 1 5 5 10 / 1 10 1 X"]).tolist()
        [[-1, 10, -1, 12]]
    """
    with Call(timeout, memory, threads, progress) as call:
        return _label(core.change.analyze_each, (4,), boards, target, call)


def verify_many(
    boards: Iterable[BoardLike],
    moves: Iterable[str],
    *,
    target: BoardLike | None = None,
    notation: Notation = "cell",
) -> Verification:
    """Play one string of moves on each board, and say how far they got. It does not search.

    Moves are read as by `Board.play`, except that text which is no move counts as an illegal one.

    Raises:
        InputError: There is not one string for each board. For no moves, give `""` and not None.

    Example:
        >>> from coinsolve import change
        >>> boards, moves = ["1 2 3 / X 4 5"] * 3, ["left left", "L?", "L"]
        >>> found = change.verify_many(boards, moves, target="sorted", notation="coin")
        >>> found.played.tolist(), found.legal.tolist(), found.solved.tolist()
        ([2, 1, 1], [True, False, True], [True, False, False])
    """
    as_notation(notation)
    each = in_order(moves, "moves must be a list with a string for each board")
    array = core.change.BoardArray()
    _read(boards, target, Call(), array)
    listed = list(islice(each, len(array) + 1))
    if len(listed) != len(array):
        given = "more" if len(listed) > len(array) else f"{len(listed):,}"
        raise InputError(f"the boards need {len(array):,} strings of moves, one each, not {given}")

    def tidy(place: int, by_cell: bool) -> bytes:
        try:
            return tidy_moves(moves_as_text(listed[place]), by_cell).encode("ascii", "replace")
        except InputError as error:
            raise InputError(f'the moves at index {place}: {error}; for none, give ""') from None

    return Verification(*core.change.verify(array, listed, notation, tidy))


def _read(
    boards: Iterable[BoardLike], target: BoardLike | None, call: Call, into: core.change.BoardArray
) -> None:
    from coinsolve.change._board_array import read_boards

    read_boards(boards, as_target(target), call, into)
    if target is None and len(into) and into.are_all_tiles():
        warn(f"no board can be mirrored, as the coins of each all differ; {SORTING_HINT}")


def _label(
    fill: Callable[[core.change.BoardArray, NDArray[np.int16], core.Limits], None],
    shape: tuple[int, ...],
    boards: Iterable[BoardLike],
    target: BoardLike | None,
    call: Call,
) -> NDArray[np.int16]:
    """`shape` is that of one board's labels."""
    array, labels = core.change.BoardArray(), None
    try:
        _read(boards, target, call, array)
        labels = np.full((len(array), *shape), UNFINISHED, np.int16)
        fill(array, labels, call.limits())
    except SearchLimitError as error:
        unread = np.full((len(array), *shape), UNFINISHED, np.int16)
        error.partial = unread if labels is None else labels
        raise
    return labels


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
    """Solve every shuffle to a mirror, for the `histogram` of lengths and the `hardest` shuffles.

    A shuffle is an arrangement of the coins with the gap in the last cell, on at most 26 cells.

    Args:
        output: A path or an open file that gets each shuffle's solution as CSV.
        coins, rows, cols, timeout, memory, threads, progress: See `help(coinsolve.change)`.

    Raises:
        SearchLimitError: Time ran out, or the table would not fit `memory`. That is known at
            once, and the message says how much it needs.
        OSError: `output` cannot be written.

    Example:
        >>> from coinsolve import change
        >>> result = change.census()
        >>> result.shuffles, max(result.histogram), len(result.hardest)
        (34650, 19, 8)
    """
    with Call(timeout, memory, threads, progress) as call:
        setup = Setup(coins, rows, cols)
        check_mirror_rows(setup.rows)
        if reason := setup.why_never_mirrored():
            warn(reason)
        result = _count_lengths(setup, call)
        if output is not None:
            _write_shuffles(setup, output, call)
        return result


def _write_shuffles(setup: Setup, output: PathOrFile, call: Call) -> None:
    from coinsolve.change._file._rows import Block
    from coinsolve.change._file._run import Run
    from coinsolve.change._file._write import Format, is_for_json

    def block_from(start: int) -> Block:
        if call.seconds_left() == 0:
            raise SearchLimitError("the timeout passed, and no row was written", limit="time")
        boards, left = core.change.BoardArray(), setup.count() - start
        boards.add_shuffles(setup.shuffle(start), min(left, _SHUFFLES_A_BLOCK))
        lines = range(start + 2, start + 2 + len(boards))
        return Block(boards, lines, to_come=min(left - len(boards), 2**63))

    blocks = map(block_from, range(0, setup.count(), _SHUFFLES_A_BLOCK))
    Run(call, Search(), Format(is_for_json(output))).solve_into(output, blocks)


def _count_lengths(setup: Setup, call: Call) -> Census:
    total = setup.count()
    if setup.rows == 1:  # one row is its own mirror
        first = [setup.shuffle(place) for place in range(min(total, _results.MOST_HARDEST))]
        return _results.summarize(total, {0: total}, first, 0, call.seconds())

    counts = Counter(setup.coins)
    by_length, by_kind, nodes = core.change.census(
        setup.rows, setup.cols, list(counts.values()), _results.MOST_HARDEST, call.limits()
    )
    values = list(counts)
    orders = [[values[kind] for kind in kinds[: len(setup.coins)]] for kinds in by_kind]
    hardest = [from_cells([*order, 0], setup.cols) for order in orders]
    histogram = {length: count for length, count in enumerate(by_length) if count}
    return _results.summarize(total, histogram, hardest, nodes, call.seconds())
