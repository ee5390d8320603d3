"""Turns the many forms of a batch into checked `int32` arrays, one for each shape."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from coinsolve._checks import in_order
from coinsolve._coins import MAX_VALUE
from coinsolve._errors import InputError
from coinsolve.change._board import Board, BoardLike, as_board, check_goal
from coinsolve.change._notation import guess_shape

if TYPE_CHECKING:
    from numpy.typing import NDArray

# Small enough for the temporary arrays to stay in cache, and for Ctrl-C to be heard.
_SLICE = 1 << 14


@dataclass(frozen=True)
class Stack:
    """Boards of one shape, and their places in the batch."""

    boards: NDArray[np.int32]
    places: range | list[int]


def stack(
    boards: Iterable[BoardLike], target: Board | None, on_read: Callable[[int], None]
) -> list[Stack]:
    """`on_read` hears how many boards have been read, and may end the reading by raising."""
    if isinstance(boards, np.ndarray) and boards.dtype.kind not in "OUT":
        checked = _from_array(boards, target, on_read)
        return [Stack(checked, range(len(checked)))] if len(checked) else []
    shapes: dict[tuple[int, int], tuple[list[tuple[int, ...]], list[int]]] = {}
    for place, each in enumerate(in_order(boards, "boards must be an array or a list of boards")):
        board = _checked(each, place, target)
        cells, places = shapes.setdefault((board.rows, board.cols), ([], []))
        cells.append(board.cells)
        places.append(place)
        on_read(place + 1)
    return [
        Stack(np.array(cells, np.int32).reshape(-1, *shape), places)
        for shape, (cells, places) in shapes.items()
    ]


def _checked(each: BoardLike, place: int, target: Board | None) -> Board:
    try:
        board = as_board(each)
        check_goal(board, target)
    except InputError as error:
        raise InputError(f"the board at index {place}: {error}") from None
    return board


def _from_array(
    array: NDArray[Any], target: Board | None, on_read: Callable[[int], None]
) -> NDArray[np.int32]:
    if array.ndim > 0 and len(array) == 0:
        return np.empty((0, 1, 1), np.int32)
    if array.dtype.kind not in "iu":
        raise InputError(f"an array of boards must have an integer dtype, not {array.dtype}")
    if array.ndim not in (2, 3) or array.size == 0:
        raise InputError(f"an array of boards has the shape (n, rows, cols), not {array.shape}")
    if hasattr(array, "mask") and np.any(array.mask):
        raise InputError("an array of boards cannot have masked cells; fill the gaps with 0")
    array = np.asarray(array)
    if array.ndim == 2:
        shape = (target.rows, target.cols) if target else (None, None)
        array = array.reshape(len(array), *guess_shape(array.shape[1], *shape))
    _checked(array[0], 0, target)

    ready = array.dtype == np.int32 and array.flags.c_contiguous and array.flags.aligned
    boards = array if ready else np.empty(array.shape, np.int32)
    for start in range(0, len(array), _SLICE):
        part = array[start : start + _SLICE]
        if (fault := _first_fault(part.reshape(len(part), -1), target)) is not None:
            _checked(part[fault], start + fault, target)
        if not ready:
            boards[start : start + _SLICE] = part
        on_read(start + len(part))
    return boards


def _first_fault(cells: NDArray[Any], target: Board | None) -> int | None:
    faulty = np.zeros(len(cells), bool)
    # There is one gap a board exactly if the i-th gap of all lies in the i-th board.
    owners = np.flatnonzero(cells == 0) // cells.shape[1]
    if not np.array_equal(owners, np.arange(len(cells))):
        faulty |= (cells == 0).sum(axis=1) != 1
    if int(cells.min()) < 0 or int(cells.max()) > MAX_VALUE:
        faulty |= (cells.astype(np.uint64) > MAX_VALUE).any(axis=1)
    if target:
        faulty |= (np.sort(cells, axis=1) != np.sort(target.cells)).any(axis=1)
    return int(faulty.argmax()) if faulty.any() else None
