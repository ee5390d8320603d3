"""Calls from many Python threads, which run at the same time where Python has no GIL."""

import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import coinsolve
from coinsolve import change, fight
from tests.cases import position_of, read_json_lines, read_table, run_python

THREADS = 4


@pytest.mark.unsanitized
@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this Python has a GIL")
def test_importing_leaves_the_gil_off(monkeypatch):
    monkeypatch.delenv("PYTHON_GIL", raising=False)
    assert run_python("import sys, coinsolve.capi; print(sys._is_gil_enabled())") == "False"


@pytest.mark.threaded
def test_threads_share_boards_positions_and_tables():
    boards = [change.Board.parse(case["board"]) for case in read_table("mirror_3x6.tsv")[:10]]
    boards += [change.Board(grid) for grid in change.deal(200, seed=1).tolist()]
    positions = [position_of(case) for case in read_json_lines("fight_duels.jsonl")[:40]]
    start = threading.Barrier(THREADS)

    def answers():
        moves = [change.solve(board, threads=1).moves for board in boards]
        coinsolve.release()
        outcomes = [fight.solve(position, threads=1) for position in positions]
        lengths = change.solve_many(boards[10:], threads=1).lengths.tolist()
        return moves, [(outcome.winners, outcome.plies) for outcome in outcomes], lengths

    def answer_together(_):
        start.wait()
        return answers()

    with ThreadPoolExecutor(THREADS) as pool:
        together = list(pool.map(answer_together, range(THREADS)))
    assert together == [answers()] * THREADS
