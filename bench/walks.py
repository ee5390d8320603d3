"""Boards a random walk away from another."""

from random import Random

from coinsolve.change import Board


def wander(board: Board, steps: int, rng: Random) -> Board:
    """The board after random moves, none of which undoes the last."""
    last = None
    for _ in range(steps):
        gap = chr(ord("A") + board.cells.index(0))
        board = board.play(rng.choice([m for m in board.legal_moves() if m != last] or [last]))
        last = gap
    return board
