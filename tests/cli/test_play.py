import functools
import json
import re

import pytest

from coinsolve import change
from coinsolve.change import Board
from tests.cli.terminal import terminal


def test_a_perfect_match_with_slips(cli):
    solutions = [change.solve(board).moves for board in change.deal(7, seed=1)]
    typed = ["undo", "A", "12", "", "help", "k", "undo", "hint", *solutions]
    ran = cli("change", "play", "--seed", 1, stdin="\n".join(typed))
    total = sum(map(len, solutions))
    assert (ran.status, ran.out.count("Try again")) == (0, 2)
    assert f"Play {solutions[0][0]}. The goal is {len(solutions[0])} moves away." in ran.out
    assert re.search(rf"all +{total} +{total}", ran.out)
    assert "You win the match" in ran.out


def test_a_wasteful_match_is_lost(cli):
    solutions = [change.solve(board).moves for board in change.deal(7, seed=1)]
    ran = cli("change", "play", "--seed", 1, stdin="\n".join(["KL" * 50, *solutions]))
    assert "You lose the match" in ran.out


@pytest.mark.parametrize("game", ["change", "fight"])
@pytest.mark.parametrize("typed", ["", "quit\n"])
def test_leaving(cli, game, typed):
    ran = cli(game, "play", stdin=typed)
    assert (ran.status, ran.err, "You left" in ran.out) == (0, "", True)


@pytest.mark.parametrize(
    "command",
    [
        "change census --coins 2x1 --rows 1 --cols 3",
        "change solve 1,2,3,4,5,6,7,8,X",
        "change deal 1 --rows 5",
    ],
)
def test_a_terminal_s_long_lines_break_between_words(cli, command):
    with terminal(*command.split(), columns=60) as converse:
        shown = converse()
    piped = cli(*command.split())
    assert max(map(len, (piped.out + piped.err).splitlines())) > 60
    assert max(map(len, shown.splitlines())) <= 60
    assert shown.split() == (piped.out + piped.err).split()


def test_the_census_gives_the_odds_of_any_match(cli):
    match = ["change", "census", "--games", 1, "--budget", 18]
    assert json.loads(cli(*match, "--json").out)["win_probability"] == (34_650 - 8) / 34_650
    assert "(1 game in 18 moves) with probability 0.999769." in cli(*match).out
    for flag, value in [("--games", 0), ("--games", 101), ("--budget", -1)]:
        ran = cli("change", "census", flag, value)
        assert (ran.status, ran.out, flag in ran.err) == (2, "", True)


def test_arrow_keys_slide_coins():
    keys = {"U": "\x1b[A", "D": "\x1b[B", "R": "\x1bOC", "L": "\x1b[D"}
    board = Board(change.deal(1, seed=1)[0])
    moves = change.solve(board).moves
    ways = change.solve(board, notation="coin").moves
    assert set(ways) == set(keys)
    with terminal("change", "play", "--seed", 1) as converse:
        converse(until="Move (")
        assert "no coin can slide up" in converse(keys["U"], until="Move (")
        for way in ways:
            shown = converse(keys[way], until="Move (")
        assert f"Solved in {len(moves)} moves" in shown
        assert "Play " in converse("\x1b[5~hinx\x7f\x1b[Dt\n", until="Move (")
        assert "You left the match after 1 game" in converse("\x04")


def test_other_games_skip_what_cannot_be_solved_and_have_no_limit(cli):
    shuffles = change.deal(200, "2x1,2x5", 5, 1, seed=1)
    assert sum(not change.obstacle(board) for board in shuffles[:7]) < 7
    setup = ["--coins", "2x1,2x5", "--rows", 5, "--cols", 1, "--seed", 1]
    ran = cli("change", "play", *setup, stdin="DC\n" * 7)
    assert re.search(r"all +14 +14\s*$", ran.out)
    hopeless = cli("change", "play", "--coins", "1,2,3,4,5", "--cols", 2)
    assert (hopeless.status, "odd count" in hopeless.err) == (2, True)


def test_on_a_large_board_q_and_u_are_cells_and_a_hint_may_be_unproved(cli, monkeypatch):
    monkeypatch.setattr("coinsolve.cli._play_change._SECONDS_TO_SOLVE", 0)
    monkeypatch.setattr(change, "approximate", functools.partial(change.approximate, timeout=0))
    setup = ["--coins", "6x1,6x5,6x10,6x25", "--rows", 5, "--cols", 5, "--seed", 1]
    ran = cli("change", "play", *setup, stdin="xwv\nu\np\nq\nhint\n")
    assert "Game 1 of 7: 6 moves" in ran.out
    assert "The goal is at most" in ran.out


def test_a_slip_advises_no_flag(cli):
    out = cli("change", "play", stdin="d\nr l\nleft").out
    assert (out.count("Try again"), "--" in out) == (3, False)
