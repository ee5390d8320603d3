import functools
import random
import re

import pytest

from coinsolve.cli import _play_fight
from coinsolve.cli._play_fight import choose_move, move_at_level, throws_away_a_win
from coinsolve.fight import Move, Position
from tests.cli.terminal import terminal


@pytest.fixture(autouse=True)
def patient_engine(monkeypatch):
    """What the engine proves must not depend on how busy the machine is."""
    monkeypatch.setattr("coinsolve.cli._play_fight._SECONDS_A_QUESTION", 60)


def test_fight_names_the_move_that_threw_away_a_win(cli):
    # With this seed the engine opens, so the person is winning.
    ran = cli("fight", "play", "--seed", 0, stdin="7\nten\nhint\n25\nundo\nundo\n")
    assert ran.out.count("Try again") == 2
    assert re.search(r"Hint: .*proved: seat 0 wins in 48 plies", ran.out)
    assert (
        "You left the game.\nA move of seat 0 (play 25, take nothing) threw away a win" in ran.out
    )
    assert ran.out.count("There is no move to undo") == 1


def test_only_a_lost_win_is_blamed():
    position = Position([[1, 1, 10], [1, 5]], [1, 1, 5])
    assert throws_away_a_win(position, Move(10)) == Move(10, (5, 1, 1))
    assert throws_away_a_win(position, Move(1)) is None
    assert throws_away_a_win(Position.start(), Move(25)) is None


def test_people_can_play_each_other(cli):
    flags = ["--coins", "1,5", "--seat", 0, "--seat", 1, "--seed", 1]
    ran = cli("fight", "play", *flags, stdin="1\nplay 5, take 1\n5\n")
    assert ran.out.endswith("Seat 0 is out.\n\nSeat 1 wins.\n")


def test_engines_finish_a_game(cli, monkeypatch):
    monkeypatch.setattr("coinsolve.cli._play_fight._SECONDS_A_QUESTION", 0.1)
    ran = cli("fight", "play", "--players", 4, "--coins", "1,5,10", "--seat", "none", "--seed", 3)
    assert ran.out.count("is out") == 3
    assert re.search(r"Seat \d wins.\n$", ran.out)


def test_at_a_terminal_initials_are_coins_and_only_a_hint_tells_the_winner():
    with terminal("fight", "play", "--seed", 0, "--level", "fair") as converse:
        opening = converse(until="your move: ")
        assert "Seat 1: play 1, take nothing.\n" in opening
        shown = converse("Q\n", until="your move: ")
        assert "seat 0: 4x1, 3x5, 2x10  (to move)" in shown
        assert not re.search(r"proved|plies|\d wins|threw", opening + shown)
        converse("undo\n", until="your move: ")
        assert "seat 0: 5x1, 3x5, 1x10, 1x25" in converse("d P\n", until="your move: ")
        assert "Hint: play" in converse("hint\n", until="your move: ")
        assert "You left the game" in converse("quit\n")


@pytest.mark.parametrize(("level", "fewest", "most"), [("easy", 0, 4), ("fair", 6, 15)])
def test_a_level_wins_its_share_against_the_card_s_advice(level, fewest, most, monkeypatch):
    monkeypatch.setattr(_play_fight, "choose_move", functools.cache(choose_move))
    won = 0
    for game in range(20):
        rng, position = random.Random(game), Position.start()
        while position.winner is None:
            if position.turn == game % 2:
                move = move_at_level(position, level, rng)
            else:
                move = min(position.legal_moves(), key=lambda move: move.coin - sum(move.change))
            position = position.play(move)
        won += position.winner == game % 2
    assert fewest <= won <= most


def test_a_game_too_large_to_prove_gets_a_legal_guess(monkeypatch):
    monkeypatch.setattr("coinsolve.cli._play_fight._SECONDS_A_QUESTION", 0)
    assert choose_move(Position(["20x1,20x25"] * 3, "9x1,9x5")) == (
        Move(25, "9x1,3x5"),
        "a best guess, not proved",
    )
