"""Boards a random walk away from another."""

from random import Random

from coinsolve.change import Board


def wander(board: Board, steps: int, rng: Random) -> Board:
    """The board after random moves, none of which undoes the last."""
    last = None
    for _ in range(steps):
        options = [board.play(move) for move in board.legal_moves()]
        board, last = rng.choice([each for each in options if each != last] or options), board
    return board
