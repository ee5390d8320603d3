import statistics

import pytest

from bench.cases import CASES
from bench.tracking.measure import runner

ROUNDS = 3


class CallClock:
    """Runs only while a child process is in its timed call, so start-up is left out."""

    seconds = 0.0


def call_clock():
    return CallClock.seconds


@pytest.mark.benchmark(timer=call_clock)
def test_case(benchmark, name, pytestconfig, record_property):
    runs = []

    def run_once():
        runs.append(case.measure())
        CallClock.seconds += runs[-1]["seconds"]

    with runner(name, {"threads": pytestconfig.getoption("threads")}) as case:
        benchmark.pedantic(run_once, rounds=ROUNDS)
    assert {run["answer"] for run in runs} == {CASES[name].answer}
    nodes, seconds, memory = (
        statistics.median(run[key] for run in runs) for key in ("nodes", "seconds", "memory")
    )
    benchmark.extra_info.update(nodes=nodes, memory=memory)
    record_property(name, (nodes, seconds, memory))
