"""Chooses a FIGHT move within a few seconds, and says how sure it is."""

import contextlib
from dataclasses import dataclass

from coinsolve import InputError, SearchLimitError, fight
from coinsolve.cli.fight._position import describe
from coinsolve.fight import Move, Outcome, Position

_SECONDS_A_QUESTION = 0.9


@dataclass(frozen=True)
class Advice:
    move: Move
    basis: str


def advise(position: Position) -> Advice:
    own = _solve(position, [position.turn])
    if own and own.move:
        return Advice(own.move, f"proved: {describe(own)}")
    moves = _greedy_moves(position)
    with contextlib.suppress(SearchLimitError, InputError):
        outcomes = fight.analyze(position, timeout=_SECONDS_A_QUESTION)
        if outcomes[0].move and position.turn in outcomes[0].winners:
            return Advice(outcomes[0].move, f"proved: {describe(outcomes[0])}")
        moves = [each.move for each in outcomes if each.move and not each.winners] or moves
    penny = min(sum(position.hands, position.table))
    return Advice(max(moves, key=lambda move: _thrift(move, penny)), "a best guess, not proved")


def throws_away_a_win(position: Position, move: Move) -> Move | None:
    """A move that would have won, if two players are left and this one is proved to lose."""
    if sum(map(bool, position.hands)) != 2:
        return None
    before = _solve(position, None)
    if not before or position.turn not in before.winners:
        return None
    after = _solve(position.play(move), None)
    return before.move if after and position.turn not in after.winners else None


def _solve(position: Position, team: list[int] | None) -> Outcome | None:
    try:
        return fight.solve(position, team=team, timeout=_SECONDS_A_QUESTION)
    except SearchLimitError:
        return None


def _thrift(move: Move, penny: int) -> int:
    """The card's advice: lose as little as you can, and watch the pennies."""
    pennies = move.change.count(penny) - (move.coin == penny)
    return sum(move.change) - move.coin + 4 * penny * pennies


def _greedy_moves(position: Position) -> list[Move]:
    moves = []
    for coin in sorted(set(position.hands[position.turn])):
        for offer in (position.table, position.table[::-1]):
            change, room = [], position._room(coin)
            for value in offer:
                if value < coin and value <= room:
                    change.append(value)
                    room -= value
            moves.append(Move(coin, change))
    return moves
