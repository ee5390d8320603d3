from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Set
from dataclasses import dataclass
from typing import Literal, get_args

from coinsolve._call import core
from coinsolve._checks import at_most, in_order, one_of, show, whole_number
from coinsolve._coins import MAX_COINS, TOO_MANY_COINS, Coins, as_coins, describe_coins
from coinsolve._errors import IllegalMoveError, InputError

USUAL_COINS = "4x1,3x5,2x10,1x25"
Rule = Literal["standard", "perfect", "unlimited"]
RULES: tuple[Rule, ...] = get_args(Rule)
MAX_PLAYERS = 6
MAX_DENOMINATIONS = 12
MAX_VALUE = 1_000_000

Seats = tuple[int, ...]


@dataclass(frozen=True, init=False, repr=False)
class Move:
    """One turn: the `coin` played, and the `change` taken from the table for it.

    Values run from 1 to 1,000,000. The change is kept as a tuple, largest first.

    Example:
        >>> from coinsolve import fight
        >>> print(fight.Move(10, [1, 5, 1]))
        play 10, take 2x1,1x5
    """

    coin: int
    change: tuple[int, ...]

    def __init__(self, coin: int, change: Coins = ()) -> None:
        object.__setattr__(self, "coin", whole_number(coin, "a coin's value", 1, MAX_VALUE))
        object.__setattr__(self, "change", as_coins(change, MAX_VALUE)[::-1])

    def __repr__(self) -> str:
        return f"Move({self.coin}, {self.change})" if self.change else f"Move({self.coin})"

    def __str__(self) -> str:
        return f"play {self.coin}, take {describe_coins(self.change) or 'nothing'}"


