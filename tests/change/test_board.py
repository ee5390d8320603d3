import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coinsolve import IllegalMoveError, InputError, change, reference
from coinsolve.change import Board
from coinsolve.change._board import as_board
from tests.cases import FIFTEEN, SAMPLE, SAMPLE_MOVES, UNSOLVABLE, boards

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
        "25 10 1 10 1 5 5 10 1 10 1 -;",
        "25; 10; 1; 10; 1; 5; 5; 10; 1; 10; 1; *",
        "25, 10 1, 10 1 5, 5 10 1 10 1 X",
        "Q D P D / p n n d / P D P X",
        "25 10; 1 10 / 1 5 5 10 / 1 10 1 X",
        "QDPD/PNND/PDPX",
        "25c 10C 1\xa2 10\xa2 / 1 5 5 10 / 1 10 1 X",
        "[25, 10, 1, 10, 1, 5, 5, 10, 1, 10, 1, 0]",
        "('25', '10', '1', '10', '1', '5', '5', '10', '1', '10', '1', 'X')",
        "# the sample\n3 4\n25 10 1 10 # top, 1 2\n1 5 5 10\n1 10 1 X\n",
        "| 25 | 10 | 1 | 10 |\n| 1 | 5 | 5 | 10 |\n| 1 | 10 | 1 | X |",
    ],
)
def test_boards_read_as_people_type_them(text):
    assert Board.parse(text).grid == GRID


TALL = ((1, 2, 3), (4, 5, 6), (7, 8, 0), (10, 11, 9))


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3; 4 5 6; 7 8 0; 10 11 9",
        "1,2,3;4,5,6;7,8,0;10,11,9;",
        "1 2 3 | 4 5 6 | 7 8 0 | 10 11 9",
        "1 2 3, 4 5 6, 7 8 0, 10 11 9",
        "1 2 3\t4 5 6\t7 8 0\t10 11 9",
        "1,2,3 4,5,6 7,8,0 10,11,9",
        "1;2;3 4;5;6 7;8;0 10;11;9",
        "1 2 3; 4 5 6\n7 8 0; 10 11 9",
        "[1 2 3; 4 5 6; 7 8 0; 10 11 9]",
        "[1 2 3] [4 5 6] [7 8 0] [10 11 9]",
        "{{1,2,3},{4,5,6},{7,8,0},{10,11,9}}",
        str(TALL),
        str([*map(list, TALL)]),
        str(np.array(TALL)),
        repr(np.array(TALL, np.int16)),
    ],
)
def test_rows_are_never_flattened(text):
    assert Board.parse(text).grid == TALL


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("236048517", "2 3 6 / X 4 8 / 5 1 7"),
        ("236/_48/517", "2 3 6 / X 4 8 / 5 1 7"),
        ("236 048 517", "2 3 6 / X 4 8 / 5 1 7"),
        ("3\n236\n.48\n517", "2 3 6 / X 4 8 / 5 1 7"),
        ("155/155/120", "1 5 5 / 1 5 5 / 1 2 X"),
        ("12/30", "1 2 / 3 X"),
        ("100/200/0.0", "100 / 200 / X"),
        ("123/456/000", "123 / 456 / X"),
        ("[[1], [0], [1]]", "1 / X / 1"),
        ("[[1, 0, 1]]", "1 X 1 /"),
        ("3 2\n1 1\n1 1\n1 X", "3 2 / 1 1 / 1 1 / 1 X"),
    ],
)
def test_a_character_is_a_cell_only_where_it_can_be_nothing_else(text, board):
    assert str(Board.parse(text)) == board


@pytest.mark.parametrize(
    "flat", ["5 5 1 10 25 10 5 5 1 1 0", [5, 5, 1, 10, 25, 10, 5, 5, 1, 1, 0]], ids=type
)
def test_a_flat_board_with_a_coin_left_out_is_refused(flat):
    with pytest.raises(InputError, match=r"11 cells make no usual shape.*--rows.* with /"):
        change.solve(flat)
    with pytest.raises(InputError, match="11 cells do not make a board of 3 x 4"):
        change.solve(flat, target=SAMPLE)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("flat", ["5 3 0 1 2 4", [5, 3, 0, 1, 2, 4], np.array([5, 3, 0, 1, 2, 4])])
