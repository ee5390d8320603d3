from __future__ import annotations

import functools
import os
from itertools import combinations
from typing import TYPE_CHECKING

from coinsolve._call import Call, DaskClient, ProgressOption, core, holding
from coinsolve._errors import SearchLimitError
from coinsolve._naming import futures
from coinsolve.fight._position import Position, pack
from coinsolve.fight._results import Coalitions
from coinsolve.fight._solve import mask_of

if TYPE_CHECKING:
    from coinsolve._executor import Done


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
