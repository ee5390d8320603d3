import zlib
from collections import Counter

import numpy as np
import pytest

from coinsolve import InputError, SearchLimitError, change, fight
from coinsolve.change import Board
from tests.cases import FIFTEEN

COINS_5X4 = ("6x1,6x5,4x10,3x25", 5, 4)
SMALL = ("4x1,2x5,2x10", 3, 3)
# The setup, the target, the length, and a checksum of the 20 boards that seed 1 gives.
ORDERS = {
    "common": ((), None, 11, 255616481),
    "rare": ((), None, 19, 2139449720),
    "easy": (COINS_5X4, None, 3, 2041300098),
    "middling": (COINS_5X4, None, 18, 1761052254),
    "narrow": (("4x1,4x2,4x3,4x4,4x5,4x6,1x7", 13, 2), None, 12, 4276719845),
    "fifteen": ((), FIFTEEN, 30, 1167113466),
    "solved": ((range(1, 25), 5, 5), "sorted", 0, 2909913190),
    "two rows": ((range(1, 26), 2, 13), "gap-first", 15, 4276822631),
    "eight": ((range(1, 9), 3, 3), "sorted", 20, 2668567436),
    "column": (("8x1,8x2,8x3", 25, 1), None, 12, 1909257281),
    "any length": ((), FIFTEEN, None, 3639445291),
}


def deal(name, n=20, **limits):
    setup, target, length, _ = ORDERS[name]
    return change.deal(n, *setup, target=target, length=length, seed=1, **limits)


@pytest.mark.parametrize("name", ORDERS)
def test_boards_meet_the_order_and_a_seed_keeps_them(name):
    _, target, length, checksum = ORDERS[name]
    boards = deal(name, threads=1)
    assert not boards[:, -1, -1].any()
    assert not any(change.obstacle(board, target=target) for board in boards)
    if length is not None:
        assert set(change.solve_many(boards, target=target, threads=1).lengths) == {length}
    assert zlib.crc32(str(boards.tolist()).encode()) == checksum


@pytest.mark.threaded
@pytest.mark.parametrize("name", ["common", "middling", "fifteen", "eight"])
def test_threads_memory_tables_and_count_change_nothing(name):
    plain = deal(name, 8, threads=1, memory=0)
    assert np.array_equal(deal(name, 40, threads=3)[:8], plain)
    assert np.array_equal(deal(name, 8, threads=1), plain)


@pytest.mark.parametrize(
    ("setup", "target", "length"),
    [
        (SMALL, None, 9),
        ((range(1, 6), 2, 3), "sorted", None),
        ((range(1, 4), 2, 2), "gap-first", None),
        (("4x1,2x2", 7, 1), None, 3),
    ],
)
def test_small_games_are_dealt_uniformly(setup, target, length):
    every = change.shuffles(*setup)
    lengths = change.solve_many(every, target=target).lengths
    fitting = every[lengths >= 0 if length is None else lengths == length]
    boards = change.deal(400 * len(fitting), *setup, target=target, length=length, seed=1)
    counts = Counter(board.tobytes() for board in boards)
    assert set(counts) == {board.tobytes() for board in fitting}
    assert 320 < min(counts.values()) <= max(counts.values()) < 480


def every_board(coins, rows, cols, any_gap):
    shuffles = change.shuffles(coins, rows, cols).reshape(-1, rows * cols)[:, :-1]
    gaps = range(0 if any_gap else rows * cols - 1, rows * cols)
    return np.concatenate([np.insert(shuffles, gap, 0, 1) for gap in gaps]).reshape(-1, rows, cols)


@pytest.mark.parametrize("any_gap", [False, True])
@pytest.mark.parametrize(
    ("setup", "target", "length"),
    [
        (("2x1,2x5,1x10", 2, 3), None, None),
        (("1,2,3", 1, 4), None, None),
        ((range(1, 6), 2, 3), "sorted", None),
        ((range(1, 6), 2, 3), "gap-first", 9),
        (("2x1,2x5,1x10", 3, 2), "sorted", None),
        ((range(1, 4), 2, 2), "gap-first", None),
        (("2x1,1x5", 2, 2), "sorted", None),
        (("1,2,3", 1, 4), "gap-first", None),
        (("2x1,1x5", 1, 4), None, 0),
        (("4x1,2x2", 7, 1), None, 3),
        (SMALL, None, 9),
    ],
)
def test_distinct_boards_are_all_dealt_and_then_run_out(setup, target, length, any_gap):
    fitting = every_board(*setup, any_gap)
    if target or length is not None:
        lengths = change.solve_many(fitting, target=target).lengths
        fitting = fitting[lengths >= 0 if length is None else lengths == length]
    order = {"target": target, "length": length, "any_gap": any_gap, "distinct": True, "seed": 1}
    boards = change.deal(len(fitting), *setup, **order)
    assert sorted(boards.tolist()) == sorted(fitting.tolist())
    assert np.array_equal(change.deal(1, *setup, **order), boards[:1])
    with pytest.raises(InputError, match=f"at most {len(fitting)} such boards"):
        change.deal(len(fitting) + 1, *setup, **order)


