"""Boards and animated solutions as SVG."""

from collections.abc import Sequence

from coinsolve import _svg
from coinsolve.change._board import Board
from coinsolve.change._notation import LETTERS, has_letters, read_moves

_CELL = 68
_MARGIN = 10
_CAPTION = 26
# Times in beats: a move slides and then rests, and the loop pauses at its start and its end.
_SECONDS_A_BEAT = 0.7
_SLIDE, _PAUSE = 0.6, 2


def draw_board(board: Board) -> str:
    coins = [
        _svg.coin(value, *_centre(board, cell)) for cell, value in enumerate(board.cells) if value
    ]
    return _svg.document(*_size(board), f"Board {board}", [*_cells(board), *coins])


def draw_solution(board: Board, moves: str, notation: str) -> str:
    """Plays the moves in a loop. A viewer that cannot animate shows the start."""
    if not moves:
        return draw_board(board)
    # Each coin, known by its first cell, with the beats at which it is at each place.
    tracks = {cell: [(0.0, cell)] for cell, value in enumerate(board.cells) if value}
    coin_at, gap = {cell: cell for cell in tracks}, board.gap
    for beat, cell in enumerate(read_moves(moves, gap, board.rows, board.cols, notation), _PAUSE):
        coin_at[gap] = coin_at.pop(cell)
        tracks[coin_at[gap]] += [(beat, cell), (beat + _SLIDE, gap)]
        gap = cell

    beats = len(moves) + 2 * _PAUSE
    parts = _cells(board)
    for first, track in tracks.items():
        track.append((beats, track[-1][1]))
        places = [(beat, "{:g} {:g}".format(*_centre(board, cell))) for beat, cell in track]
        timing = _timing(places, beats)
        motion = f'<animateTransform attributeName="transform" type="translate" {timing}/>'
        parts.append(_svg.coin(board.cells[first], *_centre(board, first), motion))

    width, height = _size(board)
    form = "move {} of {}: {}" if board.cols > 1 else "{}/{}: {}"
    captions = ["start", *(form.format(n, len(moves), move) for n, move in enumerate(moves, 1))]
    starts = [0, *range(_PAUSE, _PAUSE + len(moves)), beats]
    for number, caption in enumerate(captions):
        shown = [(0, "0")] * (number > 0) + [(starts[number], "1"), (starts[number + 1], "0")]
        parts.append(
            f'<g opacity="{int(number == 0)}">'
            f'<animate attributeName="opacity" calcMode="discrete" {_timing(shown, beats)}/>'
            f"{_svg.label(width / 2, height + 12, caption)}</g>"
        )
    return _svg.document(width, height + _CAPTION, f"Solution {moves} of {board}", parts)


def _timing(keys: Sequence[tuple[float, str]], beats: int) -> str:
    times = ";".join(f"{beat / beats:.5g}" for beat, _ in keys)
    values = ";".join(value for _, value in keys)
    seconds = beats * _SECONDS_A_BEAT
    return f'dur="{seconds:g}s" repeatCount="indefinite" keyTimes="{times}" values="{values}"'


def _size(board: Board) -> tuple[int, int]:
    return board.cols * _CELL + 2 * _MARGIN, board.rows * _CELL + 2 * _MARGIN


def _centre(board: Board, cell: int) -> tuple[float, float]:
    row, col = divmod(cell, board.cols)
    return _MARGIN + (col + 0.5) * _CELL, _MARGIN + (row + 0.5) * _CELL


def _cells(board: Board) -> list[str]:
    parts, half = [], _CELL // 2 - 2
    for cell in range(len(board.cells)):
        x, y = _centre(board, cell)
        parts.append(
            f'<rect x="{x - half:g}" y="{y - half:g}" width="{2 * half}" height="{2 * half}" '
            f'rx="8" fill="{_svg.HOLLOW}"/>'
        )
        if has_letters(board.rows, board.cols):
            parts.append(_svg.label(x - half + 7, y - half + 11, LETTERS[cell], 9))
    return parts
