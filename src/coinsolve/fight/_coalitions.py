from __future__ import annotations

import os
from itertools import combinations

from coinsolve._checkpoint import holding
from coinsolve._engine import Call, DaskClient, ProgressOption
from coinsolve._errors import SearchLimitError
from coinsolve._imports import core, futures, late_import
from coinsolve.fight._position import Position, pack
from coinsolve.fight._results import Coalitions
from coinsolve.fight._solve import mask_of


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
    """Prove which side wins, for every way to split the seats into two teams.

    Args:
        position: The game to solve.
        checkpoint: A file in which the search keeps its work, as for `solve`.
        executor: A `concurrent.futures.Executor` or a Dask `Client` that gets each split as a
            task. `memory` and `threads` then hold for each task, and a checkpoint keeps only the
            finished splits.
        timeout: Seconds after which it returns what is proved, with None for the other teams.
        memory, threads, progress: The other limits of the search; see `help(coinsolve)`.

    Returns:
        `Coalitions`, with whether each team `wins`, and the `smallest` teams that do.

    Raises:
        SearchLimitError: Memory ran out.
        InputError: An argument or the checkpoint is not valid.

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
                    _scatter(splits, position, executor, call)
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


def _scatter(
    splits: core.fight.Splits,
    position: Position,
    executor: futures.Executor | DaskClient,
    call: Call,
) -> None:
    with late_import:
        from coinsolve._tasks import Tasks

    limit = None
    with Tasks(executor, call) as tasks:
        teams = {tasks.submit(_prove, position, team): team for team in splits.open()}
        while any(teams[future] in splits.open() for future in tasks.pending):
            for future in tasks.wait():
                verdict, nodes = future.result()
                splits.nodes += nodes
                if isinstance(verdict, SearchLimitError):
                    limit = limit or verdict
                else:
                    splits.record(teams[future], verdict)
            still_open = splits.open()
            implied = [future for future in tasks.pending if teams[future] not in still_open]
            tasks.pending.difference_update(future for future in implied if future.cancel())
            call.nodes = splits.nodes
            call.report("splits", len(teams) - len(still_open), len(teams))
    if limit and splits.open():
        raise limit


def _prove(call: Call, position: Position, team: int) -> tuple[bool | SearchLimitError, int]:
    """Whether the team wins, or the limit that stopped the search; and the nodes."""
    try:
        (winners, _, _), nodes = pack(position).solve(team, True, None, call.limits())
    except SearchLimitError as error:
        return error, call.nodes
    return winners == team, nodes