def test_any_gap_is_uniform_and_a_seed_keeps_its_boards(cli):
    boards = change.deal(400 * 60, range(1, 5), 1, 5, any_gap=True, seed=1)[:, 0]
    assert 4500 < min(Counter(boards.argmin(axis=1)).values()) <= 4800
    ran = cli("change", "deal", 2, "--any-gap", "--distinct", "--length", 9, "--seed", 1)
    assert ran.out == "1 5 25 1 / 1 10 5 X / 10 5 1 5\n5 5 X 10 / 1 5 25 1 / 1 5 1 10\n"


@pytest.mark.parametrize(("length", "count"), [(0, 1), (1, 2), (4, 24), (7, 212)])
def test_the_fifteen_puzzles_near_the_goal_are_all_dealt(length, count):
    order = {"target": FIFTEEN, "length": length, "any_gap": True, "distinct": True, "seed": 1}
    boards = change.deal(count, **order)
    assert len(np.unique(boards, axis=0)) == count
    assert set(change.solve_many(boards, target=FIFTEEN).lengths) == {length}
    # From 6 moves on, two ways of the gap may give one board, so their count proves nothing.
    with pytest.raises(InputError if length < 6 else SearchLimitError):
        change.deal(count + 1, **order)


def test_just_the_lengths_of_the_census_can_be_dealt():
    histogram = change.census(*SMALL).histogram
    for length in range(max(histogram) + 3):
        if length in histogram:
            assert change.solve(change.deal(1, *SMALL, length=length)[0]).length == length
        else:
            with pytest.raises(InputError, match=f"no shuffle takes {length} move"):
                change.deal(1, *SMALL, length=length)


def test_a_row_has_one_shuffle_that_reaches_its_target():
    boards = change.deal(2, range(1, 26), 1, 26, target="gap-first")
    assert boards.tolist() == [[[*range(1, 26), 0]]] * 2


def test_a_target_supplies_the_coins_and_the_shape():
    expected = change.deal(3, range(1, 16), 4, 4, target="gap-first", seed=1)
    assert np.array_equal(change.deal(3, target=FIFTEEN, seed=1), expected)
    assert np.array_equal(
        change.deal(3, range(1, 16), target=Board.parse(FIFTEEN), seed=1), expected
    )
    assert change.deal(1, rows=2, target="1 2 3 4 5 X").shape == (1, 2, 3)
    assert change.deal(1, rows=3, target="1 2 3 4 5 X").shape == (1, 3, 2)


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ({"length": 20}, "every shuffle of these coins was tried"),
        ({"length": -1}, "length must be from 0 to 1,000"),
        ({"length": 1001}, "length must be from 0 to 1,000"),
        ({"target": FIFTEEN, "length": 31}, "all take an even number"),
        ({"target": FIFTEEN, "length": 4}, "the gap alone needs 6"),
        ({"coins": range(1, 16), "rows": 4, "target": "sorted", "length": 2}, "undo the first"),
        ({"coins": range(1, 16), "rows": 4, "length": 9}, "odd number of rows"),
        ({"coins": range(1, 12), "length": 9}, "each value with an odd count"),
        ({"coins": "4x1", "rows": 5, "cols": 1, "length": 3}, "all take 2"),
        ({"coins": "15x1", "target": FIFTEEN}, "must hold the board's coins"),
        ({"walk": 5}, "a walk needs a target"),
        ({"target": FIFTEEN, "walk": 6, "length": 6}, "a walk or a length, not both"),
        ({"target": FIFTEEN, "walk": -1}, "walk must be from 0 to 100,000"),
        ({"target": FIFTEEN, "walk": 2.5}, "walk must be a whole number"),
        ({"target": "1 2 X /", "walk": 3}, "no walk takes 3 moves"),
        ({"rows": 2, "target": FIFTEEN}, "4 x 4"),
        ({"rows": 3, "cols": 4, "target": FIFTEEN}, "4 x 4"),
        ({"rows": 3, "target": FIFTEEN}, "4 x 4"),
        ({"cols": 4, "target": "1 2 3 / 4 5 6 / 7 8 X"}, "3 x 3"),
        ({"coins": "4x1,4x5,2x10,1x25", "target": FIFTEEN}, "takes 15 coins"),
    ],
)
def test_an_order_that_cannot_be_met_says_why(order, message):
    with pytest.raises(InputError, match=message):
        change.deal(1, **order)


