"""FIGHT positions as SVG: a row for each seat and for the table, with a stack for each value."""

from collections import Counter

from coinsolve import _svg
from coinsolve.fight._position import Position

_ROW = 76
_NAMES = 96
_STACK = 104
_TALLEST_STACK = 5


def draw_position(position: Position) -> str:
    hands, table, turn = position.hands, position.table, position.turn
    over = position.winner is not None
    values = sorted(set(sum(hands, table)))
    width = _NAMES + _STACK * len(values) + 16
    piles = [*hands, table]
    parts = []
    for row, pile in enumerate(piles):
        y = 8 + (row + 0.5) * _ROW
        is_seat = row < len(hands)
        if is_seat:
            outline = f' stroke="{_svg.CHALK}"' if row == turn else ""
            parts.append(
                f'<rect x="8" y="{y - _ROW / 2 + 2:g}" width="{width - 16}" height="{_ROW - 4}" '
                f'rx="8" fill="{_svg.HOLLOW}"{outline}/>'
            )
            state = ("has won" if over else "to move") if row == turn else "" if pile else "out"
            parts.append(_svg.label(20, y + 20, state, 11, "start"))
        parts.append(_svg.label(20, y + 3, f"seat {row}" if is_seat else "table", 15, "start"))
        for value, count in Counter(pile).items():
            x = _NAMES + _STACK * values.index(value) + 30
            height = min(count, _TALLEST_STACK)
            parts += [
                _svg.coin(value, x, y + 1.5 * (height - 1) - 3 * level) for level in range(height)
            ]
            parts.append(_svg.label(x + 32, y + 5, f"&#215;{count}", 13, "start"))
    return _svg.document(width, _ROW * len(piles) + 16, "FIGHT position", parts)
