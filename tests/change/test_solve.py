import functools
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import coinsolve
from bench.cases.long_jobs import ENDLESS, ENDLESS_TARGET
from bench.cases.walks import wander
from coinsolve import InputError, SearchLimitError, UnsolvableError, _core, change, reference
from coinsolve._call import Call
from coinsolve.change import Board
from tests.cases import (
    FIFTEEN,
    SAMPLE,
    UNSOLVABLE,
    board_of,
    boards,
    read_table,
    time_out,
)

METHODS = ["auto", "ida", "table"]
MIRROR_SHAPES = [(1, 4), (3, 1), (5, 1), (7, 1), (3, 2), (3, 3), (5, 2)]
TARGET_SHAPES = [(1, 5), (4, 1), (2, 2), (2, 3), (3, 2), (2, 4), (3, 3)]


def answer(solver, board, **keywords):
    try:
        return solver(board, **keywords)
    except UnsolvableError:
        return None


@pytest.mark.parametrize("solver", [change.solve, reference.change.solve])
def test_the_published_game_takes_ten_moves(solver):
    solution = solver(SAMPLE)
    assert (solution.length, solution.moves) == (10, "HGCBAEFBCG")
    assert solution.final == Board.parse(SAMPLE).play(solution.moves)


@pytest.mark.usefixtures("each_instruction_set")
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("name", ["mirror_small.tsv", "targets.tsv"])
def test_independent_answers(name, method):
    for case in read_table(name):
        found = answer(change.solve, case["board"], target=case.get("target"), method=method)
        got = (str(found.length), found.moves) if found else ("unsolvable", "")
        assert got == (case["length"], case["moves"]), case


@given(boards(MIRROR_SHAPES))
def test_mirrors_agree_with_the_reference(board):
    expected = answer(reference.change.solve, board)
    for method in METHODS:
        assert answer(change.solve, board, method=method) == expected


@given(boards(TARGET_SHAPES), st.randoms(use_true_random=True))
def test_targets_agree_with_the_reference(board, rng):
    target = board_of(rng.sample(board.cells, len(board.cells)), board.cols)
    expected = answer(reference.change.solve, board, target=target)
    for method in METHODS:
        assert answer(change.solve, board, target=target, method=method) == expected


@pytest.mark.usefixtures("each_instruction_set")
@pytest.mark.parametrize(
    ("goal", "is_target"),
    [
        ("1 1 2 2 / 3 X 4 1 / 1 1 2 2", False),  # two and three colours
        ("1 2 1 2 1 / 1 1 X 2 2 / 1 2 1 2 1", False),  # two kinds
        ("1 2 3 4 / 5 6 X 7 / 1 2 3 4", False),  # additive groups
        ("1 2 / 3 1 / X 2 / 3 1 / 1 2", False),
        ("1 2 3 4 1 2 3 4 / 1 1 2 2 X 3 3 4 / 1 2 3 4 1 2 3 4", False),
        ("1 2 / 3 4 / 1 2 / 3 4 / 1 2 / 3 4 / X 1 / 3 4 / 1 2 / 3 4 / 1 2 / 3 4 / 1 2", False),
        (FIFTEEN, True),  # a second look across the diagonal
        ("1 2 3 / 4 X 5 / 6 7 8", True),
        ("1 2 X 3 4 / 5 6 7 8 9", True),  # a second look across the middle
        ("1 1 2 2 / 3 3 1 2 / 4 X 4 3", True),  # like coins
        ("1 1 2 2 2 / 1 X 1 2 2 / 2 1 1 2 1", True),  # two kinds
        ("1 1 2 / 2 3 3 / 1 X 2 / 3 1 2 / 1 2 3", True),  # three, on parts of the board
        ("1 1 1 1 / 1 1 2 2 / 2 3 4 5 / 6 7 8 X", True),  # a kind too large to share a group
    ],
)
def test_every_tier_finds_the_solution_of_the_reference(goal, is_target):
    rng, goal = random.Random(goal), Board.parse(goal)
    target = goal if is_target else None
    walks = [wander(goal, steps, rng) for steps in range(1, 14)]
    expected = [reference.change.solve(board, target=target).moves for board in walks]
    hooks, array = _core.testing.change, _core.change.BoardArray()
    for place, board in enumerate(walks):
        array.put(place, board, target)
    work = [builds for builds, *_ in hooks.tier_work(array, Call().limits())]
    nanoseconds = [sum(np.dot(build, hooks.prices) for build in builds) for builds in work]
    tiers = [tier for tier, cost in enumerate(nanoseconds) if cost < 5e7]
    assert len(tiers) > 1
    for tier in tiers:
        assert hooks.solve_on_tier(array, tier, Call().limits()) == expected


