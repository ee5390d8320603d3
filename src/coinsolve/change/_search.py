"""Fills in the answers for an array of boards, in this process or on an executor."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from coinsolve._call import Call, DaskClient, amount, core
from coinsolve._errors import SearchLimitError
from coinsolve._naming import futures

if TYPE_CHECKING:
    from coinsolve._executor import Done, Work


@dataclass(frozen=True)
class Search:
    method: str = "auto"  # as for `solve`, or "approximate"
    moves: bool = True
    board_seconds: float = math.inf

    def fill(
        self,
        answers: core.change.Answers,
        boards: core.change.BoardArray,
        executor: futures.Executor | DaskClient | None,
        call: Call,
        report: Callable[[str, int, int], None] | None = None,
        to_come: int = 0,
    ) -> None:
        """`report` hears the progress, and may read the answers that are closed.

        `to_come` more such boards will follow, and help to pay for tables.
        """
        if executor is None:
            limits = call.limits(report, always=report is not None)
            answers.solve(boards, self.method, self.board_seconds, to_come, limits)
            return
        from coinsolve._executor import map_slices

        def work_for(start: int, stop: int) -> Work:
            after = len(boards) - stop + to_come
            return functools.partial(self._solve_slice, boards.dump(start, stop), after)

        tell = functools.partial(report or call.report, "boards")
        size = len(boards)
        map_slices(executor, call, size, work_for, answers.put_part, lambda done: tell(done, size))

    def _solve_slice(self, dumped: bytes, to_come: int, call: Call) -> Done:
        """A slice that proves slow ends early, so that no answer waits on a hard board."""
        from coinsolve._executor import TASK_SECONDS, Done

        boards = core.change.BoardArray(dumped)
        answers, limit = core.change.Answers(len(boards), self.moves), None

        def report(stage: str, done: int, total: int) -> None:
            call.report(stage, done, total)
            if call.seconds() > 2 * TASK_SECONDS and answers.first_open(0) > 0:
                raise SearchLimitError("the slice has had its time")  # which names no limit

        try:
            self.fill(answers, boards, None, call, report, to_come)
        except SearchLimitError as error:
            limit = error if error.limit else None
        return Done(answers.as_part(), answers.first_open(0), limit)


def board_seconds(board_timeout: float | None) -> float:
    return math.inf if board_timeout is None else amount(board_timeout, "board_timeout", "seconds")
