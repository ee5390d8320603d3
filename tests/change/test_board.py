import numpy as np
import pytest
from hypothesis import given

from coinsolve import IllegalMoveError, InputError, change
from coinsolve.change import Board
from tests.cases import SAMPLE, SAMPLE_MOVES, boards

GRID = ((25, 10, 1, 10), (1, 5, 5, 10), (1, 10, 1, 0))


@pytest.mark.parametrize(
    "text",
    [
        SAMPLE,
        "25,10,1,10,1,5,5,10,1,10,1,0",
        "25;10;1;10\r\n1\t5\t5\t10\r\n1, 10, 1, _\r\n",
        "(25) (10) (1) (10)\n (1)  (5) (5) (10)\n (1) (10) (1)  (X)",
        "[25][10][1][10]/[1][5][5][10]/[1][10][1][.]",
        "25.0 10.00 1e0 10 / 1 5 5 10 / 1 10 1 x /",
    ],
)
def test_boards_read_as_people_type_them(text):
    assert Board.parse(text).grid == GRID


@pytest.mark.parametrize(
    ("cells", "given_shape", "shape"),
    [
        (9, {}, (3, 3)),
        (16, {}, (4, 4)),
        (25, {}, (5, 5)),
        (15, {}, (1, 15)),
        (15, {"rows": 3}, (3, 5)),
        (12, {"cols": 2}, (6, 2)),
    ],
)
def test_a_flat_row_gets_its_shape(cells, given_shape, shape):
    board = Board.parse("1 " * (cells - 1) + "X", **given_shape)
    assert (board.rows, board.cols) == shape


@given(boards([(1, 1), (1, 9), (1, 12), (5, 1), (3, 4), (2, 13)]))
def test_text_and_repr_lead_back(board):
    assert Board.parse(str(board)) == eval(repr(board)) == Board(np.array(board.grid)) == board
    assert hash(Board(board.grid)) == hash(board)


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("1 X / X 1 / 1 1", "exactly one gap"),
        ("1 1 / 1 1 / 1 1", "has none"),
        ("1 1 / 1 / 1 X", "row 2 has 1 cells"),
        ("1 -5 X", "positive whole number"),
        ("1 2.5 X", "fraction"),
        ("1.000 5 X", "could mean 1 or 1000"),
        ("1,,5,X", "empty"),
        ("[[1, 2], [3, 0]]", "brackets"),
        ("", "empty"),
        ("1 " * 26 + "X", "at most 26 cells"),
        ("1 " * 40_000, "longer than the limit"),
        ("9999999999 X", "2,147,483,647"),
        ("1 1 / 1 X", "odd number of rows"),
        ([[True, 0]], "whole number"),
        ([[1.0, 0]], "whole number"),
        ([[-1, 0]], "from 0 to"),
        ([[10**5000, 0]], "over 38 digits"),
        (np.array([[True, False]]), "whole number"),
        ([{1, 0}], "list of values"),
        ([1, 0], "list of values"),
        (None, "rows of values"),
    ],
    ids=lambda case: case[:20] if isinstance(case, str) else "",
)
def test_bad_boards_name_their_cause(board, cause):
    with pytest.raises(InputError, match=cause):
        change.solve(board)


@pytest.mark.parametrize(
    ("target", "cause"),
    [("1 7 / 5 X", "board's coins"), ("1 1 5 X", "one shape"), ("1 1 / 5 5", "the target: ")],
)
def test_bad_targets_name_their_cause(target, cause):
    with pytest.raises(InputError, match=cause):
        change.solve("1 1 / 5 X", target=target)


def test_a_shape_that_does_not_fit_is_refused():
    with pytest.raises(InputError, match="do not make a board of 5 rows"):
        Board.parse("1 " * 11 + "X", rows=5)
    with pytest.raises(InputError, match="is 3 x 4, not 3 columns"):
        Board.parse(SAMPLE, cols=3)


def test_the_published_game_ends_mirrored():
    final = Board(GRID).play(SAMPLE_MOVES)
    assert str(final) == "5 1 1 10 / 25 10 X 10 / 5 1 1 10"
    assert final.is_mirrored()
    assert not Board(GRID).is_mirrored()


def test_moves():
    board = Board(GRID)
    assert board.legal_moves() == ("H", "K")
    assert board.play("KJF") == board.play("k j f") == board.play(["K", "J", "F"])
    with pytest.raises(IllegalMoveError, match="move 2, A, is not beside the gap at K"):
        board.play("KA")
    with pytest.raises(InputError, match="cannot read '1'"):
        board.play("K1")
