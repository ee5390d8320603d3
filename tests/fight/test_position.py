import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coinsolve import IllegalMoveError, InputError, _core, fight, reference
from coinsolve.fight import Move, Position
from tests.cases import positions


def perft(position, plies):
    if plies == 0:
        return 1
    return sum(perft(position.play(move), plies - 1) for move in position.legal_moves())


@pytest.mark.parametrize(
    ("players", "counts"),
    [(2, [4, 22, 140, 1009]), (3, [4, 22, 147, 1063]), (6, [4, 22, 147, 1118])],
)
def test_the_move_tree(players, counts):
    assert [perft(Position.start(players), plies) for plies in range(1, 5)] == counts


@given(positions(st.integers(2, 6), 6).filter(lambda position: position.winner is None))
def test_moves_are_those_of_the_reference_in_the_stated_order(position):
    options = reference.fight._options(
        (position.hands, position.table, position.turn), position.rule
    )
    plays = sorted(options, key=lambda play: (play[0], -sum(play[1]), [-coin for coin in play[1]]))
    assert position.legal_moves() == tuple(Move(*play) for play in plays)
    for value in (position, *position.legal_moves()):
        assert eval(repr(value)) == value
        assert hash(eval(repr(value))) == hash(value)


def test_a_turn():
    position = Position(["10", [], [5, 1]], table=[1, 5, 1], turn=0)
    assert position.legal_moves()[:2] == (Move(10, (5, 1, 1)), Move(10, [1, 5]))
    assert position.play(Move(10, (1, 5))) == Position([[1, 5], [], [1, 5]], [1, 10], turn=2)
    assert position.winner is None
    over = position.play(Move(10))
    assert (over.winner, over.legal_moves()) == (2, ())
    with pytest.raises(IllegalMoveError, match="game is over"):
        over.play(Move(5))


@pytest.mark.parametrize(
    ("rule", "move", "cause"),
    [
        ("standard", Move(25), "holds no coin worth 25"),
        ("standard", Move(10, (5, 5)), "at most 9"),
        ("perfect", Move(10, (5, 5, 1)), "at most 10"),
        ("perfect", Move(10, (10,)), "must be smaller"),
        ("unlimited", Move(10, (1, 1)), "short of 1x1"),
    ],
)
def test_illegal_moves_name_their_cause(rule, move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        Position([[10], [1]], [1, 5, 5, 10], rule=rule).play(move)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Position([[1]]), "2 to 6 players"),
        (lambda: Position.start(7), "from 2 to 6"),
        (lambda: Position([[], []]), "every hand is empty"),
        (lambda: Position([[1], [1]], turn=2), "from 0 to 1"),
        (lambda: Position([[1], [True]]), "whole number"),
        (lambda: Position([[1], [0.5]]), "whole number"),
        (lambda: Position([[1], [10**6 + 1]]), "1,000,000"),
        (lambda: Position([range(1, 14), [1]]), "13 denominations"),
        (lambda: Position.start(coins="1001x1"), "2,000"),
        (lambda: Position.start(rule="house"), "rule must be one of"),
        (lambda: _core.fight.Position([[1], [1]], [], 0, "house"), "no rule named house"),
        (lambda: fight.solve("4x1"), "must be a Position"),
        (lambda: fight.solve(Position.start(), team=[]), "at least one seat"),
        (lambda: fight.solve(Position.start(), team={0, 1}), "at least one opponent"),
        (lambda: fight.solve(Position.start(), team=[2]), "from 0 to 1"),
        (lambda: fight.tabulate(Position.start(3)), "two players"),
    ],
)
def test_bad_input_names_its_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        make()


def test_too_many_moves_are_refused_before_any_is_built():
    position = Position([[1_000_000], [999_999]], list(range(1, 11)) * 190)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="more moves than the 200,000"):
            position.legal_moves()
        assert tracemalloc.get_traced_memory()[1] < 1 << 20
    finally:
        tracemalloc.stop()