def test_a_flat_board_takes_the_shape_of_its_target(flat):
    assert change.solve(flat, target="1 2 3 / 4 5 0").length == 11
    assert change.solve_many([flat], target="1 2 3 / 4 5 0").lengths.tolist() == [11]


@pytest.mark.parametrize("solve", [change.solve, reference.change.solve])
@pytest.mark.parametrize(
    ("name", "goal"), [("sorted", "1 1 5 / 9 25 X"), ("gap-first", "X 1 1 / 5 9 25")]
)
def test_named_targets(solve, name, goal):
    board = Board.parse("25 1 X / 9 5 1")
    final = solve(board, target=name).final
    assert (str(final), final.is_solved(name), board.is_solved(name)) == (goal, True, False)


def test_obstacles_come_in_words():
    assert change.obstacle(SAMPLE) is None
    assert change.obstacle(UNSOLVABLE, target="sorted") is None
    assert "parity" in change.obstacle("2 1 3 / 4 5 6 / 7 8 X", target="sorted")
    assert re.search("odd count.*mirror.*--target sorted", change.obstacle(UNSOLVABLE))
    assert "--target" not in change.obstacle("1 1 3 / 4 5 6 / 7 8 X")


@pytest.mark.parametrize(
    ("cells", "given_shape", "shape"),
    [
        (9, {}, (3, 3)),
        (16, {}, (4, 4)),
        (25, {}, (5, 5)),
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
        ("[[1, 2], [3, 0]", "brackets"),
        ("1 2 3; 4 5; 6 7 8 0", "row 2 has 2 cells"),
        ("20 / 25 / 15", "has none"),
        ("250 125 175", "has none"),
        ("151051151", "has none"),
        ("1234.5566", "fraction"),
        ("4\n1 2 3\n4 5 6\n7 8 X", "row 2 has 3 cells"),
        ("1 5 #REF! / 1 5 X", "cannot read '#REF!'"),
        ("boards.txt", "batch"),
        (FIFTEEN, "mirror goal .* --target sorted"),
        ("", "empty"),
        ("1 " * 64 + "X", "at most 64 cells"),
        ("1 " * 40_000, "longer than the limit"),
        ("9999999999 X", "2,147,483,647"),
        ("1 1 / 1 X", "odd number of rows"),
        ([[True, 0]], "whole number"),
        ([[1.0, 0]], "whole number"),
        ([[-1, 0]], "from 0 to"),
        ([[10**5000, 0]], "over 38 digits"),
        (np.array([[True, False]]), "whole number"),
        ([{1, 0}], "list of values"),
        ([[1, 0], 1], "list of values"),
        ([1.5, 0], "whole number"),
        (None, "rows of values"),
    ],
    ids=lambda case: case[:20] if isinstance(case, str) else "",
)
def test_bad_boards_name_their_cause(board, cause):
    with pytest.raises(InputError, match=cause):
        change.solve(board)


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("1 7 / 5 X", "board's coins"),
        ("1 1 5 X /", "one shape"),
        ("1 1 / 5 5", "the target: "),
        ("solved", "sorted and gap-first"),
    ],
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


@given(boards([(1, 3), (2, 1), (2, 2), (3, 3), (8, 8)]), st.randoms(use_true_random=True))
def test_a_printed_board_is_read_as_any_text_is(board, rng):
    def outcome(read, text):
        try:
            return str(read(text))
        except InputError as error:
            return str(error)

    words = str(board).split(" ")
    at = rng.randrange(len(words))
    extra = ["/", *["1"] * board.cols]
    words[at : at + 1] = rng.choice([[words[at]], [], ["X"], ["0"], ["/"], ["10"], ["101"]])
    text = " ".join(words + rng.choice([[], extra]))
    assert outcome(as_board, text) == outcome(Board.parse, text)
