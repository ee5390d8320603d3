import csv
import json
import re
import shlex

import pytest

from bench.cases.long_jobs import ENDLESS, ENDLESS_TARGET
from tests.cases import SAMPLE, SAMPLE_MOVES, UNSOLVABLE


def result(ran):
    fields = json.loads(ran.out)
    return ran.status, {key: fields[key] for key in fields if key not in ("nodes", "seconds")}


def test_change_solve(cli):
    expected = {"moves": "HGCBAEFBCG", "length": 10, "final": "1 10 1 10 / 5 25 X 5 / 1 10 1 10"}
    assert result(cli("change", "solve", SAMPLE, "--json", "--memory", "1.5M")) == (0, expected)
    out = cli("change", "solve", SAMPLE, "--steps", "--method", "table").out
    assert re.findall(r"move \d+: (\w)", out) == list("HGCBAEFBCG")
    assert "A(25) B(10) C( 1) D(10)" in out
    assert "\x1b" not in out


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_colour_unless_it_says_no(cli, monkeypatch, no_color):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_color)
    assert ("A(\x1b[1;33m25\x1b[0m)" in cli("change", "solve", SAMPLE).out) == (not no_color)


def test_the_shape_flags_apply_to_the_target_too(cli):
    ran = cli("change", "solve", "2 3 1 X", "--target", "1 X 3 2", "--rows", 2, "--json")
    assert result(ran)[1]["moves"] == "BACDB"


def test_an_unsolvable_board(cli):
    status, fields = result(cli("change", "solve", UNSOLVABLE, "--json"))
    assert (status, fields["length"], "odd count" in fields["reason"]) == (1, None, True)


def test_a_limit(cli):
    ran = cli("change", "solve", ENDLESS, "--target", ENDLESS_TARGET, "--timeout", 0.1)
    assert (ran.status, ran.out) == (3, "")
    assert re.fullmatch(r"coinsolve: the timeout .* fewer than 1\d\d moves\n", ran.err)


def test_verify(cli):
    final = "5 1 1 10 / 25 10 X 10 / 5 1 1 10"
    expected = {"solved": True, "length": 24, "final": final, "shortest": 10}
    assert result(cli("change", "verify", SAMPLE, SAMPLE_MOVES, "--json")) == (0, expected)
    late = cli("change", "verify", SAMPLE, SAMPLE_MOVES, "--json", "--timeout", 0)
    assert result(late) == (3, expected | {"shortest": None})
    assert cli("change", "verify", SAMPLE, "KJ").status == 1
    assert cli("change", "verify", UNSOLVABLE, "H").status == 1


def test_census(cli, tmp_path):
    path = tmp_path / "all.csv"
    status, fields = result(cli("change", "census", "--json", "--output", path))
    assert (status, fields["shuffles"], fields["histogram"]["19"]) == (0, 34_650, 8)
    assert fields["win_probability"] == pytest.approx(0.999255, abs=1e-6)
    rows = list(csv.DictReader(path.read_text().splitlines()))
    assert (len(rows), sum(int(row["length"]) for row in rows)) == (34_650, 392_362)
    assert re.search(r"13 +4,994 +[\N{FULL BLOCK}#]{40}", cli("change", "census").out)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("", "required"),
        ("change solve '1 1 1'", "gap"),
        (f"change verify '{SAMPLE}' KA", "move 2"),
        ("change census --memory lots", "512M"),
        ("change census --coins 999999999999x1", "limit"),
        ("change census --plot census.txt", ".png"),
        ("change batch missing.csv", "missing.csv"),
        ("change play --seed -1", "seed"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(cli, command, cause):
    ran = cli(*shlex.split(command))
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err


def test_every_help_has_an_example_that_runs(cli):
    pages, examples = [[]], []
    for page in pages:
        text = cli(*page, "--help").out
        pages += [[*page, name] for name in re.findall(r"^    ([a-z]+)\b", text, re.MULTILINE)]
        examples.append(text.split("example:\n")[1])
    assert len(pages) == 18
    for example in examples:
        *feed, command = map(shlex.split, example.split("|"))
        ran = cli(*command[1:], stdin=feed[0][1] if feed else "")
        assert (command[0], ran.status, ran.err) == ("coinsolve", 0, ""), example
