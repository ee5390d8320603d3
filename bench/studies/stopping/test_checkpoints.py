"""What saving and resuming a long search cost, and how well its end is forecast."""

import statistics
import time
from functools import partial

import pytest

import coinsolve
from bench.cases.inputs import FIFTEEN, TWENTY_FOUR, tile_boards
from coinsolve import change, fight
from coinsolve.fight import Position

MOST_TIME_WITH_SAVING = 1.05
ROUNDS = 7
STOPS = 5
SHORTEST_FORECAST_ITERATION = 1  # second

BOARD = "11 14 1 2 / 5 15 3 7 / 10 6 12 4 / 13 8 9 X"
# Each takes some seconds. Beside it is the most that the stops may multiply its nodes by.
SEARCHES = {
    "board": (partial(change.solve, BOARD, target=FIFTEEN, memory=0), 1.1),
    "four-players": (partial(fight.solve, Position.start(4, "3x1,2x5,10,25"), team=(0, 1)), 1.3),
    "six-players": (partial(fight.solve, Position.start(6), team=(0, 1)), 1.3),
}


class Stop(Exception):
    pass


@pytest.fixture(autouse=True)
def only_with_all(pytestconfig):
    if not pytestconfig.getoption("all"):
        pytest.skip("slow; pass --all")


def show(capsys, line):
    with capsys.disabled():
        print(f"\n{line}", end=" ")


def seconds_for(search, checkpoint):
    coinsolve.release()
    start = time.perf_counter()
    search(checkpoint=checkpoint, threads=1)
    return time.perf_counter() - start


@pytest.mark.parametrize("job", SEARCHES)
def test_saving(job, tmp_path, capsys):
    search, _ = SEARCHES[job]
    ratios = [
        seconds_for(search, tmp_path / "work") / seconds_for(search, None) for _ in range(ROUNDS)
    ]
    ratio = statistics.median(ratios)
    show(capsys, f"{job:14}{ratio:.3f} times the time ({min(ratios):.2f} to {max(ratios):.2f})")
    assert ratio <= MOST_TIME_WITH_SAVING


def nodes_until_stopped(search, checkpoint, share):
    def listen(progress):
        if progress.nodes >= share:
            raise Stop(progress.nodes)

    coinsolve.release()
    try:
        search(checkpoint=checkpoint, threads=1, progress=listen)
    except Stop as stop:
        return stop.args[0]
    pytest.fail("the search ended before it was stopped")


@pytest.mark.parametrize("job", SEARCHES)
def test_resuming(job, tmp_path, capsys):
    search, most_growth = SEARCHES[job]
    coinsolve.release()
    whole, path = search(threads=1), tmp_path / "work"
    nodes = sum(nodes_until_stopped(search, path, whole.nodes / (STOPS + 1)) for _ in range(STOPS))
    last = search(checkpoint=path, threads=1)
    growth = (nodes + last.nodes) / whole.nodes
    show(capsys, f"{job:14}{growth:.3f} times the nodes")
    assert last == whole
    assert growth <= most_growth


def first_long_iteration(board, threads):
    """Its reports, and the first of the next iteration."""
    reports = []

    def listen(progress):
        if reports and (progress.stage, progress.done) != (reports[0].stage, reports[0].done):
            is_whole = progress.stage == reports[0].stage == "bound"
            if is_whole and progress.seconds - reports[0].seconds >= SHORTEST_FORECAST_ITERATION:
                raise Stop([*reports, progress])
            reports.clear()
        reports.append(progress)

    coinsolve.release()
    try:
        change.solve(board, target=TWENTY_FOUR, threads=threads, progress=listen)
    except Stop as stop:
        return stop.args[0]
    return None


def test_forecast(tmp_path, monkeypatch, capsys, pytestconfig):
    monkeypatch.setenv("COINSOLVE_CACHE", str(tmp_path))
    ratios = []
    for board in tile_boards(20, TWENTY_FOUR, seed=1):
        if not (reports := first_long_iteration(board, pytestconfig.getoption("threads"))):
            continue
        middle = (reports[0].seconds + reports[-1].seconds) / 2
        report = min(reports, key=lambda each: abs(each.seconds - middle))
        ratios.append((report.seconds_left or 0) / (reports[-1].seconds - report.seconds))
    good = sum(0.5 <= ratio <= 2 for ratio in ratios)
    line = f"{good} of {len(ratios)} forecasts within a factor of two"
    show(capsys, f"{line} ({min(ratios):.2f} to {max(ratios):.2f} times the truth)")
    assert good >= 0.9 * len(ratios)
