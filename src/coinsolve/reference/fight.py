"""FIGHT by plain minimax over every legal move."""

import time
from collections import Counter
from collections.abc import Iterable
from itertools import product

from coinsolve.fight import Move, Outcome, Position
from coinsolve.fight._position import as_team, check_position

__all__ = ["solve"]

_Pile = tuple[int, ...]
_State = tuple[tuple[_Pile, ...], _Pile, int]  # hands, table, turn
_Options = dict[tuple[int, _Pile], _State]  # from a coin and its change to the next state
_Value = tuple[bool, int]  # whether the team wins, and the plies left


def solve(
    position: Position, *, team: Iterable[int] | None = None, winner_only: bool = False
) -> Outcome:
    """Prove who can force a win, as `coinsolve.fight.solve` does.

    Example:
        >>> from coinsolve import fight, reference
        >>> position = fight.Position([[1, 1, 10], [1, 5]], table=[1, 1, 5])
        >>> reference.fight.solve(position).plies
        4
    """
    began = time.perf_counter()
    check_position(position)
    given = as_team(team, position)
    root = (position.hands, position.table, position.turn)
    seats = range(len(position.hands))
    live = [seat for seat in seats if position.hands[seat]]
    nodes = 0
    for side in [given] if given else [(seat,) for seat in live]:
        values = _minimax(root, side, position.rule)
        nodes += len(values)
        wins, plies = values[root]
        if not wins and not given:
            continue
        winners = side if wins else tuple(seat for seat in seats if seat not in side)
        duel = len(live) == 2 and (live[0] in side) != (live[1] in side)
        timed = len(live) == 1 or (duel and not winner_only)
        move = None
        if len(live) > 1 and (timed or position.turn in winners):
            options = _options(root, position.rule)
            best = [play for play in options if values[options[play]] == (wins, plies - 1)]
            move = Move(*min(best, key=lambda p: (p[0], -sum(p[1]), [-coin for coin in p[1]])))
        return Outcome(winners, plies if timed else None, move, nodes, time.perf_counter() - began)
    return Outcome((), None, None, nodes, time.perf_counter() - began)


def _minimax(root: _State, team: tuple[int, ...], rule: str) -> dict[_State, _Value]:
    """The value of every state that can be reached. The winning side hurries; the other stalls."""
    values: dict[_State, _Value] = {}
    stack: list[tuple[_State, _Options | None]] = [(root, None)]
    while stack:
        state, options = stack.pop()
        hands, _, turn = state
        if state in values:
            continue
        if sum(map(bool, hands)) == 1:
            values[state] = (turn in team, 0)
        elif options is None:
            options = _options(state, rule)
            stack.append((state, options))
            stack.extend((after, None) for after in options.values())
        else:
            ours = turn in team
            results = [values[after] for after in options.values()]
            good = [plies for wins, plies in results if wins == ours]
            values[state] = (ours, 1 + min(good)) if good else (not ours, 1 + max(results)[1])
    return values


def _options(state: _State, rule: str) -> _Options:
    hands, table, turn = state
    options = {}
    for coin in set(hands[turn]):
        smaller = Counter(value for value in reversed(table) if value < coin)
        for counts in product(*(range(count + 1) for count in smaller.values())):
            change = tuple(v for v, n in zip(smaller, counts, strict=True) for _ in range(n))
            cents = sum(change)
            if (rule == "standard" and cents >= coin) or (rule == "perfect" and cents > coin):
                continue
            after = (*hands[:turn], _swap(hands[turn], (coin,), change), *hands[turn + 1 :])
            mover = (turn + 1) % len(hands)
            while not after[mover]:
                mover = (mover + 1) % len(hands)
            options[coin, change] = (after, _swap(table, change, (coin,)), mover)
    return options


def _swap(pile: _Pile, lost: _Pile, gained: _Pile) -> _Pile:
    coins = [*pile, *gained]
    for coin in lost:
        coins.remove(coin)
    return tuple(sorted(coins))
