import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coinsolve import SearchLimitError, UnsolvableError, change
from coinsolve.change import Board
from tests.cases import SAMPLE, UNSOLVABLE, boards, read_table

SHAPES = [(rows, cols) for rows in range(1, 27) for cols in range(1, 27) if rows * cols <= 26]
HARD = {
    "tiles": (range(1, 25), 5, 5, "sorted"),
    "two rows": (range(1, 26), 2, 13, "gap-first"),
    "like coins": ("4x1,4x2,4x3,4x4,4x5,4x6", 5, 5, "sorted"),
    "twelve pairs": ([*range(1, 13)] * 2, 5, 5, None),
    "seven kinds": ("4x1,4x2,4x3,4x4,4x5,4x6,1x7", 13, 2, None),
}


def hard(name):
    *setup, target = HARD[name]
    return Board(change.deal(1, *setup, target=target, seed=1)[0]), target


def checked(board, target=None, **limits):
    found = change.approximate(board, target=target, **limits)
    assert board.play(found.moves) == found.final
    assert found.final.is_solved(target)
    assert found.lower_bound <= found.length == len(found.moves)
    assert found.optimal == (found.lower_bound == found.length)
    return found


@given(boards([(1, 1), (3, 1), (1, 4), (3, 2), (3, 3), (5, 2), (3, 4)]), st.booleans())
def test_it_stops_once_it_has_proved_the_shortest(board, to_target):
    target = "sorted" if to_target else None
    if change.obstacle(board, target=target):
        with pytest.raises(UnsolvableError):
            change.approximate(board, target=target)
    else:
        found = checked(board, target, timeout=None, threads=1)
        assert found.optimal
        assert found.length == change.solve(board, target=target).length


@pytest.mark.parametrize(("rows", "cols"), SHAPES[1:])
def test_every_shape_gets_an_answer_in_no_time(rows, cols):
    size = rows * cols - 1
    for kinds in (size, size - 1, 3):
        coins = [1 + i % max(1, kinds) for i in range(size)]
        (cells,) = change.deal(1, coins, 1, size + 1, seed=kinds).reshape(1, rows, cols)
        target = Board(cells).play(Board(cells).legal_moves()[0])
        for board in change.deal(3, target=target, seed=1):
            checked(Board(board), target, timeout=0)
    if rows % 2:
        coins = [1 + i // 2 for i in range(size)]
        for board in change.deal(
            3, coins, rows, cols, length=rows // 2 if cols == 1 else None, seed=1
        ):
            checked(Board(board), timeout=0)


@pytest.mark.parametrize("timeout", [0.001, 0.004])
def test_the_bound_holds_when_time_runs_out(timeout):
    for row in read_table("mirror_5x5.tsv")[:25]:
        found = checked(Board.parse(row["board"]), timeout=timeout, threads=1)
        assert found.lower_bound <= int(row["length"]) <= found.length


@pytest.mark.parametrize("name", HARD)
def test_on_hard_boards_the_beam_beats_row_by_row(name):
    board, target = hard(name)
    row_by_row = checked(board, target, timeout=0).length
    lengths = (checked(board, target, timeout=0.1 * 2**n, threads=3).length for n in range(8))
    assert any(length < 0.8 * row_by_row for length in lengths)  # a slow machine takes longer


@pytest.mark.threaded
def test_threads_only_ever_shorten_a_solution():
    board, target = hard("like coins")
    row_by_row = checked(board, target, timeout=0).length
    assert checked(board, target, timeout=1, threads=3).length <= row_by_row


@pytest.mark.parametrize("memory", [0, 1 << 20])
def test_little_memory_still_gives_an_answer(memory):
    assert not checked(*hard("tiles"), timeout=0.05, memory=memory, threads=1).optimal


def test_a_callback_can_stop_it():
    def stop(progress):
        if progress.stage == "best":
            raise KeyboardInterrupt

    board, target = hard("tiles")
    with pytest.raises(KeyboardInterrupt):
        change.approximate(board, target=target, timeout=None, progress=stop)


def test_it_is_never_taken_for_a_solution():
    found = change.approximate(SAMPLE, timeout=None)
    assert not isinstance(found, change.Solution)
    assert pickle.loads(pickle.dumps(found)) == found
    assert "<animate" in found._repr_svg_()
    with pytest.raises(UnsolvableError):
        change.approximate(UNSOLVABLE)


def test_only_the_timeout_of_solve_points_here():
    board, target = hard("tiles")
    with pytest.raises(SearchLimitError, match=r"timeout.*change\.approximate"):
        change.solve(board, target=target, timeout=0.01)
    with pytest.raises(SearchLimitError, match=r"1000 bytes$"):
        change.solve(SAMPLE, method="table", memory=1000)
