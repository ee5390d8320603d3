"""How often `fight.advise` wins from every seat in turn, against thrift and against itself."""

import argparse
import random
from collections.abc import Callable

from coinsolve import fight
from coinsolve.fight import Move, Position

Player = Callable[[Position, random.Random], Move]


def adviser(seconds: float) -> Player:
    return lambda position, rng: (
        fight.advise(position, timeout=seconds, seed=rng.getrandbits(64), threads=1).move
    )


def thrifty(position: Position, rng: random.Random) -> Move:
    """Loses as little as it can and counts a penny five times, but plays at random once in ten."""
    moves = position.legal_moves()
    if rng.random() < 0.1:
        return rng.choice(moves)
    penny = min(sum(position.hands, position.table))

    def thrift(move: Move) -> int:
        pennies = move.change.count(penny) - (move.coin == penny)
        return sum(move.change) - move.coin + 4 * penny * pennies

    return max(moves, key=thrift)


def games_won(player: Player, others: Player, players: int, games: int) -> int:
    won = 0
    for game in range(games):
        rng, seat, position = random.Random(game), game % players, Position.start(players)
        while position.winner is None and position.hands[seat]:
            position = position.play((player if position.turn == seat else others)(position, rng))
        won += position.winner == seat
    return won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[4, 6])
    parser.add_argument("--games", type=int, default=240)
    parser.add_argument("--seconds", type=float, default=0.02, help="for each move")
    flags = parser.parse_args()
    opponents = {"thrift": thrifty, "itself with a tenth of the time": adviser(flags.seconds / 10)}
    for name, others in opponents.items():
        for players in flags.players:
            won = games_won(adviser(flags.seconds), others, players, flags.games)
            print(
                f"{players} players, against {name}: won {won} of {flags.games} "
                f"({won / flags.games:.0%}; an equal share is {1 / players:.0%})",
                flush=True,
            )


if __name__ == "__main__":
    main()
