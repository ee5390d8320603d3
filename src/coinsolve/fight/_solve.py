"""Questions about one position."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import TYPE_CHECKING, TypeVar

from coinsolve._call import Call, DaskClient, ProgressOption, core, holding
from coinsolve._checks import as_seed, whole_number
from coinsolve._errors import InputError, SearchLimitError
from coinsolve._naming import futures
from coinsolve.fight._position import MAX_PLAYERS, Move, Position, Seats, as_team, pack, unpack_move
from coinsolve.fight._results import Advice, Coalitions, Outcome, Tabulation

if TYPE_CHECKING:
    from coinsolve._executor import Done

_MOST_PLAYOUTS = 10**9
_Item = TypeVar("_Item")


def solve(
    position: Position,
    *,
    team: Iterable[int] | None = None,
    winner_only: bool = False,
    checkpoint: str | os.PathLike[str] | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> Outcome:
    """Prove who can force a win, and give the `winners`, the `plies` to the end and a best `move`.

    Args:
        winner_only: Skip the count of plies, which is quicker.
        checkpoint: A file in which the search is saved as it goes and when it stops. If the file
            exists, the search goes on from it. It is deleted once the answer is known.
        team, timeout, memory, threads, progress: See `help(coinsolve.fight)`.

    Raises:
        SearchLimitError: Time or memory ran out.
        InputError: An argument is not valid, or the checkpoint is damaged, is in use, is for
            another question or cannot be written.

    Example:
        >>> from coinsolve import fight
        >>> outcome = fight.solve(fight.Position.start())
        >>> outcome.winners, outcome.plies
        ((1,), 49)
        >>> fight.solve(fight.Position.start(players=3), team=[0, 2]).winners
        (0, 2)
    """
    with Call(timeout, memory, threads, progress) as call:
        packed, mask = pack(position), mask_of(as_team(team, position))
        winner_only = bool(winner_only)
        if checkpoint is None:  # spares a quick search the cost of the `with`
            verdict, nodes = packed.solve(mask, winner_only, None, call.limits())
        else:
            with holding(checkpoint) as file:
                verdict, nodes = packed.solve(mask, winner_only, file, call.limits())
        return _outcome(verdict, nodes, call.seconds())


def analyze(
    position: Position,
    *,
    team: Iterable[int] | None = None,
    winner_only: bool = False,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> list[Outcome]:
    """Rank every legal move, of at most 200,000.

    The arguments are as for `solve`. With `winner_only`, quick and slow wins are not told apart.
    The result counts toward `memory`, at 512 bytes for each move and 8 for each coin taken.

    Returns:
        An `Outcome` for each move, whose `plies` include that move. The mover's wins come first,
        then the moves after which nobody can force a win, and then the rest.

    Example:
        >>> from coinsolve import fight
        >>> [(each.move.coin, each.plies) for each in fight.analyze(fight.Position.start())]
        [(1, 49), (5, 47), (10, 39), (25, 23)]
    """
    with Call(timeout, memory, threads, progress) as call:
        verdicts, nodes = pack(position).analyze(
            mask_of(as_team(team, position)), bool(winner_only), call.limits()
        )
        seconds = call.seconds()
        return [_outcome(verdict, nodes, seconds) for verdict in _in_time(verdicts, call)]


def best_line(
    position: Position,
    *,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> tuple[Move, ...]:
    """Play a game of two opponents to its end, with the winner hurrying and the loser stalling.

    At most two seats may hold coins. It gives the moves of both in turn, each as `solve` would.
    They count toward `memory` as for `analyze`.

    Example:
        >>> from coinsolve import fight
        >>> position = fight.Position([[1, 1, 10], [1, 5]], table=[1, 1, 5])
        >>> fight.best_line(position)[:2]
        (Move(10, (5, 1, 1)), Move(1))
    """
    with Call(timeout, memory, threads, progress) as call:
        return tuple(map(unpack_move, _in_time(pack(position).best_line(call.limits()), call)))


def advise(
    position: Position,
    *,
    team: Iterable[int] | None = None,
    timeout: float | None = 1.0,
    playouts: int | None = None,
    seed: int | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> Advice:
    """Choose a `move` in any unfinished game: a `proved` win, or else a guess from random games.

    It never gives a move that it has proved to lose while another may not. Running out of time or
    memory is no error.

    Args:
        timeout: Seconds to spend. With 0 the move is one that loses the fewest cents, and None
            waits for the proofs, however long they take.
        playouts: The most random games to play. It limits the work in place of `timeout`, allows
            the proofs eight nodes for each game, and makes `threads` default to 1.
        seed: Fixes the random numbers. With `playouts`, on one thread, the same seed and `memory`
            always give the same move.
        team, memory, threads, progress: See `help(coinsolve.fight)`.

    Example:
        >>> from coinsolve import fight
        >>> position = fight.Position([[1, 1, 10], [1, 5]], table=[1, 1, 5])
        >>> advice = fight.advise(position, playouts=500, seed=1)
        >>> advice.move, advice.proved
        (Move(10, (5, 1, 1)), True)
    """
    if playouts is not None:
        playouts = whole_number(playouts, "playouts", 0, _MOST_PLAYOUTS)
        timeout = None
        threads = 1 if threads is None else threads
    with Call(timeout, memory, threads, progress) as call:
        packed, mask = pack(position), mask_of(as_team(team, position))
        play, proved, nodes = packed.advise(mask, as_seed(seed), playouts, call.limits())
        return Advice(unpack_move(play), proved, nodes, call.seconds())


def tabulate(
    position: Position,
    *,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> Tabulation:
    """Solve every unfinished position that can be reached, and give them as NumPy arrays.

    At most two seats may hold coins, and the whole table must fit `memory`.

    Example:
        >>> from coinsolve import fight
        >>> game = fight.tabulate(fight.Position.start())
        >>> game.hands.shape, int(game.mover_wins.sum())
        ((48847, 2, 4), 26739)
    """
    with Call(timeout, memory, threads, progress) as call:
        packed = pack(position)
        if (players := sum(map(bool, position.hands))) > 2:
            raise InputError(f"tabulate is for two players, and {players} hold coins")
        return Tabulation(*packed.tabulate(call.limits()), call.seconds())


def mask_of(team: Seats | None) -> int:
    return sum(1 << seat for seat in team or ())


def _outcome(verdict: core.fight.Verdict, nodes: int, seconds: float) -> Outcome:
    mask, plies, move = verdict
    winners = tuple(seat for seat in range(MAX_PLAYERS) if mask >> seat & 1)
    return Outcome(winners, plies, unpack_move(move) if move else None, nodes, seconds)


def _in_time(items: Iterable[_Item], call: Call) -> Iterator[_Item]:
    for item in items:
        if not call.seconds_left():
            raise SearchLimitError("the timeout passed before the answer was listed", limit="time")
        yield item


def coalitions(
    position: Position,
    *,
    checkpoint: str | os.PathLike[str] | None = None,
    executor: futures.Executor | DaskClient | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> Coalitions:
    """Prove whether each team `wins` against the other seats, and find the `smallest` that do.

    Args:
        checkpoint: A file in which the search keeps its work, as for `solve`.
        executor: A `concurrent.futures.Executor` or a Dask `Client` that gets each split as a
            task. `memory` and `threads` then hold for each task, and a checkpoint keeps only the
            finished splits.
        timeout: Seconds after which it returns what is proved, with None for the other teams.
        memory, threads, progress: See `help(coinsolve.fight)`.

    Example:
        >>> from coinsolve import fight
        >>> fight.coalitions(fight.Position.start(players=3)).smallest
        ((0, 1), (0, 2), (1, 2))
    """
    with Call(timeout, memory, threads, progress) as call:
        splits = core.fight.Splits(pack(position))
        try:
            with holding(checkpoint) as file:
                if file:
                    splits.open_checkpoint(file, call.limits())
                if executor is not None:
                    _map_splits(splits, position, executor, call)
                splits.decide(call.limits())  # after an executor, none is left open
        except SearchLimitError as error:
            if error.limit != "time":
                raise
        seats, by_mask = range(len(position.hands)), splits.wins()
        teams = [team for size in seats[1:] for team in combinations(seats, size)]
        wins = {team: by_mask[mask_of(team)] for team in teams}
        smallest = [
            team
            for team in teams
            if wins[team] and all(wins[part] is False for part in teams if {*part} < {*team})
        ]
        return Coalitions(wins, tuple(smallest), splits.nodes, call.seconds())


def _map_splits(
    splits: core.fight.Splits,
    position: Position,
    executor: futures.Executor | DaskClient,
    call: Call,
) -> None:
    """There are too few splits for a slice to have more than one."""
    from coinsolve._executor import map_slices

    teams = splits.open()

    def take(place: int, wins: bool | None) -> None:
        splits.nodes = call.nodes
        if wins is not None:
            splits.record(teams[place], wins)

    map_slices(
        executor,
        call,
        len(teams),
        work_for=lambda place, _: functools.partial(_prove, position, teams[place]),
        take=take,
        report=lambda _: call.report("splits", len(teams) - len(splits.open()), len(teams)),
        is_wanted=lambda place: teams[place] in splits.open(),
    )


def _prove(position: Position, team: int, call: Call) -> Done:
    from coinsolve._executor import Done

    try:
        (winners, _, _), call.nodes = pack(position).solve(team, True, None, call.limits())
    except SearchLimitError as error:
        return Done(None, 0, error)
    return Done(winners == team, 1)
