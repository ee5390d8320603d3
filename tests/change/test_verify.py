"""`verify_many` against `Board.play`."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coinsolve import IllegalMoveError, InputError, change
from tests.cases import SAMPLE, boards

SHAPES = [(1, 1), (1, 4), (3, 1), (2, 2), (3, 2), (3, 4), (13, 2), (3, 9), (8, 8)]
WORDS = {"U": "up", "D": "Down", "L": "LEFT", "R": "right"}
NO_MOVES = ["?", "@", "[", "0", "\0", "\N{LATIN SMALL LETTER SHARP S}", "\ud800"]


def by_play(board, moves, target, notation):
    """Plays a list of moves one at a time."""
    for played, move in enumerate(moves):
        try:
            board = board.play(move, notation=notation)
        except InputError:
            return played, False, False
    return len(moves), True, board.is_solved(target)


def rows_of(found):
    return list(zip(found.played, found.legal, found.solved, strict=True))


@settings(max_examples=300)
@given(st.lists(boards(SHAPES), min_size=1, max_size=3), st.randoms(use_true_random=True))
@pytest.mark.filterwarnings("ignore:no board can be mirrored")
def test_it_agrees_with_playing_each_move(starts, rng):
    notation = rng.choice(["cell", "coin", "gap"])
    target = rng.choice(["sorted", "gap-first", None, starts[0]])
    if target is None and any(board.rows % 2 == 0 for board in starts):
        target = "sorted"
    if target is starts[0]:
        starts = [target] * 3
    texts, expected = [], []
    for board in starts:
        by_cell, moves = notation == "cell" and len(board.cells) <= 26, []
        for _ in range(rng.randrange(7)):
            letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ" if by_cell else "UDLRX"
            legal = [m for m in letters if by_play(board, [*moves, m], target, notation)[1]]
            moves += rng.choice(legal if legal and rng.random() < 0.9 else [*letters, *NO_MOVES])
        expected.append(by_play(board, moves, target, notation))
        words = moves if by_cell else [WORDS.get(move, move) for move in moves]
        texts.append(rng.choice(["".join(moves), ",\xa0".join(words) + ".", words]))
    assert rows_of(change.verify_many(starts, texts, target=target, notation=notation)) == expected


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"HGKLUDR2ul ,.?", "up", "left"]), max_size=6).map("".join))
def test_any_text_is_read_as_play_reads_it(text):
    board = change.Board.parse(SAMPLE)
    for notation in ("cell", "coin", "gap"):
        ((played, legal, _),) = rows_of(change.verify_many([board], [text], notation=notation))
        try:
            expected = len(board.steps(text, notation=notation)), True
        except IllegalMoveError as error:
            expected = error.index, False
        except InputError:
            expected = played, False
        assert (played, legal) == expected


@pytest.mark.parametrize("notation", ["cell", "coin", "gap"])
def test_shortest_solutions_solve_and_their_beginnings_do_not(notation):
    dealt = change.deal(500, seed=1)
    batch = change.solve_many(dealt, moves=True, notation=notation)
    found = change.verify_many(dealt, np.array(batch.moves), notation=notation)
    assert rows_of(found) == [(length, True, True) for length in batch.lengths]
    found = change.verify_many(dealt, (moves[:-1] for moves in batch.moves), notation=notation)
    assert rows_of(found) == [(length - 1, True, False) for length in batch.lengths]


def test_no_boards_give_empty_arrays():
    assert rows_of(change.verify_many([], [])) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"moves": "HG"}, "a list with a string for each board, not 'HG'"),
        ({"moves": None}, "a list with a string for each board, not None"),
        ({"moves": ["H"]}, "need 2 strings of moves, one each, not 1"),
        ({"moves": itertools.repeat("H")}, "need 2 strings of moves, one each, not more"),
        ({"moves": ["H", None]}, "the moves at index 1: .* not None"),
        ({"moves": [b"H", "H"]}, "the moves at index 0: .* not b'H'"),
        ({"notation": "tile"}, "notation must be one of"),
        ({"boards": [SAMPLE, "1 2 / 3 X"]}, "the board at index 1: .* odd number of rows"),
        ({"target": "1 2 / 3 X"}, "give both one shape"),
    ],
)
def test_bad_input_names_its_cause(arguments, message):
    with pytest.raises(InputError, match=message):
        change.verify_many(**{"boards": [SAMPLE] * 2, "moves": ["H", "H"], **arguments})
