"""Boards of 27 to 64 cells."""

import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest

from bench.cases.walks import wander
from coinsolve import InputError, SearchLimitError, change, reference
from coinsolve.change import Board

SHAPES = [(3, 9), (9, 3), (7, 7), (8, 8), (2, 32), (32, 2), (7, 9), (21, 3), (1, 64), (63, 1)]


def in_order(rows, cols, kinds=63):
    coins = sorted(1 + i % kinds for i in range(rows * cols - 1))
    return Board(np.reshape([*coins, 0], (rows, cols)))


def mirrored(rows, cols, kinds):
    cells = 1 + np.arange(rows * cols).reshape(rows, cols) % kinds
    cells[rows // 2 + 1 :] = cells[: rows // 2][::-1]
    cells[rows // 2, -1] = 0
    return Board(cells)


def goals(rows, cols):
    """Solved boards, each with its target."""
    for kinds in (63, 5):
        yield in_order(rows, cols, kinds), in_order(rows, cols, kinds)
        if rows % 2:
            yield mirrored(rows, cols, kinds), None


@pytest.mark.parametrize(("rows", "cols"), SHAPES)
def test_near_the_goal_they_agree_with_the_reference(rows, cols, each_instruction_set):
    rng = random.Random(rows)
    for solved, target in goals(rows, cols):
        board = wander(solved, 7, rng)
        expected = reference.change.solve(board, target=target)
        solution = change.solve(board, target=target)
        assert (solution.moves, solution.final) == (expected.moves, expected.final)
        assert change.solve_many([board], target=target, moves=True).moves == [expected.moves]
        assert list(change.solutions(board, target=target)) == list(
            reference.change.solutions(board, target=target)
        )
        assert 0 <= change.lower_bounds([board], target=target)[0] <= expected.length


@pytest.mark.parametrize("timeout", [0, 0.02])
@pytest.mark.parametrize(("rows", "cols"), SHAPES[:-2])
def test_every_approximation_replays(rows, cols, timeout):
    for solved, target in goals(rows, cols):
        coins = [coin for coin in solved.cells if coin]
        board = Board(change.deal(1, coins, rows, cols, target=target, any_gap=True, seed=1)[0])
        if change.obstacle(board, target=target):
            continue
        found = change.approximate(board, target=target, timeout=timeout, threads=1)
        assert board.play(found.moves) == found.final
        assert found.final.is_solved(target)
        assert 0 < found.lower_bound <= found.length == len(found.moves)


def test_moves_are_the_ways_that_coins_go():
    board = in_order(8, 8).play("RD")
    assert board.cells.index(0) == 54
    solution = change.solve(board, target="sorted")
    assert solution.moves == "UL"
    assert [step.cell for step in board.steps(solution.moves)] == [None, None]
    assert change.analyze(board, target="sorted") == {"U": 2, "D": 4, "L": 4, "R": 4}
    assert Board.parse(str(board)) == pickle.loads(pickle.dumps(board)) == board
    for picture in (board.to_svg(), solution.to_svg()):
        assert "63" in "".join(ElementTree.fromstring(picture).itertext())


def test_an_exchange_of_two_tiles_is_an_obstacle():
    cells = np.array(in_order(8, 8).grid)
    cells[0, :2] = 2, 1
    assert change.obstacle(cells, target="sorted")
    assert change.lower_bounds([cells], target="sorted").tolist() == [-1]


def test_a_far_board_times_out_with_its_bound():
    (board,) = change.deal(1, range(1, 49), 7, 7, target="sorted", seed=1)
    with pytest.raises(SearchLimitError) as caught:
        change.solve_many([board], target="sorted", timeout=0.2)
    assert caught.value.partial.lower_bounds[0] >= change.lower_bounds([board], target="sorted")[0]


@pytest.mark.parametrize(
    "call",
    [
        lambda: change.census("13x1,13x5", 3, 9),
        lambda: change.solve(mirrored(3, 9, 2).play("D"), method="table"),
        lambda: change.prepare(in_order(6, 6), target="sorted"),
    ],
)
def test_what_needs_tables_says_so(call):
    with pytest.raises(InputError, match="at most 26 cells"):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: Board(np.arange(65).reshape(5, 13)),
        lambda: change.deal(1, range(1, 65), 5, 13),
        lambda: change.lower_bounds(np.arange(65).reshape(1, 5, 13)),
        lambda: change.solve_many(np.arange(65).reshape(1, 5, 13)),
    ],
)
def test_a_65th_cell_is_refused(call):
    with pytest.raises(InputError, match="64 cells"):
        call()


def test_a_file_is_solved_and_its_moves_verified(cli):
    board = " / ".join(" ".join(map(str, row)) for row in in_order(7, 7).play("RRD").grid)
    solved = cli("change", "batch", "-", "--target", "sorted", stdin=board + "\n")
    assert solved.status == 0
    assert ",3,ULL" in solved.out
    assert cli("change", "verify", board, "ULL", "--target", "sorted").status == 0
    assert cli("change", "verify", board, "UL", "--target", "sorted").status != 0
