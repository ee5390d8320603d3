"""Progress reports, and the bar that draws them."""

from __future__ import annotations

import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import rich.progress


@dataclass(frozen=True)
class Progress:
    """A report from a running search, as its `progress` function receives it.

    Attributes:
        stage: What the search is doing, such as `"boards"`.
        done: How many steps of this stage are finished.
        total: How many steps the stage has, or None if that is not known.
        nodes: How many positions the whole call has searched so far.
        seconds: How long it has taken so far.
        seconds_left: A forecast for this stage alone, or None.

    Only `stage`, `done` and `total` play a part in comparisons.

    Example:
        >>> from coinsolve import change
        >>> reports = []
        >>> batch = change.solve_many(change.deal(2), method="ida", progress=reports.append)
        >>> reports[-1].stage, reports[-1].done, reports[-1].total
        ('boards', 2, 2)
    """

    stage: str
    done: int
    total: int | None
    nodes: int = field(default=0, compare=False)
    seconds: float = field(default=0.0, compare=False)
    seconds_left: float | None = field(default=None, compare=False)


class Bar:
    """Draws reports on standard error. With a delay, it waits, and wipes itself at the end."""

    def __init__(self, delay: float = 0) -> None:
        self._transient = delay > 0
        self._next_drawing = time.monotonic() + delay
        self._display: rich.progress.Progress | None = None
        self._stage: str | None = None
        self._latest: Progress | None = None

    def __call__(self, progress: Progress) -> None:
        self._latest = progress
        if time.monotonic() >= self._next_drawing:
            self._draw(progress)
            self._next_drawing = time.monotonic() + 0.1

    def close(self) -> None:
        if self._display and self._latest:
            self._draw(self._latest)
            self._display.stop()
            self._display = self._stage = None

    def _draw(self, progress: Progress) -> None:
        display = self._display = self._display or self._open()
        if progress.stage != self._stage:
            self._stage = progress.stage
            for task in display.task_ids:
                display.remove_task(task)
            display.add_task(progress.stage, total=None, text="")
        (task,) = display.task_ids
        text = _describe(progress)
        display.update(task, completed=progress.done, total=progress.total, text=text, refresh=True)

    def _open(self) -> rich.progress.Progress:
        import rich.console
        import rich.progress

        # No thread refreshes the bar, so that none outlives a call.
        display = rich.progress.Progress(
            rich.progress.TextColumn("{task.description}", markup=False),
            rich.progress.BarColumn(bar_width=20),
            rich.progress.TextColumn("{task.fields[text]}"),
            console=rich.console.Console(stderr=True),
            auto_refresh=False,
            transient=self._transient,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        display.start()
        return display


def _describe(progress: Progress) -> str:
    parts = []
    if progress.total is not None:
        parts.append(f"{progress.done:,} of {progress.total:,}")
    elif progress.done not in (0, progress.nodes):
        parts.append(f"{progress.done:,}")
    if progress.nodes:
        parts.append(f"{progress.nodes:,} nodes")
    if progress.seconds_left is not None:
        minutes, seconds = divmod(round(progress.seconds_left), 60)
        parts.append(f"{minutes // 60}:{minutes % 60:02}:{seconds:02} left")
    return ", ".join(parts)