@dataclass(frozen=True, init=False)
class Position:
    """A moment in a game. Its coins are kept as tuples of rising values.

    Args:
        hands: The coins of each seat, for two to six seats.
        table: The coins on the table.
        turn: The seat to move. If that hand is empty, the turn passes to the next with coins.
        rule: What change may be taken. Under `"standard"` it must be worth less than the coin
            played. Under `"perfect"` it is smaller coins worth up to that coin, and under
            `"unlimited"` it is any number of smaller coins.

    Raises:
        InputError: An argument is not valid, every hand is empty, or the game has over 2,000
            coins or 12 different values.

    Example:
        >>> from coinsolve import fight
        >>> fight.Position(["2x1,1x10", [5, 1]], table=[5])
        Position(hands=((1, 1, 10), (1, 5)), table=(5,), turn=0, rule='standard')
    """

    hands: tuple[tuple[int, ...], ...]
    table: tuple[int, ...]
    turn: int
    rule: Rule

    def __init__(
        self, hands: Iterable[Coins], table: Coins = (), turn: int = 0, rule: Rule = "standard"
    ) -> None:
        complaint = f"FIGHT takes 2 to {MAX_PLAYERS} players; give one hand for each"
        listed = at_most(in_order(hands, "hands must be a list of hands"), MAX_PLAYERS, complaint)
        if len(listed) < 2:
            raise InputError(complaint)
        held = tuple(as_coins(hand, MAX_VALUE) for hand in listed)
        on_table = as_coins(table, MAX_VALUE)
        _check_coins(held, on_table)
        turn = whole_number(turn, "the seat to move", 0, len(held) - 1)
        while not held[turn]:
            turn = (turn + 1) % len(held)
        object.__setattr__(self, "hands", held)
        object.__setattr__(self, "table", on_table)
        object.__setattr__(self, "turn", turn)
        object.__setattr__(self, "rule", one_of(rule, "rule", RULES))

    @classmethod
    def start(
        cls, players: int = 2, coins: Coins = USUAL_COINS, rule: Rule = "standard"
    ) -> Position:
        """Set up a game in which 2 to 6 players each hold `coins`, with seat 0 to move.

        Example:
            >>> from coinsolve import fight
            >>> fight.Position.start(3, "2x1,1x5").hands
            ((1, 1, 5), (1, 1, 5), (1, 1, 5))
        """
        players = whole_number(players, "players", 2, MAX_PLAYERS)
        return cls([as_coins(coins, MAX_VALUE)] * players, rule=rule)

    @property
    def winner(self) -> int | None:
        """The last seat with coins, or None while the game goes on."""
        return self.turn if sum(map(bool, self.hands)) == 1 else None

    def legal_moves(self) -> tuple[Move, ...]:
        """List the moves of the seat whose turn it is. A finished game has none.

        They are ordered by the smallest coin, then the most change, then the larger coins taken.
        Raises `InputError` if there are more than 200,000.

        Example:
            >>> from coinsolve import fight
            >>> fight.Position([[1, 5], [1]], table=[1]).legal_moves()
            (Move(1), Move(5, (1,)), Move(5))
        """
        return tuple(map(unpack_move, pack(self).legal_moves()))

    def play(self, move: Move) -> Position:
        """Give the position after a move, and leave this one as it is.

        Raises `IllegalMoveError`, which says why, if the rules do not allow the move.

        Example:
            >>> from coinsolve import fight
            >>> fight.Position([[1, 5], [1]], table=[1]).play(fight.Move(5, [1]))
            Position(hands=((1, 1), (1,)), table=(5,), turn=1, rule='standard')
        """
        if not isinstance(move, Move):
            raise InputError(f"a move must be a Move, as in Move(10, (5, 1)), not {show(move)}")
        if fault := self._fault(move):
            raise IllegalMoveError(fault, index=0)
        hands = [list(hand) for hand in self.hands]
        hands[self.turn].remove(move.coin)
        hands[self.turn] += move.change
        table = [move.coin, *(Counter(self.table) - Counter(move.change)).elements()]
        return Position(hands, table, (self.turn + 1) % len(hands), self.rule)

    def to_svg(self) -> str:
        """Draw the hands and the table as the text of an SVG file, as a notebook shows it."""
        from coinsolve.fight._picture import draw_position

        return draw_position(self)

    _repr_svg_ = to_svg

    def _room(self, coin: int) -> float:
        return {"standard": coin - 1, "perfect": coin, "unlimited": math.inf}[self.rule]

    def _fault(self, move: Move) -> str | None:
        if self.winner is not None:
            return f"the game is over: seat {self.winner} has won"
        if move.coin not in self.hands[self.turn]:
            return f"seat {self.turn} holds no coin worth {move.coin}"
        if move.change and move.change[0] >= move.coin:
            return f"each coin of the change must be smaller than the {move.coin} played"
        if missing := Counter(move.change) - Counter(self.table):
            return f"the table is short of {describe_coins(missing.elements())} for that change"
        if sum(move.change) > self._room(move.coin):
            return (
                f"the change for {move.coin} may be worth at most {self._room(move.coin)}, "
                f"not {sum(move.change)}"
            )
        return None


def pack(position: Position) -> core.fight.Position:
    check_position(position)
    return core.fight.Position(position.hands, position.table, position.turn, position.rule)


def unpack_move(play: core.fight.Play) -> Move:
    """The engine's moves need none of the constructor's checks, which take a step for each coin."""
    move = object.__new__(Move)
    object.__setattr__(move, "coin", play[0])
    object.__setattr__(move, "change", play[1])
    return move


def check_position(position: object) -> None:
    if not isinstance(position, Position):
        raise InputError(f"a position must be a Position, not {show(position)}")


def as_team(team: Iterable[int] | None, position: Position) -> Seats | None:
    if team is None:
        return None
    seats = len(position.hands)
    members = team if isinstance(team, Set) else in_order(team, "a team must be a list of seats")
    listed = at_most(members, 100, "a team lists too many seats")
    chosen = {whole_number(seat, "a team's seat", 0, seats - 1) for seat in listed}
    if not 0 < len(chosen) < seats:
        raise InputError("a team needs at least one seat, and must leave at least one opponent")
    return tuple(sorted(chosen))


def _check_coins(hands: tuple[tuple[int, ...], ...], table: tuple[int, ...]) -> None:
    if not any(hands):
        raise InputError("every hand is empty; give at least one player a coin")
    coins = sum(hands, table)
    if len(coins) > MAX_COINS:
        raise InputError(TOO_MANY_COINS)
    if len(set(coins)) > MAX_DENOMINATIONS:
        raise InputError(
            f"the game has {len(set(coins))} denominations, and the limit is {MAX_DENOMINATIONS}"
        )