def test_a_length_that_does_not_turn_up_ends_in_a_limit():
    with pytest.raises(SearchLimitError, match="timeout"):
        change.deal(1, target=FIFTEEN, length=90, timeout=0.05, threads=1)
    with pytest.raises(SearchLimitError, match="there may be none") as caught:
        change.deal(1, "4x1,4x2,3x3,3x4", 3, 5, length=40, threads=1)
    assert caught.value.limit == "time"


def test_a_range_gives_one_coin_of_each_value():
    assert np.array_equal(change.shuffles("1-5", 2, 3), change.shuffles(range(1, 6), 2, 3))
    assert fight.Position.start(2, "2x1, 4-6 9-9").hands[0] == (1, 1, 4, 5, 6, 9)


@pytest.mark.parametrize(
    ("coins", "message"),
    [
        ("15-1", "runs backward; write 1-15"),
        ("0-10", "a coin's value must be from 1"),
        ("1-" + "9" * 30, "more coins than the limit"),
        ("1-1500,1-1500", "more coins than the limit"),
        ("1-", "cannot read '1-'.*as in 1-15"),
        ("2x1-5", "cannot read '2x1-5'"),
    ],
)
def test_a_bad_range_says_why(coins, message):
    with pytest.raises(InputError, match=message):
        change.deal(1, coins)


@pytest.mark.parametrize("target", ["sorted", "gap-first"])
def test_a_named_target_gets_tiles_where_the_usual_coins_do_not_fit(target, cli):
    tiles = change.deal(3, range(1, 16), 4, 4, target=target, seed=1)
    assert np.array_equal(change.deal(3, rows=4, cols=4, target=target, seed=1), tiles)
    ran = cli("change", "deal", 1, "--rows", 4, "--cols", 4, "--target", target, "--seed", 1)
    assert ran.out == f"{Board(tiles[0])}\n"
    assert set(change.deal(1, rows=2, cols=6, target=target).flat) == {0, 1, 5, 10, 25}
    with pytest.raises(InputError, match="takes 15 coins, not 11"):
        change.deal(1, "4x1,4x5,2x10,1x25", 4, 4, target=target)


def ends_of_walks(goal, moves):
    walks = {(None, goal)}
    for _ in range(moves):
        steps = [(last, at, at.play(move)) for last, at in walks for move in at.legal_moves()]
        walks = {(at, after) for last, at, after in steps if after != last}
    return {at for _, at in walks}


@pytest.mark.parametrize("walk", [0, 1, 2, 3])
@pytest.mark.parametrize(
    "target", [FIFTEEN, "1 2 / 3 X", "1 1 5 / 5 X 1", "1 X 2 3 4 /", "1 / 2 / 3 / X"]
)
def test_walks_reach_just_the_boards_that_such_moves_can(target, walk):
    ends = ends_of_walks(Board.parse(target), walk)
    assert set(map(Board, change.deal(300, target=target, walk=walk, seed=1))) == ends
    order = {"target": target, "walk": walk, "distinct": True, "seed": 1}
    assert set(map(Board, change.deal(len(ends), **order))) == ends
    with pytest.raises(InputError, match=f"at most {len(ends)} such boards"):
        change.deal(len(ends) + 1, **order)


def test_each_move_of_a_walk_is_fair_and_a_seed_keeps_its_boards(cli):
    gaps = change.deal(12_000, target="1 2 3 / 4 X 5 / 6 7 8", walk=2, seed=1).reshape(-1, 9)
    assert all(2850 < count < 3150 for count in Counter(gaps.argmin(axis=1)).values())
    ran = cli("change", "deal", 2, "--target", FIFTEEN, "--walk", 50, "--seed", 1)
    assert ran.out.splitlines() == [
        "4 1 7 3 / 2 X 5 8 / 9 13 11 15 / 12 6 14 10",
        "4 15 X 6 / 8 3 13 7 / 12 1 11 2 / 14 5 10 9",
    ]


def test_distinct_walks_that_run_out_end_in_a_limit():
    with pytest.raises(SearchLimitError, match="no other walk"):
        change.deal(4, target="1 1 1 / 1 1 X", walk=8, distinct=True)


@pytest.mark.parametrize(("n", "rows", "cols"), [(20_000, 2, 2), (2, 1, 4), (2, 4, 1), (0, 2, 2)])
def test_the_command_prints_the_boards_that_are_dealt(n, rows, cols, cli):
    boards = change.deal(n, "1-3", rows, cols, seed=1)
    ran = cli("change", "deal", n, "--coins", "1-3", "--rows", rows, "--cols", cols, "--seed", 1)
    assert ran.out.splitlines() == [str(Board(board)) for board in boards]
