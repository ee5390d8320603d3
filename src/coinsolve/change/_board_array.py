"""Reads the many forms of a batch into the engine's array of boards."""

from collections.abc import Iterable, Iterator, Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coinsolve._call import Call, core
from coinsolve._checks import in_order
from coinsolve._coins import MAX_VALUE
from coinsolve._errors import InputError, SearchLimitError
from coinsolve.change._board import BoardLike, Target, as_board, frame_cells, goal_for, shape_of
from coinsolve.change._notation import MAX_CELLS, Shape, flat_shape

_SLICE = 1 << 12  # so that the timeout and Ctrl-C are heard


def read_boards(
    boards: Iterable[BoardLike], target: Target, call: Call, into: core.change.BoardArray
) -> None:
    """At the timeout, the boards that were not read get empty places, if their number is known."""
    if hasattr(boards, "columns") and hasattr(boards, "to_numpy"):
        boards = _cells_of_frame(boards, target)
    is_array = isinstance(boards, np.ndarray) and boards.dtype.kind not in "OUT"
    for _ in (_add_array if is_array else _add_each)(boards, target, into):
        if call.seconds_left() == 0:
            into.resize(len(boards) if isinstance(boards, Sized) else len(into))
            raise SearchLimitError("the timeout passed while boards were being read", limit="time")


def _add_each(boards: Any, target: Target, into: core.change.BoardArray) -> Iterator[None]:
    for each in in_order(boards, "boards must be an array or a list of boards"):
        try:
            board = as_board(each, target)
            goal_for(board, target)
        except InputError as error:
            raise InputError(f"the board at index {len(into)}: {error}") from None
        into.put(len(into), board, target)
        yield


def _add_array(array: Any, target: Target, into: core.change.BoardArray) -> Iterator[None]:
    if array.ndim > 0 and len(array) == 0:
        return
    if array.dtype.kind not in "iu":
        raise InputError(f"an array of boards must have an integer dtype, not {array.dtype}")
    if array.ndim not in (2, 3) or array.size == 0:
        raise InputError(
            f"an array of boards has the shape (n, rows, cols) or (n, cells), not {array.shape}"
        )
    if hasattr(array, "mask") and np.any(array.mask):
        raise InputError("an array of boards cannot have masked cells; fill the gaps with 0")
    array = np.asarray(array)
    if array.ndim == 2:
        array = array.reshape(len(array), *flat_shape(array.shape[1], *shape_of(target) or ()))
    into.reserve(len(array), min(MAX_CELLS, array[0].size))
    for start in range(0, len(array), _SLICE):
        part = array[start : start + _SLICE]
        cells = np.require(part, np.int32, ["C", "A"]).view(np.int32)
        if not np.can_cast(part.dtype, np.int32):
            cells[cells != part] = -1
        if not into.extend(cells, target):
            yield from _add_each(array[len(into) :][:1], target, into)  # which names the fault
        yield


def _cells_of_frame(frame: Any, target: Target) -> NDArray[Any]:
    """A data frame's columns are chosen as a file's are. An empty cell, or -1, is the gap."""
    places, shape = _columns_of_cells(frame, target)
    cells = getattr(frame, "iloc", frame)[:, places].to_numpy()
    if cells.dtype.kind in "if":
        cells = np.where(np.isnan(cells) | (cells == -1), 0, cells)
    if cells.dtype.kind == "f" and (np.floor(cells.clip(0, MAX_VALUE)) == cells).all():
        cells = cells.astype(np.int64)
    if cells.dtype.kind not in "iu":
        texts, where = np.unique(cells.astype(str), return_inverse=True)
        try:
            values = [min(value, MAX_VALUE + 1) for value in frame_cells(texts)]
        except InputError as error:
            raise InputError(
                f"{error}; pass a data frame with a cell a column, or its column of boards alone"
            ) from None
        cells = np.array(values, np.int64)[where].reshape(cells.shape)
    boards: NDArray[Any] = cells.reshape(len(cells), *shape) if shape else cells
    return boards


def _columns_of_cells(frame: Any, target: Target) -> tuple[list[int], Shape | None]:
    """With their shape, if the names give it."""
    from coinsolve.change._file import _choice, _header, _reading, _sample

    names = [*map(str, frame.columns)]
    if target is None and (goals := _header.target_columns(names)):
        raise InputError(
            f"only solve_file reads a column of targets, such as {names[goals[0]]!r}; "
            "pass a target, or leave that column out"
        )
    has_names = _header.cell_columns(names) and names != [*map(str, range(len(names)))]
    rows = [names if has_names else [], *frame.head(_sample.SAMPLE).to_numpy().tolist()]
    records = [_sample.Record(line, [*map(str, row)]) for line, row in enumerate(rows)]
    options = _reading.ReadOptions(target, layout="cells")
    try:
        reading = _choice.Chooser(_sample.Sample({"json": records}), options).choose().reading
    except InputError:
        return [*range(len(names))], None
    return [*reading.cells], reading.shape
