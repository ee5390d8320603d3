from fractions import Fraction

import pytest

from coinsolve import InputError, SearchLimitError, change, reference
from coinsolve.change import Board
from tests.cases import read_json_lines


def test_the_usual_game():
    census = change.census()
    assert (census.shuffles, census.unsolvable, census.mean) == (34_650, 0, 392_362 / 34_650)
    assert len(census.hardest) == 8
    assert census.hardest[0] == Board.parse("1 1 1 1 / 5 5 25 10 / 10 5 5 X")
    assert census.win_probability() == Fraction(
        468154507718096259985066111379, 468503352545999917950439453125
    )


@pytest.mark.threaded
@pytest.mark.usefixtures("each_instruction_set")
@pytest.mark.parametrize("case", read_json_lines("censuses.jsonl")[:2], ids=["3x4", "3x5"])
def test_independent_histograms(case):
    census = change.census(case["coins"], case["rows"], case["cols"], threads=3)
    assert census.shuffles == case["shuffles"]
    assert {str(length): n for length, n in census.histogram.items()} == case["histogram"]


@pytest.mark.parametrize(
    ("coins", "rows", "cols"),
    [
        ("4x1,2x5,2x10", 3, 3),
        ("1x1,2x5,5x10", 3, 3),
        ("8x1", 3, 3),
        ("2x1,2x5,1x10", 3, 2),
        ("4x1,3x5,2x10", 5, 2),
        ("6x1,5x5", 3, 4),
        ("1,2,3,4,5", 3, 2),
        ("4x1,2x5", 7, 1),
        ("1,5", 3, 1),
        ("1,2,3,4,5", 1, 6),
        ("", 1, 1),
    ],
)
@pytest.mark.filterwarnings("ignore:no shuffle")
def test_agrees_with_the_reference(coins, rows, cols):
    assert change.census(coins, rows, cols) == reference.change.census(coins, rows, cols)


def test_an_unsolvable_shuffle_loses_the_match():
    census = change.census("2x1,2x5", 5, 1)
    assert (census.shuffles, census.unsolvable, census.histogram) == (6, 4, {2: 2})
    assert census.win_probability(games=2, budget=4) == Fraction(1, 9)
    assert census.win_probability(games=2, budget=3) == 0


def test_too_many_odd_counts_need_no_table():
    with pytest.warns(UserWarning, match="no shuffle of these coins can be mirrored: each value"):
        census = change.census(range(1, 25), 5, 5, memory=0)
    assert census.unsolvable == census.shuffles == 620448401733239439360000
    assert (census.histogram, census.mean, census.hardest) == ({}, None, ())


@pytest.mark.parametrize("command", [["deal", 1], ["census", "--plot", "empty.png"]])
def test_coins_that_cannot_be_mirrored_get_their_cause(cli, command, tmp_path, monkeypatch):
    pytest.importorskip("matplotlib")
    monkeypatch.chdir(tmp_path)
    ran = cli("change", *command, "--coins", "1,2,3,4,5", "--rows", 3, "--cols", 2)
    assert (ran.status, "with an odd count" in ran.err, [*tmp_path.iterdir()]) == (2, True, [])


def test_a_census_that_does_not_fit_says_what_it_needs():
    with pytest.raises(SearchLimitError, match=r"needs [\d.]+ [GT]iB of memory"):
        change.census("6x1,6x5,6x10,6x25", 5, 5)


@pytest.mark.parametrize("text", ["4x1, 2x4, and 2x7", "4\u00d71 2X4 2 x 7", "1,1,7,1,1,4,4,7"])
def test_coins_read_as_people_type_them(text):
    assert change.census(text, 3, 3) == change.census([1, 1, 1, 1, 4, 4, 7, 7], 3, 3)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("999999999999x1",), "more coins than the limit"),
        ((iter(lambda: 1, None),), "more coins than the limit"),
        (("4x1",), "takes 11 coins, not 4"),
        (("11x0",), "from 1 to"),
        (("11x-1",), "cannot read"),
        (("11x1", 4, 3), "odd number of rows"),
        (("26x1", 3, 9), "at most 26 cells"),
    ],
)
def test_bad_setups_name_their_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        change.census(*arguments)