@pytest.mark.parametrize(
    ("board", "target", "reason"),
    [
        (UNSOLVABLE, None, "odd count"),
        ("1 / 1 / 5 / 5 / X", None, "keep their order"),
        ("1 5 X /", "5 1 X /", "keep their order"),
        ("3 2 / 1 X", "1 X / 3 2", "around the ring"),
        ("X 2 1 3 / 4 5 6 7 / 8 9 10 11 / 12 13 14 15", FIFTEEN, "parity"),
    ],
)
def test_unsolvable_boards_give_their_reason_without_a_search(board, target, reason):
    for function in (change.solve, change.analyze):
        with pytest.raises(UnsolvableError, match=reason):
            function(board, target=target, timeout=0, memory=0)


@given(boards([(3, 2), (3, 3), (1, 1), (1, 3)]))
def test_analyze_agrees_with_the_reference(board):
    if answer(reference.change.solve, board):
        lengths = [
            (1 + reference.change.solve(board.play(m)).length, m) for m in board.legal_moves()
        ]
        assert list(change.analyze(board).items()) == [(m, n) for n, m in sorted(lengths)]


@pytest.mark.threaded
def test_threads_and_memory_never_change_the_moves():
    case = read_table("mirror_5x4.tsv")[1]
    solutions = set()
    for threads, memory in [(1, 1 << 30), (2, 1 << 30), (5, 1 << 30), (3, 2 << 20)]:
        coinsolve.release()
        solutions.add(change.solve(case["board"], threads=threads, memory=memory))
    assert [solution.length for solution in solutions] == [int(case["length"])]


@pytest.mark.threaded
def test_threads_share_one_fifteen_puzzle():
    board = wander(Board.parse(FIFTEEN), 60, random.Random(5))
    alone = change.solve(board, target=FIFTEEN, threads=1, memory=0)
    assert alone.nodes > 50_000
    assert change.solve(board, target=FIFTEEN, threads=4, memory=0) == alone
    assert change.solve(board, target=FIFTEEN, threads=4) == alone


def test_many_short_searches_earn_stronger_tables():
    nodes = [change.solve(SAMPLE).nodes for _ in range(500)]
    assert nodes[-1] < nodes[0] / 5


def test_a_limit_carries_what_was_proved():
    error, tried = time_out(functools.partial(change.solve, ENDLESS, target=ENDLESS_TARGET))
    assert error.lower_bound == tried[-1] >= 112  # the Manhattan distance
    with pytest.raises(SearchLimitError, match="the full table needs") as caught:
        change.solve(SAMPLE, method="table", memory=1000)
    assert (error.limit, caught.value.limit) == ("time", "memory")


@pytest.mark.parametrize(
    "keywords",
    [
        {"method": "bfs"},
        {"timeout": -1},
        {"timeout": float("nan")},
        {"timeout": "1"},
        {"memory": True},
        {"threads": 0},
        {"progress": 3},
    ],
)
def test_bad_keywords_are_named(keywords):
    with pytest.raises(InputError, match=next(iter(keywords))):
        change.solve(SAMPLE, **keywords)
