"""The public face of `_file`, which loads only when it is called."""

from __future__ import annotations

import contextlib

from coinsolve._call import Call, DaskClient, ProgressOption
from coinsolve._checks import PathOrFile, as_encoding, one_of
from coinsolve._errors import InputError
from coinsolve._naming import futures
from coinsolve.change import _notation
from coinsolve.change._board import BoardLike, as_target
from coinsolve.change._notation import Layout, Notation
from coinsolve.change._results import Tally
from coinsolve.change._search import Search, board_seconds


def solve_file(
    source: PathOrFile,
    output: PathOrFile,
    *,
    target: BoardLike | None = None,
    rows: int | None = None,
    cols: int | None = None,
    layout: Layout | None = None,
    column: str | None = None,
    cells: str | None = None,
    target_column: str | None = None,
    gap: int | str | None = None,
    encoding: str | None = None,
    output_encoding: str | None = None,
    json: bool = False,
    approximate: bool = False,
    moves: bool = True,
    notation: Notation = "cell",
    keep_going: bool = False,
    resume: bool = False,
    executor: futures.Executor | DaskClient | None = None,
    scheduler: str | None = None,
    board_timeout: float | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> Tally:
    """Solve a file of boards, and write a row of results for each, as `change batch` does.

    The keywords are that command's flags, and its notes are warnings here.

    Args:
        source: The path of the boards, or an open file.
        output: The path for the results, or an open file. A path is replaced only at the end.
            Until then the rows are in a file whose name has `.partial` added.
        target: A board, `"sorted"` or `"gap-first"`, for every row. Without one, the goal is the
            row's own target if it has one, and otherwise a mirror.
        rows, cols: The shape of boards that are written as one flat row.
        layout: How the boards lie in the file. By default this is told from its first lines.
        column: The column or JSON key that holds the boards.
        cells: The columns that hold a cell each, such as `"2-10"` or `"c1-c9"`.
        target_column: The column, range of columns or JSON key that holds each row's target.
        gap: Another value that stands for the gap, in boards and targets.
        encoding: The encoding of `source`. By default it is told from the bytes.
        output_encoding: The encoding of `output`, by default UTF-8.
        json: Write a JSON object a line, as for a path that ends in `.json` or `.jsonl`.
        approximate: Give each board the best solution found in its time, and a `lower_bound`.
        moves: If false, the column `moves` stays empty, which may be quicker.
        keep_going: Mark a bad row `invalid` and go on, where it would end the run.
        resume: Keep the rows that an earlier run left at the path `output`.
        scheduler: The address of a Dask cluster, in place of an `executor`.
        board_timeout: Seconds for one board's search, after which it is marked `unfinished`.
        notation, executor, timeout, memory, threads, progress: As for `solve_many`.

    Returns:
        A `Tally` of all the rows, including those that `resume` kept.

    Raises:
        InputError: A row or an argument is not valid, the kept rows are for another job, or
            another run is writing `output`.
        SearchLimitError: Time or memory ran out. Its `partial` is the `Tally` so far.
        OSError: A file or the cluster failed.

    Example:
        >>> import io, sys
        >>> from coinsolve import change
        >>> tally = change.solve_file(io.StringIO("1 2 3 / X 4 5"), sys.stdout, target="sorted")
        board,length,moves
        1 2 3 / X 4 5,2,EF
        >>> tally.solved
        1
    """
    from coinsolve.change._file._reading import ReadOptions
    from coinsolve.change._file._run import Run
    from coinsolve.change._file._write import Format, is_for_json

    with Call(timeout, memory, threads, progress) as call, contextlib.ExitStack() as stack:
        rows, cols = _notation.checked_side(rows, "rows"), _notation.checked_side(cols, "cols")
        layout = None if layout is None else one_of(layout, "layout", _notation.LAYOUTS)
        encoding = None if encoding is None else as_encoding(encoding, "the encoding")
        gap = _notation.checked_gap(gap)
        goal = as_target(target, rows, cols, gap)
        reading = ReadOptions(goal, rows, cols, gap, layout, column, cells, target_column, encoding)
        method = "approximate" if approximate else "auto"
        search = Search(method, bool(moves), board_seconds(board_timeout))
        form = Format(
            is_for_json(output) or bool(json),
            bool(approximate),
            search.moves,
            _notation.as_notation(notation),
            as_encoding(output_encoding or "utf-8", "the output's encoding"),
        )
        if scheduler is not None:
            if executor is not None:
                raise InputError("give an executor or a scheduler, not both")
            from coinsolve._executor import dask_client

            executor = stack.enter_context(dask_client(scheduler, call))
        run = Run(call, search, form, bool(keep_going), bool(resume), executor)
        return run.solve_source(source, output, reading)
