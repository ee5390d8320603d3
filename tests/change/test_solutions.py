import functools
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.cases.long_jobs import ENDLESS, ENDLESS_TARGET
from coinsolve import InputError, UnsolvableError, change, reference
from tests.cases import FIFTEEN, SAMPLE, UNSOLVABLE, board_of, boards, read_table, time_out

EIGHT = "8 6 7 / 2 5 4 / 3 X 1"
COUNTED = [
    list(row.values())
    for name in ("solution_counts.tsv", "eight_solutions.tsv")
    for row in read_table(name)
]


def check_against_the_reference(board, target):
    if change.obstacle(board, target=target):
        for module in (change, reference.change):
            for function in (module.solutions, module.count_solutions):
                with pytest.raises(UnsolvableError):
                    function(board, target=target)
        return
    expected = list(reference.change.solutions(board, target=target))
    assert list(change.solutions(board, target=target)) == expected
    assert change.count_solutions(board, target=target) == len(expected)


@given(boards([(1, 3), (3, 1), (5, 1), (3, 2), (3, 3), (5, 2)]))
def test_the_mirror_goal_agrees_with_the_reference(board):
    check_against_the_reference(board, None)


@given(boards([(1, 4), (4, 1), (2, 2), (2, 3), (4, 2)]), st.data())
def test_targets_agree_with_the_reference(board, data):
    check_against_the_reference(
        board, board_of(data.draw(st.permutations(board.cells)), board.cols)
    )


@pytest.mark.parametrize("tables", ["none", "full"])
def test_independent_counts(tables):
    memory = 0 if tables == "none" else None
    for text, target, length, count in COUNTED:
        keywords = {"target": target or None, "memory": memory, "threads": 1}
        if tables == "full":
            change.solve(text, method="table", **keywords)
        listed = list(change.solutions(text, **keywords))
        assert listed == sorted(set(listed))
        assert change.count_solutions(text, **keywords) == len(listed) == int(count)
        assert {len(moves) for moves in listed} == {int(length)}
        assert all(change.Board.parse(text).play(each).is_solved(target or None) for each in listed)


def test_the_reference_matches_independent_counts():
    for text, target, length, count in COUNTED:
        if int(length) <= 12:
            assert reference.change.count_solutions(text, target=target or None) == int(count)


@pytest.mark.threaded
def test_threads_and_tables_drop_no_solution():
    for board in change.deal(4, target=FIFTEEN, length=40, seed=1):
        plain = list(change.solutions(board, target=FIFTEEN, memory=0, threads=1))
        assert list(change.solutions(board, target=FIFTEEN, threads=3)) == plain


def test_a_solved_board_has_one_solution_of_no_moves():
    assert list(change.solutions(FIFTEEN, target="gap-first")) == [""]
    assert change.count_solutions(FIFTEEN, target="gap-first") == 1


def test_nothing_is_searched_until_it_is_asked_for():
    reports = []
    found = change.solutions(EIGHT, target="sorted", progress=reports.append)
    assert reports == []
    assert next(found) == change.solve(EIGHT, target="sorted").moves
    assert reports


def test_bad_input_is_refused_at_once():
    with pytest.raises(UnsolvableError):
        change.solutions(UNSOLVABLE)
    with pytest.raises(InputError, match="timeout"):
        change.solutions(SAMPLE, timeout=-1)


def test_the_time_between_solutions_is_not_charged(monkeypatch):
    found = change.solutions(EIGHT, target="sorted", timeout=100)
    next(found)
    clock = time.perf_counter
    monkeypatch.setattr(time, "perf_counter", lambda: clock() + 1000)
    assert len(list(found)) == 39


@pytest.mark.parametrize(
    "search", [change.count_solutions, lambda *a, **k: next(change.solutions(*a, **k))]
)
def test_a_limit_says_so(search):
    error, tried = time_out(functools.partial(search, ENDLESS, target=ENDLESS_TARGET))
    assert error.limit == "time"
    assert error.lower_bound == tried[-1] >= 112  # the Manhattan distance
