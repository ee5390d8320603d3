"""What a benchmark case is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

Limits = dict[str, int]
Counted = tuple[int, int]  # an answer, and the nodes that it took
Result = TypeVar("Result")
CALLS = 2000
QUICK, GATE = ("quick",), ("quick", "gate")


@dataclass(frozen=True)
class Case:
    """`run(inputs(), limits)` is timed, and must give `answer`.

    `prepare` runs first in a process of its own, and leaves its tables in the cache.
    """

    name: str
    run: Callable[[Any, Limits], Counted]
    inputs: Callable[[], Any]
    answer: int
    sets: tuple[str, ...] = ()  # "quick", and "gate" for those that are fit for cachegrind
    prepare: Callable[[Any, Limits], object] | None = None
    interpreted: bool = False  # most of its instructions are Python's


def repeated(run: Callable[[Any, Limits], Counted]) -> Callable[[Any, Limits], Counted]:
    def run_often(inputs: Any, limits: Limits) -> Counted:
        answers, nodes = zip(*(run(inputs, limits) for _ in range(CALLS)), strict=True)
        return sum(answers), sum(nodes)

    return run_often


def with_memory(
    run: Callable[[Any, Limits], Result], memory: int
) -> Callable[[Any, Limits], Result]:
    return lambda inputs, limits: run(inputs, {**limits, "memory": memory})
