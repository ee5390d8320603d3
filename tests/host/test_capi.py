"""Builds the example package against the installed coinsolve, and calls it."""

import importlib
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import coinsolve
from bench.cases.long_jobs import ENDLESS, ENDLESS_TARGET
from coinsolve import _core, change
from coinsolve.change import Board
from tests.cases import ROOT, SAMPLE, UNSOLVABLE

pytestmark = pytest.mark.compiles


@pytest.fixture(scope="module")
def coinloop(tmp_path_factory):
    folder = shutil.copytree(ROOT / "examples" / "capi", tmp_path_factory.mktemp("capi") / "build")
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("LD_PRELOAD", raising=False)
        patch.setenv("CFLAGS", "-O0")
        subprocess.run(
            [sys.executable, "setup.py", "-q", "build_ext", "-i"], cwd=folder, check=True
        )
        patch.syspath_prepend(folder)
        return importlib.import_module("coinloop")


def cells(text):
    return np.array(Board.parse(text).grid, np.int32)


@pytest.mark.threaded
def test_look_ups_from_many_threads(coinloop):
    with ThreadPoolExecutor(4) as pool:
        totals = pool.map(coinloop.Solver().total_moves, np.array_split(change.shuffles(), 8))
    assert sum(totals) == 392_362


def test_it_shares_the_engine_and_its_tables(coinloop):
    coinloop.Solver().total_moves(change.shuffles(stop=1))
    kept = _core.testing.bytes_kept()
    change.solve(SAMPLE, method="table")
    assert _core.testing.bytes_kept() == kept > 0
    coinsolve.release()


@pytest.mark.threaded
def test_a_caller_that_holds_the_gil_is_not_kept_waiting_by_a_builder_that_wants_it(coinloop):
    building, answered = threading.Event(), threading.Event()

    def listen(progress):
        building.set()
        answered.wait()

    solver, boards = coinloop.Solver(timeout=20), cells(SAMPLE)[None]
    with ThreadPoolExecutor(1) as pool:
        builder = pool.submit(change.solve, SAMPLE, method="table", progress=listen)
        building.wait()
        try:
            assert solver.total_moves(boards) == 10  # it opens the table with the GIL
        finally:
            answered.set()
    assert builder.result().length == 10


def test_solutions(coinloop):
    solver = coinloop.Solver()
    assert solver.moves(cells(SAMPLE)) == "HGCBAEFBCG"
    assert solver.moves(cells("2 3 / 1 X"), cells("1 X / 3 2")) == "BACDB"
    values, owners = np.int32([1, 1, 10, 1, 5, 1, 1, 5]), np.int32([0, 0, 0, 1, 1, -1, -1, -1])
    assert solver.fight(2, values, owners) == (0b01, 4)
    assert owners.tolist() == [0, 0, -1, 1, 1, 0, 0, 0]
    assert solver.fight(3, np.int32([1, 1, 1]), np.int32([0, 1, 2]), team=0b101) == (0b101, -1)


def test_errors_come_as_a_status_with_a_reason(coinloop):
    solver, hasty = coinloop.Solver(), coinloop.Solver(timeout=0.1)
    two_gaps = change.shuffles(stop=2)
    two_gaps[1, 0, 0] = 0
    coins = np.int32([1, 1])
    for call, status, reason in [
        (lambda: solver.moves(cells(UNSOLVABLE)), 1, "cannot be solved"),
        (lambda: solver.total_moves(cells(UNSOLVABLE)[None]), 1, "cannot be solved"),
        (lambda: solver.total_moves(two_gaps), 2, "one gap"),
        (lambda: solver.moves(-cells(SAMPLE)), 2, "negative"),
        (lambda: solver.moves(np.zeros((9, 9), np.int32)), 2, "26 cells"),
        (lambda: solver.moves(cells("1 1 / 1 X")), 2, "odd number"),
        (lambda: solver.moves(cells("1 1 / 1 X"), cells("1 5 / 1 X")), 2, "same coins"),
        (lambda: solver.fight(2, coins, np.int32([0, 2])), 2, "no seat"),
        (lambda: solver.fight(2, coins, np.int32([-1, -1])), 2, "must hold a coin"),
        (lambda: solver.fight(2, coins, np.int32([0, 1]), team=3), 2, "not all"),
        (lambda: coinloop.Solver(timeout=-1), 2, "timeout"),
        (lambda: hasty.moves(cells(ENDLESS), cells(ENDLESS_TARGET)), 3, "timeout"),
    ]:
        with pytest.raises(RuntimeError, match=reason) as caught:
            call()
        assert caught.value.args[0] == status
