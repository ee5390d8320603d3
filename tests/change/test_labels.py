import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import coinsolve
from coinsolve import SearchLimitError, UnsolvableError, change, reference
from coinsolve.change import Board
from tests.cases import SAMPLE, UNSOLVABLE, boards, read_table

SMALL = boards([(1, 1), (3, 1), (1, 4), (3, 2), (3, 3)])


def shortest(board, target):
    try:
        return reference.change.solve(board, target=target).length
    except UnsolvableError:
        return -1


def manhattan(tiles):
    rows, cols = np.indices(tiles.shape[1:])
    home_rows, home_cols = np.divmod(tiles - 1, tiles.shape[2])
    return ((abs(home_rows - rows) + abs(home_cols - cols)) * (tiles > 0)).sum(axis=(1, 2))


def tiles(count, rows, cols):
    return change.deal(
        count, range(1, rows * cols), rows, cols, target="sorted", any_gap=True, seed=1
    )


@pytest.mark.filterwarnings("ignore:no board can be mirrored")
@given(SMALL, st.sampled_from([None, "sorted"]))
def test_labels_agree_with_the_reference(board, target):
    length = shortest(board, target)
    (bound,) = change.lower_bounds([board], target=target)
    assert bound <= length
    assert (bound < 0) == (length < 0)

    row, col = divmod(board.cells.index(0), board.cols)
    exists = {"U": row < board.rows - 1, "D": row > 0, "L": col < board.cols - 1, "R": col > 0}
    expected = [
        1 + shortest(board.play(way, notation="coin"), target) if legal and length >= 0 else -1
        for way, legal in exists.items()
    ]
    assert change.analyze_many([board], target=target).tolist() == [expected]


@pytest.mark.threaded
@pytest.mark.parametrize(
    ("dealt", "target"),
    [
        (lambda: tiles(20, 3, 4), "sorted"),
        (lambda: change.deal(20, "6x1,6x5,7x10", 5, 4, seed=1), None),
    ],
)
def test_analyze_many_agrees_with_solving_each_neighbour(dealt, target):
    starts = dealt()
    labels = change.analyze_many(starts, target=target, threads=3)
    for cells, own in zip(starts, labels, strict=True):
        legal = {way: length for way, length in zip("UDLR", own, strict=True) if length >= 0}
        assert len(legal) == len(Board(cells).legal_moves())
        after = [Board(cells).play(way, notation="coin") for way in legal]
        assert list(legal.values()) == list(1 + change.solve_many(after, target=target).lengths)


def test_bounds_start_at_manhattan_and_rise_with_stored_tables():
    dealt, limits = tiles(50, 4, 4), {"target": "sorted", "memory": 16 << 20}
    cold = change.lower_bounds(dealt, **limits)
    assert cold.dtype == np.int16
    assert (cold >= manhattan(dealt)).all()
    change.prepare(dealt[0], **limits)
    coinsolve.release()
    warm = change.lower_bounds(dealt, **limits)
    assert (cold <= warm).all()
    assert cold.sum() < warm.sum()
    assert (warm[:10] <= change.solve_many(dealt[:10], **limits).lengths).all()


def test_bounds_hold_against_independent_answers():
    for name in ("mirror_5x4.tsv", "mirror_5x5.tsv", "targets.tsv"):
        for row in read_table(name):
            (bound,) = change.lower_bounds([row["board"]], target=row.get("target"))
            assert bound <= int(row["length"].replace("unsolvable", "-1"))


def test_shapes_and_coins_may_differ_and_there_may_be_none():
    mixed = [SAMPLE, UNSOLVABLE, "1 2 / X 3 / 1 2"]
    assert change.lower_bounds(mixed)[1:].tolist() == [-1, 0]
    assert change.analyze_many(mixed)[1].tolist() == [-1] * 4
    assert change.lower_bounds([]).shape == (0,)
    assert change.analyze_many([]).shape == (0, 4)


def test_a_limit_leaves_the_labels_so_far():
    with pytest.raises(SearchLimitError) as caught:
        change.analyze_many(tiles(2, 5, 5), target="sorted", timeout=0.02)
    assert caught.value.partial.tolist() == [[-2] * 4] * 2


def test_analyze_many_finishes_boards_as_it_goes():
    def stop_at_the_hard_ones(progress):
        if (progress.stage, progress.done) == ("boards", 3):
            raise SearchLimitError("enough")

    goal = Board(np.roll(np.arange(25), -1).reshape(5, 5))
    dealt = [goal.play("X"), goal.play("T"), goal.play("XW"), *tiles(9, 5, 5)]
    limits = {"timeout": 60, "memory": 1 << 20, "progress": stop_at_the_hard_ones}
    with pytest.raises(SearchLimitError, match="enough") as caught:
        change.analyze_many(dealt, target="sorted", **limits)
    labels = caught.value.partial.tolist()
    assert labels == change.analyze_many(dealt[:3], target="sorted").tolist() + [[-2] * 4] * 9


def test_a_batch_that_runs_out_of_time_keeps_its_bounds():
    dealt = tiles(3, 5, 5)
    with pytest.raises(SearchLimitError) as caught:
        change.solve_many(dealt, target="sorted", timeout=0.3, threads=1)
    batch = caught.value.partial
    assert (batch.lengths == -2).all()
    assert (batch.lower_bounds >= manhattan(dealt)).all()
    assert (pickle.loads(pickle.dumps(batch)).lower_bounds == batch.lower_bounds).all()
    assert change.solve_many([SAMPLE, UNSOLVABLE]).lower_bounds.tolist() == [10, -1]


def test_with_no_time_approximate_still_has_the_manhattan_bound():
    dealt = tiles(5, 4, 4)
    bounds = [change.approximate(board, target="sorted", timeout=0).lower_bound for board in dealt]
    assert (bounds >= manhattan(dealt)).all()
