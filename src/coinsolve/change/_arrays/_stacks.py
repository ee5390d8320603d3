"""Turns the many forms of a batch into checked `int32` arrays, one for each shape and goal."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from coinsolve._checks import in_order, warn
from coinsolve._coins import MAX_VALUE
from coinsolve._errors import InputError
from coinsolve._imports import late_import
from coinsolve.change._board import (
    Board,
    BoardLike,
    Target,
    as_board,
    frame_cells,
    goal_for,
    shape_of,
)
from coinsolve.change._files._names import TARGET, columns_like, families
from coinsolve.change._notation import Shape, flat_shape

if TYPE_CHECKING:
    from numpy.typing import NDArray

# Small enough for the temporary arrays to stay in cache, and for Ctrl-C to be heard.
_SLICE = 1 << 14


@dataclass(frozen=True)
class Stack:
    """Boards of one shape and goal, and their places in the batch."""

    boards: NDArray[np.int32]
    places: range | list[int]
    goal: Board | None

    @property
    def index(self) -> slice | list[int]:
        """The places, in the form that NumPy takes fastest."""
        places = self.places
        return slice(places.start, places.stop) if isinstance(places, range) else places

    def slices(self, size: int) -> Iterator[Stack]:
        for start in range(0, len(self.boards), size):
            part = slice(start, start + size)
            yield Stack(self.boards[part], self.places[part], self.goal)

    def for_engine(self) -> tuple[NDArray[np.int32], tuple[int, ...] | None]:
        # An array from another process may be unaligned, or spell out its byte order.
        boards = np.require(self.boards, np.int32, ["C", "A"]).view(np.int32)
        return boards, self.goal.cells if self.goal else None


def stack(
    boards: Iterable[BoardLike], target: Target, on_read: Callable[[int], None]
) -> list[Stack]:
    """`on_read` hears how many boards have been read, and may end the reading by raising."""
    if hasattr(boards, "columns") and hasattr(boards, "to_numpy"):
        boards = _from_frame(boards, target, on_read)
    if isinstance(boards, np.ndarray) and boards.dtype.kind not in "OUT":
        checked = _from_array(boards, target, on_read)
        return _by_goal(checked, target) if len(checked) else []
    groups: dict[tuple[Shape, Board | None], tuple[list[tuple[int, ...]], list[int]]] = {}
    for place, each in enumerate(in_order(boards, "boards must be an array or a list of boards")):
        board, goal = _checked(each, place, target)
        cells, places = groups.setdefault(((board.rows, board.cols), goal), ([], []))
        cells.append(board.cells)
        places.append(place)
        on_read(place + 1)
    return [
        Stack(np.array(cells, np.int32).reshape(-1, *shape), places, goal)
        for (shape, goal), (cells, places) in groups.items()
    ]


def _checked(each: BoardLike, place: int, target: Target) -> tuple[Board, Board | None]:
    try:
        board = as_board(each, target)
        return board, goal_for(board, target)
    except InputError as error:
        raise InputError(f"the board at index {place}: {error}") from None


def _by_goal(boards: NDArray[np.int32], target: Target) -> list[Stack]:
    if isinstance(target, str):  # each set of coins has a goal of its own
        coins = np.sort(boards.reshape(len(boards), -1), axis=1)
        if (coins != coins[0]).any():
            order = np.lexsort(coins.T)
            starts = 1 + np.flatnonzero(np.diff(coins[order], axis=0).any(axis=1))
            return [
                Stack(boards[places], places.tolist(), goal_for(Board(boards[places[0]]), target))
                for places in np.split(order, starts)
            ]
    return [Stack(boards, range(len(boards)), goal_for(Board(boards[0]), target))]


def _frame_columns(frame: Any, target: Target) -> tuple[list[int], Shape | None]:
    """The columns of the cells, and their shape, as if its first rows were a file."""
    with late_import:
        from coinsolve.change._files._choice import SAMPLE_LINES, choose
        from coinsolve.change._files._hints import Hints
        from coinsolve.change._files._records import Line

    names = [*map(str, frame.columns)]
    if target is None and (goals := columns_like(names, TARGET)):
        warn(f"the column {names[goals[0]]!r} is not read as targets, which only solve_file does")
    rows = frame.head(SAMPLE_LINES).to_numpy().tolist()
    if families(names) and names != [*map(str, range(len(names)))]:  # as an array's columns are
        rows.insert(0, names)
    texts = ("\t".join(" ".join(str(value).split()) for value in row) + "\n" for row in rows)
    try:
        chosen, _ = choose(map(Line, itertools.count(1), texts), Hints("cells", target=target))
    except InputError:
        return next(iter(families(names)), ([*range(len(names))], None))
    for note in chosen.notes:
        if "--cells" in note:
            warn(f"in the data frame as a file, {note}; to choose, pass only the cells' columns")
    reading = chosen.reading
    return [*(reading.cells or range(reading.numbered, len(names)))], reading.shape


def _from_frame(frame: Any, target: Target, on_read: Callable[[int], None]) -> NDArray[Any]:
    """A data frame's cells. An empty one, or -1, is the gap."""
    places, shape = _frame_columns(frame, target)
    cells = getattr(frame, "iloc", frame)[:, places].to_numpy()
    if cells.dtype.kind in "if":
        cells = np.where(np.isnan(cells) | (cells == -1), 0, cells)
    if cells.dtype.kind == "f" and (np.floor(cells.clip(0, MAX_VALUE)) == cells).all():
        cells = cells.astype(np.int64)
    if cells.dtype.kind not in "iu":
        values = np.empty(cells.shape, np.int64)
        for place, row in enumerate(cells):
            try:
                values[place] = [min(value, MAX_VALUE + 1) for value in frame_cells(row)]
            except InputError as error:
                raise InputError(
                    f"the board at index {place}: {error}; pass a data frame with a cell a "
                    "column, or its column of boards alone"
                ) from None
            on_read(place + 1)
        cells = values
    boards: NDArray[Any] = cells.reshape(len(cells), *shape) if shape else cells
    return boards


def _from_array(
    array: NDArray[Any], target: Target, on_read: Callable[[int], None]
) -> NDArray[np.int32]:
    if array.ndim > 0 and len(array) == 0:
        return np.empty((0, 1, 1), np.int32)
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
        shape = shape_of(target) or (None, None)
        array = array.reshape(len(array), *flat_shape(array.shape[1], *shape))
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


def _first_fault(cells: NDArray[Any], target: Target) -> int | None:
    faulty = np.zeros(len(cells), bool)
    # There is one gap a board exactly if the i-th gap of all lies in the i-th board.
    owners = np.flatnonzero(cells == 0) // cells.shape[1]
    if not np.array_equal(owners, np.arange(len(cells))):
        faulty |= (cells == 0).sum(axis=1) != 1
    if int(cells.min()) < 0 or int(cells.max()) > MAX_VALUE:
        faulty |= (cells.astype(np.uint64) > MAX_VALUE).any(axis=1)
    if isinstance(target, Board):
        faulty |= (np.sort(cells, axis=1) != np.sort(target.cells)).any(axis=1)
    return int(faulty.argmax()) if faulty.any() else None
