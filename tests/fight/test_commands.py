import json
import re
import shlex

import pytest

from tests.cli.test_commands import result


def test_fight(cli):
    expected = {"winners": [1], "plies": 49, "move": {"coin": 1, "change": []}}
    assert result(cli("fight", "solve", "--json")) == (0, expected)
    assert result(cli("fight", "solve", "--json", "--winner-only"))[1]["plies"] is None
    assert "seat 1 wins in 65 plies" in cli("fight", "solve", "--rule", "perfect").out
    assert "seats 0,2 win together" in cli("fight", "solve", "--players", 3, "--team", "0,2").out
    position = ["--hand", "1,5", "--hand", "2x1,10", "--table", "1,1,5", "--turn", 1]
    moves = result(cli("fight", "analyze", *position, "--json"))[1]["moves"]
    assert (len(moves), moves[0]["move"]) == (7, {"coin": 10, "change": [5, 1, 1]})
    assert re.search(
        r"1 +play 10, take 2x1,1x5 +seat 1 wins", cli("fight", "analyze", *position).out
    )


def test_winner_only_spares_the_work_of_the_plies(cli):
    command = ["fight", "analyze", "--memory", "128K", "--json"]
    timed = json.loads(cli(*command).out)["moves"][0]
    quick = json.loads(cli(*command, "--winner-only").out)["moves"][0]
    assert (quick["winners"], quick["plies"]) == (timed["winners"], None)
    assert quick["nodes"] < timed["nodes"] / 2


def test_the_line(cli):
    fields = result(cli("fight", "solve", "--line", "--json", "--timeout", 60))[1]
    assert (len(fields["line"]), fields["line"][0]) == (fields["plies"], fields["move"])
    assert re.search(r"\n +49 +0 +play .* out\s*$", cli("fight", "solve", "--line").out)


def test_coalitions(cli):
    status, fields = result(cli("fight", "coalitions", "--players", 3, "--json"))
    assert (status, fields["smallest"]) == (0, [[0, 1], [0, 2], [1, 2]])
    assert {"team": [0, 2], "wins": True} in fields["wins"]
    ran = cli("fight", "coalitions", "--players", 6, "--timeout", 0.1)
    assert (ran.status, "unknown" in ran.out) == (3, True)


@pytest.mark.parametrize("command", ["solve", "solve --line", "analyze", "coalitions"])
def test_json_at_a_limit_has_the_keys_of_an_answer(cli, command):
    keys = result(cli("fight", *command.split(), "--json"))[1]
    status, fields = result(cli("fight", *command.split(), "--json", "--memory", "1K"))
    assert "needs" in fields.pop("reason")
    assert fields.pop("limit") == "memory"
    assert (status, fields) == (3, dict.fromkeys([*keys, "length", "lower_bound"]))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("fight solve --team 0,9", "seat"),
        ("fight solve --team all", "seats"),
        ("fight solve --hand 1", "2 to 6 players"),
        ("fight solve --hand 1 --hand 1 --players 3", "hands"),
        ("fight solve --hand 1 --hand 1 --coins 5", "not both"),
        ("fight solve --players 3 --line", "two players, and 3 hold coins"),
        ("fight solve --hand 1 --hand 1 --hand '' --team 2 --line", "teammates"),
        ("fight solve --line --checkpoint work", "--line cannot keep"),
        ("fight solve --rule house", "standard, perfect, unlimited"),
        ("fight play --seat 2", "--seat"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(cli, command, cause):
    ran = cli(*shlex.split(command))
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err


@pytest.mark.parametrize(("players", "ranks"), [(2, "1234"), (3, "1111")])
def test_equal_moves_share_a_rank(cli, players, ranks):
    out = cli("fight", "analyze", "--players", players).out
    assert "".join(re.findall(r"^ +(\d) +play", out, re.MULTILINE)) == ranks
