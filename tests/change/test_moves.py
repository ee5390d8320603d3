import json
import pickle
import random

import pytest

from bench.cases.walks import wander
from coinsolve import IllegalMoveError, InputError, change
from coinsolve.change import Board, Step
from tests.cases import SAMPLE, board_of

BOARD = Board.parse(SAMPLE)


def test_steps_spell_out_each_move():
    small = Board.parse("2 3 / 1 X")
    assert small.gap == 3
    assert small.steps("BACD") == (
        Step("B", 3, "down", Board.parse("2 X / 1 3")),
        Step("A", 2, "right", Board.parse("X 2 / 1 3")),
        Step("C", 1, "up", Board.parse("1 2 / X 3")),
        Step("D", 3, "left", Board.parse("1 2 / 3 X")),
    )
    assert small.steps("") == ()
    assert pickle.loads(pickle.dumps(small.steps("B"))) == small.steps("B")


@pytest.mark.parametrize(
    ("moves", "notation"),
    [
        ("DRDRR", "coin"),
        ("DRDR2", "coin"),
        ("up left up left2", "gap"),
        ("u, l, u, l, l.", "gap"),
        ("Down right DOWN right right", "coin"),
        (["up", "left", "up", "left", "left"], "gap"),
    ],
)
def test_directions_mean_the_same_as_cells(moves, notation):
    assert BOARD.play(moves, notation=notation) == BOARD.play("HGCBA")
    assert BOARD.steps(moves, notation=notation) == BOARD.steps("HGCBA")


@pytest.mark.parametrize(("rows", "cols"), [(1, 5), (5, 1), (2, 2), (13, 2), (5, 5), (4, 7)])
@pytest.mark.parametrize("notation", ["cell", "coin", "gap"])
def test_each_notation_spells_the_same_solutions(rows, cols, notation):
    goal = board_of([cell and 1 + cell % 2 for cell in range(rows * cols)], cols)
    board = wander(goal, 3 if 1 in (rows, cols) else 6, random.Random(1))

    def answers(notation):
        asked = {"target": goal, "notation": notation}
        first_moves = change.analyze(board, **asked)
        solutions = [
            change.solve(board, **asked).moves,
            *change.solve_many([board], moves=True, **asked).moves,
            *change.solutions(board, **asked),
        ]
        found = change.approximate(board, timeout=None, **asked)
        assert board.play(found.moves, notation=notation) == goal
        assert pickle.loads(pickle.dumps(found)).to_svg().count("<animate ") == found.length + 1
        steps = [board.steps(moves, notation=notation) for moves in [*solutions, *first_moves]]
        return steps, list(first_moves.values())

    assert answers(notation) == answers("cell")


def test_an_unknown_notation_is_refused_before_any_search():
    for search in (change.solve, change.approximate, change.analyze, change.solutions):
        with pytest.raises(InputError, match="notation must be one of cell, coin, gap, not 'tile'"):
            search(SAMPLE, notation="tile")
    with pytest.raises(InputError, match="notation must be one of"):
        change.solve_many([], notation=None)


def test_the_gap_does_not_wrap_round_an_edge():
    with pytest.raises(IllegalMoveError, match=r"move 2, R, .* gap at H; .* are U, L, D$"):
        BOARD.play("UR", notation="gap")


@pytest.mark.parametrize("moves", ["rdrd", "right, down"])
def test_directions_taken_for_cells_point_to_the_notation(moves):
    with pytest.raises(IllegalMoveError, match="--notation coin"):
        BOARD.play(moves)


def test_other_mistakes_name_their_cause():
    with pytest.raises(IllegalMoveError, match=r"are H, K$"):
        BOARD.play("A")
    with pytest.raises(InputError, match=r"'H'.*U, D, L or R"):
        BOARD.play("HG", notation="coin")
    with pytest.raises(InputError, match="notation must be one of"):
        BOARD.play("", notation="tile")


def test_an_illegal_move_gives_its_index(cli):
    with pytest.raises(IllegalMoveError) as caught:
        BOARD.play("H, G, A")
    assert pickle.loads(pickle.dumps(caught.value)).index == 2
    ran = cli("change", "verify", SAMPLE, "HGA", "--json")
    assert json.loads(ran.out) == {"solved": False, "index": 2, "reason": str(caught.value)}
    assert ran.status == 2
    assert cli("change", "verify", SAMPLE, "HGA")[:2] == (2, "")
